name: Kuhn Poker
description: Poker with three cards and one bet.
players: 2

piece types:
  card: {fields: {rank: number}, starts in: deck}
pieces:
  card:
    - {name: Jack, rank: 1}
    - {name: Queen, rank: 2}
    - {name: King, rank: 3}
zones:
  deck: deck
  hand: hand
counters:
  stake: {of: player, start: 1}  # the ante
  chips: {of: player, min: -2}
  moves made: {}

phases:
  setup: "as each player: deal 1 from deck to hand"
  betting:
    turns: players
    actions: [pass, bet]
    until: count of players = 1 or (moves made >= 2 and count of different stake of players = 1)
  showdown: |
    if count of players = 2: reveal hand of players
    let winner be first of players with most sum of rank of its hand
    for each loser in all players - winner: transfer stake of loser from chips of loser to chips of winner

actions:
  pass: |
    add 1 to moves made
    if stake < highest of stake of players: eliminate you
  bet: add 1 to moves made, add 1 to stake

ranking:
  chips: {most: chips}
payoff: score
limits: {moves per game: 3}
