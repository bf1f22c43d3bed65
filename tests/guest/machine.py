"""An emulated machine with Debian's kernel and no network. It runs this machine's programs, which it cannot change."""

import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path

from railwright.lab.problems import SYSTEM_PATH
from tests.real_frr.harness import debian_root, missing

# For each architecture: its board, and its console. Without RDRAND, Linux spends seconds on gathering entropy.
_BOARDS = {
    "x86_64": (["-cpu", "qemu64,+rdrand"], "ttyS0"),
    "aarch64": (["-machine", "virt", "-cpu", "cortex-a57"], "ttyAMA0"),
}
# These only save time. With fixed addresses, qemu translates a program once and not at each start.
_FASTER = (
    "norandmaps mitigations=off init_on_alloc=0 cryptomgr.notests audit=0 apparmor=0 cgroup_disable=memory "
    "randomize_kstack_offset=off hardened_usercopy=off nowatchdog"
)


def run_in_guest(command, folder, *, timeout_s):
    """Returns the command's exit status, or None if it never ended, and all that the guest printed."""
    chosen = os.environ.get("RAILWRIGHT_GUEST")
    if not chosen or not (prepared := Path(chosen)).joinpath("initrd").exists():
        missing("RAILWRIGHT_GUEST to name a folder that .ci/guest prepared")
    if platform.machine() not in _BOARDS:
        missing(f"one of the architectures {', '.join(_BOARDS)}")
    qemu, mkfs = (_program(name) for name in (f"qemu-system-{platform.machine()}", "mkfs.ext4"))
    root = debian_root()

    shared, disk, console = folder / "shared", folder / "root.img", folder / "console"
    shared.mkdir()
    (shared / "job.sh").write_text(_job(command))
    board, serial_port = _BOARDS[platform.machine()]
    options = {
        "-accel": "tcg",
        # The guest's clock counts its instructions, so a busy machine makes no BFD or BGP timer run out.
        "-icount": "shift=0",
        "-m": "1536",
        "-nic": "none",
        "-display": "none",
        "-serial": f"file:{console}",
        "-kernel": prepared / "kernel",
        "-initrd": prepared / "initrd",
        "-append": f"console={serial_port} quiet panic=-1 {_FASTER}",
        "-drive": f"file={disk},format=raw,if=virtio,readonly=on",
    }
    boot = ["setpriv", "--pdeathsig", "KILL", qemu, "-nodefaults", "-no-reboot", *board]
    boot += [word for option in options.items() for word in option]
    boot += ["-virtfs", "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap"]
    boot += ["-virtfs", f"local,path={shared},mount_tag=job,security_model=none"]
    try:
        subprocess.run([mkfs, "-q", "-O", "^has_journal", "-d", root, disk, "2G"], check=True)
        subprocess.run(boot, stdin=subprocess.DEVNULL, check=True, timeout=timeout_s)
    except subprocess.TimeoutExpired:
        pass  # what it printed so far says where it hangs
    finally:
        disk.unlink(missing_ok=True)
    printed = "".join(path.read_text(errors="replace") for path in (console, shared / "output") if path.exists())
    return int((shared / "status").read_text()) if (shared / "status").exists() else None, printed


def _program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:{SYSTEM_PATH}") or missing(name)


def _job(command):
    """The guest has the shared folder at /mnt, and the lab's root at /media."""
    variables = {
        "PATH": SYSTEM_PATH,
        "HOME": "/dev/shm",
        "TMPDIR": "/dev/shm",
        "PYTHONPATH": os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])])),
        "PYTHONUNBUFFERED": "1",
        "RAILWRIGHT_FRR_ROOT": "/media",
        "RAILWRIGHT_LABS": "/dev/shm/labs",
    }
    words = ["env", *(f"{name}={value}" for name, value in variables.items()), *command]
    return f"cd /dev/shm; {shlex.join(words)} >/mnt/output 2>&1; echo $? >/mnt/status\n"
