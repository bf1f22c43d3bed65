"""Find the Debian root of the lab, and end whatever a test started in it."""

from contextlib import ExitStack

import pytest

from tests.real_frr.harness import Machine, debian_root


@pytest.fixture
def machine():
    """Start a machine by name."""
    root = debian_root()
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(Machine(root, name))
