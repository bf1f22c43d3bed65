"""Swap the parts of a running config that railwright owns, and keep the rest as the switch printed it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from railwright.configtree.parse import Grammar, parse
from railwright.model.config import Ownership


@dataclass(frozen=True, slots=True)
class Block:
    """A top-level line with all that follows it up to the next. `head` is that line as a statement."""

    head: str
    lines: tuple[str, ...]


def blocks(text: str, grammar: Grammar, head_of: Callable[[Sequence[str]], str | None]) -> Iterator[Block]:
    """`head_of` gives None for lines that say nothing, which then go by their first line."""
    lines = text.split("\n")
    starts = [node.line - 1 for node in parse(lines, grammar).nodes]
    for first, last in pairwise([*starts, len(lines)]):
        own = lines[first:last]
        while own[-1].strip() in ("", "!", "end"):
            own.pop()
        yield Block(head_of(own) or " ".join(own[0].split()), tuple(own))


def splice(
    running: Sequence[Block], intended: Sequence[Block], ownership: Callable[[Block], Ownership | None]
) -> tuple[list[Block], list[Block]]:
    """The running blocks that stay, and the intended ones that go in.

    A `required` section is in both lists, so that it keeps its own lines and gains the intended ones.
    """
    intended_heads = {block.head for block in intended}

    def stays(block: Block) -> bool:
        owner = ownership(block)
        return owner in ("free", "required") or (owner is None and block.head not in intended_heads)

    return list(filter(stays, running)), [block for block in intended if ownership(block) != "free"]


def text_of(spliced: Sequence[Block], between: str = "\n") -> str:
    return between.join("\n".join(block.lines) for block in spliced) + "\n"
