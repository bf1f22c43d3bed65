"""Log in over SSH, with the host's key checked as OpenSSH would."""

import logging
import socket
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import paramiko
from paramiko.hostkeys import HostKeyEntry, HostKeys, InvalidHostKey

from railwright.model.access import DeniedError, Endpoint, UnreachableError

SSH_PORT = 22
_KEEPALIVE_S = 2

# Without a handler, Python would print paramiko's tracebacks.
logging.getLogger("paramiko").addHandler(logging.NullHandler())
_recording = threading.Lock()


def open_client(endpoint: Endpoint) -> paramiko.SSHClient:
    """Raises `DeniedError` for a refused login or host key, and `UnreachableError` for any other failure."""
    client = new_client(endpoint)
    try:
        with connection_errors(endpoint):
            client.connect(
                endpoint.hostname,
                endpoint.port or SSH_PORT,
                endpoint.username,
                endpoint.password,
                key_filename=[str(path) for path in endpoint.key_files] or None,  # type: ignore[arg-type]
                allow_agent=endpoint.use_own_keys,
                look_for_keys=endpoint.use_own_keys,
                sock=open_socket(endpoint),
                timeout=endpoint.timeout_s,
                banner_timeout=endpoint.timeout_s,
                auth_timeout=endpoint.timeout_s,
                channel_timeout=endpoint.timeout_s,
            )
    except BaseException:
        client.close()
        raise
    if transport := client.get_transport():
        transport.set_keepalive(_KEEPALIVE_S)
    return client


def new_client(endpoint: Endpoint) -> paramiko.SSHClient:
    """A client that is not connected yet, and that knows only this host's keys."""
    client = paramiko.SSHClient()
    port = endpoint.port or SSH_PORT
    name = endpoint.hostname if port == SSH_PORT else f"[{endpoint.hostname}]:{port}"
    if endpoint.host_keys != "off":
        for key in _known_keys(endpoint.known_hosts, name):
            client.get_host_keys().add(name, key.get_name(), key)
    client.set_missing_host_key_policy(_UnknownHost(endpoint))
    return client


def open_socket(endpoint: Endpoint) -> socket.socket | paramiko.ProxyCommand:
    if endpoint.proxy_command:
        return paramiko.ProxyCommand(endpoint.proxy_command)
    address = endpoint.hostname, endpoint.port or SSH_PORT
    dial = endpoint.dial
    opened = dial(*address, endpoint.timeout_s) if dial else socket.create_connection(address, endpoint.timeout_s)
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # With the keepalives, this notices a switch that its new config has cut off.
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(endpoint.timeout_s * 1000))
    return opened


@contextmanager
def connection_errors(endpoint: Endpoint) -> Iterator[None]:
    """Turn paramiko's and the system's errors into ours."""
    where = f"{endpoint.hostname} port {endpoint.port or SSH_PORT}"
    try:
        yield
    except paramiko.BadHostKeyException as error:
        raise DeniedError(
            f"the host key of {where} has changed to {error.key.fingerprint}; "
            "if the switch was replaced, remove its old key with `ssh-keygen -R`"
        ) from None
    except (paramiko.SSHException, OSError, EOFError, ValueError) as error:
        if _is_refusal(error):
            user = f"`{endpoint.username}`" if endpoint.username else "your user name"
            raise DeniedError(f"{where} refused the login of {user}; check the password or key") from None
        cause = getattr(error, "strerror", None) or str(error) or "the connection was closed"
        raise UnreachableError(f"no answer from {where}: {cause}") from None


def _is_refusal(error: Exception) -> bool:
    """paramiko raises the last error of all the keys that it tried, which may be that one is of another type."""
    text = str(error).lower()
    if isinstance(error, paramiko.AuthenticationException):
        return "timeout" not in text and "transport shut down" not in text
    return any(
        sign in text for sign in ("authentication methods", "private key", "expected openssh key", "invalid key")
    )


class _UnknownHost(paramiko.MissingHostKeyPolicy):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        if self._endpoint.host_keys == "strict":
            raise DeniedError(
                f"the host key of {hostname} is unknown ({key.fingerprint}); "
                "add it to known_hosts, or use --host-keys accept-new"
            )
        if self._endpoint.host_keys == "accept-new" and self._endpoint.known_hosts:
            _record(self._endpoint.known_hosts[0], f"{hostname} {key.get_name()} {b64encode(key.asbytes()).decode()}")


def _record(path: Path, line: str) -> None:
    """Appended, since paramiko's own saving would drop the file's comments and the lines that it cannot read."""
    try:
        with _recording:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            unfinished = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
            with path.open("a") as stream:
                stream.write("\n" * unfinished + line + "\n")
    except OSError as error:
        raise DeniedError(f"cannot add its host key to {path}: {error.strerror}") from None


def _known_keys(paths: tuple[Path, ...], name: str) -> Iterator[paramiko.PKey]:
    lines = [line for path in paths if path.is_file() for line in _lines(path, path.stat().st_mtime_ns)]
    revoked = {words[3] for words in lines if words[0] == "@revoked" and len(words) > 3}
    for names, kind, body, *_ in lines:
        if not _lists(names, name):
            continue
        if body in revoked:
            raise DeniedError(f"the host key of {name} is revoked")
        try:
            entry = HostKeyEntry.from_line(f"{name} {kind} {body}")
        except (InvalidHostKey, paramiko.SSHException, ValueError):
            continue
        if entry and entry.key:
            yield entry.key


@lru_cache(maxsize=8)
def _lines(path: Path, changed_ns: int) -> list[list[str]]:
    """Only split: paramiko's reader takes quadratic time, and stops at a line of a kind that it does not know."""
    split = map(str.split, path.read_text("utf-8-sig", errors="replace").splitlines())
    return [words for words in split if len(words) > 2 and not words[0].startswith("#")]


def _lists(names: str, name: str) -> bool:
    if not names.startswith("|1|"):
        return name.lower() in names.lower().split(",")
    try:
        return HostKeys.hash_host(name.lower(), names) == names
    except (AssertionError, ValueError):
        return False
