"""Tell from its content which platform a file is for."""

import re
from functools import cache

from railwright.model.config import Dialect, Recognition
from railwright.model.platform import Platform
from railwright.platforms.registry import InstalledPlatforms

# Enough to hold any platform's first tell-tale line, even after a long banner or other commands' output.
_SNIFFED_CHARACTERS = 200_000
_FIRST_LINES = 20

_UNSUPPORTED = {
    "Cisco NX-OS": r"^(feature \S+ *$|vdc \S+ id |version \S+ Bios)",
    "Cisco IOS": r"^(interface (Gigabit|TenGig|FastEth|HundredGig)"
    r"|Current configuration : \d|!! IOS XR|version 1\d\.\d+ *$)",
    "Junos": r"^(set )?(system|interfaces|protocols|routing-options) (\{|host-name|[a-z]{2}-\d|bgp)",
    "SR Linux": r"^(set|delete) / ",
    "Dell OS10": r"^interface ethernet1/1/",
}
_REPORTS = re.compile(r"(?m)^(Lines To (Add|Delete)$|@@ -\d)")


@cache
def dialects() -> tuple[tuple[Platform, Dialect], ...]:
    return tuple((platform, platform.dialect()) for platform in InstalledPlatforms().every())


def detect(name: str, lines: list[str]) -> tuple[Platform, Dialect, Recognition] | str | None:
    """The platform; or the name of one that is not supported; or None for a file that is no config."""
    # Most files tell within their first lines, and searching the rest would take as long as parsing it.
    first = _detect(name, "\n".join(lines[:_FIRST_LINES])[:_SNIFFED_CHARACTERS])
    if isinstance(first, tuple) and first[2].certain:
        return first
    return _detect(name, "\n".join(lines)[:_SNIFFED_CHARACTERS])


def _detect(name: str, text: str) -> tuple[Platform, Dialect, Recognition] | str | None:
    found = [(*pair, seen) for pair in dialects() if (seen := pair[1].recognise(name, text))]
    if certain := [entry for entry in found if entry[2].certain]:
        return None if _REPORTS.search(text) else max(certain, key=lambda entry: entry[2].signed)
    unsupported = next((vendor for vendor, pattern in _UNSUPPORTED.items() if re.search(pattern, text, re.M)), None)
    return unsupported or (found[0] if found and not _REPORTS.search(text) else None)
