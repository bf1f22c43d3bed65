"""A rollout as the user sees it: the diff, the waves, the progress and each switch's outcome."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from railwright.deploy.rollout import Rollout
from railwright.deploy.survey import Survey
from railwright.deploy.trial import Outcome, Timing
from railwright.deploy.waves import Wave
from railwright.drift.formats import diff_lines, some_names
from railwright.model.problems import printable
from railwright.model.units import counted

_MOST_DIFFS, _MOST_LINES = 40, 200


def say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def diffs(surveys: Sequence[Survey], *, whole: bool) -> Iterator[str]:
    """Switches with the same change are shown once."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for one in (one for one in surveys if one.changes):
        groups.setdefault(diff_lines(one.changes, as_pushed=True), []).append(one.target.name)
    for lines, names in list(groups.items())[: None if whole else _MOST_DIFFS]:
        yield f"{', '.join(names) if whole else some_names(names)}:"
        yield from (f"  {line}" for line in lines[: None if whole else _MOST_LINES])
        if not whole and (more := lines[_MOST_LINES:]):
            yield f"  ... and {counted(len(more), 'more line')}; --dry-run shows all"
        yield ""
    if not whole and len(groups) > _MOST_DIFFS:
        yield f"... and {counted(len(groups) - _MOST_DIFFS, 'more diff')}; --dry-run shows all\n"


def wave_text(number: int, total: int, wave: Wave) -> str:
    return (
        f"wave {number} of {total}{' (canary)' * wave.canary}: {some_names([one.target.name for one in wave.switches])}"
    )


def run_with_progress(rollout: Rollout, waves: Sequence[Wave], timing: Timing, *, force: bool = False) -> None:
    total, counter = sum(len(wave.switches) for wave in waves), Counter[str]()

    def finished(name: str, outcome: Outcome) -> None:
        counter["done"] += 1
        say(f"  [{counter['done']}/{total}] {name}: {outcome.status}")

    rollout.run(
        waves,
        timing,
        force=force,
        starting=lambda number, wave: say(wave_text(number, len(waves), wave)),
        finished=finished,
    )


def outcome_lines(rollout: Rollout) -> Iterator[str]:
    """Every switch that is not simply done is named."""
    groups: dict[Outcome, list[str]] = {}
    for name, outcome in rollout.outcomes.items():
        groups.setdefault(outcome, []).append(name)
    for (status, reason), names in sorted(groups.items(), key=lambda group: group[0].reason is not None):
        if reason or rollout.failed:
            first, *rest = (reason or "").split("\n")
            yield printable(f"{some_names(names)}: {status}" + f": {first}" * bool(first))
            yield from (printable(f"    {line}") for line in rest)
    counts = Counter(outcome.status for outcome in rollout.outcomes.values())
    yield f"{counted(len(rollout.outcomes), 'switch')}: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())


def as_json(rollout: Rollout, waves: Sequence[Wave]) -> dict[str, object]:
    changes = {one.target.name: one.changes for one in rollout.surveys}
    devices = {
        name: {"status": status, "reason": reason, "changes": [asdict(change) for change in changes.get(name, ())]}
        for name, (status, reason) in rollout.outcomes.items()
    }
    counts = Counter(outcome.status for outcome in rollout.outcomes.values())
    return {
        "push": rollout.name if counts["pushed"] and rollout.goal.is_a_push else None,
        "waves": [[one.target.name for one in wave.switches] for wave in waves],
        "devices": devices,
        "summary": dict(counts),
    }
