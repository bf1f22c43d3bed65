"""What the commands share: exit statuses, common arguments and ways of printing."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from railwright.model.problems import Notice, Place, RailwrightError

CLEAN, DIFFERENCES, BAD_INPUT, FAILED = 0, 1, 2, 3

_MOST_ERRORS_SHOWN = 100
_STEPS_WORTH_A_BAR = 400
_STEPS_WITHOUT_A_TERMINAL = 5


def add_path(parser: "argparse._ActionsContainer", *names: str, completes: str, **options: object) -> None:
    """`completes` is `file` or `directory`, for shell completion."""
    action = parser.add_argument(*names, type=Path, **options)  # type: ignore[arg-type]
    vars(action)["completes"] = completes


def add_intent(parser: argparse.ArgumentParser) -> None:
    add_path(parser, "intent", completes="file", metavar="INTENT", help="the intent, a YAML file")


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    parser.add_argument("--format", choices=("text", "json", *others), default="text", help="default: text")


def add_only(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only", metavar="GLOB", action="append", default=[], help="only the switches that match; may be repeated"
    )


def add_settings(parser: argparse.ArgumentParser) -> None:
    add_path(
        parser, "--config", completes="file", metavar="FILE", help="settings (default: .railwright.yaml, if it exists)"
    )


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def place_fields(place: Place | None) -> dict[str, object]:
    return {"file": place.file if place else None, "line": (place.line or None) if place else None}


def print_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def print_error(error: RailwrightError, *, as_json: bool) -> None:
    problems = error.problems
    print(RailwrightError(*problems[:_MOST_ERRORS_SHOWN]), file=sys.stderr)
    if len(problems) > 1:
        shown = f"; the first {_MOST_ERRORS_SHOWN} are shown" if len(problems) > _MOST_ERRORS_SHOWN else ""
        print(f"\n{len(problems):,} errors{shown}", file=sys.stderr)
    if as_json:
        fields = [
            {
                "code": one.code,
                "message": one.message,
                "cause": one.cause,
                "fix": one.fix,
                **place_fields(one.place),
            }
            for one in problems
        ]
        print_json({"errors": fields})


@contextmanager
def progress(total: int, doing: str = "rendering", what: str = "switches") -> Iterator[Callable[[], object]]:
    """Give a function to call after each step: a bar on a terminal, a few lines in a log."""
    if total < _STEPS_WORTH_A_BAR:
        yield lambda: None
    elif sys.stderr.isatty():
        from tqdm import tqdm  # slow to import, and small builds are over before it would show

        # Its monitor thread would take the signals that a commit holds back.
        tqdm.monitor_interval = 0
        with tqdm(total=total, desc=doing, unit=f" {what}", leave=False) as bar:
            yield bar.update
    else:
        counter = iter(range(1, total + 1))
        marks = {total * step // _STEPS_WITHOUT_A_TERMINAL for step in range(1, _STEPS_WITHOUT_A_TERMINAL + 1)}

        def report() -> None:
            if (done := next(counter)) in marks:
                print(f"{doing}: {done:,} of {total:,} {what} ({done / total:.0%})", file=sys.stderr)

        yield report
