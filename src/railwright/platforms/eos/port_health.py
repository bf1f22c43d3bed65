"""LLDP neighbours, counters and optics from EOS's JSON. What a platform does not count is left out."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from railwright.model.device import Device
from railwright.model.state import Counter, LldpNeighbor, OpticalPower, PortState
from railwright.platforms.eos.terminal import Json

Show = Callable[[str, int | None], Json | None]
"""A command and its revision to its output, or to None if the switch refuses it."""

_DARK_DBM = -40.0  # the least that a module reports; EOS may print minus infinity


def port_details(show: Show, up: Mapping[str, bool], device: Device) -> dict[str, PortState]:
    lldp = _at(show("show lldp neighbors detail", 1), "lldpNeighbors")
    interfaces = _at(show("show interfaces", 1), "interfaces")
    phys = _at(show("show interfaces phy detail", 2), "interfacePhyStatuses")
    modules = _at(show("show interfaces transceiver dom thresholds", 1), "interfaces")
    lossless = _lossless_counters(show, device.lossless.priority) if device.lossless else lambda port: {}

    def counters(port: str) -> dict[Counter, int]:
        general = _at(interfaces, port, "interfaceCounters")
        fec = [_at(phy, "fec") for phy in _at(phys, port, "phyStatuses") or []]
        found: dict[Counter, int | None] = {
            "drops": _total(_at(general, "inDiscards"), _at(general, "outDiscards")),
            "errors": _total(_at(general, "totalInErrors"), _at(general, "totalOutErrors")),
            "flaps": _total(_at(general, "linkStatusChanges")),
            "fec_corrected": _total(*(_at(phy, "correctedCodewords", "value") for phy in fec)),
            "fec_uncorrected": _total(*(_at(phy, "uncorrectedCodewords", "value") for phy in fec)),
        }
        return {name: count for name, count in (found | lossless(port)).items() if count is not None}

    return {
        port: PortState(is_up, _neighbor(_at(lldp, port)), counters(port), tuple(_optics(_at(modules, port))))
        for port, is_up in up.items()
    }


def _lossless_counters(show: Show, queue: int) -> Callable[[str], dict[Counter, int | None]]:
    pauses = _at(show("show priority-flow-control counters", 3), "interfaceCounters")
    watchdog = _at(show("show priority-flow-control counters watchdog", None), "interfaces")
    marks = _at(show("show qos interfaces ecn counters queue", 1), "intfQueueCounters")
    drops = _at(show("show interfaces counters queue drops", 1), "egressQueueCounters", "interfaces")

    def of_port(port: str) -> dict[Counter, int | None]:
        stuck = [_at(each, "stuckCount") for each in (_at(watchdog, port, "txQueues") or {}).values()]
        # A platform that counts several classes together, as `TC0-5`, does not tell the lossless one's drops.
        precedences = _at(drops, port, "ucastQueues", "trafficClasses", f"TC{queue}", "dropPrecedences") or {}
        return {
            "pfc_received": _total(_at(pauses, port, "rxFrames")),
            "pfc_sent": _total(_at(pauses, port, "txFrames")),
            # A port is listed only once the watchdog has fired on it.
            "pfc_watchdog": None if watchdog is None else _total(*stuck) if stuck else 0,
            "ecn_marked": _total(_at(marks, port, "queueCounters", str(queue))),
            "lossless_drops": _total(*(_at(each, "droppedPackets") for each in precedences.values())),
        }

    return of_port


def _neighbor(port: Json | None) -> LldpNeighbor | None:
    """A NIC's firmware may speak LLDP beside its server, and gives no name."""
    heard = _at(port, "lldpNeighborInfo") or []
    if (peer := max(heard, key=lambda each: bool(each.get("systemName")), default=None)) is None:
        return None
    far = peer.get("neighborInterfaceInfo", {})
    name = far.get("interfaceId_v2") or far.get("interfaceId", "").strip('"')
    if far.get("interfaceIdType") == "macAddress":
        name = far.get("interfaceDescription") or name  # lldpd's default
    return LldpNeighbor(peer.get("systemName") or peer.get("chassisId", ""), name)


def _optics(module: Json | None) -> Iterator[OpticalPower]:
    for key, direction in (("rxPower", "receive"), ("txPower", "transmit")):
        power = _at(module, "parameters", key)
        low, high = _at(power, "threshold", "lowWarn"), _at(power, "threshold", "highWarn")
        for lane, dbm in (_at(power, "channels") or {}).items():
            if isinstance(dbm, int | float):
                what = f"lane {lane} {direction}" if lane.isdecimal() else direction
                yield OpticalPower(what, max(dbm, _DARK_DBM), low, high)


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _total(*values: Any) -> int | None:
    """Some counts come as text, with `-` for one that is not kept."""
    counts = [int(value) for value in values if str(value).isdecimal()]
    return sum(counts) if counts else None
