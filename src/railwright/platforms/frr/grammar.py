"""A Linux switch's files as trees in one spelling."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from railwright.configtree.parse import Grammar, Section, parse
from railwright.configtree.rewrite import Respelling, Rewriter
from railwright.model.config import Ending, Node, Tree, Words
from railwright.platforms.common import routing_spelling as routing
from railwright.platforms.common.words import plain_address, with_length

_MODEL = re.compile(r"[!#] device: \S+ \(([^,)]+)")
_PER_FAMILY = (
    "activate|route-map|prefix-list|filter-list|allowas-in|as-override|next-hop-self|route-reflector-client"
    "|send-community|soft-reconfiguration|default-originate|maximum-prefix|attribute-unchanged|addpath"
)
_IN_FAMILY = rf"(no )?(neighbor \S+ ({_PER_FAMILY})|network |redistribute |maximum-paths |aggregate-address )"
_IS_PER_FAMILY = re.compile(_IN_FAMILY)
_BGP_COMMANDS = frozenset({"neighbor", "network", "no", "bgp", "maximum-paths", "rd", "route-target", "advertise"})
_FAMILY = Section(
    _BGP_COMMANDS,
    {"vni": Section(unindented=re.compile(r"rd |route-target |advertise-"))},
    re.compile(rf"{_IN_FAMILY}|advertise|rd |route-target |vni |import vrf "),
)
_PROFILE = Section(unindented=re.compile(r"detect-multiplier|(receive|transmit)-interval|echo|passive-mode"))
FRR_CONF = Grammar(
    Section(
        commands=frozenset({"frr", "hostname", "log", "service", "ip", "ipv6", "bgp", "no", "Building", "Current"}),
        sections={
            "interface": Section(
                frozenset({"ip", "ipv6", "description", "no"}),
                unindented=re.compile(r"(no )?(description |ip(v6)? (address|nd|ospf)|shutdown|link-detect)"),
            ),
            "vrf": Section(
                frozenset({"vni", "ip", "ipv6"}), unindented=re.compile(r"vni |ip(v6)? (route|nht|protocol) ")
            ),
            "route-map": Section(frozenset({"match", "set"}), unindented=re.compile(r"match |set |call |on-match ")),
            "router": Section(
                _BGP_COMMANDS,
                {"address-family": _FAMILY},
                re.compile(rf"{_IN_FAMILY}|(no )?(neighbor |address-family |timers |bgp (?!\S*(as-path|-list)))"),
                opens=re.compile(r"router +bgp"),
            ),
            "bfd": Section(sections={"profile": _PROFILE, "peer": _PROFILE}, unindented=re.compile(r"profile |peer ")),
        },
    ),
    closers={"exit": None, "end": None, "exit-address-family": "address-family", "exit-vrf": "vrf", "exit-vni": "vni"},
)
STANZA_STARTS = ("iface", "auto", "source", "source-directory", "mapping")
_IPV4_UNICAST = ("address-family", "ipv4", "unicast")
NOISE = ("Building", "Current", "line vty")


def _neighbor(words: Words) -> Iterator[Words]:
    words = routing.neighbor_words(words)
    if words[2:4] == ("bfd", "profile"):
        yield words[:3]
    if words[2:4] in (("interface", "remote-as"), ("interface", "peer-group")):
        yield words[:3]
        yield (*words[:2], *words[3:])
    else:
        yield words


def _interface(words: Words) -> Iterator[Words]:
    yield words[:2] if words[2:3] == ("vrf",) else words


def _family(words: Words) -> Iterator[Words]:
    yield (*words, "unicast") if words[1:] in (("ipv4",), ("ipv6",)) else words


_RESPELLINGS: dict[str, Respelling] = {
    **routing.RESPELLINGS,
    "neighbor": _neighbor,
    "interface": _interface,
    "address-family": _family,
}


def _model(lines: Sequence[str]) -> str | None:
    return next((match[1] for line in islice(filter(None, lines), 5) if (match := _MODEL.match(line))), None)


def parse_frr_conf(file: str, lines: Sequence[str]) -> Tree:
    parsed = parse(lines, FRR_CONF)
    printed = any(node.words[0] in ("Building", "Current") for node in parsed.nodes[:3])
    nodes = [node for node in parsed.nodes if node.children or not " ".join(node.words[:2]).startswith(NOISE)]
    for node in nodes:
        if node.words[:2] == ("router", "bgp"):
            routing.move_into_family(node, dict.fromkeys(_per_family(node.children or []), _IPV4_UNICAST))
    root = Node((), 0, Rewriter(_RESPELLINGS, {}, routing.SINGLE_VALUED).rewrite(nodes))
    _routes_into_vrfs(root)
    return Tree(file, routing.gather_lists(root.children or []), _ending(lines, parsed.nodes, printed), _model(lines))


def _per_family(nodes: list[Node]) -> Iterator[int]:
    for index, node in enumerate(nodes):
        words = node.words
        common = len(words) > 2 and words[2] in ("remote-as", "peer-group", "description")
        if not common and _IS_PER_FAMILY.match(" ".join(words)):
            yield index


def _routes_into_vrfs(root: Node) -> None:
    """`ip route PREFIX HOP vrf NAME` is printed inside its VRF."""
    nodes = root.children or []
    moved = {
        index: node.words[-2:]
        for index, node in enumerate(nodes)
        if node.words[1:2] == ("route",) and node.words[-2] == "vrf"
    }
    for index in moved:
        nodes[index].words = next(routing.ip_line(nodes[index].words[:-2]))
    routing.move_into_family(root, moved)


def _ending(lines: Sequence[str], nodes: list[Node], printed: bool) -> Ending:
    """FRR prints a closing `end`. A file on disk has none, but closes each section if it closes any."""
    last = next((line for line in reversed(lines) if line.strip()), "")
    if "end" in lines or last.strip() == "end":
        return "closed"
    closes_sections = "exit" in lines and nodes and nodes[-1].children
    unclosed = closes_sections and not any(line.startswith("exit") for line in lines[nodes[-1].line :])
    return "cut" if printed or (unclosed and _model(lines) and last != "!") else "open"


def _address(words: Words) -> Iterator[Words]:
    words = with_length(words, 1) if len(words) > 2 else words
    yield from (("address", plain_address(word)) for word in words[1:])


def _each(words: Words) -> Iterator[Words]:
    yield from ((words[0], name) for name in words[1:])


def _iface(words: Words) -> Iterator[Words]:
    """ifupdown2 needs neither a family nor the `static` and `manual` methods."""
    yield words[:2] if words[3:] in (("static",), ("manual",), ("loopback",)) else words


def parse_interfaces(file: str, lines: Sequence[str]) -> Tree:
    """Here a stanza runs to the next one, whatever the indentation."""
    stanzas: list[Node] = []
    for node in parse([line.lstrip() for line in lines], Grammar(Section())).nodes:
        if node.words[0] in STANZA_STARTS or node.words[0].startswith("allow-") or not stanzas:
            stanzas.append(Node(node.words, node.line, []))
        elif (body := stanzas[-1].children) is not None:
            if node.words[0] == "netmask" and body and body[-1].words[0] == "address":
                address, mask = body[-1].words[-1], node.words[-1]
                body[-1].words = ("address", address, mask) if "." in mask else ("address", f"{address}/{mask}")
            else:
                body.append(node)
    rewriter = Rewriter({"address": _address, "auto": _each, "iface": _iface}, {}, {})
    return Tree(file, rewriter.rewrite(stanzas), "open")


def parse_lines(file: str, lines: Sequence[str]) -> Tree:
    """A file with no sections. `name = "value"` and `name=value` are one line."""
    plain = [re.sub(r'^(\w+) ?= ?"?([^"]*)"?$', r"\1=\2", line.strip()) for line in lines]
    nodes = parse(plain, Grammar(Section())).nodes
    # As in a shell, the last value of a variable is the one that counts.
    latest = {node.words[0].partition("=")[0] if "=" in node.words[0] else node.line: node for node in nodes}
    return Tree(file, list(latest.values()), "open")
