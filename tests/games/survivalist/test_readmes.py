import re
from pathlib import Path

import pytest
import yaml

import boardrules
from tests.games.survivalist.positions import pick, position, round_10, select, value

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
    state = position("fetch Pack Frame to gear, then fill valley from resource deck", game=example("."))
    pick(select(state, "Creek", "Hot Spring"), "forage 1", "valley 1")
    assert value(state, "[backpack limit, fire]") == [7, 2]


def test_the_grizzly_end_example_plays():
    given = "fetch [Wolf, Wolf] to lair of Hunger", "as seat 1: fetch Fish Trap to gear"
    state = round_10(*given, game=example("grizzly-end"), draws=["Red", "Red", "Pink", "Pink"])
    assert (state.is_over, value(state, "count of wounds")) == (True, 8)
