"""Changing and auditing a Cumulus switch."""

from collections.abc import Iterator

from railwright.configtree.keyed import Entry
from railwright.model.access import DeviceError, Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.cumulus import releases
from railwright.platforms.cumulus.drain import drain_in, with_drain
from railwright.platforms.cumulus.grammar import as_yaml, merge, settings_in
from railwright.platforms.cumulus.meaning import PEER_GROUPS, USERS
from railwright.platforms.cumulus.ownership import ownership, parts
from railwright.platforms.cumulus.secrets import ENCRYPTED, HIDDEN
from railwright.platforms.cumulus.snapshot import Facts
from railwright.platforms.cumulus.spelling import FILE, ssh_key


class CumulusDriver:
    def connect(self, endpoint: Endpoint) -> Connection:
        from railwright.platforms.cumulus.connection import CumulusConnection

        return CumulusConnection(endpoint)

    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        _check_release(snapshot, device)
        settings, intended = settings_in(snapshot.files[FILE]), settings_in(built[FILE])
        for name, stored in _hashes(settings, device, secrets).items():
            intended.made(*USERS, name, "hashed-password").assign(stored)
        for group in device.bgp.groups if device.bgp else ():
            if group.password:
                intended.made(*PEER_GROUPS, group.name, "password").assign(secrets[group.password])
        for config, dropped in ((settings, "owned"), (intended, "free")):
            for path, _ in list(parts(config)):
                if ownership(" ".join(path), device) == dropped:
                    config.remove(*path)
        merge(settings, intended)
        return {FILE: as_yaml(settings)}

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        if not (device.management.users or secrets):
            return
        settings = settings_in(snapshot.files[FILE])
        for name, stored in _hashes(settings, device, secrets).items():
            if stored != settings.at(*USERS, name, "hashed-password").value:
                yield Mismatch("secrets", f"user {name}", "the intent's password", "another password, or none")
        for user in device.management.users:
            for key in map(ssh_key, user.ssh_keys):
                held = settings.at(*USERS, user.name, "ssh", "authorized-key", key.name, "key").value
                if held not in ("", key.body) and _is_clear(held):
                    yield Mismatch("secrets", f"user {user.name}", "the intent's SSH keys", "other keys")
        for group in device.bgp.groups if device.bgp else ():
            wanted = secrets.get(group.password) if group.password else None
            held = settings.at(*PEER_GROUPS, group.name, "password").value
            if wanted and held not in ("", wanted) and _is_clear(held):
                yield Mismatch("secrets", f"neighbor {group.name}", "the intent's password", "another password", True)

    def drain_in(self, config: str) -> Drain:
        return drain_in(config)

    def with_drain(self, config: str, device: Device, drain: Drain) -> str:
        return with_drain(config, device, drain)


def _is_clear(secret: str) -> bool:
    return secret != HIDDEN and not secret.startswith(ENCRYPTED)


def _check_release(snapshot: Snapshot, device: Device) -> None:
    planned, found = releases.release_of(device.model), isinstance(snapshot.facts, Facts) and snapshot.facts.release
    if not found:
        return
    own, theirs = releases.syntax_of(planned), releases.syntax_of(found)
    if own.is_new != theirs.is_new or (own != theirs and device.management.syslog):
        runs = releases.text_of(found)
        raise DeviceError(
            f"it runs Cumulus Linux {runs}, and the intent has the syntax of {releases.text_of(planned)}; "
            f"set `release: {runs}`"
        )


def _hashes(settings: Entry, device: Device, secrets: Secrets) -> dict[str, str]:
    """For each user whose password is known: the switch's hash if that fits, or else a new one."""
    users = device.management.users
    wanted = {user.name: secrets[user.password] for user in users if user.password and user.password in secrets}
    if not wanted:
        return {}
    from railwright.platforms.common.passwords import hashed, matches

    held = {name: settings.at(*USERS, name, "hashed-password").value for name in wanted}
    return {name: held[name] if matches(word, held[name]) else hashed(word) for name, word in wanted.items()}
