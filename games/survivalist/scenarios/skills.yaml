# Each skill card, with all three of its exchanges (S22).

all:
  players: 2
  at: skills
  given:
    - set compass to you
    - fetch [Red, Red, Red] from bag to wounds
    - fetch [Blue, Blue] from bag to exposure A, fetch [Blue, Blue] from bag to exposure B
    - add 2 to reapers of Winter

scenarios:
  - name: S22 Angler
    given: fetch Angler to secret skill, fetch [Fish, Fish, Cord, Wood] to backpack
    moves:
      - "use Angler (pay 2 Fish: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Angler (pay 1 Cord: gain 1 med)"
      - expect: meds = 1
      - "use Angler (pay 1 Wood: thaw 2)"
      - play: [return Blue from exposure A, return Blue from exposure A]
      - expect: count of exposure = 2
    expect: [backpack is empty, player: 0]

  - name: S22 Woodcutter
    given: fetch Woodcutter to secret skill, fetch [Wood, Wood, Stone, Fish] to backpack
    moves:
      - "use Woodcutter (pay 2 Wood: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Woodcutter (pay 1 Stone: heal 1)"
      - expect: count of wounds = 2
      - "use Woodcutter (pay 1 Fish: thaw 2)"
      - play: [return Blue from exposure A, return Blue from exposure A]
      - expect: count of exposure = 2
    expect: [backpack is empty, player: 0]

  - name: S22 Climber
    given: fetch Climber to secret skill, fetch [Cord, Cord, Stone, Hide] to backpack
    moves:
      - "use Climber (pay 2 Cord: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Climber (pay 1 Stone: gain 1 med)"
      - expect: meds = 1
      - "use Climber (pay 1 Hide: thaw 3)"
      - play: [return Blue from exposure A, return Blue from exposure A]
      - expect: count of exposure = 1
    expect: [backpack is empty, player: 0]

  - name: S22 Mason
    given: fetch Mason to secret skill, fetch [Stone, Stone, Wood, Fish] to backpack
    moves:
      - "use Mason (pay 2 Stone: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Mason (pay 1 Wood: thaw 2)"
      - play: [return Blue from exposure A, return Blue from exposure A]
      - expect: count of exposure = 2
      - "use Mason (pay 1 Fish: heal 2)"
      - expect: count of wounds = 1
    expect: [backpack is empty, player: 0]

  - name: S22 Trapper
    given: fetch Trapper to secret skill, fetch [Hide, Cord, Fish, Wood] to backpack
    moves:
      - "use Trapper (pay 1 Hide + 1 Cord: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Trapper (pay 1 Fish: move 1 reaper)"
      - play: [choose Storm]
      - expect: reapers of Storm = 1
      - "use Trapper (pay 1 Wood: heal 2)"
      - expect: count of wounds = 1
    expect: [backpack is empty, player: 0]

  - name: S22 Medic
    given: fetch Medic to secret skill, fetch [Fish, Hide, Cord, Wood] to backpack
    moves:
      - "use Medic (pay 1 Fish + 1 Hide: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Medic (pay 1 Cord: heal 2)"
      - expect: count of wounds = 1
      - "use Medic (pay 1 Wood: gain 1 med)"
      - expect: meds = 1
    expect: [backpack is empty, player: 0]

  - name: S22 Scout
    given: fetch Scout to secret skill, fetch [Wood, Stone, Cord, Fish] to backpack
    moves:
      - "use Scout (pay 1 Wood + 1 Stone: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Scout (pay 1 Cord: move 1 reaper)"
      - choose Storm
      - expect: reapers of Storm = 1
      - "use Scout (pay 1 Fish: heal 1)"
      - expect: count of wounds = 2
    expect: [backpack is empty, player: 0]

  - name: S22 Scavenger
    given: fetch Scavenger to secret skill, fetch [Wood, Wood, Wood, Wood, Wood] to backpack
    moves:
      - "use Scavenger (pay 3 resources: gain 1 lucky break)"
      - expect: lucky breaks = 1
      - "use Scavenger (pay 1 resource: heal 1)"
      - expect: count of wounds = 2
      - "use Scavenger (pay 1 resource: thaw 1)"
      - return Blue from exposure A
      - expect: count of exposure = 3
    expect: [backpack is empty, player: 0]
