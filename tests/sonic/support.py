import json

import pytest

from railwright.model.problems import RailwrightError
from tests.support.intents import files_of, plan_of
from tests.support.linting import small


def sonic(backend=None, **top):
    return small({"switch": "sn5600", "platform": "sonic"} | (backend or {}), **top)


def database(content, name="leaf001"):
    return json.loads(files_of(content, only=[name])[f"configs/{name}/config_db.json"])


def notices(content):
    return "\n".join(map(str, plan_of(content).notices))


def error(content):
    with pytest.raises(RailwrightError) as raised:
        files_of(content)
    return str(raised.value)
