"""Moves that change nothing, amounts near zero, lost counters, turns out of order, and what format 2 changes."""

from textwrap import indent

import pytest

import boardrules
from tests.engine.sandbox import begin, future, run, sandbox, turn_order, value
from tests.tiny import play, texts

ROW = "zones: {shelf: {kind: row, size: 2, capacity: 2}}"


@pytest.mark.parametrize(
    ("given", "text", "result"),
    [
        ("fetch King to hand", "move hand to hand", 0),
        ("fetch King to discards", "move top of discards to discards", 0),
        ("fetch [King, Ace] to discards", "move last of discards to discards", 1),
        ("fetch King to shelf", "move shelf to shelf", 0),
        ("fetch King to shelf 2", "move shelf to shelf", 1),
        ("fetch [King, Ace] to shelf 1", "move top of shelf 1 to shelf 1", 0),
        ("fetch [King, Ace] to discards", "put top of discards under discards", 1),
        ("fetch [King, Ace] to discards", "put last of discards under discards", 0),
        ("remove top of deck", "remove box", 0),
    ],
)
def test_a_move_that_changes_nothing_achieves_nothing(given, text, result):
    state = begin(sandbox(f"{{{ROW}, actions: {{wait: '{text}, then gain that many'}}}}"), given)
    assert value(play(state, "wait"), "score") == result


def test_the_top_card_can_be_put_under_its_own_pile():
    state = begin(None, "fetch [King, Ace] to discards, put top of discards under discards")
    assert value(state, "discards") == ["King", "Ace"]


@pytest.mark.parametrize(
    ("instead", "amount", "score"),
    [
        ("gain n - 3", 1, 5),
        ("gain n - 3", 4, 6),
        ("add n / 2 - 1 to score", 1, 5),
        ("let less be n - 3, gain less", 1, 5),
        ("gain lowest of [n - 3, 2]", 1, 5),
        ("gain -n", 2, 3),
        ("gain 0 - n", 2, 3),
        ("gain n * -1", 2, 3),
        ("gain -1", 2, 4),
        ("gain n", -2, 3),
    ],
)
def test_a_replaced_amount_stops_at_zero_unless_it_is_written_below(instead, amount, score):
    state = begin(sandbox(f"{{rules: 'instead of gain <n>: {instead}', actions: {{wait: gain {amount}}}}}"))
    assert value(play(run(state, "set score to 5"), "wait"), "score") == score


CHARGED = """
    counters: {charge(s): {of: card, kept in: table}}
    variables: {keeper: {type: player, of: card, kept in: table}}
    actions: {wait: discard table}
    rules: "after discard <card> if keeper of card as it was is seat 1: mark charges of card as it was"
"""


@pytest.mark.parametrize(("card", "score"), [("Pot", 4), ("King", 0)])
def test_a_counter_can_be_read_as_it_was(card, score):
    state = begin(sandbox(CHARGED, Pot="after discard this card: gain charges of this card as it was"))
    run(state, f"fetch {card} to table, add 4 to charges of table, set keeper of first of table to seat 1")
    assert value(state, "charges of (first of table) as it was") == 4
    assert value(play(state, "wait"), "[score, trail, charges of (top of discards) as it was]") == [score, 4, 0]


@pytest.mark.parametrize(
    ("waits", "text", "order"),
    [
        (1, "give seat 0 the next turn", [1, 0, 2, 0, 1, 2]),
        (2, "give seat 1 the next turn", [2, 1, 0, 1, 2]),
        (5, "give seat 0 the next turn", [2, 0]),
        (3, "give [seat 2, seat 0, seat 2] the next turn", [0, 2, 0, 2, 1, 2]),
        (3, "give seat 0 an extra turn, give seat 2 the next turn", [0, 2, 0, 1, 2]),
        (3, "give seat 2 the next turn, eliminate seat 2", [0, 1]),
    ],
)
def test_the_next_turn_comes_next_and_play_goes_on_from_where_it_was(waits, text, order):
    state = begin(sandbox("phases: {round: {repeat: 2, turns: players, actions: wait}}"), players=3)
    run(play(state, *["wait"] * waits), text)
    later = play(state.copy(), "wait")
    assert future(boardrules.restore(later.save())) == future(later)
    assert turn_order(state) == order


@pytest.mark.parametrize("designs", ["every card design", "different design of every card", "design of every card"])
def test_a_design_can_be_named_wherever_its_copies_lie(designs):
    game = sandbox(f"actions: {{wait: 'choose named from {designs}: gain rank of named'}}")
    for seed in range(3):
        state = play(begin(game, "as each player: draw 2", seed=seed), "wait")
        assert texts(state) == ["choose Ace", "choose Two", "choose King"]


def test_a_field_of_every_card_is_public():
    state = begin(None, "draw 2", "choose named from different rank of every card: gain named")
    assert texts(state) == ["gain 1", "gain 2", "gain 9"]


def test_a_games_own_value_takes_the_place_of_every_design():
    assert value(begin(sandbox("values: {every card design: 7}")), "every card design") == 7


SHOWN = [
    "if score > 5: gain 1\ngain 2",
    "as each opponent: gain 1\ngain 2",
    "if score > 5:\n  may gain 1\n  gain 2",
    "if score > 5: gain 1\nelse: gain 2",
    "choose one:\n  gain 1, then draw 1\n  gain 2",
    "at end of turn: gain 1\ndraw 1",
    "gain 1 twice, then draw 1",
    "gain 1\nif score > 5:\n  draw 1\n  may gain 2",
]


def ability(text):
    return "played:\n" + indent(text, "  ")


@pytest.mark.parametrize("text", SHOWN)
def test_shown_text_reads_back_as_the_same_effect(text):
    game = sandbox(Ant=ability(text))
    state = begin(game, "create Ant in table, trigger played of table")
    (shown,) = (event.slots["text"] for event in state.log(1) if event.name == "triggered")
    assert game.parse(ability(shown)) == game.parse(ability(text))


def test_play_takes_a_move_with_its_lines_joined():
    state = begin(None, "may:\n  if score > 5: gain 1\n  gain 2")
    assert texts(state) == ["if score > 5: gain 1\ngain 2", "decline"]
    assert value(play(state, "if score > 5: gain 1, gain 2"), "score") == 2


@pytest.mark.parametrize(("format", "moved"), [(1, 0), (2, 1)])
def test_the_bottom_of_a_shuffled_deck_is_drawn_in_format_2(format, moved):
    game = sandbox(f"{{format: {format}, actions: {{wait: move bottom of deck to table}}}}")
    assert value(play(begin(game), "wait"), "count of table") == moved
    assert value(play(begin(game, "move deck to discards"), "wait"), "count of table") == moved
    assert value(play(begin(game, "remove deck"), "wait"), "count of table") == 0


def test_a_drawn_bottom_stays_there_under_a_known_top():
    game = sandbox("{format: 2, actions: {wait: reveal bottom of deck}}")
    state = begin(game, "fetch King to hand, move hand to deck")
    state.force("deck", ["Two"])
    assert value(play(state, "wait", "wait"), "[top of deck, bottom of deck]") == ["King", "Two"]


CHIPS = "counters: {chip(s): {of: player, seen by: owner, max: 9, start: 3}}"


@pytest.mark.parametrize("action", ["{cost: 1 chip, do: gain 1}", "'pay 1 chip: gain 1'"])
@pytest.mark.parametrize(("format", "player"), [(1, 0), (2, 1)])
def test_a_secret_cost_is_not_confirmed_in_format_2(action, format, player):
    state = begin(sandbox(f"{{format: {format}, {CHIPS}, actions: {{wait: {action}}}}}"))
    assert play(state, "wait").player == player


def test_a_secret_cost_is_still_asked_where_there_may_be_another_way():
    rules = "rules: 'instead of paying chips: may pay 1 score'"
    state = begin(sandbox(f"{{format: 2, {CHIPS}, {rules}, actions: {{wait: {{cost: 1 chip, do: gain 1}}}}}}"))
    assert texts(play(state, "wait")) == ["pay 1 chip"]


@pytest.mark.parametrize(("format", "limit", "warned"), [(1, "3", True), (2, 3, False)])
def test_digits_are_the_number_wherever_a_number_fits(format, limit, warned):
    cards = "pieces: {card: [{name: '3', rank: 3, copies: 3}]}"
    game = sandbox(
        f"{{format: {format}, {cards}, values: {{limit: 3}}, variables: {{pet: {{type: design, start: 3}}}}}}"
    )
    state = begin(game)
    assert [value(state, text) for text in ("limit", 'rank of "3"', "pet")] == [limit, 3, "3"]
    assert ("numeral-as-name" in {warning.code for warning in game.warnings}) == warned
