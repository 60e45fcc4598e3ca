- name: may reaches past a full stop
  players: 2
  at: round
  given: fetch Wherry to hand
  moves: [play Wherry, decline]
  expect: score = 0
