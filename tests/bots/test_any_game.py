import pytest

from boardrules.bots import Greedy, Mcts, ask
from tests.rule_sets import BUNDLED, EXAMPLES, load, random_moves


@pytest.mark.slow
@pytest.mark.parametrize("end", [0, -1], ids=["fewest players", "most players"])
@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_the_bots_choose_fairly_in_every_game(name, end):
    game = load(name)
    state = game.start(game.player_counts[end], seed=1)
    for made, _ in enumerate(random_moves(state, 1)):
        if made % 37 == 1:
            other = state.resample(state.player, made)
            for bot in (Greedy(), Mcts(8)):
                assert str(ask(bot, state, 1, made)) == str(ask(bot, other, 1, made))
