"""A SONiC switch's state. Sessions, links and routes are as on any Linux; the chip's counters are in its databases."""

import re
from collections.abc import Iterator
from dataclasses import replace

from railwright.model.device import Device
from railwright.model.state import Counter, OpticalPower, SwitchState
from railwright.platforms.frr import state_reader
from railwright.platforms.frr.kernel import Json

_OF_A_PORT: dict[Counter, tuple[str, ...]] = {
    "pfc_received": tuple(f"SAI_PORT_STAT_PFC_{priority}_RX_PKTS" for priority in range(8)),
    "pfc_sent": tuple(f"SAI_PORT_STAT_PFC_{priority}_TX_PKTS" for priority in range(8)),
    "drops": ("SAI_PORT_STAT_IF_IN_DISCARDS", "SAI_PORT_STAT_IF_OUT_DISCARDS"),
    "errors": ("SAI_PORT_STAT_IF_IN_ERRORS", "SAI_PORT_STAT_IF_OUT_ERRORS"),
    "fec_corrected": ("SAI_PORT_STAT_IF_IN_FEC_CORRECTABLE_FRAMES",),
    "fec_uncorrected": ("SAI_PORT_STAT_IF_IN_FEC_NOT_CORRECTABLE_FRAMES",),
}
_OF_THE_ROCE_QUEUE: dict[Counter, tuple[str, ...]] = {
    "ecn_marked": ("SAI_QUEUE_STAT_WRED_ECN_MARKED_PACKETS",),
    "lossless_drops": ("SAI_QUEUE_STAT_DROPPED_PACKETS",),
    "pfc_watchdog": ("PFC_WD_QUEUE_STATS_DEADLOCK_DETECTED",),
}
_DARK_DBM = -40.0


def switch_state(reading: Json, device: Device) -> SwitchState:
    state = state_reader.switch_state(reading)
    if "counters" not in reading:
        return state
    ports = {name: replace(port, counters={}) for name, port in state.ports.items()}
    for port in (port for port in device.ports if port.name in ports):
        # A module's readings are listed under one port of its cage, for all its lanes.
        cage = (other.name for other in device.ports if other.position.cage == port.position.cage)
        width = device.model.cage_lanes // port.position.parts
        lanes = range(port.position.part * width + 1, (port.position.part + 1) * width + 1)
        ports[port.name] = replace(
            ports[port.name],
            counters=dict(_counters(port.name, device, reading)),
            optics=tuple(_optics(next(cage), lanes, reading["modules"])),
        )
    return replace(state, ports=ports)


def _counters(name: str, device: Device, reading: Json) -> Iterator[tuple[Counter, int]]:
    database = reading["counters"]
    queue = f"{name}:{device.lossless.priority}" if device.lossless else ""
    for names, key, wanted in (("PORT", name, _OF_A_PORT), ("QUEUE", queue, _OF_THE_ROCE_QUEUE)):
        row = database.get(f"COUNTERS:{database.get(f'COUNTERS_{names}_NAME_MAP', {}).get(key)}", {})
        for counter, fields in wanted.items():
            if values := [int(row[field]) for field in fields if row.get(field, "").isdigit()]:
                yield counter, sum(values)
    if (flaps := reading["ports"].get(f"PORT_TABLE:{name}", {}).get("flap_count", "")).isdigit():
        yield "flaps", int(flaps)


def _optics(name: str, lanes: range, modules: Json) -> Iterator[OpticalPower]:
    readings, limits = (modules.get(f"TRANSCEIVER_DOM_{what}|{name}", {}) for what in ("SENSOR", "THRESHOLD"))
    for short, direction in (("rx", "receive"), ("tx", "transmit")):
        low, high = (_dbm(limits.get(f"{short}power{end}warning", "")) for end in ("low", "high"))
        for lane in lanes:
            if (power := _dbm(readings.get(f"{short}{lane}power", ""))) is not None:
                yield OpticalPower(f"lane {lane} {direction}", power, low, high)


def _dbm(text: str) -> float | None:
    match = re.match(r"-?\d+(\.\d+)?|-inf", text)
    return max(float(match[0]), _DARK_DBM) if match else None
