"""How a running switch differs from the intent, or from a given config."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from railwright.configtree.secrets import masked
from railwright.deploy.fleet import Contact, Fleet, Target
from railwright.deploy.identity import check_is_no_other
from railwright.drift.compare import Change, all_changes, compare_file, is_ignored
from railwright.drift.saved_configs import DeviceDrift, compare_device, respecting_drain
from railwright.model.access import DeviceError
from railwright.model.config import Tree
from railwright.model.driver import Files, Snapshot
from railwright.model.problems import Problem, RailwrightError
from railwright.saved.files import SavedFile

Patterns = list[re.Pattern[str]]


def live_drift(
    fleet: Fleet, targets: Sequence[Target], ignored: Patterns, with_unmanaged: bool, done: Callable[[], object]
) -> list[DeviceDrift]:
    def job(contact: Contact) -> DeviceDrift:
        snapshot = contact.connection.read()
        check_is_no_other(contact, snapshot)
        result = audit(contact, snapshot, ignored)
        if snapshot.trial:
            unconfirmed = Change("added", "trial", 0, (), None, f"the unconfirmed change {snapshot.trial.name}")
            result = replace(result, status="drifted", changes=(*result.changes, unconfirmed))
        return result if with_unmanaged else replace(result, unmanaged=())

    return [
        DeviceDrift(name, "unreachable", problem=Problem("NET001", "cannot read it", str(result), "check the switch"))
        if isinstance(result, DeviceError)
        else result
        for name, result in fleet.ask(targets, job, done).items()
    ]


def read(contact: Contact, kind: str, text: str, label: str = "") -> tuple[SavedFile, Tree]:
    file = SavedFile(label + kind, contact.platform, contact.dialect, kind, text.split("\n"))
    try:
        return file, file.parse()
    except RailwrightError as error:
        raise DeviceError(f"cannot read its {kind}: {error.problems[0].cause}") from None


def audit(contact: Contact, snapshot: Snapshot, ignored: Patterns, *, saved_too: bool = True) -> DeviceDrift:
    """Its running config, what it would boot with, and what no config shows."""
    device, main = contact.device, contact.dialect.main_file
    found = {kind: read(contact, kind, text) for kind, text in snapshot.files.items() if kind in contact.built}
    # A switch's answer is whole, or its driver would have failed.
    found = {kind: (file, replace(tree, ending="closed")) for kind, (file, tree) in found.items()}
    result = compare_device(device, contact.built, found, True, ignored)
    changes = list(result.changes)
    if saved_too and not changes:
        intended, _ = respecting_drain(contact.platform, device, contact.built, snapshot.files[main])
        for kind, text in snapshot.saved.items():
            differences = compare_file(device, intended[kind], *read(contact, kind, text, "saved "), ignored)
            changes += [change for change, owned in differences if owned]
    for one in contact.driver.mismatches(snapshot, device, contact.fleet.secrets):
        change = Change.between(one.where, 0, (f"{one.where}: {one.subject}",), one.intended, one.found)
        changes += [] if is_ignored(change, ignored) else [change]
    return replace(result, status="drifted" if changes else "clean", changes=tuple(changes))


def differences_from(contact: Contact, files: Files, snapshot: Snapshot) -> Iterator[Change]:
    """Every line counts here, owned or not."""
    for kind in dict.fromkeys([*files, *snapshot.files]):
        wanted, found = files.get(kind, ""), snapshot.files.get(kind, "")
        if wanted != found:
            changes = list(all_changes(wanted.split("\n"), *read(contact, kind, found)))
            yield from changes
            if not changes and secret_lines(wanted) != secret_lines(found):
                yield Change.between(kind, 0, (), "the secrets that it had", "other secrets")


def unsaved(contact: Contact, snapshot: Snapshot) -> tuple[Change, ...]:
    """What a reboot would lose. A trial is not meant to be saved yet."""
    running = {kind: snapshot.files[kind] for kind in snapshot.saved}
    changes = () if snapshot.trial else differences_from(contact, running, replace(snapshot, files=snapshot.saved))
    return tuple(replace(change, file=f"saved {change.file}") for change in changes)


def secret_lines(config: str) -> set[str]:
    """A secret that has not changed keeps its stored form, so these can be compared as text."""
    return {line.strip() for line in config.split("\n") if masked(line) != line}
