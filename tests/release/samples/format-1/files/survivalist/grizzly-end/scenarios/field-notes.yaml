# Each field note (G4). With the berry of the clearing, seat 0 has 3 to spend.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you, scatter the berries
    - add 2 to berries

scenarios:
  - name: G4 Healing Moss heals two wounds
    moves: [select Clearing, buy Healing Moss, return Red, return Pink]
    expect: [count of wounds = 2, berries = 2, player: 1]

  - name: G4 Sunny Ledge thaws two discs
    moves:
      - play: [select Clearing, buy Sunny Ledge]
      - play: [return Blue from exposure D, return Blue from exposure E]
    expect: [count of exposure = 2, berries = 2]

  - name: G4 Dry Tinder gives 2 fire
    moves: [select Clearing, buy Dry Tinder]
    expect: [fire = 3, berries = 2]

  - name: G4 Weather Signs shows three fate tiles, and moves a reaper
    given: lay out the fate row, add 1 to reapers of Winter
    moves:
      - play: [select Clearing, buy Weather Signs]
      - look at a fate tile from fate row 1
      - look at a fate tile from fate row 2
      - look at a fate tile from fate row 7
      - choose Storm
    expect: [(count of fate row where you knows it) = 3, reapers of Storm = 1, berries = 2, player: 1]

  - name: G4 Hidden Cache gives three resources
    moves: [select Clearing, buy Hidden Cache]
    expect: [count of backpack = 3, berries = 1]

  - name: G4 Willow Bark gives 5 meds
    moves: [select Clearing, buy Willow Bark]
    expect: [meds = 6, berries = 1]

  - name: G4 Game Trail moves two reapers
    given: add 2 to reapers of Winter
    moves: [select Clearing, buy Game Trail, choose Storm, choose Winter, choose Storm]
    expect: [reapers of Storm = 2, reapers of Winter = 0, berries = 1]

  - name: G4 Secret Pass opens two drop tiles
    given: fetch [Matches, First Aid Kit] to drop zone, return exposure
    moves: [select Clearing, buy Secret Pass, open Matches, open First Aid Kit]
    expect: [fire = 2, meds = 2, berries = 1, drop zone is empty]
