"""A Linux switch's next `frr.conf` and `interfaces`, and the way from one `frr.conf` to another."""

import re
from collections.abc import Sequence
from itertools import takewhile

from railwright.configtree.parse import Grammar, Section
from railwright.configtree.splice import Block, blocks, splice, text_of
from railwright.model.config import Ownership
from railwright.model.device import Device
from railwright.platforms.frr import grammar, meaning

DEFAULT_INSTANCE = re.compile(r"(?m)^router bgp \S+ *\n(?:[ !].*\n)*")
_FIRST_FAMILY = re.compile(r"(?m)^(?: !\n)? address-family |\Z")
_STANZA_START = re.compile(rf"\s*({'|'.join(grammar.STANZA_STARTS)}|allow-\S+)\s")
_IN_A_VRF = re.compile(r" +vrf +\S")
_POLICY = re.compile(r"route-map |ip(v6)? prefix-list |bgp (as-path|\S*community-list) ")
_POLICY_NAME = re.compile(r".*?(route-map|-list( standard| expanded)?) \S+")


def _conf_blocks(text: str) -> list[Block]:
    def head_of(lines: Sequence[str]) -> str | None:
        statements = meaning.conf_statements(grammar.parse_frr_conf("frr.conf", lines))
        return next(iter(statements))[0] if statements else None

    return [block for block in blocks(text, grammar.FRR_CONF, head_of) if not _is_noise(block)]


def _is_noise(block: Block) -> bool:
    return len(block.lines) == 1 and block.head.startswith((*grammar.NOISE, "frr version"))


def _opening_comments(text: str) -> str:
    return "".join(takewhile(lambda line: line[0] in "!#\n", text.splitlines(keepends=True)))


def plain_conf(running: str) -> str:
    """What `show running-config` printed, as a file that FRR loads."""
    return text_of(_conf_blocks(running), "\n!\n")


def frr_conf(running: str, built: str, device: Device) -> str:
    kept, new = splice(
        _conf_blocks(running), _conf_blocks(built), lambda block: meaning.ownership("frr.conf", block.head, device)
    )
    # The profile decides how all later lines are read, and of two values for one setting the later counts.
    profile = [block for block in new if block.head.startswith("frr defaults")]
    return _opening_comments(built) + text_of([*profile, *kept, *(one for one in new if one not in profile)], "\n!\n")


def in_default_instance(config: str, lines: str, instead_of: re.Pattern[str] | None = None) -> str:
    """After the neighbours, which must be declared first."""

    def edited(match: re.Match[str]) -> str:
        instance = instead_of.sub("", match[0]) if instead_of else match[0]
        return _FIRST_FAMILY.sub(lambda family: lines + family[0], instance, count=1)

    return DEFAULT_INSTANCE.sub(edited, config, count=1)


def _stanzas(text: str) -> list[Block]:
    """`auto` and `source` lines are blocks of their own, and `auto a b` is two."""
    text = re.sub(
        r"(?m)^\s*?auto +(\S+ +\S.*)$", lambda names: "\n".join(f"auto {one}" for one in names[1].split()), text
    )
    lines = [line.strip() if _STANZA_START.match(line) else line and f"    {line.strip()}" for line in text.split("\n")]
    return list(blocks("\n".join(lines), Grammar(Section()), lambda own: " ".join(own[0].split()[:2])))


def vrfs_in(interfaces: str) -> set[str]:
    return {block.head.split()[1] for block in _stanzas(interfaces) if any("vrf-table" in one for one in block.lines)}


def interfaces(running: str, built: str, device: Device) -> str:
    old, intended = _stanzas(running), _stanzas(built)
    management_vrf = device.management_port.vrf
    if management_vrf and not device.management.pool:
        old = _with_management_port_in(management_vrf, old)
    # A VRF is a tenant's if one of railwright's devices is in it. The management port's is the site's, as that port is.
    vrf_owners: dict[str, Ownership | None] = {
        line.split()[1]: meaning.ownership("interfaces", block.head, device)
        for block in sorted([*old, *intended], key=lambda block: block.head == "iface eth0")
        for line in block.lines
        if _IN_A_VRF.match(line)
    }
    if management_vrf:
        vrf_owners[management_vrf] = "owned"

    def ownership(block: Block) -> Ownership | None:
        return vrf_owners.get(block.head.partition(" ")[2]) or meaning.ownership("interfaces", block.head, device)

    kept, new = splice(old, intended, ownership)
    if not kept and new == intended:
        return built
    return _opening_comments(built) + re.sub(r"\n(?=auto |source)", "\n\n", text_of([*new, *kept]))


def _with_management_port_in(vrf: str, stanzas: list[Block]) -> list[Block]:
    """Its address stays the site's, but sshd is told to listen in this VRF alone."""
    if not any(block.head == "iface eth0" for block in stanzas):
        # ifupdown2 joins this to the port's stanza in a sourced file.
        stanzas = [*stanzas, Block("iface eth0", ("iface eth0",))]
    return [
        Block(block.head, (*(line for line in block.lines if not _IN_A_VRF.match(line)), f"    vrf {vrf}"))
        if block.head == "iface eth0" and f"    vrf {vrf}" not in block.lines
        else block
        for block in stanzas
    ]


def changes_policy(old: str, new: str) -> bool:
    old_policy, new_policy = (
        {block.lines for block in _conf_blocks(text) if _POLICY.match(block.lines[0])} for text in (old, new)
    )
    return old_policy != new_policy


def new_policies(old: str, new: str) -> str:
    """These go in first. For five seconds bgpd rejects all routes for a map that came together with its use."""

    def named(text: str) -> list[tuple[str, Block]]:
        policies = (block for block in _conf_blocks(text) if _POLICY.match(block.lines[0]))
        return [(name[0], block) for block in policies if (name := _POLICY_NAME.match(block.lines[0]))]

    known = {name for name, _ in named(old)}
    return text_of([block for name, block in named(new) if name not in known]).lstrip()


def steps(old: str, new: str, gone_vrfs: set[str]) -> list[str]:
    """FRR refuses to drop the section of a device that exists, so such a section is only emptied."""
    heads = {block.head for block in _conf_blocks(new)}
    dropped = [block.head for block in _conf_blocks(old) if block.head not in heads]
    emptied = [head for head in dropped if head.startswith(("interface ", "vrf "))]
    remaining = [head for head in emptied if head.removeprefix("vrf ") not in gone_vrfs]
    texts = (new + "".join(f"{head}\n{_closer(head)}\n" for head in sections) for sections in (emptied, remaining))
    return list(dict.fromkeys(texts))


def _closer(head: str) -> str:
    return "exit-vrf" if head.startswith("vrf ") else "exit"
