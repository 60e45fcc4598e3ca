import datetime
import re

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import boardrules
from boardrules.rules.loader.number_formats import shown
from tests.rules.loader.spreadsheets import GAME, PIECES, ROWS, delimited, faces, repacked, workbook

OWN = [["Title", "# of copies", "Rank (1-9)", "Hues", "rare", "On play", "Rules", "Text"], *ROWS[1:]]
COLUMNS = (
    '{name: Title, copies: "# of copies", rank: Rank (1-9), colours: Hues, played: On play, text: Rules, flavour: Text}'
)


@pytest.fixture
def read(tmp_path):
    """Gives the game, or None, and its diagnostics."""

    def read(contents, more="", line=None, game=GAME):
        file = "cards.xlsx" if isinstance(contents, bytes) else "cards.csv"
        (tmp_path / file).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        (tmp_path / "game.yaml").write_text(game.replace("card: FILE", line or f"card: {{sheet: {file}, {more}}}"))
        try:
            loaded = boardrules.load(tmp_path)
        except boardrules.LoadError as error:
            return None, error.diagnostics
        return loaded, loaded.warnings

    return read


@pytest.mark.parametrize(
    "contents",
    [
        delimited(OWN),
        delimited([["Name", "Pond"], [], *OWN], delimiter=";"),
        delimited([[row[1], row[0], *row[2:]] for row in OWN], delimiter="\t"),
        workbook(Notes=[["Name", "Title"], ["a", "b"]], Second=OWN),
    ],
    ids=["plain", "a title and semicolons", "a first heading with #", "a workbook"],
)
def test_a_mapped_sheet_is_the_same_as_a_plain_one_and_stays_so_in_a_save(read, contents):
    game, found = read(contents, f"columns: {COLUMNS}")
    assert (faces(game), found) == (PIECES, ())
    assert faces(boardrules.restore(game.start(2, seed=1).save()).game) == PIECES


@pytest.mark.parametrize(
    ("text", "code", "pieces"),
    [
        ("Title,rank\nFrog,1", "missing-header", {"Frog": 1}),
        ("Power,rank\n1,1\n1,2", "missing-header", None),
        ("name,rank,Qty\nFrog,1,3x\nNewt,1,", "unknown-column", {"Frog": 3, "Newt": 1}),
        ("# of copies,name,rank\n3,Frog,1", "unknown-column", {"Frog": 3}),
        ("name,rank,#\nFrog,1,3\nNewt,1,2", "unknown-column", {"Frog": 3, "Newt": 2}),
        ("name,rank,No. in deck\nFrog,1,3", "unknown-column", {"Frog": 3}),
        ("name,rank\nFrog,1\nFrog,2\nFrog,3", "already-declared", {"Frog 1": 1, "Frog 2": 1, "Frog 3": 1}),
        ("name,rank\nFrog,1\nFrog,1", "already-declared", {"Frog 2": 1, "Frog 3": 1}),
        ("name,rank\nFrog,1\nNewt,2\nTotal,3", "bad-value", {"Frog": 1, "Newt": 1}),
        ("name,rank\nFrog,1\nSubtotal,7\nNewt,2", "doubtful-row", {"Frog": 1, "Newt": 1}),
        ("name,rank,Rank\nFrog,1,2", "duplicate-key", {"Frog": 1}),
        ("name,rank,Text\nFrog,1,It hops.\nNewt,2,Swims; dives!", "", {"Frog": 1, "Newt": 1}),
    ],
)
def test_one_message_shows_a_line_that_mends_it(read, text, code, pieces):
    _, (found,) = read(text)
    assert found.code == code or not code
    game, left = read(text, line=re.search("`(card: .*?})`", found.help)[1])
    assert {design.name: design.copies for design in game.pieces} == (pieces or {"Card 2": 1, "Card 3": 1})
    assert len(left) == (pieces is None)


def test_a_field_named_after_a_heading_with_punctuation_is_told_how_to_map_it(read):
    _, (found,) = read("name,Rank (1-9)\nFrog,1", game=GAME.replace("rank: number", "Rank (1-9): number"))
    assert "`card: {sheet: cards.csv, columns: {rank: Rank (1-9)}}`" in found.help


def test_a_count_that_is_a_field_is_a_warning_until_it_is_mapped(read):
    text, game = "name,Qty\nFrog,3", GAME.replace("rank: number", "qty: number")
    assert "copies: Qty" in read(text, game=game)[1][0].help
    assert read(text, "columns: {qty: Qty}", game=game)[1] == ()


def test_rows_with_no_name_are_one_warning(read):
    game, (found,) = read("name,rank\nFrog,1\n,2\n,5")
    assert (len(game.pieces), found.message) == (1, "rows 3, 4 have no `name`, so they are left out")


def test_serial_numbers_are_no_count(read):
    assert read("#,name,rank\n1,Frog,1\n2,Newt,1")[1] == ()


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("columns: {name: Titel}", "did you mean `Title`?"),
        ("columns: {name: Title, rank: A}", "`column B`, `column C`"),
        ("columns: {name: Title, rnak: column B}, ignore: column C", "did you mean `rank`?"),
        ("columns: [Title]", "must be a mapping"),
    ],
)
def test_a_wrong_mapping_is_told_at_its_place(read, more, words):
    found = [one for one in read("Title,A,A\nFrog,1,2", more)[1] if one.file.endswith("game.yaml")]
    assert words in found[0].message + found[0].help


@pytest.mark.parametrize("column", ["rank\n{0},1.5", "flavour\n{0},", "rank,played\n{0},1,Hop {0} twice."])
def test_a_fault_of_a_whole_column_is_told_once(read, column):
    heading, row = column.split("\n")
    assert len(read("\n".join([f"name,{heading}", *map(row.format, "ABCD")]))[1]) == 1


def test_a_second_table_does_not_hide_the_first(read):
    game, (found,) = read(workbook([["Name", "Rank"], ["Frog", 1, "", "Name", "Count"], ["Newt", 2, "", "x", 1]]))
    assert ([design.name for design in game.pieces], found.code) == (["Frog", "Newt"], "unknown-column")
    assert (
        "second table" in read("name,rank\nFrog,1\nRank,Name\n2,Newt".replace("Rank,Name", "Name,Rank"))[1][0].message
    )


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (7, "000", "007"),
        (0.5, "0%", "50%"),
        (2, "+0;-0;0", "+2"),
        (-2, "0;(0)", "(2)"),
        (1234.5, "#,##0.00", "1,234.50"),
        (2.5, "0", "3"),
        (3, '"Level "0', "Level 3"),
        (3, "[$€-407] 0.0#", "€ 3.0"),
        (1234, "00-00", "12-34"),
        (1.5, "# ?/?", "1 1/2"),
        (0.5, "h:mm", "12:00"),
        (0.75, "h:mm AM/PM", "6:00 PM"),
        (1.5, "[h]:mm:ss", "36:00:00"),
        (46024, "m/d", "1/2"),
        (46024, "ddd d-mmm-yy", "Fri 2-Jan-26"),
    ],
)
def test_a_number_is_shown_by_its_format(number, code, text):
    assert shown(number, code) == text


@pytest.mark.parametrize("from_1904", [False, True])
def test_names_and_text_read_as_shown_and_numbers_by_value(read, from_1904):
    def edit(book):
        book.epoch = CALENDAR_MAC_1904 if from_1904 else book.epoch
        for place, code in {"A2": "000", "B2": "000", "C2": "d mmmm yyyy"}.items():
            book.active[place].number_format = code

    game, _ = read(workbook([["name", "rank", "flavour"], [7, 7, datetime.date(2026, 3, 1)]], edit))
    (design,) = boardrules.restore(game.start(2, seed=1).save()).game.pieces
    assert (design.name, design.fields["rank"], design.fields["flavour"]) == ("007", 7, "1 March 2026")
    assert "1 March 2026" in game.to_csv("card")


def test_formulas_that_were_all_saved_as_zero_were_never_calculated(read):
    data = workbook([["name", "rank"], ["Frog", "=1+1"], ["Newt", "=1-1"]])

    def with_results(*results):
        return repacked(data, lambda xml: re.sub("<v ?/>|<v></v>", "<v>{}</v>", xml).format(*results))

    assert [found.code for found in read(with_results(0, 0))[1]] == ["failed-formula"]
    assert [design.fields["rank"] for design in read(with_results(2, 0))[0].pieces] == [2, 0]


def test_a_row_of_totals_is_known_by_its_formula(read):
    _, (found,) = read(workbook([["name", "rank"], ["Frog", 1], ["Ergebnis", "=SUBTOTAL(109,[rank])"]]))
    assert "adds up" in found.message


def test_struck_out_text_is_never_read_in_silence(read):
    revised = CellRichText(TextBlock(InlineFont(strike=True), "3"), "2")
    game, (found,) = read(workbook([["name", "rank"], ["Frog", revised]]))
    assert (game, found.code) == (None, "struck-out")
    cut = workbook([["name", "rank"], ["Frog", 1]], lambda book: setattr(book.active["A2"], "font", Font(strike=True)))
    assert [(found.severity, found.code) for found in read(cut)[1]] == [("warning", "struck-out")]
