"""Runs the examples in the README and the manual. A fence's language says how."""

import re

import pytest
import yaml

import boardrules
from tests.rule_sets import ROOT, load, played_out
from tests.tiny import tiny

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def fences(language):
    found = [
        pytest.param(block[2], id=f"{page.name}:{block.string.count(chr(10), 0, block.start()) + 1}")
        for page in PAGES
        for block in re.finditer(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text("utf-8"))
        if block[1] == language
    ]
    assert found
    return found


@pytest.mark.parametrize("code", fences("python"))
def test_python(code, tmp_path, monkeypatch, capsys):
    """A line `print(...)  # text` must print that text."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    exec(compile(code, "<example>", "exec"), {"__name__": "example"})
    printed = capsys.readouterr().out.splitlines()
    assert [line for line in re.findall(r"(?m)^print\(.*\)  # (.*)$", code) if line not in printed] == []


@pytest.mark.parametrize("text", fences("rules"))
def test_rule_text(text):
    game = load("oasis")
    assert game.parse(str(game.parse(text))) == game.parse(text)


@pytest.mark.parametrize("text", fences("values"))
def test_values(text):
    state = load("oasis").start(3, seed=1)
    assert all(state.evaluate(line, seat=0) is not None for line in text.splitlines())


@pytest.mark.parametrize("text", fences("game"))
def test_whole_games(text):
    game = tiny(text)
    assert all(played_out(game.start(players, seed=1), 1).result.winners for players in game.player_counts)


@pytest.mark.parametrize("text", fences("expansion"))
def test_expansions(text):
    expansion = yaml.safe_load(text)
    game = boardrules.load(expansion["extends"], expansions=[expansion])
    assert game.expansions == (*load(expansion["extends"]).expansions, expansion["name"])
    assert played_out(game.start(3, seed=1), 1).result.winners


def test_the_expansion_in_a_spreadsheet(tmp_path):
    page = (ROOT / "docs" / "spreadsheets.md").read_text("utf-8")
    for language, name in (("yaml", "expansion.yaml"), ("csv", "creatures.csv")):
        (tmp_path / name).write_text(re.search(rf"(?s)```{language}\n(.*?)```", page)[1], encoding="utf-8")
    game = boardrules.load(tmp_path)
    worm = next(design for design in game.pieces if design.name == "Glow Worm")
    assert (worm.copies, worm.fields["imprints"], game.warnings) == (1, ["flora", "scaled"], ())
    assert worm.text == "immediate: draw 2, then discard 1\nafter rest: gain 1"


def test_the_sheet_with_its_own_headings(tmp_path):
    page = (ROOT / "docs" / "spreadsheets.md").read_text("utf-8").partition("## Your own headings")[2]
    for language, name in (("yaml", "game.yaml"), ("csv", "cards.csv")):
        (tmp_path / name).write_text(re.search(rf"(?s)```{language}\n(.*?)```", page)[1], encoding="utf-8")
    game = boardrules.load(tmp_path)
    assert ([(one.name, one.copies) for one in game.pieces], game.warnings) == (
        [("Scout North", 3), ("Scout South", 2)],
        (),
    )
