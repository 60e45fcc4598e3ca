import random
import re

import pytest

import boardrules
from boardrules.internals import rulebook_of
from boardrules.rules.english.grammar import ENGLISH

FAIR = {
    "name": "Fair",
    "players": 3,
    "enumerations": {"suit": ["sun", "moon"]},
    "piece types": {
        "card": {
            "fields": {"suit": "suit", "rank": "number"},
            "abilities": ["played"],
            "starts in": "deck",
            "active in": ["table"],
        }
    },
    "pieces": {
        "card": [{"name": "Sun", "suit": "sun", "rank": 1, "copies": 9}, {"name": "Moon", "suit": "moon", "rank": 2}]
    },
    "zones": {"deck": "deck", "discards": "pile", "hand": "hand", "table": {"kind": "area", "of": "player"}},
    "counters": {"coin(s)": {"of": "player"}, "gem(s)": {"of": "player", "max": 3}},
    "variables": {"tapped": {"type": "flag", "of": "card"}},
    "values": {"hand limit": 5, "worth of <card>": "rank of card"},
    "phrases": {
        "earn <n>": "add n to coins",
        "draw <n>": "deal n from deck to hand",
        "discard <card>": "move card to discards",
        "discard <n>": "choose n cards from hand: discard card",
    },
    "actions": {
        "play <card>": {"choose": {"card": "hand"}, "do": "move card to table, trigger played of card"},
        "rest": "draw 2",
    },
    "phases": {"day": {"repeat": 3, "turns": "players", "actions": ["play", "rest"]}},
    "words": {"nouns": {"florin(s)": "coins"}, "synonyms": {"discard": "shed"}},
}
GAME = boardrules.load(FAIR)
REFUSALS = ("not-understood", "ambiguous")

READINGS = {
    "Draw two cards.": "draw 2",
    "Gain three florins and a gem.": "earn 3, then add 1 to gems",
    "Each opponent sheds a card, then draw a card.": "as opponents: discard 1\ndraw 1",
    "Each opponent sheds a card, then draws a card.": "as opponents: discard 1, then draw 1",
    "You may draw a card. Gain 2 coins.": "may draw 1\nearn 2",
    "You may discard a card. If you do, gain 2 coins.": "may choose card from hand: discard card, then earn 2",
    "Spend 2 coins and 1 gem to draw a card.": "pay (2 coins) + (1 gem): draw 1",
    "If you have no gems, gain a gem. Otherwise, lose a coin.": (
        "if gems = 0: add 1 to gems\nelse: subtract 1 from coins"
    ),
    "If you have two gems, draw a card.": "if gems >= 2: draw 1",
    "Gain 1 coin, or 3 if you have a gem.": "if gems > 0: earn 3\nelse: earn 1",
    "Gain a coin for every 2 moon cards, to a maximum of 4.": (
        "earn (lowest of [(count of (table where suit of it is moon)) / 2, 4])"
    ),
    "Draw until you have 5 cards in hand.": "draw (highest of [5 - (count of hand), 0])",
    "Give a gem to another player.": "choose rival from opponents: transfer 1 from gems to gems of rival",
    "Put a card from your hand into the discard pile.": "choose card from hand: discard card",
    "Choose one: draw 2 cards, or gain 3 coins.": "draw 2 or earn 3",
    "Choose one:\n- Draw a card.\n- Gain a coin.": "draw 1 or earn 1",
    "Whenever you draw a card, gain a coin.": "after draw <n>: repeat n times: earn 1",
    "When you rest, draw one fewer card.": "instead of draw <n> within rest: draw (n - 1)",
    "Once per turn, when an opponent plays a sun card, draw a card.": (
        "after an opponent's play <card> once a turn if suit of card is sun: draw 1"
    ),
    "Your hand limit is increased by 2.": "modify hand limit: add 2",
    "Your cards get +1 worth this turn.": (
        "for each card in table: until end of turn: modify anyone's worth of card: add 1"
    ),
    "Your cards have +1 worth this turn.": (
        "until end of turn: modify worth of <card> if controller of card is you: add 1"
    ),
    "for each card in hand:\n  Gain coins equal to its rank.\ndraw 1": (
        "for each card in hand: earn (rank of card)\ndraw 1"
    ),
    "after rest: Draw two cards.": "after rest: draw 2",
}


@pytest.mark.parametrize(("text", "exact"), READINGS.items())
def test_a_sentence_has_its_exact_reading(text, exact):
    effect = GAME.parse(text)
    assert effect == GAME.parse(exact)
    assert GAME.parse(str(effect)) == effect


def refusal(text):
    with pytest.raises(boardrules.LoadError) as caught:
        GAME.parse(text)
    (found,) = caught.value.diagnostics
    return found


def test_two_readings_are_both_shown():
    found = refusal("Draw a card and gain a coin if you have a gem.")
    assert found.code == "ambiguous"
    assert "`if gems > 0: draw 1, then earn 1`" in found.message
    assert "`draw 1; if gems > 0: earn 1`" in found.message


@pytest.mark.parametrize(
    ("text", "told", "suggested"),
    [
        ("Draw two crads.", "`Draw two` is understood", "Draw two cards"),
        ("Gain two rubies.", "`rubies` is not a word", "Gain two coins"),
        ("Take a card.", "does not say where", "Take a card from the deck"),
    ],
)
def test_a_refusal_suggests_text_that_loads(text, told, suggested):
    found = refusal(text)
    assert told in found.message
    assert f"`{suggested}`" in found.help
    GAME.parse(suggested)


def with_cards(*cards, **keys):
    named = [{"name": f"Probe {'abc'[at]}", "suit": "sun", "rank": 0, **card} for at, card in enumerate(cards)]
    return boardrules.load(FAIR, expansions=[{"name": "Probes", "pieces": {"card": named}, **keys}])


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("You may draw 1. Earn 2.", "may draw 1, then earn 2", "may draw 1\nearn 2"),
        (
            "for each moon card in hand: earn 1",
            "for each moon card in hand: earn 1",
            "for each moon card in (hand) where suit of it is moon: earn 1",
        ),
    ],
)
def test_format_1_keeps_its_reading_with_one_warning(text, first, second):
    for format, exact, warnings in ((1, first, 1), (2, second, 0)):
        game = with_cards({"played": text}, format=format)
        assert game.piece("Probe a").text.split() == f"played: {exact}".split()
        assert len([found for found in game.warnings if found.file.startswith("Probes")]) == warnings


def test_cards_of_one_wording_keep_their_own_numbers_and_words():
    texts = [f"If you have {count} gems, gain {count + 2} florins." for count in (2, 3, 0)]
    game = with_cards(*({"played": text} for text in texts))
    designs = [design for design in rulebook_of(game).model.designs if design.name.startswith("Probe")]
    exact = ["if gems >= 2: earn 4", "if gems >= 3: earn 5", "if gems = 0: earn 2"]
    assert [design.text for design in designs] == [f"played: {text}" for text in exact]
    assert [design.paragraphs for design in designs] == [(("played", text),) for text in texts]


def test_reads_is_what_players_see():
    game = with_cards({"played": "earn 2", "reads": "Played: Pocket two coins."})
    (design,) = (design for design in rulebook_of(game).model.designs if design.name == "Probe a")
    assert (design.text, design.paragraphs) == ("played: earn 2", (("played", "Pocket two coins."),))


def test_a_theft_is_heard_by_hooks_on_the_games_own_verb():
    state = GAME.start(3, seed=1, given="add 5 to coins of seat 1")
    state.run("after earn <n>: add n to gems\nSteal two coins from the player to your left.", seat=0)
    assert state.evaluate("[coins, gems, coins of seat 1]", seat=0) == [2, 2, 3]


def sentences(seed, count):
    """Known sentences joined, or with words swapped and spliced, which get much further than random words do."""
    chance, words = random.Random(seed), sorted(ENGLISH.words | {"coin", "gems", "card", "deck", "moon", "worth", "2"})
    known = [text.replace(",", " ,").replace(".", " .").split(" ") for text in READINGS]
    for _ in range(count):
        one, other = list(chance.choice(known)), chance.choice(known)
        if chance.random() < 0.25:
            yield " ".join([*one[:-1], chance.choice(("and", ", then", "or", ".")), *other])
            continue
        at, start = chance.randrange(len(one)), chance.randrange(len(other))
        one[at : at + chance.randrange(3)] = chance.choice(
            ([chance.choice(words)], other[start : start + chance.randrange(6)], other[start:], chance.sample(words, 3))
        )
        yield " ".join(one)


@pytest.mark.parametrize("count", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_no_sentence_raises_anything_but_a_load_error(count):
    read = 0
    for text in sentences(14, count):
        try:
            effect = GAME.parse(text)
        except boardrules.LoadError as error:
            told = " ".join(f"{found.message} {found.help}" for found in error.diagnostics if found.code in REFUSALS)
            assert not re.search(r"\blet \w+ be\b|\b[a-z]+[2-9]s?\b|\barrival\b|\0", told), text
            continue
        read += 1
        assert GAME.parse(str(effect)) == effect, text
    assert read > count // 20


def test_a_long_sentence_is_refused_and_not_searched_for_ever():
    assert refusal("Draw a card" + " and gain a coin or lose a gem" * 25 + ".").code == "too-complex"


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("earn entry coins + 1 of [1, 2]", "earn entry (coins + 1) of [1, 2]"),
        ("if coins - gems is in [1, 2]: earn 1", "if (coins - gems) is in [1, 2]: earn 1"),
    ],
)
def test_the_help_for_a_bare_sum_is_its_brackets(text, fixed):
    assert f"`{fixed}`" in refusal(text).help
    GAME.parse(fixed)


def test_set_works_on_each_member_of_a_list():
    state = GAME.start(3, seed=1, given="deal 2 from deck to table")
    state.run("set tapped of table to yes", seat=0)
    assert state.evaluate("count of table where tapped of it", seat=0) == 2


def test_a_verb_with_nothing_after_it_is_refused():
    assert refusal("You may draw a card. Draw.").code == "not-understood"
