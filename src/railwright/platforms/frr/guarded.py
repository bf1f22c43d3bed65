"""Our side of `onswitch/trial.py`, for each platform whose timer is that guardian."""

from abc import ABC, abstractmethod

from railwright.model.access import DeviceError
from railwright.platforms.frr.kernel import Json


class GuardedConnection(ABC):
    @abstractmethod
    def _decide(self, action: str, name: str, keep_backup: bool = False) -> Json:
        """Give the guardian its verdict, and return the outcome."""

    def confirm(self, name: str, *, keep_backup: bool) -> None:
        if not (outcome := self._decide("confirm", name, keep_backup)).get("confirmed"):
            raise DeviceError(_why_it_ended(outcome))

    def abort(self, name: str) -> None:
        if (outcome := self._decide("abort", name)).get("undo_failures"):
            raise DeviceError(_why_it_ended(outcome))


def check_started(answer: Json) -> None:
    if answer:
        raise DeviceError(answer.get("error") or _why_it_ended(answer["outcome"]))


def _why_it_ended(outcome: Json) -> str:
    failures = [f"going back failed too: {failure}" for failure in outcome.get("undo_failures", [])]
    return "\n".join([outcome.get("why") or "the trial is over", *failures])
