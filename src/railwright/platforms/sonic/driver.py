"""Changing and auditing a SONiC switch."""

import json
import re
from collections.abc import Iterator

from railwright.model.access import DeviceError, Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.common.held_secrets import bgp_password_lines, changed_passwords, secret_mismatches
from railwright.platforms.frr import splicing
from railwright.platforms.frr.drain import drain_in, with_drain
from railwright.platforms.sonic.merging import merged, reload_reason
from railwright.platforms.sonic.tables import CONFIG_DB, FRR_CONF, database_text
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
        routing = splicing.in_default_instance(built[FRR_CONF], bgp_password_lines(device, secrets))
        return {
            **snapshot.files,
            **built,
            **changed_passwords(snapshot.files, device, secrets),
            CONFIG_DB: database_text(merged(json.loads(snapshot.files[CONFIG_DB]), tables, device)),
            FRR_CONF: splicing.frr_conf(snapshot.files[FRR_CONF], routing, device),
        }

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        return secret_mismatches(snapshot.files, device, secrets)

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
