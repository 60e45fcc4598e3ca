all:
  players: 2
  at: round
scenarios:
  - name: a full stop ends the reach of may
    given: fetch Skiff to hand
    moves: [play Skiff, decline]
    expect: [score = 2, count of hand = 0]

  - name: an adjective in a loop picks its cards
    given: fetch Skiff to hand, fetch Pirate to hand, fetch Barge to hand
    moves: [tally]
    expect: score = 2

  - name: a counted noun with no number is one
    given: set red flags to 3
    moves: [signal]
    expect: [red flags = 4, score = 0]

  - name: the bottom of a shuffled deck is drawn
    moves: [dredge]
    expect: count of hand = 1

  - name: a secret cost is paid without asking, and digits are a number
    moves: [bribe]
    expect: [player: 1, chips = 1, score = 3]
