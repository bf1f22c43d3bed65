from dataclasses import replace

import pytest

from railwright.drift.compare import compare_file
from railwright.generators.underlay import peers_by_port
from railwright.model.driver import Drain, Snapshot
from railwright.platforms.frr import splicing
from railwright.platforms.frr.drain import drain_in, with_drain
from railwright.platforms.frr.driver import FrrDriver
from railwright.saved.files import SavedFile
from tests.deploy.fabrics import Fabric, fabric_of, small_intent

SITE_BLOCKS = [
    "log file /var/log/frr/frr.log",
    "agentx",
    "ip route 198.51.100.0/24 192.0.2.1 eth0",
    "vrf mgmt\n ip route 0.0.0.0/0 192.0.2.1\nexit-vrf",
    "interface eth0\n description out of band\nexit",
    "access-list VTY seq 5 permit 192.0.2.0/24",
    "line vty\n access-class VTY\nexit",
]
STALE_BLOCKS = ["route-map OLD permit 10\nexit", "router bgp 65000\n neighbor 192.0.2.9 remote-as 65001\nexit"]
RUNNING = "Building configuration...\n\nCurrent configuration:\n!\nfrr version 10.3\nfrr defaults traditional\n"
RUNNING += "hostname old\n" + "\n!\n".join([*STALE_BLOCKS, *SITE_BLOCKS]) + "\n!\nend\n"
ETH0 = "iface eth0 inet static\n    address 192.0.2.11/24\n    gateway 192.0.2.1\n"
SITE_INTERFACES = f"""\
source /etc/network/interfaces.d/*

auto lo eth0 swp9
iface lo inet loopback

{ETH0}
iface swp9
address 198.51.100.0/31

allow-hotplug eth1
iface eth1 inet dhcp
\tvrf oob

auto oob
iface oob
    vrf-table auto
"""
CUMULUS_STYLE = f"auto eth0\n{ETH0}    vrf mgmt\n\nauto mgmt\niface mgmt\n    address 127.0.0.1/8\n    vrf-table auto\n"


def drift(fabric, kind, text, name="leaf001"):
    platform = fabric.targets[name].fabric.tiers["leaf"].platform
    file = SavedFile(kind, platform, platform.dialect(), kind, text.split("\n"))
    found = compare_file(fabric.device(name), fabric.built(name)[kind], file, file.parse(), [])
    return [change for change, owned in found if owned]


def spliced(fabric, kind, running):
    """It is also checked to have no drift, and to be left alone by a second push."""
    splice = splicing.frr_conf if kind == "frr.conf" else splicing.interfaces
    text = splice(running, fabric.built("leaf001")[kind], fabric.device("leaf001"))
    assert splice(text, fabric.built("leaf001")[kind], fabric.device("leaf001")) == text
    assert drift(fabric, kind, text) == []
    return text


def test_the_sites_lines_stay_and_stale_ones_go():
    text = spliced(fabric_of(), "frr.conf", RUNNING)
    assert all(f"\n{block}\n" in text for block in SITE_BLOCKS)
    assert not any(word in text for word in ("OLD", "65000", "traditional", "Building", "hostname old", "\nend"))
    assert text.index("frr defaults datacenter") < text.index("log file")


def test_the_sites_stanzas_stay_and_stale_ports_go():
    text = spliced(fabric_of(), "interfaces", SITE_INTERFACES)
    kept = [
        "source /etc/network/interfaces.d/*",
        "auto eth0",
        ETH0,
        "allow-hotplug eth1",
        "dhcp\n    vrf oob",
        "auto oob",
    ]
    assert all(one in text for one in kept)
    assert "swp9" not in text and text.count("iface eth0") == text.count("iface lo") == 1


def test_with_a_pool_the_management_port_is_the_intents():
    text = spliced(Fabric(small_intent(management={"pool": "172.20.0.0/24"})), "interfaces", SITE_INTERFACES)
    assert "192.0.2.11" not in text and "iface eth0\n    address 172.20.0." in text


@pytest.mark.parametrize("running", [SITE_INTERFACES, CUMULUS_STYLE, CUMULUS_STYLE.replace("mgmt", "oob")])
def test_a_management_vrf_without_a_pool_takes_the_port_and_keeps_its_address(running):
    text = spliced(Fabric(small_intent(management={"vrf": "mgmt"})), "interfaces", running)
    assert f"{ETH0}    vrf mgmt\n" in text and "auto mgmt\niface mgmt\n    vrf-table auto\n" in text


def test_a_management_vrf_for_a_port_in_a_sourced_file():
    text = spliced(Fabric(small_intent(management={"vrf": "mgmt"})), "interfaces", "source interfaces.d/*\n")
    assert "iface eth0\n    vrf mgmt\n" in text


def test_the_sites_management_vrf_stays_and_a_past_tenants_goes():
    with_tenant = Fabric(small_intent(tenants=[{"name": "red", "gpus": 8}])).built("leaf001")["interfaces"]
    running = with_tenant.replace("auto eth0\niface eth0 inet dhcp\n", CUMULUS_STYLE)
    assert len(splicing.vrfs_in(running)) == 2
    assert splicing.vrfs_in(spliced(fabric_of(), "interfaces", running)) == {"mgmt"}


def test_a_switch_keeps_its_domain_but_not_another_name():
    fabric, facts = fabric_of(), {"links": {}, "routes": {}, "sysctls": {}, "pfc": {}, "queues": None}
    built = fabric.built("leaf001")

    def hostname_after(name):
        snapshot = Snapshot(name, {**built, "hostname": f"{name}\n"}, facts=facts)
        return FrrDriver().candidate(snapshot, fabric.device("leaf001"), built, {})["hostname"]

    assert hostname_after("leaf001.dc.example.com") == "leaf001.dc.example.com\n"
    assert hostname_after("leaf0011.dc.example.com") == "leaf001\n"


def test_only_policies_with_new_names_go_in_first():
    old = "ip prefix-list A seq 10 permit 10.0.0.0/8\nroute-map A permit 10\nexit\n"
    added = "ip prefix-list B seq 10 permit 10.0.0.0/8\nroute-map AB permit 10\n set metric 1\nexit\n"
    added += "bgp community-list standard C seq 5 permit 1:1\nbgp as-path access-list A seq 5 permit ^$\n"
    new = f"{old}route-map A permit 20\nexit\n{added}router bgp 1\nexit\n"
    assert splicing.new_policies(old, new) == added
    assert splicing.new_policies(new, old) == splicing.new_policies(old, old) == ""
    assert splicing.changes_policy(old, new) and not splicing.changes_policy(old, f"{old}router bgp 1\nexit\n")


def test_a_section_is_emptied_before_it_is_dropped():
    old, new = "vrf red\n vni 1\nexit-vrf\ninterface swp1\n shutdown\nexit\n", "hostname a\n"
    assert splicing.steps(old, new, {"red"}) == [
        f"{new}vrf red\nexit-vrf\ninterface swp1\nexit\n",
        f"{new}interface swp1\nexit\n",
    ]


@pytest.mark.parametrize("underlay", ["ebgp", "ibgp"])
@pytest.mark.parametrize("addressing", ["ipv4", "ipv6", "unnumbered"])
@pytest.mark.parametrize("name", ["leaf001", "spine001"])
def test_any_drain_leads_to_any_other_and_back_to_the_same_text(underlay, addressing, name):
    backend = {"underlay": underlay, "addressing": addressing}
    fabric = Fabric(small_intent(backend=backend, tenants=[{"name": "red", "gpus": 8}]))
    config, peers = fabric.built(name)["frr.conf"], list(peers_by_port(fabric.device(name)).values())
    drains = [Drain(), Drain(peers=frozenset(peers[:1])), Drain(peers=frozenset(peers))]
    drains += [replace(one, whole=True) for one in drains]
    for drain in drains:
        text = with_drain(config, drain)
        assert drain_in(text) == drain
        assert all(with_drain(text, other) == with_drain(config, other) for other in drains)
        assert with_drain(text, Drain()) == config
        lowered = {peer for peer in peers if f"  neighbor {peer} route-map DRAINED in\n" in text}
        assert lowered == (drain.peers if underlay == "ibgp" else set())
        assert ("route-map DRAINED permit" in text) == bool(lowered)
        assert all(text.index(f" {peer} remote-as") < text.index(f" {peer} graceful") for peer in drain.peers)


def test_a_tenants_own_graceful_shutdown_is_no_drain():
    assert not drain_in("router bgp 1\nexit\n!\nrouter bgp 1 vrf red\n bgp graceful-shutdown\nexit\n")
