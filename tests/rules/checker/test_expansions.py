"""Expansions add, change and remove each kind of thing, as seen in play."""

import pytest

import boardrules
from tests.rules.parser.reef import REEF, mistakes, reef
from tests.tiny import texts, tiny

SPARE = """\
enumerations: {tide: [ebb, flow]}
piece types: {rock: {starts in: shore}}
pieces: {rock: [{name: Flint}]}
zones: {shore: area, path: {kind: row, slots: [{name: Gate}, {name: Well}]}}
counters: {pearls: {start: 2}}
variables: {water: {type: tide, start: ebb}}
dice: {d1: [4]}
options: {depth: 7}
values: {bonus: 3}
phrases: {cheer: gain 2}
costs: {spares: {from: hand, paid by: discard it}}
actions: {dive: gain 5}
phases: {dawn: {after: setup, do: add 1 to score of seat 1}, round: {actions: dive}}
rules: {tax: "after rest: gain 10"}
ranking: {rich: {most: coins, before: points}}
invariants: {modest: score < 50}
"""


def edited(text):
    """Reef with all that `SPARE` adds, and then an expansion of both."""
    return tiny(REEF, f"name: Spare\nextends: reef\n{SPARE}", f"name: Edit\nextends: [reef, spare]\n{text}")


def after(game, effect, value):
    state = game.start(2, seed=1)
    if effect:
        state.run(effect, seat=0)
    while effect.startswith("pay") and "rest" not in texts(state):
        state.play(state.legal_moves()[0])
    return state.evaluate(value, seat=0)


# An effect, a value, what that is once the thing is added, a change, and what the value is then.
CASES = [
    ("", "count of every tide", 2, "enumerations: {tide: [ebb, flow, slack]}", 3),
    ("", "count of shore", 1, "pieces: {rock: [{name: Flint, copies: 4}]}", 4),
    ("", "count of shore", 1, "piece types: {rock: {starts in: box}}", 0),
    ("move hand to shore", "count of shore", 3, "zones: {shore: {capacity: 2}}", 2),
    ("", "room in Well", 1, "zones: {path: {slots: [{name: Well, capacity: 3}]}}", 3),
    ("", "pearls", 2, "counters: {pearls: {start: 5}}", 5),
    ("", "water", "ebb", "variables: {water: {start: flow}}", "flow"),
    ("roll d1, then gain that many", "score", 4, "dice: {d1: [6]}", 6),
    ("", "depth", 7, "options: {depth: 8}", 8),
    ("", "bonus", 3, "values: {bonus: 4}", 4),
    ("cheer", "score", 2, "phrases: {cheer: gain 3}", 3),
    ("pay 1 spares", "count of discards", 1, "costs: {spares: {paid by: remove it}}", 0),
    ("dive", "score", 5, "actions: {dive: gain 6}", 6),
    ("", "score of seat 1", 1, "phases: {dawn: add 2 to score of seat 1}", 2),
    ("rest", "score", 10, 'rules: {tax: "after rest: gain 11"}', 11),
]


@pytest.mark.parametrize(("effect", "value", "added", "change", "changed"), CASES)
def test_adding_and_changing(effect, value, added, change, changed):
    assert after(reef(SPARE), effect, value) == added
    assert after(edited(f"change: {{{change}}}"), effect, value) == changed


@pytest.mark.parametrize(
    ("removal", "text"),
    [
        ("enumerations: {tide: flow}", "set water to flow"),
        ("pieces: {rock: Flint}", "create Flint in shore"),
        ("pieces: rock, piece types: rock", "remove every rock"),
        ("zones: path", "move hand to path"),
        ("zones: {path: {slots: Well}}", "move hand to Well"),
        ("counters: pearls", "gain pearls"),
        ("variables: water", "set water to ebb"),
        ("dice: d1", "roll d1"),
        ("options: depth", "gain depth"),
        ("values: bonus", "gain bonus"),
        ("phrases: cheer", "cheer"),
        ("costs: spares", "pay 1 spares"),
        ("actions: dive, phases: {round: {actions: dive}}", "dive"),
        ("phases: dawn", "after dawn: gain 1"),
    ],
)
def test_a_removed_name_is_unknown(removal, text):
    reef(SPARE).parse(text)
    (found,) = mistakes(edited(f"remove: {{{removal}}}").parse, text)
    assert found.code.startswith("unknown")


def test_a_removed_rule_is_not_heard():
    assert after(edited("remove: {rules: tax}"), "rest", "score") == 0


def test_an_added_action_is_offered():
    assert texts(reef(SPARE).start(2, seed=1))[-2:] == ["rest", "dive"]


@pytest.mark.parametrize(
    ("edit", "winners"),
    [("", (0,)), ("change: {ranking: {rich: {most: -coins}}}", (1,)), ("remove: {ranking: rich}", (1,))],
)
def test_ranking(edit, winners):
    state = edited(edit).start(2, seed=1)
    state.run("add 1 to coins, then stop game", seat=0)
    assert tuple(state.result.winners) == winners


@pytest.mark.parametrize("edit", ["change: {invariants: {modest: score < 99}}", "remove: {invariants: modest}"])
def test_invariants(edit):
    with pytest.raises(boardrules.RuleError, match="modest"):
        reef(SPARE).start(2, seed=1, at="round", given="gain 60")
    assert edited(edit).start(2, seed=1, at="round", given="gain 60").evaluate("score", seat=0) == 60


def test_removing_what_is_still_used_is_reported_where_it_is_used():
    (found,) = mistakes(reef, "remove: {counters: token(s)}")
    assert (found.file, found.excerpt.strip()) == ("tiny/game.yaml", "token <imprint>: add 1 to imprint tokens")
