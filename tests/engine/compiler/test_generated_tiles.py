"""Generated tiles use the words for maps, and the executors agree on what they do."""

import random

import pytest
import yaml

import boardrules
from boardrules.testing.cardsmith.designs import CardGenerator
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


@pytest.mark.parametrize("cards", [2, pytest.param(150, marks=pytest.mark.slow)])
def test_the_executors_agree_on_generated_tiles(cards):
    generator = CardGenerator(boardrules.load(GAME))
    made = [generator.card(random.Random(seed).randrange) for seed in range(600 if cards > 100 else cards)]
    # A rare word comes and goes among the first cards as the language gains phrases, so one card is sought for each.
    words = ("touching", "facing", "frontier", "trail", "line ", "next to") if cards > 100 else ()
    rare = [next((seed for seed, card in enumerate(made) if word in card["text"]), word) for word in words]
    assert not set(rare) & set(words)
    for seed in {*range(cards), *rare}:
        card = made[seed]
        game = boardrules.load(GAME, expansions=[{"name": "More", "pieces": {"tile": [card]}}])
        first, *others = (list(course(executor(game), seed)) for executor in EXECUTORS.values())
        assert all(other == first for other in others), card
