"""What containerlab records of a lab in its `clab-<name>` folder. It stays there after the lab is destroyed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from railwright.model.problems import Place, Problem, RailwrightError

TOPOLOGY_DATA = "topology-data.json"
NORNIR_INVENTORY = "nornir-simple-inventory.yml"
_RECORDS = (TOPOLOGY_DATA, NORNIR_INVENTORY, "ansible-inventory.yml")
_TOPOLOGY_SUFFIXES = (".clab.yml", ".clab.yaml")
_PREFIX = "clab-"


@dataclass(frozen=True, slots=True)
class Node:
    """What is not recorded is empty."""

    container: str
    kind: str = ""
    address: str = ""
    port: int | None = None
    username: str = ""
    password: str = field(default="", repr=False)
    labels: Mapping[str, str] = field(default_factory=dict)


def is_topology(path: Path) -> bool:
    return path.name.endswith(_TOPOLOGY_SUFFIXES)


def lab_name(folder: Path) -> str:
    return folder.name.removeprefix(_PREFIX)


def lab_folder(base: Path, name: str) -> Path:
    return base / (_PREFIX + name)


def is_lab_folder(folder: Path) -> bool:
    """A folder of the user's own may be called `clab-something` too."""
    signs = [folder / record for record in _RECORDS]
    signs += [folder.parent / (lab_name(folder) + suffix) for suffix in _TOPOLOGY_SUFFIXES]
    return folder.name.startswith(_PREFIX) and any(sign.is_file() for sign in signs)


def name_in(topology: Path) -> str:
    """The file may be a Go template, and so no YAML."""
    named = re.search(r"""(?m)^name: *["']?([\w.-]+)["']? *(#.*)?$""", _text(topology))
    return named[1] if named else topology.name.rpartition(".clab.")[0]


def container_name(lab: str, node: str) -> str:
    return f"{_PREFIX}{lab}-{node}"


def recorded_nodes(folder: Path) -> dict[str, Node]:
    """By short name. Both files are empty until a deployment ends, and only 0.67 and later write the inventory."""
    path = folder / TOPOLOGY_DATA
    try:
        nodes = {name: _exported(one) for name, one in json.loads(_text(path) or "{}").get("nodes", {}).items()}
        path = folder / NORNIR_INVENTORY
        # Its values are not quoted, so all are read as text.
        for name, host in (YAML(typ="base").load(_text(path)) or {}).items():
            nodes[name] = _with_host(nodes.get(name) or Node(container_name(lab_name(folder), name)), host)
    except (ValueError, LookupError, TypeError, AttributeError, YAMLError):
        # The reader's own words could quote a password.
        cause, fix = "it is not what containerlab writes", "deploy the lab again"
        raise RailwrightError(Problem("FIL001", "cannot read this file", cause, fix, Place(str(path)))) from None
    return nodes


def _exported(node: Mapping[str, Any]) -> Node:
    if not re.fullmatch(r"\w[\w.-]*", node["longname"]):
        raise ValueError("no container has such a name")
    address = node.get("mgmt-ipv4-address") or node.get("mgmt-ipv6-address") or ""
    return Node(node["longname"], node["kind"], address, labels=dict(node.get("labels") or {}))


def _with_host(node: Node, host: Mapping[str, str]) -> Node:
    return replace(
        node,
        # A kind that has no NAPALM or scrapli name has no platform under those naming schemes.
        kind=node.kind or host.get("platform") or "linux",
        address=host.get("hostname") or node.address,
        port=int(host["port"]) if host.get("port") else None,
        username=host.get("username") or "",
        password=host.get("password") or "",
    )


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        problem = Problem("FIL001", "cannot read this file", str(error.strerror), "check it", Place(str(path)))
        raise RailwrightError(problem) from None
