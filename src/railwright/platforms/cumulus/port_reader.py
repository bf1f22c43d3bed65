"""Read `interface`, and the loopbacks of VRFs."""

import re

from railwright.configtree.keyed import Entry
from railwright.model.observed import ObservedPort, ObservedSwitch, Reference
from railwright.platforms.common.words import number, shared_number
from railwright.platforms.cumulus.spelling import MANAGEMENT_VRF
from railwright.platforms.cumulus.values import addresses, is_on, state_of, whole
from railwright.platforms.frr.port_reader import port_named

_DEFAULT_MTU = 9216
_FEC = {"rs": "reed-solomon", "baser": "fire-code", "off": "off"}
_PART = re.compile(r"(swp\d+)s(\d{1,2})")


def read_ports(settings: Entry, switch: ObservedSwitch) -> None:
    entries = settings.at("interface")
    bonded = {member for entry in entries.values() if "bond" in entry for member in entry.at("bond", "member")}
    for name, entry in entries.items():
        # A split cage is no port itself.
        if _parts(entry) == 1 or any(key in entry for key in ("ip", "ipv4", "ipv6")):
            port = _port(name, entry, switch)
            is_idle = port.shut_line and not (port.addresses or port.description)
            port.routed = not (is_idle or name in bonded or "bridge" in entry)
            _lanes(port, entries, switch)
    for name, vrf in settings.at("vrf").items():
        if own := addresses(vrf.at("loopback", "ip", "address")):
            at = switch.at(vrf["loopback"].line)
            switch.ports.setdefault(name, ObservedPort(name, "loopback", *at, vrf=name, addresses=tuple(own)))


def _parts(entry: Entry) -> int:
    """0 for a cage that has given its lanes to its neighbour."""
    mode = entry.at("link", "breakout").value
    return 0 if mode == "disabled" else number(mode.partition("x")[0]) or 1


def _port(name: str, entry: Entry, switch: ObservedSwitch) -> ObservedPort:
    port, link = port_named(name, switch.at(entry.line), switch), entry.at("link")
    port.description = entry.at("description").value
    port.shut_line = link.at("state").line if "down" in link.at("state") else 0
    mtu, speed, fec = link.at("mtu"), link.at("speed"), link.at("fec")
    port.mtu, port.mtu_line = shared_number(mtu.value) or _DEFAULT_MTU, mtu.line
    if speed.value.endswith("G"):
        port.speed_gbps, port.speed_line = shared_number(speed.value[:-1]), speed.line
    port.fec, port.fec_line = _FEC.get(fec.value), fec.line
    for family in (entry[key] for key in ("ip", "ipv4", "ipv6") if key in entry):
        port.addresses += tuple(addresses(family.at("address")))
        if port.kind == "management":
            port.dhcp = port.dhcp or "dhcp" in family.at("address") or is_on(family.at("dhcp-client"))
            switch.services.gateway = switch.services.gateway or family.at("gateway").value or None
    port.link_local = all(
        state_of(one).value not in ("off", "disabled") for one in (entry.at("ipv6"), entry.at("ip", "ipv6"))
    )
    vrf = entry.at("vrf") or entry.at("ip", "vrf")
    if vrf and vrf.value != "default":
        port.vrf = vrf.value
        switch.references.append(Reference("VRF", vrf.value, switch.at(vrf.line)))
    elif not vrf and port.kind == "management":
        port.vrf = MANAGEMENT_VRF
    return port


def _lanes(port: ObservedPort, entries: Entry, switch: ObservedSwitch) -> None:
    if not (part := _PART.fullmatch(port.name)):
        return
    cage, place = entries.at(part[1]), int(part[2])
    if _parts(cage) < max(2, place + 1):
        switch.references.append(Reference("breakout that makes", port.name, port.at()))
        return
    breakout = cage.at("link", "breakout")
    port.lanes = whole(breakout.at(breakout.value, "lanes-per-port"))
