# The values that our advice to the bots is made of.

- name: the dangers are the threats that you have no protection against and have yet to survive
  players: 2
  at: face
  given:
    - set compass to you, fetch Canoe to gear, gain 1 lucky break
    - 'as seat 1: fetch Fish Trap to gear'
  expect:
    - player: 0
    - values: {dangers: [Wildlife, Storm, Fatigue, Sickness, Winter], other prospects: 0}
