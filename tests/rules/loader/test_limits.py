"""Files past each limit. `tests/benchmarks/refusals.py` measures what refusing them costs."""

import pytest

from tests.rules.loader.oversized import OVERSIZED, late
from tests.rules.loader.spreadsheets import delimited, folder_with, loaded, mistakes

CASES = OVERSIZED | late(100)


@pytest.mark.parametrize("limit", CASES)
def test_a_file_past_a_limit_is_refused(limit, tmp_path):
    file, contents, words = CASES[limit]
    (found,) = mistakes(tmp_path, contents(), file)
    assert words in found.message + found.help


def test_a_row_keeps_its_number_below_cells_of_several_lines(tmp_path):
    rows = [[f"Card {n}", 1, "gain 1\ngain 2"] for n in range(400)]
    (found,) = mistakes(tmp_path, delimited([["name", "rank", "played"], *rows, ["Last", 1, "gain 1" + " + 1" * 500]]))
    assert (found.cell, found.line) == ("row 402, column C", 802)


def test_only_copies_are_counted_as_pieces(tmp_path):
    rows = [["", "", f"Card {n}", 2, 9000] for n in range(400)]
    text = delimited([["", "# a, b", "name", "copies", "rank"], ["", "# Total", "", 10**6], *rows])
    assert len(loaded(tmp_path, text).pieces) == 400


@pytest.mark.parametrize("file", ["cards.csv", "cards.yaml"])
def test_a_long_list_at_the_limit_loads_though_its_start_names_its_end(file, tmp_path):
    row = "Card {},500,1,{}\n" if file == "cards.csv" else "- {{name: Card {}, copies: 500, rank: 1, played: {}}}\n"
    text = "".join(row.format(n, "gain 1 if this is Card 399" if n == 0 else "") for n in range(400))
    assert len(loaded(tmp_path, "name,copies,rank,played\n" * (file == "cards.csv") + text, file).pieces) == 400


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx#Cards"])
def test_a_sheet_cannot_be_outside_its_folder(file, tmp_path):
    outside = tmp_path / file.partition("#")[0]
    assert [found.code for found in mistakes(tmp_path, "name,rank", f"../{file}")] == ["outside-folder"]
    assert [found.code for found in mistakes(tmp_path, "name,rank", str(tmp_path / file))] == ["outside-folder"]
    (folder_with(tmp_path, "") / "cards.csv").unlink()
    (tmp_path / "pond" / outside.name).symlink_to(outside)
    assert [found.code for found in mistakes(tmp_path, "name,rank", file)] == ["outside-folder"]
