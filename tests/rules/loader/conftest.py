from textwrap import dedent

import pytest

from boardrules.errors import Report
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.discovery import gather

POND = """\
name: Pond
players: 2-4
enumerations:
  colour: [red, blue]
dice:
  d3: 1, 1, 2
piece types:
  card:
    fields: {cost: number}
    abilities: played
pieces:
  card:
    - {name: Frog, cost: 1}
    - {name: Newt, cost: 2}
zones:
  deck: deck
  path:
    kind: row
    slots: [{name: Gate, toll: 1}, {name: Well}]
counters:
  coins: {of: player}
values:
  limit: {2: 5, 3: 4}
phrases:
  draw <n>: take n
actions:
  wait: gain 1
  dig: {do: gain 2}
phases:
  setup: deal
  round <r>:
    repeat: 3
    phases:
      morning: {actions: [wait]}
      evening: score
rules:
  tax: "after wait: lose 1"
ranking:
  rich: {most: coins}
"""


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder, and gives the folder that it is in."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path.parent

    return write


@pytest.fixture
def pond(write):
    return write("pond/game.yaml", POND)


@pytest.fixture
def declared():
    """Gives what a game declares, and its diagnostics."""

    def declared(game, expansions=()):
        sources, report = gather(game, expansions), Report()
        return declare(sources, report), report.diagnostics(sources.files)

    return declared


@pytest.fixture
def expanded(pond, write, declared):
    """Declares Pond with expansions given as `name=text`. Their text starts on line 2."""

    def expanded(**texts):
        folders = []
        for name, text in texts.items():
            header = "" if text.startswith("extends") else "extends: pond\n"
            folders.append(write(f"{name}/expansion.yaml", header + dedent(text)))
        return declared(pond, folders)

    return expanded
