"""What containerlab prints and writes about a lab, in the forms of its releases.

A lab is a dict with `name`, `file`, `links` and `nodes`, which maps names to `kind`, `address`, `state` and `labels`.
"""

import json
import os
from pathlib import Path

OLDEST, WITH_INVENTORY, NEWEST = 60, 67, 79


def container(lab, node):
    return f"{lab.get('prefix', 'clab')}-{lab['name']}-{node}"


def folder(lab):
    return Path(lab["file"]).parent / f"clab-{lab['name']}"


def inspect_output(labs, release):
    entries = [_inspected(lab, name, node, release) for lab in labs for name, node in lab["nodes"].items()]
    if release < 68:
        return json.dumps({"containers": entries}, indent=2) if entries else ""
    return json.dumps({lab["name"]: [one for one in entries if one["lab_name"] == lab["name"]] for lab in labs})


def _inspected(lab, name, node, release):
    entry = {
        "lab_name": lab["name"],
        "labPath": min(lab["file"], os.path.relpath(lab["file"]), key=len),
        "name": container(lab, name),
        "container_id": "0123456789ab",
        "kind": node["kind"],
        "state": node["state"],
        "ipv4_address": f"{node['address']}/24" if node["state"] == "running" else "N/A",
        "ipv6_address": "N/A",
    }
    return entry | {"absLabPath": lab["file"]} if release >= 68 else entry


def write_records(lab, release):
    folder(lab).mkdir(exist_ok=True)
    (folder(lab) / "topology-data.json").write_text(json.dumps(_topology_data(lab, release), indent=2))
    if release >= WITH_INVENTORY:
        (folder(lab) / "nornir-simple-inventory.yml").write_text(nornir_inventory(lab))


def nornir_inventory(lab, platforms=None):
    text = "---"
    for name, node in lab["nodes"].items():
        login = "" if node["kind"] == "linux" else "admin"
        platform = (platforms or {}).get(node["kind"], node["kind"])
        text += f"\n{name}:\n    username: {login}\n    password: {node.get('password', login)}"
        text += f"\n    platform: {platform}\n    hostname: {node['address']}"
    return text + "\n"


def _topology_data(lab, release):
    nodes = {
        name: {
            "index": str(index),
            "shortname": name,
            "longname": container(lab, name),
            "labdir": str(folder(lab) / name),
            "kind": node["kind"],
            "mgmt-ipv4-address": node["address"],
            "mgmt-ipv4-prefix-length": 24,
            "mgmt-ipv6-address": "",
            "mgmt-ipv6-prefix-length": 0,
            "labels": {"containerlab": lab["name"], "clab-topo-file": lab["file"], **node["labels"]},
        }
        for index, (name, node) in enumerate(lab["nodes"].items())
    }
    links = [
        {side: {"node": node, "interface": port} for side, (node, port) in zip("az", ends, strict=True)}
        for ends in lab["links"]
    ]
    links = [{"endpoints": link} for link in links] if release >= 71 else links
    return {"name": lab["name"], "type": "clab", "clab": {"config": {"prefix": "clab"}}, "nodes": nodes, "links": links}
