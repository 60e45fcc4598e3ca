import json
from pathlib import Path

import pytest

import boardrules


@pytest.fixture(autouse=True)
def save(in_a_folder_with_a_game):
    state = boardrules.load("duel").start(2, seed=1, at="round", given="move (deck where it is Ant) to hand")
    state.force("deck", ["Yak", "Hen", "Gnu"])
    for move in ("play Ant", "fish", "fish", "fish"):
        state.play(move)
    Path("game.json").write_text(state.save())


def test_each_event_stands_under_its_cause_with_its_line(run):
    status, out, _ = run("replay game.json")
    assert status == 0
    assert (
        "  seat 0 decides: play Ant\n"
        "    Ant moves from hand of seat 0 to field of seat 0  [duel/game.yaml:30]\n"
        "    Ant triggers its played: gain 1  [duel/game.yaml:30]\n"
        "      score of seat 0 rises by 1 to 1  [gain 1; duel/game.yaml:10]\n"
    ) in out
    assert out.splitlines()[-1].startswith("Game over. Red wins on points, ")


def test_the_story_is_told_on_request(run):
    assert "  Red plays Ant (scores 1).\n" in run("replay game.json --story --seat 1").out


def test_steps_are_told_on_request(run):
    assert " does: " not in run("replay game.json").out
    out = run("replay game.json --steps").out
    events = boardrules.restore(Path("game.json").read_text()).trace()
    assert [line.strip().partition("  [")[0] for line in out.splitlines()[1 : len(events) + 1]] == [*map(str, events)]


def test_a_seat_is_told_only_what_it_saw(run):
    told = {flag: run(f"replay game.json {flag}").out for flag in ("", "--seat 0", "--seat 1")}
    assert [("Yak" in out, "Hen" in out) for out in told.values()] == [(True, True), (False, True), (True, False)]
    assert run("replay game.json --seat 2").status == 2


def test_pieces_that_go_the_same_way_share_a_line(run):
    Path("new.json").write_text(boardrules.load("duel").start(2, seed=1).save())
    out = run("replay new.json --seat 0").out
    assert "a card x2 move from deck to hand of seat 1" in out
    assert out.endswith("The game is not over yet.\n")


@pytest.mark.parametrize("content", [b"", b'{"kind": "boardrules save", "format": 1}', b"[]", b"\xff\xfe"])
@pytest.mark.parametrize("command", ["replay", "play --resume"])
def test_a_damaged_save_is_a_fault(run, command, content):
    Path("game.json").write_bytes(content)
    status, out, err = run(f"{command} game.json")
    assert (status, out) == (1, "")
    assert "game.json" in err


def test_a_lost_history_is_a_warning(run):
    save = json.loads(Path("game.json").read_text())
    Path("game.json").write_text(json.dumps(save | {"history": ["dance"]}))
    status, _, err = run("replay game.json")
    assert status == 0
    assert err.startswith("warning: game.json: this save's history no longer replays")
