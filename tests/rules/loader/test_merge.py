import sys
from functools import partial

import pytest

from boardrules.rules.loader.nodes import Text
from boardrules.spans import NOWHERE


def key(name):
    return Text(name, NOWHERE)


def names(things):
    return [(thing if isinstance(thing, Text) else thing.get("name")).value for thing in things]


def round_of(game):
    return game.phases[key("round <r>")].phases


def test_additions(expanded):
    game, found = expanded(
        a="""\
        name: Ants
        enumerations: {colour: [{name: green, after: red}, black]}
        piece types: {card: {fields: {size: number}, abilities: lost}}
        pieces: {card: [{name: Ant}]}
        zones: {path: {slots: [{name: Hill, before: Well}]}}
        values: {limit: {4: 3}}
        phases: {morning: {actions: dig}}
        ranking: {poor: {least: coins, before: rich}}
        rules: 'after dig: gain 1'
        """
    )
    assert not found
    assert game.name == key("Pond")
    assert names(game.enumerations[key("colour")]) == ["red", "green", "blue", "black"]
    card = game.piece_types[key("card")]
    assert (names(card.fields), names(card.abilities)) == (["cost", "size"], ["played", "lost"])
    assert names(game.pieces[key("card")]) == ["Frog", "Newt", "Ant"]
    slots = game.zones[key("path")].slots
    assert (names(slots), slots[1].get("before")) == (["Gate", "Hill", "Well"], None)
    assert names(dict(game.values[key("limit")].entries)) == ["2", "3", "4"]
    assert names(round_of(game)[key("morning")].actions) == ["wait", "dig"]
    assert names(game.ranking) == ["poor", "rich"]
    assert names(game.rules.values()) == ["after wait: lose 1", "after dig: gain 1"]


def test_phases_are_anchored_at_any_depth(expanded):
    game, found = expanded(
        a="phases: {nap: {after: noon}, noon: {after: morning}, deal: {before: round}}",
        b="phases: {tea: {after: morning}, round: {phases: {night: sleep}}}",
    )
    assert not found
    assert names(game.phases) == ["setup", "deal", "round <r>"]
    assert names(round_of(game)) == ["morning", "noon", "nap", "tea", "evening", "night"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("players: 5", "2:1"),
        ("phrases: {Draw <n>: x}", "25:3"),
        ("values: {limit: 3}", "23:3"),
        ("values: {limit: {2: 1}}", "23:3"),
        ("actions: {wait: x}", "27:3"),
        ("actions: {dig: {do: x}}", "28:9"),
        ("counters: {coins: }", "21:3"),
        ("counters: {coins: {of: player}}", "21:15"),
        ("pieces: {card: [{name: frog}]}", "13:14"),
        ("enumerations: {colour: red}", "4:12"),
        ("phases: {evening: x}", "35:7"),
        ("phases: {setup: {phases: {evening: {if: x}}}}", "35:7"),
        ("rules: {tax: x}", "37:3"),
    ],
)
def test_declaring_again_names_both_places(expanded, text, first):
    _, (found,) = expanded(a=text)
    assert (found.code, found.file, found.line) == ("already-declared", "a/expansion.yaml", 2)
    assert found.message.endswith(f"pond/game.yaml:{first}")
    assert "`change:`" in found.help


def test_changes(expanded):
    game, found = expanded(
        a="""\
        change:
          players: 2-5
          score: coins
          values: {limit: {5: 1}}
          pieces: {card: [{name: frog, cost: 7, played: x}]}
          zones: {deck: {refill: path}, path: {slots: [{name: Well, toll: 2}]}}
          phases: {morning: {actions: dig}, round: {repeat: 4}}
          actions: {wait: gain 9}
        """
    )
    assert not found
    assert (game.players, game.score) == (key("2-5"), key("coins"))
    assert game.values[key("limit")].entries == ((key("5"), key("1")),)
    frog = game.pieces[key("card")][0]
    assert {name.value: node.value for name, node in frog.entries} == {
        "name": "Frog",
        "cost": "7",
        "played": "x",
    }
    assert frog.get("cost").span.file == "a/expansion.yaml"
    assert game.zones[key("deck")].refill.from_ == key("path")
    assert [slot.get("toll") for slot in game.zones[key("path")].slots] == [key("1"), key("2")]
    assert names(round_of(game)[key("morning")].actions) == ["dig"]
    assert game.phases[key("round <r>")].repeat == key("4")
    assert game.actions[key("wait")].do == key("gain 9")


def test_removals_come_first_so_that_a_name_can_be_used_again(expanded):
    game, found = expanded(
        a="""\
        pieces: {card: [{name: Frog, cost: 9}]}
        remove:
          pieces: {card: [Frog, {Newt: cost}]}
          phrases: [draw <n>]
          rules: tax
          zones: {path: {slots: [Gate]}}
          phases: evening, setup
          dice: {d3: 1}
        """
    )
    assert not found
    cards = game.pieces[key("card")]
    assert (names(cards), [card.get("cost") for card in cards]) == (["Newt", "Frog"], [None, key("9")])
    assert (game.phrases, game.rules, names(game.dice[key("d3")])) == ({}, {}, ["2"])
    assert names(game.zones[key("path")].slots) == ["Well"]
    assert (names(game.phases), names(round_of(game))) == (["round <r>"], ["morning"])


@pytest.mark.parametrize(
    ("text", "code", "column", "help"),
    [
        ("change: {pieces: {card: [{name: Forg}]}}", "unknown-name", 33, "`Frog`"),
        ("change: {phases: {evning: x}}", "unknown-name", 19, "`evening`"),
        ("change: {pieces: {card: [{cost: 1}]}}", "missing-key", 27, "`name:`"),
        ("change: {rules: x}", "wrong-shape", 10, "NAME"),
        ("change: {name: x}", "misplaced-key", 10, "delete"),
        ("remove: {actions: [wiat]}", "unknown-name", 20, "`wait`"),
        ("remove: {zonez: deck}", "unknown-name", 10, "`zones`"),
        ("remove: {zones: {deck: }}", "wrong-shape", 18, "`zones: [deck]`"),
        ("phases: {x: {after: mornin}}", "unknown-name", 21, "`morning`"),
        ("phases: {x: {after: x}}", "bad-anchor", 21, "own place"),
        ("phases: {x: {after: y}, y: {after: x}}", "bad-anchor", 36, "own place"),
        ("phases: {x: {after: y, phases: {y: z}}}", "bad-anchor", 21, "own place"),
        ("phases: {x: {after: setup, before: round}}", "bad-anchor", 28, "keep one"),
    ],
)
def test_mistaken_edits(expanded, text, code, column, help):
    _, (found,) = expanded(a=text)
    assert (found.code, found.line, found.column) == (code, 2, column)
    assert help in found.help


CLASHES = [
    ("change: {players: 3}", "change: {players: 4}"),
    (
        "change: {pieces: {card: [{name: Frog, cost: 2}]}}",
        "change: {pieces: {card: [{name: Frog, cost: 3}]}}",
    ),
    ("change: {pieces: {card: [{name: Frog, cost: 2}]}}", "remove: {pieces: {card: Frog}}"),
    ("change: {phases: {evening: x}}", "remove: {phases: round}"),
    ("change: {enumerations: {colour: [red]}}", "change: {enumerations: {colour: [blue]}}"),
    ("change: {enumerations: {colour: [red, pink]}}", "remove: {enumerations: {colour: red}}"),
    ("zones: {path: {slots: [Hill]}}", "remove: {zones: path}"),
    ("counters: {luck: {min: 0}}", "counters: {luck: {max: 3}}"),
]


@pytest.mark.parametrize(("one", "other"), CLASHES + [pair[::-1] for pair in CLASHES])
def test_unrelated_expansions_that_disagree(expanded, one, other):
    _, (found,) = expanded(a=one, b=other)
    assert found.code in ("expansion-conflict", "already-declared")
    assert (found.file, found.line) == ("b/expansion.yaml", 2)
    assert "a/expansion.yaml:2:" in found.message


AGREEMENTS = [
    ("change: {players: 3}", "change: {players: '3'}"),
    ("remove: {actions: dig}", "remove: {actions: [dig]}"),
    ("remove: {phases: round}", "remove: {phases: evening}"),
    (
        "change: {pieces: {card: [{name: Frog, cost: 2}]}}",
        "change: {pieces: {card: [{name: Frog, copies: 3}]}}",
    ),
    ("phases: {morning: {actions: dig}}", "phases: {morning: {actions: dig}}"),
    ("change: {enumerations: {colour: [red]}}", "enumerations: {colour: pink}"),
    ("change: {enumerations: {colour: [red]}}", "remove: {enumerations: {colour: blue}}"),
]


@pytest.mark.parametrize(("one", "other"), AGREEMENTS)
def test_unrelated_expansions_that_agree_do_so_in_either_order(expanded, one, other):
    game, found = expanded(a=one, b=other)
    assert not found
    assert expanded(a=other, b=one) == (game, ())


def test_an_expansion_overrules_what_it_depends_on(expanded):
    game, found = expanded(c="change: {players: 3}", b="extends: c", a="extends: b\nchange: {players: 4}")
    assert (game.players, found) == (key("4"), ())


def lines_run(function):
    """How many lines of Python a call runs, with its calls and returns: a measure of work that no clock moves."""
    count, earlier = 0, sys.gettrace()

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(earlier)
    return count


def test_each_further_piece_takes_the_same_work_to_add_and_change(expanded):
    def merge(count):
        cards = "".join(f"  - {{name: Card {number:03}, cost: 1}}\n" for number in range(count))
        game, found = expanded(a=f"pieces:\n card:\n{cards}", b=f"extends: a\nchange:\n pieces:\n  card:\n{cards}")
        assert (len(game.pieces[key("card")]), found) == (count + 2, ())

    merge(150)  # Fills the caches.
    few, more, most = (lines_run(partial(merge, count)) for count in (50, 100, 150))
    assert most - more == pytest.approx(more - few, rel=0.005)
