"""The secrets of a switch that runs FRR and keeps its accounts in Linux."""

import re
from collections.abc import Iterable, Iterator

from railwright.model.device import Device
from railwright.model.driver import Files, Mismatch, Secrets

PASSWORDS = "passwords"
"""The kind that holds `user:hash` lines. It is no file."""


def bgp_password_lines(device: Device, secrets: Secrets) -> str:
    groups = device.bgp.groups if device.bgp else ()
    return "".join(f" neighbor {one.name} password {secrets[one.password]}\n" for one in groups if one.password)


def changed_passwords(running: Files, device: Device, secrets: Secrets, locked: Iterable[str] = ()) -> dict[str, str]:
    """The kind `passwords` as it should be, or nothing if it is so. The `locked` users lose theirs."""
    from railwright.platforms.common.passwords import hashed

    new = {user: hashed(password) for user, password in _not_held(running, device, secrets).items()}
    new |= dict.fromkeys(locked, "!*")
    return {PASSWORDS: "".join(f"{user}:{one}\n" for user, one in (_hashes(running) | new).items())} if new else {}


def secret_mismatches(running: Files, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
    for user in _not_held(running, device, secrets):
        yield Mismatch("secrets", f"user {user}", "the intent's password", "another password, or none")
    held = dict(re.findall(r"(?m)^ neighbor (\S+) password (\S+)$", running["frr.conf"]))
    for group in device.bgp.groups if device.bgp else ():
        wanted = secrets.get(group.password) if group.password else None
        if wanted and held.get(group.name, wanted) != wanted:
            yield Mismatch("secrets", f"neighbor {group.name}", "the intent's password", "another password", True)


def _hashes(running: Files) -> dict[str, str]:
    return dict(re.findall(r"(?m)^([^:\n]+):(.*)$", running.get(PASSWORDS, "")))


def _not_held(running: Files, device: Device, secrets: Secrets) -> dict[str, str]:
    # Imported late: drift of saved configs loads the driver too, and hashes nothing.
    from railwright.platforms.common.passwords import matches

    users, held = device.management.users, _hashes(running)
    wanted = {user.name: secrets[user.password] for user in users if user.password and user.password in secrets}
    return {name: password for name, password in wanted.items() if not matches(password, held.get(name, ""))}
