# Has each text that format 2 reads differently from format 1, and a sheet under its owner's headings.
format: 2
name: Harbour
players: 2-3
include: [catches.yaml]

enumerations:
  colour: [red, blue]
piece types:
  card:
    fields: {colour: colour, price: number, flavour: text}
    abilities: [played]
    starts in: deck
    active in: quay
pieces:
  card:
    sheet: cards.csv
    columns: {name: Title, copies: Qty, colour: Suit, price: Cost (gold), played: Effect, flavour: Text}
    ignore: [Artist, row Total]
zones:
  deck: {kind: deck, refill: discards}
  discards: pile
  hand: hand
  quay: {kind: area, of: player}
counters:
  score: {of: player}
  flag(s): {of: player, for each: colour}
  chip(s): {of: player, seen by: owner, start: 2, max: 9}
words:
  nouns:
    point(s): score
actions:
  play <card>:
    choose: {card: hand}
    do: move card to quay, then trigger played of card
  fish: draw 1
  bribe: {cost: 1 chip, do: gain limit}
  dredge: move bottom of deck to hand
  tally: "for each red card in hand: gain 1"
  signal: gain red flag
phases:
  setup: "as each player: draw 3"
  round: {repeat: 8, turns: players, actions: [play, fish, bribe, dredge, tally, signal]}
ranking:
  points: {most: score}
