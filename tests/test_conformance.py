"""What every installed platform must do. A new one gets these tests by being installed."""

from functools import cache
from itertools import permutations

import pytest

import railwright
from railwright.drift.saved_configs import drift_from_folder
from railwright.generators.device import build_device
from railwright.generators.topology import switches
from railwright.generators.underlay import peers_by_port
from railwright.model.driver import Drain
from railwright.model.hardware import PortPosition
from railwright.output.files import select
from railwright.platforms.registry import InstalledPlatforms
from railwright.saved.files import read_lines, recognised
from tests.support.intents import cables, files_of, plan_of
from tests.support.linting import TENANTS, findings, save, small

PLATFORMS = {platform.name: platform for platform in InstalledPlatforms().every()}
SITE = {"pool": "192.0.2.0/24", "gateway": "192.0.2.1", "dns": "192.0.2.253", "ntp": "192.0.2.254"}
LOSSLESS = {"priority": 4, "dscp": 34, "ecn": {"min": "200KB", "max": "900KB", "probability": "40%"}}
FABRICS = {
    "plain": ({}, {"exclude": [2]}),
    "tenants": ({"lossless": LOSSLESS}, {"tenants": TENANTS, "management": SITE}),
    "three-tiers": ({"leaves_per_pod": 2, "addressing": "ipv4-30"}, {"tenants": TENANTS}),
    "ibgp-unnumbered": ({"underlay": "ibgp", "addressing": "unnumbered"}, {"tenants": TENANTS}),
    "ibgp-ipv6": ({"underlay": "ibgp", "addressing": "ipv6", "leaves_per_pod": 2}, {}),
}

every_platform = pytest.mark.parametrize("platform", PLATFORMS)
every_fabric = pytest.mark.parametrize("fabric", FABRICS)


def switch_of(platform):
    return {"model": PLATFORMS[platform].evidence.switch, "platform": platform}


def intent_of(platform, fabric):
    backend, top = FABRICS[fabric]
    return small({"switch": switch_of(platform), **backend}, **top)


@cache
def built(platform, fabric):
    plan = plan_of(intent_of(platform, fabric))
    return plan, dict(railwright.render(plan))


def devices(plan):
    fabric = plan.fabrics["backend"]
    return [build_device(plan, fabric, switch) for switch in switches(fabric.shape)]


def own_files(files, name):
    return {path.split("/")[2]: text for path, text in files.items() if path.startswith(f"configs/{name}/")}


def only_configs(files):
    return {path: text for path, text in files.items() if path.startswith("configs/")}


def facts_of_device(device):
    lossless, bgp = device.lossless, device.bgp
    return {
        "name": device.name,
        "loopback": [f"{device.loopback}/32"],
        "ports": {
            one.name: (one.address, one.vrf, one.mtu, one.speed_gbps, one.enabled, one.description)
            for one in device.ports
        },
        "bgp": (bgp.asn, bgp.router_id),
        "sessions": {one.peer: (one.remote_asn, set(group_of(device, one).families)) for one in bgp.neighbors},
        "reflects for": {one.peer for one in bgp.neighbors if group_of(device, one).reflector_client},
        "announces": {route.prefix for route in bgp.networks},
        "discards": {route.prefix for route in device.discard_routes},
        "tenants": {
            vrf.name: (vrf.evpn.vni, vrf.evpn.route_distinguisher, [vrf.evpn.route_target] * 2, vrf.evpn.summary.prefix)
            for vrf in device.tunnelled_vrfs
        },
        "classes": (lossless.priority, lossless.cnp_priority),
        "pfc": {frozenset({lossless.priority})},
        "ecn": {(lossless.ecn.minimum, lossless.ecn.maximum, lossless.ecn.probability_percent)},
        "balancing": device.balancing.mode,
        "services": (device.management.gateway, list(device.management.dns), list(device.management.ntp)),
    }


def group_of(device, neighbor):
    return next(group for group in device.bgp.groups if group.name == neighbor.group)


def facts_of_files(seen, lossless):
    bgp = seen.bgp
    ports = [one for one in seen.ports.values() if one.kind == "physical" and ":" in one.description]
    queues = [one.qos for one in ports if not one.shut_line]
    marks = [one.marking[seen.queue_of(lossless.priority)] for one in queues]
    return {
        "name": seen.name,
        "loopback": [
            str(address) for one in seen.ports.values() if one.kind == "loopback" for address in one.addresses
        ],
        "ports": {
            one.name: (
                str(one.addresses[0]) if one.addresses else None,
                one.vrf,
                one.mtu,
                one.speed_gbps,
                not one.shut_line,
                one.description,
            )
            for one in ports
        },
        "bgp": (bgp.asn, bgp.router_id),
        "sessions": {one.peer: (one.remote_as, one.settings.families) for one in bgp.sessions},
        "reflects for": {one.peer for one in bgp.sessions if "route-reflector-client" in one.settings.flags},
        "announces": set(map(str, bgp.origins[None].networks)),
        "discards": {str(prefix) for prefix, discards in seen.static_routes.get(None, {}).items() if discards},
        "tenants": {
            name: (vrf.vni, vrf.distinguisher, [*vrf.imports, *vrf.exports], *map(str, bgp.origins[name].networks))
            for name, vrf in seen.vrfs.items()
            if vrf.vni
        },
        "classes": (seen.class_of(lossless.dscp), seen.class_of(lossless.cnp_dscp)),
        "pfc": {one.lossless for one in queues},
        "ecn": {(one.minimum[0], one.maximum[0], one.probability_percent) for one in marks},
        "balancing": seen.balancing,
        "services": (seen.services.gateway, seen.services.dns, seen.services.ntp),
    }


@every_fabric
@every_platform
def test_the_device_read_back_is_the_device(platform, fabric):
    (plan, files), dialect = built(platform, fabric), PLATFORMS[platform].dialect()
    for device in devices(plan):
        own = own_files(files, device.name)
        seen = dialect.observe({kind: dialect.parse(kind, kind, text.split("\n")) for kind, text in own.items()})
        assert facts_of_files(seen, device.lossless) == facts_of_device(device)


@every_fabric
@every_platform
def test_its_output_is_clean_and_a_changed_address_is_not(tmp_path, platform, fabric):
    plan, files = built(platform, fabric)
    folder = save(tmp_path, only_configs(files))

    def drifted():
        results = drift_from_folder(plan, select(plan), folder, [], False, lambda: None)
        return [one.name for one in results if one.status != "clean"]

    assert (findings(folder), drifted()) == ([], [])
    main = folder / "configs/leaf001" / PLATFORMS[platform].dialect().main_file
    assert recognised(main, read_lines(main)).platform.name == platform

    first, second = (device.loopback for device in devices(plan) if device.name in ("leaf001", "leaf002"))
    for path in main.parent.iterdir():
        path.write_text(path.read_text().replace(f"{first}/32", f"{second}/32"))
    assert drifted() == ["leaf001"]
    assert "error" in {one.severity for one in findings(folder)}


@every_platform
def test_only_names_of_ports_depend_on_the_platform(platform):
    def numbers(files):
        return [{key: value for key, value in row.items() if not key.endswith("_port")} for row in cables(files)]

    backend = {"switch": switch_of(platform) | {"platform": "frr"}}
    assert numbers(built(platform, "tenants")[1]) == numbers(files_of(small(backend, tenants=TENANTS)))


@every_platform
def test_ports_and_vrfs_keep_apart(platform):
    own, model = PLATFORMS[platform], devices(built(platform, "plain")[0])[0].model
    positions = [PortPosition(cage, part, 2) for cage in range(model.cages) for part in range(2)]
    assert len({own.port_name(model, position) for position in positions}) == len(positions)
    tenants = ["red", "Red", "a.b", "a-b", "a_b", "eth0", "a-very-long-tenant-name-1", "a-very-long-tenant-name-2"]
    names = [own.vrf_name(tenant, number) for number, tenant in enumerate(tenants, 1)]
    assert len(set(names)) == len(names) and all(name.split() == [name] for name in names)


@pytest.mark.parametrize("fabric", ["tenants", "ibgp-unnumbered", "ibgp-ipv6"])
@every_platform
def test_a_drain_is_read_back_and_leaves_no_trace(platform, fabric):
    (plan, files), driver, dialect = (
        built(platform, fabric),
        PLATFORMS[platform].driver(),
        PLATFORMS[platform].dialect(),
    )
    spine = next(device for device in devices(plan) if device.role == "spine")
    config = own_files(files, spine.name)[dialect.main_file]

    def meaning(text):
        kind = dialect.main_file
        return set(dialect.statements(kind, dialect.parse(kind, kind, text.split("\n"))))

    assert driver.drain_in(config) == Drain()
    for drain in (Drain(whole=True), Drain(peers=frozenset(list(peers_by_port(spine).values())[:2]))):
        drained = driver.with_drain(config, spine, drain)
        assert driver.drain_in(drained) == drain
        assert meaning(driver.with_drain(drained, spine, Drain())) == meaning(config)


@pytest.mark.parametrize(("below", "above"), list(permutations(PLATFORMS, 2)))
def test_lint_joins_the_leaves_of_one_to_the_spines_of_another(tmp_path, below, above):
    def configs(**lossless):
        tiers = {"switch": None, "leaf": switch_of(below), "spine": switch_of(above)}
        return only_configs(files_of(small(tiers | {"lossless": lossless or None}, tenants=TENANTS)))

    folder = save(tmp_path, configs())
    assert findings(folder) == []
    save(tmp_path, {path: text for path, text in configs(priority=4).items() if "/spine001/" in path})
    found = findings(folder)
    assert {(one.rule[:3], one.severity) for one in found} >= {("ROC", "error")}
    assert all("spine001" in f"{one.file} {one.message}" for one in found), found
