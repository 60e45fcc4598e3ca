import re

import pytest

import boardrules

GAME = boardrules.load(
    {
        "name": "Siege",
        "players": 3,
        "enumerations": {"suit": ["sun", "moon"]},
        "piece types": {
            "unit": {"fields": {"suit": "suit", "rank": "number"}, "starts in": "deck", "active in": ["field"]}
        },
        "pieces": {"unit": [{"name": "Scout", "suit": "sun", "rank": 1, "copies": 9}]},
        "zones": {"deck": "deck", "discards": "pile", "hand": "hand", "field": {"kind": "area", "of": "player"}},
        "counters": {"coin(s)": {"of": "player"}, "gem(s)": {"of": "player"}, "dent(s)": {"of": "unit"}},
        "values": {"power of <unit>": "rank of unit"},
        "phrases": {
            "draw <n>": "deal n from deck to hand",
            "discard <unit>": "move unit to discards",
            "discard <n>": "choose n units from hand: discard unit",
            "deal <n> damage to <unit>": "add n to dents of unit",
        },
        "actions": {"rest": "draw 2"},
        "phases": {"day": {"repeat": 3, "turns": "players", "actions": ["rest"]}},
    }
)


def refusal(text):
    with pytest.raises(boardrules.LoadError) as caught:
        GAME.parse(text)
    (found,) = caught.value.diagnostics
    return found


@pytest.mark.parametrize(
    ("text", "underlined", "offered"),
    [
        ("Draw a card, then obtain 2 coins.", "obtain", ["Draw a card, then gain 2 coins"]),
        ("Each foe discards a card.", "foe", ["Each opponent discards a card"]),
        ("Your units get +1 this turn.", "this turn", ["Your units get +1 power this turn"]),
        ("If you have a gem, gain 2.", "gain 2", ["If you have a gem, gain 2 coins"]),
        ("Draw two cards and keep one.", "keep one", ["Draw two cards and keep one and discard the rest"]),
        (
            "Deal 1 damage to a random unit for each gem.",
            "Deal 1 damage to a random unit for each gem",
            ["For each gem, deal 1 damage to a random unit", "Deal 1 damage for each gem to a random unit"],
        ),
        (
            "Draw a card and gain a coin if you have a gem.",
            "Draw a card and gain a coin if you have a gem",
            ["If you have a gem, draw a card and gain a coin", "Draw a card, then gain a coin if you have a gem"],
        ),
        (
            "If your gems outnumber theirs, draw a card.",
            "outnumber",
            ["If you have 3 or more gems, draw a card"],
        ),
        ("Deal 2 damage.", "Deal 2 damage", ["deal 2 damage to a unit"]),
    ],
)
def test_a_refusal_narrows_to_the_fault_and_offers_text_that_loads(text, underlined, offered):
    found = refusal(text)
    assert text[found.column - 1 :][: found.length] == underlined
    for other in offered:
        assert f"`{other}`" in found.help
        GAME.parse(other)


@pytest.mark.parametrize("text", ["Replace a unit in your field.", "Burn 2 coins from the deck.", "Grin at a unit."])
def test_no_verb_of_another_kind_is_offered_for_its_spelling(text):
    assert not re.match("did you mean|in this game's words", refusal(text).help)


def test_two_long_readings_are_shown_in_the_authors_words():
    found = refusal("Discard any number of cards and gain that many coins or draw a card.")
    assert found.message == (
        "this could be `[Discard any number of cards and gain that many coins] or draw a card`"
        " or `Discard any number of cards and [gain that many coins or draw a card]`"
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Whenever you discard one or more cards, gain a coin.", "one at a time"),
        ("Reveal your hand. Gain 1 coin for each sun card.", "just seen"),
        ("Reveal your hand. If you have no sun cards, draw a card.", "just seen"),
    ],
)
def test_a_doubt_is_not_settled_by_a_less_likely_parse(text, told):
    assert told in refusal(text).message
