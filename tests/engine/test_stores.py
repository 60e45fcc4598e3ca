import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, known_to, run, sandbox, told, value
from tests.tiny import play

STORES = """
    zones:
      market: {kind: row, size: 2}
    counters:
      heat: {min: -2, max: 5, start: 1}
      coin(s): {of: player, supply: 7, start: 2}
      gem(s): {of: player, for each: suit, supply: 3}
      charge: {of: [card, market slot]}
      stash: {of: player, seen by: owner, max: 9}
      doom: {seen by: nobody, max: 9}
    variables:
      leader: player
      ready: {type: flag, of: player}
      trump: {type: suit, start: blue}
      pick: card
      wanted: design
      spot: slot
      home: zone
      level: number
      plan: {type: suit, of: player, seen by: owner}
    actions:
      wait: add 1 to coins
"""


def arranged(*texts, **settings):
    return begin(sandbox(STORES), *texts, **settings)


@pytest.mark.parametrize(
    ("text", "achieved", "heat"),
    [
        ("add 3 to heat", 3, 4),
        ("add 9 to heat", 4, 5),
        ("subtract 2 from heat", 2, -1),
        ("subtract 9 from heat", 3, -2),
    ],
)
def test_a_counter_changes_as_far_as_its_bounds_allow(text, achieved, heat):
    assert value(arranged(f"{text}, then gain that many"), "[score, heat]") == [achieved, heat]


@pytest.mark.parametrize(("wanted", "heat"), [(3, 3), (99, 5), (-99, -2)])
def test_setting_a_counter_keeps_to_its_bounds(wanted, heat):
    assert value(arranged(f"set heat to {wanted}"), "heat") == heat


def test_a_supply_is_shared_by_all_holders():
    state = arranged("add 9 to coins, gain that many")
    assert value(state, "[score, coins, supply of coins]") == [3, 5, 0]
    run(state, "subtract 1 from coins of seat 0, add 4 to coins", seat=1)
    assert value(state, "[coins, coins of seat 1]") == [4, 3]


def test_a_counter_for_each_value_has_a_total_and_a_supply_for_each():
    state = arranged("add 5 to red gems, add 1 to blue gem")
    assert value(state, "[red gems, blue gems, gems, gems of seat 1]") == [3, 1, 4, 0]
    assert state.view(1).to_dict()["supplies"] == {"coins": 3, "red gems": 0, "blue gems": 2}


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("transfer 5 from coins of seat 1 to coins", [2, 4, 0, 1]),
        ("add 3 to coins, transfer 5 from coins to heat", [4, 1, 2, 5]),
        ("add 3 to coins, transfer 1 from coins of seat 1 to coins", [1, 6, 1, 1]),
        ("add 2 to coins, add 3 to heat, transfer 3 from heat to coins", [1, 5, 2, 3]),
    ],
    ids=["source runs out", "target is full", "within an empty supply", "target's supply runs out"],
)
def test_a_transfer_moves_what_one_has_and_the_other_can_take(text, after):
    assert value(arranged(f"{text}, gain that many"), "[score, coins, coins of seat 1, heat]") == after


def test_a_counter_of_a_piece_goes_with_it_and_that_of_a_slot_stays():
    state = arranged("fetch King to market, add 2 to charge of top of market 1, add 5 to charge of market 1")
    run(state, "move market to table")
    assert value(state, "[charge of first of table, charge of market 1, charge of market 2]") == [2, 5, 0]


@pytest.mark.parametrize(
    ("name", "start", "text", "stored"),
    [
        ("leader", None, "seat 1", 1),
        ("ready", False, "yes", True),
        ("trump", "blue", "red", "red"),
        ("pick", None, "first of table", "King"),
        ("wanted", None, "Ace", "Ace"),
        ("spot", None, "market 2", "market 2"),
        ("level", 0, "-1", -1),
    ],
)
def test_a_variable_holds_a_value_of_its_type(name, start, text, stored):
    state = arranged("fetch King to table")
    assert value(state, name) == start
    assert value(run(state, f"set {name} to {text}"), name) == stored


def test_a_variable_holds_a_zone_and_can_be_emptied():
    state = arranged("set home to table of seat 1, fetch King to home", "set home to nothing, fetch Ace to home")
    assert value(state, "table of seat 1") == ["King"]
    assert value(state, "count of deck") == 5


def test_each_player_has_a_variable_of_their_own():
    assert value(run(arranged(), "set ready to yes", seat=1), "players where its ready") == [1]


def test_secret_stores_show_only_to_their_audience():
    game = sandbox(STORES + "      dig: add rank of first of hand to stash, add rank of first of hand to doom")

    def after(card):
        state = begin(game)
        state.force("deck", card)
        return play(run(state, "draw 1", "set plan to suit of first of hand"), "dig")

    king, ace = after("King"), after("Ace")
    assert known_to(king, 1) == known_to(ace, 1)
    own = king.view(0).to_dict()
    assert (own["seats"][0]["counters"]["stash"], own["seats"][0]["variables"]["plan"]) == (9, "blue")
    assert "doom" not in repr(known_to(king, 0))
    assert "stash of seat 0 rises by 9 to 9" in told(king, 0)


def test_a_choice_cannot_depend_on_anothers_secret_store():
    with pytest.raises(RuleError, match="cannot see"):
        arranged("choose amount from 0 to stash of seat 1: gain amount")
