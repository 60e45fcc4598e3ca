# Every key of format 1. Later releases must still read this file as it stands.

format: 1
all:
  players: 2
scenarios:
  - name: a whole game
    seed: 3
    options: {prize: 5}
    draws: {deck: [Apple, Pear, Bell, Dud], d6: [4]}
    moves:
      - holds: {hand: [Pear, Apple]}
      - {seat: 1, sees: [hand, savings], cannot see: [hand of seat 0, savings of seat 0], not told: "*Pear*"}
      - {player: 0, phase: round, only: [roll, play Apple, play Pear], legal: play *, illegal: play Bell}
      - play Pear
      - expect: score = 5
      - play Dud
      - error: nobody is in debt
      - draws: {d6: [2]}
      - play: [roll, play Apple]
      - {run: gain 1, seat: 1}
      - roll
    expect:
      - score = 6
      - {seat: 1, expect: score = 7, told: [Pear triggers *, Apple triggers *]}
      - values: {score of players: [6, 7], any of hand: no}
      - happened: [chance picks Bell, chance picks Dud]
      - player: nobody
      - result: {scores: [6, 7], places: [2, 1], winners: 1, decided by: points}

  - name: an arranged position, with an expansion
    with: {name: Plums, pieces: {ticket: [{name: Plum, played: gain 9}]}}
    at: round
    given: [set score to 2, fetch Plum to hand]
    moves: [play Plum]
    expect: score = 11
