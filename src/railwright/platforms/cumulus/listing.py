"""`nv set` and `nv unset` commands, as `nv config show -o commands` prints them or a script has them."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from railwright.configtree.keyed import Entry
from railwright.configtree.parse import MAX_DEPTH, check_size
from railwright.model.config import UnreadableConfigError, Words

COMMAND = re.compile(r"(?m)^ *(?:sudo +)?nv +(?:un)?set +\S")
_WORD = re.compile(r"""\s*((?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")++)(?!\S)""", re.S)
_QUOTING = re.compile(r"""\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)\"""", re.S)
_SCRIPT_WORDS = ("nv", "set", "echo", "sleep", "exit")

# A command does not show whether its last word is a value or one more key. After these words, it is a key.
_HOLDS_KEYS = re.compile(
    r"(?:^| )(?:acl|aggregate-route|allow-users|authorized-key|breakout|channel|collector|community|counter-type"
    r"|deny-users|dhcp-relay6?|gateway|head-end-replication|ignore|large-community|list|listen-range|listening-address"
    r"|member|neighbor|priority-group|principals|route-target|search|server|static|trigger|user|via|vni|snippet"
    r"|domain-name-server|exclude-user|(?:up|down)stream-interface|(?:er)?span source-port|neighbor-discovery prefix"
    r"|(?:ip|ipv4|ipv6|vrr|virtual-router \S+) address|\S+-unicast network|ssh-server (?:port|vrf)|ntp listen"
    r"|(?:(?<=plane )acl|authentication-order) \S+|interface \S+ acl \S+|role \S+ class|bridge domain|domain \S+ vlan"
    r"|route-map \S+ rule \S+ action|prefix-list \S+ rule \S+ match|readonly-community(?:-v6)?(?: \S+ access)?"
    r"|(?:pfc|traffic-pool|interface-stats) (?:\S+ )?switch-priority|(?:\S+-buffer|latency) traffic-class"
    r"|dhcp-(?:relay|server)6? \S+ interface|bgp peer-group|router bfd profile|qos|router|router bgp)$"
    r"|^(?:interface|vrf|system)$"
)
# Where that list is known to be whole.
_WELL_KNOWN = re.compile(r"(?:interface|vrf|router|qos|nve|evpn) .*|.* (?:hostname|hash-seed|state|role)")
_NUMBERS_AS_TEXT = re.compile(r"lanes-per-port|description|version|(?:.*-)?(?:name|list|map|password|secret|group)")
_FLAGS = ("on", "off")


class Step(NamedTuple):
    """`settings` holds what is set, or the paths that are unset."""

    verb: Literal["set", "unset"]
    settings: Entry


def read_listing(lines: Sequence[str], *, to_write: bool = False) -> Iterator[Step]:
    """Only what is to be written as YAML needs a guess at every value. For reading, a doubtful one counts as a key."""
    check_size(lines)
    for line, words in _commands(lines):
        words = words[1:] if words[0] == "sudo" else words
        if words[:2] in (("nv", "set"), ("nv", "unset")):
            if not 2 < len(words) <= MAX_DEPTH or "" in words[:-1]:
                raise UnreadableConfigError(line, "this command names no setting that NVUE could have")
            yield _set(words[2:], line, to_write) if words[1] == "set" else _unset(words[2:], line)
        elif words[:1] and words[0] not in _SCRIPT_WORDS:
            raise UnreadableConfigError(line, "this line is no `nv` command; remove it, or join it to the one above")


def _set(words: Words, line: int, to_write: bool) -> Step:
    root, keys = Entry(line), " ".join(words[:-1])
    is_key = (
        not keys or _HOLDS_KEYS.search(" ".join(words[-6:-1])) or words[-2:] in (("state", "up"), ("state", "down"))
    )
    if is_key or not (to_write or _WELL_KNOWN.fullmatch(keys)):
        root.made(*words, line=line)
    else:
        is_number = re.fullmatch(r"0|[1-9][0-9]*", words[-1]) and not _NUMBERS_AS_TEXT.fullmatch(words[-2])
        root.made(*words[:-1], line=line).assign(words[-1], "plain" if is_number or words[-1] in _FLAGS else "quoted")
    return Step("set", root)


def _unset(words: Words, line: int) -> Step:
    root = Entry(line)
    root.made(*words, line=line)
    return Step("unset", root)


def _commands(lines: Sequence[str]) -> Iterator[tuple[int, Words]]:
    text, line, position = "\n".join(lines) + "\n", 1, 0
    while position < len(text):
        end = text.index("\n", position)
        own = text[position:end]
        words, end = _quoted_words(text, position, line) if re.search(r"""['"\\#]""", own) else (own.split(), end)
        if words:
            yield line, tuple(words)
        line += text.count("\n", position, end + 1)
        position = end + 1


def _quoted_words(text: str, position: int, line: int) -> tuple[list[str], int]:
    """As a shell splits them, with where they end. A quotation may run over several lines."""
    words = []
    while (rest := text[position : (end := text.index("\n", position))].lstrip()) and rest[0] != "#":
        if not (word := _WORD.match(text, position)):
            raise UnreadableConfigError(line, "a quotation starts here and never ends; the file may be cut off")
        if word[1] != "\\\n":
            words.append(_QUOTING.sub(_unquoted, word[1]))
        position = min(word.end(), len(text) - 1)
    return words, end


def _unquoted(match: re.Match[str]) -> str:
    if match[3]:
        return re.sub(r'\\([\\"$`])', r"\1", match[3])
    return match[2] or (match[1] or "").strip("\n")
