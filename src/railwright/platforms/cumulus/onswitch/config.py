"""Read a Cumulus switch's config, and change it under NVUE's own timer.

The verdict on each step comes from the config that NVUE then shows, and not from the words that it answers with.
"""

from __future__ import annotations

import fcntl
import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path("/")
RUN, BACKUPS, STARTUP = "run/railwright", "var/lib/railwright/backups", "etc/nvue.d/startup.yaml"
RECORD = f"{RUN}/trial.json"
KEPT_BACKUPS = 20
SETTLE_S, POLL_S = 90.0, 0.5
_COMMAND_TIMEOUT_S = 600

Json = dict[str, Any]


class RefusedError(Exception):
    pass


def run(*command: str) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_TIMEOUT_S)
    except FileNotFoundError:
        raise RefusedError(f"it has no `{command[0]}`, so it does not run Cumulus Linux 5") from None
    except subprocess.TimeoutExpired:
        raise RefusedError(f"`{' '.join(command[:3])}` did not end") from None
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").strip().splitlines()
        raise RefusedError("\n".join([f"`{' '.join(command[:3])}` failed:", *(line[:300] for line in said[-12:])]))
    return done.stdout.decode(errors="replace")


def text(name: str) -> str:
    try:
        return (ROOT / name).read_text("utf-8", errors="replace")
    except OSError:
        return ""


def save(name: str, content: str) -> str:
    """Whole or not at all, and for root alone unless the file was there with another mode."""
    path, draft = ROOT / name, ROOT / f"{name}.draft"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        if path.exists():
            old = path.stat()
            os.fchown(file.fileno(), old.st_uid, old.st_gid)
            os.fchmod(file.fileno(), old.st_mode & 0o777)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    return str(path)


@contextmanager
def turn() -> Iterator[None]:
    """A reading of a change that is half applied would mean nothing."""
    (ROOT / RUN).mkdir(mode=0o700, parents=True, exist_ok=True)
    with (ROOT / RUN / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def shown() -> str:
    return run("nv", "config", "show")


def unconfirmed() -> str | None:
    revisions = json.loads(run("nv", "config", "revision", "-o", "json"))
    return next((name for name, one in revisions.items() if one.get("state") == "confirm"), None)


def own_trial(revision: str | None) -> Json | None:
    """`idle` marks one that changed nothing, and so has no revision. It is there to be saved."""
    record: Json | None = json.loads(text(RECORD) or "null")
    if record and record.get("idle"):
        return record if revision is None and time.monotonic() < record["deadline"] else None
    return record if record and revision and record.get("revision", revision) == revision else None


def forget() -> None:
    (ROOT / RECORD).unlink(missing_ok=True)


def read(request: Json) -> Json:
    revision = unconfirmed()
    record = own_trial(revision)
    trial: Json | None = {"name": f"revision {revision}", "seconds_left": None} if revision else None
    if record:
        left = record["deadline"] - time.monotonic()
        # Long after its time, a trial's timer must have died.
        trial = {"name": record["name"], "seconds_left": max(left, 0.1) if left > -SETTLE_S else 0}
    else:
        forget()
    routing = text("etc/frr/frr.conf")
    instance = re.search(r"(?ms)^router bgp \S+(?: vrf default)? *$(.*?)(?=^router |\Z)", routing)
    passwords = re.findall(r"(?m)^ *neighbor (\S+) password (\S+) *$", instance[1]) if instance else []
    return {
        "trial": trial,
        "running": shown(),
        "startup": text(STARTUP),
        "on_trial": record["new"] if record else None,
        "hashes": {line.split(":")[0]: line.split(":")[1] for line in text("etc/shadow").splitlines() if ":" in line},
        "bgp_passwords": {} if "password-obfuscation" in routing else dict(passwords),
        "hostname": socket.gethostname(),
        "serial": serial(),
        "backups": sorted(path.stem for path in (ROOT / BACKUPS).glob("*.json")),
    }


def serial() -> str | None:
    with suppress(RefusedError, ValueError, LookupError, TypeError):
        return str(json.loads(run("decode-syseeprom", "-j"))["tlv"]["Serial Number"]["value"])
    return None


def detach() -> None:
    """Whatever root has pending is set aside. The command fails when there is nothing."""
    with suppress(RefusedError):
        run("nv", "config", "detach")


def stage(patches: list[str]) -> None:
    detach()
    for patch in patches:
        path = save(f"{RUN}/patch.yaml", patch)
        try:
            run("nv", "config", "patch", path)
        finally:
            Path(path).unlink()


def start(request: Json) -> Json:
    revision = unconfirmed()
    if revision or own_trial(revision):
        raise RefusedError("another change is on trial")
    before, startup, seconds = shown(), text(STARTUP), request["seconds"]
    if before != request["running"]:
        raise RefusedError("its config has changed since it was read")
    record = {key: request[key] for key in ("name", "old", "new")}
    record.update(before=before, deadline=time.monotonic() + seconds)
    save(RECORD, json.dumps(record))
    try:
        if request["patches"]:
            stage(request["patches"])
            run("nv", "config", "apply", "--assume-yes", "--confirm", f"{seconds}s")
    except RefusedError:
        detach()
        raise
    finally:
        # With auto-save, NVUE may have saved what nobody has confirmed, and a reboot would keep it.
        if startup and text(STARTUP) != startup:
            save(STARTUP, startup)
    record.update(revision=unconfirmed(), after=shown(), deadline=time.monotonic() + seconds)
    if record["revision"] is None and record["after"] != before:
        raise RefusedError("NVUE applied the change without its timer")
    save(RECORD, json.dumps({**record, "idle": record["revision"] is None}))
    return {}


def settle(record: Json, verdict: str, outcome: str) -> None:
    if record.get("idle"):
        return
    run("nv", "config", "apply", str(unconfirmed()), verdict)
    deadline = time.monotonic() + SETTLE_S
    while unconfirmed() or shown() != outcome:
        if time.monotonic() > deadline:
            raise RefusedError(f"after `nv config apply {verdict}` it does not run the config that it should")
        time.sleep(POLL_S)


def confirm(request: Json) -> Json:
    record = own_trial(unconfirmed())
    if not record or record["name"] != request["name"] or "after" not in record:
        raise RefusedError("the trial is over")
    # First, so that a confirmed push never lacks its way back.
    kept = request["keep_backup"] and save(f"{BACKUPS}/{record['name']}.json", json.dumps(record["old"]))
    try:
        settle(record, "--confirm-yes", record["after"])
    except RefusedError:
        if kept:
            Path(kept).unlink()
        raise
    forget()
    run("nv", "config", "save")
    for stale in sorted((ROOT / BACKUPS).glob("*.json"))[:-KEPT_BACKUPS]:
        stale.unlink()
    return {}


def abort(request: Json) -> Json:
    record = own_trial(unconfirmed())
    if record and record["name"] == request["name"]:
        settle(record, "--confirm-no", record["before"])
        forget()
    return {}


def backup(request: Json) -> Json:
    return {"files": json.loads(text(f"{BACKUPS}/{Path(request['name']).name}.json") or "null")}


def main(request: Json) -> Json:
    action = {"read": read, "start": start, "confirm": confirm, "abort": abort, "backup": backup}[request["action"]]
    try:
        with turn():
            return action(request)
    except RefusedError as refusal:
        return {"error": str(refusal)}
