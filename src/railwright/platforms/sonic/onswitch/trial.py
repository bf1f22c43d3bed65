"""Try a config on a SONiC switch, which has no timer of its own. The guardian is that of any Linux switch.

Only the running database and the running FRR change, so a reboot brings the old config back.
"""

from __future__ import annotations

import json
import re
import time
from pathlib import Path
from typing import Any

from railwright.platforms.frr.onswitch.reading import in_each_namespace, output, parsed, text
from railwright.platforms.frr.onswitch.trial import RUN, FailureError, Trial, run, save
from railwright.platforms.frr.onswitch.trial import main as guarded
from railwright.platforms.sonic.onswitch.accounts import NAMES, read_accounts, set_accounts, wanted_accounts
from railwright.platforms.sonic.onswitch.routing import FOLDER, change_to, feed, lines_of, running_lines

SAVED = Path("/etc/sonic/config_db.json")
_UNDO_TIMEOUT_S = 900
_LONGEST_QUOTE = 400

Json = dict[str, Any]


def ports_up() -> set[str]:
    links = [link for own in in_each_namespace("ip", "link").values() for link in own]
    return {link["ifname"] for link in links if link["ifname"].startswith("Ethernet") and "LOWER_UP" in link["flags"]}


def running_database() -> Json:
    return dict(parsed("sonic-cfggen", "-d", "--print-data") or {})


def without_moving_interfaces(old: Json, new: Json) -> tuple[Json, set[str]]:
    """intfmgrd ignores a new VRF on an interface that exists, and would leave a server in its old tenant."""
    between, moving = dict(old), set()
    for table in ("INTERFACE", "VLAN_INTERFACE"):
        rows, wanted = old.get(table, {}), new.get(table, {})
        moving |= {
            key for key in rows.keys() & wanted.keys() if rows[key].get("vrf_name") != wanted[key].get("vrf_name")
        }
        between[table] = {key: row for key, row in rows.items() if key.partition("|")[0] not in moving}
    return {table: rows for table, rows in between.items() if rows}, moving


def wait_until_gone(interfaces: set[str], deadline: float) -> None:
    """As `config interface vrf bind` does."""
    for name in sorted(interfaces):
        while (output("sonic-db-cli", "STATE_DB", "KEYS", f"INTERFACE_TABLE|{name}") or "").strip():
            if time.monotonic() > deadline:
                raise FailureError(f"{name} did not leave its VRF in time")
            time.sleep(0.2)


class SonicTrial(Trial):
    def config(self, deadline: float, database: str, *words: str) -> None:
        """`{}` among the words stands for a file that holds the database, which is standard input too."""
        source, log = RUN / "config_db.json", RUN / "config.log"
        save(source, database)
        command = [word.format(source) for word in words]
        try:
            run(deadline, "sh", "-c", f'exec config "$@" <{source} >{log} 2>&1', "config", *command)
        except FailureError as error:
            # It prints the whole change first, and its reason last.
            said = "\n".join([line for line in text(log).splitlines() if line.strip()][-2:])
            for secret in self.record["hidden"]:
                said = said.replace(secret, "********")
            ended = "did not finish in time" if "in time" in str(error) else f"failed:\n{said[-_LONGEST_QUOTE:]}"
            raise FailureError(f"config {words[0]} {ended}") from None
        finally:
            source.unlink()
            log.unlink(missing_ok=True)

    def replace(self, files: dict[str, str], deadline: float) -> None:
        command = ("replace", "--ignore-non-yang-tables", "{}")
        between, moving = without_moving_interfaces(running_database(), json.loads(files["config_db.json"]))
        if moving:
            self.config(deadline, json.dumps(between), *command)
            wait_until_gone(moving, deadline)
        self.config(deadline, files["config_db.json"], *command)

    def reload(self, files: dict[str, str], deadline: float, source: str) -> None:
        try:
            self.config(deadline, files["config_db.json"], "reload", "-y", "-f", source)
            self.wait_for_routing(deadline)
        finally:
            self.restore_routing_files()

    def wait_for_routing(self, deadline: float) -> None:
        """fpmsyncd starts once the daemons are up. A one-shot program then gives them the saved config."""
        while True:
            # Its status is a failure whenever any program has ended, as the one-shot ones have.
            programs = output("sh", "-c", "docker exec bgp supervisorctl status || :") or ""
            if re.search(r"fpmsyncd +RUNNING", programs) and not re.search(r"vtysh_b +(?! |EXITED)", programs):
                return
            if time.monotonic() > deadline:
                raise FailureError("FRR did not start again in time")
            time.sleep(1)

    def restore_routing_files(self) -> None:
        """When its mode changes, the container deletes or overwrites the files of the old one."""
        for name, content in self.record["routing_files"].items():
            if not (FOLDER / name).exists() or text(FOLDER / name) != content:
                self.save_like(FOLDER / name, content)

    def save_like(self, path: Path, content: str) -> None:
        like = (path if path.exists() else path.parent).stat()
        most = 0o660 if path.parent == FOLDER else 0o666  # FRR's hold the BGP password
        save(path, content, like.st_mode & most, (like.st_uid, like.st_gid))

    def apply(self) -> None:
        deadline, accounts, up = self.record["deadline"], wanted_accounts(self.new), ports_up()
        feed(self.new["frr.conf"], deadline, "--dryrun")
        self.note(
            touched=True,
            accounts=read_accounts(list(accounts)),
            names=text(NAMES),
            routing_files={path.name: text(path) for path in FOLDER.glob("*.conf") if path.name != "vtysh.conf"},
        )
        if self.record["reload"]:
            self.reload(self.new, deadline, "{}")
        elif "config_db.json" in self.changed:
            self.replace(self.new, deadline)
        if self.record["reload"] or "frr.conf" in self.changed:
            change_to(self.new["frr.conf"], deadline, afresh=self.record["reload"])
        if self.changed & {"users", "passwords"}:
            set_accounts(accounts, "".join(f"{name}\n" for name in accounts), deadline)
        if self.record["reload"]:
            self.wait_for_ports(up, deadline)

    def wait_for_ports(self, were_up: set[str], deadline: float) -> None:
        """Optics take longer than the health check waits. Whether one stays down is for that check to judge."""
        ports = json.loads(self.new["config_db.json"]).get("PORT", {})
        expected = {name for name in were_up if ports.get(name, {}).get("admin_status") == "up"}
        until = (time.monotonic() + deadline) / 2
        while not expected <= ports_up() and time.monotonic() < until:
            time.sleep(1)

    def commit(self, keep_backup: bool) -> None:
        if keep_backup:
            self.back_up()
        saved = text(SAVED)
        self.save_like(FOLDER / "frr.conf", self.new["frr.conf"])
        try:
            # A drain leaves the database alone. `config save` would write the same, but not in one step.
            if keep_backup or "config_db.json" in self.changed:
                if not (database := running_database()):
                    raise FailureError("sonic-cfggen cannot read the database")
                self.save_like(SAVED, json.dumps(database, indent=4, sort_keys=True) + "\n")
        except (FailureError, OSError):
            if text(SAVED) == saved:
                self.restore_routing_files()
            raise

    def undo(self) -> list[str]:
        """Every step is tried, whatever became of those before it."""
        if not self.record.get("touched"):
            return []
        deadline, failures = time.monotonic() + _UNDO_TIMEOUT_S, []
        for step in (self.undo_accounts, self.undo_database, self.undo_routing):
            try:
                step(deadline)
            except (FailureError, OSError, ValueError, KeyError) as error:
                failures.append(str(error))
        return failures

    def undo_accounts(self, deadline: float) -> None:
        if self.changed & {"users", "passwords"}:
            set_accounts(self.record["accounts"], self.record["names"], deadline)

    def undo_database(self, deadline: float) -> None:
        if running_database() == json.loads(self.old["config_db.json"]) and output("vtysh", "-c", "show daemons"):
            return None
        if not self.record["reload"]:
            try:
                return self.replace(self.old, deadline)
            except FailureError:
                pass
        # From standard input it is not held to the YANG models, which what ran before need not pass.
        return self.reload(self.old, deadline, "/dev/stdin")

    def undo_routing(self, deadline: float) -> None:
        old = self.old["frr.conf"]

        def is_back() -> bool:
            lines = (running_lines(deadline), lines_of(old))
            now, then = (
                {line for line in one if len(line) > 1 or not line[0].startswith(("vrf ", "interface "))}
                for one in lines
            )
            return now == then

        try:
            if not is_back():
                change_to(old, deadline)
            if is_back():
                return
        except FailureError:
            pass
        # It starts with the saved file, to which whatever ran unsaved is then added.
        run(deadline, "sh", "-c", "systemctl reset-failed bgp; systemctl restart bgp")
        self.wait_for_routing(deadline)
        change_to(old, deadline)


def main(request: Json) -> Json:
    return guarded(request, SonicTrial)
