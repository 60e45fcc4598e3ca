# Airdrops and the two camps. You start with one wound of each colour, and with exposure D and E full.
# The board has only what is given. Seat 1 mostly waits at the clearing, so `player: 1` means that seat 0 is done.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S18 tiles are opened one at a time, up to the number, and do not shift
    given: fetch [Matches, Bandages, First Aid Kit] to drop zone
    draws: {bag: [Yellow]}
    moves:
      - play: [select Lookout, select Clearing, decline, open Bandages]
      - holds: {drop discards: []}
      - return Red
      - holds: {drop discards: [Bandages], drop zone A: [Matches], drop zone B: [], drop zone C: [First Aid Kit]}
      - only: [open Matches, open First Aid Kit, done]
      - open Matches
    expect: [player: 1, holds: {drop zone: [First Aid Kit]}]

  - name: S18 one freeze disc bars a letter, for its player alone
    given: fetch [Matches, Bandages, First Aid Kit, Radio, Flare] to drop zone
    draws: {bag: [Blue]}
    moves:
      - play: [select Lookout, select Creek, move Blue to exposure B, decline]
      - only: [open Matches, open First Aid Kit, done]
      - play: [done, decline]
      - {player: 1, only: [open Matches, open Bandages, open First Aid Kit, done]}

  - name: S18 the bar is checked at each pick
    given: fetch Blanket to drop zone A, fetch Radio to drop zone D, fetch Flare to drop zone E
    draws: {bag: [Yellow]}
    moves:
      - play: [select Lookout, select Clearing, decline]
      - only: [open Blanket, done]
      - play: [open Blanket, return Blue from exposure E, return Blue from exposure E]
      - only: [open Flare, done]

  - name: S19 the campfire returns 1 wound and 3 freeze discs of your choice, and gives nothing else
    given: lay out the supplies
    moves:
      - play: [select Campfire, select Clearing]
      - expect: count of bag = 46
      - only: [return Red, return Pink, return Cream, return Maroon]
      - play: [return Pink, return Blue from exposure E, return Blue from exposure D, return Blue from exposure D]
    expect:
      - player: 1
      - holds: {wounds: [Red, Cream, Maroon], exposure D: [], exposure E: [Blue], backpack: [], drop discards: []}
      - count of bag = 50

  - name: S19 the clearing returns 2 wounds and 1 freeze disc of your choice, and gives nothing else
    given: lay out the supplies
    moves:
      - play: [select Clearing, select Clearing]
      - expect: count of bag = 46
      - only: [return Red, return Pink, return Cream, return Maroon]
      - play: [return Red, return Cream, return Blue from exposure E]
    expect:
      - player: 1
      - holds: {wounds: [Pink, Maroon], exposure D: [Blue, Blue], exposure E: [Blue], backpack: [], drop discards: []}
      - count of bag = 49

  - name: S19 you return as many as you can
    given: return wounds, return exposure D, return first of exposure E
    moves: [select Campfire, select Clearing]
    expect: [player: 1, count of exposure = 0]
