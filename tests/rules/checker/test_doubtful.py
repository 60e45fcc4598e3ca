"""Text that very likely means something else gets a warning, and each text in its help does what the help says."""

import re

import pytest

import boardrules
from boardrules.internals import rulebook_of
from boardrules.rules.checker.checked_game import LazyEffect

GAME = {
    "name": "Doubts",
    "players": 3,
    "enumerations": {"colour": ["red", "blue"]},
    "piece types": {"card": {"fields": {"cost": "number"}, "abilities": ["played"], "starts in": "deck"}},
    "zones": {
        "deck": "deck",
        "discards": "pile",
        "hand": "hand",
        "table": {"kind": "area", "of": "player"},
        "shelf": {"kind": "row", "of": "player", "size": 2},
    },
    "counters": {
        "score": {"of": "player"},
        "coin(s)": {"of": "player"},
        "token(s)": {"of": "player", "for each": "colour"},
    },
    "variables": {
        "builder": {"type": "player", "of": "shelf slot"},
        "pet": {"type": "card", "of": "player"},
        "ready": {"type": "flag", "of": "player"},
    },
    "phrases": {
        "gain <n>": "add n to score",
        "spend <n>": "subtract n from coins",
        "token <colour>": "add 1 to colour tokens",
        "discard <card>": "move card to discards",
        "discard <n>": "choose n cards from hand: discard card",
        "faint": "add 1 to coins, then stop turn",
        "collapse": "if score > 5: faint\nelse: stop turn",
        "stumble": "if score > 5: stop turn",
    },
    "actions": {"go": "trigger played of every card where it is Probe", "wait": "do nothing"},
    "phases": {"round": {"repeat": 2, "turns": "players", "actions": ["go", "wait"]}},
}


def load(text, rules=None, **more):
    cards = [{"name": "Probe", "cost": 0, "played": text}, {"name": "Ant", "cost": 3, "copies": 6}]
    return boardrules.load(GAME | {"pieces": {"card": cards}, "rules": rules or {}} | more)


def doubts(game):
    return [warning for warning in game.warnings if not warning.code.startswith("unused")]


def quoted(text, code, **more):
    """The texts in the help of the one warning."""
    (warning,) = doubts(load(text, **more))
    assert warning.code == code
    return re.findall("`([^`]+)`", warning.help)


def outcome(text, value, given=None, rules=None):
    """A value after the text has run, with the first of each choice. The text must raise no warning."""
    game = load(text, rules)
    assert doubts(game) == []
    state = game.start(3, at="round", given=given)
    state.play("go")
    while "wait" not in map(str, state.legal_moves()):
        state.play(state.legal_moves()[0])
    return state.evaluate(value, seat=0)


@pytest.mark.parametrize(
    ("text", "counter", "one"),
    [
        ("Gain red token", "red tokens", "token red"),
        ("gain red tokens", "red tokens", "token red"),
        ("gain coin", "coins", "add 1 to coins"),
    ],
)
def test_a_counter_as_an_amount(text, counter, one):
    each, single = quoted(text, "noun-as-amount")
    assert single == one
    assert outcome(each, f"[score + 0, {counter} + 0]", f"set {counter} to 2") == [2, 2]
    assert outcome(single, f"[score + 0, {counter} + 0]", f"set {counter} to 2") == [0, 3]


def test_a_counter_with_its_holder_is_plainly_an_amount():
    assert doubts(load("gain coins of player after you")) == []


def test_a_counter_that_is_spent():
    every, one = quoted("spend coin", "noun-as-amount")
    assert [outcome(text, "coins", "set coins to 3") for text in (every, one)] == [0, 2]


@pytest.mark.parametrize(
    ("frame", "words", "results"),
    [
        ("gain 1 {}", "per coins of opponents", [5, 2]),
        ("gain 1 {}", "per red token of opponents", [0, 2]),
        ("gain 2 {}", "per cost of hand", [6, 2]),
        ("add 1 {} to score", "per coins of opponents", [5, 2]),
        ("gain {}", "count of coins of opponents", [5, 2]),
        ("if {}: gain 1", "any of red tokens of opponents", [0, 1]),
        ("if {}: gain 1", "none of red tokens of opponents", [1, 0]),
    ],
)
def test_a_list_of_numbers_that_is_counted(frame, words, results):
    given = "add 5 to coins of seat 1, then fetch Ant to hand"
    helped = quoted(frame.format(words), "counted-numbers")
    assert [outcome(frame.format(text), "score", given) for text in helped] == results


@pytest.mark.parametrize(
    ("frame", "words", "results"),
    [
        ("if {}: gain 1", "none of builder of slots of shelf", [1, 0]),
        ("if {}: gain 1", "builder of slots of shelf is empty", [1, 0]),
        ("if {}: gain 1", "builder of slots of shelf is not empty", [0, 1]),
        ("if {}: gain 1", "any of pet of opponents", [0, 1]),
        ("gain {}", "count of ready of players", [1, 3]),
        ("gain 1 {}", "per ready of players", [1, 3]),
    ],
)
def test_a_list_of_variables_or_conditions_that_is_counted(frame, words, results):
    helped = quoted(frame.format(words), "counted-blanks")
    assert [outcome(frame.format(text), "score", "set ready of seat 1 to yes") for text in helped] == results


def test_every_slot_and_every_piece():
    given = "fetch Ant to slot 1 of shelf, then fetch Ant to hand"
    slots = quoted("gain 1 per every shelf slot", "counts-every")
    assert [outcome(f"gain 1 per {text}", "score", given) for text in slots] == [6, 2, 1]
    slots = quoted("gain count of every shelf slot where it is empty", "counts-every")
    assert [outcome(f"gain count of ({text}) where it is empty", "score", given) for text in slots] == [5, 1]
    assert quoted("choose spot from every shelf slot: move top of deck to spot", "counts-every")
    pieces = quoted("gain 1 per every card", "counts-every")
    assert [outcome(f"gain 1 {text}", "score", given) for text in pieces] == [7, 1]


@pytest.mark.parametrize(
    ("cost", "enough"),
    [
        ("discard 1", "fetch Ant to hand"),
        ("discard 2", "fetch [Ant, Ant] to hand"),
        ("discard first of hand", "fetch Ant to hand"),
        ("spend 2", "set coins to 2"),
        ("subtract 2 from coins", "set coins to 2"),
    ],
)
def test_a_price_that_need_not_be_paid(cost, enough):
    price, anyway = quoted(f"You may {cost}, then gain 3", "free-cost")
    assert [outcome(price, "score"), outcome(price, "score", enough), outcome(anyway, "score")] == [0, 3, 3]
    assert {outcome(text, "count of hand + coins", enough) for text in (price, anyway)} == {0}


def test_a_price_that_is_chosen_first():
    price, _ = quoted("may choose card from hand, discard card, gain 3", "free-cost")
    assert [outcome(price, "score"), outcome(price, "score", "fetch Ant to hand")] == [0, 3]


@pytest.mark.parametrize(
    ("text", "together", "apart"),
    [
        ("as each opponent: discard 1. Gain 2.", [0, 2, 2], [2, 0, 0]),
        ("if coins > 0: gain 1. Gain 2.", [0, 0, 0], [2, 0, 0]),
        ("repeat 2 times: gain 1. Then gain 2", [6, 0, 0], [4, 0, 0]),
        ("for each rival in opponents: add 1 to score of rival. Gain 2", [4, 1, 1], [2, 1, 1]),
        ("pay 1 coin: gain 1. Gain 2", [0, 0, 0], [2, 0, 0]),
        ("You may gain 1. Gain 2.", [3, 0, 0], [3, 0, 0]),
        ("next time gain <n>: gain 1. Gain 2.", [0, 0, 0], [3, 0, 0]),
    ],
)
def test_a_full_stop_under_a_header(text, together, apart):
    whole, first, rest = quoted(text, "sentence-reach")
    assert outcome(whole, "score of players") == together
    assert outcome(f"{first}\n{rest}", "score of players") == apart


@pytest.mark.parametrize("phrase", ["faint", "collapse"])
def test_a_hook_after_a_phrase_that_stops_the_turn(phrase):
    opening, _ = quoted(phrase, "dead-hook", rules={"charm": f"after {phrase}: gain 1"})
    assert outcome(phrase, "score", rules={"charm": f"{opening} {phrase}: gain 1"}) == 1


@pytest.mark.parametrize("stop", ["faint", "stop turn", "win"])
def test_a_step_after_a_stop(stop):
    assert quoted(f"{stop}, then gain 1", "unreachable") == [stop]


@pytest.mark.parametrize("header", ["choose {} from", "for each {} in"])
def test_a_name_that_stands_for_a_whole_zone(header):
    text = header + " table of opponents: move {} to discards"
    source, name = quoted(text.format("target", "target"), "whole-zone")
    given, is_choice = "fetch [Ant, Ant] to table of seat 1", "choose" in header
    of_pieces = f"{header.format('target').rpartition(' ')[0]} {source}: move target to discards"
    assert outcome(of_pieces, "count of discards", given) == (1 if is_choice else 2)
    assert outcome(text.format(name, name), "count of discards", given) == 2


@pytest.mark.parametrize(
    "text",
    [
        "gain 1 per red token",
        "add coins to score",
        "gain count of hand of opponents",
        "gain count of different cost of hand",
        "gain count of (coins of opponents where it > 0)",
        "discard 1, then gain 2",
        "may gain 1, then discard 1",
        "may discard 1, then gain that many",
        "gain 1. Gain 2.",
        "as each opponent:\n  discard 1. Gain 2.",
        "choose card from hand: reveal card. Discard card.",
        "stumble, then gain 1",
        "choose card from table of opponents: discard card",
        "choose victim from table of opponents: move top of deck to victim",
    ],
)
def test_plain_text_gets_no_warning(text):
    assert doubts(load(f"{text}\nstumble", {"charm": "after stumble: gain 1. Gain 2."})) == []


def test_many_cards_worded_alike_get_one_warning_and_stay_unparsed():
    cards = [{"name": f"Card {n}", "cost": 1, "played": f"gain {n} per coins of opponents"} for n in range(10, 60)]
    game = boardrules.load(GAME | {"pieces": {"card": [{"name": "Probe", "cost": 0}, *cards]}})
    (warning,) = doubts(game)
    assert warning.message.endswith("(and 49 more places)")
    assert "gain 10 per" in warning.excerpt
    texts = [one.text for one in rulebook_of(game).rules.procedures if isinstance(one.text, LazyEffect)]
    assert sum(map(_is_made, texts)) == 1


def _is_made(lazy):
    try:
        object.__getattribute__(lazy, "effect")
    except AttributeError:
        return False
    return True


def test_a_boxed_card_that_a_scenario_fetches_is_not_warned_of(tmp_path):
    (tmp_path / "game.yaml").write_text(
        "name: Boxed\nplayers: 2\npiece types: {card: {}}\npieces: {card: [{name: Old Idol}, {name: Id}]}\n"
        "zones: {hand: hand}\nphases: {setup: do nothing}\n"
    )
    assert [warning.message for warning in boardrules.load(tmp_path).warnings] == [
        "`Old Idol` never leaves the box (and 1 more design)"
    ]
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "idol.yaml").write_text("- {name: Id, players: 2, given: fetch old idol to hand}")
    assert [warning.message for warning in boardrules.load(tmp_path).warnings] == ["`Id` never leaves the box"]


@pytest.mark.parametrize(
    ("text", "help"),
    [
        ("gain 1 for each coin of opponents", "`per sum of`"),
    ],
)
def test_the_help_of_a_refusal_does_not_lead_to_doubtful_text(text, help):
    with pytest.raises(boardrules.LoadError) as refusal:
        load(text)
    assert help in refusal.value.diagnostics[0].help
