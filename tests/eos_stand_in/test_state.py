"""Sessions, routes and ports of a stand-in fabric, through the driver."""

import pytest

from railwright.generators.underlay import peers_by_port
from railwright.model.access import DeviceError
from railwright.model.state import BgpSession
from tests.eos_stand_in.fabric import TENANTS, small
from tests.eos_stand_in.shows import Shows

UPLINKS = {f"Ethernet{cage}/1" for cage in range(5, 9)}


@pytest.mark.parametrize("addressing", ["ipv4", "ipv6", "unnumbered"])
def test_sessions_and_routes(fabric_of, connect, addressing):
    fabric = fabric_of(small({"addressing": addressing})).boot()
    device, far, connection = fabric.devices["leaf001"], fabric.devices["leaf002"], connect(fabric)
    state = connection.state(device, routes=True)
    healthy = BgpSession(True, "Established", device.bgp.neighbors[0].remote_asn, 5, 2, True)
    assert (state.asn, state.sessions) == (device.bgp.asn, {one.peer: healthy for one in device.bgp.neighbors})
    assert [state.routes[None][route.prefix] for route in far.bgp.networks] == [UPLINKS] * 2
    assert len(state.routes[None]) == 6

    fabric.unplug(("leaf001", "Ethernet5/1"))
    state = connection.state(device, routes=True)
    up = {peer for peer, session in state.sessions.items() if session.established}
    assert up == {peer for port, peer in peers_by_port(device).items() if port != "Ethernet5/1"}
    assert (state.ports["Ethernet5/1"].up, state.ports["Ethernet6/1"].up) == (False, True)
    assert state.routes[None][far.discard_routes[0].prefix] == UPLINKS - {"Ethernet5/1"}


def test_tenants(fabric_of, connect):
    fabric = fabric_of(small(tenants=TENANTS)).boot()
    state = connect(fabric, "leaf002").state(fabric.devices["leaf002"], routes=True)
    summaries = [fabric.devices[name].vrfs[0].evpn.summary.prefix for name in ("leaf001", "leaf003")]
    assert [state.routes["red"], state.routes["blue"]] == [{prefix: frozenset()} for prefix in summaries]
    overlay = state.sessions[fabric.devices["spine001"].loopback]
    assert (overlay.established, overlay.received, overlay.sent, overlay.bfd_up) == (True, 1, None, None)


def test_details(fabric, leaf, connect):
    readings = "rxFrames txFrames stuckCount marked droppedPackets inDiscards totalInErrors linkStatusChanges"
    readings = [*readings.split(), "correctedCodewords", "uncorrectedCodewords"]
    leaf.readings["Ethernet5/1"] = {name: n for n, name in enumerate(readings, 1)} | {"rxPower": float("-inf")}
    ports = connect(fabric.boot()).state(fabric.devices["leaf001"], details=True).ports
    counters = "pfc_received pfc_sent pfc_watchdog ecn_marked lossless_drops drops errors flaps"
    counters = [*counters.split(), "fec_corrected", "fec_uncorrected"]
    assert ports["Ethernet5/1"].counters == {name: n for n, name in enumerate(counters, 1)}
    assert ports["Ethernet6/1"].counters == {name: 0 for name in counters if name != "ecn_marked"}
    assert ports["Ethernet5/1"].optics[:2] == (("lane 1 receive", -1.5, -10, 4), ("lane 2 receive", -40, -10, 4))
    assert [ports[f"Ethernet{cage}/1"].neighbor for cage in (1, 5, 9)] == [
        ("gpu001.example.com", "nic1"),
        ("spine001.example.com", "Ethernet1/1"),
        None,
    ]


def test_what_a_platform_refuses_is_absent(fabric, leaf, connect):
    leaf.model, leaf.faults.refuses = "cEOSLab", "revision 2|bfd"
    state = connect(fabric.boot()).state(fabric.devices["leaf001"], details=True)
    port = state.ports["Ethernet5/1"]
    assert (port.up, {*port.counters}, port.optics) == (True, {"drops", "errors", "flaps"}, ())
    assert {(one.established, one.sent, one.bfd_up) for one in state.sessions.values()} == {(True, 2, None)}


def test_no_bgp_is_no_sessions_but_a_forbidden_or_strange_answer_is_an_error(fabric, leaf, connect, monkeypatch):
    connection, device = connect(fabric), fabric.devices["leaf001"]
    state = connection.state(device, routes=True)
    assert (state.asn, state.sessions, state.routes) == (None, {}, {None: {}})
    leaf.faults.refuses = "show bgp"
    with pytest.raises(DeviceError, match="Authorization denied"):
        connection.state(device)
    leaf.faults.refuses = None
    monkeypatch.setattr(Shows, "_bgp_summary", lambda _: {"vrfs": ["default"]})
    with pytest.raises(DeviceError, match="cannot read"):
        connection.state(device)
