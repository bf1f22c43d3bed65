"""Push, drift, verify and drain over real SSH, with real FRR behind stand-ins for SONiC's programs."""

import json
import os
import signal

import railwright.lab.disks  # noqa: F401 - it must know the lab's own platform before that is replaced
from tests.lab.test_push_faults import outcomes
from tests.real_frr.harness import eventually
from tests.sonic.lab import SITE_SECRET, fabric
from tests.support.intents import write

TENANTS = [{"name": "red", "servers": "1,3"}, {"name": "blue", "servers": "2,4"}]
FIRST = ("--timer", 300)
HARMLESS = {"spine": 'log record-priority\n{"CRM": {"Config": {"polling_interval": "60"}}}'}
BOTH_SPINES = {"spine001": "pushed", "spine002": "pushed"}


def test_from_the_factory_to_tenants_with_secrets_a_hand_edit_a_drain_and_a_rollback(sonic_lab, monkeypatch, tmp_path):
    monkeypatch.setenv("BGP", "s3cret-bgp")
    monkeypatch.setenv("NETOPS", "s3cret-user")
    settings = {
        "backend": {"addressing": "unnumbered", "bgp_password": {"env": "BGP"}},
        "management": {"users": [{"name": "netops", "password": {"env": "NETOPS"}}]},
    }
    lab = sonic_lab(fabric(tenants=TENANTS, **settings))
    leaf, factory = lab["leaf001"], lab.database("leaf001")
    hasty = lab.run("push", "--yes", "--only", "leaf001")
    assert hasty.status == 3 and "`config reload`" in hasty.out and lab.database("leaf001") == factory
    first = lab.push(*FIRST)
    assert set(outcomes(first).values()) == {"pushed"}
    eventually(lab.assert_as_intended, seconds=30)
    now = lab.database("leaf001")
    assert all(now[table] == factory[table] for table in ("FEATURE", "TACPLUS", "ACME_FANS", "MGMT_INTERFACE"))
    assert now["DEVICE_METADATA"]["localhost"]["mac"] == factory["DEVICE_METADATA"]["localhost"]["mac"]
    assert now["PORT"]["Ethernet0"]["tpid"] == "0x8100" and "BGP_NEIGHBOR" not in now
    assert leaf.json("cat /etc/sonic/config_db.json") == now
    assert " neighbor SPINES password s3cret-bgp\n" in leaf.run("cat /etc/sonic/frr/frr.conf")
    assert outcomes(lab.push()) == {}

    def check_verified():
        said = lab.ok("verify", "--watch", 0, "--format", "json").out
        assert "1,234 packets marked" in said and "7 pause frames received" in said

    eventually(check_verified, seconds=20)

    (tmp_path / "site").mkdir()
    write("site", (lab.record.folder / "inventory/hosts.yaml").read_text(), "hosts.yaml")
    for password, status, sign in (("wrong", 3, "refused the login of `netops`"), ("s3cret-user", 0, "1 clean")):
        write("site", f"username: netops\npassword: {password}\n", "defaults.yaml")
        process = lab.through_inventory("drift", "--only", "leaf001", folder="site")
        said = "".join(process.communicate())
        assert process.returncode == status and sign in said and "s3cret" not in said, said

    dropped = leaf.sessions_dropped()
    leaf.run("""sed -i 's/"pfc_enable": "3"/"pfc_enable": "4"/' /run/stand-in/config_db.json""")
    leaf.configure("ip route 10.99.0.0/24 blackhole", "router bgp 4200000002", "neighbor 10.9.9.9 remote-as 9")
    drift = lab.run("drift", "--unmanaged", "--only", "leaf001")
    assert drift.status == 1 and "s3cret" not in drift.out
    assert all(sign in drift.out for sign in ("PORT_QOS_MAP[Ethernet0] pfc_enable 4", "10.99.0.0/24", "ACME_FANS"))
    assert outcomes(lab.push()) == {"leaf001": "pushed"}
    assert lab.database("leaf001") == now and leaf.sessions_dropped() == dropped

    def ways_to_the_other_leaf():
        (route,) = leaf.json("ip -j route show 10.32.0.2/32")
        return len(route.get("nexthops", [route]))

    def check_ways(count):
        assert ways_to_the_other_leaf() == count

    with lab.losing_no_ping(("gpu001", "gpu003")):
        lab.ok("drain", "spine001")
        eventually(check_ways, 1, seconds=10)
        assert "graceful-shutdown" in lab["spine001"].run("cat /etc/sonic/frr/frr.conf")
        lab.ok("undrain", "spine001")
        eventually(check_ways, 2, seconds=10)

    lab.edit(fabric(tenants=TENANTS[:1], **settings))
    second = lab.push("--only", "leaf001")
    assert "Vrf-blue" not in json.dumps(lab.database("leaf001")) + leaf.run("cat /etc/sonic/frr/frr.conf")
    lab.edit(fabric(tenants=TENANTS, **settings))
    assert outcomes(lab.push("--rollback", second["push"])) == {"leaf001": "pushed"}
    assert lab.database("leaf001") == now and leaf.sessions_dropped() == dropped
    eventually(lab.assert_as_intended, seconds=30)
    assert leaf.run("cat /run/stand-in/log").split().count("reload") == 1


def test_whatever_goes_wrong_the_switch_ends_on_its_old_config(sonic_lab):
    def intent(**top):
        return fabric({"underlay": "ibgp", "addressing": "ipv6"}, **top)

    lab = sonic_lab(intent())
    spine = lab["spine001"]
    write(".", "lint: {select: [HYG004]}", ".railwright.yaml")

    def check_is_as_before():
        assert lab.everything("spine001") == before

    def check_rolled_back(lines, sign, *options):
        lab.edit(intent(extra_config={"spine": lines}))
        report = lab.push("--only", "spine001", *options, status=3)
        assert outcomes(report) == {"spine001": "rolled-back"}, report
        assert sign in report["devices"]["spine001"]["reason"] and SITE_SECRET not in json.dumps(report)
        check_is_as_before()

    # The syntax check lets this line through, and the switch has been reloaded by then.
    before, no_group = lab.everything("spine001"), "router bgp 4200000001\n neighbor 10.1.0.3 peer-group NONE\nexit"
    check_rolled_back(no_group, "vtysh failed", *FIRST)
    lab.edit(intent())
    lab.push(*FIRST)
    eventually(lab.assert_as_intended, seconds=30)

    before, dropped = lab.everything("spine001"), spine.sessions_dropped()
    check_rolled_back("frobnicate everything", "Unknown command")
    check_rolled_back('{"PORT": {"Ethernet0": {"frobnicate": "on"}}}', "Data Loading Failed")
    check_rolled_back(f"{HARMLESS['spine']}\nip route 10.99.0.0/24 blackhole\n{no_group}", "vtysh failed")
    check_rolled_back('{"CRM": {"hang": {}}}', "did not finish in time", "--timer", 5)
    check_rolled_back('{"MGMT_PORT": {"eth0": {"admin_status": "down"}}}', "cut off", "--timer", 5, "--timeout", 1)
    assert spine.sessions_dropped() == dropped
    check_rolled_back('{"PORT": {"Ethernet0": {"admin_status": "down"}}}', "Ethernet0 is down", "--timer", 8)

    lab.edit(intent(extra_config=HARMLESS))

    def in_mid_push():
        options = ("--only", "spine001", "--format", "json", "--timer", 8, "--settle", 4, "--timeout", 2)
        push = lab.through_inventory("push", "--yes", *options)

        def check_on_trial():
            assert spine.on_trial()

        eventually(check_on_trial, seconds=30)
        assert "CRM" in lab.database("spine001")
        return push

    def check_sessions_are_up():
        peers = spine.json("vtysh -c 'show bgp neighbors json'").values()
        assert [peer["bgpState"] for peer in peers] == ["Established"] * 2

    eventually(check_sessions_are_up, seconds=30)
    push = in_mid_push()
    os.killpg(push.pid, signal.SIGKILL)
    push.communicate()
    eventually(check_is_as_before, seconds=30)

    push = in_mid_push()
    spine.power_off()
    assert outcomes(json.loads(push.communicate()[0])) == {"spine001": "unreachable"}
    lab.ok("lab", "up", "--no-push")
    spine.run("config boot >/dev/null 2>&1")
    for leaf in ("leaf001", "leaf002"):
        lab[leaf].run("config recable")
    check_is_as_before()

    # With the guardian gone too, the next push clears up first.
    eventually(check_sessions_are_up, seconds=30)
    push = in_mid_push()
    os.killpg(push.pid, signal.SIGKILL)
    push.communicate()
    spine.kill_guardian()
    assert outcomes(lab.push()) == BOTH_SPINES
    eventually(lab.assert_as_intended, seconds=30)
