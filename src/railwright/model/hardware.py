"""Switches, their chips and GPU servers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Balancing = Literal["ecmp", "dlb", "cluster", "spray"]


class HeadroomRow(NamedTuple):
    speed_gbps: int
    metres: int
    headroom_bytes: int


@dataclass(frozen=True, slots=True)
class Chip:
    name: str
    family: str
    balancing: frozenset[Balancing]
    headroom: tuple[HeadroomRow, ...] = ()
    headroom_published: bool = False


@dataclass(frozen=True, slots=True)
class SwitchModel:
    """`cages` counts the fabric's cages only, and `service_ports` the SFP+ ports that are numbered after them."""

    name: str
    cages: int
    cage_speed_gbps: int
    cage_lanes: int
    breakouts: tuple[int, ...]
    platform: str | None = None
    chip: Chip | None = None
    buffer_bytes: int | None = None
    cages_per_card: int | None = None
    first_slot: int = 1
    service_ports: int = 0
    release: str | None = None  # of the network OS, as the intent writes it

    @property
    def is_chassis(self) -> bool:
        return self.cages_per_card is not None

    @property
    def speeds_gbps(self) -> tuple[int, ...]:
        return tuple(self.cage_speed_gbps // parts for parts in (1, *self.breakouts))

    def parts_at(self, speed_gbps: int) -> int:
        """How many ports of this speed one cage gives."""
        return self.cage_speed_gbps // speed_gbps

    def ports_at(self, speed_gbps: int) -> int:
        return self.cages * self.parts_at(speed_gbps)


class PortPosition(NamedTuple):
    """Part `part` of a cage that is split into `parts`. Cage and part count from 0."""

    cage: int
    part: int
    parts: int


@dataclass(frozen=True, slots=True)
class ServerModel:
    name: str
    gpus: int
    nics: int
    nic_speed_gbps: int
    nic_lanes: int | None = None
    nic_names: tuple[str, ...] = ()
    nic_reorders: bool = False
