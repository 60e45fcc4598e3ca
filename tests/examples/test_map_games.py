"""The example games on maps, each beside another implementation of its rules."""

import random
import re
from collections import defaultdict

import pyspiel
import pytest

from boardrules.testing import scenarios
from tests.rule_sets import ROOT, load, random_moves
from tests.tiny import EXECUTORS

slow = pytest.mark.slow


def hex_action(move, options):
    column, row = re.fullmatch(r"place on board ([a-z])([0-9]+)", move).groups()
    return (int(row) - 1) * options.get("size", 11) + ord(column) - ord("a")


def line_action(move, options):
    """OpenSpiel numbers the lines across, row by row, and then the lines down."""
    letter, number, side = re.fullmatch(r"draw lines ([a-z])([0-9]+) (\w+)", move).groups()
    column, row, width = ord(letter) - ord("a"), int(number) - 1, options.get("width", 2)
    if side in ("north", "south"):
        return (row + (side == "south")) * width + column
    return (options.get("height", 2) + 1) * width + row * (width + 1) + column + (side == "east")


@pytest.mark.parametrize("executor", EXECUTORS)
@pytest.mark.parametrize(
    ("name", "options", "theirs", "games"),
    [
        ("hex", {}, "hex", 1),
        ("hex", {"size": 4}, "hex(board_size=4)", 12),
        ("dots-and-boxes", {}, "dots_and_boxes", 12),
        ("dots-and-boxes", {"width": 4, "height": 3}, "dots_and_boxes(num_cols=4,num_rows=3)", 2),
        pytest.param("hex", {}, "hex", 50, marks=slow),
        pytest.param("dots-and-boxes", {}, "dots_and_boxes", 500, marks=slow),
    ],
)
def test_it_has_the_choices_and_results_of_openspiel(name, options, theirs, games, executor):
    game, action = (
        EXECUTORS[executor](load(f"examples/{name}", **options)),
        hex_action if name == "hex" else line_action,
    )
    for seed in range(games):
        state, other = game.start(2, seed=seed), pyspiel.load_game(theirs).new_initial_state()
        for move in random_moves(state, seed):
            assert state.player == other.current_player()
            assert sorted(action(str(one), options) for one in state.legal_moves()) == other.legal_actions()
            other.apply_action(action(str(move), options))
        assert other.is_terminal()
        assert list(state.result.scores) == other.returns()


def longest_walk(view, seat):
    """Tries every way on from every corner, knowing only where the view draws things."""
    ways = defaultdict(set)
    for lane in view.zones["lanes"].slots:
        if lane.pieces and lane.pieces[0].owner == seat:
            one, other = lane.ends
            ways[one].add(other)
            ways[other].add(one)
    rivals = {site.point for site in view.zones["sites"].slots if site.pieces and site.pieces[0].owner != seat}

    def onward(corner, walked):
        if walked and corner in rivals:
            return len(walked)
        free = (other for other in ways[corner] if {corner, other} not in walked)
        return max((onward(other, [*walked, {corner, other}]) for other in free), default=len(walked))

    return max((onward(corner, []) for corner in list(ways)), default=0)


@pytest.mark.parametrize("executor", EXECUTORS)
@pytest.mark.parametrize("games", [2, pytest.param(20, marks=slow)])
def test_the_longest_walk_agrees_with_a_plain_search(games, executor):
    game, lengths = EXECUTORS[executor](load("examples/saltmarsh")), set()
    for seed in range(games):
        state, chooser = game.start(2 + seed % 3, seed=seed), random.Random(seed)
        state.run("as each player: for each good in every good: add 8 to good stock", seat=0)
        while not state.is_over:
            moves = list(state.legal_moves())
            move = chooser.choice([one for one in moves if one.action in ("extend along", "raise a hut on")] or moves)
            state.play(move)
            view = state.view(0) if move.action in ("extend along", "raise a hut on") else None
            for seat in range(state.players) if view else ():
                lengths.add(length := state.evaluate("longest walk", seat=seat))
                assert length == longest_walk(view, seat)
    assert lengths >= set(range(7))


def test_a_scenario_cannot_rule_out_a_corner_by_a_name_that_no_move_uses():
    text = "- {name: a case, players: 2, expect: [illegal: settle sites d2 southwest]}"
    (scenario,) = scenarios.parse(text, ROOT / "examples/saltmarsh")
    assert "no move says `sites d2 southwest`" in scenarios.run(scenario).message


def test_a_search_writes_nothing_to_the_log():
    state = load("examples/saltmarsh").start(2, at="season", given="deal 9 from planks to lanes")
    before = len(state.log(0))
    state.run("let length be longest walk", seat=0)
    quiet = len(state.log(0)) - before
    state.run("let length be 0", seat=0)
    assert len(state.log(0)) - before == 2 * quiet


@pytest.mark.parametrize("seed", range(2))
def test_every_way_to_lay_a_tile_is_offered_once(seed):
    state, steps = load("examples/waterways").start(2, seed=seed), [(0, -1), (1, 0), (0, 1), (-1, 0)]
    for move in random_moves(state, seed):
        if move.action != "lay":
            continue
        zones = state.view(0).zones
        laid = {(one.column, one.row): one.pieces[0].tile.sides[0] for one in zones["land"].slots if one.pieces}
        (sides,) = zones["drawn"].pieces[0].tile.sides
        turned = {way: sides[-turns:] + sides[:-turns] for turns, way in enumerate(("north", "east", "south", "west"))}
        wanted = {
            (f"land {x},{y}", look)
            for x, y in {(x + dx, y + dy) for x, y in laid for dx, dy in steps} - laid.keys()
            for look in turned.values()
            if all(
                laid[x + dx, y + dy][side - 2] == look[side]
                for side, (dx, dy) in enumerate(steps)
                if (x + dx, y + dy) in laid
            )
        }
        assert sorted((one.args[1], turned[one.args[2]]) for one in state.legal_moves()) == sorted(wanted)


@pytest.mark.parametrize(
    ("name", "most"), [("hex", 35), ("dots-and-boxes", 35), ("saltmarsh", 119), ("waterways", 119)]
)
def test_it_is_short_and_has_no_warnings(name, most):
    text = (ROOT / "examples" / name / "game.yaml").read_text(encoding="utf-8")
    counted = text if name == "hex" else re.sub(r"(?m)^pieces:\n(?: .*\n)+", "", text)
    assert len(counted.splitlines()) <= most
    assert load(f"examples/{name}").warnings == ()
