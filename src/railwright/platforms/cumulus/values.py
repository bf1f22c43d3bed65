"""Values of settings, in the spelling of any release."""

from collections.abc import Iterator

from railwright.configtree.keyed import Entry
from railwright.model.observed import Address
from railwright.platforms.common.words import address, number

_TRUTH = {"on": True, "enabled": True, "enable": True, "off": False, "disabled": False, "disable": False}
_NOTHING = ("none", "auto")


def flag(entry: Entry) -> bool | None:
    return _TRUTH.get(entry.value)


def state_of(feature: Entry) -> Entry:
    return feature.at("state" if "state" in feature else "enable")


def is_on(feature: Entry) -> bool:
    """Naming a feature, or setting anything of it, turns it on."""
    return feature.line > 0 and flag(state_of(feature)) is not False


def whole(entry: Entry) -> int | None:
    return number(entry.value)


def named(entry: Entry) -> str | None:
    return entry.value if entry and entry.value not in _NOTHING else None


def lines_of(collection: Entry) -> dict[str, int]:
    return {key: collection.line if collection.is_value else child.line for key, child in collection.items()}


def numbered(collection: Entry) -> Iterator[tuple[int, Entry]]:
    """In order, which is the one that rules apply in."""
    found = {value: child for key, child in collection.items() if (value := number(key)) is not None}
    return ((value, found[value]) for value in sorted(found))


def addresses(collection: Entry) -> list[Address]:
    return [found for key, line in lines_of(collection).items() if (found := address(key, line))]
