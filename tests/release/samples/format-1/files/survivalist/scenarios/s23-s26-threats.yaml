# Round 10. Threats have only the reapers that are given. A score is the number of threats survived.

all:
  players: 2
  at: face
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S23 everyone faces each threat in track order, from a compass that passes
    players: 3
    given: "as each player: gain 1 lucky break"  # so that everyone is asked
    moves:
      - {expect: threat is Hunger, player: 0, play: decline}
      - {player: 1, play: decline}
      - {player: 2, play: decline}
      - {expect: threat is Wildlife, player: 1, play: decline}
      - {player: 2, play: decline}
      - {player: 0, play: decline}
      - {expect: threat is Storm, player: 2, play: decline}
      - {player: 0, play: decline}
      - {player: 1, play: decline}
      - {expect: threat is Fatigue, player: 0, play: decline}
      - {player: 1, play: decline}
      - {player: 2, play: decline}
      - {expect: threat is Sickness, player: 1, play: decline}
      - {player: 2, play: decline}
      - {player: 0, play: decline}
      - {expect: threat is Isolation, player: 2, play: decline}
      - {player: 0, play: decline}
      - {player: 1, play: decline}
      - {expect: threat is Winter, player: 0, play: decline}
      - {player: 1, play: decline}
      - {player: 2, play: decline}
    expect: [result: {scores: [7, 7, 7]}]

  - name: S23 the compass and the turns pass over the eliminated
    players: 3
    given:
      - "as each player: gain 1 lucky break"
      - "as seat 1: fetch [Red, Red] from bag to wounds, set meds to 0"
      - add 1 to reapers of Hunger
    draws: {bag: [Yellow, Yellow, Red, Yellow, Yellow]}
    moves:
      - play: [decline, decline, decline]
      - expect: [seat 1 is eliminated, compass is seat 2]
      - {expect: threat is Wildlife, player: 2, play: decline}
      - {expect: threat is Wildlife, player: 0, play: decline}
      - {expect: threat is Storm, player: 0, play: decline}
      - {expect: threat is Storm, player: 2}

  - name: S24 an item protects its holder from its threats, and is not used up
    given: fetch Hunting Bow to gear, add 1 to reapers of [Hunger, Wildlife, Storm]
    draws: {bag: [Red, Red, Pink, Pink, Cream, Cream, Maroon, Maroon]}
    expect:
      - {seat: 0, values: {red wounds: 1, pink wounds: 1, cream wounds: 3, maroon wounds: 1}}
      - {seat: 1, values: {red wounds: 3, pink wounds: 3, cream wounds: 1, maroon wounds: 3}}
      - holds: {gear: [Hunting Bow]}
      - player: nobody

  - name: S25 a lucky break is discarded to skip one threat
    given: gain 1 lucky break, add 1 to reapers of [Hunger, Wildlife]
    draws: {bag: [Yellow, Yellow, Red, Red, Red, Red]}
    moves:
      - only: ["pay 1 lucky break: skip Hunger", decline]
      - expect: count of bag = 46  # nothing is drawn yet
      - "pay 1 lucky break: skip Hunger"
    expect: [lucky breaks = 0, red wounds = 3, result: {scores: [7, 7]}]

  - name: S25 a protected player is not asked for a lucky break
    given: gain 1 lucky break, fetch Hunting Bow to gear
    moves:
      - {expect: threat is Storm, player: 0, play: decline}
      - {expect: threat is Fatigue, player: 0, play: decline}
      - {expect: threat is Sickness, player: 0, play: decline}
      - {expect: threat is Isolation, player: 0, play: decline}
      - {expect: threat is Winter, player: 0, play: decline}
    expect: [player: nobody]

  - name: S26 you draw 2 discs for each reaper
    given: [add 3 to reapers of Hunger, "as seat 1: fetch Fish Trap to gear"]
    draws: {bag: [Red, Pink, Yellow, Cream, Blue, Maroon, Red]}
    moves: [move Blue to exposure A]
    expect: [player: nobody, count of wounds = 8, count of exposure = 5]

  - name: S26 a disc that would knock you out eliminates you
    given: fetch [Red, Red] from bag to wounds, add 1 to reapers of Hunger
    draws: {bag: [Red, Yellow, Yellow]}
    moves: [decline]
    expect: [you are eliminated, red wounds = 3, result: {scores: [0, 7]}]

  - name: S26 unless you spend a med
    given: fetch [Red, Red] from bag to wounds, add 1 to reapers of Hunger
    draws: {bag: [Red, Yellow, Yellow, Yellow, Yellow]}
    moves: ["pay 1 med: draw a disc"]
    expect: [you are not eliminated, red wounds = 3, result: {scores: [7, 7]}]
