"""Local accounts, which SONiC keeps in Linux and not in its database."""

from __future__ import annotations

import grp
import pwd
from pathlib import Path
from typing import Any

from railwright.platforms.frr.onswitch.reading import text
from railwright.platforms.frr.onswitch.trial import pairs, run, save

NAMES = Path("/var/lib/railwright/users")
_ADMIN_GROUPS = ("sudo", "docker", "redis")
# As the user, so that a link in their folder cannot lead root's hand elsewhere.
_WRITE_KEYS = 'umask 077; mkdir -p "$0/.ssh" && cat >"$0/.ssh/authorized_keys"'

Accounts = dict[str, Any]
"""By name: its `groups`, `keys` and `hash`, or None for an account that does not exist."""


def read_accounts(names: list[str]) -> Accounts:
    hashes = {name: rest.partition(":")[0] for name, rest in pairs(text("/etc/shadow")).items()}
    homes, groups = {user.pw_name: user.pw_dir for user in pwd.getpwall()}, grp.getgrall()
    return {
        name: {
            "groups": sorted(group.gr_name for group in groups if name in group.gr_mem),
            "keys": text(f"{homes[name]}/.ssh/authorized_keys"),
            "hash": hashes.get(name, "*"),
        }
        if name in homes
        else None
        for name in names
    }


def account_files() -> dict[str, str]:
    """Of the accounts that a push has named, as the built file spells them."""
    users, passwords = "", ""
    for name, account in read_accounts(text(NAMES).split()).items():
        if account:
            users += f"user {name} role {'admin' if 'sudo' in account['groups'] else 'operator'}\n"
            keys = (key.strip() for key in account["keys"].splitlines())
            users += "".join(f"user {name} ssh {key}\n" for key in keys if key[:1] not in ("", "#"))
            passwords += f"{name}:{account['hash']}\n"
    return {"users": users, "passwords": passwords}


def wanted_accounts(files: dict[str, str]) -> Accounts:
    """What the files do not set stays as it is."""
    lines = [line.split(None, 3) for line in files.get("users", "").splitlines() if line.startswith("user ")]
    roles, hashes = {name: value for _, name, what, value in lines if what == "role"}, pairs(files.get("passwords", ""))
    for_admins = {group.gr_name for group in grp.getgrall()} & set(_ADMIN_GROUPS)
    accounts = {}
    for name, found in read_accounts(list(roles)).items():
        now = found or {"groups": [], "keys": "", "hash": "*"}
        keys = "".join(f"{value}\n" for _, user, what, value in lines if (user, what) == (name, "ssh"))
        groups = {*now["groups"]} | for_admins if roles[name] == "admin" else {*now["groups"]} - for_admins
        accounts[name] = {"groups": sorted(groups), "keys": keys or now["keys"], "hash": hashes.get(name, now["hash"])}
    return accounts


def set_accounts(accounts: Accounts, names: str, deadline: float) -> None:
    for name, now in read_accounts(list(accounts)).items():
        wanted = accounts[name]
        if wanted == now:
            continue
        if wanted is None:
            run(deadline, "userdel", "--force", "--remove", name)
            continue
        if now is None:
            run(deadline, "useradd", "--create-home", "--shell", "/bin/bash", "--no-user-group", name)
        run(deadline, "usermod", "--groups", ",".join(wanted["groups"]), name)
        run(deadline, "chpasswd", "-e", stdin=f"{name}:{wanted['hash']}\n".encode())
        if wanted["keys"] != (now["keys"] if now else ""):
            write = ("runuser", "-u", name, "--", "sh", "-c", _WRITE_KEYS, pwd.getpwnam(name).pw_dir)
            run(deadline, *write, stdin=wanted["keys"].encode())
    save(NAMES, names)
