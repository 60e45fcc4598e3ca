import csv
import json
import re
from pathlib import Path

import pytest

import boardrules
from boardrules.simulation import Plan


def report(run, flags):
    return json.loads(run(f"simulate duel --jobs 1 --json {flags}").out)


def test_the_figures_are_those_of_the_games_that_play_gives(run):
    results = []
    for seed in range(5, 11):
        run(f"play duel --seats random --seed {seed} --save {seed}.json")
        results.append(boardrules.restore(Path(f"{seed}.json").read_text()).result)
    found = report(run, "--games 6 --seed 5")
    assert found["games"] == 6
    for seat, entry in enumerate(found["seats"]):
        assert entry["mean_score"] == pytest.approx(sum(one.scores[seat] for one in results) / 6)
        assert entry["wins"] == pytest.approx(sum((seat in one.winners) / len(one.winners) for one in results))
    assert found["bots"]["random"]["win_rate"] == pytest.approx(0.5)
    assert found["moves"] == {"mean": 4, "min": 4, "max": 4}


def test_shared_wins_are_split(run, write_game):
    write_game(("add n to score", "add 0 to score"))
    assert [seat["win_rate"] for seat in report(run, "--players 3 --games 4")["seats"]] == pytest.approx([1 / 3] * 3)
    alone = report(run, "--players 1 --games 4")
    assert [seat["win_rate"] for seat in alone["seats"] + alone["automatic"]] == [0.5, 0.5]


def test_the_table_has_rates_scores_and_length(run, write_game):
    write_game(("add n to score", "add 0 to score"))
    status, out, err = run("simulate duel --jobs 1 --games 4 --seed 1 --option bonus=7 --bots random,random")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert ["seat", "1", "4", "50.0%", "15.0%", "to", "85.0%", "7.0"] in rows
    assert ["random", "8", "50.0%", "15.0%", "to", "85.0%", "7.0"] in rows
    assert "4.0 on average, from 4 to 4" in out


def test_a_fault_is_reported_with_a_save_and_the_others_count(run, write_game):
    write_game(more="invariants: {modest: score < 10}")
    found = report(run, "--games 30 --seed 1")
    assert 0 < found["faulted"] == len(found["faults"]) == 30 - found["games"] < 30
    assert sum(seat["win_rate"] for seat in found["seats"]) == pytest.approx(1)
    status, _, err = run("simulate duel --jobs 1 --games 30 --seed 1")
    assert status == 1
    assert f"seed {found['faults'][0]['seed']} faulted" in err
    assert "boardrules play --resume fault-" in err
    again = run(re.search(r"`boardrules (.*)`", err)[1])
    assert (again.status, found["faults"][0]["message"] in again.err) == (1, True)


def test_when_every_game_faults_there_are_no_rates(run, write_game):
    write_game(more="invariants: {stocked: count of deck = 0}")
    assert run("simulate duel --jobs 1 --games 2").status == 1
    found = report(run, "--games 2")
    assert (found["games"], found["bots"]["random"]["win_rate"]) == (0, None)


def test_a_game_that_faults_in_starting_is_told_by_its_seed(run, write_game):
    write_game(("deal 2 from deck to hand", "add 1 / score to score"))
    err = run("simulate duel --games 1 --seed 3").err
    again = run(re.search(r"`boardrules (.*--seed 3)`", err)[1])
    assert (again.status, "zero" in again.err) == (1, True)


def test_ctrl_c_gives_the_results_so_far(run, monkeypatch):
    play = Plan.play

    def interrupted(plan, number):
        if number == 3:
            raise KeyboardInterrupt
        return play(plan, number)

    monkeypatch.setattr(Plan, "play", interrupted)
    status, out, _ = run("simulate duel --jobs 1 --games 10 --json --csv rows.csv")
    assert (status, json.loads(out)["games"]) == (130, 3)
    assert len(Path("rows.csv").read_text().splitlines()) == 4


def test_rows_are_the_games_in_order(run, write_game):
    write_game(("points: {", "=points: {"))
    found = report(run, "--games 6 --seed 5 --bots greedy,random --csv rows.csv")
    with open("rows.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["seed"], row["bot_0"]) for row in rows[:3]] == [("5", "greedy"), ("6", "random"), ("7", "greedy")]
    assert sum(int(row["score_1"]) for row in rows) / 6 == found["seats"][1]["mean_score"]
    assert {row["decided_by"] for row in rows} - {""} == {"'=points"}


OWN = """
def Angler(situation, chance):
    return "fish"
"""


def test_a_bot_in_a_file_plays_on_workers_and_at_the_table(run):
    Path("Mine.py").write_text(OWN)
    found = json.loads(run("simulate duel --games 4 --jobs 2 --bots Mine.py:Angler,greedy --json").out)
    assert (found["bots"]["Mine.py:Angler"]["mean_score"], found["bots"]["greedy"]["win_rate"]) == (0, 1)
    run("play duel --seats Mine.py:Angler,mcts --save own.json")
    assert boardrules.restore(Path("own.json").read_text()).result.winners == (1,)


def test_a_save_cannot_have_a_file_run(run):
    Path("Mine.py").write_text(OWN + "open('ran', 'w').close()")
    run("play duel --seats human,Mine.py:Angler --save own.json", "quit")
    Path("ran").unlink()
    status, _, err = run("play --resume own.json", "quit")
    assert (status, "name it again with `--seats`" in err, Path("ran").exists()) == (2, True, False)
    assert run("play --resume own.json --seats human,Mine.py:Angler", "quit").status == 0


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--bots mtcs", "did you mean `mcts`"),
        ("--bots none.py:one", "there is no file `none.py`"),
        ("--bots Mine.py", "say which bot"),
        ("--bots Mine.py:Anglr", "did you mean `Angler`"),
        ("--csv no/rows.csv", "cannot write to `no/rows.csv`"),
        ("--jobs 2 --cluster here", "either `--jobs` or `--cluster`"),
    ],
)
def test_a_wrong_call(run, flags, told):
    Path("Mine.py").write_text(OWN)
    status, _, err = run(f"simulate duel {flags}")
    assert (status, told in err) == (2, True)
