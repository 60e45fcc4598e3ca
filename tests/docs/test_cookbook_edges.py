"""Every recipe is played where recipes tend to break. The test of its name checks the results that are its own."""

import random

import pytest

from tests.docs.cookbook import RECIPES, game_of
from tests.engine.compiler.test_agreement import check_agreement
from tests.tiny import EXECUTORS

DEAL = "as each player: draw 2, then earn 3\ndeal 2 from deck to market\n"
EDGES = {
    "empty zones": "remove deck, then fetch Sample to hand",
    "two copies": DEAL + "create Sample in hand twice",
    "everyone at once": DEAL + "create Sample in hand\nas seat 1: create Sample in hand\nas players: suffer 9",
    "an eliminated player": DEAL + "create Sample in hand\nas seat 1: create Sample in tableau, then eliminate you",
    "everyone eliminated": DEAL + "create Sample in tableau, then eliminate players",
}


def play_on(state, seed, moves):
    """Plays Sample whenever it can, and otherwise at random. Gives the seats that were asked."""
    chooser, asked = random.Random(seed), set()
    while not state.is_over and (moves := moves - 1):
        asked.add(state.player)
        legal = state.legal_moves()
        state.play(chooser.choice([move for move in legal if str(move) == "play Sample"] or legal))
    return asked


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_plays_at_its_edges_and_never_asks_the_eliminated(name):
    game = EXECUTORS["interpreted"](game_of(name))
    for edge, given in EDGES.items():
        state = game.start(4, seed=1, given=given)
        out = set(state.evaluate("all players - players", seat=0))
        assert not play_on(state, seed=1, moves=15) & out, edge
        assert state.is_over or len(out) < 4, edge


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_the_executors_agree_at_a_recipes_edges(name):
    game = game_of(name)
    for seed, given in enumerate(EDGES.values()):
        check_agreement(game, EXECUTORS["interpreted"](game), players=4, seed=seed, most_moves=40, given=given)
