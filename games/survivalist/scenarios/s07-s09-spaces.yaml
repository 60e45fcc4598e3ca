# Selecting spaces, and the order in which they resolve. The board is bare but for what is given.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S7 selection goes clockwise from the compass
    players: 4
    given: set compass to seat 2
    moves:
      - {player: 2, play: select Lookout}
      - {player: 3, play: select Switchback}
      - {player: 0, play: select Big Haul}
      - {player: 1, play: select Creek}
      - player: 2

  - name: S7 a space that is taken leaves all the others
    moves: [select Creek]
    expect:
      - only:
          - select Lookout
          - select Switchback
          - select Big Haul
          - select Thicket
          - select Deep Woods
          - select Lean-to
          - select Old Mine
          - select Far Cabin
          - select Campfire
          - select Clearing

  - name: S7 each of the upper spaces holds one player
    players: 6
    moves: [select Lookout, select Switchback, select Big Haul, select Creek, select Thicket]
    expect:
      - only: [select Deep Woods, select Lean-to, select Old Mine, select Far Cabin, select Campfire, select Clearing]

  - name: S7 each of the lower spaces holds one player
    players: 5
    moves: [select Deep Woods, select Lean-to, select Old Mine, select Far Cabin]
    expect:
      - illegal: [select Deep Woods, select Lean-to, select Old Mine, select Far Cabin]
      - legal: [select Lookout, select Switchback, select Big Haul, select Creek, select Thicket]

  - name: S7 the campfire holds everyone, in the order in which they came
    players: 6
    given:
      - set compass to seat 4
      - "as each player: return wounds + exposure, fetch Wood to backpack"
    moves:
      - play: [select Campfire, select Campfire, select Campfire, select Campfire, select Campfire, select Campfire]
      - {player: 4, play: done}
      - {player: 5, play: done}
      - {player: 0, play: done}
      - {player: 1, play: done}
      - {player: 2, play: done}
      - {player: 3, play: done}

  - name: S7 the clearing holds everyone, in the order in which they came
    players: 6
    given:
      - set compass to seat 4
      - "as each player: return wounds + exposure, fetch Wood to backpack"
    moves:
      - play: [select Clearing, select Clearing, select Clearing, select Clearing, select Clearing, select Clearing]
      - {player: 4, play: done}
      - {player: 5, play: done}
      - {player: 0, play: done}
      - {player: 1, play: done}
      - {player: 2, play: done}
      - {player: 3, play: done}

  - name: S8 the backcountry resolves from the top, then the campfire, then the clearing
    players: 5
    draws: {bag: [Yellow, Yellow, Yellow, Yellow]}
    moves:
      - play: [select Clearing, select Campfire, select Far Cabin, select Lookout]
      - holds: {box: []}  # nobody draws until all have selected
      - select Creek
      - {player: 3, play: decline}
      - {player: 4, play: decline}
      - {player: 2, play: decline}
      - {player: 1, play: [return Red, return Blue from exposure E, return Blue from exposure E]}
      - player: 0

  - name: S8 a space that an expansion adds resolves before the camps
    with:
      - {name: Cave, extends: survivalist, zones: {spaces: {slots: [{name: Cave, action: heal 1}]}}}
    moves:
      - play: [select Campfire, select Cave]
      - {player: 1, play: decline}
      - player: 0

  - name: S9 the risk comes first, then the action, then the airdrop
    given: fetch [Fish, Wood, Hide] to ridge, fetch Matches to drop zone A
    draws: {bag: [Blue]}
    moves:
      - play: [select Lookout, select Clearing]
      - only: [move Blue to exposure A, move Blue to exposure B, move Blue to exposure C]
      - move Blue to exposure C
      - only: [use Lookout (gather 1), decline]
      - play: [use Lookout (gather 1), take Fish]
      - only: [open Matches, done]

  - name: S9 declining the action keeps the risk and the airdrop
    given: fetch [Fish, Wood, Hide] to ridge, fetch Matches to drop zone A
    draws: {bag: [Red]}
    moves: [select Lookout, select Clearing, decline, open Matches]
    expect:
      - red wounds = 2
      - fire = 2
      - backpack is empty
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S9 the risk is drawn even when the action cannot be done
    given: fill the item spaces
    draws: {bag: [Red, Pink]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row)]
    expect: [count of wounds = 6, gear is empty, player: 1]
