"""Tiles: their sides, their facings, the slots that they cover, and where they fit."""

import random

import pytest

import boardrules
from boardrules.views import TileView
from tests.tiny import texts, tiny

GAME = """
name: Tiles
players: 2
enumerations: {terrain: [field, road, city]}
piece types:
  tile: {laid on: land, starts in: rack, KEYS}
  pawn: {starts in: stock}
pieces:
  tile: [TILES]
  pawn: [{name: Pawn}]
zones: {land: LAND, rack: area, stock: area, shelf: {kind: row, size: 2}}
actions:
  "lay <tile> on <slot> facing <way: facing>":
    choose: {tile: rack, slot: slots of land}
    if: tile fits slot facing way
    do: put tile on slot facing way
phases: {play: {repeat: 3, turns: players, actions: lay}}
"""
SQUARES, HEXES = "{kind: grid, columns: 3, rows: 3}", "{kind: hex grid, radius: 2}"
BEND = "{name: Bend, sides: [road, road, field, field], copies: 4}"
ELL = "{name: Ell, shape: x./x./xx, copies: 2}"
TILE = "(first of rack)"


def game(tiles, keys="sides: terrain", land=SQUARES):
    return tiny(GAME.replace("KEYS", keys).replace("TILES", tiles).replace("LAND", land))


def start(*given, moves=(), **keys):
    state = game(*given, **keys).start(2, seed=1)
    for move in moves:
        state.play(move)
    return state


def value(state, text):
    return state.evaluate(text, seat=0)


def cells(state, text):
    return " ".join(name.removeprefix("land ") for name in value(state, text))


@pytest.mark.parametrize(
    ("tile", "keys", "land", "count"),
    [
        ("sides: field", "sides: terrain", SQUARES, 1),
        ("sides: [road, field, road, field]", "sides: terrain", SQUARES, 2),
        ("sides: [road, road, field, field]", "sides: terrain, flips: yes", SQUARES, 4),
        ("sides: [road, city, field, field]", "sides: terrain, flips: yes", SQUARES, 8),
        ("sides: [road, city, field, field]", "sides: terrain, rotates: no", SQUARES, 1),
        ("sides: [road, field, road, field, road, field]", "sides: terrain", HEXES, 2),
        ("sides: [road, city, field, field, field, field]", "sides: terrain, flips: yes", HEXES, 12),
        ("shape: xx, sides: [road, road]", "sides: terrain", SQUARES, 2),
        ("shape: xx, sides: [road, city]", "sides: terrain", SQUARES, 4),
        ("shape: xx/x.", "flips: yes", HEXES, 2),
        ("shape: xxx", "flips: yes", HEXES, 3),
    ],
)
def test_facings_that_look_the_same_are_one(tile, keys, land, count):
    assert value(start(f"{{name: One, {tile}}}", keys, land), f"count of facings of {TILE}") == count


def test_the_twelve_pentominoes_lie_in_63_ways():
    shapes = ".xx/xx./.x. xxxxx xxxx/x... xx../.xxx xx/xx/x. xxx/.x./.x. x.x/xxx"
    shapes += " x../x../xxx x../xx./.xx .x./xxx/.x. xxxx/.x.. xx./.x./.xx"
    state = start(", ".join(f"{{name: P{n}, shape: {one}}}" for n, one in enumerate(shapes.split())), "flips: yes")
    assert value(state, "sum of each (count of facings of it) over rack") == 63


def test_each_placement_is_one_move():
    assert len(texts(start(ELL, "flips: yes"))) == 16
    assert len(texts(start(ELL, "flips: no"))) == 8
    assert texts(start("{name: Block, shape: xxx/xxx/xxx}", "flips: yes")) == ["lay Block on land a1 facing north"]


def test_sides_turn_with_the_tile_and_must_match():
    state = start(BEND, moves=["lay Bend on land b2 facing east"])
    shown = [value(state, f"{way} side of land b2") for way in ("north", "east", "south", "west", "northeast")]
    assert shown == ["field", "road", "road", "field", None]
    assert value(state, "facing of first of land") == "east"
    assert value(state, f"every facing where {TILE} fits land c2 facing it") == ["south", "west"]
    state.play("lay Bend on land c2 facing south")
    state.play("lay Bend on land b3 facing north")
    assert value(state, f"every facing where {TILE} fits land c3 facing it") == ["west"]
    assert value(state, f"each (matches of {TILE} on land c3 facing it) over every facing") == [1, 0, 1, 2]
    assert cells(state, "slots joined to land b2 by road") == "b2 c2 b3"
    assert cells(state, "slots joined to land b2 by field") == "b2"
    assert cells(state, "slots joined to land b2 by city") == ""
    assert value(state, f"[{TILE} fits land b2, {TILE} fits land a1, {TILE} fits somewhere on land]") == [0, 1, 1]


def test_hex_sides_meet_their_opposites():
    tiles = "{name: Stub, sides: [road, field, field, field, field, field], copies: 2}"
    state = start(tiles, land=HEXES, moves=["lay Stub on land c3 facing southeast"])
    assert value(state, f"every facing where {TILE} fits (slot southeast of land c3) facing it") == ["northwest"]


def test_a_flipped_tile_is_its_mirror_image():
    tiles = "{name: Pair, shape: xx, sides: [road, field, field, city, field, field, field, field]}"
    state = start(tiles, "sides: terrain, flips: yes", moves=["lay Pair on land a1 facing north flipped"])
    assert [value(state, f"{way} side of land b1") for way in ("north", "east", "west")] == ["road", "city", "field"]


def test_a_large_tile_fills_every_slot_under_it():
    state = start(ELL, "flips: yes", moves=["lay Ell on land a1 facing east"])
    assert cells(state, "slots under first of land") == cells(state, "slots of land where it is full") == "a1 b1 c1 a2"
    assert cells(state, "slots of land where it is not empty") == "a1 b1 c1 a2"
    assert cells(state, "frontier of land") == "b2 c2 a3"
    assert value(state, "[count of land, count of pieces in slots of land, room in land]") == [1, 1, 3]
    assert value(state, "top of land c1") == "Ell"
    assert texts(state) == ["lay Ell on land c2 facing west"]
    assert cells(state, f"slots under {TILE} on land c2 facing west") == "c2 a3 b3 c3"
    assert value(state, f"each (count of slots under {TILE} on land c2 facing it) over [north, west]") == [0, 4]
    assert not value(state, f"{TILE} has room on land b1 facing north")


def test_nothing_is_moved_onto_a_slot_that_a_tile_fills():
    state = start(ELL, "flips: yes", moves=["lay Ell on land a1 facing east"])
    state.run(f"move stock to land b1, move {TILE} to land b2, put {TILE} on land b1 facing north flipped", seat=0)
    assert value(state, "count of land") == 1
    assert state.view(0).zones["rack"].pieces[0].variables == {"facing": None}
    state.run("move stock to land", seat=0)
    assert value(state, "slot of every pawn") == ["land b2"]
    with pytest.raises(boardrules.RuleError, match="over another piece, or off its map"):
        state.run("swap land a1 with land c3", seat=0)


def test_a_tile_turns_where_it_lies_and_forgets_its_facing_off_the_map():
    state = start(ELL, "flips: yes", moves=["lay Ell on land a1 facing east"])
    state.run("put first of land on land a1 facing north", seat=0)
    assert cells(state, "slots under first of land") == "a1 a2 a3 b3"
    state.run("put first of land on land a1 facing south, then move land to shelf", seat=0)
    assert value(state, "facing of first of shelf") == "north"
    assert value(state, "slots under first of shelf") == ["shelf 1"]
    assert value(state, "all of slots of land where it is empty")


def test_on_a_growing_map_a_tile_starts_at_the_centre_and_then_joins_on():
    state = start("{name: Domino, shape: xx, copies: 2}", "flips: no", "{kind: grid, grows: yes}")
    assert {move.removeprefix("lay Domino on land ") for move in texts(state)} == {
        *("0,0 facing north", "-1,0 facing north", "0,0 facing east", "0,-1 facing east")
    }
    state.play("lay Domino on land 0,0 facing north")
    assert len(texts(state)) == 16
    assert all(len(move.targets) == 2 for move in state.legal_moves())


def test_a_view_shows_how_a_tile_lies():
    tiles = "{name: Pair, shape: xx, sides: [road, city]}"
    view = start(tiles, moves=["lay Pair on land a1 facing west"]).view(1)
    slots = view.zones["land"].slots
    assert slots[0].pieces[0].tile == TileView("square", ((0, 0), (0, 1)), (("city",) * 4, ("road",) * 4), 270)
    assert [slot.under for slot in slots[:4]] == [(), (), (), ("land a1",)]
    assert boardrules.View.from_dict(view.to_dict()) == view


def test_saves_and_resamples_keep_the_tiles():
    state, chooser = (
        start(
            f"{BEND}, {{name: Pair, shape: xx, sides: [road, field], copies: 2}}",
            land="{kind: grid, grows: yes, radius: 6}",
        ),
        random.Random(2),
    )
    while not state.is_over:
        for twin in (boardrules.restore(state.save()), state.resample(0, seed=3)):
            assert (twin.view(0), texts(twin)) == (state.view(0), texts(state))
        state.play(chooser.choice(state.legal_moves()))
    assert value(state, "count of land") == 6


@pytest.mark.parametrize(("land", "facings"), [(SQUARES, 8), (HEXES, 12)])
def test_a_cell_field_turns_and_flips_with_its_tile(land, facings):
    tile = "{name: Hook, shape: .x/xx, sides: [field, road, city], ground: [field, road, city]}"
    state = start(tile, keys="sides: terrain, flips: yes, cell fields: {ground: terrain}", land=land)
    by_facing = {move.partition(" facing ")[2]: move for move in texts(state)}
    assert len(by_facing) == facings
    for move in by_facing.values():
        laid = state.copy()
        laid.play(move)
        assert value(laid, "count of slots of land where ground on it is not nothing") == 3
        assert value(laid, "all of slots of land where ground on it is east side of it"), move


@pytest.mark.parametrize(("gold", "facings", "total"), [("[1, 1]", 2, 2), ("[3, 0]", 4, 3), ("[]", 2, 0)])
def test_cell_fields_tell_facings_apart(gold, facings, total):
    state = start(f"{{name: Pair, shape: xx, gold: {gold}}}", keys="cell fields: {gold: number}")
    assert value(state, f"count of facings of {TILE}") == facings
    state.play("lay Pair on land a1 facing north")
    assert value(state, "sum of each gold on it over slots of land") == total


def test_a_tile_may_have_fields_and_variables_of_the_same_names():
    keys = "fields: {shape: terrain, sides: number}"
    text = GAME.replace("KEYS", keys).replace("TILES", "{name: One, shape: city, sides: 3}").replace("LAND", SQUARES)
    state = tiny(text + "variables: {facing: {type: flag, of: tile}}").start(2)
    state.play("lay One on land a1 facing north")
    assert value(state, "[shape of first of land is city, sides of first of land = 3]") == [True, True]
    assert state.view(0).zones["land"].slots[0].pieces[0].variables == {"facing": False, "tile facing": "north"}


@pytest.mark.parametrize(
    ("tiles", "keys", "land", "message"),
    [
        ("{name: One, sides: [road, road]}", "sides: terrain", SQUARES, "`One` lists 2 `sides`"),
        ("{name: One}", "sides: terrain", SQUARES, "`One` lists 0 `sides`"),
        ("{name: One, shape: L}", "flips: yes", SQUARES, "the `shape` of `One` cannot be read"),
        ("{name: One, shape: xx, starts in: land}", "flips: yes", SQUARES, "`One` covers several slots"),
        ("{name: One, shape: xx, gold: [1]}", "cell fields: {gold: number}", SQUARES, "`One` lists 1 `gold`"),
        ("{name: One}", "cell fields: {gold: text}", SQUARES, "a cell field cannot be of the type `text`"),
        ("{name: One}", "cell fields: {gold: numbr}", SQUARES, "no type named `numbr`"),
        ("{name: One}", "cell fields: {shape: number}", SQUARES, "`shape` is already a key"),
        ("{name: One}", "sides: number", SQUARES, "`number` is not an enumeration"),
        ("{name: One}", "sides: terain", SQUARES, "no type named `terain`"),
        ("{name: One, sides: 3}", "sides: terrain, fields: {sides: number}", SQUARES, "has `sides` both"),
        ("{name: One}", "flips: yes", "{kind: row, size: 3}", "no grid named `land`"),
        ("{name: One}", "flips: yes", "{kind: grid, radius: 1, seen by: nobody}", "only on a grid that everyone sees"),
    ],
)
def test_a_mistake_is_told_once(tiles, keys, land, message):
    with pytest.raises(boardrules.LoadError) as raised:
        game(tiles, keys, land)
    assert [message in one.message for one in raised.value.diagnostics if one.severity == "error"] == [True]
