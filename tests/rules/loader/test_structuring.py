import random
import re

import pytest

from boardrules.errors import LoadError
from boardrules.rules.loader.nodes import Text
from boardrules.spans import NOWHERE, Span


def key(name):
    return Text(name, NOWHERE)


@pytest.fixture
def game_with(write, declared):
    """Declares a game whose own text starts on line 3."""
    return lambda text: declared(write("g/game.yaml", "name: G\nplayers: 2\n" + text))


def test_a_whole_game(pond, declared):
    game, found = declared(pond)
    assert not found
    assert (game.name.value, game.players.value, game.payoff.by) == ("Pond", "2-4", "place")
    assert game.zones[key("deck")].kind == "deck"
    assert game.piece_types[key("card")].fields[key("cost")].type == key("number")
    assert game.values[key("limit")].get("3") == key("4")
    assert game.phases[key("round <r>")].phases[key("evening")].do == key("score")
    faces = game.dice[key("d3")]
    assert [face.value for face in faces] == ["1", "1", "2"]
    assert faces[2].span == Span("pond/game.yaml", 6, 13, 1)


def test_spellings_empty_values_and_conversions(game_with):
    game, found = game_with(
        "Zones: {a: {kind: Deck, seen_by: owner, refill: {from: b, when: at once},"
        " diagonals: YES, holds: }}\n"
        "counters: {c: }\nlimits: {moves per game: 5_000}\nactions:\nrules: one\n"
    )
    assert not found
    zone = game.zones[key("a")]
    assert (zone.kind, zone.seen_by, zone.diagonals, zone.holds) == ("deck", "owner", True, ())
    assert (zone.refill.from_, zone.refill.when) == (key("b"), "at once")
    assert (game.limits.moves_per_game, game.counters[key("c")].of, game.actions) == (5000, (), {})
    assert game.rules == {key("g/game.yaml:7"): key("one")}


@pytest.mark.parametrize(
    ("text", "code", "column", "help"),
    [
        ("zonez: {}", "unknown-key", 1, "`zones`"),
        ("zones: {a: {knd: deck}}", "unknown-key", 13, "`kind`"),
        ("zones: {a: dek}", "bad-value", 12, "`deck`"),
        ("zones: {a: {of: player}}", "missing-key", 9, "`kind:`"),
        ("zones: {a: [deck]}", "wrong-shape", 12, "`kind`"),
        ("zones: [a]", "wrong-shape", 8, "without dashes"),
        ("actions: {a: {secret: on}}", "bad-value", 23, "`yes` or `no`"),
        ("actions: {a: {do: draw 1, then stop}}", "unknown-key", 27, "comma"),
        ("limits: {steps per move: 2.5}", "bad-value", 26, "whole number"),
        ("counters: {a: 3}", "wrong-shape", 15, "`start`"),
        ("score: {a: b}", "wrong-shape", 9, "quotes"),
        ("pieces: {card: {name: A}}", "wrong-shape", 17, "`- `"),
        ("pieces: {card: [{name: A}, {name: a}]}", "already-declared", 35, "rename"),
        ("phases: {a: {phases: {b: x}}, b <n>: {until: y}}", "already-declared", 31, "rename"),
        ("change: {score: 1}", "misplaced-key", 1, "expansion.yaml"),
    ],
)
def test_one_mistake_gives_one_error(game_with, text, code, column, help):
    game, (found,) = game_with(text)
    assert game is not None
    assert (found.code, found.line, found.column) == (code, 3, column)
    assert help in found.help


def test_mistakes_are_told_together_and_the_rest_is_kept(write, declared):
    game, found = declared(write("g/game.yaml", "zones:\n  a: {kind: pyle, what: 1}\n  b: bag\npayoff: cash\n"))
    assert [each.code for each in found] == ["missing-key"] * 2 + ["bad-value", "unknown-key", "bad-value"]
    assert [zone.kind for zone in game.zones.values()] == ["pile", "bag"]
    assert game.payoff.by == "place"


def test_a_syntax_error_in_any_file_leaves_nothing_to_check(game_with, write):
    write("g/a.yaml", "a: b: c")
    write("g/b.yaml", "- [")
    game, found = game_with("include: a.yaml\npieces: {card: b.yaml}")
    assert game is None
    assert [(each.code, each.file) for each in found] == [
        ("yaml-syntax", "g/a.yaml"),
        ("yaml-syntax", "g/b.yaml"),
    ]


def test_pieces_from_a_file(game_with, write):
    write("g/cards.yaml", "- name: A\n- name: B\n  after: dark\n")
    write("g/tiles.yaml", "name: A")
    game, (found,) = game_with("pieces: {card: cards.yaml, tile: tiles.yaml}")
    assert game.pieces[key("card")][1].get("after").span == Span("g/cards.yaml", 3, 10, 4)
    assert (found.code, found.file) == ("wrong-shape", "g/tiles.yaml")


def test_an_included_file_completes_declarations(game_with, write):
    write("g/board.yaml", "name: Board\nzones: {path: {slots: [A]}}\ncounters: {coins: {supply: 9}}\nrules: two")
    game, found = game_with("include: board.yaml\nzones: {path: row}\ncounters: {coins: }\nrules: one")
    assert not found
    assert game.name == key("G")
    assert game.zones[key("path")].slots[0].get("name") == key("A")
    assert game.counters[key("coins")].supply == key("9")
    assert list(game.rules.values()) == [key("one"), key("two")]


EXPANSION = """\
extends: pond
remove: {pieces: {card: [Frog]}, phases: [setup], zones: {path: {slots: Gate}}, dice: {d3: 1}}
change:
  pieces: {card: [{name: Newt, cost: 3}]}
  phases: {morning: {actions: [dig]}}
  zones: {deck: {refill: path}}
phases:
  noon: {after: morning, phases: {nap: {do: x}}}
  dusk: {before: noon}
enumerations: {colour: [{name: green, after: red}]}
"""


def test_mangled_files_give_diagnostics_and_never_an_exception(pond, write, declared):
    chance = random.Random(1)
    texts = {"pond/game.yaml": (pond / "game.yaml").read_text(), "a/expansion.yaml": EXPANSION}
    words = [*re.findall(r"\w+", "".join(texts.values())), "", "[]", "{}", "[[a]]", "{a: b}", "~"]
    for _ in range(400):
        for name, text in texts.items():
            tokens = re.split(r"(\w+)", text)
            for _ in range(chance.randrange(4)):
                tokens[chance.randrange(1, len(tokens), 2)] = chance.choice(words)
            folder = write(name, "".join(tokens))
        try:
            game, found = declared(pond, [folder])
        except LoadError as error:
            game, found = None, error.diagnostics
        assert game or found
        assert all(each.file in texts and each.help and "\n" not in each.message for each in found)
