"""Which VRF and routes lead to the management port, whatever the site calls them."""

from collections.abc import Iterator, Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from railwright.model.config import Node, Words
from railwright.model.device import Device

_MARK = "(management)"
_USUAL_NAMES = ("mgmt", "management")
_DEFAULT_ROUTES = ("0.0.0.0/0", "::/0")


def marked(nodes: list[Node]) -> list[Node]:
    """Ownership sees one statement at a time, so those that serve this config's management port get a last word."""
    ports = [node for node in nodes if node.words[0] == "interface" and node.words[-1].startswith("Management")]
    lines = [[child.words for child in port.children] for port in ports if port.children]
    vrfs = {_vrf_of_port(port) for port in lines if any(_is_address(words) for words in port)}
    if not (vrfs := {vrf for vrf in vrfs if vrf is None or vrf.lower() not in _USUAL_NAMES}):
        return nodes
    addresses = [words[2] for port in lines if _vrf_of_port(port) is None for words in port if _is_address(words)]

    def serves(words: Words) -> bool:
        if vrf := routed_vrf(words):
            return vrf in vrfs
        return None in vrfs and words[1:2] == ("route",) and len(words) > 3 and _leaves_by(words, addresses)

    return [Node((*node.words, _MARK), node.line, node.children) if serves(node.words) else node for node in nodes]


def is_marked(words: Sequence[str]) -> bool:
    return words[-1] == _MARK


def is_routing(statement: str, device: Device) -> bool:
    words = statement.split(" ")
    vrf, own_vrf = routed_vrf(words), device.management_port.vrf
    # With a pool, the port moves to the intent's VRF, and what served it elsewhere is left over.
    if is_marked(words) and (vrf == own_vrf or not device.management.pool):
        return True
    if vrf:
        return vrf == own_vrf or vrf.lower() in _USUAL_NAMES
    return own_vrf is None and words[:3] == ["ip", "route", "0.0.0.0/0"]


def routed_vrf(words: Sequence[str]) -> str | None:
    """The VRF that a line creates, or whose routing it sets."""
    match words[1:] if words[0] == "no" else words:
        case ["vrf", "instance", name, *_]:
            return name
        case ["ip" | "ipv6", "route" | "routing" | "unicast-routing", *rest] if "vrf" in rest[:-1]:
            return rest[rest.index("vrf") + 1]
    return None


def _vrf_of_port(lines: list[Words]) -> str | None:
    return next((words[1] for words in lines if words[0] == "vrf" and len(words) == 2), None)


def _is_address(words: Words) -> bool:
    return words[1:2] == ("address",) and len(words) > 2


def _leaves_by(route: Words, addresses: list[str]) -> bool:
    if route[3].startswith("Management") or ("dhcp" in addresses and route[2] in _DEFAULT_ROUTES):
        return True
    try:
        next_hop = ip_address(route[3])
    except ValueError:
        return False
    return any(next_hop in subnet for subnet in _subnets(addresses))


def _subnets(addresses: list[str]) -> Iterator[IPv4Network | IPv6Network]:
    for address in addresses:
        try:
            yield ip_network(address, strict=False)
        except ValueError:
            continue
