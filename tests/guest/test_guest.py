"""What needs VRF devices and the RED qdisc, which many machines' kernels lack."""

import json
import sys

from tests.guest.congestion import FRAME_BYTES
from tests.guest.machine import run_in_guest

# Only against a guest that hangs: on a busy machine it is several times slower than on an idle one.
PATIENCE_S = 2400
# As in intent.yaml.
ECN_MIN_BYTES, ECN_MAX_BYTES = 40_000, 80_000
# RED's average trails the queue by a few packets, and a few leave while the burst is sent.
LAG_PACKETS = 8
MANAGEMENT, RED, BLUE = {"mgmt": ["eth0"]}, {"red": ["br10001", "swp1"]}, {"blue": ["br10002", "swp2"]}


def test_tenants_sit_on_vrf_devices_and_congestion_is_marked(tmp_path):
    """One test, so that parallel workers do not each boot a guest."""
    command = [sys.executable, "-m", "tests.guest.scenario", "/mnt/seen.json"]
    status, printed = run_in_guest(command, tmp_path, timeout_s=PATIENCE_S)
    assert status == 0, printed
    seen = json.loads((tmp_path / "shared/seen.json").read_text())

    assert_two_tenants(seen)
    assert_marks(seen["verify"], **seen["bursts"])


def assert_two_tenants(seen):
    assert seen["vrfs"] == dict.fromkeys(("leaf001", "leaf002"), MANAGEMENT | RED | BLUE)
    assert seen["drift"]["summary"] == {"clean": 4, "drifted": 0, "unreachable": 0}, seen["drift"]
    tested = seen["lab test"]
    assert tested["status"] == "pass", tested
    for server in ("gpu001", "gpu002", "gpu003", "gpu004"):
        checks = tested["devices"][server]["checks"]
        assert (checks["reach"]["status"], checks["isolation"]["status"]) == ("pass", "pass")


def assert_marks(verify, short, long, other):
    assert [burst["lost"] for burst in (short, long, other)] == [0, 0, 0]

    assert ECN_MIN_BYTES - LAG_PACKETS * FRAME_BYTES < short["depth_bytes"] < ECN_MIN_BYTES
    assert short["marked"] == []

    at_min, at_max = ECN_MIN_BYTES // FRAME_BYTES, ECN_MAX_BYTES // FRAME_BYTES
    assert long["depth_bytes"] > 1.5 * ECN_MAX_BYTES
    assert at_min <= min(long["marked"], default=0) < at_max
    # Between the thresholds marks are a matter of chance, and beyond them certain.
    unmarked = set(range(long["sent"])) - set(long["marked"])
    assert (at_min + at_max) // 2 < max(unmarked) < at_max + LAG_PACKETS

    assert other["depth_bytes"] > 1.5 * ECN_MAX_BYTES
    assert other["marked"] == []

    reported = {"status": "pass", "messages": [f"{len(long['marked'])} packets marked"]}
    assert verify["devices"]["leaf001"]["checks"]["ecn"] == reported
    assert verify["status"] == "pass", verify
