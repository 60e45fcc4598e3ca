# Drawing discs, passing out and meds. You start with one wound of each colour, and with exposure D and E full.
# The board has only what is given. Seat 1 mostly waits at the clearing, so `player: 1` means that seat 0 is done.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S10 a space draws its number of discs, and four colours wound
    draws: {bag: [Pink, Cream, Maroon, Red]}
    moves: [select Deep Woods, select Clearing]
    expect: [holds: {wounds: [Red, Pink, Pink, Cream, Cream, Maroon, Maroon]}, player: 0]

  - name: S10 yellow does nothing and leaves the game
    draws: {bag: [Yellow]}
    moves: [select Lookout, select Clearing]
    expect: [holds: {box: [Yellow]}, count of wounds = 4, count of exposure = 4, player: 0]

  - name: S10 discs come one at a time, and you choose a letter with room
    draws: {bag: [Blue, Blue, Blue]}
    moves:
      - expect: count of bag = 46
      - play: [select Deep Woods, select Clearing]
      - expect: count of bag = 45
      - play: [move Blue to exposure B, move Blue to exposure B]
      - only: [move Blue to exposure A, move Blue to exposure C]
      - move Blue to exposure A
    expect: [holds: {exposure A: [Blue], exposure B: [Blue, Blue], exposure C: []}, count of exposure = 7, player: 0]

  - name: S10 S20 an empty bag ends a draw
    given: remove bag, then create Red in bag
    moves: [select Deep Woods, select Clearing]
    expect: [count of wounds = 5, only: [use Deep Woods (forage 3), decline]]

  - name: S11 two red discs after set-up are safe
    draws: {bag: [Red, Red, Yellow]}
    moves: [select Deep Woods, select Clearing]
    expect: [only: [use Deep Woods (forage 3), decline]]

  - name: S11 the third red disc after set-up knocks you out
    draws: {bag: [Red, Red, Red]}
    moves: [select Deep Woods, select Clearing, decline]
    expect: [player: 1, red wounds = 3, meds = 1]

  - name: S11 the seventh blue disc after set-up knocks you out
    draws: {bag: [Blue, Blue, Blue, Blue, Blue, Blue, Blue]}
    moves:
      - run: risk 6
      - play: [move Blue to exposure A, move Blue to exposure A, move Blue to exposure B, move Blue to exposure B]
      - expect: exposure is full  # the last two could only go to C
      - play: [select Lookout, select Clearing]
      - only: ["pay 1 med: draw a disc", decline]
      - decline
    expect: [player: 1, count of exposure = 10]

  - name: S11 passing out ends the turn, with no more discs, no action and no airdrop
    given:
      - fetch [Red, Red] from bag to wounds, set meds to 0
      - fetch [Fish, Wood, Hide] to ridge, fetch Matches to drop zone A
    draws: {bag: [Red, Pink]}
    moves: [expect: count of bag = 44, select Switchback, select Clearing]
    expect:
      - player: 1
      - values: {red wounds: 3, pink wounds: 1, count of ridge: 3, count of drop zone: 1}
      - count of bag = 44  # the red disc went back

  - name: S11 after passing out you play the next round as usual
    given: fetch [Red, Red] from bag to wounds, set meds to 0
    draws: {bag: [Red]}
    moves:
      - play: [select Lookout, select Creek]
      - {player: 1, play: decline}
      - play: [select Campfire, select Creek]
    expect: [round = 2, player: 0, only: [use Creek (forage 1), decline]]

  - name: S12 a med may be kept
    given: fetch [Red, Red] from bag to wounds
    draws: {bag: [Red]}
    moves:
      - play: [select Lookout, select Clearing]
      - only: ["pay 1 med: draw a disc", decline]
      - decline
    expect: [player: 1, meds = 1]

  - name: S12 meds run out
    given: fetch [Red, Red] from bag to wounds
    draws: {bag: [Red, Red]}
    moves: [select Lookout, select Clearing, "pay 1 med: draw a disc"]
    expect: [player: 1, meds = 0, red wounds = 3]

  - name: S12 a med also answers an eleventh freeze disc
    given: fetch Blue from bag to exposure 6 times
    draws: {bag: [Blue, Pink]}
    moves: [select Lookout, select Clearing, "pay 1 med: draw a disc"]
    expect: [count of exposure = 10, pink wounds = 2, only: [use Lookout (gather 1), decline]]

  - name: S12 two meds put two red discs back, and the draw goes on
    given: fetch [Red, Red] from bag to wounds, gain 1 med
    draws: {bag: [Red, Red, Yellow, Blue]}
    moves:
      - expect: (count of bag where it is Red) = 4
      - play: [select Switchback, select Clearing]
      - play: ["pay 1 med: draw a disc", "pay 1 med: draw a disc", move Blue to exposure A]
    expect:
      - (count of bag where it is Red) = 4
      - holds: {box: [Yellow], exposure A: [Blue]}
      - values: {count of exposure: 5, meds: 0}
      - only: [use Switchback (gather 2), decline]
