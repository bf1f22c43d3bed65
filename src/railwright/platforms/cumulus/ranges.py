"""NVUE's ranges, such as `swp1-4,7,swp9s0-1`."""

import re

from railwright.model.config import UnreadableConfigError

# The collections whose keys NVUE joins.
RANGED = frozenset(
    {"interface", "neighbor", "member", "vlan", "vni", "traffic-class", "switch-priority", "dscp", "pcp"}
    | {"priority-group", "transceiver"}
)
_MOST_MEMBERS = 8192
_SPAN = re.compile(r"(|.*?\D)(\d{1,9})-(?:\1)?(\d{1,9})(s\d+(?:-\d+)?)?", re.ASCII)


def members(key: str, line: int) -> list[str]:
    """A bare number goes on with the name before it."""
    if "," not in key and "-" not in key:
        return [key]
    names: list[str] = []
    prefix = ""
    for item in filter(None, key.split(",")):
        names += _spanned(prefix + item if item[0].isdigit() else item, line)
        prefix = last[1] if (last := re.fullmatch(r"(|\D.*?)\d+", names[-1][:100])) else ""
        if len(names) > _MOST_MEMBERS:
            raise UnreadableConfigError(line, f"this range has more than the limit of {_MOST_MEMBERS:,} members")
    return names


def _spanned(item: str, line: int) -> list[str]:
    if len(item) > 100 or not (span := _SPAN.fullmatch(item)):
        return [item]
    numbers = range(int(span[2]), int(span[3]) + 1)
    parts = _spanned(span[4], line) if span[4] else [""]
    if not 0 < len(numbers) * len(parts) <= _MOST_MEMBERS:
        cause = f"this range runs backwards, or has more than the limit of {_MOST_MEMBERS:,} members"
        raise UnreadableConfigError(line, cause)
    return [f"{span[1]}{number}{part}" for number in numbers for part in parts]
