"""A game that keeps something in every part of a position, for the tests of saves, pickles and resampling."""

import random

from tests.tiny import tiny

VOYAGE = """
name: Voyage
players: 2-3
options:
  legs: {default: 2}
enumerations:
  good: [silk, salt]
piece types:
  card:
    fields: {rank: number}
    abilities: [played]
    starts in: deck
    active in: table
  ship: {owned: yes, starts in: dock}
pieces:
  card:
    - {name: Gull, rank: 1, copies: 4, played: draw 1 or gain 1}
    - {name: Spyglass, rank: 2, copies: 2, played: "look at top 2 of deck, then look at hand of player after you"}
    - name: Wind
      rank: 3
      copies: 2
      played: |
        let boost be count of hand
        until end of your next turn: after gain: add boost to fame
    - {name: Omen, rank: 4, copies: 2, played: "next time instead of draw <n>: draw n + 1"}
    - {name: Thief, rank: 5, copies: 2, played: "choose card from hand of player after you: put card under deck"}
    - {name: Parrot, rank: 6, copies: 2, text: "after anyone's draw once a leg: may gain 1"}
    - name: Ambush
      rank: 7
      copies: 2
      text: "after an opponent's gain while in hand: may move this card to discards, then gain 2"
    - {name: Tide, rank: 8, played: give you an extra turn}
  ship:
    - {name: Sloop}
zones:
  deck: {kind: deck, refill: discards}
  discards: pile
  hand: hand
  table: {kind: area, of: player}
  dock: {kind: area, of: player, holds: ship}
  hold: {kind: area, of: ship}
  market: {kind: row, size: 2, refill: {from: deck, when: at once}}
  reef: {kind: row, size: 2, seen by: nobody}
counters:
  score: {of: player}
  fame: {of: player}
  crate(s): {of: player, for each: good, supply: 6, start: 1}
  damage: {of: ship}
  offer: {of: player, seen by: owner, max: 2}
variables:
  captain: player
  prize: card
dice:
  wave: [0, 1, 1, 2]
phrases:
  draw <n>: deal n from deck to hand
  gain <n>: add n to score
costs:
  card(s): {from: hand, paid by: move it to discards}
rules: |
  instead of paying silk crates: may pay 1 card
actions:
  play <card>:
    choose: {card: hand}
    do: move card to table, then trigger played of card
  buy <card>:
    choose: {card: market}
    cost: 1 silk crate
    do: move card to hand
  sail: |
    roll wave
    add that many to damage of first of dock
    choose card from reef: look at card, then set prize to card
    may choose card from hand: move card to hold of first of dock
    draw 1
  bid <n>:
    choose: {n: 0 to 2}
    secret: yes
    do: set offer to n
  stash <card>:
    choose: {card: hand}
    do: move card to discards, then gain rank of card
  trade <good>: add 1 to good crates
phases:
  setup: |
    as each player: draw 3
    refill market
    fill reef from deck
    set captain to a random one of players
  leg:
    repeat: legs
    phases:
      auction: {turns: players, sealed: yes, actions: [bid, stash]}
      sailing:
        turns: players from captain
        actions: [play, buy, sail]
        take: up to 2
      port <good>:
        for each: every good
        turns: "[captain]"
        actions: trade
      handover: set captain to first of players with most its offer
ranking:
  points: {most: score}
  renown: {most: fame}
"""


def voyage_states(seed, players=2, **settings):
    """A copy of the state at each step of a seeded random game, its end included."""
    state, dice = tiny(VOYAGE).start(players, seed=seed, **settings), random.Random(seed)
    yield state.copy()
    while not state.is_over:
        moves = state.legal_moves()
        state.play(moves[int(dice.random() * len(moves))])
        yield state.copy()


def sample_state():
    """The state that samples/format-1.json holds: in the middle of an effect, with something under every key.

    `python -m tests.api.voyage` prints its save. Once a format is released, its sample must never change.
    """
    given = "as each player: fetch Wind to hand, fetch Gull to hand\nfetch Parrot to table"
    state = tiny(VOYAGE).start(2, seed=11, at="sailing", given=given + ", fetch Tide to reef, set captain to you")
    state.force("deck", ["Gull", "Gull"])
    state.force("wave", [2, 1])
    state.run("let card be first of table\nnext time sail: move card to hand", seat=0)
    state.run("draw 1, then look at reef 1", seat=1)
    for move in ("Parrot: gain 1", "decline", "play Wind", "done"):
        state.play(move)
    state.run("fetch Omen to table, move table to hand", seat=1)
    state.play("play Gull")
    return state


if __name__ == "__main__":
    print(sample_state().save(), end="")
