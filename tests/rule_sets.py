"""Every bundled and example game, and random play through them."""

import random
from functools import cache
from pathlib import Path

import boardrules

ROOT = Path(__file__).parent.parent
BUNDLED = ("oasis", "survivalist", "grizzly-end")
EXAMPLES = tuple(sorted(f"examples/{file.parent.name}" for file in ROOT.glob("examples/*/game.yaml")))


@cache
def load(name, **options):
    return boardrules.load(name if name in BUNDLED else ROOT / name, options=options)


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
