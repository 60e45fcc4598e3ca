"""Every mechanism in the cookbook has ids for its moves and features for its questions."""

import random

import pytest

from boardrules.adapters.episodes import NUMBERS, Episode, encode
from tests.docs.cookbook import RECIPES, game_of

GIVEN = """
as each player: draw 3, then earn 5
deal 3 from deck to market
create Sample in hand
create Sample in tableau
"""


def play(name, given, seed, moves):
    """Gives the names of the features that were ever set."""
    encoding, dice, seen = encode(game_of(name), 4, NUMBERS), random.Random(seed), set()
    state = game_of(name).start(4, seed=seed, given=given)
    episode = Episode(encoding, state, encoding.start()._memories, "")
    while episode.player is not None and (moves := moves - 1):
        assert len(episode.ids()) == len(episode.state.legal_moves())
        for index, value in episode.observation(episode.player).items():
            assert encoding.features.bounds[index].low <= value <= encoding.features.bounds[index].high
            seen.add(encoding.features.names[index])
        sample = [id for id, move in episode.moves().items() if move.text == "play Sample"]
        episode = episode.after(dice.choice(sample or episode.ids()))
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_can_be_played_by_ids(name):
    assert play(name, GIVEN, seed=1, moves=30)
