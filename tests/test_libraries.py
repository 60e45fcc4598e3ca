"""One use of each library that we depend on. `make test-lowest` runs this on the lowest versions that we allow."""

import json

import openpyxl
from hypothesis import given, settings
from PIL import Image

import boardrules
from boardrules.testing import playthroughs, unhurried
from boardrules.tools.cli import main
from tests.rule_sets import ROOT

GAME = str(ROOT / "examples/kuhn-poker")


def test_workers_play_and_a_report_is_drawn(tmp_path, capsys):
    page = tmp_path / "report.html"
    assert main(["simulate", GAME, "--games=40", "--seed=1", "--jobs=2", "--json", f"--report={page}"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 40
    assert "<svg" in page.read_text("utf-8")


def test_a_game_is_played_in_the_terminal(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["play", GAME, "--seats=random,random", "--seed=1"]) == 0
    assert "Blue (random)" in capsys.readouterr().out


def test_a_file_from_an_old_windows_program_is_read(tmp_path):
    (tmp_path / "expansion.yaml").write_bytes("name: Café crème brûlée\nextends: oasis\n".encode("cp1252"))
    assert boardrules.load(tmp_path).expansions == ("Café crème brûlée",)


def test_a_workbook_is_read_and_its_game_saved(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["name", "layer", "imprints", "immediate"], ["Glow Worm", "subterrain", "flora", "draw 2"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "cards.xlsx")
    (tmp_path / "expansion.yaml").write_text("name: Worms\nextends: oasis\npieces: {creature: cards.xlsx}\n")
    state = boardrules.load(tmp_path).start(2, seed=1)
    again = boardrules.restore(state.save())
    assert "Glow Worm" in [design.name for design in again.game.pieces]
    assert again.view(0).to_dict() == state.view(0).to_dict()


@settings(unhurried, max_examples=5, derandomize=True)
@given(playthroughs(boardrules.load(GAME)))
def test_hypothesis_plays_to_the_end(playthrough):
    assert playthrough.end.is_over


def test_a_picture_and_a_stylesheet_are_read(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "back.png")
    (tmp_path / "cards.css").write_text("h2 { background: url(back.png) }")
    (tmp_path / "expansion.yaml").write_text("name: Looks\nextends: oasis\nstylesheets: cards.css\n")
    assert main(["cards", str(tmp_path), "--only", "rest tile", "--print", str(tmp_path / "out.html")]) == 0
    assert "data:image/png;base64" in (tmp_path / "out.html").read_text("utf-8")
