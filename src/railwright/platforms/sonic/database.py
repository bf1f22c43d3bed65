"""A parsed database, for the readers to look things up in."""

from typing import NamedTuple

from railwright.model.config import Tree
from railwright.model.observed import At


class Entry(NamedTuple):
    """One row."""

    at: At
    values: dict[str, str]
    lines: dict[str, int]

    def place(self, field: str) -> At:
        return At(self.at.file, self.lines.get(field, self.at.line))


class Database:
    def __init__(self, tree: Tree) -> None:
        self.file = tree.file
        self._tables = {table.words[0]: table.children or [] for table in tree.nodes}
        self._read: dict[str, dict[str, Entry]] = {}

    def __getitem__(self, table: str) -> dict[str, Entry]:
        """An absent table is an empty one."""
        if table not in self._read:
            self._read[table] = {
                row.words[0]: Entry(
                    At(self.file, row.line),
                    {field.words[0]: field.words[1] for field in row.children},
                    {field.words[0]: field.line for field in row.children},
                )
                for row in self._tables.get(table, ())
                if row.children is not None
            }
        return self._read[table]

    def row(self, table: str, key: str) -> Entry:
        """An absent row is an empty one, at the top of the file."""
        return self[table].get(key) or Entry(At(self.file, 1), {}, {})
