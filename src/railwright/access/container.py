"""Run programs as root in a container, through its runtime's command line."""

import re
import subprocess
from collections.abc import Sequence

from railwright.model.access import Completed, Endpoint, UnreachableError

# A runtime's own failures have statuses that any program may have too. Only this line proves that the program ended.
_REPORTING = '"$@"; printf "\\nrailwright-status %d\\n" $? >&2'
_REPORT = re.compile(r"\nrailwright-status (\d+)\n")


class ContainerShell:
    def __init__(self, endpoint: Endpoint) -> None:
        self._enter = endpoint.container

    def run(self, command: Sequence[str], stdin: bytes, timeout_s: float) -> Completed:
        words = [*self._enter, "sh", "-c", _REPORTING, "sh", *command]
        try:
            # In a session of its own, so that Ctrl-C reaches railwright alone, as it does over SSH.
            done = subprocess.run(words, input=stdin, capture_output=True, timeout=timeout_s, start_new_session=True)
        except subprocess.TimeoutExpired:
            raise UnreachableError(f"it gave no answer within {timeout_s:.0f} s") from None
        except OSError as error:
            raise UnreachableError(f"cannot run {words[0]}: {error.strerror}") from None
        errors = done.stderr.decode(errors="replace")
        if reports := list(_REPORT.finditer(errors)):
            return Completed(int(reports[-1][1]), done.stdout, errors[: reports[-1].start()])
        said = errors.strip().splitlines()
        raise UnreachableError(f"its container does not answer: {said[-1]}" if said else "its container has stopped")

    def close(self) -> None:
        """Each command is a connection of its own."""
