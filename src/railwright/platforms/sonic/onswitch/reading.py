"""Report a SONiC switch's config. It changes nothing."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from railwright.platforms.frr.onswitch.reading import BACKUPS, backup, output, parsed, text, trial
from railwright.platforms.sonic.onswitch.accounts import account_files
from railwright.platforms.sonic.onswitch.routing import FOLDER, without_system_lines

Json = dict[str, Any]


def saved_database() -> Json:
    """A file that the switch could not boot from holds nothing."""
    try:
        tables = dict(json.loads(text("/etc/sonic/config_db.json")))
    except (ValueError, TypeError):
        return {}
    return {name: rows for name, rows in tables.items() if isinstance(rows, dict)}


def config(_: Json) -> Json:
    pending = trial()
    database = parsed("sonic-cfggen", "-d", "--print-data") or {}
    routing = output("vtysh", "-c", "show running-config")
    platform = database.get("DEVICE_METADATA", {}).get("localhost", {}).get("platform")
    skus = Path("/usr/share/sonic/device", platform or "none")
    return {
        "trial": pending,
        "database": {name: rows for name, rows in database.items() if isinstance(rows, dict)},
        "routing": routing and without_system_lines(routing),
        "saved_database": saved_database(),
        "saved_routing": without_system_lines(text(FOLDER / "frr.conf")),
        "accounts": account_files(),
        "backups": sorted(path.stem for path in BACKUPS.glob("*.json")),
        "skus": sorted(
            {path.parent.name for name in ("port_config.ini", "hwsku.json") for path in skus.glob(f"*/{name}")}
        ),
    }


def main(request: Json) -> Json:
    return {"config": config, "backup": backup}[request["action"]](request)
