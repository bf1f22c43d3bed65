"""FRR in a Linux container that has no SSH, such as FRR's own image."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from railwright.model.device import Device
from railwright.model.platform import ConfigFile
from railwright.platforms.frr import Frr

# What FRR's image is built with. It refuses more, and does not print this number, which is its default.
_IMAGE_MAX_PATHS = 64
_MAX_PATHS = re.compile(r"\n  maximum-paths (?:ibgp )?(\d+)(?=\n)")
_BOOT = "/railwright/programs/boot.sh"
_BOOT_FILES = ("frr.conf", "interfaces", "daemons")
# The variant has this port as any intent without a pool does, where it is the site's. Here the runtime is the site.
_MANAGEMENT_PORT = "\nauto eth0\niface eth0 inet dhcp\n"


def _for_container(text: str) -> str:
    return _MAX_PATHS.sub(lambda line: line[0] if int(line[1]) < _IMAGE_MAX_PATHS else "", text)


class _FrrInContainer(Frr):
    def files(self, device: Device) -> Iterator[ConfigFile]:
        for file in super().files(device):
            values = {**file.values, "template": file.template, "for_container": _for_container}
            yield ConfigFile(file.name, "container.j2", values)


class FrrContainer:
    platform = _FrrInContainer()
    kinds = ("linux",)
    login = None
    boot_check = ("sh", _BOOT, "wait")
    leaves_out = (f"ECMP limits of {_IMAGE_MAX_PATHS} or more",)

    def interface(self, port: str) -> str:
        return port

    def adapt(self, built: Mapping[str, str]) -> Mapping[str, str]:
        return {name: _for_container(built[name]) for name in _BOOT_FILES}

    def boot_files(self, files: Mapping[str, str]) -> Mapping[str, str]:
        return {**files, "interfaces": files["interfaces"].replace(_MANAGEMENT_PORT, "")}

    def programs(self) -> Mapping[str, str]:
        sources = {"boot.sh": "container_boot.sh", "ifreload.py": "onswitch/ifreload.py"}
        return {name: (Path(__file__).parent / source).read_text("utf-8") for name, source in sources.items()}

    def settings(self, prefix: str, programs_folder: str) -> Mapping[str, object]:
        configs = (f"{prefix}{name}:/railwright/config/{name}:ro" for name in _BOOT_FILES)
        return {
            "image": "${FRR_IMAGE:=frr:10}",
            "binds": [*configs, f"{programs_folder}:/railwright/programs:ro"],
            "cmd": f"sh {_BOOT}",
            "exec": [" ".join(self.boot_check)],
        }


CONTAINER = FrrContainer()
