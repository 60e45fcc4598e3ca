"""Every bundled and example game, and random play through them."""

import random
from functools import cache
from pathlib import Path

import pytest

import boardrules
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.discovery import gather

ROOT = Path(__file__).parent.parent
BUNDLED = ("oasis", "survivalist", "grizzly-end")
EXAMPLES = tuple(sorted(f"examples/{file.parent.name}" for file in ROOT.glob("examples/*/game.yaml")))
_RULEBOOKS = {}


def shared_rulebook(sources, options, compiled=True):
    """Like `Rulebook`, but a game whose files are all the project's own is checked and compiled once in a process."""
    folders = tuple(folder for folder in sources.folders.values() if folder.is_relative_to(ROOT))
    if len(folders) < len(sources.layers):
        return Rulebook(sources, options, compiled)
    key = (sources, folders, repr(options), compiled)
    if key not in _RULEBOOKS:
        _RULEBOOKS[key] = Rulebook(sources, options, compiled)
    return _RULEBOOKS[key]


@cache
def load(name, **options):
    return boardrules.Game(shared_rulebook(gather(name if name in BUNDLED else ROOT / name), options))


def slow(*values):
    """A case of a parametrised test that a quick run leaves out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def ci(*values):
    """A case that a quick run leaves out, and CI does not."""
    return pytest.param(*values, marks=pytest.mark.ci)


def random_moves(state, seed):
    """Plays to the end, yielding each move just before it is made."""
    chooser = random.Random(seed)
    while not state.is_over:
        move = chooser.choice(state.legal_moves())
        yield move
        state.play(move)


def played_out(state, seed):
    for _ in random_moves(state, seed):
        pass
    return state
