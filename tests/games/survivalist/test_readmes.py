import re
from pathlib import Path

import pytest
import yaml

import boardrules
from tests.tiny import play

FOLDER = Path(__file__).parents[3] / "games" / "survivalist"


def readme(folder):
    return (FOLDER / folder / "README.md").read_text("utf-8")


def example(folder):
    expansion = yaml.safe_load(re.search(r"```yaml\n(.*?)```", readme(folder), re.S)[1])
    return boardrules.load("survivalist", expansions=[expansion])


@pytest.mark.parametrize(("folder", "letter", "count"), [(".", "S", 28), ("grizzly-end", "G", 7)])
def test_every_rule_is_stated(folder, letter, count):
    rules = readme(folder).split("## The rules")[1].split("\n## ")[0]
    assert re.findall(rf"^\| {letter}(\d+) ", rules, re.M) == [str(number + 1) for number in range(count)]


def test_the_base_example_plays():
    given = "set compass to you, fetch Pack Frame to gear, fill valley from resource deck"
    state = example(".").start(2, seed=1, at="selection", given=given, check_invariants=True)
    play(state, "select Creek", "select Hot Spring", "use Creek (forage 1)", "take a resource from valley 1")
    assert state.evaluate("[backpack limit, fire]", seat=0) == [7, 1]


def test_the_grizzly_end_example_plays():
    given = "set compass to you, fetch [Wolf, Wolf] to lair of Hunger, gain 1 lucky break"
    state = example("grizzly-end").start(2, seed=1, at="face", given=given, check_invariants=True)
    state.force("bag", ["Red", "Red", "Pink", "Pink", "Cream"])
    assert play(state, "decline").evaluate("count of wounds", seat=0) == 4
