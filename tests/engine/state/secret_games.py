"""Generates tiny games that keep secrets in variables, delays, counters and hooks in hidden zones."""

import random

from tests.tiny import tiny

GAME = """
name: Generated
players: 2
piece types: {card: {fields: {rank: number}, starts in: deck, active in: hand}}
pieces:
  card:
    - {name: Ant, rank: 1, copies: 2}
    - {name: Bat, rank: 2, text: "%(hook)s"}
    - {name: Cod, rank: 0}
zones: {deck: deck, hand: hand, table: area, sack: bag, row: {kind: row, size: 2, seen by: nobody}}
dice: {coin: 0 to 1}
counters: {points: {of: player}, hoard: {of: player, seen by: owner, max: 2}}
variables: {marked: card}
actions: {wait: do nothing}
phases:
  setup: "%(setup)s"
%(steps)s"""

SETUPS = (
    "as each player: deal 1 from deck to hand",
    "deal 2 from deck to hand of seat 0, then deal 1 from deck to hand of seat 1",
    "deal 1 from deck to table, then deal 1 from deck to hand of seat 0",
    "deal 2 from deck to table, then set marked to first of table",
)
HOOKS = (
    "",
    "after anyone's wait: may add 1 to points",
    "after wait: add 1 to hoard",
    "instead of an opponent's wait: may move this card to table",
    "after anyone's wait while in sack: add 1 to points of seat 0",
)
MOVEMENTS = (
    "deal 1 from deck to hand",
    "shuffle hand into deck",
    "shuffle table into deck, then deal 1 from deck to hand",
    "move table to hand",
    "choose card from hand: move card to sack",
    "choose card from hand: move card to table",
    "choose card from hand: move card to hand of player after you",
    "choose card from hand: put card under deck",
    "choose card from hand: reveal card",
    "choose card from hand of player after you: move card to hand",
    "look at top of deck",
    "look at hand of player after you",
    "swap hand with hand of player after you",
    "choose card from hand: move card to row",
)
VARIABLES = (
    "choose card from table: set marked to card",
    "choose card from hand: set marked to card",
    "set marked to first of table, then shuffle table into deck, then deal 1 from deck to hand",
    "if marked is in hand: add 1 to points",
    "move marked to table",
    "reveal marked",
)
DELAYS = (
    "choose card from hand: at end of turn: move card to table",
    "choose card from hand: next time after anyone's wait: reveal card",
    "choose card from table:\\n  at end of turn: move card to sack\\n  shuffle table into deck",
    "at end of turn: set hoard to sum of rank of hand",
)
COUNTERS = (
    "in secret: choose n from 0 to 2: set hoard to n",
    "in secret: set hoard to a roll of coin",
    "set hoard to sum of rank of hand",
    "if hoard > 0: add 1 to points",
    "may: if hand has Ant: add 1 to hoard",
    "in secret: may add 1 to hoard",
)
KINDS = (MOVEMENTS, MOVEMENTS, VARIABLES, DELAYS, COUNTERS)


def secret_game_text(seed):
    """A set-up, a hook on one card, and three turns that each do something of a different kind."""
    chooser = random.Random(seed)
    texts = [chooser.choice(kind) for kind in chooser.sample(KINDS, 3)]
    steps = "".join(
        f'  step{number}: {{turns: "[seat {chooser.randrange(2)}]", do: "{text}", actions: wait}}\n'
        for number, text in enumerate(texts)
    )
    return GAME % {"hook": chooser.choice(HOOKS), "setup": chooser.choice(SETUPS), "steps": steps}


def secret_game(seed):
    return tiny(secret_game_text(seed))
