"""The switches that a command connects to."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from socket import socket

from nornir.core.inventory import Inventory

from railwright.model.access import HostKeyPolicy
from railwright.model.plan import ClusterPlan


@dataclass(frozen=True, slots=True)
class Site:
    """`plan` is what these switches should run: for a lab, its twin. `origin` names the inventory in messages.

    A host whose data has `container`, the words of a command that runs a program in it, is reached without SSH.
    `known_hosts`, `host_keys` and `key_file` are set by a lab that knows its own switches; a flag overrides them.
    A user's own inventory is no lab, and only there do the user's SSH config, keys and environment apply.
    """

    origin: str
    plan: ClusterPlan
    inventory: Inventory
    dial: Callable[[str, int, float], socket] | None = None
    known_hosts: Path | None = None
    host_keys: HostKeyPolicy | None = None
    key_file: Path | None = None
    ssh_config: Path | None = None
    is_lab: bool = True
