"""A wording that is read once must give each card what reading its own text would."""

import random

import pytest

import boardrules
from boardrules.effects import nodes as e
from boardrules.engine.core.code import Role
from boardrules.internals import rulebook_of
from boardrules.rules.checker import text_cache
from boardrules.rules.lowering import program
from tests.benchmarks.loading import card, write_expansion
from tests.rule_sets import played_out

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
    {"name": "Padded", "immediate": "gain 07", "rest": "gain 10 if score < 21", "flood": "gain 1 if score < 11"},
    {"name": "Plural", "immediate": "may pay 2 flora tokens: gain 2", "rest": "may pay 1 flora tokens: gain 2"},
    {"name": "Braces", "immediate": 'choose one:\n  "{0} a": gain 2\n  "}": gain 3'},
    {"name": "Lasting", "immediate": "next time gain <n>: draw 2", "rest": "next time gain <n>: draw 3"},
    {"name": "Lines", "text": "rest: gain 12\nafter rest: gain 13\nflood: if score > 4: gain 5"},
    {"name": "More Lines", "text": "rest: gain 22\nafter rest: gain 23\nflood: if score > 6: gain 7"},
    {"name": "Twelve", "immediate": "discard subterrain 2\ngain 3 twice"},
]
PHRASES = {"wait 1": "gain 1", "wait 2": "gain 5", "wait 3": "draw 1"}


def read(game):
    rules = rulebook_of(game).rules
    effects = [*(procedure.body for procedure in rules.procedures), *(held.hook for held in rules.hooks)]
    code = rulebook_of(game).program(())
    lowered = [repr(one).partition("(")[2] for one in (*code.routines, *code.functions, *code.installs)]
    return (
        game.pieces,
        rules.model.clauses,
        game.warnings,
        lowered,
        [(str(effect), [node.span for node in e.walk(effect)]) for effect in effects],
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx", "yaml"])
def test_effects_and_their_places_are_those_of_a_plain_reading(ending, tmp_path, monkeypatch):
    chance = random.Random(1)
    cards = [*(card(number, chance) for number in range(4, 60)), *(row | {"layer": "subterrain"} for row in AWKWARD)]
    write_expansion(tmp_path / "many", cards, ending)
    quick = boardrules.load(tmp_path / "many", expansions=[{"phrases": PHRASES}])
    monkeypatch.setattr(text_cache, "_LONGEST", 0)
    assert read(quick) == read(boardrules.load(tmp_path / "many", expansions=[{"phrases": PHRASES}]))


def test_play_lowers_only_the_abilities_that_it_reaches(tmp_path, monkeypatch):
    chance = random.Random(1)
    write_expansion(tmp_path / "many", [card(number, chance) for number in range(300)], "csv")
    lowered, lower = [], program.lower_routine
    monkeypatch.setattr(program, "lower_routine", lambda tables, one: lowered.append(one.role) or lower(tables, one))
    played_out(boardrules.load(tmp_path / "many").start(2, seed=1), 1)
    assert 0 < lowered.count(Role.ABILITY) < 200


def test_a_number_that_makes_no_name_is_still_a_mistake():
    cards = [
        {"name": f"Card {n}", "layer": "subterrain", "immediate": f"gain 1 if this is Card {n * n}"} for n in (1, 2)
    ]
    with pytest.raises(boardrules.LoadError) as caught:
        boardrules.load("oasis", expansions=[{"pieces": {"creature": cards}}])
    assert ["Card 4" in found.excerpt for found in caught.value.diagnostics] == [True]
