"""Changing and auditing a Linux switch."""

import re
from collections.abc import Iterator

from railwright.model.access import Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.frr import kernel, splicing
from railwright.platforms.frr.drain import drain_in, with_drain
from railwright.platforms.frr.paths import MEND_KERNEL, PASSWORDS, PATHS
from railwright.platforms.frr.spelling import config_files

_NO_LOGIN = "!*"


class FrrDriver:
    def connect(self, endpoint: Endpoint) -> Connection:
        from railwright.platforms.frr.connection import FrrConnection

        return FrrConnection(endpoint)

    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        running = snapshot.files
        files = {kind: text for kind, text in running.items() if kind not in _left_over(snapshot, device)} | dict(built)
        files["frr.conf"] = splicing.frr_conf(running["frr.conf"], _with_passwords(built, device, secrets), device)
        files["interfaces"] = splicing.interfaces(running.get("interfaces", ""), built["interfaces"], device)
        if kernel.enabled_daemons(running.get("daemons", "")) == kernel.enabled_daemons(built["daemons"]):
            files["daemons"] = running["daemons"]  # with the site's own options
        if (snapshot.hostname or "").partition(".")[0] != device.name:
            files["hostname"] = f"{device.name}\n"
        locked = dict.fromkeys(_former_users(snapshot, device), _NO_LOGIN)
        if new_hashes := _new_hashes(snapshot, device, secrets) | locked:
            files[PASSWORDS] = "".join(f"{user}:{one}\n" for user, one in (_hashes(snapshot) | new_hashes).items())
        if [*kernel.mismatches(snapshot), *kernel.lossless_mismatches(snapshot, device)]:
            files[MEND_KERNEL] = "yes"
        return files

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        yield from kernel.mismatches(snapshot)
        yield from kernel.lossless_mismatches(snapshot, device)
        yield from kernel.stopped_daemons(snapshot)
        for kind in _left_over(snapshot, device):
            yield Mismatch("files", kind, None, "what an earlier intent asked for")
        for user in _new_hashes(snapshot, device, secrets):
            yield Mismatch("secrets", f"user {user}", "the intent's password", "another password, or none")
        held = dict(re.findall(r"(?m)^ neighbor (\S+) password (\S+)$", snapshot.files["frr.conf"]))
        for group in device.bgp.groups if device.bgp else ():
            wanted = secrets.get(group.password) if group.password else None
            if wanted and held.get(group.name, wanted) != wanted:
                yield Mismatch("secrets", f"neighbor {group.name}", "the intent's password", "another password", True)

    def drain_in(self, config: str) -> Drain:
        return drain_in(config)

    def with_drain(self, config: str, device: Device, drain: Drain) -> str:
        return with_drain(config, drain)


def _with_passwords(built: Files, device: Device, secrets: Secrets) -> str:
    groups = device.bgp.groups if device.bgp else ()
    lines = [f" neighbor {group.name} password {secrets[group.password]}\n" for group in groups if group.password]
    return splicing.in_default_instance(built["frr.conf"], "".join(lines))


def _former_users(snapshot: Snapshot, device: Device) -> list[str]:
    """Those whom an earlier intent gave an account."""
    named = {user.name for user in device.management.users}
    return [name for name in re.findall(r"(?m)^u (\S+)", snapshot.files.get("sysusers.conf", "")) if name not in named]


def _left_over(snapshot: Snapshot, device: Device) -> list[str]:
    """Files that only railwright writes, and that this intent no longer builds."""
    own = [kind for kind, path in PATHS.items() if "/railwright" in path]
    own += [f"{name}.keys" for name in _former_users(snapshot, device)]
    own += [f"{user.name}.keys" for user in device.management.users]
    built = {file.name for file in config_files(device)}
    return [kind for kind in own if kind in snapshot.files and kind not in built]


def _hashes(snapshot: Snapshot) -> dict[str, str]:
    return dict(re.findall(r"(?m)^([^:\n]+):(.*)$", snapshot.files.get(PASSWORDS, "")))


def _new_hashes(snapshot: Snapshot, device: Device, secrets: Secrets) -> dict[str, str]:
    users = device.management.users
    wanted = {user.name: secrets[user.password] for user in users if user.password and user.password in secrets}
    if not wanted:
        return {}
    from railwright.platforms.common.passwords import hashed, matches

    held = _hashes(snapshot)
    return {name: hashed(password) for name, password in wanted.items() if not matches(password, held.get(name, ""))}
