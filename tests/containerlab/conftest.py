"""Put the stand-in for containerlab on the PATH, with runtimes that are the test's own."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from railwright.lab.root import is_built, root_folder
from tests.containerlab.stand_in import State
from tests.real_frr.harness import eventually, missing
from tests.support.paths import ROOT


class Host:
    """A machine with containerlab."""

    def __init__(self, home, monkeypatch):
        self.home = home
        self.programs = home / "bin"
        self.programs.mkdir()
        for name in [name for name in os.environ if name.startswith("CLAB_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("STAND_IN", str(home))
        python = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)}"
        self.install("containerlab", f'{python} -m tests.containerlab.stand_in "$@"')

    def install(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def uninstall(self, name):
        (self.programs / name).unlink()

    def state(self):
        """Changes are kept when it is used in a `with`."""
        return State(self.home)

    def containerlab(self, *arguments):
        subprocess.run(["containerlab", *map(str, arguments)], check=True)


@pytest.fixture
def host(tmp_path_factory, monkeypatch):
    """Nothing else is on its PATH, and no container starts."""
    host = Host(tmp_path_factory.mktemp("host"), monkeypatch)
    host.install("docker", "exit 0")
    monkeypatch.setenv("PATH", str(host.programs))
    return host


@pytest.fixture
def podman_host(monkeypatch):
    """Its podman has a store of its own, and so sees no container of the machine's."""
    podman, root = shutil.which("podman"), root_folder()
    if os.geteuid() or not (podman and shutil.which("runc")):
        missing("root, podman and runc")
    if not is_built(root):
        missing(f"the lab's Debian root in {root}")
    # podman refuses a long path for its sockets.
    with tempfile.TemporaryDirectory(prefix="clab") as home:
        host = Host(Path(home), monkeypatch)
        options = f"--root {home}/root --runroot {home}/run --tmpdir {home}/tmp --network-config-dir {home}/networks"
        options += " --storage-driver vfs --runtime runc --cgroup-manager cgroupfs --events-backend none"
        host.install("podman", f'exec {podman} {options} "$@"')
        monkeypatch.setenv("PATH", f"{host.programs}:{os.environ['PATH']}:/usr/sbin:/sbin")
        monkeypatch.setenv("CLAB_RUNTIME", "podman")
        with host.state() as state:
            state.root = str(root)
        yield host
        subprocess.run([host.programs / "podman", "rm", "--all", "--force", "--time=0"], capture_output=True)
        eventually(_unused, home)


def _unused(home):
    """podman tidies up after each container in the background, and makes its folders again to do so."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            assert f"{home}/root".encode() not in (process / "cmdline").read_bytes()
