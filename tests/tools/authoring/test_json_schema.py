import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from boardrules.tools.authoring.json_schema import json_schema
from tests.rule_sets import ROOT, load

VALIDATOR = Draft7Validator(json_schema())


def mistakes(text, validator=VALIDATOR):
    """Through JSON, since an editor takes every key for a string."""
    data = json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader)))
    return ["/".join(map(str, error.absolute_path)) for error in validator.iter_errors(data)]


def test_every_bundled_file_and_every_example_in_the_manual_is_valid():
    files = [file for top in ("games", "examples") for file in (ROOT / top).rglob("*.yaml")]
    texts = {str(file): file.read_text("utf-8") for file in files if "scenarios" not in file.parts}
    for page in ROOT.glob("docs/*.md"):
        for found in re.finditer(r"(?ms)^```(?:game|expansion)\n(.*?)^```$", page.read_text("utf-8")):
            texts[f"{page}:{found.start()}"] = found[1]
    assert len(texts) > 25
    assert [(name, place) for name, text in texts.items() for place in mistakes(text)] == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("zone: {}", ""),
        ("zones: {deck: {knid: deck}}", "zones/deck"),
        ("zones: {deck: {kind: heap}}", "zones/deck/kind"),
        ("zones: {deck: heap}", "zones/deck"),
        ("phases: {a: {phases: {b: {sealed: maybe}}}}", "phases/a/phases/b/sealed"),
        ("change: {counters: {score: {maximum: 3}}}", "change/counters/score"),
        ("pieces: {card: {name: Ant}}", "pieces/card"),
        ("limits: {moves per game: many}", "limits/moves per game"),
        ("appearance: {a: {hidden: maybe}}", "appearance/a/hidden"),
        ("appearance: {a: {line: 0}}", "appearance/a/line"),
        ("appearance: {a: {columns: 101}}", "appearance/a/columns"),
        ("appearance: {a: {offset: -1}}", "appearance/a/offset"),
        ("appearance: {a: {offset: half}}", "appearance/a/offset"),
        ("appearance: {a: {track: long}}", "appearance/a/track"),
    ],
)
def test_a_wrong_key_or_shape_is_found(text, place):
    assert mistakes(text) == [place]


def test_other_spellings_that_load_are_valid():
    assert mistakes("Piece_Types: {}\nzones: {deck: Deck, hand: {kind: HAND, Seen_by: owner}}") == []


def test_a_games_schema_offers_the_keys_of_its_pieces(run):
    schema = json_schema(load("oasis"))
    Draft7Validator.check_schema(schema)
    keys = schema["properties"]["pieces"]["properties"]["creature"]["items"]["properties"]
    assert keys["layer"]["examples"] == ["surface", "subterrain"]
    assert {"name", "copies", "needs", "cycle-out", "text"} < set(keys)
    assert run("new schema duel").status == 0
    written = Draft7Validator(json.loads(Path("duel/boardrules.schema.json").read_text()))
    assert mistakes(Path("duel/game.yaml").read_text(), written) == []
    assert mistakes("pieces: {card: [{played: {gain: 1}}]}", written) == ["pieces/card/0/played"]
