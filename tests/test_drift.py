"""Drift compares meaning: spelling is no drift, and any change to what railwright owns is."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from railwright.drift.saved_configs import drift_from_folder
from railwright.output.files import select
from tests.support.intents import files_of, plan_of, write
from tests.support.linting import TENANTS, replaced, save, small
from tests.support.mutants import mutants

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAdYjj7itpZ/tNEx7hBVLQD/w1A7VX25SQcvmi95BeAb"
MANAGED = {
    "pool": "192.0.2.0/24",
    "gateway": "192.0.2.1",
    "dns": ["198.51.100.1", "198.51.100.2"],
    "ntp": "198.51.100.3",
    "users": [{"name": "ops", "ssh_keys": KEY}],
}
EXTRA = "interface Ethernet60/1\n   switchport trunk allowed vlan 10,11,12,20\n"
EXTRA += "ip access-list A\n   10 deny tcp any any\n   20 permit ip any any"
INTENTS = {
    "eos": small(tenants=TENANTS, management=MANAGED, extra_config={"all": EXTRA}),
    "eos-ipv6": small({"addressing": "ipv6"}),
    "eos-unnumbered": small({"addressing": "unnumbered"}),
    "frr": small({"platform": "frr"}, tenants=TENANTS, management=MANAGED),
    "frr-ipv6": small({"platform": "frr", "addressing": "ipv6"}),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return {
        name: (plan_of(content), save(tmp_path_factory.mktemp(name), files_of(content)))
        for name, content in INTENTS.items()
    }


def result_of(plan, folder, name="leaf001"):
    (result,) = drift_from_folder(plan, select(plan, [name]), folder, [], True, lambda: None)
    return result


def edited(built, name, pattern, replacement, file=None):
    plan, folder = built[name]
    path = folder / "configs" / "leaf001" / (file or ("startup-config" if "eos" in name else "frr.conf"))
    text, count = re.subn(pattern, replacement, path.read_text())
    assert count
    with replaced(path, text):
        return result_of(plan, folder)


NO_DRIFT = [
    ("frr", "hostname leaf001", "hostname leaf001.example.com"),
    ("eos", "   mtu ", "   no shutdown\n   mtu "),
    ("eos", "      priority strict\n", ""),
    ("eos", r"(?m)^qos map dscp .*\n", ""),
    ("eos", "qos map dscp 26", "qos map dscp 24 25 26-31"),
    ("eos", "maximum-paths 4", "maximum-paths 4 ecmp 128"),
    ("eos", "timeout 0.20", "timeout 0.2"),
    ("eos", "150 kbytes", "150000 bytes"),
    ("eos", " max-mark-probability 100 weight 0", ""),
    ("eos", "interface Ethernet", "int et "),
    ("eos", "router bgp 4200000002", "router bgp 64086.59906"),
    ("eos", "remote-as 4200000001", "remote-as 64086.59905"),
    ("eos", "peer group", "peer-group"),
    ("eos", r"(ip address \S+)/31", r"\1 255.255.255.254"),
    ("eos", " Null0", " null0 1"),
    ("eos", r"import evpn (\S+)\n.*\n", r"both evpn \1\n"),
    ("eos", r"(ip name-server vrf MGMT \S+)\nip name-server vrf MGMT", r"\1"),
    ("eos", KEY.replace("+", r"\+"), KEY + " ops@laptop"),
    ("eos", "seq 10 permit", "seq 25 permit"),
    ("eos", r"(route-map \S+ permit) 10", r"\1 100"),
    ("eos", r"(ip prefix-list \S+)\n  ", r"\1"),
    ("eos", r"      address-family ipv4\n   (      network)", r"\1"),
    ("eos", "vlan 10,11,12,20", "vlan 10-12\n   switchport trunk allowed vlan add 20"),
    ("eos", r"   10 deny (.*)\n   20 permit (.*)", r"   200 permit \2\n   100 deny \1"),
    ("eos", r"(?s)(interface Ethernet1/1\n.*?)(interface Loopback0\n.*?)(router bgp)", r"\2\1\3"),
    ("eos", "\nend\n", "\ninterface Ethernet61/1\n!\ninterface Ethernet1/1-5\n!\nend\n"),
    ("eos", r"(?s)   mtu 9000\n(.*)\nend\n", r"\1\ninterface Ethernet1/1\n   mtu 9000\nend\n"),
    ("eos-ipv6", "fd52:5700::/127", "FD52:5700:0:0:0:0:0:0/127"),
    ("eos-ipv6", "neighbor fd52:5701::2 ", "neighbor FD52:5701:0::0002 "),
    ("eos-ipv6", "   ip address dhcp\n   dhcp client accept default-route\n", "   ip address 203.0.113.5/24\n"),
    ("eos-unnumbered", r"interface Ethernet3/1 (peer-group.*)\n.*Ethernet3/5 .*", r"interface Et3/1,3/5 \1"),
    ("frr", r"\A", "Building configuration...\n\nCurrent configuration:\n!\nfrr version 10.3\nend\n"),
    ("frr", "no ipv6 forwarding", "ip forwarding\nipv6 forwarding"),
    (
        "frr",
        " no bgp default",
        " bgp log-neighbor-changes\n no bgp ebgp-requires-policy\n timers bgp 3 9\n no bgp default",
    ),
    ("frr", r"import (\S+)\n.*\n", r"both \1\n"),
    ("frr", "blackhole", "Null0"),
    ("frr", " seq 10", ""),
    ("frr", r"(?s)( no bgp default ipv4-unicast\n)(.*?)  (maximum-paths 4\n)", r"\1 \3\2"),
    ("frr", "  advertise-all-vni", "  neighbor EVPN-SPINES attribute-unchanged next-hop\n  advertise-all-vni"),
    ("frr", r"(?s)(vrf red\n) (ip route \S+ blackhole)\n(.*)", r"\1\3\2 vrf red\n"),
    ("frr", r"iface (swp\S+)", r"iface \1 inet static", "interfaces"),
    ("frr", r"address (\S+)/31", r"address \1\nnetmask 255.255.255.254", "interfaces"),
    ("frr", "bfdd=yes", 'bfdd="yes"\nospfd=no\nospfd_options="-A 127.0.0.1"', "daemons"),
    ("frr-ipv6", "fd52:5700::/64", "FD52:5700:0::/64"),
]
NOT_OWNED = [
    ("eos", "no aaa root", "username other secret sha512 $6$salt$hunter2"),
    ("eos", "no aaa root", "snmp-server community hunter2 ro\ntacacs-server key 7 hunter2"),
    ("eos", "no aaa root", "banner motd\nrouter bgp 1\n!\nend\nEOF"),
    ("eos", "no aaa root", "daemon TerminAttr\n   exec /usr/bin/TerminAttr -ingestauth=key,hunter2"),
    ("eos", "no aaa root", "logging vrf MGMT host 198.51.100.9\ninterface Ethernet65\n   description uplink"),
    ("eos", "http-commands\n", "http-commands\n   protocol https\n"),
    ("eos-ipv6", "no aaa root", "ntp server 198.51.100.9\nip route vrf MGMT 0.0.0.0/0 203.0.113.1"),
    ("frr", "log syslog", "password hunter2\nlog syslog"),
    ("frr", "auto lo", "auto wg0\niface wg0\n    mtu 1420\nauto lo", "interfaces"),
]
DRIFT = [
    ("eos", "   mtu 9214", "   shutdown\n   mtu 9214"),
    ("eos", r"(   description gpu001\S+)", r"\1 moved"),
    ("eos", "   maximum-paths", "   neighbor 10.9.9.9 remote-as 1\n   maximum-paths"),
    ("eos", "   maximum-paths", "   neighbor SPINES password 7 hunter2\n   maximum-paths"),
    ("eos", "   maximum-paths", "   frobnicate\n   maximum-paths"),
    ("eos", "\nend\n", "\nip route 10.9.0.0/16 Null0\nend\n"),
    ("eos", "\nend\n", "\nvrf instance green\nend\n"),
    ("eos", "\nend\n", "\ninterface Ethernet61/1\n   no switchport\nend\n"),
    ("eos", "\nend\n", "\nno ip routing vrf red\nend\n"),
    ("eos", "\nend\n", "\nend\nroute-map OWN-IPV4 permit 20\n"),
    ("eos", "\nend\n", "\nqos map dscp 27 to traffic-class 1\nend\n"),
    ("eos", "\nend\n", "\nntp server vrf MGMT 203.0.113.1\nend\n"),
    ("eos", r"secret \*", "secret sha512 $6$salt$hunter2"),
    ("eos", r"username ops ssh-key.*\n", ""),
    ("eos", "   10 deny", "   30 deny"),
    ("eos", "   seq 10 permit", "   seq 5 deny 0.0.0.0/0 le 32\n   seq 10 permit"),
    ("eos", "vlan 10,11,12,20", "vlan 10-12"),
    ("eos", "maximum-paths 4", "maximum-paths 4 ecmp 2"),
    ("eos", "150 kbytes", "150 segments"),
    ("eos", "multi-agent", "ribd"),
    ("eos", "   service-profile ROCE\n", r"\g<0>   mtu 1500\n"),
    ("eos", "   service-profile ROCE\n", r"\g<0>   switchport\n"),
    ("eos", "\nend\n", "\nrouter general\n   vrf red\n      leak routes source-vrf blue subscribe-policy X\nend\n"),
    *(
        ("eos", "   no switchport\n", rf"\g<0>   {line} hunter2\n")
        for line in ("vrrp 1 peer authentication text", "ipv6 ospf authentication ipsec spi 256 sha1 0", "wpa-psk")
    ),
    ("frr", "set -e", "set -e\nexit 0", "lossless"),
    ("frr", r"(tc .*\n)(tc .*\n)", r"\2\1", "lossless"),
    ("frr", "vtysh_enable", "bgpd=no\nvtysh_enable", "daemons"),
    ("eos-ipv6", "fd52:5700::2/127", "fd52:5700::3/127"),
    ("frr", "  advertise-all-vni", "  no neighbor EVPN-SPINES send-community extended\n  advertise-all-vni"),
    ("frr", "log syslog", "no ip forwarding\nlog syslog"),
    ("frr", "log syslog", "interface swp1s0\n shutdown\nexit\nlog syslog"),
    ("frr", "    mtu 9214", "    mtu 9214\n    link-down yes", "interfaces"),
    ("frr", "bfdd=yes", "bfdd=no", "daemons"),
    ("frr-ipv6", "log syslog", "no ipv6 forwarding\nlog syslog"),
]


@pytest.mark.parametrize("case", NO_DRIFT, ids=lambda case: f"{case[0]}-{case[2][:30]}")
def test_spelling_defaults_and_order_are_no_drift(built, case):
    result = edited(built, *case)
    assert (result.status, result.changes) == ("clean", ())


def test_a_drain_is_listed_but_is_no_drift(built):
    result = edited(built, "frr", " no bgp default", " bgp graceful-shutdown\n no bgp default")
    assert (result.status, result.drained) == ("clean", ("leaf001",))


@pytest.mark.parametrize("case", NOT_OWNED, ids=lambda case: f"{case[0]}-{case[2][:30]}")
def test_what_is_not_owned_is_listed_but_is_no_drift(built, case):
    result = edited(built, *case)
    assert (result.status, bool(result.unmanaged), "hunter2" in repr(result)) == ("clean", True, False)


@pytest.mark.parametrize("case", DRIFT, ids=lambda case: f"{case[0]}-{case[2][:30]}")
def test_a_change_to_what_is_owned_is_drift(built, case):
    result = edited(built, *case)
    assert (result.status, "hunter2" in repr(result)) == ("drifted", False)


# All the lines whose loss, or a change of whose last number, leaves the meaning as it was.
WITHOUT_MEANING = re.compile(
    r"delete (no aaa root|service (routing|integrated)|priority strict|uc-tx-queue 6|vxlan udp-port 4789|qos map dscp"
    r"|no ip routing vrf MGMT|no ipv6 forwarding|vrf MGMT$|(\w+_options|frr_profile|vtysh_enable)=)"
    r"|change (route-map \S+ permit|uc-tx-queue 6|(ip prefix-list|bgp as-path) .*seq|\w+_options=|\d+ permit ip)"
)


@pytest.mark.parametrize("name", ["eos", "frr"])
@pytest.mark.parametrize("switch", ["leaf001", "spine001"])
def test_any_other_deleted_or_changed_line_is_drift(built, name, switch):
    plan, folder = built[name]
    missed, tried = [], 0
    for path in sorted((folder / "configs" / switch).iterdir()):
        for change, text in mutants(path.read_text()):
            tried += 1
            with replaced(path, text):
                if result_of(plan, folder, switch).status == "clean" and not WITHOUT_MEANING.match(change):
                    missed.append(change)
    assert (missed, tried > 150) == ([], True)


@pytest.mark.parametrize(("name", "file"), [("eos", "startup-config"), ("frr", "frr.conf"), ("frr", "interfaces")])
def test_a_file_that_is_cut_anywhere_is_never_clean(built, name, file):
    plan, folder = built[name]
    path = folder / "configs" / "leaf001" / file
    text = path.read_text().rstrip("!\n")
    for length in [*range(0, len(text) - 40, 53), *range(len(text) - 40, len(text))]:
        with replaced(path, text[:length]):
            assert result_of(plan, folder).status != "clean", text[:length][-40:]


@pytest.mark.parametrize(
    ("platform", "line"), [("eos", "   neighbor {} password 7 hunter2\n"), ("frr", " neighbor {} password hunter2\n")]
)
def test_a_secret_must_be_there_and_may_have_any_value(tmp_path, platform, line):
    users = [{"name": "ops", "password": {"env": "LOGIN"}}]
    content = small({"platform": platform, "bgp_password": {"env": "BGP"}}, management={"users": users})
    plan, files = plan_of(content), files_of(content)
    assert "password ********" in repr(result_of(plan, save(tmp_path, files)).changes)
    on_the_switch = {
        path: re.sub(r".* neighbor SPINES bfd\n", rf"\g<0>{line.format('SPINES')}", text).replace(
            "secret *", "secret sha512 $6$x"
        )
        for path, text in files.items()
    }
    assert result_of(plan, save(tmp_path, on_the_switch)).status == "clean"


def test_an_extra_line_that_overrides_ours_is_what_the_switch_should_have(tmp_path):
    content = small(extra_config={"leaf": "interface Ethernet1/1\n   mtu 8000"})
    printed = {path: text.replace("mtu 9000", "mtu 8000", 1) for path, text in files_of(small()).items()}
    assert result_of(plan_of(content), save(tmp_path, printed)).status == "clean"


class TestCommand:
    @pytest.fixture(autouse=True)
    def backups(self, cli):
        write(".", small())
        names = {
            "leaf001": "leaf001.cfg",
            "leaf002": "LEAF002",
            "leaf003": "hall/leaf003.example.com.txt",
            "leaf004": "leaf004_config.2026-12-25",
        }
        configs = {path.split("/")[1]: text for path, text in files_of(small()).items() if path.startswith("configs/")}
        save(
            "saved",
            {names.get(name, f"{name}/running.cfg"): text for name, text in configs.items()} | {"README.md": "x"},
        )
        self.run = lambda *options: cli("drift", "cluster.yaml", "--running", "saved", *options)

    def edit(self, name, old, new):
        path = Path("saved") / name
        path.write_text(path.read_text().replace(old, new, 1))

    def statuses(self, *options):
        run = self.run("--format", "json", *options)
        return run.status, {
            name: one["status"] for name, one in json.loads(run.out)["devices"].items() if one["status"] != "clean"
        }

    def test_files_are_found_under_any_usual_name_and_nothing_is_written(self):
        assert (self.run().status, self.run().out) == (0, "6 switches: 6 clean\n")
        assert not Path("cluster.lock").exists()

    def test_the_same_drift_is_shown_once(self):
        for name in ("leaf001.cfg", "LEAF002"):
            self.edit(name, "priority 3 no-drop", "priority  4 no-drop")
        run = self.run()
        assert (run.status, run.out.splitlines()) == (
            1,
            [
                "leaf001, leaf002: drifted",
                "  @@ saved/leaf001.cfg:12",
                "    qos profile ROCE",
                "  -    priority-flow-control priority 3 no-drop",
                "  +    priority-flow-control priority 4 no-drop",
                "",
                "6 switches: 4 clean, 2 drifted",
            ],
        )

    def test_missing_cut_foreign_and_double_files(self):
        Path("saved/LEAF002").unlink()
        self.edit("leaf001.cfg", "\nend\n", "\n")
        assert self.statuses() == (1, {"leaf001": "unreachable", "leaf002": "unreachable"})
        write("saved", "ssh: connect to host leaf002: Connection refused\n", "leaf002.cfg")
        assert self.statuses("--only", "leaf002") == (2, {"leaf002": "unreachable"})
        write("saved", "frr defaults datacenter\nhostname leaf002\n", "leaf002.cfg")
        assert "it is for frr" in self.run("--only", "leaf002").out
        write("saved", Path("saved/spine001/running.cfg").read_text(), "spine001.cfg.old")
        assert "two saved configs" in self.run("--only", "spine001").out

    def test_another_switchs_config_is_drift(self):
        write("saved", Path("saved/LEAF002").read_text(), "leaf001.cfg")
        assert self.statuses() == (1, {"leaf001": "drifted"})

    @pytest.mark.parametrize("pattern", ["^mtu", "^interface Ethernet1/1$", "Ethernet1/1 > mtu"])
    def test_lines_can_be_ignored(self, pattern):
        self.edit("leaf001.cfg", "mtu 9000", "mtu 1500")
        assert (self.statuses("--ignore", "^speed")[0], self.statuses("--ignore", pattern)[0]) == (1, 0)
        write(".", {"drift": {"ignore": pattern}}, ".railwright.yaml")
        assert self.statuses() == (0, {})

    @pytest.mark.parametrize(
        "options", [("--ignore", "("), ("--ignore", ".*"), ("--running", "nowhere"), ("--only", "x")]
    )
    def test_bad_options(self, options):
        assert (self.run(*options).status, self.run(*options).out) == (2, "")

    def test_what_is_not_owned_is_listed_on_request_only(self):
        self.edit("leaf001.cfg", "no aaa root", "clock timezone UTC")
        assert ("clock" in self.run().out, "+ clock timezone UTC" in self.run("--unmanaged").out) == (False, True)
        assert self.run("--unmanaged").status == 0

    def test_text_from_a_config_stays_text(self):
        self.edit("leaf001.cfg", "description gpu001", "description ``` <script> @all \x1b[2J\x07 gpu001")
        assert "\x07" not in self.run().out
        html = MarkdownIt().render(self.run("--format", "markdown").out)
        assert re.fullmatch(
            r"(?s)<h3>Drift</h3>\n<p>[\w :,]+</p>\n<p><code>.*</code></p>\n<pre><code[^<]*</code></pre>\n", html
        )

    def test_a_linux_switch_needs_all_its_files_or_says_what_was_not_compared(self, cli):
        files = files_of(small(), platform="frr")
        save("twin", {path: text for path, text in files.items() if path != "configs/leaf001/interfaces"})
        assert self.statuses("--running", "twin", "--platform", "frr") == (1, {"leaf001": "drifted"})
        save("flat", {f"{path.split('/')[1]}.conf": text for path, text in files.items() if path.endswith("frr.conf")})
        run = self.run("--running", "flat", "--platform", "frr")
        assert (run.status, "do not hold daemons, interfaces, lossless" in run.err) == (0, True)
