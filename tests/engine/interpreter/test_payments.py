import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, run, sandbox, value
from tests.tiny import play, texts

COSTS = """
    counters:
      coin(s): {of: player}
      gem(s): {of: player, for each: suit}
    costs:
      card(s): {from: table, paid by: discard it}
      <suit> card(s): {from: table where its suit is suit, paid by: discard it}
      held card(s): {from: hand, paid by: discard it}
      loot: {from: hand of player after you, paid by: discard it}
    piece types:
      ware: {fields: {price: cost}, starts in: stall}
    pieces:
      ware: [{name: Lamp, price: 2 coins and 1 red gem}, {name: Pebble}]
    zones: {stall: area}
    values: {fee: 3 coins}
    actions:
      buy <ware>: {choose: {ware: stall}, cost: price of ware, do: move ware to table}
      feast: {cost: fee, do: gain 5}
      banquet: feast
    phases:
      round: {turns: players, actions: [wait, buy, feast, banquet]}
"""
CARDS = {
    "Mint": "instead of paying coins: may pay 2 score",
    "Bank": "instead of paying score: may pay 1 red gem",
    "Sale": "modify fee: subtract 1 coin",
}


def arranged(*texts):
    return begin(sandbox(COSTS, **CARDS), *texts)


def test_an_action_is_offered_only_if_all_of_its_cost_can_be_paid():
    state = arranged("add 2 to coins")
    assert texts(state) == ["wait", "buy Pebble", "banquet"]
    play(run(state, "add 1 to red gems"), "buy Lamp")
    assert value(state, "[coins, gems, count of table]") == [0, 0, 1]


def test_an_action_used_as_a_verb_has_no_cost():
    assert value(play(arranged("add 3 to coins"), "banquet"), "[coins, score]") == [3, 5]


def test_a_cost_takes_modifiers():
    assert value(play(arranged("add 3 to coins, fetch Sale to table"), "feast"), "coins") == 1


@pytest.mark.parametrize(
    ("text", "coins", "trail"),
    [
        ("pay 2 coins: mark 1\nelse: mark 2", 1, 1),
        ("pay 2 coins and 1 red gem: mark 1\nelse: mark 2", 3, 2),
        ("pay 2 coins + 2 coins: mark 1", 3, 0),
        ("mark 1, pay 2 coins, mark 2, pay 2 coins, mark 3", 1, 12),
        ("pay 0 coins: mark 1", 3, 1),
        ("may pay 4 coins: mark 1\nelse: mark 2", 3, 2),
    ],
)
def test_a_cost_is_all_or_nothing(text, coins, trail):
    assert value(arranged("add 3 to coins", text), "[coins, trail]") == [coins, trail]


def test_a_payment_is_planned_in_full_before_any_of_it_is_made():
    state = arranged("fetch Ace to table, fetch Two to table, fetch King to table", "pay 2 cards: gain 1")
    assert texts(state) == ["pay Ace", "pay Two", "pay King"]
    assert value(play(state, "pay King"), "count of table") == 3
    assert value(play(state, "pay Ace"), "table") == ["Two"]


def test_no_pick_in_a_payment_is_a_dead_end():
    state = arranged(
        "fetch Ace to table, fetch Two to table, fetch King to table", "pay 1 card and 1 blue card: gain 1"
    )
    assert texts(state) == ["pay Ace", "pay Two"]
    assert value(play(state, "pay Two"), "table") == ["Ace"]


def test_one_piece_cannot_meet_two_needs():
    assert value(arranged("fetch King to table", "pay 1 card and 1 blue card: gain 1"), "score") == 0


def test_a_cost_that_is_too_dear_is_found_so_among_many_pieces():
    cards = ", ".join(f"{{name: Card {letter}, starts in: table}}" for letter in "BCDEFGHIJKLMNOPQRSTU")
    game = sandbox(COSTS.replace("ware: [{", f"card: [{cards}]\n      ware: [{{"))
    state = game.start(2, seed=1, budget=5000)
    assert value(run(state, "pay 8 cards and 1 blue card: gain 1"), "score") == 0
    assert value(run(state, "pay 11 cards and 10 red cards: gain 1"), "score") == 0


def test_an_alternative_is_for_each_unit():
    state = play(arranged("fetch Mint to table, add 2 to coins, gain 4"), "feast")
    coin, points = texts(state)
    assert "2 score instead of 1 coin" in points
    assert value(play(state.copy(), points, points), "[coins, score]") == [1, 5]
    assert value(play(state, coin, coin), "[coins, score]") == [0, 7]


def test_an_alternative_serves_only_its_controller():
    state = run(arranged("fetch Mint to table"), "gain 6", "pay 1 coin: mark 1", seat=1)
    assert value(state, "trail") == 0


def test_an_alternative_has_no_alternatives():
    state = arranged(
        "fetch Mint to table, fetch Bank to table, add 5 to red gems", "pay 1 coin: mark 1", "pay 2 score: mark 2"
    )
    assert value(state, "[trail, red gems]") == [2, 3]


def test_an_alternative_cannot_use_up_what_the_rest_of_the_cost_needs():
    state = arranged("fetch Mint to table, add 1 to coins, gain 2", "pay 1 coin and 1 score: mark 1")
    assert value(state, "[trail, coins, score]") == [1, 0, 1]


def test_paying_from_a_hidden_hand_is_asked_even_with_one_way():
    assert texts(arranged("repeat 2 times: fetch Ace to hand", "pay 1 held card: gain 1")) == ["pay Ace"]


def test_paying_with_unseen_pieces_is_a_fault():
    with pytest.raises(RuleError, match="cannot see"):
        arranged("as seat 1: draw 1", "pay 1 loot: gain 1")
