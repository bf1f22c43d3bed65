"""How a drain is spelled, and where the stand-in's BGP then sends the traffic."""

from itertools import product

import pyavd
import pytest

from railwright.generators.underlay import peers_by_port
from railwright.model.driver import Drain
from tests.eos_oracle.comparison import lines
from tests.eos_stand_in.fabric import Fabric, small, three_tiers
from tests.eos_stand_in.support import DRIVER, candidate, drift

SITE = """\
group bgp BORDER
   neighbor 198.51.100.1
   exit
maintenance
   unit BORDER
      group bgp BORDER
      quiesce
   unit System
      profile unit SLOW
"""


def drained(fabric, text, drain, name="leaf001"):
    return DRIVER.with_drain(text, fabric.devices[name], drain)


@pytest.mark.parametrize(
    ("addressing", "site"), [("ipv4", SITE), ("ipv6", ""), ("unnumbered", "")], ids=["ipv4", "ipv6", "unnumbered"]
)
def test_each_drain_replaces_any_other_and_reads_back(addressing, site):
    fabric = Fabric(small({"addressing": addressing})).boot()
    switch, built = fabric.switches["leaf001"], fabric.built["leaf001"]
    switch.configure(site)
    original, peers = switch.running, [*peers_by_port(fabric.devices["leaf001"]).values()]
    drains = [Drain(True), Drain(False, frozenset(peers[:1])), Drain(True, frozenset(peers[1:])), Drain()]
    for old, new in product(drains, repeat=2):
        intended = drained(fabric, built, new)
        assert (DRIVER.drain_in(intended), drained(fabric, intended, Drain())) == (new, built)
        switch.configure(drained(fabric, switch.text(), old), replace=True)
        assert DRIVER.drain_in(switch.text()) == old
        assert bool(drift(fabric, switch.text(), built=intended)) == (old != new)
        switch.configure(candidate(fabric, switch.text(), built=intended), replace=True)
        assert (DRIVER.drain_in(switch.text()), drift(fabric, switch.text(), built=intended)) == (new, [])
    assert switch.running == original


def test_a_banner_is_no_drain():
    fabric, text = Fabric(small()), "banner motd\nmaintenance\n   unit System\n      quiesce\nend\nEOF\n!\nend\n"
    assert (DRIVER.drain_in(text), drained(fabric, text, Drain())) == (Drain(), text)
    assert drained(fabric, text, Drain(True)).startswith(text.removesuffix("end\n"))


def test_aristas_templates_give_the_same_lines():
    on_address, on_port = "DRAIN-10-16-0-0", "DRAIN-Ethernet5-1"
    units = [
        {"name": on_address, "quiesce": True, "groups": {"bgp_groups": [on_address]}},
        {"name": on_port, "quiesce": True, "groups": {"interface_groups": [on_port]}},
        {"name": "System", "quiesce": True},
    ]
    structured = {
        "bgp_groups": [{"name": on_address, "neighbors": ["10.16.0.0"]}],
        "interface_groups": [{"name": on_port, "interfaces": ["Ethernet5/1"]}],
        "maintenance": {"units": units},
    }
    checked = pyavd.validate_structured_config(structured)
    assert (checked.validation_result.violations, checked.validation_result.deprecations) == ([], [])
    avds = [line for line in lines(pyavd.get_device_config(checked.validated_data)) if not line[0].startswith("no ")]
    assert lines(drained(Fabric(small()), "end\n", Drain(True, frozenset({"10.16.0.0", "Ethernet5/1"}))))[:-1] == avds


def links_in_use(fabric):
    """Those that carry traffic from a leaf to another's servers. No packet may be lost, loop or cross a third leaf."""
    tables = {name: router.routes() for name, router in fabric.routers().items()}
    leaves, used = [device for device in fabric.devices.values() if device.role == "leaf"], set()
    for source, target in product(leaves, repeat=2):
        front = {source.name} - {target.name}
        for _ in range(4):
            ends = {(name, port) for name in front for port in tables[name][target.discard_routes[0].prefix]}
            used |= {frozenset((end, fabric.cables[end])) for end in ends}
            front = {fabric.cables[end][0] for end in ends} - {target.name}
            assert not any(name.startswith("leaf") for name in front)
        assert not front
    return used


@pytest.mark.parametrize("shape", [small, three_tiers])
@pytest.mark.parametrize("addressing", ["ipv4", "ipv6", "unnumbered"])
@pytest.mark.parametrize("underlay", ["ebgp", "ibgp"])
def test_traffic_leaves_what_is_drained_and_comes_back(shape, underlay, addressing):
    fabric = Fabric(shape({"underlay": underlay, "addressing": addressing})).boot()
    every = links_in_use(fabric)
    assert len(every) == sum(len(peers_by_port(device)) for device in fabric.devices.values()) / 2

    def apply(name, drain):
        fabric.switches[name].configure(drained(fabric, fabric.switches[name].text(), drain, name), replace=True)
        return links_in_use(fabric)

    for name in {"spine001", "core001"} & {*fabric.switches}:
        assert name not in {end[0] for link in apply(name, Drain(True)) for end in link}
        assert apply(name, Drain()) == every
    # One to a leaf, and in three tiers one to a core.
    for port in ("Ethernet1/1", "Ethernet3/1"):
        link = ("spine001", port), fabric.cables["spine001", port]
        for name, own in link:
            in_use = apply(name, Drain(peers=frozenset({peers_by_port(fabric.devices[name])[own]})))
        assert frozenset(link) not in in_use
        assert len(in_use) >= len(every) - 2
        assert [apply(name, Drain()) for name, _ in link][-1] == every
