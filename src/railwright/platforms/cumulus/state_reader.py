"""A Cumulus switch's state: that of any Linux with FRR, and NVUE's RoCE counters."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from ipaddress import ip_network

from railwright.model.state import Counter, SwitchState
from railwright.platforms.frr import state_reader
from railwright.platforms.frr.kernel import Json

_COUNTERS: dict[tuple[str, str], Counter] = {
    ("rx-pfc-stats", "pause-packets"): "pfc_received",
    ("tx-pfc-stats", "pause-packets"): "pfc_sent",
    ("tx-ecn-stats", "ecn-marked-packets"): "ecn_marked",
    ("rx-roce-stats", "no-buffer-discard"): "lossless_drops",
    ("tx-roce-stats", "unicast-no-buffer-discard"): "lossless_drops",
}


def switch_state(reading: Json) -> SwitchState:
    state = state_reader.switch_state(reading)
    roce = reading["roce"] if isinstance(reading.get("roce"), Mapping) else {}
    ports = dict(state.ports)
    for name in ports.keys() & roce.keys():
        counters = dict(ports[name].counters)
        for counter, value in _counters("", roce[name]):
            counters[counter] = counters.get(counter, 0) + value
        ports[name] = replace(ports[name], counters=counters)
    routes = {None if vrf == "default" else vrf: dict(_routes(tables)) for vrf, tables in reading["tables"].items()}
    return replace(state, ports=ports, routes=routes)


def _counters(name: str, found: object) -> Iterator[tuple[Counter, int]]:
    """At any depth: NVIDIA documents these names, but not what the view of all ports wraps them in."""
    for key, value in found.items() if isinstance(found, Mapping) else ():
        if (name, key) in _COUNTERS and str(value).isdecimal():
            yield _COUNTERS[name, key], int(value)
        else:
            yield from _counters(key, value)


def _routes(tables: list[Json | None]) -> Iterator[tuple[str, frozenset[str]]]:
    for table in filter(None, tables):
        for prefix, routes in table.items():
            for route in routes if "/" in prefix else ():
                hops = [hop for hop in route.get("nexthops", []) if hop.get("active")]
                if route.get("installed") and hops:
                    yield (
                        str(ip_network(prefix)),
                        frozenset(hop["interfaceName"] for hop in hops if "interfaceName" in hop),
                    )
