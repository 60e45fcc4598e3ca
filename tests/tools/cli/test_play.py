import json
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import boardrules

PLAY = "play duel --seed 1"


def saved(name="duel-1.json"):
    return boardrules.restore(Path(name).read_text())


def decisions(state):
    return [str(event) for event in state.trace() if event.name == "decided"]


def hand(seat):
    return boardrules.load("duel").start(2, seed=1).evaluate("hand", seat=seat)


def test_it_shows_your_cards_and_nobody_elses(run):
    status, out, _ = run(PLAY)
    designs = {design.name: design for design in boardrules.load("duel").pieces}
    assert status == 0
    assert {name for name in designs if name in out} == set(hand(0))
    assert all(f"{name}  rank {designs[name].fields['rank']} | {designs[name].text}" in out for name in hand(0))
    assert "hand: hidden card x2" in out
    assert "3) fish" in out
    assert not list(Path().glob("*.json"))


def test_it_tells_what_happened_since_your_last_turn_once(run):
    out = run(PLAY, "fish", "quit").out
    reply = next(line for line in saved().story(0) if line.kind == "move" and line.seat == 1)
    assert str(reply) in out.partition("Red> ")[2]
    assert out.count("Red fishes") == 1


@pytest.mark.parametrize("typed", ["3", "fish", " FISH ", "fi"])
def test_a_move_goes_by_number_or_words(run, typed):
    run(PLAY, typed)
    assert decisions(saved())[0] == "seat 0 decides: fish"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("0", "from 1 to 3"),
        ("9" * 5000, "from 1 to 3"),
        ("", "from 1 to 3"),
        ("fihs", "did you mean `fish`"),
        ("play", "2 moves have those words"),
        ("undo", "no decision to take back"),
        ("look yak", "played: gain 9"),
        ("look yakk", "did you mean `Yak`?"),
        ("save no/such.json", "cannot write to"),
        ("save duel/game.yaml", "exists already"),
        ("table all", "deck: hidden card x5"),
        ("log", "Setup"),
        ("?", "lists every move"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_leaves_the_game_as_it_was(run, typed, said):
    status, out, _ = run(f"{PLAY} --save game.json", typed)
    assert status == 0
    assert said in out.partition("Red> ")[2]
    assert decisions(saved("game.json")) == []


def test_a_move_wins_over_a_command_with_its_words(run, write_game):
    write_game(("fish", "quit"))
    run(PLAY, "quit", "/quit", "1")
    assert [one for one in decisions(saved()) if one.startswith("seat 0")] == ["seat 0 decides: quit"]


def test_a_resumed_game_goes_on_as_if_never_left(run):
    run(f"{PLAY} --seats random,human,random --save whole.json", "1", "1")
    assert "--resume duel-1.json" in run(f"{PLAY} --seats random,human,random", "1", "quit").err
    assert "Game over" in run("play --resume duel-1.json", "1").out
    assert saved().trace() == saved("whole.json").trace()


def test_bots_do_not_disturb_the_deal(run):
    run(f"{PLAY} --seats random --save bots.json")
    alone = boardrules.load("duel").start(2, seed=1)
    for line in decisions(saved("bots.json")):
        alone.play(line.partition(": ")[2])
    assert alone.trace() == saved("bots.json").trace()


def test_undo_goes_back_past_the_bots_and_they_answer_alike(run):
    run(f"{PLAY} --save straight.json", "1")
    run(f"{PLAY} --save undone.json", "fish", "undo", "1")
    assert saved("undone.json").trace() == saved("straight.json").trace()


def test_undo_among_people_is_refused_only_after_a_look(run):
    assert "free look" in run(f"{PLAY} --seats human --save looked.json", "fish", "undo").out
    assert decisions(saved("looked.json")) == ["seat 0 decides: fish"]
    assert "Taken back" in run(f"{PLAY} --seats human --save blind.json", "1", "undo").out
    assert decisions(saved("blind.json")) == []


def test_leaving_never_overwrites_an_earlier_game(run):
    run(PLAY, "fish")
    run(PLAY, "1")
    assert decisions(saved())[0] == "seat 0 decides: fish"
    assert decisions(saved("duel-2.json"))[0].startswith("seat 0 decides: play")


def test_a_failed_write_leaves_the_old_save(run, monkeypatch, tmp_path):
    run(PLAY, "fish")
    before = Path("duel-1.json").read_text()
    failures = iter([OSError(28, "No space left on device")])

    def fsync(descriptor):
        if failure := next(failures, None):
            raise failure

    Path("elsewhere").mkdir()
    monkeypatch.setattr("os.fsync", fsync)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "elsewhere"))
    assert "elsewhere" in run("play --resume duel-1.json", "fish").err
    assert Path("duel-1.json").read_text() == before
    assert saved("elsewhere/duel-1.json").is_over
    assert not list(Path().glob("*.partial"))


def test_a_broken_invariant_saves_the_game_before_it(run, write_game):
    write_game(more="invariants: {small hands: count of hand < 4}")
    status, _, err = run(f"{PLAY} --seats human", "fish", "1", "fish")
    assert status == 1
    assert "small hands" in err
    assert len(decisions(saved())) == 2


def test_people_share_a_terminal_whose_readline_is_pyreadline3(run, monkeypatch):
    readline = Mock(spec=["clear_history"])
    monkeypatch.setitem(sys.modules, "readline", readline)
    monkeypatch.setattr("boardrules.tools.cli.prompt._is_interactive", lambda: True)
    status, out, _ = run(f"{PLAY} --seats human", "", "fish", "", "")
    assert (status, "Blue> " in out, readline.clear_history.call_count) == (0, True, 1)


def test_the_ranking_has_automatic_players(run):
    out = run(f"{PLAY} --players 1", "fish", "fish").out
    rows = [line.split() for line in out.splitlines()[-3:-1]]
    assert rows == [["1", "Blue", "(automatic)", rows[0][-1]], ["2", "Red", "(human)", "0"]]
    assert out.endswith(f"Game over. Blue wins on points, {rows[0][-1]} to 0.\n")


def test_a_save_from_a_program_resumes(run):
    game = boardrules.load("duel")
    Path("plain.json").write_text(game.start(2, seed=1).save())
    assert "Game over" in run("play --resume plain.json", "1", "1").out
    assert json.loads(Path("plain.json").read_text())["seating"]["names"] == ["human", "random"]
    for state in (game.start(2, manual_chance=True), game.start(2, manual_chance=True, at="round")):
        Path("manual.json").write_text(state.save())
        status, _, err = run("play --resume manual.json", "fish")
        assert (status, "leaves chance to a program" in err) == (2, True)


WIDE = """
name: Wide
players: 1
piece types:
  stone: {starts in: pouch}
pieces:
  stone: [{name: Jet, copies: 2}]
zones:
  pouch: {kind: area}
  field: {kind: grid, columns: 25, rows: 25}
  path:
    kind: row
    abilities: [visit]
    slots: [{name: Well, visit: add 2 to score}, {name: Mill, neighbours: Well}]
counters:
  score: {of: player}
actions:
  put <stone> on <slot>:
    choose: {stone: pouch, slot: field}
    do: move stone to slot
  stroll: trigger visit of Well
phases:
  round: {repeat: 2, turns: players, actions: [put, stroll]}
ranking:
  points: {most: score}
"""


def test_a_long_list_is_cut_and_can_be_narrowed(run, write_game):
    write_game(text=WIDE)
    first, everything, narrowed, *_ = run(PLAY, "moves", "put y", "put y2").out.split("Red> ")
    menu = first.partition("Red - ")[2]
    assert "626 moves in all" in menu
    assert "626) stroll" in menu
    assert len(menu.splitlines()) < 30
    assert all(f" {number}) " in everything for number in range(1, 627))
    assert "25 moves have those words" in narrowed
    assert "[Well] -  next to Mill | visit: add 2 to score" in first
    assert decisions(saved("wide-1.json")) == ["seat 0 decides: put Jet on field y2"]


def test_the_terminal_has_names_and_current_values(run, write_game):
    rules = 'rules: {boom: "modify worth of <card>: add 50"}'
    more = "values: {worth of <card>: rank of card}\nappearance: {cards held: {value: count of hand}}\n"
    write_game(more=more + rules)
    out = run("play duel --seed 1 --names Ann,Bo --save a.json", "fish", "quit").out
    assert all(words in out for words in ("Ann fishes", "Bo, seat 1", "cards held 3", "rank now 5"))
    assert "Ann fishes" in run("replay a.json --story").out
    assert "Ann - " in run("play --resume a.json", "quit").out
