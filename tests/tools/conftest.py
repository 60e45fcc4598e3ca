import io
from textwrap import dedent
from typing import NamedTuple

import pytest

from boardrules.tools.cli import main

DUEL = """
name: Duel
players: 1-3
automatic players: {1: 1, 2-3: 0}
options:
  bonus: {default: 0}
piece types:
  card: {fields: {rank: number}, abilities: [played], starts in: deck}
pieces:
  card:
    - {name: Ant, rank: 1, played: gain 1}
    - {name: Bee, rank: 2, played: gain 2}
    - {name: Cat, rank: 3, played: gain 3}
    - {name: Dog, rank: 4, played: gain 4}
    - {name: Eel, rank: 5, played: gain 5}
    - {name: Fox, rank: 6, played: gain 6}
    - {name: Gnu, rank: 7, played: gain 7}
    - {name: Hen, rank: 8, played: gain 8}
    - {name: Yak, rank: 9, played: gain 9}
zones:
  deck: deck
  hand: hand
  field: {kind: area, of: player}
counters:
  score: {of: player, start: bonus}
phrases:
  gain <n>: add n to score
actions:
  play <card>:
    choose: {card: hand}
    do: move card to field, then trigger played of card
  fish: move top of deck to hand
phases:
  setup: "as all players: deal 2 from deck to hand"
  round: {repeat: 2, turns: all players, actions: [play, fish]}
ranking:
  points: {most: score}
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def write_game(tmp_path):
    """Writes the folder `duel`: the game above with some text replaced or added, or another game."""

    def write(*changes, more="", text=DUEL):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "duel").mkdir(exist_ok=True)
        (tmp_path / "duel/game.yaml").write_text(dedent(text).lstrip() + dedent(more), encoding="utf-8")

    return write


@pytest.fixture(autouse=True)
def in_a_folder_with_a_game(tmp_path, monkeypatch, write_game, shared_games):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    write_game()


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command line, with the lines that its user types."""

    def run(command, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main(command.split() if isinstance(command, str) else command)
        return Outcome(status, *capsys.readouterr())

    return run
