import pytest

from boardrules.balance import observe
from boardrules.simulation import Plan
from boardrules.simulation.batches import Run
from tests.rule_sets import BUNDLED, EXAMPLES, load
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
    assert second.points == {("rule", "the start"): 1, ("rule", "sell a card"): 5, ("rule", "harvest"): 7}


def test_a_card_that_moves_keeps_its_points_when_a_counter_changes_next():
    game = tiny(GAME.replace("move card to discards", "move card to field"))
    first, _ = observe(play(game.start(2, seed=1), "sell Bee", "sell Bee"))
    assert (first.points["card", "Bee"], first.points["rule", "sell a card"]) == (4, 5)


def test_a_card_that_is_taken_is_not_laid_when_its_twin_refills_the_market():
    rules = GAME.replace("starts in: deck}", "starts in: deck, copies: 2}").replace(
        "  discards:", "  shop: {kind: row, size: 1, refill: {from: deck, when: at once}}\n  discards:"
    )
    rules = rules.replace('{card: hand}, do: "move card to discards', '{card: shop}, do: "move card to discards')
    state = play(tiny(rules.replace("phases:", "phases:\n  setup: fill shop from deck")).start(2, seed=1), "sell Cat")
    assert (observe(state)[0].named, observe(state)[0].laid) == ({2}, set())


def test_rules_go_by_the_names_that_their_author_gave():
    more = """  "prize for <wanted: colour>": {for each: every colour, do: "as each player: add 1 to score"}
enumerations: {colour: [red, blue]}
rules:
  tips: "after sell <card>: add 2 to score"
  wages: |
    after play <card>: add 1 to score
    after turn: add 3 to score
ranking:"""
    _, second = observe(play(tiny(GAME.replace("ranking:", more)).start(2, seed=1), "play Ant", "sell Bee"))
    named = {name: points for (_, name), points in second.points.items()}
    assert named.items() >= {"tips": 2, "wages": 3, "prize for red": 1, "prize for blue": 1}.items()


def observed_alike(name, games, bots="random"):
    game = load(name)
    plan = Plan(game, max(count for count in game.player_counts if count <= 3), bots, seed=3, observer=observe)
    run = Run(plan, 100, tallying=False)
    assert run.in_kernel and not run.in_kernel.is_observed_in_python
    # A run has compared its first three games already, and would have gone to Python if they differed.
    found = run.in_kernel.play(range(3, 3 + games)).games
    assert found == [plan.play(number) for number in range(3, 3 + games)]
    return found


@pytest.mark.parametrize(("name", "bots"), [("examples/buskers", "random"), ("examples/goofspiel", "greedy")])
def test_the_kernel_observes_what_python_does_and_points_add_up_to_the_scores(name, bots):
    for outcome in observed_alike(name, 2, bots):
        assert tuple(activity.points.total() for activity in outcome.observed) == outcome.result.scores
        assert all(activity.picked for activity in outcome.observed)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BUNDLED, *EXAMPLES])
def test_the_kernel_observes_every_game_as_python_does(name):
    observed_alike(name, 5)
