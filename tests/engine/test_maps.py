"""Hex and square maps of any outline, their corners and edges, maps that grow, and the searches on them."""

import json
import random
from itertools import pairwise, permutations

import pytest

import boardrules
from boardrules.testing.coverage import Coverage
from boardrules.views import MapView
from tests.tiny import tiny

GAME = """
name: Maps
players: 2
piece types: {stone: {owned: yes, starts in: stock}}
pieces: {stone: [{name: Stone, copies: 8}]}
actions: {wait: do nothing}
phases: {play: {repeat: 3, turns: players, actions: wait}}
zones:
  stock: {kind: pile, of: player}
"""
PARTS = "  sites: {kind: corners, of: map}\n  lanes: {kind: edges, of: map}\n"


def start(grid, more=PARTS, stones=()):
    state = tiny(f"{GAME}  map: {grid}\n{more}").start(2, seed=1)
    for slot in stones:
        state.run(f"move top of stock to {slot}", seat=0)
    return state


def value(state, text):
    found = state.evaluate(text, seat=0)
    return found.removeprefix("map ") if isinstance(found, str) else found


def names(state, text):
    return " ".join(name.partition(" ")[2].replace(" ", ":") for name in state.evaluate(text, seat=0))


def mistake(zones):
    with pytest.raises(boardrules.LoadError) as raised:
        tiny(GAME + zones)
    (only,) = (one for one in raised.value.diagnostics if one.severity == "error")
    return only.message


@pytest.mark.parametrize(
    ("grid", "cells", "corners", "edges"),
    [
        ("{kind: hex grid, radius: 0}", 1, 6, 6),
        ("{kind: hex grid, radius: 2}", 19, 54, 72),
        ("{kind: hex grid, columns: 3, rows: 2}", 6, 22, 27),
        ("{kind: grid, columns: 3, rows: 2}", 6, 12, 17),
        ("{kind: grid, radius: 1}", 9, 16, 24),
        ("{kind: grid, outline: x./xx}", 3, 8, 10),
        ("{kind: grid, outline: xxx/x.x/xxx}", 8, 16, 24),
        ("{kind: hex grid, radius: 1, slots: [{name: c1, if: player count > 2}]}", 6, 22, 27),
    ],
)
def test_each_corner_and_edge_is_one_slot(grid, cells, corners, edges):
    state = start(grid)
    assert [value(state, f"count of slots of {zone}") for zone in ("map", "sites", "lanes")] == [cells, corners, edges]
    assert value(state, "all of slots of lanes where count of (sites touching it) = 2")
    assert value(state, "sum of each (count of neighbours of it) over slots of sites") == 2 * edges
    assert value(
        state, "all of one in slots of sites where all of other in map touching one where sites touching other has one"
    )


def test_a_hex_has_six_neighbours_and_three_lines():
    state = start("{kind: hex grid, columns: 3, rows: 3}", stones=["map a1", "map b2", "map c3", "map c1"])
    assert names(state, "neighbours of map b2") == "b1 c1 a2 c2 a3 b3"
    assert [value(state, f"longest line through map {cell}") for cell in ("a1", "c1")] == [1, 2]
    assert value(state, "[distance from map a1 to map c3, distance from map c1 to map a3]") == [4, 2]
    assert value(state, "every direction") == ["northeast", "east", "southeast", "southwest", "west", "northwest"]
    assert [value(state, f"slot {way} of map b2") for way in ("northeast", "southeast", "north")] == ["c1", "b3", None]


def test_hexes_lie_as_they_are_drawn():
    state = start('{kind: hex grid, outline: "x x\\n x x\\nx x\\n"}')
    points = [slot.point for slot in state.view(0).zones["map"].slots]
    assert [x - points[0][0] for x, _ in points] == [0, 1, 0.5, 1.5, 0, 1]
    assert names(state, "slots of map") == "b1 c1 b2 c2 a3 b3"


def test_what_touches_what():
    state = start("{kind: hex grid, radius: 1}")
    corner, edge = "(sites to the north of map b2)", "(lanes to the east of map b2)"
    assert value(state, "centre of map") == value(state, "center of map") == "b2"
    assert value(state, corner) == "sites b1 southeast"
    assert names(state, f"map touching {corner}") == "b1 c1 b2"
    assert names(state, f"lanes touching {corner}") == "b1:east b1:southeast c1:southwest"
    assert names(state, f"map touching {edge}") == "b2 c2"
    assert value(state, f"count of (lanes touching {edge})") == 4
    assert value(state, f"{edge} is lanes to the west of map c2")
    assert value(state, "[lanes b2 east, lanes c2 west]") == ["lanes b2 east"] * 2
    assert value(state, "corners of map b2") == value(state, "sites touching map b2")
    assert value(state, f"[count of edges of map b2, count of edges of {corner}, count of corners of {edge}]") == [
        6,
        3,
        2,
    ]
    assert value(state, "count of (sites touching [map b2, map c2])") == 10
    assert value(state, "lanes to the north of map b2") is None


def test_a_listed_corner_goes_by_any_cell_that_has_it():
    sites = "  sites: {kind: corners, of: map, fields: {port: flag}, slots: [{name: b1 northwest, port: yes}]}"
    assert names(start("{kind: grid, columns: 2, rows: 1}", sites), "slots of sites where port of it") == "a1:northeast"


def test_each_player_has_the_edges_of_their_own_map():
    state = start("{kind: grid, of: player, columns: 2, rows: 1}")
    assert value(state, "count of (lanes touching map a1)") == 4
    assert value(state, "count of (lanes touching slots of map of seat 1)") == 0
    assert value(state, "edges of map a1 of seat 1")[0] == "lanes a1 north of seat 1"
    assert value(state, "lanes b1 west of seat 1") == "lanes a1 east of seat 1"
    assert state.view(0).seats[1].zones["lanes"].map == MapView("square", "edges", "map")


def test_a_view_has_what_a_drawing_needs():
    view = start("{kind: grid, columns: 2, rows: 1}").view(0)
    cell, edge = view.zones["map"].slots[1], view.zones["lanes"].slots[1]
    assert (cell.name, cell.column, cell.row, cell.point) == ("map b1", 2, 1, (2, 1))
    assert (edge.name, edge.point, edge.ends) == ("lanes a1 east", (1.5, 1), ((1.5, 0.5), (1.5, 1.5)))
    assert boardrules.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view


def test_a_plain_grid_has_the_view_that_it_always_had():
    zone = start("{kind: grid, columns: 1, rows: 1}", "").view(0).to_dict()["zones"]["map"]
    assert zone == {"kind": "grid", "count": 0, "columns": 1, "slots": [{"name": "map a1", "number": 1, "pieces": []}]}


def test_a_growing_map_has_only_the_slots_in_use():
    state = start("{kind: grid, grows: yes}")
    assert names(state, "slots of map") == names(state, "frontier of map") == "0,0"
    state.run("move top of stock to map, then move top of stock to slot east of centre of map", seat=0)
    assert names(state, "frontier of map") == "0,-1 1,-1 -1,0 0,1 1,1 2,0"
    assert value(state, "[count of slots of map, count of every map slot, count of slots of lanes]") == [8, 8, 23]
    assert [len(state.view(0).zones[zone].slots) for zone in ("map", "lanes")] == [8, 23]


def test_the_view_of_a_growing_map_does_not_depend_on_its_bounds():
    small, large = (start(f"{{kind: hex grid, grows: yes, radius: {n}}}", "", ["map"]).view(0) for n in (2, 20))
    assert small.zones["map"].slots == large.zones["map"].slots
    assert len(large.zones["map"].slots) == 7


def test_a_distant_slot_is_in_the_view_once_something_marks_it():
    state = start(
        "{kind: grid, grows: yes, radius: 5}", "counters: {mark: {of: map slot}}\nvariables: {scout: map slot}"
    )
    state.run("add 1 to mark of slot 4 by 4 of map, then set scout to slot 3 by 0 of map", seat=0)
    assert [slot.name for slot in state.view(0).zones["map"].slots] == ["map 0,0", "map 3,0", "map 4,4"]


def test_a_map_with_no_radius_says_when_it_can_grow_no_further():
    state = start("{kind: grid, grows: yes}", "", ["slot 17 by 0 of map"])
    with pytest.raises(boardrules.RuleError, match="has grown to `map 17,0`, and needs a `radius`"):
        value(state, "frontier of map")
    assert (
        names(start("{kind: grid, grows: yes, radius: 1}", "", ["slot 1 by 1 of map"]), "frontier of map") == "1,0 0,1"
    )


def test_a_short_distance_does_not_cost_the_whole_of_a_growing_map():
    state = start("{kind: grid, grows: yes, radius: 20}", "")
    assert value(state, "sum of each (distance from centre of map to slot 1 by 1 of map) over (1 to 1000)") == 2000


@pytest.mark.parametrize(
    ("grid", "line", "cells"),
    [
        ("{kind: grid, columns: 4, rows: 4}", "west from map d2 on map", "c2 b2 a2"),
        ("{kind: grid, columns: 4, rows: 4}", "south from map b2 on map", "b3 b4"),
        ("{kind: grid, columns: 4, rows: 4}", "northeast from map a4 on map", "b3 c2 d1"),
        ("{kind: grid, columns: 4, rows: 4}", "north from map a1 on map", ""),
        ("{kind: grid, columns: 4, rows: 4}", "west from map d2 on map blocked by [map a2, map b2, map a1]", "c2 b2"),
        ("{kind: grid, columns: 4, rows: 4}", "west from map d2 on map blocked by [map d2]", "c2 b2 a2"),
        ("{kind: grid, outline: xxx.x}", "east from map a1 on map", "b1 c1"),
        ("{kind: grid, outline: x../.x./..x}", "northwest from map c3 on map", "b2 a1"),
        ("{kind: hex grid, radius: 2}", "southwest from map e1 on map", "d2 c3 b4 a5"),
        ("{kind: hex grid, radius: 2}", "southeast from map c3 on map", "c4 c5"),
        ("{kind: hex grid, radius: 2}", "north from map c3 on map", ""),
        ("{kind: grid, grows: yes}", "east from slot (-1) by 0 of map on map", "0,0"),
    ],
)
def test_a_line_goes_straight_on(grid, line, cells):
    assert names(start(grid, ""), f"line {line}") == cells


def test_slots_are_next_to_what_they_touch():
    state = start("{kind: grid, columns: 2, rows: 2}")
    assert names(state, "slots of map where it is next to map a1") == "b1 a2"
    assert names(state, "slots of map where it is not next to lanes a1 east") == "a2 b2"


@pytest.mark.parametrize(
    ("grid", "missing"),
    [
        ("{kind: hex grid, radius: 1}", ["a1", "c3"]),
        ("{kind: grid, outline: x../..x/xxx}", ["b2"]),
        ("{kind: grid, columns: 3, rows: 2, of: player}", ["c3"]),
        ("{kind: grid, columns: player count, rows: 3}", []),
        ("{kind: grid, grows: yes, radius: 3}", []),
    ],
)
def test_a_cell_that_its_grid_lacks_is_warned_of(grid, missing):
    named = " + ".join(f"count of (slot {at} by {at} of map)" for at in (1, 2, 3))
    game = tiny(f"{GAME}  map: {grid}\nscore: {named}")
    found = [one.message for one in game.warnings if one.code == "no-such-cell"]
    assert found == [f"`map` has no cell `{cell}`, so this is nothing" for cell in missing]


def test_regions_and_paths():
    state = start("{kind: grid, columns: 4, rows: 3}", "", ["map b1", "map b2", "map d1", "map d3", "map c3", "map d2"])
    full, clear = "(slots of map where it is full)", "(slots of map where it is empty)"
    assert names(state, f"one slot from each region of {full}") == "b1 d1"
    assert value(state, f"region sizes of {full}") == [2, 4]
    assert names(state, f"largest region of {full}") == "d1 d2 c3 d3"
    assert names(state, f"path from map a1 to map b3 through {clear}") == "a1 a2 a3 b3"
    assert [value(state, f"distance from map a1 to map {to} through {clear}") for to in ("a1", "b3", "c1")] == [
        0,
        3,
        -1,
    ]
    assert value(state, f"{full} links row 1 of map to row 3 of map")
    assert not value(state, f"{full} links column 1 of map to column 2 of map")
    assert (
        value(state, "[count of largest region of [], count of region sizes of [], longest trail along []]") == [0] * 3
    )


def test_a_trail_of_edges_does_not_fork_and_stops_at_a_blocked_corner():
    state = start("{kind: hex grid, radius: 1}")
    ring, corner = "(lanes touching map b2)", "(sites to the north of map b2)"
    assert value(state, f"longest trail along lanes touching {corner}") == 2
    assert value(state, f"longest trail along {ring} blocked by {corner}") == 6
    assert value(state, f"longest trail along ({ring} + lanes touching {corner})") == 7
    assert value(state, f"longest trail along {ring} blocked by [{corner}, sites to the south of map b2]") == 3


def test_a_trail_of_cells_agrees_with_trying_every_order():
    state, chooser = start("{kind: grid, columns: 3, rows: 3}", ""), random.Random(1)
    for _ in range(8):
        cells = chooser.sample([(column, row) for column in (1, 2, 3) for row in (1, 2, 3)], 6)
        walks = (walk for size in range(1, 7) for walk in permutations(cells, size))
        best = max(len(one) for one in walks if all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(one)))
        listed = ", ".join(f"slot {column} by {row} of map" for column, row in cells)
        assert value(state, f"longest trail along [{listed}]") == best


def test_the_edges_of_a_row_are_the_links_between_its_slots():
    towns = "[{name: Ash, neighbours: [Birch, Cedar, Dale]}, {name: Birch, neighbours: [Ash, Cedar]}, "
    towns += "{name: Cedar}, {name: Dale}]"
    state = start(f"{{kind: row, slots: {towns}}}", "  lanes: {kind: edges, of: map}")
    assert names(state, "slots of lanes") == "Ash-Birch Ash-Cedar Ash-Dale Birch-Cedar"
    assert names(state, "lanes touching Cedar") == "Ash-Cedar Birch-Cedar"
    assert value(state, "map touching lanes 3") == ["Ash", "Dale"]
    assert value(state, "[longest trail along slots of lanes, longest trail along slots of lanes blocked by Ash]") == [
        4,
        3,
    ]
    assert state.view(0).zones["lanes"].map is None


@pytest.mark.slow
def test_a_search_that_is_too_large_is_an_error():
    with pytest.raises(boardrules.RuleError, match="has not ended"):
        value(start("{kind: hex grid, radius: 4}"), "longest trail along slots of lanes")


def test_the_words_of_a_game_come_first():
    own = """
  edges: {kind: area}
enumerations: {direction: [north, up]}
piece types: {card: {fields: {sides: number, shape: number}}}
values: {rotation: 3, south: 4, "frontier of <zone>": 5, "centre of <zone>": 6}
"""
    text = (
        GAME.replace("piece types: {stone: {owned: yes, starts in: stock}}\n", "")
        + "  map: {kind: grid, columns: 1, rows: 2}"
    )
    game = tiny(text.replace("pieces: {stone: [{name: Stone, copies: 8}]}\n", "") + own)
    state = game.start(2)
    assert value(state, "[rotation, south, frontier of map, centre of map, count of edges]") == [3, 4, 5, 6, 0]
    assert value(state, "every direction") == ["north", "up"]
    assert value(state, "slot north of map a2") == "a1"


@pytest.mark.parametrize(
    ("zones", "message"),
    [
        ("  map: {kind: hex grid}", "this grid has no slots"),
        ("  map: {kind: grid, radius: 2, outline: xx}", "a grid cannot have both `outline` and `radius`"),
        ("  map: {kind: grid, grows: yes, columns: 3, rows: 3}", "a grid cannot have both `columns` and `grows`"),
        ("  map: {kind: grid, radius: 50}", "this comes to 50"),
        ("  map: {kind: grid, outline: xo}", "this outline cannot be read"),
        ("  map: {kind: grid, outline: ..}", "this outline cannot be read"),
        ('  map: {kind: hex grid, outline: "x x\\nx x"}', "this outline cannot be read"),
        ("  map: {kind: hex grid, radius: 1, diagonals: yes}", "a hex grid has no `diagonals`"),
        ("  map: {kind: hex grid, radius: 1, slots: [{name: a1}]}", "this zone has no slot `a1`"),
        ("  map: {kind: hex grid, radius: 1, fields: {toll: number}}", "a slot that is not listed has no `toll`"),
        (
            "variables: {ready: {type: flag, of: player}}\nvalues: {set: players where it is ready}",
            "`ready` is a flag, which `is` does not test",
        ),
        ("  sites: {kind: corners}", "nothing says what these are the corners of"),
        ("  sites: {kind: corners, of: stock}", "no grid named `stock`"),
    ],
)
def test_mistakes(zones, message):
    assert mistake(zones) == message


def test_the_words_that_a_map_brings_are_no_lines_to_run():
    zones = {"land": {"kind": "grid", "radius": 1}, "sites": {"kind": "corners", "of": "land"}}
    rules = {"name": "Bare", "players": 1, "phases": {"look": "do nothing"}}
    bare, mapped = (Coverage(boardrules.load(one)).report() for one in (rules, rules | {"zones": zones}))
    assert len(mapped.missed_lines) == len(bare.missed_lines)
