import json
from pathlib import Path

import pytest

from boardrules.tools.authoring.explain import explain
from tests.rule_sets import BUNDLED, load


def line_of(words):
    return next(at for at, line in enumerate(Path("duel/game.yaml").read_text().split("\n"), 1) if words in line)


def test_it_shows_the_parse_each_meaning_and_its_place(run):
    assert run(["explain", "duel", "Played: GAIN 2 + count of hand."]).out == (
        "played: gain 2 + count of hand\n\n"
        "  played  (ability)\n"
        "    gain <n>  (verb)\n"
        "      n: 2 + count of hand  (number)\n"
        "        2  (number)\n"
        "        count of hand  (number)\n"
        "          things: hand  (zone)\n\n"
        f"played  (ability, duel/game.yaml:{line_of('abilities')})\n  of: card\n\n"
        f"gain <n>  (verb, duel/game.yaml:{line_of('gain <n>')})\n  add n to score\n\n"
        "count of <things: list of any>  (standard value)\n  How many there are.\n\n"
        f"hand  (zone, duel/game.yaml:{line_of('hand: hand')})\n  kind: hand\n"
    )


def test_things_that_share_a_name_are_told_apart():
    found = explain(load("oasis"), "surface where its layer is surface")
    kinds = [(entry.name, entry.kind) for entry in found.entries if entry.source]
    assert kinds == [("surface", "zone"), ("layer", "field"), ("surface", "layer")]


@pytest.mark.parametrize(
    ("text", "first"), [("gain", "gain <n>"), ("bee", "Bee"), ("round", "round"), ("remove", "remove <piece>")]
)
def test_a_name_is_looked_up(run, text, first):
    assert json.loads(run(f"explain duel {text} --json").out)["words"][0]["name"] == first


@pytest.mark.parametrize(
    ("text", "meant"), [("gian 2", "gain"), ("count of hnad", "hand"), ("played: gain scor", "score")]
)
def test_a_mistake_is_told_for_the_reading_that_was_meant(run, text, meant):
    status, out, err = run(f"explain duel {text}")
    assert (status, out) == (1, "")
    assert f"did you mean `{meant}`?" in err


def test_with_no_text_it_lists_the_words(run):
    out = run("explain duel").out
    assert "Verbs\n  gain <n>  add n to score\n" in out
    assert "Standard verbs" not in out
    assert "Standard verbs" in run("explain duel --standard").out
    words = json.loads(run("explain duel --json").out)["words"]
    assert [word["name"] for word in words if word["kind"] == "action"] == ["play <card>", "fish"]


def test_authors_text_cannot_steer_the_terminal(run, write_game):
    write_game(("add n to score", '"add n to score # \\e[2J[red]"'))
    for command in ("explain duel", "explain duel gain 1"):
        out = run(command).out
        assert "[2J[red]" in out
        assert "\x1b" not in out


@pytest.mark.parametrize("name", BUNDLED[::2])
def test_every_word_on_a_bundled_piece_is_traced_to_a_definition(name):
    game = load(name)
    text = "\n".join(dict.fromkeys(design.text for design in game.pieces if design.text))
    entries = explain(game, text).entries
    assert len(entries) > 15
    assert [entry.name for entry in entries if not (entry.source or entry.meaning)] == []
