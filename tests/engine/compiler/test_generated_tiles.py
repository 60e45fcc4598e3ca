"""Generated tiles use the words for maps, and the executors agree on what they do."""

import random
from contextlib import suppress

import pytest
import yaml

import boardrules
from boardrules.testing.cardsmith.designs import CardGenerator
from boardrules.testing.cardsmith.values import NoPhrase
from tests.rule_sets import slow
from tests.tiny import EXECUTORS

GAME = yaml.safe_load("""
name: Everything
players: 2
enumerations: {terrain: [field, road]}
piece types:
  tile: {laid on: [land, mat], sides: terrain, flips: yes, starts in: rack, abilities: [laid]}
pieces:
  tile:
    - {name: Bend, sides: [road, road, field, field, field, field], copies: 2}
    - {name: Pair, shape: xx, sides: [road, field], copies: 2}
zones:
  land: {kind: hex grid, grows: yes, radius: 3}
  mat: {kind: hex grid, of: player, radius: 1}
  sites: {kind: corners, of: mat}
  lanes: {kind: edges, of: land}
  rack: area
counters: {score: {of: player}}
actions:
  "lay <tile> on <slot> facing <way: facing>":
    choose: {tile: rack, slot: frontier of land + frontier of mat}
    if: tile fits slot facing way
    do: put tile on slot facing way, then trigger laid of every tile
phases: {round: {repeat: 2, turns: players, actions: lay}}
limits: {moves per game: 20, steps per move: 500}
""")


def course(game, seed):
    """Each view and list of moves in a random game, and the kind of error that ended it, if one did."""
    try:
        state, chooser = game.start(2, seed=seed), random.Random(seed)
        while not state.is_over:
            moves = state.legal_moves()
            yield state.view(0), [str(move) for move in moves]
            state.play(chooser.choice(moves))
        yield state.view(0)
    except boardrules.RuleError as error:
        yield error.kind


class TilesThatSay(CardGenerator):
    """Puts a word in every line, since the words for maps are too rare to be left to chance."""

    def __init__(self, word):
        super().__init__(boardrules.load(GAME))
        self._word = word

    def attempt(self, writer):
        for _ in range(20_000):
            with suppress(NoPhrase):
                if self._word in (text := super().attempt(writer)):
                    return text
        pytest.fail(f"`{self._word}` is never generated")


@pytest.mark.parametrize(
    ("word", "cards"),
    [("", 2), slow("", 150), *(slow(word, 5) for word in ("touching", "facing", "frontier", "trail"))],
)
def test_the_executors_agree_on_generated_tiles(word, cards):
    generator = TilesThatSay(word)
    for seed in range(cards):
        card = generator.card(random.Random(seed).randrange)
        assert word in card["text"]
        game = boardrules.load(GAME, expansions=[{"name": "More", "pieces": {"tile": [card]}}])
        first, *others = (list(course(executor(game), seed)) for executor in EXECUTORS.values())
        assert all(other == first for other in others), card
