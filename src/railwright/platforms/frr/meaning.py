"""Which lines of a Linux switch say something, and which of them are railwright's."""

import re

from railwright.configtree.compare import flatten
from railwright.configtree.secrets import MASK, masked
from railwright.model.config import Node, Ownership, Statements, Tree, Words
from railwright.model.device import Device
from railwright.platforms.common.routing_spelling import ranked

_CONTAINERS = frozenset({"interface", "address-family", "vrf", "bfd"})

# Lines that FRR 8.4 and 10.3 hide, by the first word of the section that they are directly in.
_DEFAULTS = {
    "": {"ip forwarding", "ipv6 forwarding", "service integrated-vtysh-config"},
    "interface": {"no shutdown", "link-detect"},
    "router": {"bgp default ipv4-unicast"},
    "address-family": {"maximum-paths 256", "maximum-paths ibgp 256"},
    "profile": {"detect-multiplier 3", "receive-interval 300", "transmit-interval 300"},
}
_DATACENTER_DEFAULTS = {
    "bgp log-neighbor-changes",
    "no bgp ebgp-requires-policy",
    "bgp deterministic-med",
    "bgp network import-check",
    "bgp default show-hostname",
    "timers bgp 3 9",
}
_DATACENTER_PEER_DEFAULTS = (("timers", "3", "9"), ("timers", "connect", "10"), ("advertisement-interval", "0"))
_OWNED = re.compile(
    r"(no )?(hostname |frr defaults |router bgp |vrf |route-map |bfd$|interface (swp|lo$)|ip forwarding"
    r"|ip(v6)? (route|prefix-list|protocol|nht) |bgp (as-path|\S*community-list) )"
)
_MANAGEMENT_ROUTE = re.compile(r"ip(v6)? route .* eth0( |$)")
_OWNED_STANZA = re.compile(r"(iface|auto) (lo$|(swp|vni|br)\d)")


def conf_statements(tree: Tree) -> Statements:
    datacenter = any(node.words == ("frr", "defaults", "datacenter") for node in tree.nodes[:8])
    explicit_ipv4 = {
        node.words
        for node in tree.nodes
        if node.words[0] == "router"
        and any(child.words[:3] == ("no", "bgp", "default") for child in node.children or [])
    }

    def meaning(top: Words, parent: Words, node: Node) -> str | None:
        words = node.words
        text = " ".join(words)
        if text in _DEFAULTS.get(parent[0] if parent else "", ()) or (datacenter and text in _DATACENTER_DEFAULTS):
            return None
        if words[:2] == ("frr", "version"):
            return None
        if words[0] == "hostname":
            return text.partition(".")[0]  # FRR prints the kernel's name, which may have a domain
        if words[0] == "neighbor":
            ipv4_by_default = parent[1:2] == ("ipv4",) and top not in explicit_ipv4
            if _is_peer_default(words[2:], parent, ipv4_by_default) or (
                datacenter and words[2:] in _DATACENTER_PEER_DEFAULTS
            ):
                return None
        return masked(text) if "password" in words[:3] else text

    return flatten(ranked(tree.nodes), meaning, _CONTAINERS)


def _is_peer_default(setting: Words, parent: Words, ipv4_by_default: bool) -> bool:
    if setting == ("attribute-unchanged", "next-hop"):
        return "evpn" in parent
    return setting[:1] == ("send-community",) or (ipv4_by_default and setting == ("activate",))


def other_statements(kind: str, tree: Tree) -> Statements:
    def meaning(top: Words, parent: Words, node: Node) -> str | None:
        text = " ".join(node.words[:2] if kind.endswith(".keys") else node.words)
        if kind == "daemons":
            # Only what runs matters. The profile is in frr.conf too.
            return text if text.endswith("d=yes") else None
        return None if text == "link-down no" else text

    # A script's lines run in order.
    steps = [Node((f"[{place}]", *node.words), node.line) for place, node in enumerate(tree.nodes, start=1)]
    return flatten(steps if kind == "lossless" else tree.nodes, meaning, frozenset())


def ownership(kind: str, statement: str, device: Device) -> Ownership | None:
    if kind == "frr.conf":
        if statement == "no ipv6 forwarding":
            return "owned" if device.routes_ipv6 else "free"
        if _MANAGEMENT_ROUTE.match(statement):
            return None
        if statement.lower() in ("vrf mgmt", "vrf management"):
            is_a_tenant = any(statement == f"vrf {vrf.name}" for vrf in device.vrfs)
            return "owned" if is_a_tenant else None
        return "owned" if _OWNED.match(statement) else None
    if kind != "interfaces":
        return "owned"
    if statement.split(" ")[1:2] == ["eth0"]:
        # Without a pool, DHCP is only a way to boot: the site's own address is no drift.
        return "owned" if device.management.pool else "free"
    return "owned" if _OWNED_STANZA.match(statement) else None


def with_secrets(text: str, device: Device) -> str:
    if device.bgp and (groups := [group.name for group in device.bgp.groups if group.password]):
        lines = "".join(f" neighbor {name} password {MASK}\n" for name in groups)
        text += f"router bgp {device.bgp.asn}\n{lines}exit\n"
    return text
