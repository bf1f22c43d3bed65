"""The order of a rollout."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from railwright.deploy.survey import Survey
from railwright.model.shape import ROLES


class Wave(NamedTuple):
    switches: list[Survey]
    canary: bool = False


def plan_waves(surveys: Sequence[Survey], size: int) -> list[Wave]:
    """A canary of each role, and then the rest from the top down.

    Switches that carry nothing go together. Otherwise a wave has one role, at most half of the paths between pods,
    and never all the switches above any one. The exception is a switch that is already the only one: it goes alone.
    """
    pending = [one for one in surveys if one.changes]
    pending.sort(key=lambda one: (-ROLES.index(one.target.switch.role), bool(one.carrying)))
    # Where nothing runs yet, there is nothing for a second canary to protect.
    live = any(one.sessions for one in surveys)
    canaries = {one.target.switch.role if live else None: one.target for one in reversed(pending)}.values()
    waves = [Wave([one], canary=True) for one in pending if one.target in canaries]
    rest = [one for one in pending if one.target not in canaries]
    idle = [one for one in rest if not one.sessions]
    waves += [Wave(idle[first : first + size]) for first in range(0, len(idle), size)]
    above = _uppers(surveys)
    for role in reversed(ROLES):
        for half in (0, 1):
            members = [one for one in rest if one.sessions and one.target.switch.role == role and _half(one) == half]
            waves += map(Wave, _packed(members, above, size))
    return waves


def sole_paths(surveys: Sequence[Survey]) -> dict[str, str]:
    """Each switch that is about to change while it is the only one in use above another, and that other."""
    pending = {one.target.name for one in surveys if one.changes}
    return {min(uppers): lower for lower, uppers in _uppers(surveys).items() if len(uppers) == 1 and uppers <= pending}


def _uppers(surveys: Sequence[Survey]) -> dict[str, set[str]]:
    """For each switch, those in use above it. One that was not looked at is not counted on."""
    above: dict[str, set[str]] = {}
    for one in surveys:
        for far in one.carrying & one.below:
            above.setdefault(far, set()).add(one.target.name)
    return above


def _half(survey: Survey) -> int:
    """A path between pods keeps to one place in each pod, so taking different places in two would cut them apart."""
    switch, shape = survey.target.switch, survey.target.fabric.shape
    if switch.role == "leaf":
        return 0
    places = shape.pod.spines if shape.spine_stage else shape.spines
    return 2 * (switch.number % places) // places


def _packed(members: list[Survey], above: dict[str, set[str]], size: int) -> Iterator[list[Survey]]:
    while members:
        wave, names, later = list[Survey](), set[str](), list[Survey]()
        for one in members:
            uppers = [above[far] for far in one.carrying & one.below]
            with_it = names | {one.target.name}
            alone = any(len(each) == 1 for each in uppers)
            if wave and (len(wave) >= size or alone or any(each <= with_it for each in uppers)):
                later.append(one)
            elif alone:
                yield [one]
            else:
                wave.append(one)
                names = with_it
        if wave:
            yield wave
        members = later
