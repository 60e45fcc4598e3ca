name: Market
description: A game that stops in the middle of payments, hooks and sealed turns, so that it can be saved there.
players: 2-3

piece types:
  card: {fields: {rank: number}, starts in: deck, active in: stall}
pieces:
  card:
    - {name: Apple, rank: 1, copies: 8}
    - {name: Pear, rank: 2, copies: 8}
    - {name: Scales, rank: 3, copies: 6, text: "after earn <n>: may add n to coins"}
    - {name: Purse, rank: 0, copies: 6, text: "instead of paying coins: may pay 1 card"}
zones:
  deck: deck
  hand: hand
  stall: {kind: area, of: player}
  offer: {kind: area, of: player, seen by: owner}
  waste: pile
counters:
  coin(s): {of: player}
  score: {of: player}
costs:
  card(s): {from: hand, paid by: move it to waste}

phrases:
  earn <n>: add n to score
  take a card: move top of deck to hand
actions:
  show <card>: {choose: {card: hand}, do: move card to stall}
  feast: {cost: 2 cards, do: earn 3}
  buy: {cost: 1 coin, do: earn 2}
  invest: |
    until your next turn: after an opponent's earn <n>: may add 1 to coins
    next time instead of earn <n>: may earn n + 1
  wait: earn 1
  bid <card>: {choose: {card: hand}, secret: yes, do: move card to offer}
phases:
  setup: |
    shuffle deck
    as players: repeat 4 times: take a card
    as players: add 2 to coins
  round:
    repeat: 4
    phases:
      supply: "as players: take a card"
      trading: {turns: players, actions: [show, feast, buy, invest, wait]}
      bidding: {turns: players, sealed: yes, actions: [bid, wait]}
      settling: |
        as players:
          add sum of rank of offer to score
          move offer to waste
ranking:
  points: {most: score}
