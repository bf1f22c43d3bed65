"""Sessions, ECMP width and tenants' routes, against what the plan says."""

from collections.abc import Iterator, Mapping

from railwright.deploy.fleet import Target
from railwright.deploy.paths import Graph, links_of, network_of, prefixes_of, spread
from railwright.deploy.results import Result, judged
from railwright.drift.formats import some_names
from railwright.generators.addressing import leaf_summary
from railwright.generators.topology import server_links
from railwright.generators.underlay import peers_by_port
from railwright.model.device import Device
from railwright.model.driver import Drain
from railwright.model.plan import ClusterPlan
from railwright.model.state import Routes, SwitchState
from railwright.model.units import counted

MOST_LEAVES_FOR_ECMP = 64


def sessions(device: Device, state: SwitchState, drain: Drain) -> Iterator[Result]:
    """What is drained may be down for its repair, which is a warning."""
    if device.bgp is None:
        return
    with_bfd = {group.name for group in device.bgp.groups if group.bfd}
    underlay = set(peers_by_port(device).values())
    faults, warnings = list[str](), ["it is drained"] * drain.whole
    for neighbor in device.bgp.neighbors:
        session, what = state.sessions.get(neighbor.peer), f"the session to {neighbor.description} ({neighbor.peer})"
        if neighbor.peer in drain.peers:
            warnings.append(f"{what} is drained" + ("" if session and session.established else ", and down"))
        elif session is None or not session.established:
            faults.append(f"{what} is {session.state if session else 'not configured'}")
        elif session.bfd_up is False and neighbor.group in with_bfd:
            faults.append(f"{what} has no BFD")
        elif session.received == 0 and neighbor.peer in underlay:
            faults.append(f"{what} brings no route")
    planned = {neighbor.peer for neighbor in device.bgp.neighbors}
    warnings += [f"the session to {peer} is not in the intent" for peer in state.sessions if peer not in planned]
    yield judged(device.name, "sessions", faults, warnings, f"{counted(len(planned), 'session')} established")


class Expected:
    def __init__(self, plan: ClusterPlan, targets: list[Target]) -> None:
        self._plan = plan
        self._networks: dict[tuple[str, int, int], list[Target]] = {}
        self._summaries: dict[tuple[tuple[str, int, int], str], dict[str, str]] = {}
        for target in targets:
            self._networks.setdefault(network_of(target), []).append(target)
            tenants = {plan.tenant_of.get(link.server) for link in server_links(target.fabric, target.switch)}
            for tenant in filter(None, tenants):
                vrf = target.fabric.tiers["leaf"].platform.vrf_name(tenant.name, tenant.id)
                summaries = self._summaries.setdefault((network_of(target), vrf), {})
                summaries[str(leaf_summary(target.fabric, target.switch))] = target.name
        self._destinations = {
            network: {
                leaf.name: prefixes_of(plan, leaf)
                for leaf in spread([one for one in members if one.switch.role == "leaf"], MOST_LEAVES_FOR_ECMP)
            }
            for network, members in self._networks.items()
        }

    def watched(self, target: Target, state: SwitchState) -> Routes:
        routes = state.routes.get(None, {})
        prefixes = (prefix for own in self._destinations[network_of(target)].values() for prefix in own)
        return {prefix: routes[prefix] for prefix in prefixes if prefix in routes}

    def tenant_routes(self, target: Target, device: Device, state: SwitchState) -> Iterator[Result]:
        if not device.tunnelled_vrfs:
            return
        faults, found = [], 0
        for vrf in device.tunnelled_vrfs:
            planned, routes = self._summaries[network_of(target), vrf.name], state.routes.get(vrf.name, {})
            found += len(routes)
            if lacking := [leaf for prefix, leaf in planned.items() if leaf != target.name and prefix not in routes]:
                faults.append(f"VRF {vrf.name} has no route to the servers of {some_names(lacking)}")
            if foreign := [prefix for prefix in routes if prefix not in planned]:
                faults.append(f"VRF {vrf.name} has routes that are not its tenant's: {some_names(foreign)}")
        yield judged(device.name, "evpn", faults, passed=counted(found, "tenant route"))

    def ecmp(self, tables: Mapping[str, Routes], drains: Mapping[str, Drain]) -> dict[str, list[Result]]:
        """Each switch must use every link that leads to a leaf, and no other."""
        faults: dict[str, dict[str, list[str]]] = {}
        widest: dict[str, int] = {}
        for network, members in self._networks.items():
            graph = Graph(link for link in links_of(members) if not link.is_drained(drains))
            for leaf, prefixes in self._destinations[network].items():
                for name, ports in graph.next_hops(leaf).items():
                    if ports and name in tables:
                        widest[name] = max(widest.get(name, 0), len(ports))
                        wrong = (_fault(ports, tables[name].get(prefix, frozenset())) for prefix in prefixes)
                        if fault := next(filter(None, wrong), None):
                            faults.setdefault(name, {}).setdefault(fault, []).append(leaf)
        return {
            name: [
                judged(
                    name,
                    "ecmp",
                    [f"to {some_names(leaves)}: {fault}" for fault, leaves in faults.get(name, {}).items()],
                    passed=f"up to {counted(width, 'path')}",
                )
            ]
            for name, width in widest.items()
        }


def _fault(planned: set[str], used: frozenset[str]) -> str | None:
    if not used:
        return "no route"
    if idle := sorted(planned - used):
        return f"{len(planned & used)} of {counted(len(planned), 'path')}, without {some_names(idle)}"
    return f"it also uses {some_names(sorted(used - planned))}" if used - planned else None
