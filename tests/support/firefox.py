"""Debian's Firefox, driven over Marionette. Playwright can only drive a build of its own."""

import json
import socket
import subprocess
from contextlib import contextmanager
from itertools import takewhile

from tests.support.servers import free_port, is_listening, wait_until


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.do("NewSession")

    def do(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result

    def evaluate(self, function):
        return self.do("ExecuteScript", script=f"return ({function})()", args=[])["value"]

    def _receive(self):
        digits = takewhile(bytes.isdigit, iter(lambda: self._stream.read(1), b""))
        return json.loads(self._stream.read(int(b"".join(digits))))


@contextmanager
def running_firefox(program, profile):
    """With no name lookups and no proxy, it reaches only loopback."""
    port = free_port()
    preferences = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in preferences.items()
    )
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: is_listening(port), 120)
            with (
                socket.create_connection(("127.0.0.1", port), 120) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()
