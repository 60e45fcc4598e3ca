# Round 9. Nobody has a kit here: only the skill, resources and fire that are given.

all:
  players: 2
  at: skills
  given: set compass to you

scenarios:
  - name: S22 skills are revealed in turn from the compass
    players: 3
    given:
      - "as each player: deal 1 from skill deck to secret skill, gain 4 fire"
      - set compass to seat 2
    moves:
      - {player: 2, values: {each count of revealed skill of it over players: [0, 0, 1]}, play: done}
      - {player: 0, values: {each count of revealed skill of it over players: [1, 0, 1]}, play: done}
      - {player: 1, values: {each count of revealed skill of it over players: [1, 1, 1]}, play: done}

  - name: S22 a revealed skill is seen by all, and the next is still secret
    given: "as each player: deal 1 from skill deck to secret skill, gain 4 fire"
    expect:
      - {seat: 1, sees: revealed skill of seat 0}
      - {seat: 0, cannot see: secret skill of seat 1}
      - player: 0

  - name: S22 each exchange is made at most once, in any order
    given: fetch Angler to secret skill, fetch [Fish, Fish, Fish, Cord, Cord] to backpack
    moves:
      - only: ["use Angler (pay 2 Fish: gain 1 lucky break)", "use Angler (pay 1 Cord: gain 1 med)", done]
      - "use Angler (pay 1 Cord: gain 1 med)"
      - only: ["use Angler (pay 2 Fish: gain 1 lucky break)", done]
      - "use Angler (pay 2 Fish: gain 1 lucky break)"
    expect: [meds = 1, lucky breaks = 1, holds: {backpack: [Fish, Cord]}, phase: the ordeal, player: 0]

  - name: S22 exchanges are optional
    given: fetch Angler to secret skill, fetch Cord to backpack
    moves: [done]
    expect: [meds = 0, holds: {backpack: [Cord]}]

  - name: S22 S17 fire stands in for a named resource
    given: fetch Angler to secret skill, fetch Fish to backpack, gain 2 fire
    moves: ["use Angler (pay 2 Fish: gain 1 lucky break)", pay 2 fire instead of 1 Fish]
    expect: [lucky breaks = 1, fire = 0, backpack is empty, player: 0]

  - name: S22 S17 fire stands in for any resource
    given: fetch Scavenger to secret skill, fetch [Hide, Hide] to backpack, gain 2 fire
    moves: ["use Scavenger (pay 3 resources: gain 1 lucky break)", pay 2 fire instead of 1 resource]
    expect: [lucky breaks = 1, fire = 0, backpack is empty, player: 0]
