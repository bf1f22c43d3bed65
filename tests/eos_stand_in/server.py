"""A stand-in switch's SSH server, on loopback."""

import socket
import threading
from contextlib import suppress
from functools import cache

import paramiko

from tests.eos_stand_in import config as configs
from tests.eos_stand_in.cli import Cli


@cache
def key_named(name):
    """One key for each name, for as long as the tests run."""
    return paramiko.ECDSAKey.generate()


class _Logins(paramiko.ServerInterface):
    """EOS asks for a password as a keyboard-interactive question, and has no plain password method."""

    def __init__(self, switch):
        self._switch, self._user = switch, None
        self.has_shell = threading.Event()

    def get_allowed_auths(self, username):
        return "publickey,keyboard-interactive"

    def check_auth_password(self, username, password):
        return paramiko.AUTH_FAILED

    def check_auth_interactive(self, username, submethods):
        self._user = username
        return paramiko.InteractiveQuery("", "", ("Password: ", False))

    def check_auth_interactive_response(self, responses):
        return _verdict(configs.accepts(self._switch.running, self._user, responses[0]))

    def check_auth_publickey(self, username, key):
        keys = configs.values(self._switch.running, f"username {username} ssh-key")
        return _verdict(any(key.get_base64() in line.split() for line in keys))

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED

    def check_channel_pty_request(self, *_):
        return True

    def check_channel_shell_request(self, channel):
        self.has_shell.set()
        return True


def _verdict(accepted):
    return paramiko.AUTH_SUCCESSFUL if accepted else paramiko.AUTH_FAILED


class Server:
    def __init__(self, fabric, name):
        self._fabric, self._name, self._transports = fabric, name, []
        self.host_key = key_named("host")
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for transport in self._transports:
            transport.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, connection):
        switch = self._fabric.switches[self._name]
        with connection, suppress(paramiko.SSHException, EOFError, OSError):
            if not switch.is_reachable:
                return
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with paramiko.Transport(connection) as transport:
                self._transports.append(transport)
                transport.add_server_key(self.host_key)
                transport.start_server(server=(logins := _Logins(switch)))
                if (channel := transport.accept(20)) and logins.has_shell.wait(20):
                    Cli(self._fabric, self._name, channel, transport.get_username()).serve()
