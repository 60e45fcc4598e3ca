"""Warnings of secrets that reach everyone by accident."""

import json

import pytest

from tests.tiny import tiny

GAME = """
    name: Vault
    players: 2
    piece types: {{card: {{starts in: deck, fields: {{odd: flag, rank: {{type: number, default: 1}}}}}}}}
    pieces: {{card: [{{name: Plain, copies: 3}}, {{name: Odd, odd: yes, text: {printed}}}]}}
    zones: {{deck: deck, hand: hand, table: area, pit: {{kind: area, of: player, seen by: nobody}}}}
    dice: {{d6: 1 to 6}}
    counters: {{score: {{}}, code: {{of: player, seen by: owner, max: 9}}, plots: {{seen by: nobody, max: 9}}}}
    variables: {{target: {{type: player, of: player, seen by: owner}}}}
    values: {{reach: 2, bonus: 1, lucky: any of hand where it is Odd}}
    phrases:
      stash <n>: set code to n
      dial: "choose n from 1 to 3: stash n"
      tidy: "choose card from table: move card to deck"
    actions:
      go{slot}: {action}
      step <n>: {{choose: {{n: 1 to reach}}, do: add bonus to score}}
    phases: {{round: {{turns: players, actions: [go, step]{phase}}}}}
"""
CODES = ("secret-told", "asking-tells", "secret-hides-nothing", "hidden-modifier", "hidden-offer")


def codes(action="do nothing", slot="", phase="", printed=""):
    game = tiny(GAME.format(action=json.dumps(action), slot=slot, phase=phase, printed=json.dumps(printed)))
    return [warning.code for warning in game.warnings if warning.code in CODES]


@pytest.mark.parametrize(
    "text",
    [
        "choose n from 1 to 5: set code to n",
        "choose n from 1 to 5, let more be n * 2, add more to code",
        "choose rival from opponents: set target to rival",
        "choose card from table: set code to rank of card",
        "set code to a roll of d6",
        "roll d6, then add that many to code",
        "let n be a roll of d6, stash n",
        "dial",
        "may add 1 to plots",
        "add 1 to code or add 2 to code",
    ],
)
def test_a_choice_or_a_roll_that_goes_into_a_secret_is_warned_of_unless_it_is_made_in_secret(text):
    assert codes(text) == ["secret-told"]
    assert codes(f"in secret: {text}") == []


@pytest.mark.parametrize("text", ["let n be code", "choose n from 1 to 3", "let n be a roll of d6"])
def test_so_is_a_secret_value_that_a_lasting_hook_keeps(text):
    assert codes(f"in secret: {text}, at end of turn: add n to score") == ["secret-told"]
    assert codes(f"in secret: {text}, set code to n, at end of turn: add code to score") == []


def test_so_is_an_action_unless_it_or_its_phase_is_secret():
    bid = {"choose": {"n": "1 to 3"}, "do": "stash n"}
    assert codes(bid, " <n>") == codes("add 1 to plots") == ["secret-told"]
    assert codes(bid | {"secret": True}, " <n>") == codes("add 1 to plots", phase=", secret: yes") == []


@pytest.mark.parametrize(
    "text",
    [
        "let card be top of deck, move card to hand\nif odd of card: may move card to table",
        "choose card from hand\nif card is Odd: tidy",
        "if code > 2: add 1 to score or do nothing",
        "let high be code > 2\nif high: as each opponent: tidy",
        "if lucky: may add 1 to score",
        "for each card in hand where odd of card: may move card to table",
        "repeat code times: tidy",
    ],
)
def test_a_question_that_only_a_secret_leads_to_is_warned_of(text):
    assert codes(text) == ["asking-tells"]


@pytest.mark.parametrize(
    "text",
    [
        "let card be top of deck, move card to hand\nmay: if odd of card: move card to table",
        "let card be top of deck, reveal card\nif odd of card: may move card to table",
        "let card be top of deck, move card to table\nif odd of card: tidy",
        "let card be top of deck\nif odd of card: reveal card, then tidy",
        "reveal hand\nif lucky: tidy",
        "if count of hand > 2: tidy",
        "choose card from hand: set code to rank of card",
        "choose n from 1 to 3: subtract n from code",
        "may add 1 to code",
        "add code to score",
    ],
)
def test_what_tells_nothing_or_is_meant_to_tell_is_not(text):
    assert codes(text) == []


def test_secret_on_an_action_with_nothing_to_hide_is_warned_of():
    assert codes({"secret": True, "do": "add 1 to plots"}) == ["secret-hides-nothing"]


@pytest.mark.parametrize(
    ("printed", "warned"),
    [
        ("modify reach while in deck: add 1", True),
        ("modify an opponent's reach while in hand: add 1", True),
        ("modify reach while in hand: add 1", False),
        ("modify anyone's reach while in table: add 1", False),
        ("modify anyone's bonus while in deck: add 1", False),
    ],
)
def test_a_modifier_is_warned_of_if_it_changes_choices_from_where_the_chooser_cannot_see_it(printed, warned):
    assert codes(printed=printed) == ["hidden-modifier"] * warned


@pytest.mark.parametrize(
    ("printed", "warned"),
    [
        ("after go while in pit: may add 1 to score", True),
        ("instead of go while in deck: may add 1 to score", True),
        ("after go while in pit: may choose card from table: move card to hand", True),
        ("after go while in pit: reveal this card, then may add 1 to score", False),
        ("after go while in pit: choose card from table: move card to hand", False),
        ("after go while in hand: may add 1 to score", False),
    ],
)
def test_an_optional_hook_is_warned_of_where_its_player_cannot_see_it(printed, warned):
    assert codes(printed=printed) == ["hidden-offer"] * warned
