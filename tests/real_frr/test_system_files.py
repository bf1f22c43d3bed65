"""The files besides frr.conf, each with the program that reads it."""

import re
import shutil
import subprocess

import pytest

from tests.real_frr.harness import eventually, missing
from tests.real_frr.samples import EXAMPLE_CASES, one_of_each_tier, render, small, switches
from tests.real_frr.switch import add_dead_ends, reload_interfaces, stanzas, start_frr, without_vrfs
from tests.support.paths import ROOT

# The first is said of any device that is yet to be made. The second is untrue, as the pings at full MTU show.
_FALSE_ALARM = re.compile("interface not recognized|bridge inherits mtu")
_HOST_KEY = "/etc/ssh/ssh_host_ed25519_key"
_BEFORE_SSHD = f"mkdir -p /run/sshd; [ -e {_HOST_KEY} ] || ssh-keygen -qt ed25519 -N '' -f {_HOST_KEY}"
_SSH = "ssh -i /tmp/key -o BatchMode=yes -o StrictHostKeyChecking=no -o LogLevel=error"


@pytest.fixture(scope="module")
def leaf_files():
    return switches(render(ROOT / "intent/linux-tenants.yaml"))["leaf001"]


def install(machine, text):
    """Each file names its own place in its first comment."""
    path = re.search(r"^# (/etc/[\w./-]+)", text, re.M)[1]
    machine.write(path, text)
    return path


@pytest.mark.parametrize(
    ("name", "check", "sign_of_reading"),
    [
        ("sshd.conf", f"{_BEFORE_SSHD}; sshd -t; sshd -T", "listenaddress 0.0.0.0:22 rdomain mgmt"),
        ("chrony.conf", "chronyd -p", "server 198.51.100.123 iburst"),
        ("rsyslog.conf", "rsyslogd -N1 -o /tmp/whole.conf; cat /tmp/whole.conf", 'target="198.51.100.14"'),
        ("sysusers.conf", "systemd-sysusers railwright.conf; id netops", "(frrvty)"),
        ("sudoers", "chmod 440 /etc/sudoers.d/*; visudo -c", "railwright: parsed OK"),
    ],
)
def test_its_program_takes_the_file_and_refuses_a_broken_one(machine, leaf_files, name, check, sign_of_reading):
    switch = machine("leaf001")
    # sshd looks for the device, of whatever kind.
    add_dead_ends(switch, ["mgmt"])
    install(switch, leaf_files[name])
    assert sign_of_reading in switch.run(check)
    install(switch, leaf_files[name] + "nonsense( here\n")
    assert switch.attempt(check).returncode != 0


def test_shellcheck_passes_the_lossless_hook(leaf_files):
    if not shutil.which("shellcheck"):
        missing("shellcheck on PATH")
    result = subprocess.run(
        ["shellcheck", "-"], input=leaf_files["lossless"], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout


def test_the_lossless_hook_warns_of_a_port_without_dcb(machine, leaf_files):
    switch = machine("leaf001")
    add_dead_ends(switch, ["swp1", "eth0"])
    hook = install(switch, leaf_files["lossless"])
    assert switch.run(f"IFACE=swp1 sh {hook} 2>&1") == "swp1 has no DCB, so it is not lossless\n"
    assert switch.run(f"IFACE=eth0 sh {hook} 2>&1") == ""


@pytest.mark.parametrize("example", EXAMPLE_CASES)
def test_ifupdown2_applies_the_interfaces_twice(machine, example):
    name, files = next(iter(one_of_each_tier(render(example)).items()))
    switch, interfaces = machine(name), files["interfaces"]
    ports = {port: dict(lines) for port, lines in stanzas(interfaces).items() if port.startswith("swp")}
    add_dead_ends(switch, ["eth0", *ports])
    install(switch, interfaces)
    complaints = switch.attempt("mkdir /run/network; ifreload -a --syntax-check").stderr.splitlines()
    assert [line for line in complaints if not _FALSE_ALARM.search(line)] == []
    for _ in range(2):
        # No DHCP server would answer.
        reload_interfaces(switch, without_vrfs(interfaces).replace(" inet dhcp", ""))
    actual = {
        link["ifname"]: (
            link["mtu"],
            "UP" in link["flags"],
            [f"{a['local']}/{a['prefixlen']}" for a in link["addr_info"] if a["scope"] == "global"],
        )
        for link in switch.json("ip -j address")
        if link["ifname"] in ports
    }
    assert actual == {
        port: (int(values["mtu"]), "link-down" not in values, [values["address"]] if "address" in values else [])
        for port, values in ports.items()
    }


def test_speed_is_set_on_hardware_only(machine, leaf_files):
    switch = machine("leaf001")
    command = dict(stanzas(leaf_files["interfaces"])["swp1s0"])["pre-up"]
    add_dead_ends(switch, ["swp1s0"])
    switch.run(command)
    # With the look of hardware, the veth is asked, and the kernel's refusal shows that ethtool took the words.
    switch.run("mount -t tmpfs fake /sys/class/net; mkdir -p /sys/class/net/swp1s0/device")
    assert "Operation not supported" in switch.attempt(command).stderr


# sudoers has a meaning of its own for the second name.
@pytest.mark.parametrize("admin", ["netops", "ALL"])
def test_a_key_is_enough_to_administer_the_switch(machine, admin):
    switch = machine("leaf001")
    key = switch.run("ssh-keygen -q -t ed25519 -N '' -f /tmp/key; cat /tmp/key.pub").strip()
    users = [{"name": admin, "ssh_keys": key}, {"name": "watcher", "role": "operator", "ssh_keys": key}]
    files = switches(render(small("ebgp", "ipv4", 2, tenants=False, management={"users": users})))["leaf001"]
    for name in ("sshd.conf", "sysusers.conf", "tmpfiles.conf", "sudoers", f"{admin}.keys", "watcher.keys"):
        install(switch, files[name])
    switch.run(f"systemd-sysusers; systemd-tmpfiles --create frr.conf railwright.conf; {_BEFORE_SSHD}; /usr/sbin/sshd")
    start_frr(switch, files)

    for user in (admin, "watcher"):
        assert eventually(switch.run, f"{_SSH} {user}@localhost 'touch note && pwd'") == f"/home/{user}\n"
    assert switch.run(f"{_SSH} {admin}@localhost sudo -n whoami") == "root\n"
    assert "router bgp" in switch.run(f"{_SSH} {admin}@localhost \"vtysh -c 'show running-config'\"")
    assert switch.attempt(f"{_SSH} watcher@localhost sudo -n whoami").returncode == 1
    assert switch.attempt(f"{_SSH} watcher@localhost vtysh -c configure").returncode == 1
