# Set-up. Each of these is a new game.

- name: G1 the base game is set up as ever
  players: 3
  expect:
    - values: {count of ridge: 4, count of drop zone: 5, count of items on offer: 5, count of fate row: 7}
    - values: {count of bag: 69, fire: 1, meds: 1, count of wounds: 4}

- name: G1 the card, the notes and the guide for two
  players: 2
  expect:
    - holds: {grizzly end card: [Bear, Boar, Boar]}
    - values: {count of open notes: 8, field guide: Clearing}
    - none of note in open notes where note is not face up

- name: G1 the card, the notes and the guide for three
  players: 3
  expect:
    - holds: {grizzly end card: [Bear, Boar, Boar]}
    - values: {count of open notes: 8, field guide: Clearing}
    - none of note in open notes where note is not face up

- name: G1 the card, the notes and the guide for four
  players: 4
  expect:
    - holds: {grizzly end card: [Bear, Bear, Boar, Boar, Boar]}
    - values: {count of open notes: 8, field guide: Clearing}
    - none of note in open notes where note is not face up

- name: G1 the card, the notes and the guide for six
  players: 6
  expect:
    - holds: {grizzly end card: [Bear, Bear, Boar, Boar, Boar]}
    - values: {count of open notes: 8, field guide: Clearing}
    - none of note in open notes where note is not face up

- name: G2 every space has one berry, and the players have none
  players: 3
  expect: [values: {berries of every space: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], berries of players: [0, 0, 0]}]

- name: G2 so has a space of an expansion that applies earlier
  players: 2
  with:
    - {name: A Cave, extends: survivalist, zones: {spaces: {slots: [{name: Cave, action: heal 1}]}}}
  moves: [expect: sum of berries of every space = 12, select Cave]
  expect: [berries of compass = 1, berries of Cave = 0]

- name: G2 so has a space of an expansion that applies later
  players: 2
  with:
    - {name: Yonder Cave, extends: survivalist, zones: {spaces: {slots: [{name: Cave, action: heal 1}]}}}
  moves: [expect: sum of berries of every space = 12, select Cave]
  expect: [berries of compass = 1, berries of Cave = 0]
