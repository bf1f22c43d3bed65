"""One logged-in Linux switch."""

import re
from pathlib import Path

from railwright.model.access import DeviceError, Endpoint
from railwright.model.device import Device
from railwright.model.driver import Files, Snapshot, Trial
from railwright.model.state import SwitchState
from railwright.platforms.common.held_secrets import PASSWORDS
from railwright.platforms.common.remote_python import ask, open_shell, understood
from railwright.platforms.frr import kernel, splicing
from railwright.platforms.frr.guarded import GuardedConnection, check_started
from railwright.platforms.frr.kernel import Json
from railwright.platforms.frr.paths import KEYS_FOLDER, MEND_KERNEL, PATHS, path_of
from railwright.platforms.frr.state_reader import switch_state

_FACTORY_NAMES = ("localhost", "debian", "switch", "(none)", "")
_NO_SERIAL = re.compile(r"(?i)|0+|none|default string|not specified|to be filled.*|0?123456789.*|system serial number")
_PROGRAMS = Path(__file__).parent / "onswitch"
_TIMEOUTS_FOR_A_READING = 4
_TIMEOUTS_FOR_A_VERDICT = 8


class FrrConnection(GuardedConnection):
    def __init__(self, endpoint: Endpoint) -> None:
        self._timeout_s = endpoint.timeout_s
        self._shell = open_shell(endpoint)
        self._last: Snapshot | None = None

    def _ask(self, program: str, timeout_s: float, **request: object) -> Json:
        return ask(self._shell, _PROGRAMS / f"{program}.py", timeout_s, **request)

    def _read(self, action: str, **request: object) -> Json:
        return self._ask("reading", self._timeout_s * _TIMEOUTS_FOR_A_READING, action=action, **request)

    def read(self) -> Snapshot:
        reading = self._read("config", paths=PATHS, keys_folder=KEYS_FOLDER, sysctls=kernel.SYSCTLS)
        with understood():
            self._last = _snapshot(reading)
        return self._last

    def state(self, device: Device, *, routes: bool = False, details: bool = False) -> SwitchState:
        reading = self._read("state", routes=routes, details=details)
        with understood():
            return switch_state(reading)

    def start_trial(self, name: str, files: Files, seconds: int) -> None:
        snapshot = self._last or self.read()
        old, new = dict(snapshot.files), {kind: text for kind, text in files.items() if kind != MEND_KERNEL}
        for side in (old, new):
            if "Current configuration:" in side["frr.conf"][:100]:
                side["frr.conf"] = splicing.plain_conf(side["frr.conf"])
        old_vrfs, new_vrfs = (splicing.vrfs_in(side.get("interfaces", "")) for side in (old, new))
        running = kernel.running_daemons(snapshot)
        answer = self._ask(
            "trial",
            seconds + self._timeout_s * _TIMEOUTS_FOR_A_VERDICT,
            action="start",
            name=name,
            seconds=seconds,
            old=old,
            new=new,
            paths={kind: path for kind in (*old, *new) if (path := path_of(kind))},
            restart_frr=not kernel.enabled_daemons(new.get("daemons", "")) <= running,
            frr_way=_way(old["frr.conf"], new["frr.conf"], old_vrfs - new_vrfs),
            frr_way_back=_way(new["frr.conf"], old["frr.conf"], new_vrfs - old_vrfs),
            changes_policy=splicing.changes_policy(old["frr.conf"], new["frr.conf"]),
            mend_kernel=MEND_KERNEL in files,
            stray_routes=[route._asdict() for route in kernel.stray_routes(snapshot)],
        )
        check_started(answer)

    def _decide(self, action: str, name: str, keep_backup: bool = False) -> Json:
        timeout_s = self._timeout_s * _TIMEOUTS_FOR_A_VERDICT
        return dict(self._ask("trial", timeout_s, action=action, name=name, keep_backup=keep_backup)["outcome"])

    def backup(self, name: str) -> Files:
        if not (files := self._read("backup", name=name)["files"]):
            raise DeviceError(f"it has no backup {name}")
        return dict(files)

    def close(self) -> None:
        self._shell.close()


def _way(old: str, new: str, gone_vrfs: set[str]) -> Json:
    return {"policies": splicing.new_policies(old, new), "steps": splicing.steps(old, new, gone_vrfs)}


def _snapshot(reading: Json) -> Snapshot:
    files = {kind: text for kind, text in reading["files"].items() if text.strip() not in ("", "#!/bin/sh")}
    if "daemons" not in files:
        raise DeviceError("FRR is not installed: there is no /etc/frr/daemons")
    saved = files.get("frr.conf", "")
    # With FRR stopped, what it would start with is all there is.
    files["frr.conf"] = reading["running"] if "zebra" in reading["daemons"] and reading["running"] else saved
    for idle in reading["links"].keys() - splicing.vrfs_in(files.get("interfaces", "")):
        files["frr.conf"] = files["frr.conf"].replace(f"\nvrf {idle}\nexit-vrf\n!\n", "\n")  # an emptied namespace
    files["hostname"] = f"{reading['hostname']}\n"
    if reading["passwords"]:
        files[PASSWORDS] = "".join(f"{user}:{one}\n" for user, one in reading["passwords"].items())
    return Snapshot(
        hostname=None if reading["hostname"].partition(".")[0] in _FACTORY_NAMES else reading["hostname"],
        files=files,
        saved={} if reading["trial"] or saved == files["frr.conf"] else {"frr.conf": saved},
        serial=None if _NO_SERIAL.fullmatch(reading["serial"]) else reading["serial"],
        trial=Trial(**reading["trial"]) if reading["trial"] else None,
        backups=tuple(reading["backups"]),
        facts={key: reading[key] for key in ("daemons", "links", "routes", "sysctls", "pfc", "queues")},
    )
