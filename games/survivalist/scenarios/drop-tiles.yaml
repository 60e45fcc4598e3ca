# Each drop tile (S18). Seat 0 goes to the Creek, declines to forage, and opens the tile.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S18 Supply Crate gives the top resource
    given: fetch Supply Crate to drop zone A
    draws: {resource deck: [Fish]}
    moves: [select Creek, select Clearing, decline, open Supply Crate]
    expect: [holds: {backpack: [Fish]}, player: 0]

  - name: S18 Big Crate gives the top two
    given: fetch Big Crate to drop zone A
    draws: {resource deck: [Fish, Hide]}
    moves: [select Creek, select Clearing, decline, open Big Crate]
    expect: [holds: {backpack: [Fish, Hide]}, player: 0]

  - name: S18 Salvage gives the last discard
    given: fetch Salvage to drop zone A, fetch [Fish, Hide] to resource discards
    moves: [select Creek, select Clearing, decline, open Salvage]
    expect: [holds: {backpack: [Hide]}, player: 0]

  - name: S18 Matches give 1 fire
    given: fetch Matches to drop zone A
    moves: [select Creek, select Clearing, decline, open Matches]
    expect:
      - fire = 2
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 Fuel Can gives 2 fire
    given: fetch Fuel Can to drop zone A
    moves: [select Creek, select Clearing, decline, open Fuel Can]
    expect:
      - fire = 3
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 First Aid Kit gives a med
    given: fetch First Aid Kit to drop zone A
    moves: [select Creek, select Clearing, decline, open First Aid Kit]
    expect:
      - meds = 2
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 Bandages heal a wound
    given: fetch Bandages to drop zone A
    moves: [select Creek, select Clearing, decline, open Bandages, return Pink]
    expect: [holds: {wounds: [Red, Cream, Maroon]}, player: 1]

  - name: S18 Blanket thaws two discs
    given: fetch Blanket to drop zone A
    moves:
      - play: [select Creek, select Clearing, decline, open Blanket]
      - play: [return Blue from exposure D, return Blue from exposure E]
    expect: [count of exposure = 2, player: 1]

  - name: S18 Hot Meal can heal
    given: fetch Hot Meal to drop zone A
    moves: [select Creek, select Clearing, decline, open Hot Meal, heal 1, return Red]
    expect: [values: {count of wounds: 3, count of exposure: 4, fire: 1}, player: 1]

  - name: S18 Hot Meal can thaw
    given: fetch Hot Meal to drop zone A
    moves: [select Creek, select Clearing, decline, open Hot Meal, thaw 1, return Blue from exposure D]
    expect: [values: {count of wounds: 4, count of exposure: 3, fire: 1}, player: 1]

  - name: S18 Hot Meal can give fire
    given: fetch Hot Meal to drop zone A
    moves: [select Creek, select Clearing, decline, open Hot Meal, gain 1 fire]
    expect: [values: {count of wounds: 4, count of exposure: 4, fire: 2}, player: 1]

  - name: S18 Radio shows a fate tile to you alone
    given: fetch Radio to drop zone A, lay out the fate row
    moves: [select Creek, select Clearing, decline, open Radio, look at a fate tile from fate row 4]
    expect:
      - {seat: 0, sees: fate row 4, cannot see: fate row - fate row 4}
      - {seat: 1, cannot see: fate row, not told: "*Fate of*"}
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 Flare moves a reaper
    given: fetch Flare to drop zone A, add 2 to reapers of Winter
    moves: [select Creek, select Clearing, decline, open Flare, choose Storm]
    expect:
      - reapers of Winter = 1
      - reapers of Storm = 1
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 Bad Omen places your reaper
    given: fetch Bad Omen to drop zone A
    moves: [select Creek, select Clearing, decline, open Bad Omen, choose Winter]
    expect:
      - reapers of Winter = 1
      - reapers = 0
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S18 Bad Omen does nothing once your reaper is placed
    given: fetch Bad Omen to drop zone A, set reapers to 0
    moves: [select Creek, select Clearing, decline, open Bad Omen]
    expect: [player: 1, sum of reapers of every threat = 0]
