"""A running switch as one file, with the secrets that NVUE hides put back where the switch has them elsewhere."""

from contextlib import suppress
from typing import NamedTuple

from railwright.configtree.keyed import Entry
from railwright.model.access import DeviceError
from railwright.model.config import UnreadableConfigError
from railwright.model.driver import Snapshot, Trial
from railwright.platforms.cumulus import grammar, releases
from railwright.platforms.cumulus.meaning import PEER_GROUPS, USERS, statements
from railwright.platforms.cumulus.secrets import is_hidden
from railwright.platforms.cumulus.spelling import FILE
from railwright.platforms.frr.kernel import Json

_FACTORY_NAME = "cumulus"


class Facts(NamedTuple):
    """`shown` is what NVUE printed."""

    release: releases.Release | None
    shown: str


def snapshot_of(reading: Json) -> Snapshot:
    try:
        tree = grammar.parse(FILE, reading["running"].split("\n"))
    except UnreadableConfigError as error:
        raise DeviceError(f"cannot read line {error.line} of `nv config show`: {error.cause}") from None
    running, startup = tree.settings, Entry()
    # One that cannot be read is as good as empty, and the next push saves over it.
    with suppress(UnreadableConfigError):
        startup = grammar.settings_in(reading["startup"])
    _reveal(running, grammar.settings_in(reading["on_trial"][FILE]) if reading["on_trial"] else startup, reading)
    _reveal(startup, Entry(), reading)
    is_saved = reading["trial"] or statements(startup).keys() == statements(running).keys()
    hostname = running.at("system", "hostname").value or reading["hostname"]
    return Snapshot(
        hostname=None if hostname == _FACTORY_NAME else hostname,
        files={FILE: grammar.as_yaml(running)},
        saved={} if is_saved else {FILE: grammar.as_yaml(startup)},
        model=tree.model,
        serial=reading["serial"],
        trial=Trial(**reading["trial"]) if reading["trial"] else None,
        backups=tuple(reading["backups"]),
        facts=Facts(releases.parsed(tree.header.at("version").value), reading["running"]),
    )


def _reveal(settings: Entry, known: Entry, reading: Json) -> None:
    for path, end in settings.ends():
        if is_hidden(path, end) and known.at(*path).is_value:
            end.assign(known.at(*path).value)
    for name, user in settings.at(*USERS).items():
        if "hashed-password" in user and (held := reading["hashes"].get(name)) is not None:
            if "$" in held:
                user["hashed-password"].assign(held)
            else:
                del user["hashed-password"]  # the account has none
    for name, group in settings.at(*PEER_GROUPS).items():
        if "password" in group and name in reading["bgp_passwords"]:
            group["password"].assign(reading["bgp_passwords"][name])
