import random
import runpy

import pytest

from tests.rule_sets import BUNDLED, EXAMPLES, ROOT, load

play = runpy.run_path(str(ROOT / "examples/own_interface.py"))["play"]
QUICK = ("examples/kuhn-poker", "examples/goofspiel")


def test_a_click_on_a_slot_makes_the_move_that_names_it(capsys):
    answers = iter(["nonsense", "5", *["m1"] * 4])
    play(load("examples/tic-tac-toe"), lambda prompt: next(answers), seed=1)
    first, _, second, *_ = capsys.readouterr().out.split("== ")[1:]
    assert "[5] board b2" in first and "m5: mark board b2" in first
    assert "  board b2" in second and "mark board b2" not in second


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in (*BUNDLED, *EXAMPLES)]
)
def test_it_plays_any_game_to_its_end(name, capsys):
    answers = random.Random(1)
    result = play(load(name), lambda prompt: answers.choice(["1", "2", "3", "m1", "m2", "m3"]), seed=1)
    assert f"The winners are seats {list(result.winners)}" in capsys.readouterr().out
