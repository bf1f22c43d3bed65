"""A config of nested keys, each with its line.

A value is its key's only child. So `mtu: 9000` and the command `mtu 9000` give the same words, although a command does
not show which of them are keys.
"""

from collections.abc import Iterator
from typing import Literal

from railwright.model.config import Words

Form = Literal["keys", "plain", "quoted", "list", "null"]


class Entry(dict[str, "Entry"]):
    """A `plain` value has the type that its spelling gives it, and a `quoted` one is text. A list's keys count up."""

    __slots__ = ("form", "line")

    def __init__(self, line: int = 1, form: Form = "keys") -> None:
        self.line = line
        self.form = form

    @property
    def is_value(self) -> bool:
        return self.form in ("plain", "quoted")

    @property
    def value(self) -> str:
        """Empty if there is none."""
        return next(iter(self), "")

    def at(self, *words: str) -> "Entry":
        """An entry that is not there is empty, and has line 0."""
        entry = self
        for word in words:
            entry = entry.get(word, _ABSENT)
        return entry

    def made(self, *words: str, line: int = 1) -> "Entry":
        """The entry at this path, which is added if it is not there."""
        entry = self
        for word in words:
            if entry.is_value:
                entry[entry.value] = Entry(entry.line)
            entry.form = "keys"
            if word not in entry:
                entry[word] = Entry(line)
            entry = entry[word]
        return entry

    def assign(self, text: str, form: Form = "quoted") -> "Entry":
        self.clear()
        self[text], self.form = _END, form
        return self

    def remove(self, *words: str, keep: int = 0) -> None:
        """Keys that this leaves empty go too, apart from the first `keep` of the path."""
        if not self.at(*words).line:
            return
        for depth in range(len(words) - 1, -1, -1):
            parent = self.at(*words[:depth])
            del parent[words[depth]]
            parent.form = "keys"
            if parent or depth <= keep:
                return

    def copied(self) -> "Entry":
        twin = Entry(self.line, self.form)
        twin.update(self if self.is_value else {key: child.copied() for key, child in self.items()})
        return twin

    def ends(self, path: Words = ()) -> Iterator[tuple[Words, "Entry"]]:
        """Each entry that has a value or nothing under it, with its keys."""
        for key, child in self.items():
            if child and not child.is_value:
                yield from child.ends((*path, key))
            else:
                yield (*path, key), child


_ABSENT = Entry(0)
_END = Entry()
