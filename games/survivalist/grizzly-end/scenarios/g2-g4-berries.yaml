# Berries and the field guide, who starts at the clearing. The board is bare but for what is given.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you, scatter the berries

scenarios:
  - name: G2 berries never grow back
    given: "as each player: return wounds + exposure"  # so that the campfire takes no choices
    moves: [select Campfire, select Campfire, select Campfire, select Campfire]
    expect: [values: {round: 3, berries of Campfire: 0, berries of players: [1, 0]}]

  - name: G3 a berry is taken on selecting, and the risk is drawn as usual
    draws: {bag: [Red]}
    moves:
      - select Lookout
      - values: {berries: 1, berries of Lookout: 0, sum of berries of every space: 10}
      - select Creek
    expect: [red wounds = 2, player: 0]

  - name: G3 only the first visitor of a round takes one
    given: [add 2 to berries of Campfire, "as each player: return wounds + exposure"]
    moves:
      - play: [select Campfire, select Campfire]
      - values: {berries of players: [1, 0]}
      - play: [select Campfire, select Campfire]
      - values: {berries of players: [1, 1]}

  - name: G3 a berry is kept if you pass out
    given: fetch [Red, Red] from bag to wounds, set meds to 0
    draws: {bag: [Red]}
    moves: [select Lookout, select Creek]
    expect: [player: 1, berries = 1]

  - name: G3 a berry can be spent at once
    moves: [select Clearing]
    expect: [only: [buy Healing Moss, buy Sunny Ledge, buy Dry Tinder, buy Weather Signs, decline]]

  - name: G4 one note is paid for, resolved at once and removed
    given: add 3 to berries
    moves: [select Clearing, buy Willow Bark]
    expect:
      - values: {berries: 2, meds: 6, field guide: Campfire}
      - holds: {box: [Willow Bark]}
      - {player: 1, phase: selection}

  - name: G4 other text cannot buy a note that you cannot pay for
    moves: [run: buy open notes where it is Willow Bark]
    expect: [count of open notes = 8, meds = 1, field guide is Clearing]

  - name: G4 the space still does its own work
    moves:
      - play: [select Clearing, buy Dry Tinder, select Creek, decline]
      - play: [return Red, return Pink, return Blue from exposure E]
    expect: [count of wounds = 2, count of exposure = 3]

  - name: G4 notes are sold only where the guide is
    given: add 3 to berries
    moves: [select Campfire]
    expect: [player: 1, berries = 4]

  - name: G4 the guide stays until someone buys
    players: 3
    given: add 1 to berries of seat 1
    moves: [select Clearing, decline, expect: field guide is Clearing, select Clearing]
    expect: [only: [buy Healing Moss, buy Sunny Ledge, buy Dry Tinder, buy Weather Signs, decline]]

  - name: G4 the guide moves after a purchase, so the next player may buy too
    moves:
      - play: [select Clearing, buy Dry Tinder, select Campfire]
      - only: [buy Healing Moss, buy Sunny Ledge, buy Weather Signs, decline]
      - play: [buy Healing Moss, return Red, return Pink]
    expect: [holds: {box: [Dry Tinder, Healing Moss]}, field guide is Clearing, player: 1]

  - name: G4 S15 the backpack limit also ends a turn of selecting
    given: add 1 to berries, fetch [Hide, Hide, Hide] to backpack
    moves: [select Clearing, buy Hidden Cache, expect: count of backpack = 6, discard Hide]
    expect: [player: 1, count of backpack = 5]
