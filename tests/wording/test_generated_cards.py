"""Whatever a card says, its choices and its story can be put into words."""

import random
from contextlib import suppress

import pytest

import boardrules
from boardrules.testing.cardsmith.designs import CardGenerator
from tests.rule_sets import ROOT, load


def start_with_generated_acts(chooser, seed, cards):
    """Acts that fault before the first move leave nothing to word, so others take their place."""
    generator = CardGenerator(load("examples/buskers"))
    for _ in range(5):
        acts = [generator.card(chooser.randrange, f"Made {number}") | {"starts in": "hand"} for number in range(cards)]
        game = boardrules.load(ROOT / "examples/buskers", expansions=[{"name": "Made", "pieces": {"act": acts}}])
        with suppress(boardrules.RuleError):
            return game.start(2, seed=seed, budget=300)
    pytest.fail("no set of generated acts lets the game start")


def play_with_generated_acts(seed, cards):
    chooser = random.Random(seed)
    state, said = start_with_generated_acts(chooser, seed, cards), set()
    for _ in range(4 * cards):
        if state.is_over:
            break
        moves = state.legal_moves()
        said |= {state.view(state.player).prompt, *(move.label for move in moves)}
        # A generated card may well be a fault.
        with suppress(boardrules.RuleError):
            state.play(chooser.choice(moves[:-1] or moves))
    return said | {line.text for seat in (0, None) for top in state.story(seat) for line in (top, *top.details)}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 20))])
def test_generated_cards_are_worded_on_one_line(seed):
    said = play_with_generated_acts(seed, cards=12)
    assert any("Made" in text for text in said)
    assert [text for text in said if not text or "\n" in text or "<" in text] == []
