"""What only a real process shows: terminals, pipes, signals and encodings."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import boardrules

pty = pytest.importorskip("pty")
select = pytest.importorskip("select")

WIPE = "\x1b[2J\x1b[3J"


def start(command, variables=(), **streams):
    environment = os.environ | {"TERM": "xterm", "PYTHONPATH": str(Path(boardrules.__file__).parents[1])}
    arguments = [sys.executable, "-m", "boardrules", *command.split()]
    return subprocess.Popen(arguments, env=environment | dict(variables), **streams)


@contextmanager
def at_a_terminal(command):
    ours, theirs = pty.openpty()
    process = start(command, stdin=theirs, stdout=theirs, stderr=theirs)

    def talk(typed, until):
        os.write(ours, typed.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)
        return shown.decode(errors="replace")

    try:
        yield process, talk
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_the_screen_is_covered_between_people():
    state = boardrules.load("duel").start(2, seed=1)
    first, second = (state.evaluate("hand", seat=seat) for seat in (0, 1))
    with at_a_terminal("play duel --seed 1 --seats human") as (_, talk):
        assert first[0] not in talk("", "only you can see: ")
        before = talk("\n", "Red> ") + talk("1\n", "undo, quit): ")
        before += talk("undo\n", "Red> ") + talk("fish\n", "undo, quit): ")
        cover = talk("\n", "only you can see: ")
        after = talk("\n", "Blue> ")
        assert "fish" not in talk("\x1b[A\x1b[Ahelp\n", "same words").partition("\n")[0]
    assert WIPE in cover
    assert [name for name in first + second if name in before] == first
    assert [name for name in first + second if name in cover] == []
    assert [name for name in first + second if name in after] == second


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP"])
def test_an_interrupted_game_is_saved(ending):
    with at_a_terminal("play duel --seed 1") as (process, talk):
        talk("", "Red> ")
        talk("fish\n", "Red> ")
        process.send_signal(getattr(signal, ending))
        # Python's readline holds a signal that comes just as it prompts until the next key.
        assert "Traceback" not in talk("\n", "--resume duel-1.json")
        assert process.wait(60) == 130
    assert boardrules.restore(Path("duel-1.json").read_text()).evaluate("count of hand", seat=0) == 3


def test_a_signal_cannot_cut_the_last_saving_short(run, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: signal.raise_signal(signal.SIGINT))
    assert run("play duel --seed 1", "fish").status == 0
    assert Path("duel-1.json").exists()


def test_a_terminal_gets_a_progress_bar():
    with at_a_terminal("simulate duel --games 3") as (_, talk):
        assert "3/3" in talk("", "on average")


@pytest.mark.parametrize("command", ["check duel --json", "play duel --seats random"])
def test_a_closed_pipe_ends_it_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_one_message():
    with open("/dev/full", "w") as full:
        process = start("cards duel", stdout=full, stderr=subprocess.PIPE)
    message = b"error: cannot write to standard output: No space left on device\n"
    assert (process.communicate()[1], process.returncode) == (message, 2)


def test_an_ascii_terminal_can_play(write_game):
    write_game(("name: Duel", "name: Duél 龍"))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = start("play duel --seed 1", {"PYTHONIOENCODING": "ascii"}, **pipes)
    out, err = process.communicate(b"\xff\n1\n1\n")
    assert (process.returncode, err) == (0, b"")
    assert "Du?l ? > round 1 ---" in out.decode("ascii")
    assert b"Game over" in out


def test_names_stay_text(run, write_game):
    write_game(("name: Duel", r'name: "[/x] :smile: \e[2J"'), ("name: Ant,", r'name: "[red]Ant\e[2J", copies: 40,'))
    for command in ("check duel", "simulate duel --games 1", "play duel --seed 1 --save a.json", "replay a.json"):
        status, out, err = run(command, "look ant", "1", "1")
        assert status == 0
        assert "[/x] :smile: \N{REPLACEMENT CHARACTER}[2J" in out
        assert "\x1b" not in out + err
    assert "[red]Ant" in out
