"""The `containerlab` program, and what it says is deployed."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from railwright.lab.problems import LabError, lab_failed
from railwright.model.problems import Problem

_RUNTIMES = ("docker", "podman")
# containerlab takes any flag from a CLAB_ variable, `destroy --all` among them.
_HARMLESS_VARIABLES = ("CLAB_TIMEOUT", "CLAB_VERSION_CHECK", "CLAB_OWNER")
_INSPECT_TIMEOUT_S = 120
_LINES_SHOWN = 6


class DeployedContainer(NamedTuple):
    """`address` is on the management network, and empty without one."""

    lab: str
    topology: Path
    name: str
    kind: str
    running: bool
    address: str


def is_installed() -> bool:
    return shutil.which("containerlab") is not None


def require_containerlab() -> None:
    if not is_installed():
        fix = "install it, or leave out `--backend containerlab` for the built-in lab, which needs no containers"
        raise LabError(Problem("LAB001", "the lab cannot run here", "containerlab is not installed", fix))


def runtimes() -> list[str]:
    """Those that a lab may run on, the likeliest first."""
    if chosen := os.environ.get("CLAB_RUNTIME"):
        return [chosen]
    return [runtime for runtime in _RUNTIMES if shutil.which(runtime)] or [_RUNTIMES[0]]


def entering(runtime: str, container: str, *, terminal: bool = False) -> list[str]:
    """The words that run a program in the container, with its standard input open."""
    return [runtime, "exec", "-it" if terminal else "-i", container]


def containerlab(runtime: str, action: str, *arguments: str, fix: str, timeout_s: float | None = None) -> str:
    require_containerlab()
    return output_of(["containerlab", action, "--runtime", runtime, *arguments], fix, timeout_s)


def output_of(command: list[str], fix: str, timeout_s: float | None, failed: str = "") -> str:
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("CLAB_") or name in _HARMLESS_VARIABLES
    }
    failed = failed or f"`{' '.join(command[:2])}` failed"
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=environment,
            timeout=timeout_s,
        )
    except subprocess.TimeoutExpired as late:
        raise lab_failed(failed, f"it gave no answer within {late.timeout:.0f} s", fix) from None
    except OSError as error:
        raise lab_failed(failed, str(error.strerror), fix) from None
    if done.returncode:
        said = [" ".join(line.split()) for line in (done.stderr or done.stdout).splitlines() if line.strip()]
        raise lab_failed(failed, " ".join(said[-_LINES_SHOWN:]) or f"it ended with status {done.returncode}", fix)
    return done.stdout


def deployed_containers(runtime: str) -> list[DeployedContainer]:
    """Of every lab on this machine, stopped ones too."""
    fix = f"check that {runtime} runs and that you may use it, or name another runtime in CLAB_RUNTIME"
    output = containerlab(runtime, "inspect", "--all", "--format", "json", fix=fix, timeout_s=_INSPECT_TIMEOUT_S)
    try:
        return parse_inspect(output)
    except (ValueError, LookupError, TypeError, AttributeError):
        cause = "it is not the JSON of any release that railwright knows"
        raise lab_failed("cannot read what `containerlab inspect` prints", cause, "check its version") from None


def parse_inspect(output: str) -> list[DeployedContainer]:
    """Up to 0.67 the one key is `containers`, and with no labs there is no JSON. Later each lab is a key."""
    if output.strip() in ("", "[]", "no containers found"):
        return []
    return [
        DeployedContainer(
            lab=entry["lab_name"],
            # The older key is relative to where the program ran, which is here.
            topology=Path(entry.get("absLabPath") or entry.get("labPath", "")).resolve(),
            name=entry["name"],
            kind=entry.get("kind", ""),
            running=entry.get("state") == "running",
            address=_address(entry.get("ipv4_address")) or _address(entry.get("ipv6_address")),
        )
        for entries in json.loads(output).values()
        for entry in entries or ()
    ]


def _address(with_length: str | None) -> str:
    return "" if with_length in (None, "N/A") else str(with_length).partition("/")[0]
