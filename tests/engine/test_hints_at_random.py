"""Hints among every other way of moving, mixing and showing pieces."""

import random

import pytest

from boardrules.engine.state import hints
from boardrules.internals import position_of
from boardrules.testing.laws.copy_checks import check_copy_laws
from boardrules.testing.laws.leak_checks import compare_twins
from tests.tiny import play, texts, tiny

JUMBLE = """
    name: Jumble
    players: 3
    team: brow has Red Two
    enumerations: {colour: [red, blue]}
    piece types: {card: {fields: {colour: colour, rank: number}, starts in: deck}}
    pieces:
      card:
        - {name: Red One, colour: red, rank: 1, copies: 4}
        - {name: Red Two, colour: red, rank: 2}
        - {name: Blue One, colour: blue, rank: 1, copies: 3}
        - {name: Blue Two, colour: blue, rank: 2, copies: 2}
    zones:
      deck: deck
      limbo: deck
      rack: {kind: row, of: player, size: 2, seen by: others}
      brow: {kind: hand, seen by: others}
    values:
      reds: every card design where its colour is red
      twos: every card design where its rank = 2
    actions:
      call: announce which of rack match reds
      whisper: tell you which of rack match twos
      probe: tell you which of top 2 of deck match reds
      sound: announce which of top of deck matches twos
      hoard: fill rack from deck
      return <card>: {choose: {card: rack + brow}, do: move card to deck}
      wear <card>: {choose: {card: rack}, do: move card to brow}
      trade: swap rack 1 with rack 2 of player after you
      stack: reveal top 2 of deck, deal 2 from deck to limbo, shuffle limbo, deal 2 from limbo to deck
      mix: shuffle deck
    phases:
      play: {repeat: 10, turns: players, actions: [call, whisper, probe, sound, hoard, return, wear, trade, stack, mix]}
"""


def check_game(seed):
    state, chooser, checked = tiny(JUMBLE).start(3, seed=seed), random.Random(seed), 0
    while not play(state, chooser.choice(texts(state))).is_over:
        for seat in range(3):
            guess = state.resample(seat, checked)
            assert guess.view(seat) == state.view(seat)
            position = position_of(guess)
            assert all(position.design[hint.piece] in hint.designs for hint in position.hints)
            checked += len(position.hints)
        if chooser.random() < 0.1:
            assert check_copy_laws(state, seed) is None
    assert checked
    assert compare_twins(state, seed=seed, steps=40).violation is None


def test_hints_hold_in_a_random_game():
    check_game(0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 25))
def test_hints_hold_in_many_random_games(seed):
    check_game(seed)


def test_twins_catch_a_private_hint_that_another_seat_can_see(monkeypatch):
    state, could_be = play(tiny(JUMBLE).start(3, seed=1), "probe", "call"), hints.could_be
    assert compare_twins(state)
    monkeypatch.setattr(hints, "could_be", lambda machine, piece, observer: could_be(machine, piece, 0))
    assert any(compare_twins(state, seed=seed).violation for seed in range(5))
