"""Loads games that are written inside tests, for any executor."""

import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent

import boardrules
from boardrules.internals import rulebook_of

EXECUTORS = {
    "compiled": lambda game: game,
    "interpreted": lambda game: boardrules.Game(rulebook_of(game).interpreted()),
}
"""For each executor, what has it play a game that is already loaded."""
executor = "compiled"
"""The one that `tiny` gives games for. `tests/engine/conftest.py` sets it to each in turn."""


def on_executor(game):
    return EXECUTORS[executor](game)


def tiny(text, *expansions):
    """The game whose `game.yaml` is this text, with expansions given as the text of theirs."""
    return _playable(executor, text, *expansions)


@cache
def _playable(name, *texts):
    return EXECUTORS[name](_loaded(*texts))


@cache
def _loaded(text, *expansions):
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, "tiny"), *(Path(root, f"expansion-{n}") for n in range(1, len(expansions) + 1))]
        for folder, source in zip(folders, (text, *expansions), strict=True):
            folder.mkdir()
            name = "game.yaml" if folder is folders[0] else "expansion.yaml"
            (folder / name).write_text(dedent(source).lstrip("\n"), encoding="utf-8")
        return boardrules.load(folders[0], expansions=folders[1:])


def forget():
    _playable.cache_clear()
    _loaded.cache_clear()


def texts(state):
    return [str(move) for move in state.legal_moves()]


def play(state, *moves):
    for move in moves:
        state.play(move)
    return state
