import json
import pickle

import attrs
import pytest
import yaml

import boardrules
from boardrules import Design, LoadError, UsageError
from boardrules.designs import designs
from boardrules.internals import rulebook_of
from tests.engine.sandbox import future
from tests.rule_sets import load

FAIR = yaml.safe_load("""
name: Fair
players: 2-4
enumerations: {suit: [sun, moon]}
piece types:
  card:
    fields:
      suit: suit
      worth: {type: number, default: player count}
      tags: list of suit
      price: cost
      rare: flag
      flavour text: text
    abilities: [played, sold]
    back: suit
    starts in: deck
    active in: hand
pieces:
  card:
    - name: Lantern
      copies: {2: 1, 3-4: 3}
      suit: sun
      worth: {2: 5, 3-4: 7}
      tags: [sun, moon]
      price: 2 coins
      rare: yes
      flavour text: "null\\n{and: more} # <b>"
      played: |
        add 1 to coins
        if coins > 2:
          add 2 to coins
      text: "after play: add 1 to coins"
      sold: add 3 to coins
    - {name: Pebble, suit: moon, copies: player count + 1, starts in: attic}
zones: {deck: deck, attic: pile, hand: hand}
counters: {coins: {of: player}}
actions:
  play <card>: {choose: {card: hand}, do: trigger played of card}
  draw: deal 1 from deck to hand
phases:
  round: {repeat: 3, turns: players, actions: [play, draw]}
ranking: {coins: {most: coins}}
""")


@pytest.fixture(scope="module")
def fair():
    return boardrules.load(FAIR)


def changed(base, *some):
    pieces = {}
    for design in some:
        pieces.setdefault(design.type, []).append(design)
    return boardrules.load(base, expansions=[{"name": "Edit", "change": {"pieces": pieces}}])


def at_every_count(game):
    return [designs(rulebook_of(game), count) for count in game.player_counts]


def by_count(game, name):
    return [next(one for one in some if one.name == name) for some in at_every_count(game)]


def test_a_piece_is_found_in_any_letter_case(fair):
    assert fair.piece("  LANTERN") is fair.piece("lantern") is fair.pieces[0]
    with pytest.raises(UsageError, match=r"no piece named `Lantren`.*Lantern"):
        fair.piece("Lantren")
    with pytest.raises(UsageError):
        fair.piece(None)


def test_designs_that_go_back_unchanged_change_nothing(fair):
    for again in (changed(FAIR, *fair.pieces), boardrules.load(FAIR | {"pieces": {"card": fair.pieces}})):
        assert at_every_count(again) == at_every_count(fair)
        assert all(future(again.start(count, seed=1)) == future(fair.start(count, seed=1)) for count in (2, 4))


@pytest.mark.parametrize(
    "name",
    [
        "examples/night-tide",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("grizzly-end", "examples/kiln", "examples/buskers", "examples/skerries")
        ),
    ],
)
def test_the_designs_of_whole_games_go_back_unchanged(name):
    game = boardrules.load(name)
    pieces = {design.type: [one for one in game.pieces if one.type == design.type] for design in game.pieces}
    same = {"name": "Same", "extends": [game.name, *game.expansions], "change": {"pieces": pieces}}
    again = boardrules.load(name, expansions=[same])
    assert at_every_count(again) == at_every_count(game)
    assert future(again.start(2, seed=1)) == future(game.start(2, seed=1))


def test_a_design_from_a_sheet_goes_back_unchanged(tmp_path):
    (tmp_path / "game.yaml").write_text(yaml.safe_dump(FAIR | {"pieces": {"card": "cards.csv"}}, sort_keys=False))
    (tmp_path / "cards.csv").write_text(
        'name,copies,suit,tags,rare,worth,flavour text\nKite,"{2: 1, 3-4: 2}",sun,sun; moon,TRUE,3.0,{a; b}\n'
    )
    game = boardrules.load(tmp_path)
    assert at_every_count(changed(tmp_path, *game.pieces)) == at_every_count(game)


def test_a_renamed_design_is_a_new_piece_like_the_old(fair):
    lamp = attrs.evolve(pickle.loads(pickle.dumps(fair.piece("Lantern"))), name="Lamp")
    game = boardrules.load(FAIR, expansions=[{"name": "More", "pieces": {"card": [lamp]}}])
    assert by_count(game, "Lamp") == [attrs.evolve(one, name="Lamp") for one in by_count(fair, "Lantern")]


def test_new_text_replaces_every_line(fair):
    lantern = fair.piece("Lantern").replace(text="sold: add 9 to coins")
    assert changed(FAIR, lantern).piece("Lantern") == lantern


def test_a_design_put_in_the_place_of_another_keeps_nothing_of_it(fair):
    game = changed(FAIR, fair.piece("Pebble").replace(name="Lantern"))
    assert by_count(game, "Lantern") == [attrs.evolve(one, name="Lantern") for one in by_count(fair, "Pebble")]


def test_only_what_was_changed_stops_depending_on_the_player_count(fair):
    lantern = fair.piece("Lantern")
    evolved = changed(FAIR, attrs.evolve(lantern, fields={**lantern.fields, "worth": 1}))
    assert [(one.copies, one.fields["worth"]) for one in by_count(evolved, "Lantern")] == [(1, 1), (3, 1), (3, 1)]
    flat = changed(FAIR, lantern.replace(copies=lantern.copies))
    assert [(one.copies, one.fields["worth"]) for one in by_count(flat, "Lantern")] == [(3, 5), (3, 7), (3, 7)]


def test_fields_of_every_type_can_be_changed(fair):
    lantern, pebble = fair.piece("Lantern"), fair.piece("Pebble")
    game = changed(FAIR, attrs.evolve(lantern, fields=pebble.fields), attrs.evolve(pebble, fields=lantern.fields))
    assert (game.piece("Lantern").fields, game.piece("Pebble").fields) == (pebble.fields, lantern.fields)
    assert (game.piece("Lantern").back, game.piece("Pebble").back) == ("moon card", "sun card")


def test_replace_sets_a_field_that_was_empty_and_where_a_piece_starts(fair):
    game = changed(FAIR, fair.piece("Pebble").replace(flavour_text="Smooth.", starts_in="deck"))
    assert game.piece("Pebble").fields["flavour text"] == "Smooth."
    assert game.start(2).view(0).zones["attic"].count == 0


def test_what_cannot_be_changed_is_refused(fair):
    lantern = fair.piece("Lantern")
    with pytest.raises(UsageError, match=r"`wroth` is not a field.*worth"):
        lantern.replace(wroth=1)
    with pytest.raises(UsageError, match="change `text`"):
        lantern.replace(played="add 1 to coins")
    with pytest.raises(UsageError, match="change its `suit`"):
        changed(FAIR, attrs.evolve(lantern, back="moon card"))
    with pytest.raises(UsageError, match="its type is `card`"):
        boardrules.load(FAIR, expansions=[{"name": "More", "pieces": {"token": [lantern]}}])
    with pytest.raises(LoadError, match="star"):
        changed(FAIR, lantern.replace(suit="star"))


def test_a_design_made_by_hand_can_be_added_but_replaces_nothing(fair):
    source = fair.pieces[0].source
    kite = Design("Kite", "card", 2, "sun card", {"suit": "sun"}, "played: add 1 to coins", source)
    game = boardrules.load(FAIR, expansions=[{"name": "More", "pieces": {"card": [kite]}}])
    assert (game.piece("Kite").copies, game.piece("Kite").text) == (2, kite.text)
    with pytest.raises(UsageError, match=r"game\.piece"):
        changed(FAIR, attrs.evolve(kite, name="Lantern"))


def test_a_design_is_still_plain_data():
    design = load("oasis").pieces[0]
    assert json.loads(json.dumps(attrs.asdict(design)))["name"] == design.name
