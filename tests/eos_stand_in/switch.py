"""One stand-in switch: its configs, flash, config sessions and faults."""

import threading
import time
from copy import deepcopy
from dataclasses import dataclass, field

from tests.eos_stand_in import config as configs

MOST_PENDING_SESSIONS = 5


@dataclass
class Faults:
    """All but `locks_out` and `dead` are patterns. Those named `*_at` and `refuses` are tried on each command."""

    rejects: str | None = None  # config lines
    refuses: str | None = None
    hangs_at: str | None = None
    dies_at: str | None = None
    dies_after: str | None = None
    timer_fires_at: str | None = None
    locks_out: bool = False  # for as long as a commit timer runs
    dead: bool = False


@dataclass
class Session:
    config: dict
    state: str = "pending"
    terminals: int = 0


@dataclass
class Timer:
    session: str
    old: dict
    expiry: float
    thread: threading.Timer


@dataclass
class Switch:
    """`readings` holds counters and optical power by port, each a number or an iterator of numbers."""

    ports: list[str]
    model: str = "DCS-7060X6-64PE-F"
    serial: str = "STANDIN0001"
    release: tuple[int, int] = (4, 34)
    packet_bytes: int = 32768
    faults: Faults = field(default_factory=Faults)
    flash: dict[str, str] = field(default_factory=dict)
    sessions: dict[str, Session] = field(default_factory=dict)
    readings: dict[str, dict] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    commits: int = 0
    timer: Timer | None = None

    def __post_init__(self):
        self.lock = threading.RLock()
        self.booted = time.time() - 5000
        self.running = configs.blank(self.ports)

    @property
    def hostname(self):
        return configs.value(self.running, "hostname") or "localhost"

    @property
    def is_virtual(self):
        return "EOS" in self.model

    @property
    def is_reachable(self):
        return not (self.faults.dead or (self.faults.locks_out and self.timer))

    def text(self):
        return configs.printed(self.running)

    def with_header(self, first_line):
        return f"{first_line}\n! device: {self.hostname} ({self.model}, EOS-4.{self.release[1]}.1F)\n!\n{self.text()}"

    def configure(self, text, *, replace=False, save=False):
        """As someone at the console would."""
        with self.lock:
            changed = configs.blank(self.ports) if replace else deepcopy(self.running)
            said = configs.load(changed, text)
            assert not [line for line in said if line.startswith("%")], said
            self.running = changed
            if save:
                self.save()

    def save(self):
        self.flash["startup-config"] = self.with_header(f"! Startup-config last modified at {time.ctime()} by admin")

    def reboot(self):
        with self.lock:
            self.stop_timer()
            self.sessions.clear()
            self.configure(self.flash.get("startup-config", ""), replace=True)
            self.faults = Faults()

    def enter(self, name):
        """This and the next two return an error, or None."""
        if name in self.sessions:
            return None if self.sessions[name].state == "pending" else f"% Cannot enter session {name} (completed)"
        if sum(session.state == "pending" for session in self.sessions.values()) >= MOST_PENDING_SESSIONS:
            return "% Maximum number of pending sessions has been reached."
        self.sessions[name] = Session(deepcopy(self.running))
        return None

    def commit(self, name, seconds=None):
        if self.timer and self.timer.session != name:
            return f"% Cannot commit: another session {self.timer.session} is pending commit timer"
        if self.timer:
            self.stop_timer()
            return None
        if error := self.enter(name):
            return error
        if seconds:
            thread = threading.Timer(seconds, self.abort, [name])
            thread.daemon = True
            self.timer = Timer(name, self.running, time.time() + seconds, thread)
            thread.start()
        self.running, self.commits = self.sessions[name].config, self.commits + 1
        self.sessions = {other: session for other, session in self.sessions.items() if session.state == "pending"}
        self.sessions[name].state = "completed"
        return None

    def abort(self, name):
        with self.lock:
            if self.timer and self.timer.session == name:
                self.running = self.timer.old
                self.stop_timer()
            elif name not in self.sessions or self.sessions[name].state != "pending":
                return f"% Session {name} is not pending"
            del self.sessions[name]
            return None

    def stop_timer(self):
        if self.timer:
            self.timer.thread.cancel()
            self.timer = None
