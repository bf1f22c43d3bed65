"""What OpenSSH's known_hosts files say about one host."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paramiko.hostkeys import HostKeys

from railwright.intent.text import decoded_text
from railwright.model.access import DeniedError
from railwright.model.problems import RailwrightError

_MOST_BYTES = 256_000_000
_ENTRY = re.compile(r"\s*(?:(@\S+)\s+)?([^\s#@]\S*)\s+(\S+)\s+(AAAA\S+)")


class Listed(NamedTuple):
    """Keys are in base64. `trusted` gives the type of each."""

    trusted: dict[str, str]
    revoked: set[str]
    has_authority: bool


def listed_keys(paths: Iterable[Path], name: str) -> Listed:
    """`name` is in lower case, and is `[host]:port` for any port but 22. A revoked key is so for every host."""
    entries = [entry for path in paths for entry in _entries(path)]
    revoked = {body for marker, _, _, body in entries if marker == "@revoked"}
    own = [entry for entry in entries if _lists(entry[1], name)]
    trusted = {body: kind for marker, _, kind, body in own if not marker}
    return Listed(trusted, revoked, any(marker == "@cert-authority" for marker, *_ in own))


def _entries(path: Path) -> list[tuple[str, ...]]:
    """A file that cannot be read is an error: taken as empty, it would let `accept-new` trust any key."""
    try:
        return _parsed(path, (found := path.stat()).st_mtime_ns, found.st_size) if path.is_file() else []
    except OSError as error:
        raise DeniedError(f"cannot read {path}: {error.strerror}") from None
    except RailwrightError as error:
        raise DeniedError(f"cannot read {path}: {error.problems[0].cause}") from None


@lru_cache(maxsize=8)
def _parsed(path: Path, changed_ns: int, size: int) -> list[tuple[str, ...]]:
    """paramiko's reader takes quadratic time, and stops at a line of a kind that it does not know."""
    lines = decoded_text(path, _MOST_BYTES).splitlines()
    return [match.groups("") for line in lines if (match := _ENTRY.match(line))]


def _lists(names: str, name: str) -> bool:
    if names.startswith("|1|"):
        try:
            return HostKeys.hash_host(name, names) == names
        except (AssertionError, ValueError):
            return False
    matching = [one for one in names.lower().split(",") if _matches(one.removeprefix("!"), name)]
    return bool(matching) and not any(one.startswith("!") for one in matching)


def _matches(pattern: str, name: str) -> bool:
    if "*" in pattern or "?" in pattern:
        return fnmatchcase(name, pattern.replace("[", "[[]"))
    return pattern == name
