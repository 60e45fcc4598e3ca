"""Sentences with a reading that is near at hand and is not the one that a player would give them."""

import pytest

import boardrules

GAME = boardrules.load(
    {
        "name": "Bazaar",
        "players": 3,
        "enumerations": {"suit": ["sun", "moon"]},
        "piece types": {"card": {"fields": {"suit": "suit", "cost": "number"}, "starts in": "deck"}},
        "pieces": {"card": [{"name": "Lamp", "suit": "sun", "cost": 1, "copies": 9}]},
        "zones": {"deck": "deck", "discards": "pile", "hand": "hand"},
        "counters": {"coin(s)": {"of": "player"}, "gem(s)": {"of": "player"}},
        "phrases": {
            "gain <n>": "add n to coins",
            "draw <n>": "deal n from deck to hand",
            "discard <card>": "move card to discards",
            "discard <n>": "choose n cards from hand: discard card",
            "swap <card> for <other: card>": "discard card, then move other to hand",
        },
        "actions": {"rest": "draw 2"},
        "phases": {"day": {"repeat": 3, "turns": "players", "actions": ["rest"]}},
    }
)

READINGS = {
    "Each opponent loses 1 coin. If they have a gem, they lose 3 coins instead.": (
        "as opponents:\n  if gems > 0: subtract 3 from coins\n  else: subtract 1 from coins"
    ),
    "Each opponent loses 1 coin. If they have no gems, they draw a card.": (
        "as opponents: subtract 1 from coins\nas opponents: if gems = 0: draw 1"
    ),
    "Gain 2 coins for each gem, up to 3 gems.": "gain (2 * (lowest of [gems, 3]))",
    "Gain 2 coins for each gem, up to 3 times.": "gain (2 * (lowest of [gems, 3]))",
    "Gain 2 coins for each gem, up to 3 coins.": "gain (lowest of [2 * gems, 3])",
    "Gain a gem. If you have no coins, gain 2 instead.": "if coins = 0: add 2 to gems\nelse: add 1 to gems",
    "Gain a gem, or two if you have no coins.": "if coins = 0: add 2 to gems\nelse: add 1 to gems",
    "Gain a gem. If you have no coins, gain 1 more.": "add 1 to gems\nif coins = 0: add 1 to gems",
    "You may discard a card. If you don't, lose 2 coins. If you do, gain 1 coin.": (
        "may choose card from hand: discard card, then gain 1\nelse: subtract 2 from coins"
    ),
    "If you have a gem, discard a card. If you don't, gain 1 coin.": "if gems > 0: discard 1\nelse: gain 1",
    "Gain a gem. Gain 2 coins. If you have no coins, gain 3 instead.": (
        "add 1 to gems\nif coins = 0: gain 3\nelse: gain 2"
    ),
    "Draw up to 5 cards in hand.": "draw (highest of [5 - (count of hand), 0])",
    "Whenever you draw a card, gain that many coins.": "after draw <n>: gain n",
    "Each opponent discards a card. If it is a sun card, they lose a coin.": (
        "as opponents:\n  choose card from hand: discard card\n  if suit of card is sun: subtract 1 from coins"
    ),
    "Discard all but one card.": "choose (highest of [(count of hand) - 1, 0]) cards from hand: discard card",
    "Lose 2 coins if able. Draw a card.": "pay 2 coins: do nothing\ndraw 1",
    "Spend 2 coins to draw a card. If you have a gem, draw two cards instead.": (
        "pay 2 coins:\n  if gems > 0: draw 2\n  else: draw 1"
    ),
    "If you would draw a card, you may gain a coin instead.": (
        "instead of draw <n>:\n  repeat n times:\n    may gain 1\n    else: draw 1"
    ),
    "If you have one gem left, draw a card.": "if gems = 1: draw 1",
    "Each opponent gives a card to the player on your left.": (
        "let me be you\nas opponents: choose card from hand: move card to hand of (player after me)"
    ),
}


@pytest.mark.parametrize(("text", "exact"), READINGS.items())
def test_a_sentence_is_read_as_a_player_would(text, exact):
    assert str(GAME.parse(text)) == str(GAME.parse(exact))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Gain 2 coins and draw a card. If you have a gem, gain 4 coins instead.", "either of two things"),
        ("Gain 2 coins. Draw a card. If you have a gem, gain 4 coins instead.", "either of two things"),
        ("Gain 2 coins and a gem. If you have no gems, gain 4 coins instead.", "either of two things"),
        ("Choose a player. That player draws a card and each other player loses a coin.", "could leave out you"),
        ("Each player steals a coin from an opponent.", "their opponent or yours"),
        ("An opponent discards a card of your choice.", "makes its choices"),
        ("Each player may discard a card. If you do, gain 2 coins.", "another player"),
        ("Each opponent loses 2 coins or you draw a card.", "who chooses"),
        ("If you have a gem and a coin or no cards in hand, draw a card.", "two readings"),
        ("You may discard a card. Gain 1 coin. If you do, gain a gem.", "just before it"),
        ("Whenever an opponent draws a card, each other player gains a gem.", "could leave out you"),
        ("Each opponent discards a card. If a sun card was discarded this way, gain a gem.", "named `card`"),
        ("You may draw a card. If you have a gem, draw two cards instead.", "only a part"),
        ("Draw a card. If you have a gem, you may gain 3 coins instead.", "if they decline"),
        ("Gain a coin for each gem. If you have no coins, gain 2 instead.", "or in all"),
        ("Whenever you gain a gem, gain another one.", "of what"),
        ("Whenever you swap a card for a card, discard it.", "either of two pieces"),
        ("Gain a coin for each card you discarded this turn.", "no record"),
        ("You must discard the top two cards of the deck or lose 2 coins.", "only once they are drawn"),
    ],
)
def test_a_sentence_that_players_would_argue_over_is_refused(text, told):
    with pytest.raises(boardrules.LoadError) as caught:
        GAME.parse(text)
    assert told in caught.value.diagnostics[0].message


def test_a_hook_under_until_is_neither_lost_nor_a_crash():
    exact = "until end of turn: after draw <n>: gain 1"
    assert GAME.parse("until end of turn: after draw <n>: Gain a coin.") == GAME.parse(exact)
    with pytest.raises(boardrules.LoadError, match="nope"):
        GAME.parse("until end of turn: after nope: gain 1")


def test_a_price_of_two_cards_is_paid_in_full_or_not_at_all():
    state = GAME.start(3, seed=1, given="as seat 0: draw 1")
    state.run("Discard a sun card and a moon card to gain 5 coins.", seat=0)
    assert state.evaluate("[coins, count of hand]", seat=0) == [0, 1]


def test_they_are_the_same_players_after_they_no_longer_fit():
    state = GAME.start(3, seed=1, given="add 5 to coins of seat 1, add 3 to coins of seat 2")
    state.run("The player with the most coins loses 4 coins. That player gains a gem.", seat=0)
    assert state.evaluate("[gems, gems of seat 1, gems of seat 2]", seat=0) == [0, 1, 0]


def test_each_other_player_in_a_comparison_includes_you():
    state = GAME.start(3, seed=1, given="add 5 to coins of seat 0, add 3 to coins of seat 1")
    state.run("Each player with more coins than each other player gains a gem.", seat=0)
    assert state.evaluate("[gems, gems of seat 1, gems of seat 2]", seat=0) == [1, 0, 0]


def after(text, given="draw 1"):
    state = GAME.start(3, seed=1, given=f"as seat 0: {given}")
    state.run(text, seat=0)
    return state


@pytest.mark.parametrize(
    ("forfeit", "too_little", "enough"),
    [
        ("discard a card", "do nothing", "draw 1"),
        ("discard two cards", "draw 1", "draw 2"),
        ("discard a sun card", "do nothing", "draw 1"),
        ("discard a random card", "do nothing", "draw 1"),
        ("discard the top card of the deck", "draw 9", "draw 8"),
        ("discard a card from an opponent's hand", "draw 1", "as seat 2: draw 1"),
        ("give an opponent a card", "do nothing", "draw 1"),
        ("give an opponent a gem", "draw 1", "add 1 to gems"),
    ],
)
def test_nobody_gets_off_by_giving_up_what_they_do_not_have(forfeit, too_little, enough):
    text = f"You must {forfeit} or lose 2 coins."
    assert after(text, f"gain 5, {too_little}").evaluate("coins", seat=0) == 3
    asked = after(text, f"gain 5, {enough}")
    assert (asked.evaluate("coins", seat=0), len(asked.legal_moves())) == (5, 2)


def test_another_card_is_not_the_one_just_drawn():
    state = after("Draw a card, then discard another card.", given="do nothing")
    assert state.evaluate("[count of hand, count of discards]", seat=0) == [1, 0]


def test_if_you_do_after_two_things_asks_about_both():
    state = after("You may discard a card, then draw a card. If you do, gain 2 coins.", given="do nothing")
    assert state.legal_moves()[0].action == "rest"
    assert state.evaluate("[coins, count of hand]", seat=0) == [0, 0]


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("Gain 3 coins if you have a gem. If you do, draw a card.", "if gems > 0: gain 3, then draw 1"),
        ("Draw a card, and gain 2 coins or discard a card.", "draw 1\ngain 2 or discard 1"),
        ("Gain 1 coin for each card in your hand beyond the third.", "gain (highest of [(count of hand) - 3, 0])"),
        ("Gain a gem if you have none.", "if gems = 0: add 1 to gems"),
        ("Lose half your coins, rounded up.", "subtract ((coins + 1) / 2) from coins"),
    ],
)
def test_a_short_sentence_has_its_players_reading(text, exact):
    assert GAME.parse(text) == GAME.parse(exact)


@pytest.mark.parametrize(
    "text",
    [
        "Reveal the top 3 cards of the deck. Put all sun cards into your hand. Discard the rest.",
        "Reveal the top 3 cards of the deck. Put the ones costing 1 or less into your hand and discard the rest.",
    ],
)
def test_pieces_that_are_shared_out_are_those_just_shown(text):
    assert after(text).evaluate("[count of hand, count of discards]", seat=0) == [4, 0]


def test_a_bare_number_is_of_the_pieces_just_shown():
    state = after("Look at the top 2 cards of the deck. Discard one.")
    while state.legal_moves()[0].action != "rest":
        state.play(state.legal_moves()[0])
    assert state.evaluate("[count of hand, count of discards]", seat=0) == [1, 1]
