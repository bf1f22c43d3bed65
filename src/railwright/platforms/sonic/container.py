"""SONiC's virtual machine, which has the software, 32 ports of 40G and no switch chip."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from railwright.model.config import Ownership
from railwright.model.container import Login
from railwright.model.device import Device
from railwright.model.driver import Files, Secrets, Snapshot
from railwright.model.hardware import PortPosition, SwitchModel
from railwright.model.platform import Capabilities, ConfigFile
from railwright.platforms.common.virtual_machine import VirtualMachine
from railwright.platforms.sonic import Sonic
from railwright.platforms.sonic.device_tables import MANAGEMENT_VRF
from railwright.platforms.sonic.dialect import SonicDialect
from railwright.platforms.sonic.driver import SonicDriver

_LANES = 4


def _virtual(device: Device) -> Device:
    """With no SKU, a push keeps the machine's own, and its lanes."""
    return replace(device, model=SwitchModel(device.model.name, device.model.cages, 40, _LANES, ()))


class _VirtualDialect(SonicDialect):
    def ownership(self, kind: str, statement: str, device: Device) -> Ownership | None:
        return super().ownership(kind, statement, _virtual(device))


class _VirtualDriver(SonicDriver):
    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        return super().candidate(snapshot, _virtual(device), built, secrets)


class _VirtualSonic(Sonic):
    def capabilities(self, model: SwitchModel) -> Capabilities:
        """Inside its container the machine is managed on 10.0.0.0/24, where the default pool puts servers."""
        return replace(super().capabilities(model), management_vrf=MANAGEMENT_VRF)

    def announced_name(self, model: SwitchModel, position: PortPosition) -> str:
        return f"fortyGigE0/{_LANES * position.cage}"

    def files(self, device: Device) -> Iterator[ConfigFile]:
        return super().files(_virtual(device))

    def dialect(self) -> SonicDialect:
        return _VirtualDialect()

    def driver(self) -> SonicDriver:
        return _VirtualDriver()


class SonicVm(VirtualMachine):
    """containerlab can give it no `frr.conf`, so it boots blank."""

    platform = _VirtualSonic()
    kinds = ("sonic-vm",)
    login = Login("admin", "admin")
    most_ports = 32
    leaves_out = ("port speeds", "breakouts", "the boot config of SONiC, which a push gives it")

    def interface(self, port: str) -> str:
        return f"eth{int(port.removeprefix('Ethernet')) // _LANES + 1}"

    def plain_port(self, index: int) -> str:
        return f"Ethernet{_LANES * index}"

    def settings(self, prefix: str, programs_folder: str) -> Mapping[str, object]:
        return {"image": "${SONIC_IMAGE:=vrnetlab/sonic_sonic-vs:latest}"}


CONTAINER = SonicVm()
