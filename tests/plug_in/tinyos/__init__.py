"""The smallest platform: a made-up network OS with one line for each port."""

from pathlib import Path

from railwright.model.config import Node, Recognition, Tree
from railwright.model.observed import ObservedSwitch
from railwright.model.platform import Capabilities, ConfigFile


class TinyDialect:
    main_file, has_one_file = "tiny.conf", True

    def recognise(self, name, text):
        return Recognition(self.main_file, certain=True) if text.startswith("tinyos ") else None

    def parse(self, kind, file, lines):
        return Tree(file, [Node(tuple(line.split()), number) for number, line in enumerate(lines, 1) if line], "open")

    def observe(self, trees):
        tree = trees[self.main_file]
        return ObservedSwitch(
            "tinyos", tree.file, tree.nodes[0].words[1], all_ports_known=False, all_queues_known=False
        )

    def statements(self, kind, tree):
        return {(" ".join(node.words),): node.line for node in tree.nodes}

    def ownership(self, kind, statement, device):
        return "owned"

    def with_secrets(self, kind, text, device):
        return text


class TinyOs:
    name, nornir_platform, templates = "tinyos", "linux", Path(__file__).parent

    def capabilities(self, model):
        return Capabilities(
            balancing=frozenset({"ecmp"}),
            weighted_ecmp=False,
            hash_seed=False,
            max_paths=64,
            lossless_priorities=range(8),
            ecn_units=frozenset({"bytes"}),
            pfc_watchdog=False,
            headroom="fixed",
            management_vrf=None,
        )

    def port_name(self, model, position):
        return f"p{position.cage + 1}.{position.part + 1}"

    def vrf_name(self, tenant, tenant_id):
        return f"vrf{tenant_id}"

    def files(self, device):
        yield ConfigFile("tiny.conf", "tiny.conf.j2", {"device": device})

    def dialect(self):
        return TinyDialect()
