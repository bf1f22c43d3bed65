"""Bring many switches to a goal, wave by wave, and stop at the first failure."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from railwright.deploy.fleet import Contact, Fleet, NotBegunError, Target
from railwright.deploy.goals import Before, Goal, Intended
from railwright.deploy.health import expected_health
from railwright.deploy.identity import WrongSwitchError
from railwright.deploy.survey import Survey, survey
from railwright.deploy.trial import Attempt, Outcome, Timing
from railwright.deploy.waves import Wave
from railwright.model.access import DeviceError, UnreachableError

DEFAULT_WAVE_SIZE = 64
ROLLBACK_MARK = "-back"


def new_push_name(goal: Goal) -> str:
    """Names sort by time, to a hundredth of a second."""
    now, mark = datetime.now(UTC), ROLLBACK_MARK if isinstance(goal, Before) else ""
    return f"{now:%Y%m%d-%H%M%S}-{now.microsecond // 10_000:02}{secrets.token_hex(1)}{mark}"


def failure(error: DeviceError) -> Outcome:
    if isinstance(error, NotBegunError):
        return Outcome("skipped")
    return Outcome("unreachable" if isinstance(error, UnreachableError) else "failed", str(error))


@dataclass(slots=True)
class Rollout:
    """`outcomes` has every switch at all times, so it can be reported whenever the rollout stops."""

    fleet: Fleet
    goal: Goal
    name: str
    surveys: list[Survey]
    outcomes: dict[str, Outcome]

    @classmethod
    def prepare(
        cls,
        fleet: Fleet,
        targets: Sequence[Target],
        goal: Goal,
        done: Callable[[], object] = lambda: None,
        *,
        adopt: bool = False,
        dry_run: bool = False,
    ) -> "Rollout":
        """Changes nothing."""
        fleet.may_use_new_passwords = True
        results = fleet.ask(targets, lambda contact: survey(contact, goal, adopt=adopt, dry_run=dry_run), done)
        results |= _same_switch_twice(results)
        outcomes = {
            name: failure(one) if isinstance(one, DeviceError) else Outcome("pending" if one.changes else "unchanged")
            for name, one in results.items()
        }
        surveys = [one for one in results.values() if isinstance(one, Survey)]
        return cls(fleet, goal, new_push_name(goal), surveys, outcomes)

    @property
    def failed(self) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.reason]

    def run(
        self,
        waves: Sequence[Wave],
        timing: Timing,
        *,
        force: bool = False,
        starting: Callable[[int, Wave], object] = lambda *_: None,
        finished: Callable[[str, Outcome], object] = lambda *_: None,
    ) -> None:
        """With `force`, a session that waits for a switch outside this rollout is allowed to stay down."""
        by_name = {one.target.name: one for one in self.surveys}
        disruptive = any(one.broken for one in self.surveys)
        left_out = self.fleet.targets.keys() - by_name.keys()
        outside = left_out if force else set()
        stop, reporting = threading.Event(), threading.Lock()

        def job(contact: Contact) -> Outcome:
            if stop.is_set():
                return Outcome("skipped")
            own, outcome = by_name[contact.name], Outcome("failed")
            waiting = outside | {name for name, one in self.outcomes.items() if one.status == "pending"}
            is_intent = isinstance(self.goal, Intended)
            try:
                outcome = Attempt(contact, own, self.goal, self.name, timing).run(
                    lambda before: expected_health(
                        own,
                        contact.device,
                        before,
                        waiting=waiting,
                        left_out=left_out,
                        disruptive=disruptive,
                        is_intent=is_intent,
                    )
                )
            finally:
                if outcome.status != "pushed":
                    stop.set()
            with reporting:
                finished(contact.name, outcome)
            return outcome

        for number, wave in enumerate(waves, start=1):
            if stop.is_set() or self.fleet.interrupted.is_set():
                break
            starting(number, wave)
            for name, result in self.fleet.run([one.target for one in wave.switches], job).items():
                self.outcomes[name] = failure(result) if isinstance(result, DeviceError) else result
        self.skip_the_rest()

    def skip_the_rest(self) -> None:
        self.outcomes |= {name: Outcome("skipped") for name, one in self.outcomes.items() if one.status == "pending"}


def _same_switch_twice(results: Mapping[str, Survey | DeviceError]) -> dict[str, DeviceError]:
    """Two addresses of one switch with its factory name would both pass for new."""
    owners: dict[str, str] = {}
    return {
        name: WrongSwitchError(f"it has the serial number of {first}, so the inventory names one switch twice")
        for name, one in results.items()
        if isinstance(one, Survey) and one.serial and (first := owners.setdefault(one.serial, name)) != name
    }
