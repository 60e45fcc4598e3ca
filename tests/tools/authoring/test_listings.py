import ast
import json

import pytest

from boardrules import UsageError
from boardrules.tools.authoring.listings import core_listing, kernel_listing, python_listing
from tests.engine.sandbox import sandbox
from tests.rule_sets import BUNDLED, load


def test_the_core_is_followed_by_all_that_it_calls():
    lines = core_listing(sandbox(), "played: if score < 3: gain 2").split("\n")
    assert lines[1] == "   0  jump 2 unless (read(cell(`score`, `player`, you)) < 3)"
    headings = [line.partition("#")[0] for line in lines if line[:1].isalpha()]
    assert headings == ["inner `run text`", "phrase `gain`", "phrase `add`"]


def test_a_value_is_folded_in_the_python_but_not_in_the_core():
    assert "(20 + 22)" in core_listing(sandbox(), "20 + 22")
    assert "return 42" in python_listing(sandbox(), "20 + 22")


def test_the_python_goes_on_after_a_decision():
    assert "+ 41" in python_listing(sandbox(), "may gain 41")


def test_a_card_shows_its_hooks_and_its_name_stays_in_comments():
    game = sandbox(**{"import os": "after draw: gain 7"})
    assert "after `draw" in core_listing(game, "import os")
    functions = ast.parse(python_listing(game, "import os")).body
    assert functions and all(isinstance(one, ast.FunctionDef) for one in functions)


@pytest.mark.parametrize(("name", "heading"), [("dig", "action `dig`"), ("round", "phase `round`"), ("draw", "`draw`")])
def test_a_name_shows_the_code_of_what_it_names(name, heading):
    assert heading in core_listing(sandbox(), name).split("\n")[0]
    assert "def run(" in python_listing(sandbox(), name)


def test_a_card_without_text_has_no_code():
    with pytest.raises(UsageError, match="`Ace` has no rule text"):
        core_listing(sandbox(), "Ace")


def test_the_flags_add_keys_to_json(run):
    found = json.loads(run(["explain", "duel", "gain 2", "--core", "--python", "--json"]).out)
    assert "call `gain`" in found["core"] and "def run(" in found["python"]


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_card_can_be_shown(name):
    game = load(name)
    for piece in (piece for piece in game.pieces if piece.text):
        assert core_listing(game, piece.name)
        assert ast.parse(python_listing(game, piece.name)).body


@pytest.mark.parametrize("text", ["draw 2", "Foreman", "broken creatures"])
def test_the_kernels_source_is_python_with_no_text_of_the_authors(text):
    listing = kernel_listing(load("examples/kiln"), text)
    constants = [node.value for node in ast.walk(ast.parse(listing)) if isinstance(node, ast.Constant)]
    assert constants and not any(isinstance(value, str) for value in constants)
