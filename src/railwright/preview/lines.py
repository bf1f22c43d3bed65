"""The lines in which two config files differ, found in time proportional to their length."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from railwright.configtree.secrets import masked

ItemT = TypeVar("ItemT")

_STANZA_START = re.compile(r"\n(?=\S)")


class Line(NamedTuple):
    """`sign` is `-`, `+`, or `~` for a remark. `path` is the line, after the headings that it is under."""

    file: str
    sign: str
    path: tuple[str, ...]


def changed_lines(old: Mapping[str, str], new: Mapping[str, str], switch: str) -> Iterator[Line]:
    """At least one line for every file that differs. The switch's own name reads `<switch>`."""
    for file in {**old, **new}:
        if old.get(file) == new.get(file):
            continue
        # Whole stanzas first, so that only the few that differ are taken apart.
        *stanzas, shuffled = _compare(_stanzas(old.get(file, "")), _stanzas(new.get(file, "")))
        removed, added, reordered = _compare(list(_paths(stanzas[0])), list(_paths(stanzas[1])))
        for sign, paths in (("-", removed), ("+", added)):
            yield from (Line(file, sign, tuple(_shown(text, switch) for text in path)) for path in paths)
        if shuffled or reordered:
            yield Line(file, "~", ("lines change their order",))
        elif not (removed or added):
            yield Line(file, "~", ("only the layout changes: blank lines, separators or the place of a repeated line",))


def _stanzas(text: str) -> list[str]:
    return _STANZA_START.split(text.rstrip("\n"))


def _compare(old: list[ItemT], new: list[ItemT]) -> tuple[list[ItemT], list[ItemT], bool]:
    """What only the old has, what only the new has, and whether the rest changes its order."""
    before, after = Counter(old), Counter(new)
    # A repeated item such as `!` has no one place, so it says nothing about order.
    single = {item for item, times in before.items() if times == 1 == after.get(item)}
    reordered = [item for item in old if item in single] != [item for item in new if item in single]
    return _surplus(old, before - after), _surplus(new, after - before), reordered


def _surplus(items: list[ItemT], extra: Counter[ItemT]) -> list[ItemT]:
    found = []
    for item in reversed(items):
        if extra.get(item):
            extra[item] -= 1
            found.append(item)
    return found[::-1]


def _paths(stanzas: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """Each line under its outermost and its nearest heading. In YAML it takes all of them to tell what is meant."""
    for stanza in stanzas:
        above: list[tuple[int, str]] = []
        for line in stanza.split("\n"):
            if line.strip() in ("", "!"):
                continue
            depth = len(line) - len(line.lstrip())
            while above and above[-1][0] >= depth:
                above.pop()
            shown = above if len(above) < 3 or above[0][1].endswith(":") else (above[0], above[-1])
            yield (*(text for _, text in shown), line)
            above.append((depth, line))


def _shown(line: str, switch: str) -> str:
    if switch in line:
        line = re.sub(rf"(?<![\w-]){re.escape(switch)}(?![\w-])", "<switch>", line)
    # A template override is not checked for secrets, as `extra_config` is.
    return masked(line)
