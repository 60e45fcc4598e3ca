import json
import shutil
from pathlib import Path

import pytest

import boardrules
from boardrules.testing import scenarios
from tests.rule_sets import BUNDLED, ROOT, played_out


def assert_sound(*folders):
    game, folder = boardrules.load(folders[0], expansions=folders[1:]), folders[-1]
    assert game.warnings == ()
    assert [scenarios.run(scenario) for scenario in scenarios.load_folder(folder, folders)] == [None]
    main = next(Path(folder).glob("*.yaml")).read_text("utf-8")
    assert json.loads((Path(folder) / main.split("\n")[0].partition("$schema=")[2]).read_text())["properties"]
    return game


def test_a_new_game_checks_plays_and_passes_its_test(run):
    assert run("new game sky-duel").status == 0
    game = assert_sound("sky-duel")
    assert game.name == "Sky Duel"
    assert all(max(played_out(game.start(count, seed=1), 1).result.scores) > 0 for count in (2, 3, 4))
    assert run("test sky-duel --seed 1 --budget 100").status == 0


@pytest.mark.parametrize("base", ["grizzly-end", "examples/kiln", "examples/kuhn-poker", "examples/tic-tac-toe"])
def test_a_new_expansion_of_any_game_checks_and_passes_its_test(run, base):
    if base not in BUNDLED:
        base = str(shutil.copytree(ROOT / base, "my games/base"))
    assert run(["new", "expansion", "more/extra", "--extends", base]).status == 0
    assert assert_sound(base, "more/extra").expansions[-1] == "Extra"


def test_the_sheet_has_the_columns_of_the_main_piece_type(run):
    run("new expansion extra --extends duel")
    assert Path("extra/cards.csv").read_text() == "name,copies,rank,played,text\nNew Card,1,1,gain 1,\n"
    assert "extends: Duel\n" in Path("extra/expansion.yaml").read_text()
    run("new expansion further --extends duel --with extra")
    assert [design.name for design in assert_sound("duel", "extra", "further").pieces][-2:] == [
        "New Card",
        "New Card 2",
    ]


@pytest.mark.parametrize(("folder", "named"), [("extra", "duel --with extra"), ("duel/extra", "duel/extra")])
def test_the_commands_that_it_offers_work(run, folder, named):
    assert f"  boardrules test {named}\n" in run(f"new expansion {folder} --extends duel").out
    assert run(f"test {named} --budget 0").status == 0
    schema = Path(folder, "boardrules.schema.json").read_text()
    assert run(f"new schema {folder} --extends duel").status == 0
    assert Path(folder, "boardrules.schema.json").read_text() == schema


@pytest.mark.parametrize("path", ["../other.yaml", "../other", "link.yaml"])
def test_a_scenario_cannot_read_outside_its_folder(run, path):
    run("new expansion other --extends duel")
    Path("other.yaml").write_text("name: Other")
    Path("duel/link.yaml").symlink_to("../other.yaml")
    Path("duel/scenarios").mkdir()
    Path("duel/scenarios/a.yaml").write_text(f"- {{name: A, players: 2, with: {path}}}")
    assert "error[outside-folder]" in run("test duel --budget 0").err
    Path("duel/scenarios/a.yaml").unlink()
    Path("duel/scenarios/a.yaml").symlink_to("../../other.yaml")
    assert "error[outside-folder]" in run("test duel --budget 0").err


def test_a_game_with_no_room_for_a_piece_gets_a_rule(run, write_game):
    write_game(more="invariants: {nine cards: count of every card = 9}")
    run("new expansion extra --extends duel")
    assert len(assert_sound("duel", "extra").pieces) == 9


@pytest.mark.parametrize("name", ['Salt: "&" #1', "{{ 7 * 7 }}", "Écume 海", "null"])
def test_any_name_is_kept(run, name):
    assert run(["new", "game", "mine", "--name", name]).status == 0
    assert boardrules.load("mine").name == name


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("new game duel", "`duel` is already in use"),
        ("new game duel/game.yaml", "already in use"),
        ("new game duel/game.yaml/inner", "cannot write to"),
        ("new expansion extra --extends oasys", "did you mean `oasis`?"),
        ("new expansion extra --extends duel --name Duel", "the name of what it would extend"),
        ("new schema nowhere", "is not the folder of a game"),
    ],
)
def test_a_wrong_call_writes_nothing(run, command, message):
    before = {file: file.is_file() and file.read_bytes() for file in Path().rglob("*")}
    status, _, err = run(command)
    assert (status, message in err) == (2, True), err
    assert {file: file.is_file() and file.read_bytes() for file in Path().rglob("*")} == before
