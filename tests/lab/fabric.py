"""A lab's fabric as cabling.csv describes it, for checks that use only the kernels' own tools."""

from dataclasses import dataclass
from ipaddress import ip_interface

from tests.lab.running import Node
from tests.real_frr.samples import render, switches
from tests.real_frr.switch import stanzas
from tests.support.intents import cables

SERVER_MTU = 9000


@dataclass(frozen=True)
class Nic:
    machine: Node
    address: str
    leaf: str
    tenant: str

    def ping(self, address):
        """The command for one unfragmented packet of full size."""
        size = SERVER_MTU - (48 if ":" in address else 28)
        source = f"-I {self.address}" if (":" in address) == (":" in self.address) else ""
        return f"ping -nq -c 1 -W 1 -M do -s {size} {source} {address}"


class Fabric:
    def __init__(self, lab):
        files = render(lab.content)
        self.files = switches(files)
        self.switches = {name: lab[name] for name in self.files}
        self.leaves = [name for name in self.files if "leaf" in name]
        self.links = [row for row in cables(files) if row["a_device"] in self.switches]
        self.servers = {row["a_device"]: lab[row["a_device"]] for row in cables(files) if row not in self.links}
        self.nics = [
            Nic(self.servers[row["a_device"]], str(ip_interface(row["a_address"]).ip), row["b_device"], row["tenant"])
            for row in cables(files)
            if row not in self.links
        ]
        self.cuts = []

    def loopback(self, switch):
        return dict(stanzas(self.files[switch]["interfaces"])["lo"])["address"].removesuffix("/32")

    def uplinks(self, switch):
        return [link for link in self.links if link["a_device"] == switch]

    def cut(self, link):
        self.switches[link["a_device"]].run(f"ip link set {link['a_port']} down")
        self.cuts.append(link)

    def repair(self):
        while self.cuts:
            link = self.cuts.pop()
            self.switches[link["a_device"]].run(f"ip link set {link['a_port']} up")

    def routes(self, switch, vrf=""):
        """The kernel's BGP routes: prefix to the weight of each port."""
        in_vrf = f"if [ -e /run/netns/{vrf} ]; then ip -j -n {vrf} $1; else ip -j $1 vrf {vrf}; fi"
        script = f"routes() {{ {in_vrf if vrf else 'ip -j $1'}; }}; routes"
        return {
            route["dst"]: {hop["dev"]: hop.get("weight", 1) for hop in route.get("nexthops", [route])}
            for version in ("-4", "-6")
            for route in self.switches[switch].json(f"{script} '{version} route show proto bgp'")
        }
