# Luring predators in round 9. Nobody has a kit here. A bear costs 2 berries, and a boar 1.

all:
  players: 2
  at: skills
  given: set compass to you

scenarios:
  - name: G5 after the exchanges, a predator is bought and put on any threat
    given: fetch Angler to secret skill, fetch Cord to backpack, add 3 to berries
    moves:
      - {only: ["use Angler (pay 1 Cord: gain 1 med)", done], play: done}
      - {only: [lure Bear, lure Boar, done], play: lure Bear}
      - legal: [choose Hunger, choose Wildlife, choose Storm, choose Fatigue]
      - legal: [choose Sickness, choose Isolation, choose Winter]
      - choose Storm
    expect: [holds: {lair of Storm: [Bear]}, berries = 1, only: [lure Boar, done]]

  - name: G5 only a predator that you can pay for is offered
    given: add 1 to berries
    expect: [only: [lure Boar, done]]

  - name: G5 other text cannot lure a predator that you cannot pay for
    given: add 1 to berries
    moves: [run: lure grizzly end card where it is Bear]
    expect:
      - count of grizzly end card = 3
      - berries = 1
      - play: done

  - name: G5 you may buy several, while the card has any
    given: "as each player: add 9 to berries"
    moves:
      - play: [lure Boar, choose Winter, lure Boar, choose Winter]
      - {only: [lure Bear, done], play: done}
    expect: [player: 1, values: {berries of players: [7, 9]}, only: [lure Bear, done]]

  - name: G5 G6 a predator strikes whoever placed it, even at a threat with no reapers
    given: [add 2 to berries, "as seat 1: fetch Fish Trap to gear"]
    draws: {bag: [Red, Pink, Cream, Maroon]}
    moves: [lure Bear, choose Hunger]
    expect:
      - holds: {wounds: [Red, Pink, Cream, Maroon], wounds of seat 1: []}
      - play: move Blue to exposure A
