"""Changing and auditing a Linux switch."""

import re
from collections.abc import Iterator

from railwright.model.access import Endpoint
from railwright.model.device import Device
from railwright.model.driver import Connection, Drain, Files, Mismatch, Secrets, Snapshot
from railwright.platforms.common.held_secrets import bgp_password_lines, changed_passwords, secret_mismatches
from railwright.platforms.frr import kernel, splicing
from railwright.platforms.frr.drain import drain_in, with_drain
from railwright.platforms.frr.paths import MEND_KERNEL, PATHS
from railwright.platforms.frr.spelling import config_files


class FrrDriver:
    def connect(self, endpoint: Endpoint) -> Connection:
        from railwright.platforms.frr.connection import FrrConnection

        return FrrConnection(endpoint)

    def candidate(self, snapshot: Snapshot, device: Device, built: Files, secrets: Secrets) -> Files:
        running, left_over = snapshot.files, _left_over(snapshot, device)
        files = {kind: text for kind, text in running.items() if kind not in left_over} | dict(built)
        routing = splicing.in_default_instance(built["frr.conf"], bgp_password_lines(device, secrets))
        files["frr.conf"] = splicing.frr_conf(running["frr.conf"], routing, device)
        files["interfaces"] = splicing.interfaces(running.get("interfaces", ""), built["interfaces"], device)
        if kernel.enabled_daemons(running.get("daemons", "")) == kernel.enabled_daemons(built["daemons"]):
            files["daemons"] = running["daemons"]  # with the site's own options
        if (snapshot.hostname or "").partition(".")[0] != device.name:
            files["hostname"] = f"{device.name}\n"
        files |= changed_passwords(running, device, secrets, locked=_former_users(snapshot, device))
        if [*kernel.mismatches(snapshot), *kernel.lossless_mismatches(snapshot, device)]:
            files[MEND_KERNEL] = "yes"
        return files

    def mismatches(self, snapshot: Snapshot, device: Device, secrets: Secrets) -> Iterator[Mismatch]:
        yield from kernel.mismatches(snapshot)
        yield from kernel.lossless_mismatches(snapshot, device)
        yield from kernel.stopped_daemons(snapshot)
        for kind in _left_over(snapshot, device):
            yield Mismatch("files", kind, None, "what an earlier intent asked for")
        yield from secret_mismatches(snapshot.files, device, secrets)

    def drain_in(self, config: str) -> Drain:
        return drain_in(config)

    def with_drain(self, config: str, device: Device, drain: Drain) -> str:
        return with_drain(config, drain)


def _former_users(snapshot: Snapshot, device: Device) -> list[str]:
    """Those whom an earlier intent gave an account."""
    named = {user.name for user in device.management.users}
    return [name for name in re.findall(r"(?m)^u (\S+)", snapshot.files.get("sysusers.conf", "")) if name not in named]


def _left_over(snapshot: Snapshot, device: Device) -> list[str]:
    """Files that only railwright writes, and that this intent no longer builds."""
    own = [kind for kind, path in PATHS.items() if "/railwright" in path]
    own += [f"{name}.keys" for name in _former_users(snapshot, device)]
    own += [f"{user.name}.keys" for user in device.management.users]
    built = {file.name for file in config_files(device)}
    return [kind for kind in own if kind in snapshot.files and kind not in built]
