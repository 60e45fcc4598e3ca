# Predators in round 10. Threats have only the reapers that are given, and a Fish Trap keeps seat 1 safe from Hunger.

all:
  players: 2
  at: face
  given:
    - "as each player: take your kit"
    - set compass to you
    - "as seat 1: fetch Fish Trap to gear"

scenarios:
  - name: G6 a Bear draws six discs
    given: fetch Bear to lair of Hunger
    draws: {bag: [Yellow, Yellow, Yellow, Yellow, Yellow, Yellow, Yellow]}
    expect: [holds: {box: [Yellow, Yellow, Yellow, Yellow, Yellow, Yellow]}, meds = 1]

  - name: G6 a Boar takes a med and draws one disc
    given: fetch Boar to lair of Hunger
    draws: {bag: [Yellow, Yellow]}
    expect: [holds: {box: [Yellow]}, meds = 0]

  - name: G5 G6 penalties add up
    given: fetch [Bear, Boar] to lair of Hunger, gain 1 med
    draws: {bag: [Yellow, Yellow, Yellow, Yellow, Yellow, Yellow, Yellow, Yellow, Yellow]}
    expect: [count of box = 6 + 1, meds = 1]

  - name: G6 protection ignores reapers and predators
    given: fetch Bear to lair of Hunger, add 2 to reapers of Hunger, fetch Canoe to gear
    expect: [player: nobody, count of bag = 46]  # as many as after set-up

  - name: G6 the reapers come first, and then the penalty
    given: fetch Boar to lair of Hunger, add 1 to reapers of Hunger
    draws: {bag: [Red, Blue, Pink]}
    moves: [expect: meds = 1, move Blue to exposure A]
    expect: [meds = 0, pink wounds = 2, result: {scores: [7, 7]}]

  - name: G6 a lucky break skips the predators
    given: fetch Bear to lair of Hunger, gain 1 lucky break
    moves: ["pay 1 lucky break: skip Hunger"]
    expect: [result: {scores: [7, 7]}, count of bag = 46]

  - name: G6 a player whom the reapers eliminate suffers no penalty
    given: fetch Boar to lair of Hunger, add 1 to reapers of Hunger, fetch [Red, Red] from bag to wounds
    draws: {bag: [Red, Pink]}
    moves: [decline]
    expect: [result: {scores: [0, 7]}, meds = 1, pink wounds = 1]

  - name: G6 the discs of a penalty can eliminate you
    given: fetch Bear to lair of Hunger, fetch [Red, Red] from bag to wounds
    draws: {bag: [Red]}
    moves: [decline]
    expect: [result: {scores: [0, 7]}]

  - name: G6 meds answer the discs of a penalty
    given: fetch Bear to lair of Hunger, fetch [Red, Red] from bag to wounds
    draws: {bag: [Red, Yellow, Yellow, Yellow, Yellow, Yellow, Yellow]}
    moves: ["pay 1 med: draw a disc"]
    expect: [result: {scores: [7, 7]}]

  - name: G7 ties are broken as before
    given: fetch Thorn Fence to gear, add 5 to berries of seat 1  # two stars against one
    expect: [result: {scores: [7, 7], winners: [0], decided by: stars less discs}]

  - name: G7 berries count for nothing
    given: fetch Spear to gear, add 5 to berries  # one star each
    expect: [result: {places: [1, 1]}]
