"""Lint and drift on NVUE's files: built ones, exports, listings, and bad ones."""

import json
from pathlib import Path

import pytest

from railwright.platforms.cumulus import Cumulus
from railwright.platforms.cumulus.ranges import members
from tests.cumulus.support import FILE, MANAGEMENT, OLD, TENANTS, built, export, listing, loaded, small, with_ranges
from tests.cumulus.switch import BGP
from tests.cumulus.test_build import VARIANTS, on
from tests.support.intents import files_of, write
from tests.support.linting import findings, replaced, save
from tests.support.paths import shared

MIXED = small({"spine": "7060x6-64pe", "switch": "sn5600", "lossless": {"priority": 4}}, tenants=TENANTS)
FORMS = {
    "export": lambda settings: export(with_ranges(settings)),
    "listing": lambda settings: listing(with_ranges(settings)),
    "json": lambda settings: json.dumps([{"header": {"model": "vx"}}, {"set": settings}], indent=2),
    "terminal": lambda settings: (
        f"a@b:mgmt:~$ uptime\n up 3 days\na@b:mgmt:~$ nv config show\n{export(settings)}a@b:mgmt:~$ "
    ),
}


def saved(folder, content):
    return save(folder, {path: text for path, text in files_of(content).items() if path.startswith("configs/")})


def statements(text):
    dialect = Cumulus().dialect()
    return dialect.statements(FILE, dialect.parse(FILE, FILE, text.split("\n")))


@pytest.mark.parametrize(
    "content", [*VARIANTS.values(), on(OLD, VARIANTS["ibgp"]), MIXED], ids=[*VARIANTS, "old", "mixed"]
)
def test_built_files_have_no_finding(tmp_path, content):
    assert findings(saved(tmp_path, content)) == []


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    contents = {"tenants": VARIANTS["tenants"], "ibgp": on(OLD, VARIANTS["ibgp"]), "mixed": MIXED}
    made = {name: tmp_path_factory.mktemp(name) for name in contents}
    # Outside a build's own layout, so that a file from elsewhere joins the same fabric.
    return {name: (saved(made[name], contents[name]) / "configs").rename(made[name] / "saved") for name in made}


@pytest.mark.parametrize(
    ("fabric", "switch", "command", "rule"),
    [
        ("mixed", "leaf001", "unset qos pfc default-global switch-priority", "ROC002"),
        ("mixed", "leaf001", "set qos mapping default-global dscp 26 switch-priority 2", "ROC001"),
        ("mixed", "leaf001", "set interface swp3s0 link mtu 9216", "LNK003"),
        ("mixed", "leaf001", "set router bgp autonomous-system 65001", "BGP001"),
        ("mixed", "leaf001", "set qos egress-queue-mapping default-global switch-priority 4 traffic-class 5", "ROC004"),
        ("tenants", "spine001", "set qos pfc default-global rx disable", "ROC003"),
        ("tenants", "leaf001", "set qos congestion-control default-global traffic-class 3 ecn disable", "ROC004"),
        ("tenants", "leaf001", "unset interface swp1s0 qos", "ROC005"),
        ("tenants", "leaf001", "set qos congestion-control default-global traffic-class 3 max-threshold 9", "ROC006"),
        ("tenants", "leaf001", "set qos mapping default-global trust l2", "ROC008"),
        ("tenants", "leaf001", "set qos egress-scheduler default-global traffic-class 6 mode dwrr", "ROC010"),
        ("tenants", "leaf001", "unset router adaptive-routing", "ROC012"),
        ("tenants", "leaf001", "unset interface swp3s0 router", "RTE011"),
        ("tenants", "leaf001", "set interface swp3s0 link speed 200G", "LNK004"),
        ("tenants", "leaf001", "set interface swp3s0 link state down", "LNK008"),
        ("tenants", "leaf001", "set interface swp1s0 link speed 800G", "PRT002"),
        ("tenants", "leaf001", "unset interface swp1 link breakout", "RTE004"),
        ("tenants", "leaf001", "unset router bfd", "RTE004"),
        ("tenants", "leaf001", "unset vrf red router static", "RTE006"),
        ("tenants", "leaf001", f"set {BGP} address-family ipv4-unicast multipaths ebgp 2", "RTE003"),
        ("tenants", "leaf001", f"unset {BGP} peer-group SPINES bfd", "BGP006"),
        ("tenants", "leaf001", f"set {BGP} peer-group SPINES password marker", "HYG001"),
        ("tenants", "leaf001", "unset nve vxlan encapsulation", "VPN008"),
        ("tenants", "leaf001", "set vrf red evpn state disabled", "VPN010"),
        ("tenants", "leaf002", "set vrf red router bgp route-import from-evpn route-target 65000:10002", "VPN003"),
        ("tenants", "leaf001", "set system ssh-server state disabled", "HYG002"),
        ("ibgp", "spine001", f"unset {BGP} peer-group LEAVES address-family ipv6-unicast nexthop-setting", "RTE008"),
        ("ibgp", "leaf001", f"set {BGP} peer-group SPINES address-family ipv6-unicast enable off", "BGP005"),
        ("ibgp", "leaf001", "set interface swp1s0 ip vrf default", "VPN013"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, folders, fabric, switch, command, rule):
    path = folders[fabric] / switch / FILE
    text = path.read_text()
    edited = write(tmp_path, f"{text.splitlines()[0]}\n{listing(loaded(text))}nv {command}\n", f"{switch}.txt")
    found = findings(edited, *(other for other in folders[fabric].glob("*/*") if other != path))
    assert rule in {finding.rule for finding in found} and "marker" not in str(found)


def test_a_finding_names_its_line_and_can_be_silenced(folders):
    path = folders["tenants"] / "leaf001" / FILE
    text = path.read_text().replace("mtu: 9214", "mtu: 9100", 1)
    with replaced(path, text):
        (found,) = findings(folders["tenants"])
    assert (found.rule, found.file, text.split("\n")[found.line - 1].strip()) == ("LNK003", str(path), "mtu: 9100")
    with replaced(path, text.replace("      swp3s0:", "      # railwright: ignore LNK003\n      swp3s0:")):
        assert findings(folders["tenants"]) == []


@pytest.mark.parametrize(("form", "release"), [*((form, "5.16") for form in FORMS), ("listing", OLD)])
def test_no_drift_in_any_form(cli, form, release):
    tenants = TENANTS if release != OLD else None
    content = on(release, small({"addressing": "ipv6"}, tenants=tenants, management=MANAGEMENT))
    texts = {f"{name}.txt": FORMS[form](loaded(text)) for name, text in built(content).items()}
    assert form in ("json", "terminal") or "swp1s0-1" in texts["leaf001.txt"]
    result = cli("drift", write(".", content), "--running", save("saved", texts))
    assert (result.status, result.out) == (0, "4 switches: 4 clean\n"), result


SECRETS = """\
- set:
    system:
      aaa:
        user:
          ops:
            hashed-password: marker
        tacacs: {server: {'1': {secret: marker}}}
      ntp:
        key:
          '1':
            value: marker
      snmp-server:
        readonly-community:
          marker: {}
        username:
          nms:
            auth-sha:
              marker:
                encrypt-aes:
                  marker: {}
      config:
        snippet:
          frr.conf: |
            neighbor X password marker
    vrf:
      default:
        router:
          bgp:
            peer-group:
              SPINES:
                password:
                  marker
"""


@pytest.mark.parametrize("as_listing", [False, True])
def test_drift_tells_owned_from_unowned_and_shows_no_secret(cli, as_listing):
    text = built(small())["leaf001"].replace("robustness: 1", "robustness: 5")
    text = listing(loaded(text)) + listing(loaded(SECRETS)) if as_listing else text + SECRETS
    options = "--only", "leaf001", "--format", "json", "--unmanaged"
    result = cli("drift", write(".", small()), "--running", save("saved", {"leaf001.txt": text}), *options)
    report = json.loads(result.out)["devices"]["leaf001"]
    assert [change["sections"][0] for change in report["changes"]] == ["qos", "vrf default"]
    assert (len(report["unmanaged"]), "marker" in result.out + cli("lint", "saved").out) == (6, False)


def test_a_switch_of_the_other_dialect_says_so_first(cli):
    texts = {"leaf001.yaml": built(on(OLD, small()))["leaf001"]}
    result = cli("drift", write(".", small()), "--running", save("saved", texts), "--only", "leaf001")
    assert "syntax [of 5.15 and later]" in result.out.split("\n")[3]


def test_nvidias_exports_raise_no_error():
    for path in shared("samples/nvue").glob("era*"):
        assert {(one.severity, one.rule) for one in findings(path)} <= {("warning", "ROC005"), ("warning", "RTE005")}


def test_nvidias_listing_says_what_its_export_says():
    folder = shared("samples/nvue")
    one, other = (statements((folder / f"era-2-8-9-400-core-01.{end}").read_text()) for end in ("yaml", "commands.txt"))
    assert one.keys() == other.keys()
    assert ("interface bond57s5", "bridge domain br_default", "vlan 500") in one


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("spine_bond,swp1-2,7", "spine_bond swp1 swp2 swp7"),
        ("swp9-10,swp1s0-1,3", "swp9 swp10 swp1s0 swp1s1 swp1s3"),
        ("swp1-swp2,swp3-4s0-1", "swp1 swp2 swp3s0 swp3s1 swp4s0 swp4s1"),
        ("0-1,5", "0 1 5"),
        ("to-core", "to-core"),
    ],
)
def test_ranges(key, names):
    assert members(key, 1) == names.split()


@pytest.mark.parametrize(
    ("text", "line", "sign"),
    [
        ("- set:\n    system:\n      hostname: a\n     x: b\n", 4, "not valid YAML"),
        ("- set:\n    system:\n      hostname: a\n    system: {}\n", 4, "on line 2 too"),
        ("- set:\n    system:\n      password: *marker\n", 3, "not valid YAML"),
        ("- set:\n    system:\n      hostname: \x01\n", 3, "control character"),
        ("- set:\n  system:\n    hostname: a\n", 2, "indented further"),
        ("- set:\n    evpn:\n\tstate: enabled\n", 3, "with spaces"),
        ("- set:\n    interface:\n      swp9-1: {}\n", 3, "runs backwards"),
        ("- set:\n    interface:\n      swp1-999999999: {}\n", 3, "limit"),
        ("- set: &a\n    system: *a\n", 2, "nests"),
        ("- set:\n    system:\n      hostname: a\n    vrf:\n      red:", 5, "cut off"),
        ("nv set system hostname a\nnv set system message pre-login 'marker\n", 2, "never ends"),
        ("nv set system hostname a\nlink mtu 9000\n", 2, "no `nv` command"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(cli, text, line, sign):
    Path("bad.txt").write_text(text)
    result = cli("lint", "bad.txt")
    said = result.out + result.err
    assert result.status and f"bad.txt:{line}:" in said and sign in said and "marker" not in said, said
