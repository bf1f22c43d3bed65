"""The config database as data, and as JSON with one row a line."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

CONFIG_DB, FRR_CONF, USERS = "config_db.json", "frr.conf", "users"

Row = dict[str, Any]
Table = dict[str, Row]
Tables = dict[str, Table]

# JSON escapes this character in every string, so here it can only be the separator.
_ENCODER = json.JSONEncoder(separators=(",\0", ": "))
_SECRET_FIELD = re.compile(r"(?i)pass(?!ive)|secret|token|psk|cak$|key$|community$|credential|auth.*(key|string)")


def table_text(name: str, rows: Mapping[str, Any]) -> str:
    body = _ENCODER.encode(rows)[1:-1].replace("},\0", "},\n        ").replace("\0", " ")
    return f"    {json.dumps(name)}: {{\n        {body}\n    }}"


def database_text(tables: Mapping[str, Any]) -> str:
    """In one order, so that two equal databases are equal as text. The switch keeps no empty table."""
    ordered = json.loads(json.dumps(tables, sort_keys=True))
    return "{\n" + ",\n".join(table_text(name, rows) for name, rows in ordered.items() if rows) + "\n}\n"


@lru_cache(maxsize=1024)
def is_secret(table: str, field: str) -> bool:
    return bool(_SECRET_FIELD.search(field)) or (table, field) == ("NTP_KEY", "value")


def has_secret_keys(table: str) -> bool:
    return "COMMUNITY" in table and table.startswith("SNMP")
