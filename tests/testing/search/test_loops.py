"""Laps that take several different turns, and runs of moves that only look endless."""

import pytest

from boardrules.testing.laws.laps import Lapper, lap_of
from boardrules.testing.search import search
from tests.tiny import tiny

MARKET = """
name: Market
players: 1
counters: {wool: {of: player}, cloth: {of: player}}
actions:
  weave: {cost: 3 wool, do: add 2 to cloth}
  sell: {cost: 1 cloth, do: add 2 to wool}
  close: sit out
phases:
  week:
    repeat: 4
    phases:
      shearing: "as players: add 1 to wool"
      trading: {turns: players, until: no, actions: [weave, sell, close]}
"""
POND = """
name: Pond
players: 1
piece types:
  card: {starts in: deck, active in: [field]}
pieces:
  card:
    - {name: Heron, text: "after retire <card>: move card to hand, then deal 1 from deck to hand"}
    - {name: Reed, copies: 2}
    - {name: Frog, copies: 2}
    - {name: Newt, copies: 2}
    - {name: Carp, copies: 2}
zones: {deck: {kind: deck, refill: discards}, discards: pile, hand: hand, field: {kind: area, of: player}}
counters: {score: {of: player}}
phrases:
  retire <card>: move card to discards
actions:
  play <card>: {choose: {card: hand}, do: "move card to field, then add 1 to score"}
  spend <card>:
    choose: {card: hand}
    do: "move card to discards, then choose old from field: retire old"
  leave: sit out
phases:
  setup: "as each player: deal 4 from deck to hand"
  day: {turns: players, until: no, actions: [play, spend, leave]}
"""


def found_in(text, budget):
    return search(tiny(text), seed=1, budget=budget, shrinking=200).finding


def test_two_trades_that_pay_for_each_other_are_a_loop():
    found = found_in(MARKET, 150)
    assert (found.violation.law, {turn.move for turn in found.lap}) == ("loop", {"weave", "sell"})


def test_trades_at_a_loss_are_no_loop():
    assert found_in(MARKET.replace("add 2 to wool", "add 1 to wool"), 150) is None


def test_a_hook_that_only_makes_a_loop_quicker_is_not_named_first():
    found = found_in(MARKET + "rules: 'after weave: add 1 to wool'", 150)
    assert found.causes[0].name.startswith("the action")


def test_a_lap_may_spend_a_different_card_each_time():
    found = found_in(POND, 150)
    assert (found.violation.law, found.causes[0].piece) == ("loop", "Heron")


def climb(declared, step, until):
    return f"""
    name: Climb
    players: 1
    dice: {{coin: [0, 1], d99: {list(range(1, 100))}}}
    {declared}
    actions: {{step: "{step}"}}
    phases: {{ascent: {{turns: players, until: {until}, actions: step}}}}
    """


@pytest.mark.parametrize(
    ("declared", "step", "until", "is_endless"),
    [
        ("counters: {height: {}}", "add 1 to height", "height < 0", True),
        ("counters: {height: {}}", "add (a roll of coin) to height", "height > 200", False),
        ("variables: {height: number}", "set height to height + 1", "height > 200", False),
        ("counters: {height: {start: 200}}", "subtract (a roll of coin) from height", "height = 0", False),
    ],
)
def test_a_number_that_creeps_toward_the_end_ends_a_lap(declared, step, until, is_endless):
    state = tiny(climb(declared, step, until)).start(1, seed=1)
    assert Lapper(state, lap_of(state, ["step"])).repeat().is_endless == is_endless
