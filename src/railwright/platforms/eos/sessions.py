"""Config sessions: load a whole config, and run it under the switch's commit timer."""

import re
from typing import NamedTuple

from railwright.configtree.secrets import masked
from railwright.model.access import DeviceError, UnreachableError
from railwright.platforms.eos.terminal import CHANGING, Terminal

_LONGEST_LINE = 4000  # a terminal drops what follows 4,095 bytes
_EDITS_THE_LINE = re.compile(r"[\x00\x03\x04\x0d\x0f\x11-\x13\x15-\x17\x1a\x1c\x7f]")
_COPIED = "Copy completed successfully"
_FIRST_EPOCH_TIME = 1e9
_LONGEST_TIMER_S = 24 * 3600 - 1


class Sessions(NamedTuple):
    """`timed` is the one whose commit timer runs. Someone is still inside those that are `in_use`."""

    names: frozenset[str]
    pending: frozenset[str]
    in_use: frozenset[str]
    timed: str | None
    expiry: float | None


def sessions_on(terminal: Terminal) -> Sessions:
    shown = terminal.show("show configuration sessions detail")
    sessions = shown.get("sessions", {})
    # From EOS 4.32 on, such a session shows as committed, and the timer has keys of its own.
    timed, expiry = shown.get("commitTimerSessionName"), shown.get("commitTimerExpireTime")
    for name, session in sessions.items():
        if session.get("state") == "pendingCommitTimer":
            timed, expiry = name, session.get("commitBy")
    return Sessions(
        names=frozenset(sessions),
        pending=frozenset(name for name, session in sessions.items() if session.get("state") == "pending"),
        in_use=frozenset(name for name, session in sessions.items() if session.get("instances")),
        timed=timed or None,
        expiry=expiry,
    )


def seconds_left(expiry: float | None, booted: float | None, uptime: float | None) -> float | None:
    """By the switch's own clock. Some releases count the expiry from boot, and others from 1970."""
    if expiry is None or expiry < 0 or uptime is None:
        return None
    if expiry < _FIRST_EPOCH_TIME:
        return max(expiry - uptime, 0)
    return None if booted is None else max(expiry - booted - uptime, 0)


def pasted_form(config: str) -> str:
    """Without `end`, which leaves the session. Raises `DeviceError` for what a terminal would not pass on as it is."""
    body, _, last = config.rstrip().rpartition("\n")
    if last != "end":
        raise DeviceError("the config to load is cut short: it has no `end`")
    for number, line in enumerate(body.split("\n"), start=1):
        if _EDITS_THE_LINE.search(line) or len(line.encode(errors="replace")) > _LONGEST_LINE:
            raise DeviceError(f"line {number} of the config is too long for a terminal, or holds a control character")
    return body + "\n"


def commit_with_timer(terminal: Terminal, session: str, text: str, seconds: int) -> None:
    if not 0 < seconds <= _LONGEST_TIMER_S:
        raise DeviceError("its commit timer takes from a second to less than a day")
    terminal.run(f"configure session {session}")
    try:
        terminal.run("rollback clean-config", CHANGING)
        _load(terminal, text)
        terminal.run(f"commit timer {seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}", CHANGING)
    except UnreachableError:
        raise
    except DeviceError:
        # A refused commit may or may not have left the session's mode.
        terminal.answer("end")
        if session in sessions_on(terminal).names:
            terminal.answer(f"configure session {session} abort", CHANGING)
        raise


def _load(terminal: Terminal, text: str) -> None:
    lines = text.split("\n")
    own = set(lines)

    def errors(output: str) -> list[str]:
        """The text comes back as an echo, and a banner's line may look like an error."""
        replies = (line for line in output.split("\n") if line not in own)
        return [found[1] for line in replies if (found := re.search(r"(?:^|(?=.* at line \d+$))% ?(.*)", line))]

    def is_whole(output: str) -> bool:
        return "(config-s" in output.rpartition("\n")[2] and (_COPIED in output or bool(errors(output)))

    # EOS goes on after a line that it rejects, and still says that the copy succeeded.
    if not (found := errors(terminal.paste("copy terminal: session-config", text, is_whole))):
        return
    more = f", and {len(found) - 1} more" if found[1:] else ""
    place = re.fullmatch(r"(.*) at line (\d{1,7})", found[0])
    if not place or not 0 < int(place[2]) <= len(lines):
        raise DeviceError(f"it rejected the config: {masked(_without_token(found[0]))}{more}")
    line = masked(lines[int(place[2]) - 1].strip())
    raise DeviceError(f"it rejected `{line}` ({masked(_without_token(place[1]))}){more}")


def _without_token(error: str) -> str:
    """The word that EOS quotes could be a secret."""
    return re.sub(r" ?\(at token .*\)", "", error)
