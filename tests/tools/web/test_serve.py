"""The command, in a process of its own."""

import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest

from boardrules.tools.cli import main
from tests.rule_sets import ROOT

COMMANDS = re.findall(r"(?m)^\$ boardrules (serve .*)$", (ROOT / "docs/table.md").read_text("utf-8"))
assert COMMANDS


@pytest.mark.parametrize(
    ("command", "ending"),
    [*((one, signal.SIGINT) for one in COMMANDS), ("serve duel", signal.SIGHUP), ("serve duel", signal.SIGTERM)],
)
def test_the_manuals_commands_serve_until_they_are_stopped_and_keep_the_game(command, ending):
    arguments = [sys.executable, "-m", "boardrules", *shlex.split(command), "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                table = client.get("/table").json()
                while table["bot"]:
                    table = client.post("/do/bot", params={"stamp": table["stamp"]}, json={}).json()
                if "uncover" in table["html"]:
                    seat = int(re.search(r'data-seat="(\d)"', table["html"])[1])
                    table = client.post("/do/show", params={"stamp": table["stamp"]}, json={"seat": seat}).json()
                assert client.post("/do/play", params={"stamp": table["stamp"]}, json={"move": 0}).status_code == 200
        finally:
            server.send_signal(ending)
        errors = server.communicate(timeout=60)[1]
    (save,) = Path().glob("*.json")
    assert (server.returncode, errors.split()[:3]) == (130, ["Saved", "to", f"{save}:"])


def test_ctrl_break_saves_as_ctrl_c_does(monkeypatch, capsys):
    def run(server):
        hosts[0].play(0)
        signal.raise_signal(signal.SIGBREAK)

    hosts = []
    # Only Windows has the signal, so one that is ignored by default stands for it.
    monkeypatch.setattr(signal, "SIGBREAK", getattr(signal, "SIGBREAK", None) or signal.SIGWINCH, raising=False)
    stand_in = Mock(address="", run=lambda: run(stand_in))
    monkeypatch.setattr("boardrules.tools.web.server.Server", lambda host, port: hosts.append(host) or stand_in)
    assert main(["serve", "duel"]) == 130
    stand_in.stop.assert_called_once()
    assert "Saved to duel-1.json" in capsys.readouterr().err


def test_a_port_that_is_taken_is_a_wrong_call(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "duel", "--port", str(taken.getsockname()[1])]) == 2
    assert "already in use. Choose another with `--port`" in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "boardrules.tools.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve", "duel"]) == 2
    assert "pip install 'boardrules[web]'" in capsys.readouterr().err


def test_a_game_with_mistakes_is_not_served(write_game, capsys):
    write_game(("gain 9", "gainn 9"))
    assert main(["serve", "duel"]) == 1
    assert "did you mean `gain`?" in capsys.readouterr().err
