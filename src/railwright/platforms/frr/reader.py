"""A Linux switch from its config trees."""

from collections.abc import Mapping
from functools import partial

from railwright.model.config import Node, Tree
from railwright.model.observed import (
    At,
    Exposure,
    ObservedBgp,
    ObservedSwitch,
    ObservedVrf,
    PeerSettings,
    Reference,
)
from railwright.platforms.common.bgp_reader import BgpReader, Setting, flag
from railwright.platforms.common.policy_reader import note_references, read_policy, read_static_route
from railwright.platforms.common.words import address, after, asn, number
from railwright.platforms.frr.host_reader import read_daemons, read_lossless, read_services
from railwright.platforms.frr.port_reader import port_named, read_interfaces


def observe(trees: Mapping[str, Tree]) -> ObservedSwitch:
    tree = trees["frr.conf"]
    switch = ObservedSwitch("frr", tree.file, model=tree.model, all_ports_known="interfaces" in trees)
    switch.all_queues_known = "lossless" in trees and "interfaces" in trees
    if "interfaces" in trees:
        read_interfaces(trees["interfaces"], switch)
    read_frr_conf(tree, switch)
    if "lossless" in trees:
        read_lossless(trees["lossless"], switch)
    if "daemons" in trees:
        read_daemons(trees["daemons"], switch)
    read_services(trees, switch)
    return switch


def read_frr_conf(tree: Tree, switch: ObservedSwitch) -> None:
    """After the switch's ports, which another file holds."""
    nodes = [node for node in tree.nodes if len(node.words) > 1 or node.children]
    for node in nodes:
        _top_line(node, switch)
    _bgp([node for node in nodes if node.words[:2] == ("router", "bgp")], switch)
    read_policy(nodes, switch)
    note_references(nodes, switch)
    _find_exposures(nodes, switch)
    if switch.bgp:
        switch.bgp.weighted = any(
            line.words[:3] == ("set", "extcommunity", "bandwidth")
            for node in nodes
            if node.words[0] == "route-map"
            for line in node.children or []
        )
        switch.bgp.requires_policy = _requires_policy(nodes)


def _top_line(node: Node, switch: ObservedSwitch) -> None:
    words = node.words
    if words[0] == "hostname":
        switch.name, switch.name_line = words[-1], node.line
    elif words[0] == "interface":
        _interface(node, switch)
    elif words[0] == "vrf":
        _vrf(node, switch)
    elif words[1:2] == ("route",):
        read_static_route(words, None, switch)
    elif words[0] == "router" and after(words, "router") in ("ospf", "ospf6", "isis", "openfabric"):
        switch.has_igp = True
    elif words == ("no", "ip", "forwarding"):
        switch.forwards = False
    elif words == ("no", "ipv6", "forwarding"):
        switch.forwards_ipv6 = False
    elif words == ("bfd",):
        profiles = (child for child in node.children or [] if child.words[0] == "profile")
        switch.definitions += [Reference("BFD profile", one.words[-1], At(switch.file, one.line)) for one in profiles]


def _interface(node: Node, switch: ObservedSwitch) -> None:
    port = port_named(node.words[-1], At(switch.file, node.line), switch)
    own = port.file == switch.file
    for child in node.children or []:
        words, line = child.words, child.line if own else 0
        if words[1:2] == ("address",) and len(words) > 2 and (found := address(words[2], line)):
            port.addresses += () if any(found[:3] == other[:3] for other in port.addresses) else (found,)
        elif words[0] == "description":
            port.description = " ".join(words[1:])
        elif words == ("shutdown",):
            port.shut_line = line or port.line


def _named_vrf(name: str, line: int, switch: ObservedSwitch) -> ObservedVrf:
    """Findings point into frr.conf, even where `interfaces` made the VRF."""
    if name not in switch.vrfs or switch.vrfs[name].at.file != switch.file:
        switch.vrfs[name] = ObservedVrf(name, At(switch.file, line), automatic=True, advertised=False)
    return switch.vrfs[name]


def _vrf(node: Node, switch: ObservedSwitch) -> None:
    vrf = _named_vrf(node.words[-1], node.line, switch)
    for child in node.children or []:
        if child.words[0] == "vni":
            vrf.vni, vrf.vni_line = number(after(child.words, "vni")), child.line
        elif child.words[1:2] == ("route",):
            read_static_route(child.words, vrf.name, switch)


def _bgp(processes: list[Node], switch: ObservedSwitch) -> None:
    processes = [node for node in processes if len(node.words) > 2 and asn(node.words[2])]
    if not processes:
        return
    main = min(processes, key=lambda node: len(node.words))
    switch.bgp = bgp = ObservedBgp(asn(main.words[2]) or 0, main.line)
    reader = BgpReader(switch, bgp, partial(PeerSettings, extended_communities=True), partial(_apply, switch))
    evpn_is_on = ("advertise-all-vni",) in _evpn_lines(main)
    for node in processes:
        name = after(node.words, "vrf") or None
        if name:
            advertised = evpn_is_on and any(words[0] == "advertise" for words in _evpn_lines(node))
            _named_vrf(name, node.line, switch).advertised = advertised
        reader.read(node.children or [], name)
    reader.finish()
    bgp.max_paths = {internal: bgp.max_paths.get(internal) for internal in (False, True)}
    for session in bgp.sessions:
        # FRR never rewrites an EVPN next hop, and a session on a port always offers IPv6 next hops.
        session.settings.flags.setdefault("next-hop-unchanged", 0)
        if session.address is None:
            session.settings.flags.setdefault("ipv6-next-hops", 0)


def _requires_policy(nodes: list[Node]) -> bool:
    """RFC 8212 is the default of the traditional profile from FRR 7.4 on."""
    lines = {child.words for node in nodes if node.words[0] == "router" for child in node.children or []}
    tops = {node.words[:2]: node.words[-1] for node in nodes if node.words[0] == "frr"}
    old = tops.get(("frr", "version"), "").startswith(("5.", "6.", "7.0", "7.1", "7.2", "7.3"))
    by_default = tops.get(("frr", "defaults")) == "traditional" and not old
    return ("bgp", "ebgp-requires-policy") in lines or (
        by_default and ("no", "bgp", "ebgp-requires-policy") not in lines
    )


def _evpn_lines(process: Node) -> list[tuple[str, ...]]:
    families = (node for node in process.children or [] if node.words[0] == "address-family" and "evpn" in node.words)
    return [line.words for family in families for line in family.children or []]


def _apply(switch: ObservedSwitch, settings: PeerSettings, setting: Setting) -> None:
    words = setting.words
    if words[0] == "send-community" and setting.family == "evpn" and words[-1] not in ("standard", "large"):
        settings.extended_communities = setting.on
    elif words[0] == "next-hop-self" and words[-1] in ("force", "all"):
        flag(settings, f"reflects-as-next-hop-{setting.family}", setting)
    elif words == ("capability", "extended-nexthop"):
        flag(settings, "ipv6-next-hops", setting)
    elif words[:2] == ("bfd", "profile"):
        switch.references.append(Reference("BFD profile", words[-1], At(switch.file, setting.line)))
    if words[0] == "next-hop-self" and setting.family == "evpn":
        flag(settings, "evpn-next-hop-self", setting)


def _find_exposures(nodes: list[Node], switch: ObservedSwitch) -> None:
    for node in nodes:
        words = node.words
        if (
            "password" in words[:3]
            and words[0] in ("password", "enable", "neighbor")
            and after(words, "password") != "8"
        ):
            what = f"`{' '.join(words[: words.index('password') + 1])}` is in clear text"
            switch.exposures.append(Exposure(what, At(switch.file, node.line)))
        elif words[0] == "router":
            _find_exposures(node.children or [], switch)
