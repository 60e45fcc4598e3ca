# Who wins. Threats have only the reapers that are given. A score is the number of threats survived.

all:
  players: 2
  at: face
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S27 the last one alive plays on, and most threats survived wins
    given:
      - "as each player: fetch [Red, Red] from bag to wounds, set meds to 0"
      - "as seat 1: fetch Spear to gear"
      - fetch Canoe to gear, add 1 to reapers of [Wildlife, Isolation]
    draws: {bag: [Red, Red]}
    expect: [result: {scores: [1, 5], winners: [1], decided by: threats survived}]

  - name: S27 the game ends when everyone is eliminated, and those who fall at one threat are level
    given:
      - "as each player: fetch [Red, Red] from bag to wounds, set meds to 0"
      - add 1 to reapers of Storm
    draws: {bag: [Red, Red]}
    expect: [result: {scores: [2, 2], places: [1, 1]}, not told: "*Fatigue*"]

  - name: S27 S28 the last two fall at the fifth threat, and the better board wins
    given:
      - "as each player: fetch [Red, Red] from bag to wounds, set meds to 0"
      - "as seat 0: return exposure D, fetch [Hunting Bow, Hammock] to gear"
      - "as seat 1: fetch Blue from bag to exposure, fetch [Canoe, Fur Parka] to gear"
      - add 1 to reapers of Sickness
    draws: {bag: [Red, Red]}
    expect:
      - {seat: 0, values: {sum of stars of gear: 5, count of (wounds + exposure): 8}}
      - {seat: 1, values: {sum of stars of gear: 7, count of (wounds + exposure): 11}}
      - told: [seat 0 is eliminated, seat 1 is eliminated]
      - result: {scores: [4, 4], winners: [0]}

  - name: S28 a star breaks a tie
    given: fetch Spear to gear
    expect: [result: {scores: [7, 7], winners: [0], decided by: stars less discs}]

  - name: S28 a wound counts against you
    given: fetch Red from bag to wounds
    expect: [result: {scores: [7, 7], winners: [1], decided by: stars less discs}]

  - name: S28 so does a freeze disc
    given: fetch Blue from bag to exposure
    expect: [result: {scores: [7, 7], winners: [1], decided by: stars less discs}]

  - name: S28 three stars outweigh two wounds
    given: fetch [Spear, Hammock] to gear, fetch [Red, Pink] from bag to wounds
    expect: [result: {scores: [7, 7], winners: [0], decided by: stars less discs}]

  - name: S28 then the tie goes to whoever selected latest in round 1
    players: 3
    at: selection
    given: ["as each player: remove wounds + exposure", remove bag, set compass to seat 1]
    moves:
      - play: [select Clearing, select Campfire, select Campfire]  # seats 1, 2 and 0
      - run: set round to 8
      - play: [select Campfire, select Campfire, select Campfire]  # seats 2, 0 and 1
    expect: [result: {places: [1, 3, 2], decided by: latest in round 1}]
