"""What an intent may ask of SONiC, and what becomes of it."""

import json

import pytest

from railwright.generators.device import build_device
from railwright.generators.topology import switches
from railwright.model.access import DeviceError
from railwright.model.driver import Snapshot
from railwright.platforms.sonic.driver import SonicDriver
from railwright.platforms.sonic.tables import database_text
from tests.sonic.support import database, error, notices, sonic
from tests.support.intents import files_of, plan_of
from tests.support.linting import TENANTS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sonic({"switch": "z9864f", "load_balancing": "dlb"}), "sonic has no `dlb`"),
        (sonic(management={"pool": "192.0.2.0/24"}), "there is no `management.gateway`"),
        (sonic(management={"dns": [f"192.0.2.{n}" for n in range(1, 5)]}), "too many `dns` servers"),
        (sonic(extra_config={"leaf002": '{"CRM": '}), "leaf002: sonic cannot take this `extra_config`"),
        (sonic(extra_config={"all": '{"CRM": {"Config": "x"}}'}), "not an object of rows"),
        (sonic(extra_config={"all": '{"TACPLUS": {"global": {"passkey": "x"}}}'}), "sets a secret"),
    ],
)
def test_what_it_cannot_do_is_an_error(content, message):
    assert message in error(content)


def test_what_it_leaves_out_is_a_notice():
    said = notices(sonic(tenants=TENANTS, management={"vrf": "oob", "domain": "example.com"}))
    assert all(sign in said for sign in ("may not cross the tunnel", "is called `mgmt`", "`domain` is left out"))
    assert "sonic has no `dlb`" in plan_of(sonic({"switch": "z9864f"})).fabrics["backend"].balancing.reason


def test_extra_lines_go_to_their_file_and_stay_text():
    text = 'a "quoted" }, \\ {{ 1 }} }, '
    lines = ["log record-priority", json.dumps({"PORT": {"Ethernet0": {"description": text, "mtu": 9000}}}, indent=1)]
    content = sonic(extra_config={"leaf001": lines})
    port, plain = database(content)["PORT"]["Ethernet0"], database(sonic())["PORT"]["Ethernet0"]
    assert port == plain | {"description": text, "mtu": "9000"}
    routing = files_of(content, only=["leaf001"])["configs/leaf001/frr.conf"]
    assert routing.endswith("\nlog record-priority\n!\n") and "PORT" not in routing


def test_a_shut_port_has_no_lossless_group():
    tables = database(sonic(exclude=[1]))
    assert (tables["PORT"]["Ethernet0"]["admin_status"], tables["CABLE_LENGTH"]["AZURE"]["Ethernet0"]) == ("down", "0m")
    assert "Ethernet0|3" not in tables["BUFFER_PG"] and "Ethernet4|3" in tables["BUFFER_PG"]


def pushed_over(running, content, skus=None):
    """The database after a push, and why that takes a reload."""
    plan = plan_of(content)
    fabric = plan.fabrics["backend"]
    device = build_device(plan, fabric, next(iter(switches(fabric.shape, "leaf"))))
    built = {path.split("/")[2]: text for path, text in files_of(content, only=[device.name]).items()}
    old = built | {"config_db.json": database_text(running)}
    new = SonicDriver().candidate(Snapshot(None, old, facts=skus), device, built, {})
    return json.loads(new["config_db.json"]), SonicDriver().restart_reason(old, new)


@pytest.mark.parametrize(
    ("after", "reason"),
    [
        (sonic(gpus=8, grow_to=12, tenants=[{"name": "red", "servers": "1-2"}]), None),
        (sonic({"lossless": {"ecn": {"max": "2MB"}}}, exclude=[1]), None),
        (sonic({"lossless": {"priority": 4}}), "the queues or buffers of a port that is up"),
        (sonic({"uplink_speed": "800G"}), "the split of its cages"),
        (sonic({"lossless": {"cable_length": "30m"}}), "its buffer pools"),
    ],
)
def test_only_what_must_takes_a_reload(after, reason):
    tables, found = pushed_over(database(sonic()), after)
    assert found == (reason and f"it takes `config reload` to change {reason}")
    for table in ("PORT", "INTERFACE", "BUFFER_PG", "QUEUE", "BUFFER_POOL"):
        assert tables[table] == database(after)[table]


@pytest.mark.parametrize(
    ("switch", "change", "reason"),
    [
        ("sn4700", {"tenants": [{"name": "red", "servers": "1-2", "vni": 777}]}, "a tenant's VNI"),
        ("sn4700", {"gpus": 12}, None),
        ("z9864f", {"gpus": 12}, "the watchdog's rows"),
    ],
)
def test_what_a_replace_would_ignore_or_refuse_takes_a_reload(switch, change, reason):
    server = {"gpus": 2, "nics": 2, "nic_speed": "400G"}
    before = sonic({"switch": switch, "servers_per_leaf": 8}, server=server, gpus=8, grow_to=64)
    before["tenants"] = [{"name": "red", "servers": "1-2"}]
    assert pushed_over(database(before), before | change)[1] == (
        reason and f"it takes `config reload` to change {reason}"
    )


def test_a_push_never_sends_lanes_or_pools_that_are_not_known():
    content = sonic({"switch": {"ports": 16, "speed": "400G"}})
    running = database(sonic({"switch": "7060dx5-64s"}))
    running["BUFFER_POOL"]["ingress_lossless_pool"]["size"] = "12345678"
    tables, _ = pushed_over(running, content)
    assert tables["BUFFER_POOL"] == running["BUFFER_POOL"]
    assert all(tables["PORT"][name]["lanes"] == row["lanes"] for name, row in running["PORT"].items())
    with pytest.raises(DeviceError, match="it has no port Ethernet0 of 8 lanes"):
        pushed_over(database(sonic()), content)
    with pytest.raises(DeviceError, match="it has no SKU Mellanox-SN5600-O128, but Dell-Z9864f-O64"):
        pushed_over(running, sonic(), ["Dell-Z9864f-O64"])


def test_the_pools_of_the_sku_that_a_switch_came_with_go():
    content = sonic({"switch": "sn4700"})
    running = database(content)
    running["BUFFER_POOL"]["ingress_lossy_pool"] = {"type": "ingress", "mode": "dynamic"}
    running["BUFFER_PROFILE"]["ingress_lossy_zero_profile"] = {"pool": "ingress_lossy_pool", "size": "0"}
    tables, reason = pushed_over(running, content)
    assert tables == database(content) and "its buffer pools" in reason
