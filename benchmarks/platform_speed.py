"""Time `railwright build` of one fabric on each platform, against EOS.

Exits with 1 when the target is missed. Run it as `python -m benchmarks.platform_speed`.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.processes import RAILWRIGHT, Cost, machine, measure, median, with_bytecode

MOST_TIMES_EOS = 2
ROUNDS = 3
# All have 64 cages of 800G, so the fabrics have the same switches and ports.
SWITCHES = {"eos": "7060x6-64pe", "cumulus": "sn5600", "sonic": "sn5600", "frr": "sn5600"}
INTENT = """\
name: bench
gpus: 16384
server: dgx-h100
backend: {{switch: {switch}, platform: {platform}}}
tenants: [{{name: red, gpus: 8192}}, {{name: blue, gpus: 8192}}]
"""


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        environment = with_bytecode(Path(name))

        def build(platform: str) -> Cost:
            with tempfile.TemporaryDirectory(dir=name) as folder:
                intent = Path(folder, "bench.yaml")
                intent.write_text(INTENT.format(switch=SWITCHES[platform], platform=platform))
                return measure([RAILWRIGHT, "build", intent, "-o", Path(folder, "out")], environment)

        # The first round compiles the bytecode.
        rounds = [{platform: build(platform) for platform in SWITCHES} for _ in range(1 + ROUNDS)][1:]

    print(machine())
    seconds = {platform: median([one[platform] for one in rounds]).seconds for platform in SWITCHES}
    for platform, own in seconds.items():
        print(f"{platform:<10}{own:6.2f} s{own / seconds['eos']:6.1f} times EOS (target: {MOST_TIMES_EOS})")
    return 0 if max(seconds.values()) <= MOST_TIMES_EOS * seconds["eos"] else 1


if __name__ == "__main__":
    sys.exit(main())
