- name: a soak thaws two discs and gives a fire
  players: 2
  at: resolution
  given: |
    move tent to Hot Spring
    as opponents: move tent to Campfire
    repeat 2 times: fetch Blue from bag to exposure E
  draws: {bag: [Yellow]}
  moves:
    - use Hot Spring (soak)
  expect: [fire = 1, exposure is empty]

- name: with Grizzly End, the first visitor picks its berry
  players: 2
  with: grizzly-end
  moves:
    - expect: berries of Hot Spring = 1
    - select Hot Spring
  expect: [berries of Hot Spring = 0, sum of berries of players = 1]
