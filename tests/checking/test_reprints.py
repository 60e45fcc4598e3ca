"""A wording that is read once must give each card what reading its own text would."""

import random

import pytest

import boardrules
from boardrules.checking import reprints
from boardrules.effects import nodes as e
from tests.benchmarks.loading import card, write_expansion

AWKWARD = [
    {"name": "Card 1", "immediate": "gain 1 if this is Card 1"},
    {"name": "Card 2", "immediate": "gain 1 if this is Card 2"},
    {"name": "Card 3", "immediate": "gain 2 if this is Card 1"},
    {"name": "Four", "immediate": "gain 7"},
    {"name": "Five", "immediate": "gain 8"},
    {"name": "Six", "immediate": "wait 1"},
    {"name": "Seven", "immediate": "wait 2"},
    {"name": "Eight", "immediate": "wait 3"},
    {"name": "Nine", "immediate": "gain 1 # or 2"},
    {"name": "Ten", "immediate": "gain 3 # or 4"},
    {"name": "Eleven", "immediate": "discard subterrain 1\ngain 1 twice"},
    {"name": "Twelve", "immediate": "discard subterrain 2\ngain 3 twice"},
]
PHRASES = {"wait 1": "gain 1", "wait 2": "gain 5", "wait 3": "draw 1"}


def read(game):
    rules = game._rulebook.rules
    effects = [*(procedure.body for procedure in rules.procedures), *(held.hook for held in rules.hooks)]
    return game.pieces, [(str(effect), [node.span for node in e.walk(effect)]) for effect in effects]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "yaml"])
def test_effects_and_their_places_are_those_of_a_plain_reading(ending, tmp_path, monkeypatch):
    chance = random.Random(1)
    cards = [*(card(number, chance) for number in range(4, 60)), *(row | {"layer": "subterrain"} for row in AWKWARD)]
    write_expansion(tmp_path / "many", cards, ending)
    quick = boardrules.load(tmp_path / "many", expansions=[{"phrases": PHRASES}])
    monkeypatch.setattr(reprints, "_LONGEST", 0)
    assert read(quick) == read(boardrules.load(tmp_path / "many", expansions=[{"phrases": PHRASES}]))


def test_a_number_that_makes_no_name_is_still_a_mistake():
    cards = [
        {"name": f"Card {n}", "layer": "subterrain", "immediate": f"gain 1 if this is Card {n * n}"} for n in (1, 2)
    ]
    with pytest.raises(boardrules.LoadError) as caught:
        boardrules.load("oasis", expansions=[{"pieces": {"creature": cards}}])
    assert ["Card 4" in found.excerpt for found in caught.value.diagnostics] == [True]
