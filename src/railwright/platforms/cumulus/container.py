"""Cumulus VX, the virtual machine that has the software and no switch chip."""

from collections.abc import Iterator, Mapping

from railwright.model.container import Login
from railwright.model.device import Device
from railwright.model.platform import ConfigFile
from railwright.platforms.common.virtual_machine import VirtualMachine
from railwright.platforms.cumulus import Cumulus


class _CumulusVx(Cumulus):
    def files(self, device: Device) -> Iterator[ConfigFile]:
        for file in super().files(device):
            yield file._replace(values={**file.values, "has_chip": False})


class CumulusVx(VirtualMachine):
    platform = _CumulusVx()
    kinds = ("nvidia_cumulusvx",)
    login = Login("cumulus", "Clab123!")
    most_ports = None
    leaves_out = ("port speeds", "hash seeds", "breakouts", "the boot config of Cumulus VX, which a push gives it")

    def interface(self, port: str) -> str:
        return port

    def plain_port(self, index: int) -> str:
        return f"swp{index + 1}"

    def settings(self, prefix: str, programs_folder: str) -> Mapping[str, object]:
        return {"image": "${CUMULUS_IMAGE:=vrnetlab/nvidia_cumulus-vx:latest}"}


CONTAINER = CumulusVx()
