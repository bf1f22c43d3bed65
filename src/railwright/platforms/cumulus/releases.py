"""Releases of Cumulus Linux, and how NVUE's spelling depends on them."""

import re
from dataclasses import dataclass
from functools import cache

from railwright.model.hardware import SwitchModel

Release = tuple[int, int]

DEFAULT, OLDEST, NEWEST_CHECKED = (5, 16), (5, 10), (5, 18)
_RESPELLED, _SYSLOG_MOVED = (5, 15), (5, 13)


@dataclass(frozen=True, slots=True)
class Syntax:
    """`state` is the key that turns a feature `on` or `off`. Flags take the same two words."""

    name: str
    is_new: bool
    has_system_syslog: bool
    state: str
    on: str
    off: str


def parsed(text: str) -> Release | None:
    found = re.fullmatch(r"(?i)(?:cumulus(?: linux)? ?|v)?(\d{1,3})\.(\d{1,3})(?:\.[\dx]+)*", text.strip(), re.ASCII)
    return (int(found[1]), int(found[2])) if found else None


def text_of(release: Release) -> str:
    return f"{release[0]}.{release[1]}"


def release_of(model: SwitchModel) -> Release:
    """One that cannot be read is an obstacle, and stands for the default until that is reported."""
    return parsed(model.release or "") or DEFAULT


@cache
def syntax_of(release: Release) -> Syntax:
    if release >= _RESPELLED:
        return Syntax("5.15 and later", True, True, "state", "enabled", "disabled")
    return Syntax("5.14 and earlier", False, release >= _SYSLOG_MOVED, "enable", "on", "off")
