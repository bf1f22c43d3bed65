"""Ports, addresses, VRFs and the tunnel from the database."""

from railwright.model.observed import ObservedPort, ObservedSwitch, ObservedVrf, PortKind, Reference, Tunnel
from railwright.platforms.common.words import address, number
from railwright.platforms.sonic.database import Database, Entry
from railwright.platforms.sonic.device_tables import DEFAULT_MTU, MANAGEMENT_VRF

_ADDRESS_TABLES: dict[str, PortKind] = {
    "LOOPBACK_INTERFACE": "loopback",
    "INTERFACE": "physical",
    "VLAN_INTERFACE": "virtual",
    "PORTCHANNEL_INTERFACE": "virtual",
    "VLAN_SUB_INTERFACE": "virtual",
    "MGMT_INTERFACE": "management",
}
_FEC = {"rs": "reed-solomon", "fc": "fire-code"}
# Lanes are numbered across the chip, so to the rule about shared lanes the whole switch is one cage.
_ONE_CAGE = "chip"


def read_ports(database: Database, switch: ObservedSwitch) -> None:
    for name, row in database["PORT"].items():
        switch.ports[name] = _port(name, row)
        switch.definitions.append(Reference("port", name, row.at))
    for table, kind in _ADDRESS_TABLES.items():
        for key, row in database[table].items():
            _interface(key, row, kind, switch)
    for name, row in database["VRF"].items():
        if name != "default":
            switch.vrfs[name] = ObservedVrf(name, row.at, automatic=True, advertised=False)
            switch.definitions.append(Reference("VRF", name, row.at))
    _management_port(database, switch)
    _tunnel(database, switch)


def _port(name: str, row: Entry) -> ObservedPort:
    values, lines = row.values, row.lines
    port = ObservedPort(name, "physical", *row.at, description=values.get("description", ""), routed=False)
    if values.get("admin_status") != "up":
        port.shut_line = row.place("admin_status").line
    port.mtu, port.mtu_line = number(values.get("mtu", str(DEFAULT_MTU))), lines.get("mtu", 0)
    port.speed_gbps, port.speed_line = (number(values.get("speed", "")) or 0) // 1000 or None, lines.get("speed", 0)
    if (fec := values.get("fec", "auto")) != "auto":
        port.fec, port.fec_line = _FEC.get(fec, fec), lines["fec"]
    lanes = sorted(lane for word in values.get("lanes", "").split(",") if (lane := number(word.strip())) is not None)
    if lanes:
        port.lanes = len(lanes)
        if lanes[-1] - lanes[0] == len(lanes) - 1:
            port.cage, port.lane_span = _ONE_CAGE, range(lanes[0], lanes[-1] + 1)
    return port


def _interface(key: str, row: Entry, kind: PortKind, switch: ObservedSwitch) -> None:
    name, _, prefix = key.partition("|")
    if (port := switch.ports.get(name)) is None:
        if kind == "physical" and switch.all_ports_known:
            switch.references.append(Reference("port", name, row.at))
            return
        port = switch.ports[name] = ObservedPort(name, kind, *row.at)
    port.routed = True
    if found := address(prefix, row.at.line):
        port.addresses += () if any(found[:3] == other[:3] for other in port.addresses) else (found,)
        port.link_local |= found.version == 6
    port.link_local |= row.values.get("ipv6_use_link_local_only") == "enable"
    if (vrf := row.values.get("vrf_name", "default")) not in ("default", ""):
        port.vrf = vrf
        switch.references.append(Reference("VRF", vrf, row.place("vrf_name")))


def _management_port(database: Database, switch: ObservedSwitch) -> None:
    """Without an address it asks DHCP."""
    row, in_vrf = database.row("MGMT_PORT", "eth0"), database.row("MGMT_VRF_CONFIG", "vrf_global")
    port = switch.ports.setdefault("eth0", ObservedPort("eth0", "management", *row.at, dhcp=True))
    if in_vrf.values.get("mgmtVrfEnabled") == "true":
        port.vrf = MANAGEMENT_VRF
        switch.definitions.append(Reference("VRF", MANAGEMENT_VRF, in_vrf.at))
    if row.values.get("admin_status") == "down":
        switch.services.lockout = ("eth0 is shut", row.place("admin_status"))
    gateways = (one.values.get("gwaddr") for one in database["MGMT_INTERFACE"].values())
    switch.services.gateway = next(filter(None, gateways), None)


def _tunnel(database: Database, switch: ObservedSwitch) -> None:
    """A VRF's packets reach the tunnel if its VNI is mapped to a VLAN that is routed in it."""
    for nvo in database["VXLAN_EVPN_NVO"].values():
        name = nvo.values.get("source_vtep", "")
        row = database["VXLAN_TUNNEL"].get(name, nvo)
        source = address(row.values.get("src_ip", ""))
        switch.tunnel = tunnel = Tunnel(row.at, source, row.place("src_ip").line, bridges_known=True)
        for key, mapped in database["VXLAN_TUNNEL_MAP"].items():
            vlan, vni = mapped.values.get("vlan", ""), mapped.values.get("vni", "")
            vrf = database.row("VLAN_INTERFACE", vlan).values.get("vrf_name", "")
            if (
                key.startswith(f"{name}|")
                and vlan in database["VLAN"]
                and database.row("VRF", vrf).values.get("vni") == vni
            ):
                tunnel.bridged[vrf] = number(vni)
