"""A tiny game with hidden hands, an investment that pays late, a payment, and an optional hook."""

from functools import cache

from boardrules.bots import Expert, ask
from tests.tiny import tiny

MARKET = """
name: Market
players: 1-2
piece types:
  card: {abilities: [played], starts in: deck}
pieces:
  card:
    - {name: Ant, copies: 5, played: add 1 to score}
    - {name: Bee, copies: 5, played: add 1 to hives}
    - {name: Cat, copies: 5, played: do nothing}
zones: {deck: deck, hand: hand, played cards: pile}
counters:
  score: {of: player}
  hive(s): {of: player}
costs:
  card(s): {from: hand, paid by: move it to played cards}
actions:
  play <card>:
    choose: {card: hand}
    do: move card to played cards, then trigger played of card
  sell: {cost: 1 card, do: subtract 1 from score}
rules:
  windfall: "after sell: may add 1 to score"
phases:
  setup: "as each player: deal 6 from deck to hand"
  round: {repeat: 3, turns: players, actions: [play, sell]}
  harvest: "as players: add 4 * hives to score"
ranking:
  points: {most: score}
"""
EFFORT = 0.1


@cache
def trained():
    return Expert(effort=EFFORT).trained(tiny(MARKET), 2)


def first_moves(game, bot, text=None):
    """What it opens with when it has a Bee for each turn, so that only `play Bee` is right."""
    states = [game.start(2, seed=seed) for seed in range(30)]
    states = [state for state in states if state.evaluate("count of hand where it is Bee", seat=0) >= 3]
    for state in states if text else ():
        state.run(text, seat=0)
    return {str(ask(bot, state, seed, 0)) for seed, state in enumerate(states)}
