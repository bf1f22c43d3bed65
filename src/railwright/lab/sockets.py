"""Sockets inside another network namespace. A socket stays where it was made, whichever thread then uses it."""

import ctypes
import os
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")
_CLONE_NEWNET = 0x40000000


def inside(namespace: Path, work: Callable[[], _Result]) -> _Result:
    """On a thread of its own, which ends there, so that nothing else is ever in the wrong namespace."""

    def entered() -> _Result:
        with namespace.open() as handle:
            if ctypes.CDLL(None, use_errno=True).setns(handle.fileno(), _CLONE_NEWNET):
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return work()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(entered).result()


def dialler(namespace: Path) -> Callable[[str, int, float], socket.socket]:
    return lambda host, port, timeout_s: inside(namespace, lambda: socket.create_connection((host, port), timeout_s))
