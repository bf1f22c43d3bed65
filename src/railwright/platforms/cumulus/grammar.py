"""Any form of an NVUE config to its settings, with ranges written out, and settings back to YAML."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from railwright.configtree.keyed import Entry
from railwright.configtree.rewrite import MAX_EXPANSIONS
from railwright.configtree.yaml_reader import read_yaml
from railwright.configtree.yaml_writer import yaml_lines
from railwright.model.config import Tree, UnreadableConfigError
from railwright.platforms.common.words import plain_address
from railwright.platforms.cumulus.listing import COMMAND, Step, read_listing
from railwright.platforms.cumulus.ranges import RANGED, members

YAML_START = re.compile(r"""(?m)^ {0,4}- +(?:set|header) *:|\A\s*\[\s*\{\s*"(?:set|header)" *:""")
_DEVICE = re.compile(r"# device: \S+ \((\S+)\)")
_ONE_OF = ("state", "breakout", "action")
_ADDRESSED = frozenset({"address", "gateway", "neighbor", "network", "aggregate-route", "static", "via", "match"})


@dataclass(frozen=True, slots=True)
class NvueTree(Tree):
    """It has `settings` in place of nodes."""

    settings: Entry = field(default_factory=Entry)
    header: Entry = field(default_factory=Entry)


def parse(file: str, lines: Sequence[str]) -> NvueTree:
    first = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
    text = "\n".join(lines)
    header, steps, is_cut = Entry(), list[Step](), False
    if COMMAND.match(first) or (not YAML_START.search(text) and COMMAND.search(text)):
        steps += read_listing(lines)
    else:
        for verb, entry in _items(read_yaml(lines)):
            if verb == "header":
                header = entry
            else:
                steps.append(Step("set" if verb == "set" else "unset", entry))
        is_cut = not steps or (steps[-1].verb == "set" and _last(steps[-1].settings).form == "null")
    named = _DEVICE.search("\n".join(lines[:5]))
    model = named[1] if named else model_name(header.at("model").value)
    return NvueTree(file, [], "cut" if is_cut else "open", model, applied(Entry(), steps), header)


def settings_in(text: str) -> Entry:
    return parse("", text.split("\n")).settings


def model_name(product: str) -> str | None:
    """The catalogue's name, from one like `MSN4700` or `x86_64-nvidia_sn5600-r0`. A virtual switch has none."""
    return found[0].lower() if (found := re.search(r"(?i)sn\d{4}", product)) else None


def as_yaml(settings: Entry, verb: str = "set") -> str:
    return "\n".join([f"- {verb}:" if settings else f"- {verb}: {{}}", *yaml_lines(settings, "    "), ""])


def _items(document: Entry) -> Iterator[tuple[str, Entry]]:
    for item in document.values() if document.form == "list" else [document]:
        if document.form != "list" or item.form != "keys":
            raise UnreadableConfigError(item.line, "NVUE's YAML is a list whose items start with `- set:`")
        for verb, entry in item.items():
            if verb not in ("header", "set", "unset") or entry.form not in ("keys", "null"):
                raise UnreadableConfigError(entry.line, "settings belong under `- set:`, indented further than `set`")
            if verb == "set" and (stray := next((one for one in entry.values() if one.is_value), None)):
                raise UnreadableConfigError(stray.line, "this setting is in no section; indent it, with spaces")
            yield verb, entry


def _last(entry: Entry) -> Entry:
    while entry and entry.form == "keys":
        entry = next(reversed(entry.values()))
    return entry


def applied(settings: Entry, steps: Iterable[Step]) -> Entry:
    """It takes the steps' entries for its own."""
    made = count()
    for verb, entry in steps:
        _write_out(entry, "", made)
        if verb == "set":
            merge(settings, entry)
        else:
            for path, end in entry.ends():
                # A port or a neighbour stays when its last setting goes.
                settings.remove(*path, *end, keep=2)
    return settings


def merge(target: Entry, source: Entry, name: str = "") -> None:
    """As `nv set` does: a value replaces the old one, and so does one choice another. All else adds up."""
    if name in _ONE_OF and len(source) == 1 == len(target) and target.value != source.value and _is_a_choice(source):
        target.clear()
    for key, child in source.items():
        old = target.get(key)
        if old is None or not old or child.form == "list" or old.form == "list" or (child.is_value and old.is_value):
            target[key] = child
        elif child:
            for one in (old, child):
                if one.is_value:
                    one.made(one.value)
            merge(old, child, key)


def _is_a_choice(entry: Entry) -> bool:
    return bool(re.fullmatch(r"up|down|permit|deny|\dx|disabled", entry.value))


def _write_out(entry: Entry, name: str, made: "count[int]") -> None:
    for key, child in entry.items():
        if child.form == "keys":
            if child:
                _write_out(child, key, made)
        elif child.form == "null":
            child.form = "keys"
    if name in RANGED or name in _ADDRESSED:
        meant = {key: members(key, child.line) if name in RANGED else [key] for key, child in entry.items()}
        meant = {key: list(map(plain_address, names)) for key, names in meant.items()}
        if any(names != [key] for key, names in meant.items()):
            _respell(entry, meant, made)


def _respell(entry: Entry, meant: dict[str, list[str]], made: "count[int]") -> None:
    written = dict(entry)
    entry.clear()
    for key, child in written.items():
        size = 1 if child.is_value else 1 + sum(1 for _ in child.ends())
        for one in meant[key]:
            if next(islice(made, size - 1, None)) > MAX_EXPANSIONS:
                raise UnreadableConfigError(child.line, f"its ranges stand for more than {MAX_EXPANSIONS:,} lines")
            single = Entry()
            single[one] = child.copied()
            merge(entry, single)
