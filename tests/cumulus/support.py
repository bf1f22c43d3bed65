"""Intents for Cumulus, and NVUE's files as read and written with no help from railwright."""

import importlib
import re
import shlex
from functools import cache

import yaml
from pydantic import ValidationError

from railwright.generators.device import build_device
from railwright.output.files import select
from tests.support.intents import configs, files_of, intent, plan_of

FILE = "startup.yaml"
OLD, NEW = "5.14", "5.16"
TENANTS = [{"name": "red", "servers": "1-3"}, {"name": "blue", "gpus": 2}]
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAdYjj7itpZ/tNEx7hBVLQD/w1A7VX25SQcvmi95BeAb"
MANAGEMENT = {
    "pool": "192.0.2.0/24",
    "gateway": "192.0.2.1",
    "dns": ["198.51.100.53", "2001:db8::"],
    "domain": "example.com",
    "ntp": ["ntp1.example.com"],
    "syslog": ["198.51.100.14"],
    "users": [{"name": "netops", "ssh_keys": KEY}, {"name": "no", "role": "operator", "ssh_keys": KEY}],
}


def small(backend=None, **top):
    """Two leaves and two spines, with two links between each pair."""
    own = {"switch": "sn5600", "topology": "top-of-rack", "servers_per_leaf": 2} | (backend or {})
    server = {"gpus": 2, "nics": 2, "nic_speed": "400G", "reordering": True}
    return intent(own, **{"gpus": 8, "server": server} | top)


def built(content, platform=None):
    return configs(files_of(content, platform), FILE)


def devices(content):
    plan = plan_of(content)
    return {device.name: device for device in (build_device(plan, *entry) for entry in select(plan))}


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """YAML 1.1, but for NVUE's bare `on` and `off`. A key that is written twice fails."""

    def construct_mapping(self, node, deep=False):
        mapping = super().construct_mapping(node, deep)
        assert len(mapping) == len(node.value) and all(isinstance(key, str) for key in mapping), mapping.keys()
        return mapping


_Loader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda loader, node: node.value if node.value in ("on", "off") else loader.construct_yaml_bool(node),
)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):
    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def items(text):
    return [pair for item in yaml.load(text, _Loader) for pair in item.items()]


def loaded(text):
    (settings,) = (body for verb, body in items(text) if verb == "set")
    return settings


@cache
def _model(release):
    return importlib.import_module(f"nvueschema.models.v{release.replace('.', '_')}").NvueConfig


def schema_errors(settings, release):
    try:
        _model(release).model_validate(settings, extra="forbid")
    except ValidationError as error:
        return [f"{' '.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()]
    return []


def at(settings, path):
    for key in path.split():
        settings = settings.get(key, {})
    return settings


def export(settings, release=NEW, model="SN5600"):
    header = {"model": model, "nvue-api-version": "nvue_v1", "rev-id": 1.0, "version": f"Cumulus Linux {release}.0"}
    text = yaml.dump([{"header": header}, {"set": settings}], Dumper=_Dumper)
    return re.sub(r"(?m): '(on|off)'$", r": \1", text)


def paths(settings, above=()):
    for key, value in settings.items():
        if value and isinstance(value, dict):
            yield from paths(value, (*above, key))
        else:
            yield (*above, key), value


def with_ranges(settings):
    """As a switch prints its ports: each setting once, under the ports that share it."""
    shared, joined = {}, {}
    for (port, *path), value in paths(settings["interface"]):
        shared.setdefault((*path, str(value)), (value, []))[1].append(port)
    for (*path, _), (value, ports) in shared.items():
        entry = joined.setdefault(re.sub(r"(swp\d+s)0,(?:\1)1", r"\g<1>0-1", ",".join(ports)), {})
        for key in path[:-1]:
            entry = entry.setdefault(key, {})
        entry[path[-1]] = value
    return settings | {"interface": joined}


def listing(settings):
    commands = ((*path, *([] if value == {} else [str(value)])) for path, value in paths(settings))
    return "".join(f"nv set {shlex.join(words)}\n" for words in commands)
