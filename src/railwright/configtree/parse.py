"""Lines to a tree.

Indentation decides, as on a switch's own output. A platform's grammar corrects it for files that
were typed with little or none.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from sys import intern

from railwright.model.config import Node, UnreadableConfigError, Words

MAX_DEPTH = 24
MAX_LINES = 500_000
MAX_LINE_LENGTH = 65_536

_line_numbers: list[int] = []


@dataclass(frozen=True, slots=True)
class Section:
    """A known kind of section.

    `commands` are first words that belong in it and have no children of their own, and `sections`
    those that open others. `unindented` matches the lines that stay in it even without an indent.
    """

    commands: frozenset[str] = frozenset()
    sections: Mapping[str, "Section"] = field(default_factory=dict)
    unindented: re.Pattern[str] | None = None
    opens: re.Pattern[str] | None = None


@dataclass(frozen=True, slots=True)
class Grammar:
    """`closers` maps a word that leaves a section to that section's first word, or to None for any."""

    top: Section
    closers: Mapping[str, str | None] = field(default_factory=dict)
    free_text: Callable[[Words], int] | None = None  # how many blocks, each ended by EOF, follow a line
    free_text_words: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Parsed:
    """`unclosed_text` is set when the file ends inside a banner."""

    nodes: list[Node]
    last_word: str
    unclosed_text: bool


@dataclass(slots=True)
class _Open:
    indent: float
    node: Node
    section: Section | None


_UNKNOWN = Section()


def parse(lines: Sequence[str], grammar: Grammar) -> Parsed:
    root = Node((), 0, [])
    stack = [_Open(-1, root, grammar.top)]
    numbered = _numbered(lines)
    first, special = "", grammar.closers.keys() | grammar.free_text_words
    for number, line in numbered:
        words = tuple(line.split())
        if not words or words[0][0] in "!#%":
            continue
        first = words[0]
        indent: float = line.find(first)
        if first in special:
            if first in grammar.closers:
                _close(stack, indent, grammar.closers[first])
                continue
            if (with_text := _with_free_text(words, numbered, grammar)) is None:
                return Parsed(root.children or [], "", unclosed_text=True)
            words = with_text
        if indent <= stack[-1].indent:
            indent = _climb(stack, indent, line)
        parent = stack[-1]
        node = Node(words, number)
        if parent.node.children is None:
            parent.node.children = [node]
        else:
            parent.node.children.append(node)
        if first not in (parent.section or _UNKNOWN).commands:
            _open(stack, indent, node, line)
    return Parsed(root.children or [], intern(first), unclosed_text=False)


def check_size(lines: Sequence[str]) -> None:
    if len(lines) > MAX_LINES:
        raise UnreadableConfigError(MAX_LINES, f"it has more than the limit of {MAX_LINES:,} lines")
    if lines and len(longest := max(lines, key=len)) > MAX_LINE_LENGTH:
        cause = f"this line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
        raise UnreadableConfigError(lines.index(longest) + 1, cause)


def _numbered(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    check_size(lines)
    # Millions of facts keep their line, so all files share one object for each number.
    _line_numbers.extend(range(len(_line_numbers) + 1, len(lines) + 1))
    return zip(_line_numbers, lines, strict=False)


def _climb(stack: list[_Open], indent: float, line: str) -> float:
    """Leave the sections that the line is not in. It gets a nominal indent where it stays without one."""
    while indent <= (top := stack[-1]).indent:
        stays = top.section and top.section.unindented
        if stays and int(top.indent) == indent and stays.match(line, int(indent)):
            return top.indent + 1 / 32
        stack.pop()
    return indent


def _open(stack: list[_Open], indent: float, node: Node, line: str) -> None:
    if len(stack) > MAX_DEPTH:
        raise UnreadableConfigError(node.line, f"it nests more than the limit of {MAX_DEPTH} levels")
    section = (stack[-1].section or _UNKNOWN).sections.get(node.words[0])
    if section and section.opens and not section.opens.match(line.lstrip()):
        section = None
    stack.append(_Open(indent, node, section))


def _close(stack: list[_Open], indent: float, opener: str | None) -> None:
    """Indentation ends most sections already; this is for those whose lines have none."""
    for depth in range(len(stack) - 1, 0, -1):
        entry = stack[depth]
        if entry.node.words[0] == opener if opener else entry.section and int(entry.indent) <= indent:
            del stack[depth:]
            return


def _with_free_text(words: Words, numbered: Iterator[tuple[int, str]], grammar: Grammar) -> Words | None:
    """A banner's text becomes one last word, whatever it looks like. None if the file ends inside it."""
    for _ in range(grammar.free_text(words) if grammar.free_text else 0):
        text = []
        for _, line in numbered:
            if line.strip() == "EOF":
                break
            text.append(line.rstrip())
        else:
            return None
        words = (*words, "\n" + "\n".join(text))
    return words
