import threading
from pathlib import Path

import pytest

from boardrules.tools.session.savefiles import Seating
from boardrules.tools.web.game_files import GameFiles
from boardrules.tools.web.host import Host
from boardrules.tools.web.server import Server


@pytest.fixture
def serve():
    """Starts a server on a free port of loopback, and gives its host and its address."""
    running = []

    def serve(*names, seats="human,random", seed=1):
        host = Host(
            GameFiles([str(name) for name in names or [Path("duel")]], {}), Seating(tuple(seats.split(",")), seed)
        )
        server = Server(host, 0)
        running.append((server, threading.Thread(target=server.run)))
        running[-1][1].start()
        return host, server.address

    yield serve
    for server, thread in running:
        server.stop()
        thread.join()
