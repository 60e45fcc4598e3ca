"""A quick game of ten equal cards, in which one can be planted."""

from tests.tiny import tiny

NAMES = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen", "Owl", "Yak"]
CONTEST = """
name: Contest
players: 2-3
dice: {die: 1 to 6}
piece types:
  card: {fields: {price: {type: number, default: 0}}, abilities: [played], starts in: deck}
zones:
  deck: deck
  hand: hand
  field: {kind: area, of: player}
counters:
  score: {of: player}
actions:
  play <card>:
    choose: {card: hand where its price = 0}
    do: move card to field, then trigger played of card
phases:
  setup: "as each player: deal 3 from deck to hand"
  round: {repeat: 2, turns: players, actions: play}
  luck: "as each player: roll die, then add that many to score"
ranking:
  points: {most: score}
pieces:
  card:
""" + "".join(f"    - {{name: {name}, played: add 1 to score}}\n" for name in NAMES)
PLANTED = """
name: Planted
extends: Contest
pieces:
  card:
    - {name: Titan, played: add 20 to score}
    - {name: Dodo, played: add 1 to score, price: 1}
    - {name: Plain, played: add 1 to score}
"""


def contest(planted=False):
    lines = "".join(f"{line}\n" for line in PLANTED.splitlines()[-3:])
    return tiny(CONTEST + lines * planted)
