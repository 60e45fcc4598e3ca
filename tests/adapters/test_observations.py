"""What an observation holds, and what it must not."""

import pytest

from boardrules.adapters import openspiel
from tests.adapters.tables import after, decisions, features, loaded
from tests.tiny import tiny

GAME = """
name: Lookout
players: 2
enumerations: {colour: [red, blue]}
piece types:
  card: {starts in: deck}
  ship: {starts in: dock, owned: yes, abilities: [arrival]}
pieces:
  card: [{name: Ace}, {name: Two}, {name: Three}, {name: Four}]
  ship: [{name: Sloop, arrival: "may add 1 to dents of this"}]
zones:
  deck: {kind: deck, holds: card}
  hand: {kind: hand, holds: card}
  discards: {kind: pile, holds: card}
  dock: {kind: row, size: 1, of: player, holds: ship}
  hold: {kind: bag, of: ship, holds: card}
counters:
  plan: {of: player, seen by: owner, max: 5}
  dents: {of: ship}
variables:
  trumps: colour
phrases:
  cheer: do nothing
phases:
  setup: |
    as each player: deal 1 from deck to hand, then add 3 to plan
    set trumps to blue
    deal 1 from deck to hold of first of dock of seat 1
    move top of deck to discards
    add 2 to dents of first of dock of seat 1
    as seat 0:
      until end of game: after cheer: add 1 to plan
  play: {turns: players, do: trigger arrival of dock}
"""


def dealt(*cards):
    return after(openspiel.make(tiny(GAME), 2).new_initial_state(), *(f"draw {card}" for card in cards))


def test_everything_in_an_observation():
    assert features(dealt("Ace", "Two", "Three"), 0) == {
        "you are: seat 0": 1,
        "deciding: you": 1,
        "phase: play": 1,
        "asked: you may": 1,
        "asked by: Sloop": 1,
        "lasting: you: after cheer: add 1 to plan": 1,
        "plan of you": 3,
        "trumps: blue": 1,
        "hand of you: Ace": 1,
        "hand of next player: hidden card": 1,
        "discards: Four": 1,
        "discards: on top: Four": 1,
        "dock 1 of you: Sloop": 1,
        "dock 1 of you: pieces with: owner: you": 1,
        "dock 1 of next player: Sloop": 1,
        "dock 1 of next player: pieces with: owner: next player": 1,
        "dock 1 of next player: pieces with: dents": 2,
        "dock 1 of next player: hold of a piece: hidden card": 1,
    }


def test_another_seat_sees_it_from_its_own_side_and_not_the_question():
    seen = features(dealt("Ace", "Two", "Three"), 1)
    assert seen["hand of you: Two"] == seen["deciding: next player"] == 1
    assert seen["dock 1 of you: pieces with: dents"] == 2
    assert not [name for name in seen if name.startswith("asked") or "Ace" in name or "Three" in name]


def test_hidden_cards_change_only_the_observation_of_who_holds_them():
    one, other = dealt("Ace", "Two", "Three"), dealt("Ace", "Three", "Two")
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.observation_tensor(1) != other.observation_tensor(1)


@pytest.mark.parametrize("name", ["leduc-poker", "goofspiel", "tic-tac-toe"])
def test_equal_views_give_equal_observations(name):
    game, observed, met_again = openspiel.make(loaded(name), 2), {}, 0
    for seed in range(40):
        for state in decisions(game, seed):
            for seat in (0, 1):
                view, tensor = state.observation_string(seat), state.observation_tensor(seat)
                met_again += view in observed
                assert observed.setdefault(view, tensor) == tensor
    assert met_again > 100
    assert len(set(map(tuple, observed.values()))) == len(observed)
