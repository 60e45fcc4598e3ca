"""Reads the recipes from the cookbook's page, and makes a game of each."""

import re
import tempfile
from functools import cache
from pathlib import Path
from textwrap import indent

import boardrules

PAGE = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")


def fences(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def sections(text):
    """Each recipe's name, as its test spells it, and all that stands under its heading."""
    found = re.findall(r"^### ([^\n]+)\n(.*?)(?=^#{2,3} |\Z)", text, re.MULTILINE | re.DOTALL)
    return [(re.sub(r"\W+", "_", heading.lower()), body) for heading, body in found]


RECIPES = dict(sections(PAGE))
TABLE, DEFAULTS = fences(PAGE.partition("\n### ")[0], "yaml")

# Cards for the checks to use on a recipe: one that does something plain, and one with a hook.
PROPS = """\
pieces:
  card:
    - {name: Purse, suit: green, rank: 0, copies: 2, starts in: box, played: earn 2}
    - {name: Bank, suit: green, rank: 0, starts in: box, text: "before turn: earn 1"}
    - name: Sample
      suit: red
      rank: 0
      copies: 2
      starts in: box
"""


def files(name):
    added, text = "".join(fences(RECIPES[name], "yaml")), "".join(fences(RECIPES[name], "recipe"))
    defaults = re.findall(r"^((\w+):\n(?: .*\n)+)", DEFAULTS, re.MULTILINE)
    kept = "".join(whole for whole, key in defaults if not re.search(rf"^{key}:", added, re.MULTILINE))
    return {
        "game.yaml": f"name: Cookbook\nplayers: 2-4\ninclude: [table.yaml, cards.yaml]\n{added}{kept}",
        "table.yaml": TABLE,
        "cards.yaml": PROPS + (f"      text: |\n{indent(text, ' ' * 8)}" if text else ""),
    }


@cache
def game_of(name):
    with tempfile.TemporaryDirectory() as folder:
        for file, text in files(name).items():
            Path(folder, file).write_text(text, encoding="utf-8")
        return boardrules.load(folder)


class Sitting:
    """A game in progress, with short words for what the checks do. Calling it evaluates rule text for seat 0."""

    def __init__(self, state):
        self.state = state

    def __call__(self, text):
        return self.state.evaluate(text, seat=0)

    def each(self, text):
        return [self.state.evaluate(text, seat=seat) for seat in range(self.state.players)]

    def cards(self, zone):
        return ", ".join(sorted(self(zone)))

    @property
    def player(self):
        return self.state.player

    @property
    def moves(self):
        return [str(move) for move in self.state.legal_moves()]

    def copy(self):
        return Sitting(self.state.copy())

    def _move_with(self, words):
        found = [move for move in self.moves if words in move]
        assert len(found) == 1, f"`{words}` should be in just one of {self.moves}"
        return found[0]

    def offers(self, *moves):
        """Whether these are all the legal moves, each given by some of its words."""
        return sorted(map(self._move_with, moves)) == sorted(self.moves)

    def play(self, *moves):
        for words in moves:
            self.state.play(self._move_with(words))
        return self

    def run(self, text, seat=0):
        self.state.run(text, seat=seat)
        return self

    def next(self, *names, source="deck"):
        self.state.force(source, names)
        return self

    def turns(self, count):
        """Who makes the next decisions, if each is `done` where it can be, and otherwise the first move."""
        seats = []
        for _ in range(count):
            seats.append(self.player)
            if not self.state.is_over:
                self.state.play("done" if "done" in self.moves else self.moves[0])
        return seats

    def finish(self):
        while not self.state.is_over:
            self.turns(1)
        return self.state.result

    def saw(self, words):
        """The seats whose logs have these words."""
        return [seat for seat in range(self.state.players) if any(words in str(e) for e in self.state.log(seat))]
