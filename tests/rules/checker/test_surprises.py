"""Warnings of text that does something else than it seems to, each beside text that is alike and sound."""

import pytest

from tests.engine.sandbox import sandbox

WORDS = """
counters: {charge(s): {of: card, kept in: table}, chip(s): {of: player, seen by: owner, max: 9}}
phrases: {faint: stop turn, swoon: stop your turn, hide <card>: move card to table}
"""
CODES = {"stops-another", "first-wins", "already-reset", "never-drawn", "needless-decision"}


def warnings(text, format=2):
    return [one for one in sandbox(f"{WORDS}format: {format}", Probe=text).warnings if one.code in CODES]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("played: as each opponent: faint", "stops-another"),
        ("played: as player after you: stop turn", "stops-another"),
        ("after an opponent's gain <n>: faint", "stops-another"),
        ("played: as each player: win if score > 5", "first-wins"),
        ("after discard this card: gain charges of this card", "already-reset"),
        ("after discard <card> if charges of card > 0: gain 1", "already-reset"),
        ("after move this card to discards: gain 1 per charges of this card", "already-reset"),
        ("played: remove this card, then gain charges of this card", "already-reset"),
        ("played: if rank of top of deck > 0: gain 1", "never-drawn"),
        ("played: gain 1 if bottom of deck is King", "never-drawn"),
        ("after gain <n> if any of top 2 of deck: draw 1", "never-drawn"),
    ],
)
def test_it_is_warned_of(text, code):
    assert [one.code for one in warnings(text)] == [code]


@pytest.mark.parametrize(
    "text",
    [
        "played: faint",
        "played: as each opponent: swoon",
        "after an opponent's gain <n>: stop turn",
        "played: as player after you: win",
        "before discard this card: gain charges of this card",
        "after discard this card: gain charges of this card as it was",
        "after hide this card: gain charges of this card",
        "played: discard this card, then hide this card, then add 1 to charges of this card",
        "played: reveal top of deck, then gain 1 if top of deck is King",
        "played: gain 1 if top of discards is King",
        "played: gain rank of top of deck",
    ],
)
def test_it_is_not(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [("played: discard bottom of deck", "never-drawn"), ("played: pay 1 chip: gain 1", "needless-decision")],
)
def test_format_1_is_warned_of_where_it_differs(text, code):
    (warning,) = warnings(text, format=1)
    assert (warning.code, "format: 2" in warning.help, warnings(text)) == (code, True, [])
