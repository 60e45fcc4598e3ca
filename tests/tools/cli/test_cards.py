import json
from pathlib import Path

import pytest

TWO_TYPES = ("pieces:\n", "  chip: {}\npieces:\n  chip: [Chip]\n")


def test_cards_are_listed_with_their_text(run):
    status, out, _ = run("cards duel")
    assert status == 0
    assert "card (9 designs)\n  1x Ant  rank 1 | played: gain 1\n" in out


def test_only_narrows_the_list(run):
    assert [piece["name"] for piece in json.loads(run("cards duel --only bee --json").out)["pieces"]] == ["Bee"]


def test_json(run, write_game):
    write_game(("played: gain 1", "copies: 2, played: GAIN  1."))
    first = json.loads(run("cards duel --json").out)["pieces"][0]
    expected = {"type": "card", "name": "Ant", "copies": 2, "fields": {"rank": 1}, "text": "played: gain 1"}
    assert first.items() >= expected.items()


def test_names_stay_text(run, write_game):
    write_game(("name: Ant", r'name: "[red]Ant\e[2J"'))
    assert "[red]Ant\N{REPLACEMENT CHARACTER}[2J" in run("cards duel").out


def test_an_export_loads_back_equal(run):
    before = run("cards duel --json").out
    assert run("cards duel --csv duel/cards.csv").out == "wrote duel/cards.csv (9 designs)\n"
    game = Path("duel/game.yaml")
    head, tail = game.read_text().split("  card:\n    - ")
    game.write_text(f"{head}  card: cards.csv\n{tail[tail.index('zones:') :]}")
    assert run("cards duel --json").out == before


def test_a_folder_gets_a_file_for_each_type(run, write_game):
    write_game(TWO_TYPES)
    assert run("cards duel --csv out").status == run("cards duel --csv one.csv --type Chip").status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["card.csv", "chip.csv"]
    assert Path("one.csv").read_bytes() == b"\xef\xbb\xbfname,copies,text\r\nChip,1,\r\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--type crad", "did you mean `card`?"),
        ("--csv out --only Ant", "whole types"),
        ("--csv all.csv", "a file holds one type"),
        ("--csv mine.csv --type card", "there is already `mine.csv`"),
        ("--csv mine.csv/inner", "cannot write"),
        ("--csv cards.xlsx", "a `.csv` file or a folder"),
    ],
)
def test_wrong_calls(run, write_game, arguments, words):
    write_game(TWO_TYPES)
    Path("mine.csv").write_text("my notes")
    status, _, err = run(f"cards duel {arguments}")
    assert (status, words in err, Path("mine.csv").read_text()) == (2, True, "my notes")
