"""Stand-in EOS switches on loopback, booted from the cEOS files and found through containerlab's records."""

import json
import re

from tests.containerlab.reading import read_startup_config
from tests.eos_stand_in.fabric import TENANTS, Fabric, small
from tests.support.intents import write

SITE = {"management": {"pool": "198.51.100.0/24", "ntp": "198.51.100.123"}}
# What containerlab types in once a node has booted.
ADDRESS = "interface Management0\n   ip address 192.0.2.2/24\n"


def test_no_drift_after_the_boot_and_a_push_keeps_containerlabs_way_in(host, cli, tmp_path):
    host.uninstall("containerlab")
    content = small(tenants=TENANTS, **SITE)
    write(tmp_path, content)
    cli("build", "cluster.yaml", "-o", "out")
    with Fabric(content) as fabric:
        for name, switch in fabric.switches.items():
            config = (tmp_path / "out" / "containerlab" / "nodes" / f"{name}.startup-config").read_text()
            switch.model = "cEOSLab"
            switch.configure(read_startup_config(config, {}), replace=True)
            switch.configure(ADDRESS, save=True)
        hosts = {
            name: {"hostname": "127.0.0.1", "port": fabric.server(name).port, "platform": "arista_ceos"}
            for name in fabric.switches
        }
        (tmp_path / "out" / "clab-test").mkdir()
        write(tmp_path / "out" / "clab-test", hosts, "nornir-simple-inventory.yml")
        lab = ("--inventory", "out/test.clab.yml", "--known-hosts", write(tmp_path, fabric.known_hosts(), "known"))
        for command in (["drift"], ["verify", "--watch", "0"]):
            run = cli(*command, "cluster.yaml", *lab)
            assert run.status == 0, run.out + run.err

        write(tmp_path, small(tenants=[TENANTS[0], {"name": "green", "servers": "7-12"}], **SITE))
        run = cli("push", "cluster.yaml", *lab, "--yes", "--settle", "0", "--format", "json")
        assert run.status == 0, run.out + run.err
        assert json.loads(run.out)["devices"]["leaf003"]["status"] == "pushed"
        running = fabric.switches["leaf003"].text()
        for kept in ("vrf instance green", "username admin", "ip address 192.0.2.2/24", "0.0.0.0/0 192.0.2.1", "gnmi"):
            assert kept in running
        assert re.findall(r".*(?:dhcp|198\.51\.100\.|qos|speed 400|Management1\n ).*", running) == []
        assert cli("drift", "cluster.yaml", *lab).status == 0
