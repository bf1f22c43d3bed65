"""`railwright lab`. The rest of this text ends its help.

The lab runs the intent's FRR twin, and needs root. While it is up, push, drift, verify and drain use it
unless they are given an inventory.

examples:
  railwright lab up cluster.yaml --thin
  railwright lab test cluster.yaml
  railwright lab exec cluster.yaml leaf001 -- vtysh -c 'show bgp summary'
  railwright lab down cluster.yaml
"""

import argparse
import signal
import subprocess
from contextlib import suppress

from railwright.cli.console import CLEAN, DIFFERENCES, add_format, add_intent, print_json
from railwright.lab.problems import require
from railwright.lab.registry import BACKENDS, Lab, find_lab
from railwright.model.problems import Problem, RailwrightError, quoted, suggest
from railwright.model.units import counted
from railwright.output.system import exclusive

_ACTIONS = {
    "up": "start the lab, or bring it in line with the intent, and push to it",
    "test": "send packets: reach at full MTU, isolation, and spread over all paths",
    "exec": "run a command in a switch or server",
    "status": "list the nodes",
    "down": "remove all that the lab made",
    "prepare": "build the switches' Debian root ahead of the first `up`",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    own = {
        name: actions.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.", allow_abbrev=False)
        for name, text in _ACTIONS.items()
    }
    for name in ("up", "test", "exec", "status", "down"):
        add_intent(own[name])
    for name in ("up", "prepare"):
        own[name].add_argument("--mirror", metavar="URL", help="a Debian mirror (default: this machine's own)")
    own["up"].add_argument("--thin", action="store_true", help="few servers, and one link between any two switches")
    own["up"].add_argument("--backend", choices=BACKENDS, help="default: namespaces")
    own["up"].add_argument("--no-push", action="store_true", help="start and cable the nodes, and leave new ones blank")
    own["exec"].add_argument("device", metavar="DEVICE", help="a switch, a server, or `management`")
    own["exec"].add_argument("command", metavar="-- COMMAND", nargs=argparse.REMAINDER, help="default: a shell")
    add_format(own["up"])
    add_format(own["test"], "junit")
    add_format(own["status"])


def run(arguments: argparse.Namespace) -> int:
    if arguments.action in ("up", "test", "prepare"):
        from railwright.cli import lab_running

        return int(getattr(lab_running, arguments.action)(arguments))
    lab = find_lab(arguments.intent, lambda: _name(arguments))
    return {"exec": _exec, "status": _status, "down": _down}[arguments.action](arguments, lab)


def _name(arguments: argparse.Namespace) -> str:
    from railwright import api

    return api.load(arguments.intent).cluster.name


def no_lab(arguments: argparse.Namespace) -> RailwrightError:
    fix = f"run `railwright lab up {arguments.intent}`"
    return RailwrightError(Problem("INV002", "there is no lab", "this intent has no lab running", fix))


def _exec(arguments: argparse.Namespace, lab: Lab | None) -> int:
    if lab is None:
        raise no_lab(arguments)
    backend = lab.backend()
    names = {name.lower(): name for name in (*["management"] * (lab.kind == BACKENDS[0]), *backend.nodes())}
    if len(names) > 1 and arguments.device.lower() not in names:
        fix = suggest(arguments.device, names.values())
        raise RailwrightError(
            Problem("DEV001", f"unknown node {quoted(arguments.device)}", "it is not in the lab", fix)
        )
    words = arguments.command[1:] if arguments.command[:1] == ["--"] else arguments.command
    command = backend.command(names.get(arguments.device.lower(), arguments.device), words or ["bash"])
    with subprocess.Popen(command) as process:
        while process.returncode is None:
            # Ctrl-C is the command's to handle.
            with suppress(KeyboardInterrupt):
                process.wait()
    return process.returncode if process.returncode >= 0 else 128 + signal.Signals(-process.returncode)


def _status(arguments: argparse.Namespace, lab: Lab | None) -> int:
    nodes = lab.backend().nodes() if lab else {}
    stopped = [name for name, running in nodes.items() if not running]
    if arguments.format == "json":
        details = {"name": lab.name, "backend": lab.kind, "thin": lab.thin, "folder": str(lab.folder)} if lab else {}
        states = {name: "running" if running else "stopped" for name, running in nodes.items()}
        print_json({"running": bool(nodes), **details, "nodes": states})
    elif lab and nodes:
        print(f"{lab.name}: {counted(len(nodes), 'node')} on {lab.kind}{', thin' * lab.thin}, in {lab.folder}")
        print("\n".join(f"  {name}: {'running' if running else 'stopped'}" for name, running in nodes.items()))
    else:
        print(f"{arguments.intent} has no lab running")
    return CLEAN if nodes and not stopped else DIFFERENCES


def _down(arguments: argparse.Namespace, lab: Lab | None) -> int:
    if lab is None:
        print(f"{arguments.intent} has no lab")
        return CLEAN
    require()
    with suppress(FileNotFoundError), exclusive(lab.folder):
        lab.backend().down()
        lab.remove()
    print(f"{lab.name}: the lab is down")
    return CLEAN
