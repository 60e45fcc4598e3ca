import json
import re
from pathlib import Path

import pytest

import boardrules
from boardrules.cli import simulation


def report(run, flags):
    return json.loads(run(f"simulate duel --json {flags}").out)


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
    status, out, err = run("simulate duel --games 4 --seed 1 --option bonus=7 --bots random,random")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert ["seat", "1", "4", "50.0%", "7.0"] in rows
    assert ["random", "8", "50.0%", "7.0"] in rows
    assert "4.0 on average, from 4 to 4" in out


def test_a_fault_is_reported_with_its_seed_and_the_others_count(run, write_game):
    write_game(more="invariants: {modest: score < 10}")
    found = report(run, "--games 30 --seed 1")
    assert 0 < found["faulted"] == len(found["faults"]) == 30 - found["games"] < 30
    assert sum(seat["win_rate"] for seat in found["seats"]) == pytest.approx(1)
    status, _, err = run("simulate duel --games 30 --seed 1")
    assert status == 1
    assert f"seed {found['faults'][0]['seed']} faulted" in err
    again = run(re.search(r"`boardrules (.*)`", err)[1])
    assert (again.status, found["faults"][0]["message"] in again.err) == (1, True)


def test_when_every_game_faults_there_are_no_rates(run, write_game):
    write_game(more="invariants: {stocked: count of deck = 0}")
    assert run("simulate duel --games 2").status == 1
    found = report(run, "--games 2")
    assert (found["games"], found["bots"]["random"]["win_rate"]) == (0, None)


def test_ctrl_c_gives_the_results_so_far(run, monkeypatch):
    play_out = simulation.play_out

    def interrupted(game, names, seed):
        if seed == 4:
            raise KeyboardInterrupt
        return play_out(game, names, seed)

    monkeypatch.setattr(simulation, "play_out", interrupted)
    status, out, _ = run("simulate duel --seed 1 --json")
    assert (status, json.loads(out)["games"]) == (130, 3)
