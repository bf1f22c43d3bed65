"""Changing and auditing an EOS switch."""

from collections.abc import Iterator

from railwright.model.access import Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.eos import credentials
from railwright.platforms.eos.dialect import EosDialect
from railwright.platforms.eos.drain import drain_in, with_drain
from railwright.platforms.eos.splicing import spliced

_CONFIG = EosDialect.main_file


class EosDriver:
    def connect(self, endpoint: Endpoint) -> Connection:
        from railwright.platforms.eos.connection import EosConnection

        return EosConnection(endpoint)

    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        running = snapshot.files[_CONFIG]
        whole = credentials.with_credentials(built[_CONFIG], credentials.stored_in(running), device, secrets)
        return {_CONFIG: spliced(running, whole, device)}

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        if secrets:
            yield from credentials.mismatches(credentials.stored_in(snapshot.files[_CONFIG]), device, secrets)

    def drain_in(self, config: str) -> Drain:
        return drain_in(config)

    def with_drain(self, config: str, device: Device, drain: Drain) -> str:
        return with_drain(config, drain)
