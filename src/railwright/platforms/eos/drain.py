"""A drain as EOS maintenance mode.

A quiesced unit gives the routes of its BGP sessions, in both directions and after their own route maps, the community
GSHUT (RFC 8326) and local preference 0. Each EOS that receives the community lowers the preference by itself. No route
is withdrawn, so traffic moves without a moment in which it has no path.

Each link has a unit of its own, so that no unit changes while it is quiesced.
"""

import re
from collections.abc import Iterator

from railwright.configtree.parse import parse
from railwright.model.config import Node
from railwright.model.driver import Drain
from railwright.platforms.common.words import plain_address
from railwright.platforms.eos.grammar import GRAMMAR, parse_config
from railwright.platforms.eos.order import natural

PREFIX = "DRAIN-"
_SYSTEM = ("unit", "System")
_QUIESCE = ("quiesce",)


def drain_in(config: str) -> Drain:
    if "quiesce" not in config:
        return Drain()
    nodes = parse_config("", config.split("\n")).nodes
    sections = {node.words: node.children or [] for node in nodes}
    quiesced = [
        unit
        for unit in sections.get(("maintenance",), [])
        if any(line.words == _QUIESCE for line in unit.children or [])
    ]
    groups = [line.words for unit in filter(_is_for_a_link, quiesced) for line in unit.children or []]
    members = [member.words for group in groups if group[0] == "group" for member in sections.get(group, [])]
    peers = (plain_address(words[-1]) for words in members if words[0] in ("neighbor", "interface"))
    return Drain(any(unit.words == _SYSTEM for unit in quiesced), frozenset(peers))


def with_drain(config: str, drain: Drain) -> str:
    lines = _without_drain(config.split("\n")) if PREFIX in config or "quiesce" in config else config.split("\n")
    end = len(lines) - (lines[-1] == "")
    if last_words := [number for number, line in enumerate(lines) if line.strip()][-1:]:
        end = last_words[0] if lines[last_words[0]].strip() == "end" else end
    # It comes last because, inside `maintenance`, a following `interface` line would name a unit.
    return "\n".join([*lines[:end], *_drain_lines(drain), *lines[end:]])


def lifted(nodes: list[Node]) -> list[Node]:
    """The drain's units as sections of their own, so that they can be owned while the site's other units are not."""
    result = []
    for node in nodes:
        if node.words != ("maintenance",):
            result.append(node)
            continue
        others = []
        for unit in node.children or []:
            lines = unit.children or []
            ours = [line for line in lines if _is_of_a_drain(unit, line)]
            rest = [line for line in lines if line not in ours and line.words != ("no", *_QUIESCE)]
            result += [Node((*node.words, *unit.words), unit.line, ours)] if ours else []
            if rest or not (unit.words == _SYSTEM or _is_for_a_link(unit)):
                others.append(Node(unit.words, unit.line, rest))
        result.append(Node(node.words, node.line, others))
    return result


def _drain_lines(drain: Drain) -> Iterator[str]:
    links = [(_group(peer), peer) for peer in natural(drain.peers)]
    for (kind, name), peer in links:
        yield from (f"group {kind} {name}", f"   {'neighbor' if kind == 'bgp' else kind} {peer}", "   exit", "!")
    units = [[f"   unit {name}", f"      group {kind} {name}"] for (kind, name), _ in links]
    units += [["   unit System"]] * drain.whole
    for place, unit in enumerate(units):
        yield from ("   !" if place else "maintenance", *unit, "      quiesce")
    if units:
        yield "!"


def _group(peer: str) -> tuple[str, str]:
    """An unnumbered session has no address to name, but an interface's group takes in the sessions on it."""
    return "interface" if peer.startswith("Ethernet") else "bgp", PREFIX + re.sub(r"\W", "-", peer)


def _is_for_a_link(unit: Node) -> bool:
    return unit.words[0] == "unit" and unit.words[-1].startswith(PREFIX)


def _is_of_a_drain(unit: Node, line: Node) -> bool:
    return _is_for_a_link(unit) or (unit.words == _SYSTEM and line.words == _QUIESCE)


def _without_drain(lines: list[str]) -> list[str]:
    dropped: set[int] = set()
    for node in parse(lines, GRAMMAR).nodes:
        if node.words[0] == "group" and node.words[-1].startswith(PREFIX):
            dropped |= {node.line, *(member.line for member in node.children or [])}
        elif node.words == ("maintenance",):
            dropped |= _drain_in_maintenance(node)
    kept, after_dropped = [], False
    for number, line in enumerate(lines, start=1):
        after_dropped = number in dropped or (after_dropped and line.strip() in ("!", "exit"))
        if not after_dropped:
            kept.append(line)
    return kept


def _drain_in_maintenance(section: Node) -> set[int]:
    """The numbers of its lines, and of the sections that hold nothing else."""
    dropped: set[int] = set()
    units = section.children or []
    for unit in units:
        ours = {line.line for line in unit.children or [] if _is_of_a_drain(unit, line)}
        emptied = (ours or _is_for_a_link(unit)) and len(ours) == len(unit.children or [])
        dropped |= {unit.line, *ours} if emptied else ours
    return dropped | {section.line} if dropped and all(unit.line in dropped for unit in units) else dropped
