"""`boardrules train`, and `expert` in the commands that seat it."""

import json
from pathlib import Path


def test_what_is_trained_can_be_seated_and_a_save_names_it(run, write_game):
    done = run("train duel --out Duel.json --effort 0.05")
    assert (done.status, done.err) == (0, "expert is learning Duel for 2 players.\n")
    assert "as expert:Duel.json" in done.out
    assert run("play duel --seats human,Expert:Duel.json --seed 1 --save game.json", "1", "quit").status == 0
    assert json.loads(Path("game.json").read_text())["seating"]["names"] == ["human", "expert:Duel.json"]
    assert run("play --resume game.json", "quit").status == 0
    wrong = run("play duel --seats human,expert:Duel.json --players 3")
    assert (wrong.status, wrong.out) == (2, "")
    assert "train one with `--players 3`" in wrong.err
    Path("Duel.json").unlink()
    lost = run("play --resume game.json")
    assert lost.status == 2
    assert "cannot read `Duel.json`" in lost.err
    assert "--seats" in lost.err
    assert run("play --resume game.json --seats human,random", "quit").status == 0


def test_it_does_not_train_if_it_could_not_write(run):
    done = run("train duel --out nowhere/duel.json")
    assert done.status == 2
    assert "cannot write" in done.err
    assert "learning" not in done.err
