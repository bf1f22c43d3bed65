"""Where a Linux switch keeps each kind of file."""

KEYS_FOLDER = "/etc/ssh/keys"
PATHS = {
    "frr.conf": "/etc/frr/frr.conf",
    "daemons": "/etc/frr/daemons",
    "interfaces": "/etc/network/interfaces",
    "lossless": "/etc/network/if-up.d/lossless",
    "resolv.conf": "/etc/resolv.conf",
    "chrony.conf": "/etc/chrony/conf.d/railwright.conf",
    "rsyslog.conf": "/etc/rsyslog.d/railwright.conf",
    "sshd.conf": "/etc/ssh/sshd_config.d/railwright.conf",
    "sysusers.conf": "/etc/sysusers.d/railwright.conf",
    "tmpfiles.conf": "/etc/tmpfiles.d/railwright.conf",
    "sudoers": "/etc/sudoers.d/railwright",
    "hostname": "/etc/hostname",
}

# A kind that is no file: the wish to bring the kernel in line with `interfaces`.
MEND_KERNEL = "mend-kernel"


def path_of(kind: str) -> str | None:
    return f"{KEYS_FOLDER}/{kind}" if kind.endswith(".keys") and "/" not in kind else PATHS.get(kind)
