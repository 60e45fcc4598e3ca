import csv
import io
import re

import pytest
import yaml

import boardrules
from tests.rule_sets import ROOT, load
from tests.rules.loader.spreadsheets import faces, loaded

AWKWARD = [
    {"name": "=1+1", "rank": -2, "flavour": '=HYPERLINK("x")'},
    {"name": "+Frog", "rank": "-player count", "flavour": "-"},
    {"name": "@Newt", "rank": "4-2", "flavour": "'=quoted already"},
    {"name": "# Toad", "rank": 1, "flavour": "two\nlines, one comma\n", "starts in": "hand"},
    {"name": "name", "rank": {2: 1, 3: "1 + 1"}, "colours": {2: ["red"], 3: ["red", "blue"]}, "flavour": "#REF!"},
    {"name": "Eel, Jr", "rank": 1, "rest": "gain 1", "played": ["gain 2", "if score > 1:\n  gain 3\nelse: gain 4"]},
    {"name": "Żółw", "rank": 1, "text": "after wait: gain 1", "played": "gain 5", "copies": {2: 0, 3: 7}},
]


def test_awkward_cards_load_back_equal_and_no_cell_is_a_formula(tmp_path):
    game = loaded(tmp_path / "a", yaml.dump(AWKWARD, sort_keys=False), "cards.yaml")
    text = game.to_csv("Card")
    back = loaded(tmp_path / "b", text)
    assert faces(back) == faces(game)
    assert back.to_csv("card") == text
    for value in ("count of deck", "count of hand", "sum of rank of deck"):
        assert back.start(2).evaluate(value, seat=0) == game.start(2).evaluate(value, seat=0)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert [cell for cell in cells if re.match(r"\s*[=+@-]", cell)] == ["-2"]


@pytest.mark.parametrize("name", ["oasis", "grizzly-end", "examples/skerries"])
def test_a_game_with_its_pieces_exported_plays_the_same(name, tmp_path):
    game, more = load(name), tmp_path / "more"
    more.mkdir()
    types = {design.type: [one.name for one in game.pieces if one.type == design.type] for design in game.pieces}
    for type in types:
        (more / f"{type}.csv").write_text(game.to_csv(type), encoding="utf-8", newline="")
    edits = {"extends": [game.name, *game.expansions], "remove": {"pieces": types}}
    (more / "expansion.yaml").write_text(yaml.dump(edits | {"pieces": {type: f"{type}.csv" for type in types}}))
    folder = name if "/" not in name else ROOT / name
    back = boardrules.load(folder, expansions=[more])
    assert back.pieces == game.pieces
    for players in game.player_counts:
        assert back.start(players, seed=1).view(0).to_dict() == game.start(players, seed=1).view(0).to_dict()


def test_an_unknown_type():
    with pytest.raises(boardrules.UsageError, match="did you mean `creature`"):
        load("oasis").to_csv("creatures")
