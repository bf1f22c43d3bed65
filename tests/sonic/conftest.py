from contextlib import ExitStack

import pytest

from railwright.platforms.registry import InstalledPlatforms
from tests.real_frr.harness import debian_root
from tests.sonic.lab import SonicLab, write_hardware


@pytest.fixture
def sonic_lab(cli, tmp_path, monkeypatch):
    """The lab runs the intent itself, and not its FRR twin. It is taken down however the test ends."""
    debian_root()
    monkeypatch.setenv("RAILWRIGHT_LABS", str(tmp_path / "labs"))
    monkeypatch.setattr("railwright.lab.twin.lab_platform", lambda: InstalledPlatforms().find("sonic"))
    write_hardware(tmp_path)
    with ExitStack() as stack:

        def start(content):
            running = SonicLab(cli, tmp_path / "cluster.yaml", content)
            stack.callback(running.stop)
            running.start()
            return running

        yield start
