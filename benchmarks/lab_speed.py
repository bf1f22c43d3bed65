"""Boot a lab of 48 switches, and time a push to its leaves in one wave against one switch at a time.

Needs root. Exits with 1 when the target is missed. Run it as `python -m benchmarks.lab_speed`.
"""

import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import RAILWRIGHT, machine, measure, with_bytecode

TIMES_FASTER_IN_ONE_WAVE = 3
INTENT = """\
name: bench
gpus: 176
server: {gpus: 1, nics: 1, nic_speed: 400G}
backend:
  platform: frr
  topology: top-of-rack
  leaf: {ports: 8, speed: 400G}
  spine: {ports: 44, speed: 400G}
"""


class Timed(NamedTuple):
    seconds: float
    busy: float


def ticks() -> tuple[int, int]:
    """The whole machine's, idle and in all: the switches' work is in no child of this process."""
    fields = [int(word) for word in Path("/proc/stat").read_text().split()[1:9]]
    return fields[3] + fields[4], sum(fields)


def free_megabytes() -> float:
    found = re.search(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text())
    assert found
    return int(found[1]) / 1024


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        environment = with_bytecode(scratch) | {"RAILWRIGHT_LABS": str(scratch / "labs")}
        intent = scratch / "bench.yaml"
        intent.write_text(INTENT)

        def timed(*words: str | Path) -> Timed:
            idle, total = ticks()
            seconds = measure([RAILWRIGHT, *words], environment).seconds
            idle_after, total_after = ticks()
            return Timed(seconds, 1 - (idle_after - idle) / (total_after - total))

        def push(number: int, *options: str) -> Timed:
            intent.write_text(f"{INTENT}extra_config: {{leaf: ip route 192.0.2.{number}/32 blackhole}}\n")
            return timed("push", intent, "--yes", *options)

        timed("lab", "prepare")
        free = free_megabytes()
        try:
            rows = {"lab up, until converged": timed("lab", "up", intent, "--thin")}
            used = free - free_megabytes()
            rows["lab test"] = timed("lab", "test", intent)
            rows["drift"] = timed("drift", intent)
            rows["push, one wave"] = wave = push(1)
            rows["push, one at a time"] = serial = push(2, "--wave-size", "1")
        finally:
            timed("lab", "down", intent)

    print(f"{machine()}; the lab takes {used:,.0f} MB")
    for label, (seconds, busy) in rows.items():
        print(f"{label:<28}{seconds:7.1f} s, cores {busy:4.0%} busy")
    ratio = serial.seconds / wave.seconds
    print(f"one wave is {ratio:.1f} times as fast (target: {TIMES_FASTER_IN_ONE_WAVE})")
    return 0 if ratio >= TIMES_FASTER_IN_ONE_WAVE else 1


if __name__ == "__main__":
    sys.exit(main())
