"""The process that holds a lab.

It has its own processes, mounts and network, and every node lives inside those. The machine itself gains no
interface, mount or named namespace, and when the hub ends the kernel clears away all that the lab made.
"""

import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from railwright.lab.problems import SYSTEM_PATH, lab_failed

ENVIRONMENT = {"PATH": SYSTEM_PATH, "LC_ALL": "C"}
BRIDGE = "management"
_START_TIMEOUT_S = 30
_STOP_TIMEOUT_S = 120

# The record is written before anything else exists, so no crash can leave a lab that `down` does not find.
_START = """
echo "$$ $(cut -d' ' -f22 /proc/$$/stat) $(cat /proc/sys/kernel/random/boot_id)" >"$1.new" && mv "$1.new" "$1"
exec unshare --net --mount --propagation slave --pid --fork --kill-child --mount-proc sh -ec "$2" railwright-lab "$3"
"""
_INIT = f"""
cd "$1"; mount -t tmpfs -o mode=755 lab /run; mkdir /run/root /run/nodes
mount --no-canonicalize --bind . /run/root; cd /
ip link set lo up; ip link add {BRIDGE} address 02:00:00:00:00:01 type bridge; ip link set {BRIDGE} up
: >/run/ready; set +e
while :; do sleep 86400 & wait; done
"""


@dataclass(frozen=True, slots=True)
class Hub:
    pid: int

    @staticmethod
    def find(record: Path) -> "Hub | None":
        """A number alone could by now be another process's, so its start time and the boot must match too."""
        try:
            pid, started, boot = record.read_text().split()
            state, *fields = Path("/proc", pid, "stat").read_text().rpartition(")")[2].split()
        except (FileNotFoundError, ProcessLookupError, ValueError):
            return None
        same = fields[18] == started and boot == Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return Hub(int(pid)) if same and state != "Z" else None

    @staticmethod
    def start(record: Path, root: Path) -> "Hub":
        log = record.with_suffix(".log")
        with log.open("wb") as stream:
            command = ["setsid", "--fork", "sh", "-c", _START, "start", str(record), _INIT, str(root)]
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=stream, stderr=stream, env=ENVIRONMENT, cwd="/")
        deadline = time.monotonic() + _START_TIMEOUT_S
        while not (said := log.read_text(errors="replace").strip()) and time.monotonic() < deadline:
            if (hub := Hub.find(record)) and hub.is_ready():
                return hub
            time.sleep(0.02)
        fix = "the lab needs to make namespaces and mounts; in a container, run that with --privileged"
        raise lab_failed("cannot start the lab", said.split("\n")[0] or "it did not start in time", fix)

    def is_ready(self) -> bool:
        """Until it has its own mounts, its /run is the machine's."""
        try:
            return not self.path("/run").samefile("/run") and self.path("/run/ready").exists()
        except OSError:
            return False

    def path(self, inside: str) -> Path:
        return Path(f"/proc/{self.pid}/root{inside}")

    @property
    def network_namespace(self) -> Path:
        return Path(f"/proc/{self.pid}/ns/net")

    def entering(self) -> list[str]:
        return ["nsenter", f"--target={self.pid}", "--net", "--mount", f"--pid=/proc/{self.pid}/ns/pid_for_children"]

    def run(self, script: str, arguments: Sequence[str] = (), *, doing: str) -> str:
        command = [*self.entering(), "sh", "-es", "--", *arguments]
        done = subprocess.run(command, input=script, capture_output=True, text=True, env=ENVIRONMENT, cwd="/")
        if done.returncode:
            raise lab_failed(f"cannot {doing}", "; ".join(done.stderr.strip().split("\n")[:2]))
        return done.stdout

    def stop(self, record: Path) -> None:
        """Returns when every process of the lab is gone."""
        handles = []
        try:
            for pid in (self.pid, *self._first_process()):
                handles.append(os.pidfd_open(pid))
        except ProcessLookupError:
            pass
        try:
            # Only with the handles open is it certain that these numbers stay those of the lab.
            if Hub.find(record) == self:
                for handle in reversed(handles):
                    _kill(handle)
        finally:
            for handle in handles:
                os.close(handle)

    def _first_process(self) -> list[int]:
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self.pid:
                    found.append(int(stat.parent.name))
            except (OSError, IndexError):
                continue
        return found


def _kill(handle: int) -> None:
    try:
        signal.pidfd_send_signal(handle, signal.SIGKILL)
    except ProcessLookupError:
        return
    ended = select.poll()
    ended.register(handle, select.POLLIN)
    if not ended.poll(_STOP_TIMEOUT_S * 1000):
        raise lab_failed("the lab is not wholly down", "its processes do not end", "run `railwright lab down` again")
