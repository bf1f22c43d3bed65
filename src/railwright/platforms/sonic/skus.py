"""The built-in SKUs. Lanes and headroom are the makers' figures, from `device/` of sonic-buildimage (Apache-2.0)."""

from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from railwright.model.hardware import HeadroomProfile, Sku, WiredPort

_LANES = 8

# For each cage in turn, which block of eight lanes it is wired to.
_7060DX5 = """2 1 6 4 10 8 14 12 18 16 22 20 26 24 30 29 35 32 38 36 42 40 46 44 50 48 54 52 58 56 60 63
              0 3 7 5 11 9 15 13 19 17 23 21 27 25 31 28 34 33 39 37 43 41 47 45 51 49 55 53 59 57 62 61"""
_7060X6 = """2 0 1 3 7 5 4 6 11 9 8 10 15 13 12 14 19 17 16 18 23 21 20 22 27 25 24 26 31 29 28 30
             34 32 33 35 39 37 36 38 43 41 40 42 47 45 44 46 51 49 48 50 55 53 52 54 59 57 56 58 63 61 60 62"""
_Z9864F_AND_H5 = """0 2 4 6 8 10 12 14 16 18 20 22 24 26 29 31 32 34 37 39 41 43 45 47 49 51 53 55 57 59 61 63
                    3 1 7 5 11 9 15 13 19 17 23 21 27 25 30 28 35 33 38 36 42 40 46 44 50 48 54 52 58 56 62 60"""

_Xoff = dict[int, tuple[int, ...]]  # Gb/s to bytes, for each length of cable


def _shared(xoff: _Xoff, metres: tuple[int, ...], size: int, xon: int, offset: int | None) -> list[HeadroomProfile]:
    """With a shared headroom pool, a port reserves the same whatever its cable."""
    return [
        HeadroomProfile(gbps, length, size, xon, one, 0, offset)
        for gbps, row in xoff.items()
        for length, one in zip(metres, row, strict=True)
    ]


_USUAL_METRES, _LONG_METRES = (5, 40, 300), (5, 40, 300, 1500, 2000)
_SN5600 = [
    HeadroomProfile(gbps, metres, xoff + beyond_xoff, xon, xoff)
    for gbps, xon, beyond_xoff, row in (
        (100, 19456, 19456, (113664, 126976, 225280)),
        (200, 19456, 19456, (131072, 157696, 355328)),
        (400, 19456, 19456, (231424, 283648, 677888)),
        (800, 38912, 47104, (257024, 362496, 1150976)),
    )
    for metres, xoff in zip(_USUAL_METRES, row, strict=True)
]
# Its second figure for 40 m is 1 KiB more than the others' rule gives.
_SN5600 = [row._replace(reserved_bytes=410624) if row[:2] == (800, 40) else row for row in _SN5600]
_SN4700 = [
    *_shared({100: (37888, 43008, 75776, 230400, 293888)}, _LONG_METRES, 19456, 19456, None),
    *_shared({200: (43008, 51200, 118784, 427008, 555008)}, _LONG_METRES, 19456, 19456, None),
    *_shared({400: (73728, 91136, 225280, 427008, 555008)}, _LONG_METRES, 38912, 38912, None),
]
_O128S2 = _shared({400: (612140,) * 3}, (5, 40, 150), 18796, 0, 3556)
_Z9864F_XOFF: _Xoff = {
    100: (147066, 160274, 258572),
    200: (229362, 255778, 452374),
    400: (393192, 446024, 839216),
    800: (729488, 835406, 1621536),
}
_H5_XOFF: _Xoff = {100: (165568, 177632, 268736), 400: (307848, 330200, 499618), 800: (572516, 614172, 929132)}
_Z9864F = _shared(_Z9864F_XOFF, _USUAL_METRES, 18796, 0, 3556)
_H5 = _shared(_H5_XOFF, _USUAL_METRES, 1248, 2288, 2288)


class _Board(NamedTuple):
    blocks: str
    first_lane: int
    parts: int
    alias: str
    service_lanes: tuple[int, ...]
    service_gbps: int
    headroom: list[HeadroomProfile]


def _in_order(cages: int) -> str:
    return " ".join(map(str, range(cages)))


_BOARDS = {
    "ACS-SN5600": _Board(_in_order(64), 0, 1, "etp{}", (512,), 25, _SN5600),
    "Mellanox-SN5600-O128": _Board(_in_order(64), 0, 2, "etp{}", (512,), 25, _SN5600),
    "Mellanox-SN4700-O32": _Board(_in_order(32), 0, 1, "etp{}", (), 0, _SN4700),
    "Arista-7060DX5-64S": _Board(_7060DX5, 1, 1, "Ethernet{}/1", (515, 513), 10, []),
    "Arista-7060X6-64PE": _Board(_7060X6, 1, 1, "etp{}", (513, 515), 10, []),
    "Arista-7060X6-64PE-O128S2": _Board(_7060X6, 1, 2, "etp{}", (513, 515), 10, _O128S2),
    "Dell-Z9864f-O64": _Board(_Z9864F_AND_H5, 1, 1, "etp{}", (515, 516), 25, _Z9864F),
    "Nokia-IXR7220-H5-64O": _Board(_Z9864F_AND_H5, 1, 1, "Ethernet{}/1", (515, 516), 10, _H5),
}


@cache
def built_in_sku(name: str) -> Sku | None:
    if (board := _BOARDS.get(name)) is None:
        return None
    width, cages = _LANES // board.parts, []
    for cage, block in enumerate(map(int, board.blocks.split())):
        first = board.first_lane + block * _LANES
        ports = (
            WiredPort(
                name=f"Ethernet{cage * _LANES + part * width}",
                lanes=tuple(range(first + part * width, first + (part + 1) * width)),
                alias=board.alias.format(cage + 1) + ascii_lowercase[part] * (board.parts > 1),
                cage_number=cage + 1,
            )
            for part in range(board.parts)
        )
        cages.append(tuple(ports))
    service_ports = (
        WiredPort(
            name=f"Ethernet{len(cages) * _LANES + place}",
            lanes=(lane,),
            alias=board.alias.removesuffix("/1").format(len(cages) + 1 + place),
            cage_number=len(cages) + 1 + place,
            speed_mbps=board.service_gbps * 1000,
        )
        for place, lane in enumerate(board.service_lanes)
    )
    return Sku(name, tuple(cages), tuple(service_ports), tuple(board.headroom))
