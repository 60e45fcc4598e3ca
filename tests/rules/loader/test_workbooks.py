import datetime
import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

import boardrules
from tests.rules.loader.spreadsheets import PIECES, ROWS, faces, loaded, mistakes, repacked, workbook

FILE = "cards.xlsx"
OTHER = [["name", "rank"], ["Secret Plan", 1]]
FROG = [["name", "rank", "played"], ["Frog", 1, "gain 1"]]


def with_cell(xml):
    """Frog's `played` is this XML."""
    return repacked(workbook(FROG), lambda sheet: re.sub(r'<c r="C2".*?</c>', xml, sheet))


def test_a_workbook_gives_the_same_pieces(tmp_path):
    shifted = [["Pond cards"], [], *(["", *row] for row in ROWS)]
    assert faces(loaded(tmp_path, workbook(shifted), FILE)) == PIECES


def test_a_workbook_saved_by_libreoffice(tmp_path):
    """It has formulas across sheets, rich text, a comment, a filter, a merged title and a merged value."""
    saved = (Path(__file__).parent / "samples" / "libreoffice.xlsx").read_bytes()
    game = loaded(tmp_path, saved, FILE)
    newt = {"rank": 3, "colours": ["blue"], "rare": True, "flavour": "Small & wet"}
    assert faces(game) == [
        PIECES[0],
        ("Crapaud d\u2019été", *PIECES[1][1:]),
        ("Newt", 2, newt, "played: if score < 5: gain 3"),
        ("Heron", 1, {"rank": 1200, "colours": ["red"], "rare": False}, "played: gain 1"),
    ]
    assert game.warnings == ()
    told = [found.message.split("`")[1] for found in mistakes(tmp_path, saved, f"{FILE}#Broken")]
    assert told == ["#DIV/0!", "#NAME?", "2024-02-04", "0.5", "#VALUE!"]


def test_a_title_merged_across_the_table_is_no_piece(tmp_path):
    rows = [ROWS[0], ["Green ones"], ROWS[1], ["Brown ones"], ROWS[2]]
    saved = workbook(rows, lambda book: [book["Sheet1"].merge_cells(f"A{row}:H{row}") for row in (2, 4)])
    assert faces(loaded(tmp_path, saved, FILE)) == PIECES


def test_a_name_that_is_merged_only_for_room_is_a_piece(tmp_path):
    saved = workbook([["name", "", "rank"], ["Frog"]], lambda book: book["Sheet1"].merge_cells("A2:B2"))
    assert [found.message for found in mistakes(tmp_path, saved, FILE)] == ["`Frog` has no `rank`"]


@pytest.mark.parametrize(
    ("sheets", "file"),
    [
        ({"Ideas": OTHER, "Cards": ROWS}, FILE),
        ({"Read me": [["Hello"]], "Draft": ROWS, "Empty": []}, FILE),
        ({"Cards": OTHER, "Second set": ROWS}, f"{FILE}#second SET"),
    ],
)
def test_the_sheet_that_is_meant_is_read_and_saved_alone(sheets, file, tmp_path):
    game = loaded(tmp_path, workbook(**sheets), file)
    state = game.start(2, seed=1)
    state.play("wait")
    shutil.rmtree(tmp_path / "pond")
    assert faces(game) == faces(pickle.loads(pickle.dumps(game))) == PIECES
    assert boardrules.restore(state.save()).evaluate("score", seat=0) == 7
    assert "Secret Plan" not in state.save()


@pytest.mark.parametrize(("file", "help"), [(FILE, "`cards.xlsx#One`"), (f"{FILE}#Tow", "did you mean `Two`?")])
def test_a_sheet_is_never_guessed(file, help, tmp_path):
    (found,) = mistakes(tmp_path, workbook(One=ROWS, Two=OTHER), file)
    assert (found.code, found.file, help in found.help) == ("unknown-sheet", "pond/game.yaml", True)


def test_a_mistake_names_sheet_row_and_column_and_quotes_the_cell(tmp_path):
    (found,) = mistakes(tmp_path, workbook(Cards=[[], *FROG, ["Newt", 2, "gain 1\ngain scoer"]]), FILE)
    assert (found.file, found.line, found.column) == ("pond/cards.xlsx", 4, 3)
    assert found.to_dict()["cell"] == "sheet `Cards`, row 4, column C"
    assert "4 | gain scoer\n  |      ^^^^^" in str(found)


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="C2" t="str"><f>"gain "&amp;7</f><v>gain 7</v></c>',
        '<c t="inlineStr"><is><r><t>ga</t></r><r><rPr><b/></rPr><t>in 7</t></r><rPh><t>aid</t></rPh></is></c>',
        '<c r="C2" t="inlineStr"><is><t>gain_x0020_7_x000D_\n</t></is></c><c r="XFD2" s="0"/>',
    ],
)
def test_cells_as_other_programs_write_them(xml, tmp_path):
    assert loaded(tmp_path, with_cell(xml), FILE).pieces[0].text == "played: gain 7"


@pytest.mark.parametrize(
    ("row", "code", "words"),
    [
        (["Frog", 1, "#REF!"], "failed-formula", "#REF!"),
        (["Frog", 1, '="gain "&1'], "failed-formula", "never been calculated"),
        (["Frog", datetime.date(2026, 2, 4)], "bad-value", "`2026-02-04` is a date"),
        (["Frog", 0.5], "bad-value", "whole"),
    ],
)
def test_spoiled_cells_are_not_read_as_empty_or_as_numbers(row, code, words, tmp_path):
    (found,) = mistakes(tmp_path, workbook([FROG[0], row]), FILE)
    assert (found.code, found.line, words in found.message) == (code, 2, True)


def test_a_strict_workbook(tmp_path):
    usual, strict = "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"
    data = workbook(ROWS)
    for part in ("xl/workbook.xml", "xl/styles.xml", "xl/worksheets/sheet1.xml"):
        data = repacked(data, lambda xml: xml.replace(usual, strict), part)
    assert faces(loaded(tmp_path, data, FILE)) == PIECES


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("xl/styles.xml", '<family val="2"', '<family val="34"'),
        ("xl/workbook.xml", "<workbookView ", '<workbookView new="1" '),
        ("xl/worksheets/sheet1.xml", "</sheetData>", '</sheetData><autoFilter ref="?"/>'),
        ("xl/worksheets/sheet1.xml", 'ref="A1:H3"', 'ref="A1"'),
        ("xl/worksheets/sheet1.xml", 't="b"><v>1', 't="b"><v>true'),
    ],
)
def test_oddities_that_change_no_cell(part, old, new, tmp_path):
    def edit(xml):
        assert old in xml
        return xml.replace(old, new)

    assert faces(loaded(tmp_path, repacked(workbook(ROWS), edit, part), FILE)) == PIECES


def test_a_cell_merged_over_rows_holds_for_each(tmp_path):
    data = workbook([*FROG, ["Newt", 2.0]], lambda book: book.active.merge_cells("C2:C3"))
    assert [design.text for design in loaded(tmp_path, data, FILE).pieces] == ["played: gain 1"] * 2


def test_a_cell_in_the_far_corner_costs_nothing(tmp_path):
    game = loaded(tmp_path, workbook(FROG, lambda book: book.active.cell(1_048_576, 16_384, "x")), FILE)
    assert [found.cell for found in game.warnings] == ["sheet `Sheet1`, row 1048576, column XFD"]


@pytest.mark.parametrize(
    "data",
    [
        b"name,rank\nFrog,1",
        b"\xd0\xcf\x11\xe0 locked",
        workbook(FROG)[:-40],
        repacked(workbook(FROG), lambda sheet: sheet[:-30]),
        repacked(workbook(FROG), lambda sheet: '<!DOCTYPE a [<!ENTITY a "b">]>' + sheet),
        with_cell('<c t="s"><v>99</v></c>'),
        with_cell("<a>" * 100 + "</a>" * 100),
    ],
    ids=["text", "password", "cut short", "bad XML", "entities", "no such string", "deep"],
)
def test_a_damaged_workbook(data, tmp_path):
    assert [found.code for found in mistakes(tmp_path, data, FILE)] == ["bad-workbook"]


@pytest.mark.parametrize("copy", ["", "[]", '{"chosen": {"card#": "S"}, "sheets": {"S": [[1, [-1, "name"]]]}}'])
def test_a_damaged_copy_in_a_save(copy, tmp_path):
    save = json.loads(loaded(tmp_path, workbook(FROG), FILE).start(2).save())
    save["rules"]["files"]["pond/cards.xlsx"] = copy
    with pytest.raises(boardrules.SaveError):
        boardrules.restore(json.dumps(save))
