"""A small game with one of each kind of word, for tests of the language."""

import pytest

import boardrules
from tests.tiny import tiny

REEF = """\
name: Reef
players: 2-3
options:
  rough: no
enumerations:
  layer: [shallow, deep]
  imprint: [shelled, scaled, flora]
dice:
  d6: 1 to 6
piece types:
  creature:
    fields: {layer: layer, size: number, imprints: list of imprint}
    abilities: [immediate, cycle-out]
    starts in: deck
    active in: biome
pieces:
  creature:
    - {name: Crab, copies: 9, layer: shallow, size: 1, imprints: shelled, immediate: draw 1}
    - {name: Salt and Pepper, layer: deep, size: 2}
    - name: Sailor's Eel
      layer: deep
      size: 3
      text: |
        cycle-out: token scaled
        after draw <n>: gain n
zones:
  deck: {kind: deck, holds: creature, refill: discards}
  discards: {kind: pile, holds: creature}
  hand: {kind: hand, holds: creature}
  biome: {kind: row, size: 3, of: player, holds: creature, fields: {wild: flag}}
counters:
  score: {of: player}
  coin(s): {of: player, start: 3}
  token(s): {of: player, for each: imprint}
variables:
  leader: player
values:
  hand limit: 5
  <imprint> imprint(s): count of imprints of biome where it is imprint
phrases:
  gain <n>: add n to score
  draw <n>: deal n from deck to hand
  discard <card>: move card to discards
  discard <n>: "choose n cards from hand: discard card"
  token <imprint>: add 1 to imprint tokens
  sweep <n> leaf/leaves: gain n
actions:
  play <card> in <slot>:
    choose: {card: hand, slot: biome where it is empty}
    do: move card to slot, then trigger immediate of card
  rest: draw 1
phases:
  setup: "as each player: draw 2"
  round: {repeat: 2, turns: players, actions: [play, rest]}
ranking:
  points: {most: score}
"""


def reef(*expansions):
    return tiny(REEF, *(f"name: Extra {n}\nextends: reef\n{text}" for n, text in enumerate(expansions)))


def parse(text):
    return reef().parse(text)


def mistakes(read, *args):
    with pytest.raises(boardrules.LoadError) as raised:
        read(*args)
    return raised.value.diagnostics


def marked(diagnostic):
    """The text that a diagnostic underlines."""
    return diagnostic.excerpt[diagnostic.column - 1 :][: diagnostic.length]
