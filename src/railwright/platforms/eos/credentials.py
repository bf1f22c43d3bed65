"""The intent's secrets in a config, and whether a switch holds others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from railwright.model.config import Words
from railwright.model.device import Device
from railwright.model.driver import Mismatch, Secrets
from railwright.platforms.common.passwords import hashed, matches
from railwright.platforms.eos.grammar import parse_config
from railwright.platforms.eos.type7 import encrypted

_OWN_ENCRYPTION = (("password", "encryption-key"), ("password", "encryption"))


@dataclass(frozen=True, slots=True)
class Stored:
    """The words after `secret` by user, and after `password` by BGP neighbour.

    `has_own_key` is set where `management security` makes the latter impossible to check.
    """

    users: dict[str, Words]
    neighbors: dict[str, Words]
    has_own_key: bool


def stored_in(config: str) -> Stored:
    users, neighbors, has_own_key = {}, {}, False
    for node in parse_config("", config.split("\n")).nodes:
        words, lines = node.words, [child.words for child in node.children or []]
        if words[0] == "username" and "secret" in words[2:-2]:
            users[words[1]] = words[words.index("secret", 2) + 1 :]
        elif words[:2] == ("router", "bgp"):
            neighbors = {line[1]: line[3:] for line in lines if line[0] == "neighbor" and line[2:3] == ("password",)}
        elif words == ("management", "security"):
            has_own_key = any(line[:2] in _OWN_ENCRYPTION for line in lines)
    return Stored(users, neighbors, has_own_key)


def with_credentials(built: str, stored: Stored, device: Device, secrets: Secrets) -> str:
    """A secret whose value is not known stays as the switch has it."""
    for user in device.management.users:
        if not user.password:
            continue
        form = stored.users.get(user.name)
        if user.password in secrets and not _is_hash_of(form, secrets[user.password]):
            form = "sha512", hashed(secrets[user.password])
        if form and (line := re.search(rf"(?m)^username {re.escape(user.name)} .*secret \*$", built)):
            built = built[: line.end() - 1] + " ".join(form) + built[line.end() :]
    lines = "".join(f"   neighbor {name} password {form}\n" for name, form in _bgp_forms(stored, device, secrets))
    if not (device.bgp and lines):
        return built
    # After the groups are declared. A template of the user's may have no families, and then the section is re-entered.
    if families := re.search(r"(?m)^router bgp .*\n(?: .*\n)*?(?=(   !\n)?   address-family )", built):
        return built[: families.end()] + lines + built[families.end() :]
    return built.rstrip().removesuffix("end") + f"router bgp {device.bgp.asn}\n{lines}end\n"


def mismatches(stored: Stored, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
    """A secret that is missing altogether shows in the text."""
    for user in device.management.users:
        form = stored.users.get(user.name)
        if form and user.password and user.password in secrets and not _is_hash_of(form, secrets[user.password]):
            yield Mismatch("secrets", f"user {user.name}", "the intent's password", "another password")
    for name, wanted in _bgp_forms(stored, device, secrets):
        if name in stored.neighbors and " ".join(stored.neighbors[name]) != wanted:
            yield Mismatch("secrets", f"neighbor {name}", "the intent's password", "another password", True)


def _is_hash_of(form: Words | None, password: str) -> bool:
    return form is not None and matches(password, form[-1])


def _bgp_forms(stored: Stored, device: Device, secrets: Secrets) -> Iterator[tuple[str, str]]:
    for group in device.bgp.groups if device.bgp else ():
        password, held = secrets.get(group.password) if group.password else None, stored.neighbors.get(group.name)
        if group.password and held and (password is None or stored.has_own_key):
            yield group.name, " ".join(held)
        elif password is not None:
            # With a key of its own, only the switch can encrypt it.
            yield group.name, f"0 {password}" if stored.has_own_key else f"7 {encrypted(password, group.name)}"
