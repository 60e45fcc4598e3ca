"""The words that expansions rely on read and print. What they do is in games/oasis/scenarios/card-text.yaml."""

import re
from pathlib import Path

import pytest

import boardrules
from tests.games.oasis.kit import arranged, bundled, value

README = Path(__file__).parents[3] / "games" / "oasis" / "README.md"
EFFECTS = [
    "draw 2",
    "draw 1, then discard 1",
    "discard any number, then draw that many + 1",
    "gain 3",
    "gain 1 per scaled imprint",
    "token shelled",
    "token of your choice",
    "cycle out a card",
]


@pytest.mark.parametrize("ability", ["immediate", "played", "cycle-out", "rest", "flood"])
def test_every_effect_reads_and_prints_as_every_ability(ability):
    for text in EFFECTS:
        effect = bundled().parse(f"{ability}: {text}")
        assert str(effect) == f"{ability}: {text}"
        assert bundled().parse(str(effect)) == effect


def test_the_readmes_expansion_loads(tmp_path):
    (example,) = re.findall(r"```yaml\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "expansion.yaml").write_text(example, encoding="utf-8")
    game = boardrules.load(tmp_path)
    assert (len(game.pieces), game.warnings) == (len(bundled().pieces) + 1, ())


def test_the_readmes_vocabulary_is_the_games():
    rows = re.findall(r"^\| (Effect|Value|Hook) \| (.*?) \|", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert {kind for kind, _ in rows} == {"Effect", "Value", "Hook"}
    state = arranged()
    for kind, cell in rows:
        for text in re.findall("`(.*?)`", cell):
            if kind == "Value":
                value(state, text)
            else:
                bundled().parse(text if kind == "Effect" or ":" in text else f"{text}: gain 1")
