import pytest

import boardrules
from boardrules.balance import observe
from boardrules.simulation import Plan
from tests.tiny import play, tiny

GAME = """
name: Watched
players: 2
piece types:
  card: {fields: {rank: number}, abilities: [played], starts in: hand}
pieces:
  card:
    - {name: Ant, rank: 1, played: add 2 to score}
    - {name: Bee, rank: 4}
    - {name: Cat, rank: 9, starts in: deck}
zones:
  deck: deck
  hand: hand
  field: {kind: area, of: player}
  discards: pile
counters:
  score: {of: player, start: 1}
actions:
  play <card>: {choose: {card: hand}, do: "move card to field, then trigger played of card"}
  sell <card>: {choose: {card: hand}, do: "move card to discards, then add 5 to score"}
phases:
  round: {turns: players, actions: [play, sell]}
  harvest: "as each player: add 7 to score"
ranking:
  points: {most: score + sum of rank of field}
"""


def test_what_each_seat_had_played_and_gained():
    first, second = observe(play(tiny(GAME).start(2, seed=1), "play Ant", "sell Bee"))
    assert (first.available, first.laid, first.used) == ({0, 1}, {0}, {0})
    assert (second.available, second.laid, second.used, second.named) == ({0, 1}, set(), set(), {1})
    assert first.points == {("rule", "the start"): 1, ("card", "Ant"): 3, ("rule", "harvest"): 7}
    assert second.points == {("rule", "the start"): 1, ("rule", "sell <card>"): 5, ("rule", "harvest"): 7}


@pytest.mark.parametrize("name", ["oasis", "grizzly-end"])
def test_points_add_up_to_the_scores(name):
    outcome = Plan(boardrules.load(name), 2, seed=3, observer=observe).play(0)
    assert tuple(activity.points.total() for activity in outcome.observed) == outcome.result.scores
    assert all(activity.laid for activity in outcome.observed)
