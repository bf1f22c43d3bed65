"""Entries as block YAML that readers of YAML 1.1 and 1.2 take alike."""

import re
from collections.abc import Iterator
from functools import lru_cache

from railwright.configtree.keyed import Entry

_ONLY_TEXT = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w./-]*", re.ASCII)
_LONGEST_SIMPLE_KEY = 1000


@lru_cache(maxsize=4096)
def quoted(text: str) -> str:
    """Bare only where no reader could take it for anything but text."""
    if _ONLY_TEXT.fullmatch(text):
        return text
    if text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return '"' + "".join(c if c.isprintable() and c not in '"\\' else _escaped(c) for c in text) + '"'


def _escaped(char: str) -> str:
    return "\\n" if char == "\n" else f"\\U{ord(char):08x}"


def yaml_lines(entry: Entry, indent: str) -> Iterator[str]:
    for key, child in entry.items():
        head = f"{indent}{quoted(key)}:" if len(key) < _LONGEST_SIMPLE_KEY else f"{indent}? {quoted(key)}\n{indent}:"
        if child and child.form == "keys":
            yield head
            yield from yaml_lines(child, indent + "  ")
        elif child.is_value and _is_a_block(child.value):
            yield f"{head} |"
            yield from (line and f"{indent}  {line}" for line in child.value[:-1].split("\n"))
        else:
            yield f"{head} {inline(child)}"


def _is_a_block(text: str) -> bool:
    """Whole lines, as in a banner, that need no indicator after the `|`."""
    lines = text.split("\n")
    is_whole = len(lines) > 1 and not lines[-1] and lines[-2].strip() and lines[0][:1].strip()
    return bool(is_whole) and "".join(lines).isprintable()


def inline(entry: Entry) -> str:
    if entry.is_value:
        bare = entry.form == "plain" and re.fullmatch(r"[\w.+-]*\w", entry.value, re.ASCII)
        return entry.value if bare else quoted(entry.value)
    if entry.form == "list":
        return f"[{', '.join(map(inline, entry.values()))}]"
    pairs = ", ".join(f"{quoted(key)}: {inline(child)}" for key, child in entry.items())
    return "null" if entry.form == "null" else f"{{{pairs}}}"
