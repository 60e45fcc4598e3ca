import unicodedata

import pytest

import boardrules
from tests.rules.loader.spreadsheets import PIECES, ROWS, delimited, faces, folder_with, loaded, mistakes

CLEAN = delimited(ROWS)
HEAD, *BODY = ROWS


def padded(rows):
    return [[f"\xa0{cell} " for cell in row] for row in rows]


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "flags in German": CLEAN.replace("True", "WAHR"),
    "full-width letters": CLEAN.replace("red", "\uff52\uff45\uff44").replace("gain 1", "\uff47ain 1"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line break": CLEAN.rstrip(),
    "semicolons": delimited(ROWS, delimiter=";"),
    "tabs": delimited(ROWS, delimiter="\t"),
    "sep line": "sep=:\n" + delimited(ROWS, delimiter=":"),
    "all quoted": delimited(ROWS, quoting=1),
    "title rows": delimited([["Cards, first draft"], ["Name", "Pond"], [], *ROWS], delimiter=";"),
    "empty rows and columns": delimited([["", row[0], "", *row[1:], ""] for row in (HEAD, [""] * 8, *BODY, [""] * 8)]),
    "any case": delimited([[cell.upper() for cell in HEAD], *BODY]).replace("red", "Red").replace("gain", "GAIN"),
    "stray spaces": delimited(padded(ROWS)),
    "spaces before quotes": CLEAN.replace(',"', ', "'),
    "columns reversed": delimited([row[::-1] for row in ROWS]),
    "decimals": CLEAN.replace("Frog,2,1", 'Frog,2.0,"1,00"').replace("-3", "-3.0"),
    "exponents and wide digits": CLEAN.replace("Frog,2,1", "Frog,2.00E+00,\uff11"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "curly quotes": CLEAN.replace('"red, blue"', "“red, blue”"),
    "a list on several lines": CLEAN.replace("red, blue", "red\nblue"),
    "a list with semicolons": CLEAN.replace("red, blue", "red; blue"),
    "a wrapped name": CLEAN.replace("Crapaud d'été", '"Crapaud\nd\'été"'),
    "ticks and dashes": CLEAN.replace("True", "x").replace("blue,,,", "blue,-,\N{EM DASH},"),
    "headings repeated": delimited([HEAD, BODY[0], HEAD, BODY[1]]),
    "notes": delimited([["# id", *HEAD], ["# Ponds, mostly"], [7, *BODY[0]], [8, *BODY[1]], [9]]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_is_the_same_however_it_was_saved(way, tmp_path):
    game = loaded(tmp_path, SAVED_AS[way])
    assert faces(game) == PIECES
    assert not game.warnings


def test_tsv(tmp_path):
    assert faces(loaded(tmp_path, delimited(ROWS, delimiter="\t"), "Cards.TSV")) == PIECES


@pytest.mark.parametrize("heading", ["id", ""])
def test_a_first_column_of_ids_is_never_read_as_copies(heading, tmp_path):
    game = loaded(tmp_path, f"{heading},name,rank\n10442,Frog,1\n10443,Newt,2\n10444,,\n")
    assert [(design.name, design.copies) for design in game.pieces] == [("Frog", 1), ("Newt", 1)]
    assert [found.code for found in game.warnings] == ["unknown-column"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_names_in_any_script(encoding, tmp_path):
    names = ["Żółw", "Лягушка", "蛙", "ضفدع", "मेंढक", "Frog 🐸"]
    game = loaded(tmp_path, ("name,rank\n" + "".join(f"{name},1\n" for name in names)).encode(encoding))
    assert [design.name for design in game.pieces] == names


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_a_file_without_a_mark_is_read_and_the_guess_is_told(encoding, tmp_path):
    game = loaded(tmp_path, CLEAN.encode(encoding))
    assert faces(game) == PIECES
    assert [(found.code, found.line, "`d'été`" in found.message) for found in game.warnings] == [
        ("doubtful-encoding", 3, True)
    ]


@pytest.mark.parametrize(
    "name", ["Лягушка".encode("cp1251"), "Żółw".encode("cp1250"), "Café".encode("mac-roman"), "é".encode() + b"\xe9"]
)
def test_any_other_encoding_shows_what_was_made_of_it(name, tmp_path):
    (found,) = loaded(tmp_path, b"name,rank\n" + name + b",1\n").warnings
    assert (found.code, found.line) == ("doubtful-encoding", 2)
    assert f"Windows-1252, which gives `{name.decode('cp1252')}`" in found.message


def test_a_mistake_is_placed_in_the_file_and_in_the_sheet(tmp_path):
    text = 'Title\nname,rank,flavour,played\nFrog,1,"one\ntwo",\nNewt,2,"a ""b""\nc","gain 1\ngain scoer"\n'
    (found,) = mistakes(tmp_path, text)
    assert (found.file, found.line, found.column, found.cell) == ("pond/cards.csv", 7, 6, "row 4, column D")
    assert found.help == "did you mean `score`?"
    assert "pond/cards.csv:7:6 (row 4, column D)" in str(found)


@pytest.mark.parametrize(
    ("heading", "help"), [("artist", "`rank`, `colours`"), ("Qty", "did you mean `copies`?"), ("test id", "`#`")]
)
def test_an_unknown_column_is_one_warning(heading, help, tmp_path):
    game = loaded(tmp_path, f"name,rank,{heading}\nFrog,1,\nNewt,2,3\nToad,2,4\n")
    (found,) = game.warnings
    assert (found.severity, found.code, found.cell) == ("warning", "unknown-column", "row 1, column C")
    assert f"`{heading}`" in found.message
    assert help in found.help
    assert [design.copies for design in game.pieces] == [1, 1, 1]


@pytest.mark.parametrize(
    ("heading", "meant"),
    [("plaeyd", "played"), ("rset", "rest"), ("colour", "colours"), ("copeis", "copies"), ("Rest (new)", "rest")],
)
def test_a_near_miss_is_one_error(heading, meant, tmp_path):
    (found,) = mistakes(tmp_path, f"name,rank,{heading}\nFrog,1,gain 1\nNewt,2,gain 2\n")
    assert (found.code, found.cell) == ("unknown-key", "row 1, column C")
    assert found.help.startswith(f"did you mean `{meant}`?")


@pytest.mark.parametrize(
    ("text", "code", "cell", "words"),
    [
        ("name,rnak\nFrog,1\nNewt,2", "unknown-key", "row 1, column B", "`rank`"),
        ("name,rank,after wait\nFrog,1,gain 1", "unknown-key", "row 1, column C", "`text`"),
        ("Card Name,rank\nFrog,1", "missing-header", "row 1, column A", "`Card Name`"),
        ("Frog,1", "missing-header", "row 1, column A", "headings"),
        ("", "missing-header", "", "headings"),
        ("name,rank,Rank\nFrog,1,2", "duplicate-key", "row 1, column C", "column B"),
        ("name,rank,colours\nFrog,1,red,blue", "extra-cell", "row 2, column D", "quotes"),
        ('name,rank\n"Frog,1\n"Newt",2', "csv-syntax", "row 2, column A", "not closed"),
        ("name,rank\nFrog,", "missing-value", "row 2, column A", "`rank`"),
        ("name,rank\nFrog,1\nfrog,2", "already-declared", "row 3, column A", "cards.csv:2:1"),
        ("name,rank\nFrog,1.200", "bad-value", "row 2, column B", "for thousands, write `1200`"),
        ("name;rank\nFrog;1.200,000", "bad-value", "row 2, column B", "fraction"),
        ("name,rank\nFrog,(3)", "bad-value", "row 2, column B", "negative"),
        ("name,rank\nFrog,1\nNewt,2\nTotal,3", "bad-value", "row 4, column A", "adds up"),
        ("name,rank\nFrog,2.5", "bad-value", "row 2, column B", "whole"),
        ("name,rank\nFrog,2026-02-04", "bad-value", "row 2, column B", "date"),
        ("name,rank\nFrog,4-2", "bad-value", "row 2, column B", "range"),
        ("name,rank\nFrog,{2: 1", "bad-value", "row 2, column B", "braces"),
        ("name,rank,played\nFrog,1,#NAME?", "failed-formula", "row 2, column C", "#NAME?"),
        *(
            (f"name,rank,played\nFrog,1,{failure}", "failed-formula", "row 2, column C", failure)
            for failure in ("#BEZUG!", "#¿NOMBRE?", "#N/D", "#NV", "#ИМЯ?", "Fehler:502")
        ),
        ("name,rank\nFrog,n/a", "bad-value", "row 2, column B", "leave the cell empty"),
        ("name,rank,played\nFrog,1,TBD", "bad-value", "row 2, column C", "leave the cell empty"),
        ("name,rank,copies\nFrog,1,2x", "bad-value", "row 2, column C", "write `2`"),
        *(
            (f"name,rank,colours\nFrog,1,red{joint}blue", "bad-value", "row 2, column C", "`red, blue`")
            for joint in ("/", " and ", " ", " + ", " & ")
        ),
        ("name,rank\nFrog,#REF!", "failed-formula", "row 2, column B", "#REF!"),
        ("name,rank\nFrog\x1b[2J,1", "bad-character", "", "U+001B"),
        ("PK\x03\x04", "unknown-file-type", "", "workbook"),
    ],
)
def test_each_mistake_is_told_once_with_its_cause(text, code, cell, words, tmp_path):
    (found,) = mistakes(tmp_path, text)
    assert (found.code, found.cell) == (code, cell)
    assert words in found.message + found.help


@pytest.mark.parametrize(
    ("cell", "number"),
    [("1 200", 1200), ("1\xa0200", 1200), ("1\u202f200", 1200), ("-1\u2019200", -1200), ("1.200.000", 1_200_000)],
)
def test_thousands_that_cannot_be_a_fraction_are_read(cell, number, tmp_path):
    assert loaded(tmp_path, f"name;rank\nFrog;{cell}").pieces[0].fields["rank"] == number


def test_headings_alone_are_a_warning(tmp_path):
    (found,) = loaded(tmp_path, "Pond\nname,rank\n,\n").warnings
    assert (found.code, found.cell) == ("empty-sheet", "row 2, column A")


def test_a_cell_may_go_by_player_count(tmp_path):
    game = loaded(tmp_path, 'name,rank,copies\nFrog,1,"{2: 1, 3: 4}"')
    assert [game.start(players).evaluate("count of deck", seat=0) for players in (2, 3)] == [1, 4]


def test_a_sheet_of_changes_leaves_empty_cells_alone(tmp_path, write):
    write("more/changes.csv", "name,rank,copies\nfrog,,5\nCrapaud d\N{RIGHT SINGLE QUOTATION MARK}été,9,\n")
    more = write("more/expansion.yaml", "extends: pond\nchange: {pieces: {card: changes.csv}}")
    game = boardrules.load(folder_with(tmp_path, CLEAN), expansions=[more])
    assert [(design.copies, design.fields["rank"]) for design in game.pieces] == [(5, 1), (1, 9)]


def test_hand_typed_yaml_is_read_as_kindly(tmp_path):
    text = "- Name: “Café  Frog”\n  COPIES: 2.0\n  rank:\xa01\n  rare: TRUE\n  starts in:\n  played: “gain 1”\n"
    expected = [("Café Frog", 2, {"rank": 1, "colours": [], "rare": True}, "played: gain 1")]
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert faces(loaded(tmp_path, text.encode(encoding), "cards.yaml")) == expected


def test_a_heading_may_have_a_space_for_a_hyphen(write):
    write("a/new.csv", "Name,Layer,Cycle Out\nSnail,subterrain,gain 1\n")
    folder = write("a/expansion.yaml", "extends: oasis\npieces: {creature: new.csv}")
    write("b/edits.csv", "name,cycle_out\nSnail,gain 2\n")
    changed = write("b/expansion.yaml", "extends: a\nchange: {pieces: {creature: edits.csv}}")
    assert [one.text for one in boardrules.load(folder, expansions=[changed]).pieces if one.name == "Snail"] == [
        "cycle-out: gain 2"
    ]
    write("a/new.csv", "name,layer,cycle out,cycle-out\nSnail,subterrain,gain 1,gain 2\n")
    with pytest.raises(boardrules.LoadError, match="no `cycle out`"):
        boardrules.load(folder)
