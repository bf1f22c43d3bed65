"""A drain in `frr.conf`. As in RFC 8326 routes stay, with the lowest preference, so traffic moves without a gap."""

import re

from railwright.model.driver import Drain
from railwright.platforms.frr.splicing import DEFAULT_INSTANCE, in_default_instance

_MARK = re.compile(r"(?m)^ *(?:bgp|neighbor (\S+)) graceful-shutdown *\n")
_ROUTE_MAP = "route-map DRAINED permit 10\n set local-preference 0\nexit\n!\n"
_POLICY = re.compile(
    r"(?m)^route-map DRAINED permit 10\n(?: .*\n)*(?:exit\n)?(?:!\n)?|^ +neighbor \S+ route-map DRAINED in\n"
)
_UNICAST = re.compile(r"(?m)^ address-family ipv[46] unicast\n(?:  .*\n)*")


def drain_in(config: str) -> Drain:
    instance = DEFAULT_INSTANCE.search(config)
    peers = _MARK.findall(instance[0]) if instance else []
    return Drain("" in peers, frozenset(filter(None, peers)))


def with_drain(config: str, drain: Drain) -> str:
    lines = [" bgp graceful-shutdown\n"] * drain.whole
    lines += [f" neighbor {peer} graceful-shutdown\n" for peer in sorted(drain.peers)]
    marked = in_default_instance(_POLICY.sub("", config), "".join(lines), instead_of=_MARK)
    return DEFAULT_INSTANCE.sub(lambda instance: _lowering_ibgp(instance[0], drain), marked, count=1)


def _lowering_ibgp(instance: str, drain: Drain) -> str:
    """For one neighbour, FRR 10's graceful shutdown has no effect on an internal session."""
    asn = instance.split()[2]
    internal = [peer for peer in sorted(drain.peers) if f" neighbor {peer} remote-as {asn}\n" in instance]
    lines = "".join(f"  neighbor {peer} route-map DRAINED in\n" for peer in internal)
    return _ROUTE_MAP + _UNICAST.sub(lambda family: family[0] + lines, instance) if internal else instance
