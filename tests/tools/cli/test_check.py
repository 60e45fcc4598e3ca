import json
from pathlib import Path

import pytest

from boardrules import Diagnostic, Game

MISTAKES = (("played: gain 1", "played: gian 1"), ("most: score", "most: scroe"))


def test_success_is_one_line(run):
    assert run("check duel") == (0, "Duel: no mistakes found (1 to 3 players, 9 designs)\n", "")


def test_every_mistake_goes_to_standard_error(run, write_game, tmp_path):
    write_game(*MISTAKES)
    status, out, err = run(["check", str(tmp_path / "duel")])
    assert (status, out) == (1, "")
    assert "--> duel/game.yaml:10:36" in err
    assert "did you mean `score`?" in err
    assert err.endswith("2 errors, 0 warnings\n")


@pytest.mark.parametrize("command", ["check", "simulate"])
def test_json_has_the_diagnostics(run, write_game, command):
    write_game(*MISTAKES)
    status, out, err = run(f"{command} duel --json")
    first, _ = json.loads(out)["diagnostics"]
    assert (status, err) == (1, "")
    assert set(first) == {"severity", "code", "message", "help", "file", "line", "column"}
    assert (first["severity"], first["file"], first["line"], first["column"]) == ("error", "duel/game.yaml", 10, 36)


def test_warnings_are_told_and_do_not_fail(run, monkeypatch):
    doubt = Diagnostic("warning", "unused", "nothing offers `nap`", "remove it", "duel/game.yaml", 3, 1)
    monkeypatch.setattr(Game, "warnings", (doubt,))
    status, out, err = run("check duel")
    assert status == 0
    assert "no errors, 1 warning" in out
    assert err == f"{doubt}\n\n"
    assert [one["severity"] for one in json.loads(run("check duel --json").out)["diagnostics"]] == ["warning"]


def test_with_adds_an_expansion(run):
    Path("zoo").mkdir()
    Path("zoo/expansion.yaml").write_text("name: Zoo\nextends: duel\npieces: {card: [{name: Emu, rank: 1}]}")
    assert run("check duel --with zoo").out == "Duel + Zoo: no mistakes found (1 to 3 players, 10 designs)\n"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("check dule", "did you mean `duel`?"),
        ("check duel --with nothing", "there is no expansion `nothing`"),
        ("check duel --option bonus", "NAME=VALUE"),
        ("check duel --option bonsu=1", "did you mean `bonus`?"),
        ("check duel --option bonus=lots", "cannot be `lots`"),
        ("check", "GAME"),
        ("play", "name a game"),
        ("play duel --players 9", "can be 1 to 3"),
        ("play duel --seats humna", "did you mean `human`?"),
        ("play duel --players 1 --seats human,random", "names 2"),
        ("play duel --save no/such.json", "cannot write to"),
        ("play duel --save duel", "it is not a file"),
        ("play duel --save duel/game.yaml", "exists already"),
        ("play duel --resume game.json", "its own game"),
        ("play game.json", "--resume game.json"),
        ("replay game.json", "cannot read `game.json`"),
        ("replay game.json --seat 0 --steps", "not both"),
        ("simulate duel --games 0", "--games"),
        ("simulate duel --bots random,clever", "no bot named `clever`"),
    ],
)
def test_a_wrong_call_exits_with_2(run, command, said):
    status, out, err = run(command)
    assert (status, out) == (2, "")
    assert said in err


def test_a_wrong_call_under_json_is_json(run):
    status, out, _ = run("check duel --option bonsu=1 --json")
    assert (status, json.loads(out)["diagnostics"][0]["code"]) == (2, "wrong-call")


@pytest.mark.parametrize("name", ["game.yaml.txt", "game.yml", "Game.rtf"])
def test_a_misnamed_main_file_is_pointed_out(run, name):
    Path("duel/game.yaml").rename(f"duel/{name}")
    status, _, err = run("check duel")
    assert (status, f"it has `{name}`" in err, "-->" in err) == (2, True, False)


def test_a_sheet_in_place_of_its_folder_or_in_another_format(run):
    run("new expansion extra --extends oasis")
    assert "give the folder, `extra`" in run("check extra/cards.csv").err
    Path("extra/cards.csv").rename("extra/cards.numbers")
    assert "there is `cards.numbers`: open that, and save or export it as `cards.csv`" in run("check extra").err
