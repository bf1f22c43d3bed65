"""Which SKU a switch is, and the name, lanes and alias of each port."""

import re
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from railwright.model.device import Device
from railwright.model.hardware import PortPosition, Sku, SwitchModel, WiredPort
from railwright.platforms.sonic.skus import built_in_sku


@lru_cache(maxsize=64)
def skus_of(model: SwitchModel) -> tuple[Sku, ...]:
    """An entry that is `like` another, with other cages, has none of that one's."""
    known = [model.own_sku] if model.own_sku else filter(None, map(built_in_sku, model.skus))
    return tuple(
        sku
        for sku in known
        if (len(sku.cages), sum(len(port.lanes) for port in sku.cages[0])) == (model.cages, model.cage_lanes)
    )


def sku_of(device: Device) -> Sku | None:
    """The one that is split most nearly as the switch's first port is. Growth never changes that port."""
    parts = device.ports[0].position.parts if device.ports else 1
    return min(skus_of(device.model), key=lambda sku: abs(len(sku.cages[0]) - parts), default=None)


def wired_port(model: SwitchModel, position: PortPosition) -> WiredPort:
    """A position past the cages is a service port. Without a SKU, lanes are only numbered in order."""
    cage, part, parts = position
    width = model.cage_lanes // parts
    if not (skus := skus_of(model)):
        first = cage * model.cage_lanes + part * width
        return WiredPort(f"Ethernet{first}", tuple(range(first, first + width)), f"Ethernet{first}", cage + 1)
    if cage >= model.cages:
        beyond = skus[0].service_ports[cage - model.cages :]
        return beyond[0] if beyond else wired_port(model, PortPosition(0, 0, 1))
    # The SKUs of one model differ only in their splits.
    own = skus[0].cages[cage]
    if len(own) == parts:
        return own[part]
    lanes = [lane for port in own for lane in port.lanes][part * width : (part + 1) * width]
    name = f"Ethernet{_number(own[0]) + part * names_in_a_cage(skus[0]) // parts}"
    return WiredPort(name, tuple(lanes), _alias(own, part, parts, width), own[0].cage_number)


@lru_cache(maxsize=64)
def names_in_a_cage(sku: Sku) -> int:
    """Most SKUs leave a number for each lane, but some leave fewer."""
    return min(later - first for first, later in pairwise(sorted(_number(cage[0]) for cage in sku.cages)))


def _number(port: WiredPort) -> int:
    return int(port.name.removeprefix("Ethernet"))


def _alias(own: tuple[WiredPort, ...], part: int, parts: int, width: int) -> str:
    alias = own[0].alias
    if alias.endswith("/1"):
        return f"{alias[:-1]}{1 + part * width}"
    whole = re.sub(r"(?<=\d)a$", "", alias) if len(own) > 1 else alias
    return whole + ascii_lowercase[part] * (parts > 1)


def splits(device: Device) -> tuple[int, ...]:
    """Into how many ports each cage is split.

    An empty cage is split like the one before it, so that its first cable needs no reload.
    """
    used = {port.position.cage: port.position.parts for port in device.ports}
    parts = next(iter(used.values()), 1)
    return tuple(parts := used.get(cage, parts) for cage in range(device.model.cages))
