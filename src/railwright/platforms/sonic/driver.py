"""Changing and auditing a SONiC switch."""

import json
import re
from collections.abc import Iterator

from railwright.model.access import DeviceError, Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.frr import splicing
from railwright.platforms.frr.drain import drain_in, with_drain
from railwright.platforms.sonic.merging import merged, reload_reason
from railwright.platforms.sonic.tables import CONFIG_DB, FRR_CONF, PASSWORDS, database_text
from railwright.platforms.sonic.wiring import sku_of


class SonicDriver:
    def connect(self, endpoint: Endpoint) -> Connection:
        from railwright.platforms.sonic.connection import SonicConnection

        return SonicConnection(endpoint)

    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        _check_sku(snapshot, device)
        try:
            tables = json.loads(built[CONFIG_DB])
        except ValueError as error:
            raise DeviceError(f"its built {CONFIG_DB} is not JSON: {error}") from None
        groups = device.bgp.groups if device.bgp else ()
        passwords = "".join(
            f" neighbor {one.name} password {secrets[one.password]}\n" for one in groups if one.password
        )
        routing = splicing.in_default_instance(built[FRR_CONF], passwords)
        files = {
            **snapshot.files,
            **built,
            CONFIG_DB: database_text(merged(json.loads(snapshot.files[CONFIG_DB]), tables, device)),
            FRR_CONF: splicing.frr_conf(snapshot.files[FRR_CONF], routing, device),
        }
        if new_hashes := _new_hashes(snapshot, device, secrets):
            files[PASSWORDS] = "".join(f"{user}:{one}\n" for user, one in (_hashes(snapshot) | new_hashes).items())
        return files

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        for user in _new_hashes(snapshot, device, secrets):
            yield Mismatch("secrets", f"user {user}", "the intent's password", "another password, or none")
        held = dict(re.findall(r"(?m)^ neighbor (\S+) password (\S+)$", snapshot.files[FRR_CONF]))
        for group in device.bgp.groups if device.bgp else ():
            wanted = secrets.get(group.password) if group.password else None
            if wanted and held.get(group.name, wanted) != wanted:
                yield Mismatch("secrets", f"neighbor {group.name}", "the intent's password", "another password", True)

    def restart_reason(self, old: Files, new: Files) -> str | None:
        return restart_reason(old, new)

    def drain_in(self, config: str) -> Drain:
        return drain_in(config)

    def with_drain(self, config: str, device: Device, drain: Drain) -> str:
        return with_drain(config, drain)


def restart_reason(old: Files, new: Files) -> str | None:
    before, after = (re.findall(r"(?m)^frr defaults \S+", files[FRR_CONF]) for files in (old, new))
    profile = "it takes `config reload` to change FRR's defaults" if before != after else None
    return reload_reason(json.loads(old[CONFIG_DB]), json.loads(new[CONFIG_DB])) or profile


def _check_sku(snapshot: Snapshot, device: Device) -> None:
    """With the SKU of other hardware, no port would come up. The snapshot's facts are the SKUs that the switch has."""
    if (sku := sku_of(device)) and isinstance(snapshot.facts, list) and sku.name not in snapshot.facts:
        has = ", ".join(snapshot.facts) or "none"
        raise DeviceError(f"it has no SKU {sku.name}, but {has}; correct the intent's `switch`")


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
