"""An intent's lossless settings as changes to what `qos roce` sets up."""

from dataclasses import dataclass
from functools import cache

from railwright.model.settings import Lossless, Watchdog

# `qos roce` ties its buffers to these traffic classes. NVIDIA's way to another priority is to map it to one of them.
OTHER_CLASS, ROCE_CLASS, CNP_CLASS = 0, 3, 6
ROCE_CLASSES = {ROCE_CLASS: ROCE_CLASS, CNP_CLASS: CNP_CLASS}
_POLL_MS = range(100, 5001)
_MOST_POLLS = 1000


@dataclass(frozen=True, slots=True)
class Queues:
    """`moved` has each priority whose traffic class is not the usual one."""

    moved: tuple[tuple[int, int], ...]
    roce_percent: int
    other_percent: int
    poll_ms: int
    polls: int


@cache
def queues_for(lossless: Lossless) -> Queues:
    wanted = dict.fromkeys(ROCE_CLASSES, OTHER_CLASS)
    wanted |= {lossless.priority: ROCE_CLASS, lossless.cnp_priority: CNP_CLASS}
    moved = tuple(sorted(wanted.items() - ROCE_CLASSES.items()))
    # A weight of 0 would take the other traffic out of scheduling, and the weights may not exceed 100 together.
    share = min(lossless.bandwidth_percent, 99)
    return Queues(moved, share, 100 - share, *_polling(lossless.watchdog))


def _polling(watchdog: Watchdog) -> tuple[int, int]:
    """The switch acts after some paused polls and restores after one quiet poll. Detection counts for more."""

    def polls(poll_ms: int) -> int:
        return min(max(round(watchdog.detect_ms / poll_ms), 1), _MOST_POLLS)

    poll_ms = min(_POLL_MS, key=lambda ms: (abs(ms * polls(ms) - watchdog.detect_ms), abs(ms - watchdog.restore_ms)))
    return poll_ms, polls(poll_ms)
