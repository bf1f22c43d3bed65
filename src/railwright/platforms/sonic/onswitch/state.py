"""Report what a SONiC switch is doing. It changes nothing."""

from __future__ import annotations

from typing import Any

from railwright.platforms.frr.onswitch.reading import parsed, state

Json = dict[str, Any]


def dump(database: str, pattern: str) -> Json:
    rows = parsed("sonic-db-dump", "-n", database, "-y", "-k", pattern) or {}
    return {key: row["value"] for key, row in rows.items()}


def main(request: Json) -> Json:
    found = state({**request, "details": False})
    if request["details"]:
        found |= {
            "bfd": parsed("vtysh", "-c", "show bfd peers json") or [],
            "lldp": [parsed("docker", "exec", "lldp", "lldpctl", "-f", "json0")],
            "counters": dump("COUNTERS_DB", "COUNTERS*"),
            "ports": dump("APPL_DB", "PORT_TABLE:*"),
            "modules": dump("STATE_DB", "TRANSCEIVER_DOM_*"),
        }
    return found
