"""Maps in the terminal and on the table."""

import re

import pytest

from boardrules.tools.render.components import Components
from boardrules.tools.render.map_geometry import borders, network, turn_to
from boardrules.tools.render.map_text import picture
from boardrules.tools.render.table import build_table
from tests.rule_sets import load
from tests.tiny import play


def zones(state):
    table = build_table(Components(state.game, state.players), state.view(0))
    return {zone.badge.name: zone for zone in table.shared.zones}


def lines(marks):
    found = [""] * (1 + max(mark.line for mark in marks))
    for mark in sorted(marks, key=lambda mark: mark.column):
        found[mark.line] = found[mark.line].ljust(mark.column) + mark.text
    return found


def test_each_row_of_hexes_is_half_a_cell_further_right():
    board = zones(play(load("examples/hex", size=2).start(2), "place on board b1"))["board"]
    assert lines(picture(board, [])) == ["a1  [0]", "  a2  b2"]
    assert board.box.width == 2.5


def test_edges_are_drawn_around_their_cell():
    drawn = zones(play(load("examples/dots-and-boxes", width=1, height=1).start(2), "draw lines a1 east"))
    assert lines(picture(drawn["paper"], [drawn["lines"]])) == ["     -", "", "|   a1    0", "", "     -"]


def test_a_tile_shows_its_sides_as_it_lies():
    state = load("examples/waterways").start(2, seed=1)
    state.run("put first of land on centre of land facing east", seat=0)
    assert [line.split() for line in lines(picture(zones(state)["land"], []))[3:6]] == [
        ["w"],
        ["-1,0", "r", "Old", "r", "1,0"],
        ["m"],
    ]


@pytest.mark.parametrize("name", ["dots-and-boxes", "saltmarsh", "waterways"])
def test_the_page_has_every_slot(name):
    view = load(f"examples/{name}").start(2, seed=1).view(0)
    slots = sum(len(zone.slots) for zone in view.zones.values())
    assert len(re.findall(r'class="slot ', view._repr_html_())) == slots


def test_linked_slots_lie_in_columns_by_distance_with_one_line_for_each_link():
    drawn = network({"A": "BCD", "B": "AD", "C": "A", "D": "AB", "E": ""})
    assert drawn.places == ((0, 2), (1, 0), (1, 2), (1, 4), (2, 2))
    assert len(drawn.links) == 4
    assert drawn.links[-1] == "M1.5 1Q2.45 3.0 1.5 5"
    assert len(zones(load("examples/skerries").start(2))["sea"].network.links) == 11


def test_a_facing_is_a_turn_from_the_first_side():
    assert [turn_to("square", "west"), turn_to("hex", "west"), turn_to("hex", "north")] == [
        "rotate(270deg)",
        "rotate(240deg)",
        None,
    ]


def test_a_shared_corner_gives_each_side_to_the_player_whose_edge_it_continues():
    cells = [(x, y) for y in range(3) for x in range(3)]
    paths = borders("square", cells, {0: cells[:3], 1: cells[::3]})
    top, left = ([point.split(",") for point in paths[seat].replace("M", " ").split()] for seat in (0, 1))
    assert {y for _, y in top if float(y) < 0} == {x for x, _ in left if float(x) < 0} == {"-0.500"}
    assert (["0.000", "-0.500"] in top, ["-0.500", "0.000"] in top) == (True, False)
    assert (["0.000", "-0.500"] in left, ["-0.500", "0.000"] in left) == (False, True)
