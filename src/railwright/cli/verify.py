"""`railwright verify`. The rest of this text ends its help.

It checks sessions, ECMP width, tenants' routes, cabling by LLDP, counters and optics, and changes nothing.

examples:
  railwright verify cluster.yaml --inventory inventory/
  railwright verify cluster.yaml --inventory inventory/ --format junit > verify.xml
"""

import argparse
from collections.abc import Sequence

from railwright import api
from railwright.cli.connecting import add_connection, number, open_fleet
from railwright.cli.console import CLEAN, DIFFERENCES, FAILED, add_format, add_intent, add_only, print_json, progress
from railwright.deploy import results as formats
from railwright.deploy.fleet import targets_of
from railwright.deploy.results import Result
from railwright.deploy.verify import verify
from railwright.output.files import select


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_intent(parser)
    add_only(parser)
    parser.add_argument(
        "--watch",
        type=number(0, 3600),
        default=2,
        metavar="SECONDS",
        help="how long to watch the counters for errors that are rising (default: 2)",
    )
    add_format(parser, "junit")
    add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    plan = api.plan(api.load(arguments.intent), platform=arguments.platform)
    select(plan, arguments.only)
    fleet = open_fleet(arguments, plan)
    targets = targets_of(select(fleet.site.plan, arguments.only))
    with progress(len(targets), "verifying") as done:
        results = verify(fleet, targets, arguments.watch, done)
    return print_results(plan.name, results, arguments.format)


def print_results(name: str, results: Sequence[Result], form: str) -> int:
    if form == "json":
        print_json(formats.as_json(results))
    else:
        print(formats.as_junit(name, results) if form == "junit" else "\n".join(formats.as_text(results)))
    return {"unreachable": FAILED, "fail": DIFFERENCES}.get(formats.worst(results), CLEAN)
