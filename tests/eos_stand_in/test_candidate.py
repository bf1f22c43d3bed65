"""What a push would load: the intent's parts swapped in, and the site's own left alone."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyavd_utils.passwords import cbc_decrypt, cbc_encrypt

from railwright.model.access import DeviceError
from railwright.model.settings import SecretRef
from railwright.platforms.eos.type7 import encrypted
from tests.eos_stand_in import config as configs
from tests.eos_stand_in.fabric import TENANTS, Fabric, public_key, small
from tests.eos_stand_in.support import DRIVER, candidate, drift, snapshot_of
from tests.eos_stand_in.switch import Switch
from tests.support.paths import ROOT, shared

OPS = {"name": "ops", "ssh_keys": public_key("ops")}
POOL = {"pool": "192.0.2.0/24", "gateway": "192.0.2.1"}
BGP, LOGIN = SecretRef("env", "BGP"), SecretRef("env", "LOGIN")
SECRETS = {BGP: "marker-bgp", LOGIN: r"marker-ops \1 $x"}
WITH_SECRETS = small(
    {"bgp_password": {"env": "BGP"}}, tenants=TENANTS, management={"users": [OPS | {"password": {"env": "LOGIN"}}]}
)
OWN_VRF = """\
vrf instance OOB
interface Management1
   vrf OOB
   ip address 203.0.113.5/24
ip routing vrf OOB
ip route vrf OOB 0.0.0.0/0 203.0.113.1
management api http-commands
   protocol https port 8443
   vrf OOB
      no shutdown
"""
NO_VRF = """\
interface Management1
   ip address 203.0.113.5/24
   ipv6 address 2001:db8:9::5/64
ip route 0.0.0.0/0 203.0.113.1
ip route 198.51.100.0/24 203.0.113.2
ipv6 route ::/0 2001:db8:9::1
management api http-commands
   no shutdown
"""
SITE = """\
aaa root secret sha512 $6$root$x
username other role network-admin secret sha512 $6$other$x
tacacs-server host 198.51.100.7 key 7 0207165218120E
aaa authentication login default group tacacs+ local
aaa authorization exec default group tacacs+ local
ntp server 198.51.100.123
interface Ethernet9
   description service port
   no switchport
maintenance
   profile unit SLOW
      on-boot duration 600
management ssh
   idle-timeout 10
"""


def as_stored(text):
    switch = Switch([f"Ethernet{cage}/{lane}" for cage in range(1, 9) for lane in (1, 5)])
    switch.configure(text, replace=True)
    return switch


def pushed(fabric, running, name="leaf001", secrets=None):
    """A stand-in that has loaded the candidate. It must show no drift, and a second push must change nothing."""
    switch = as_stored(candidate(fabric, running, name, secrets))
    assert drift(fabric, switch.text(), name) == []
    assert as_stored(candidate(fabric, switch.text(), name, secrets)).running == switch.running
    return switch


def lost(site, switch):
    configs.load(wanted := {}, site)
    return [line for line, under in wanted.items() if switch.running.get(line) != under]


@pytest.mark.parametrize("management", [None, {"users": [OPS]}], ids=["none", "users"])
@pytest.mark.parametrize("access", [OWN_VRF, NO_VRF], ids=["own VRF", "no VRF"])
def test_without_a_pool_the_sites_access_stays_exactly(access, management):
    switch = pushed(Fabric(small(management=management, tenants=TENANTS)), as_stored(access + SITE).text())
    assert lost(access + SITE, switch) == []
    assert "MGMT" not in switch.text()


@pytest.mark.parametrize("access", [OWN_VRF, NO_VRF], ids=["own VRF", "no VRF"])
def test_with_a_pool_the_port_and_its_route_are_the_intents(access):
    running = pushed(Fabric(small(management=POOL)), as_stored(access + SITE).text()).running
    assert [*running["interface Management1"]] == ["vrf MGMT", "ip address 192.0.2.2/24"]
    assert [line for line in running if "0.0.0.0/0" in line] == ["ip route vrf MGMT 0.0.0.0/0 192.0.2.1"]
    api = running["management api http-commands"]
    assert ("vrf MGMT" in api, "protocol https port 8443" in api) == (True, access == OWN_VRF)


@pytest.mark.parametrize(("vrf", "access"), [("OOB", OWN_VRF), ("default", NO_VRF)])
def test_a_pool_without_a_gateway_keeps_the_sites_routes(vrf, access):
    fabric = Fabric(small(management={"pool": "203.0.113.0/24", "vrf": vrf}))
    switch = pushed(fabric, as_stored(access.replace("ipv6 route", "! ") + SITE).text())
    assert lost("\n".join(re.findall(r"ip route .*", access)) + "\n" + SITE, switch) == []


def test_local_authorization_is_added_only_where_no_server_is_asked():
    fabric, line = Fabric(small(management={"users": [OPS]})), "aaa authorization exec default local"
    assert line in pushed(fabric, as_stored(OWN_VRF).text()).running
    remote = as_stored(OWN_VRF + "aaa authentication login default group tacacs+")
    assert line not in pushed(fabric, remote.text()).running


def test_servers_in_a_vrf_that_the_switch_lacks_are_refused():
    running = as_stored(OWN_VRF).text()
    with pytest.raises(DeviceError, match=r"no VRF MGMT.*`management\.vrf`"):
        candidate(Fabric(small(management={"ntp": "198.51.100.3"})), running)
    switch = pushed(Fabric(small(management={"ntp": "198.51.100.3", "vrf": "OOB"})), running)
    assert "ntp server vrf OOB 198.51.100.3 iburst" in switch.running


def test_what_the_intent_no_longer_has_goes():
    before = Fabric(small({"switch": {"ports": 4, "speed": "800G"}}, tenants=TENANTS)).built["leaf001"]
    assert "interface Ethernet1/5" in before
    switch = pushed(Fabric(small()), as_stored(before + "ip route 10.9.0.0/16 Null0").text())
    assert switch.running["interface Ethernet1/5"] == {}
    assert re.findall(r"\bred\b|Vxlan|EVPN|10\.9\.0", switch.text()) == []


def test_extra_lines_win_over_the_sites_and_the_built_ones():
    extra = "clock timezone UTC\nmanagement api gnmi\n   transport grpc default\ninterface Ethernet1/1\n   mtu 8000"
    site = as_stored("clock timezone CET\ninterface Ethernet1/1\n   mtu 1600")
    running = pushed(Fabric(small(extra_config={"all": extra})), site.text()).running
    assert (configs.values(running, "clock timezone"), "management api gnmi" in running) == (["UTC"], True)
    assert configs.values(running["interface Ethernet1/1"], "mtu") == ["8000"]


def test_a_named_user_is_as_the_intent_says_and_the_removal_of_a_password_shows():
    fabric, site = Fabric(small(management={"users": [OPS]})), as_stored("username ops privilege 15 secret old")
    assert any("secret ********" in (change.found or "") for change in drift(fabric, site.text()))
    assert not configs.accepts(pushed(fabric, site.text()).running, "ops", "old")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "golden").glob("*/configs/*1/startup-config")), ids=lambda path: path.parts[-4]
)
def test_any_built_config_can_be_replaced(path):
    assert pushed(Fabric(small(tenants=TENANTS)), as_stored(path.read_text()).text()).hostname == "leaf001"


SAMPLES = ["evpn-leaf", "evpn-border-leaf", "evpn-spine", "unnumbered-leaf", "unnumbered-spine"]
_OWNED = re.compile(
    r"(no )?(hostname|router b|route-map|ip(v6)? (rout|pre|uni|hardware)|vrf instance"
    r"|interface (Loopback0|Vxlan|Ethernet\d+/)|qos |priority-flow)"
)


@pytest.mark.parametrize("sample", [*(f"eos/{name}" for name in SAMPLES), "eos-avd/leaf01", "eos-avd/spine01"])
def test_on_published_configs(sample):
    fabric, running = Fabric(small(tenants=TENANTS)), shared(f"samples/{sample}.cfg").read_text()
    text = candidate(fabric, running)
    assert (drift(fabric, text), candidate(fabric, text)) == ([], text)

    def sections(config):
        return re.findall(r"(?m)^(?!end\b)[a-z].*(?:\n +.*)*", config)

    own = [one for one in sections(running) if not _OWNED.match(one) or re.search("(?i)vrf (instance )?mgmt", one)]
    assert [one for one in sections(text) if one in own] == own
    assert {*sections(text)} - {*own} <= {*sections(fabric.built["leaf001"])}


@given(
    st.text(st.characters(min_codepoint=33, max_codepoint=0x17F), min_size=1, max_size=80),
    st.text("AZaz09-_", min_size=1),
)
def test_type_7_is_as_aristas_own_library_has_it(password, group):
    stored = encrypted(password, group)
    assert (stored, cbc_decrypt(f"{group}_passwd", stored)) == (cbc_encrypt(f"{group}_passwd", password), password)


@pytest.fixture(scope="module")
def secured():
    fabric = Fabric(WITH_SECRETS)
    return fabric, pushed(fabric, as_stored("").text(), secrets=SECRETS)


def mismatches(fabric, running, secrets):
    return list(DRIVER.mismatches(snapshot_of(running), fabric.devices["leaf001"], secrets))


def test_secrets_go_in_and_never_as_plain_text(secured):
    fabric, switch = secured
    bgp = switch.running[f"router bgp {fabric.devices['leaf001'].bgp.asn}"]
    assert [configs.bgp_password(bgp, group) for group in ("SPINES", "EVPN-SPINES")] == [SECRETS[BGP]] * 2
    assert configs.accepts(switch.running, "ops", SECRETS[LOGIN])
    assert "marker" not in candidate(fabric, as_stored("").text(), secrets=SECRETS)


@pytest.mark.parametrize("known", [SECRETS, {}], ids=["unchanged", "unknown"])
def test_a_secret_keeps_its_stored_form(secured, known):
    fabric, switch = secured
    assert mismatches(fabric, switch.text(), known) == []
    assert as_stored(candidate(fabric, switch.text(), secrets=known)).running == switch.running


def test_a_changed_secret_is_a_mismatch_without_its_values(secured):
    (fabric, switch), changed = secured, {BGP: "marker-new", LOGIN: "marker-new"}
    found = mismatches(fabric, switch.text(), changed)
    assert [(one.subject, one.breaks_sessions) for one in found] == [
        ("user ops", False),
        ("neighbor EVPN-SPINES", True),
        ("neighbor SPINES", True),
    ]
    assert re.findall(r"marker|\$6|==", repr(found)) == []
    assert mismatches(fabric, pushed(fabric, switch.text(), secrets=changed).text(), changed) == []


def test_a_switch_with_a_key_of_its_own_keeps_its_bgp_passwords(secured):
    fabric, switch = secured
    security = "management security\n   password encryption reversible aes-256-gcm\n"
    running = security + re.sub(r"password 7 \S+", "password 8a opaque", switch.text())
    assert mismatches(fabric, running, SECRETS) == []
    assert candidate(fabric, running, secrets=SECRETS).count("password 8a opaque") == 2
    assert "neighbor SPINES password 0 marker-bgp" in candidate(fabric, security + "end\n", secrets=SECRETS)
