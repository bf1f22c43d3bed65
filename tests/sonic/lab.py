"""The built-in lab, with stand-ins for SONiC's programs on its switches."""

import json
from pathlib import Path

from tests.lab.running import RunningLab, tiny
from tests.support.intents import write

SITE_SECRET = "s3cret-tacacs"
PORT_CONFIG = "# name lanes alias index speed\n" + "".join(
    f"Ethernet{8 * cage} {','.join(str(8 * block + lane) for lane in range(8))} etp{cage + 1} {cage + 1} 400000\n"
    for cage, block in enumerate((2, 0, 3, 1))
)
COUNTERS = {
    "COUNTERS_PORT_NAME_MAP": {"Ethernet0": "oid:0x1"},
    "COUNTERS_QUEUE_NAME_MAP": {"Ethernet0:3": "oid:0x2"},
    "COUNTERS:oid:0x1": {"SAI_PORT_STAT_PFC_3_RX_PKTS": "7", "SAI_PORT_STAT_IF_IN_ERRORS": "0"},
    "COUNTERS:oid:0x2": {"SAI_QUEUE_STAT_WRED_ECN_MARKED_PACKETS": "1234"},
}
PROGRAMS = {
    "config": Path(__file__).with_name("stand_in.py").read_text(),
    "sonic-cfggen": '#!/bin/sh\n[ "$*" = "-d --print-data" ] && exec cat /run/stand-in/config_db.json\n',
    "sonic-db-dump": '#!/bin/sh\nexec cat "/etc/sonic/$2.json"\n',
    "systemctl": '#!/bin/sh\n[ "$*" != "restart bgp" ] || exec config restart-bgp\n',
    "docker": """#!/bin/sh
case "$*" in
"exec bgp supervisorctl status") printf 'fpmsyncd   RUNNING\\nvtysh_b    EXITED\\n'; exit 3 ;;
"exec lldp lldpctl -f json0") exec lldpcli -f json0 show neighbors ;;
esac
exit 1
""",
}


def fabric(backend=None, **top):
    """Its management network is the lab's, so that it can be pushed through an inventory too."""
    management = {"pool": "198.18.0.0/15", "gateway": "198.18.0.1", "first_address": "198.18.0.2"}
    management |= top.pop("management", {})
    backend = {"platform": "sonic", "switch": "acme"} | (backend or {})
    return tiny(backend=backend, management=management, catalogue="hardware.yaml", **top)


def write_hardware(folder):
    write(folder, PORT_CONFIG, "port_config.ini")
    write(folder, "400000 300m 18796 0 839216 0 3556\n", "pg.ini")
    entry = {"platform": "sonic", "sku": "Acme-O4", "port_config": "port_config.ini", "pg_profile_lookup": "pg.ini"}
    write(folder, {"switches": {"acme": entry}}, "hardware.yaml")


def factory_database(address):
    rows = [line.split() for line in PORT_CONFIG.splitlines()[1:]]
    mac = f"02:00:00:00:00:{int(address.rpartition('.')[2]):02x}"
    return {
        "DEVICE_METADATA": {"localhost": {"hostname": "sonic", "hwsku": "Acme-O4", "platform": "acme", "mac": mac}},
        "PORT": {
            name: {
                "lanes": lanes,
                "alias": alias,
                "index": index,
                "speed": speed,
                "admin_status": "up",
                "tpid": "0x8100",
            }
            for name, lanes, alias, index, speed in rows
        },
        "INTERFACE": {"Ethernet0": {}, "Ethernet0|10.0.0.0/31": {}},
        "LOOPBACK_INTERFACE": {"Loopback0": {}, "Loopback0|10.1.0.1/32": {}},
        "BGP_NEIGHBOR": {"10.0.0.1": {"asn": "65200"}},
        "MGMT_INTERFACE": {f"eth0|{address}/15": {"gwaddr": "198.18.0.1"}},
        "FEATURE": {"bgp": {"state": "enabled"}},
        "TACPLUS": {"global": {"passkey": SITE_SECRET}},
        "ACME_FANS": {"all": {"speed": "loud"}},
    }


class SonicLab(RunningLab):
    switches = ("leaf001", "leaf002", "spine001", "spine002")

    def start(self):
        self.ok("lab", "up", "--no-push")
        booting = []
        for name in self.switches:
            node = self[name]
            address = node.json("ip -j -4 address show dev eth0")[0]["addr_info"][0]["local"]
            files = {f"/usr/local/bin/{program}": text for program, text in PROGRAMS.items()} | {
                "/etc/sonic/config_db.json": json.dumps(factory_database(address)),
                "/etc/sonic/COUNTERS_DB.json": json.dumps({key: {"value": row} for key, row in COUNTERS.items()}),
                "/usr/share/sonic/device/acme/Acme-O4/port_config.ini": PORT_CONFIG,
            }
            script = "".join(
                f"mkdir -p {Path(path).parent}; cat >{path} <<'END'\n{text}\nEND\n" for path, text in files.items()
            )
            script += "chmod +x /usr/local/bin/*; ln -s /etc/frr /etc/sonic/frr; rm /usr/lib/frr/frr-reload.py\n"
            # Only one has the factory's BGP, which takes a restart of FRR.
            script += f"config boot{'' if name == 'spine001' else '-without-bgp'}"
            booting.append(node.spawn(script + " >/run/boot.log 2>&1 || { tail -n 5 /run/boot.log; false; }"))
        for process in booting:
            said = process.communicate()
            assert process.returncode == 0, said

    def database(self, name):
        return self[name].json("sonic-cfggen -d --print-data")

    def everything(self, name):
        """What it runs, what it has saved, and its addresses."""
        files = "/etc/sonic/config_db.json /etc/sonic/frr/frr.conf"
        return self.database(name), self[name].run(
            f"vtysh -c 'show running-config'; cat {files}; ip -br -4 address | sed 's/@[^ ]*//' | tr -s ' ' | sort"
        )

    def as_netops(self, password, *command):
        """As a process of its own, which reaches the switches as it would real ones."""
        own, site = self.record.folder, self.path.parent / "site"
        site.mkdir(exist_ok=True)
        write(site, (own / "inventory/hosts.yaml").read_text(), "hosts.yaml")
        write(site, f"username: netops\npassword: {password}\n", "defaults.yaml")
        options = ("--inventory", site, "--known-hosts", own / "known_hosts")
        return self.spawn(*command, *options, on_management_network=True, start_new_session=True)
