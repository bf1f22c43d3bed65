from contextlib import ExitStack, closing

import pytest

from railwright.platforms.eos import Eos
from tests.eos_stand_in.fabric import Fabric, small


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def fabric_of(stack):
    return lambda content: stack.enter_context(Fabric(content))


@pytest.fixture
def fabric(fabric_of):
    return fabric_of(small())


@pytest.fixture
def leaf(fabric):
    return fabric.switches["leaf001"]


@pytest.fixture
def connect(stack):
    def connected(fabric, name="leaf001", **changes):
        return stack.enter_context(closing(Eos().driver().connect(fabric.endpoint(name, **changes))))

    return connected
