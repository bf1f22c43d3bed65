"""The user's extra lines: JSON objects are for the database, and the rest for FRR."""

import json
from functools import lru_cache

from railwright.platforms.sonic.tables import Tables, has_secret_keys, is_secret


class ExtraConfigError(Exception):
    pass


@lru_cache(maxsize=64)
def split_extra(lines: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[Tables, ...]]:
    for_frr, objects, rest = [], [], "\n".join(lines)
    while rest:
        if rest.lstrip(" ").startswith("{"):
            rest = rest.lstrip(" ")
            try:
                tables, end = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode(rest)
            except json.JSONDecodeError as error:
                raise ExtraConfigError(f"line {error.lineno} of a JSON object: {error.msg.lower()}") from None
            except RecursionError:
                raise ExtraConfigError("a JSON object nests too deeply") from None
            objects.append(_checked(tables))
            rest = rest[end:].lstrip("\n")
        else:
            line, _, rest = rest.partition("\n")
            for_frr.append(line)
    return tuple(for_frr), tuple(objects)


def _checked(tables: Tables) -> Tables:
    for name, rows in tables.items():
        if not (isinstance(rows, dict) and rows and all(isinstance(row, dict) for row in rows.values())):
            raise ExtraConfigError(f"the table {name} is not an object of rows")
        for field, value in (entry for row in rows.values() for entry in row.items()):
            if not all(isinstance(one, str) for one in (value if isinstance(value, list) else [value])):
                raise ExtraConfigError(f"{field} of {name} is neither text nor a list of texts")
        if has_secret_keys(name) or any(is_secret(name, field) for row in rows.values() for field in row):
            raise ExtraConfigError(f"the table {name} sets a secret, and built files hold none")
    return tables


def with_extra(tables: Tables, objects: tuple[Tables, ...]) -> Tables:
    """Field by field. Nothing that is passed in is changed."""
    for extra in objects:
        for name, rows in extra.items():
            own = tables.get(name, {})
            tables = tables | {name: own | {key: own.get(key, {}) | row for key, row in rows.items()}}
    return tables
