import pytest

from boardrules.errors import Report
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.discovery import gather

GAME = """\
name: Pond
players: 2
include: [more.yaml, old.yaml]
piece types: {card: {}, tile: {}}
pieces: {card: cards.csv}
"""


@pytest.mark.parametrize(("header", "expected"), [("", 1), ("format: 1\n", 1), ("format: 2\n", 2)])
def test_a_file_that_says_nothing_has_the_format_of_the_one_that_names_it(tmp_path, header, expected):
    files = {
        "game.yaml": header + GAME,
        "cards.csv": "name\nFrog\n",
        "more.yaml": "zones: {deck: deck}",
        "old.yaml": "format: 1\npieces: {tile: tiles.yaml}",
        "tiles.yaml": "- name: Lily",
    }
    (folder := tmp_path / "pond").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    formats = declare(gather(folder, [{"name": "Old"}, {"name": "New", "format": 2}]), Report()).formats
    assert formats == {
        **dict.fromkeys(("pond/game.yaml", "pond/cards.csv", "pond/more.yaml"), expected),
        **dict.fromkeys(("pond/old.yaml", "pond/tiles.yaml", "Old/expansion.yaml"), 1),
        "New/expansion.yaml": 2,
    }
