from contextlib import ExitStack

import pytest

from tests.lab.running import RunningLab
from tests.real_frr.harness import debian_root


@pytest.fixture
def lab(cli, tmp_path, monkeypatch):
    """Start the product's lab for an intent. It is taken down however the test ends."""
    debian_root()
    monkeypatch.setenv("RAILWRIGHT_LABS", str(tmp_path / "labs"))
    with ExitStack() as stack:

        def start(content, *options, file="cluster.yaml"):
            running = RunningLab(cli, tmp_path / file, content)
            stack.callback(running.stop)
            running.ok("lab", "up", *options)
            return running

        yield start
