"""Report what a Cumulus switch is doing. It changes nothing."""

from __future__ import annotations

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

_COMMAND_TIMEOUT_S = 60
_MODULES_AT_ONCE = 8


def output(*command: str) -> str | None:
    """None if the program is absent, fails or hangs."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_TIMEOUT_S)
    except (FileNotFoundError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")


def parsed(*command: str) -> Any:
    try:
        return json.loads(output(*command) or "null")
    except ValueError:
        return None


def main(request: dict[str, Any]) -> dict[str, Any]:
    found = {
        "bgp": parsed("vtysh", "-c", "show bgp summary json"),
        "links": {"": parsed("ip", "-j", "-d", "-s", "-s", "link") or []},
        # The kernel's routes may name only a next-hop group, so FRR is asked for what it has installed.
        "tables": {
            vrf: [parsed("vtysh", "-c", f"show {family} route vrf {vrf} bgp json") for family in ("ip", "ipv6")]
            for vrf in request["vrfs"]
        },
    }
    if request["details"]:
        modules = request["modules"]
        with ThreadPoolExecutor(_MODULES_AT_ONCE) as pool:
            found["optics"] = dict(
                zip(modules, pool.map(lambda port: output("ethtool", "-m", port), modules), strict=True)
            )
        found["bfd"] = parsed("vtysh", "-c", "show bfd peers json")
        found["lldp"] = [parsed("lldpcli", "-f", "json0", "show", "neighbors")]
        found["roce"] = parsed("nv", "show", "interface", "qos-roce-counters", "--output", "json")
    return found
