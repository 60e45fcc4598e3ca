"""Listens on loopback."""

import socket

import uvicorn

from boardrules import UsageError
from boardrules.tools.web.host import Host
from boardrules.tools.web.routes import application

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8400


class Server:
    def __init__(self, host: Host, port: int | None) -> None:
        """It takes connections from now on, and answers them once it runs."""
        self._socket = _listening(port)
        self.address = f"http://{_LOOPBACK}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            application(host), log_level="warning", lifespan="off", ws="none", proxy_headers=False, server_header=False
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise UsageError(f"cannot listen on port {port}: {reason}. Choose another with `--port`") from None
