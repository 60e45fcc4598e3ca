from pathlib import Path

import pytest

import boardrules
from tests.rules.loader.spreadsheets import workbook

SHEETS = {
    "own headings": (
        "My cards\nID;Title;Qty;Cost (gold);Text;Effect 1;If / then\n7;Imp;3;2;Mend it.;a;b\n8;Orc;2x;;;;\nTotal;;5",
        {"Imp": 3, "Orc": 2},
    ),
    "repeats": ("Name,Side,# of copies\nScout,north,2\nScout,south,1", {"Scout north": 2, "Scout south": 1}),
    "no names": ("Value,Suit,Count\n1,red,2\n1,blue,4", {"Card 2": 2, "Card 3": 4}),
    "words of the language": ("Card,Type,Type,Deck,Top,You,1st,?\nImp,a,b,1,2,3,4,5", {"Imp": 1}),
    "counts in other forms": ('Name,Qty\nImp,3.00E+00\nOrc,"{2: 1, 3-4: 2}"', {"Imp": 3, "Orc": 2}),
    "the best second name": ("Name,Cost,Text,Side\nImp,1,It bites.,red\nImp,2,Hm.,blue", {"Imp red": 1, "Imp blue": 1}),
    "a total": ("Name,Copies\nImp,2\nOrc,3\nTotal,5", {"Imp": 2, "Orc": 3}),
    "a table at the side": ("Name,Power,,Name,Count\nImp,1,,x,9\nOrc,2,,,", {"Imp": 1, "Orc": 1}),
    "a table lower at the side": ("Name,Power,,,\nImp,1,,Name,Count\nOrc,2,,x,9", {"Imp": 1, "Orc": 1}),
    "another script": ("名前,枚数,効果\n蛙,2,跳ぶ\n鶴,1,飛ぶ", {"蛙": 1, "鶴": 1}),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_a_game_is_written_around_a_sheet_as_it_is(run, kind):
    text, copies = SHEETS[kind]
    Path("mine.csv").write_text(text, "utf-8")
    status, out, err = run("new game mine --from mine.csv")
    assert (status, err) == (0, "")
    game = boardrules.load("mine")
    assert {design.name: design.copies for design in game.pieces} == copies
    assert f"{sum(copies.values())} card" in out
    assert Path("mine/mine.csv").read_text("utf-8") == text


def test_each_sheet_of_a_workbook_with_names_is_a_type(run):
    Path("mine").mkdir()
    Path("mine/all.xlsx").write_bytes(
        workbook(Units=[["Title", "Qty"], ["Imp", 2]], Spells=[["Name", "Qty"], ["Zap", 3]], Todo=[["x"], ["y"]])
    )
    assert run("new game mine --from mine/all.xlsx").status == 0
    assert [(one.type, one.copies) for one in boardrules.load("mine").pieces] == [("units-card", 2), ("spells-card", 3)]
    assert "already" in run("new game mine --from mine/all.xlsx").err


@pytest.mark.parametrize(("file", "words"), [("none.csv", "cannot be read"), ("a.ods", "save it as")])
def test_a_sheet_that_cannot_be_read_writes_nothing(run, file, words):
    assert words in run(f"new game mine --from {file}").err
    assert not Path("mine").exists()
