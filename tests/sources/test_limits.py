"""Files past each limit. `tests/benchmarks/refusals.py` measures what refusing them costs."""

import pytest

from tests.sources.oversized import OVERSIZED
from tests.sources.spreadsheets import folder_with, mistakes


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_file_past_a_limit_is_refused(limit, tmp_path):
    file, contents, words = OVERSIZED[limit]
    (found,) = mistakes(tmp_path, contents(), file)
    assert words in found.message + found.help


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx#Cards"])
def test_a_sheet_cannot_be_outside_its_folder(file, tmp_path):
    outside = tmp_path / file.partition("#")[0]
    assert [found.code for found in mistakes(tmp_path, "name,rank", f"../{file}")] == ["outside-folder"]
    assert [found.code for found in mistakes(tmp_path, "name,rank", str(tmp_path / file))] == ["outside-folder"]
    (folder_with(tmp_path, "") / "cards.csv").unlink()
    (tmp_path / "pond" / outside.name).symlink_to(outside)
    assert [found.code for found in mistakes(tmp_path, "name,rank", file)] == ["outside-folder"]
