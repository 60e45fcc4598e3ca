"""The features hold nothing that the deciding seat has not seen, so neither can a choice."""

import pytest

from boardrules.bots import ask
from boardrules.bots.learning.features import seen
from boardrules.bots.learning.naming import glossary_for, names_in
from boardrules.bots.python_world import PythonWorld
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.internals import executor_of, rulebook_of
from tests.bots.learning.market import MARKET, trained
from tests.rule_sets import BUNDLED, EXAMPLES, load, random_moves, slow
from tests.tiny import tiny

QUICK = ("examples/leduc-poker", "examples/goofspiel", "examples/bell-tower", "examples/kiln")


def features(state, glossary):
    sight = seen(PythonWorld(executor_of(state)), glossary, RandomBits(0))
    return sorted(zip(sight.position, sight.amounts, strict=True)), sight.moves, sight.ends


def changes(game, players, seeds):
    """The decisions at which the features are others when all that is hidden is drawn afresh."""
    program, layout = rulebook_of(game).program(()), rulebook_of(game).layouts[players]
    glossary, found = glossary_for(program, layout, names_in(program, layout)), []
    for seed in range(seeds):
        state = game.start(players, seed=seed)
        for number, _ in zip(range(150), random_moves(state, seed), strict=False):
            if features(state, glossary) != features(state.resample(state.player, number), glossary):
                found.append((seed, number))
    return found


@pytest.mark.parametrize("name", [name if name in QUICK else slow(name) for name in (*BUNDLED, *EXAMPLES)])
def test_no_feature_changes_with_what_is_hidden(name):
    game = load(name)
    assert changes(game, min(game.player_counts, key=lambda count: abs(count - 3)), 2) == []


def test_features_that_peek_are_caught(monkeypatch):
    assert changes(tiny(MARKET), 2, 1) == []
    monkeypatch.setattr("boardrules.bots.learning.position_features.knows", lambda *_: True)
    assert changes(tiny(MARKET), 2, 1)


def test_no_choice_changes_with_what_is_hidden():
    for seed in range(4):
        state = tiny(MARKET).start(2, seed=seed)
        for number, _ in enumerate(random_moves(state, seed)):
            other = state.resample(state.player, number)
            assert str(ask(trained(), state, seed, number)) == str(ask(trained(), other, seed, number))
