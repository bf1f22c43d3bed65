"""One logged-in SONiC switch."""

import json
from pathlib import Path

from railwright.model.access import DeviceError, Endpoint
from railwright.model.device import Device
from railwright.model.driver import Files, Snapshot, Trial
from railwright.model.state import SwitchState
from railwright.platforms.common.remote_python import ask, open_shell, understood
from railwright.platforms.frr import splicing
from railwright.platforms.frr.guarded import GuardedConnection, check_started
from railwright.platforms.frr.kernel import Json
from railwright.platforms.sonic.driver import restart_reason
from railwright.platforms.sonic.state_reader import switch_state
from railwright.platforms.sonic.tables import CONFIG_DB, FRR_CONF, database_text, has_secret_keys, is_secret

_PROGRAMS = Path(__file__).parent / "onswitch"
_IMPORTS = tuple(
    f"railwright.platforms.{name}"
    for name in ("frr.onswitch.reading", "frr.onswitch.trial", "sonic.onswitch.routing", "sonic.onswitch.accounts")
)
_FACTORY_NAMES = ("sonic", "localhost", "")
_TIMEOUTS_FOR_A_READING = 4
# A reload restarts every service, and links and sessions come up only after that.
_RELOAD_S = 300


class SonicConnection(GuardedConnection):
    def __init__(self, endpoint: Endpoint) -> None:
        self._timeout_s = endpoint.timeout_s * _TIMEOUTS_FOR_A_READING
        self._shell = open_shell(endpoint)
        self._last: Snapshot | None = None

    def _ask(self, program: str, more_s: float = 0, **request: object) -> Json:
        return ask(self._shell, _PROGRAMS / f"{program}.py", self._timeout_s + more_s, _IMPORTS, **request)

    def read(self) -> Snapshot:
        reading = self._ask("reading", action="config")
        with understood():
            self._last = _snapshot(reading)
        return self._last

    def state(self, device: Device, *, routes: bool = False, details: bool = False) -> SwitchState:
        # A push asks this twice a second, so only the one module that it needs goes along.
        reading = ask(
            self._shell, _PROGRAMS / "state.py", self._timeout_s, _IMPORTS[:1], routes=routes, details=details
        )
        with understood():
            return switch_state(reading, device)

    def start_trial(self, name: str, files: Files, seconds: int) -> None:
        old = (self._last or self.read()).files
        if (reason := restart_reason(old, files)) and seconds < _RELOAD_S:
            raise DeviceError(f"{reason}, which needs minutes; give it --timer {2 * _RELOAD_S}")
        answer = self._ask(
            "trial",
            seconds,
            action="start",
            name=name,
            seconds=seconds,
            old=dict(old),
            new=dict(files),
            paths={},
            reload=bool(reason),
            hidden=sorted({*_secrets_in(old[CONFIG_DB]), *_secrets_in(files[CONFIG_DB])}, key=len, reverse=True),
        )
        check_started(answer)

    def _decide(self, action: str, name: str, keep_backup: bool = False) -> Json:
        return dict(self._ask("trial", _RELOAD_S, action=action, name=name, keep_backup=keep_backup)["outcome"])

    def backup(self, name: str) -> Files:
        if not (files := self._ask("reading", action="backup", name=name)["files"]):
            raise DeviceError(f"it has no backup {name}")
        # Accounts are not rolled back: one that a push took over may be the only way in.
        return {**(self._last or self.read()).files, CONFIG_DB: files[CONFIG_DB], FRR_CONF: files[FRR_CONF]}

    def close(self) -> None:
        self._shell.close()


def _secrets_in(database: str) -> list[str]:
    """SONiC's errors quote the config that they are about."""
    rows = [(table, key, row) for table, rows in json.loads(database).items() for key, row in rows.items()]
    values = [value for table, _, row in rows for field, value in row.items() if is_secret(table, field)]
    return [str(one) for one in (*values, *(key for table, key, _ in rows if has_secret_keys(table))) if one]


def _snapshot(reading: Json) -> Snapshot:
    if not reading["database"]:
        raise DeviceError("it is not a running SONiC: `sonic-cfggen` cannot read its database")
    if reading["routing"] is None:
        raise DeviceError("FRR does not answer; see `systemctl status bgp`")
    files = {CONFIG_DB: database_text(reading["database"]), FRR_CONF: splicing.plain_conf(reading["routing"])}
    saved = {CONFIG_DB: database_text(reading["saved_database"]), FRR_CONF: reading["saved_routing"]}
    hostname = reading["database"].get("DEVICE_METADATA", {}).get("localhost", {}).get("hostname", "")
    return Snapshot(
        hostname=None if hostname in _FACTORY_NAMES else hostname,
        files=files | reading["accounts"],
        saved={} if reading["trial"] else {kind: text for kind, text in saved.items() if text != files[kind]},
        trial=Trial(**reading["trial"]) if reading["trial"] else None,
        backups=tuple(reading["backups"]),
        facts=reading["skus"],
    )
