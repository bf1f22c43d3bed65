"""The stand-in's command line, for one login."""

import json
import re
from contextlib import suppress

from passlib.hash import sha512_crypt

from tests.eos_stand_in import config as configs
from tests.eos_stand_in.shows import NEED_A_CHIP, Shows

_COPIED = "Copy completed successfully."


class Cli:
    def __init__(self, fabric, name, channel, user):
        self._switch, self._shows, self._channel = fabric.switches[name], Shows(fabric, name), channel
        self._typed, self._session = b"", None
        running = self._switch.running
        is_admin = (configs.value(running, f"username {user}") or "").startswith("privilege 15")
        self._privileged = is_admin and "aaa authorization exec default local" in running

    def serve(self):
        with suppress(EOFError, OSError):
            self._send("Last login: Thu Jan  1 00:00:00 2026 from 127.0.0.1\n")
            while True:
                mode = f"(config-s-{self._session[:6]})" if self._session else ""
                self._send(f"{self._switch.hostname}{mode}{'#' if self._privileged else '>'}")
                command = self._input(b"\n").strip()
                self._send(command + "\n")
                self._send(f"{output.rstrip()}\n" if (output := self._with_faults(command)) else "")
        with self._switch.lock:
            self._leave()

    def _send(self, text):
        data, size = text.replace("\n", "\r\n").encode(), self._switch.packet_bytes
        for start in range(0, len(data), size):
            self._channel.sendall(data[start : start + size])

    def _input(self, end):
        while end not in self._typed:
            if not (more := self._channel.recv(65536)):
                raise EOFError
            self._typed += more
        text, _, self._typed = self._typed.partition(end)
        return text.decode()

    def _with_faults(self, command):
        switch, faults = self._switch, self._switch.faults

        def at(pattern):
            return pattern and re.search(pattern, command)

        switch.commands.append(command)
        if at(faults.hangs_at):
            self._input(b"never typed")
        if at(faults.timer_fires_at) and switch.timer:
            switch.abort(switch.timer.session)
        faults.dead |= bool(at(faults.dies_at))
        if not switch.is_reachable:
            raise EOFError
        output = f"% Authorization denied for command '{command}'" if at(faults.refuses) else self._run(command)
        faults.dead |= bool(at(faults.dies_after))
        if not switch.is_reachable:
            raise EOFError
        return output

    def _run(self, command):
        unprivileged = {"": "", "terminal length 0": "Pagination disabled.", "terminal width 511": "Width set to 511."}
        if command in unprivileged:
            return unprivileged[command]
        if command == "enable":
            return self._enable()
        if not self._privileged:
            return "% Invalid input (privileged mode required)"
        if self._session and command == "copy terminal: session-config":
            return self._paste()
        with self._switch.lock:
            for pattern, action in self._commands():
                if match := re.fullmatch(pattern, command):
                    return action(*match.groups())
        return "% Invalid input"

    def _commands(self):
        switch = self._switch
        yield r"(show .*?) \| json(?: revision \d)?", self._json
        yield "show running-config", self._running
        yield "show startup-config", lambda: self._more("startup-config")
        yield r"more flash:(\S+)", self._more
        yield "dir flash:", self._dir
        yield r"copy (running-config|flash:\S+) flash:(\S+)", self._copy
        yield r"delete flash:(\S+)", lambda name: None if switch.flash.pop(name, None) else "% Error deleting file"
        yield "write memory", lambda: switch.save() or _COPIED
        yield r"configure session (\S+)", self._enter
        yield r"configure session (\S+) commit", switch.commit
        yield r"configure session (\S+) abort", switch.abort
        yield r"no configure session (\S+)", lambda name: switch.sessions.pop(name, None) and None
        if self._session:
            yield "rollback clean-config", self._clean
            yield r"commit timer (\d\d):([0-5]\d):([0-5]\d)", self._commit_with_timer
            yield "end", self._leave

    def _enable(self):
        stored = configs.value(self._switch.running, "enable password sha512")
        for _ in range(3 if stored and not self._privileged else 0):
            self._send("Password: ")
            typed = self._input(b"\n")
            self._send("\n")
            if sha512_crypt.verify(typed, stored):
                break
        else:
            if stored and not self._privileged:
                return "% Bad passwords"
        self._privileged = True
        return None

    def _json(self, command):
        if self._switch.is_virtual and any(word in command for word in NEED_A_CHIP):
            return "% Unavailable command (not supported on this hardware platform)"
        shown = self._shows.of(command)
        return "% Invalid input" if shown is None else json.dumps(shown, indent=4)

    def _running(self):
        return self._switch.with_header("! Command: show running-config")

    def _more(self, name):
        return self._switch.flash.get(name, f"% Error displaying flash:/{name} (No such file or directory)")

    def _dir(self):
        rows = [
            f"       -rw-  {len(text):10}           Jan 1 00:00  {name}" for name, text in self._switch.flash.items()
        ]
        return "\n".join(["Directory of flash:/", "", *rows, "", "3440762880 bytes total (2000000000 bytes free)"])

    def _copy(self, source, name):
        text = self._running() if source == "running-config" else self._more(source.removeprefix("flash:"))
        if text.startswith("%"):
            return text
        self._switch.flash[name] = text
        return _COPIED

    def _enter(self, name):
        if not (error := self._switch.enter(name)):
            self._session = name
            self._switch.sessions[name].terminals += 1
        return error

    def _leave(self):
        if session := self._switch.sessions.get(self._session):
            session.terminals -= 1
        self._session = None

    def _clean(self):
        self._switch.sessions[self._session].config = configs.blank(self._switch.ports)

    def _paste(self):
        self._send("enter input line by line; when done enter one or more control-d\n")
        text = self._input(b"\x04")
        self._send(text)
        said = configs.load(self._switch.sessions[self._session].config, text, self._switch.faults.rejects)
        return "\n".join([*said, _COPIED])

    def _commit_with_timer(self, hours, minutes, seconds):
        error = self._switch.commit(self._session, int(hours) * 3600 + int(minutes) * 60 + int(seconds))
        return error or self._leave()
