"""What runs in the guest. It only acts and takes notes; the test, outside, judges them.

Every command runs in this one process, since Python is slow to start under emulation.
"""

import io
import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

from railwright.cli.main import main
from tests.guest.congestion import Route
from tests.lab.running import RunningLab

HERE = Path(__file__).parent
LEAVES = ("leaf001", "leaf002")
# Each burst's DSCP and packets. 26 is RoCE's by default, but not in this intent.
BURSTS = {"short": (34, 38), "long": (34, 150), "other": (26, 150)}


def cli(*words):
    with redirect_stdout(io.StringIO()) as out:
        status = main(list(words))
    print(f"{time.monotonic():.0f} s: railwright {' '.join(words)}: status {status}")
    return SimpleNamespace(status=status, out=out.getvalue(), err="")


def report(lab, *command):
    return json.loads(lab.run(*command, "--format", "json").out)


def vrfs(switch):
    """Each VRF device, with its members."""
    links = switch.json("ip -j link")
    return {
        vrf["ifname"]: sorted(link["ifname"] for link in links if link.get("master") == vrf["ifname"])
        for vrf in switch.json("ip -d -j link show type vrf")
        if vrf
    }


def observe():
    lab = RunningLab(cli, Path("intent.yaml").resolve(), (HERE / "intent.yaml").read_text())
    lab.ok("lab", "up", "--no-push")
    # Before the first push, so that it is ifupdown2 that runs the `lossless` script.
    lab["leaf001"].run("cat >/usr/local/sbin/dcb; chmod +x /usr/local/sbin/dcb", (HERE / "dcb").read_text())
    lab.ok("lab", "up")
    seen = {
        "vrfs": {name: vrfs(lab[name]) for name in LEAVES},
        "lab test": report(lab, "lab", "test"),
        "drift": report(lab, "drift"),
    }

    route = Route(lab, "gpu001", "leaf001", "gpu003")
    seen["bursts"] = {name: route.burst(*burst) for name, burst in BURSTS.items()}
    seen["verify"] = report(lab, "verify", "--only", "leaf001", "--watch", 0)
    return seen


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(observe()))
