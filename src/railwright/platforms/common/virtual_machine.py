"""What the switches that containerlab runs as virtual machines have in common."""

from collections.abc import Mapping


class VirtualMachine:
    """It boots blank, so it has no files of ours."""

    # Where vrnetlab, which wraps the machine, notes that it has booted.
    boot_check = ("sh", "-c", "until grep -qs '^0' /health; do sleep 2; done")

    def adapt(self, built: Mapping[str, str]) -> Mapping[str, str]:
        return {}

    def boot_files(self, files: Mapping[str, str]) -> Mapping[str, str]:
        return {}

    def programs(self) -> Mapping[str, str]:
        return {}
