"""Properties of Oasis, as a designer would write them. Run them with `pytest examples/test_properties.py`."""

from hypothesis import given, settings

import boardrules
from boardrules.testing import GameMachine, check_laws, playthroughs, states, unhurried

oasis = boardrules.load("oasis")
few = settings(unhurried, max_examples=3)


def test_the_laws_hold():
    check_laws(oasis, games=1)


@few
@given(playthroughs(oasis))
def test_a_score_never_falls(game):
    for before, _, after in game.steps():
        assert after.evaluate("score", seat=0) >= before.evaluate("score", seat=0)


@few
@given(states(oasis, holding={"biome": "Cistern Moss"}))
def test_cycling_out_cistern_moss_gains_a_point(state):
    seat = state.player
    before = state.evaluate("score", seat=seat)
    state.run("cycle out first of (biome where it is Cistern Moss)", seat=seat)
    assert state.evaluate("score", seat=seat) >= before + 1


class YearsGoForward(GameMachine):
    game = oasis

    def after_move(self, before, move):
        assert self.state.evaluate("year", seat=0) - before.evaluate("year", seat=0) in (0, 1)


TestYearsGoForward = YearsGoForward.TestCase
TestYearsGoForward.settings = settings(few, stateful_step_count=6)
