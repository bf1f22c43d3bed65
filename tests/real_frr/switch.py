"""Bring a machine up as a switch, from its generated files."""

import re


def stanzas(interfaces):
    """Interface name to its lines, as (keyword, value)."""
    return {
        name: re.findall(r"^ +(\S+) (.*)$", body, re.M)
        for name, body in re.findall(r"^iface (\S+).*\n((?: .*\n)*)", interfaces, re.M)
    }


def without_vrfs(interfaces):
    """Not every kernel has VRF devices."""
    kept = "\n\n".join(block for block in interfaces.split("\n\n") if "vrf-table" not in block)
    return re.sub(r"^ +vrf .*\n", "", kept + "\n", flags=re.M)


def add_dead_ends(machine, ports):
    for number, port in enumerate(ports):
        machine.connect(port, machine, f"nowhere{number}")


def reload_interfaces(machine, interfaces):
    machine.write("/etc/network/interfaces", interfaces)
    # A failed `pre-up` or `post-up` is only a warning, so silence is part of success.
    assert machine.run("mkdir -p /run/network; ifreload -a 2>&1") == ""


def start_frr(machine, files):
    machine.write("/etc/frr/daemons", files["daemons"])
    machine.write("/etc/frr/frr.conf", files["frr.conf"])
    machine.run("/usr/lib/frr/frrinit.sh start >/tmp/frr.log 2>&1 </dev/null || { cat /tmp/frr.log; exit 1; }")


def sysctl_commands(interfaces):
    return [command for _, command in stanzas(interfaces)["lo"] if command.startswith("sysctl ")]


def config_lines(text):
    """Each line with its parents before it."""
    framing = r"\s*!.*|end|frr version .*|Building configuration\.\.\.|Current configuration:|"
    path = ()
    for line in text.splitlines():
        if not re.fullmatch(framing, line):
            path = (*path[: len(line) - len(line.lstrip())], line.strip())
            yield path


def check_read_back(machine, files, arrange=list):
    running = machine.run("vtysh -c 'show running-config'")
    assert arrange(config_lines(running)) == arrange(config_lines(files["frr.conf"])), machine.name
