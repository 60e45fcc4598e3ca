# The end of a round. Nobody has a kit here, so a visit to the campfire takes no choices: two of them are a whole round.

all:
  players: 2
  at: selection
  given: set compass to you

scenarios:
  - name: S20 the moon advances, the compass passes and the spaces are free again
    players: 3
    moves: [select Creek, select Campfire, select Campfire, decline]
    expect:
      - values: {moon: 2, compass: 1, each count of tent of it over players: [1, 1, 1]}
      - {player: 1, legal: select Creek}
      - pieces in every space is empty

  - name: S20 each night the leftmost hidden fate tile is revealed, and sends all its reapers
    given: lay out the fate row
    draws:
      fate deck:
        [Fate of Storm, Fate of Winter, Fate of Hunger, Fate of Sickness, Fate of Wildlife, Fate of Isolation]
    moves:
      - values: {reapers of every fate position: [2, 2, 2, 1, 1, 1, 1]}
      - &a-round {play: [select Campfire, select Campfire]}
      - values: {reapers of every fate position: [0, 2, 2, 1, 1, 1, 1], reapers of Storm: 2}
      - {seat: 0, sees: fate row 1, cannot see: fate row - fate row 1}
      - {seat: 1, sees: fate row 1, cannot see: fate row - fate row 1}
      - *a-round
      - values: {reapers of every fate position: [0, 0, 2, 1, 1, 1, 1], reapers of Winter: 2}
      - {sees: fate row 2, cannot see: fate row 3}
      - *a-round
      - values: {reapers of every fate position: [0, 0, 0, 1, 1, 1, 1], reapers of Hunger: 2}
      - *a-round
      - values: {reapers of every fate position: [0, 0, 0, 0, 1, 1, 1], reapers of Sickness: 1}
      - *a-round
      - values: {reapers of every fate position: [0, 0, 0, 0, 0, 1, 1], reapers of Wildlife: 1}
      - *a-round
      - values: {reapers of every fate position: [0, 0, 0, 0, 0, 0, 1], reapers of Isolation: 1}
      - cannot see: fate row 7
      - *a-round
    expect:
      - values:
          reapers of every fate position: [0, 0, 0, 0, 0, 0, 0]
          reapers of every threat: [2, 1, 2, 1, 1, 1, 2]
      - {seat: 1, sees: fate row}

  - name: S20 a fate tile that everyone has looked at is still revealed in its turn
    given: [lay out the fate row, "as each player: look at fate row 1"]
    moves: [select Campfire, select Campfire]
    expect: [values: {reapers of every fate position: [0, 2, 2, 1, 1, 1, 1]}]

  - name: S20 items get a med before the crafted ones are replaced
    given: fetch Spear to basic row 2, fetch Canoe to expert row 1
    moves: [select Campfire, select Campfire]
    expect: [values: {meds of basic row: [0, 1], meds of expert row: [1, 0]}]

  - name: S20 an item crafted in round 4 brings 3 meds, and its replacement has none
    given: fetch Log Cabin to expert row, fill the item spaces, fetch [Wood, Wood, Wood] to backpack
    draws: {bag: [Yellow, Yellow]}
    moves:
      - play: [select Campfire, select Campfire, done]
      - play: [select Campfire, select Campfire, done]
      - play: [select Campfire, select Campfire, done]
      - run: move drop zone to drop discards  # so that no airdrop follows
      - play: [select Clearing, select Old Mine, use Old Mine (craft from expert row)]
    expect:
      - holds: {gear: [Log Cabin]}
      - values: {meds: 3, round: 5, meds of expert row: [0, 4]}

  - name: S20 the ridge and the drop zone are replaced, but only emptied places of the valley refill
    given: fetch [Hide, Hide] to ridge, fetch Stone to valley 2, fetch [Radio, Flare] to drop zone
    draws:
      resource deck: [Fish, Fish, Fish, Wood, Cord]
      drop deck: [Matches, Matches, Matches, Blanket, Blanket]
    moves: [select Campfire, select Campfire]
    expect:
      - values:
          ridge: [Fish, Fish, Fish]
          valley: [Wood, Stone, Cord]
          drop zone: [Matches, Matches, Matches, Blanket, Blanket]
      - holds: {resource discards: [Hide, Hide], drop discards: [Radio, Flare]}

  - name: S20 empty decks refill from their discards, but an item deck does not
    given: move resource deck to resource discards, move drop deck to drop discards, remove top 13 of basic deck
    moves: [select Campfire, select Campfire]
    expect:
      - ridge is full and valley is full and drop zone is full and expert row is full
      - count of basic row 1 = 1 and basic row 2 is empty
      - resource discards is empty and drop discards is empty

  - name: S21 there are 8 rounds, and the moon ends on 10
    given: lay out the fate row, remove bag
    moves:
      - {expect: moon = 1, play: [select Campfire, select Campfire]}
      - {expect: moon = 2, play: [select Campfire, select Campfire]}
      - {expect: moon = 3, play: [select Campfire, select Campfire]}
      - {expect: moon = 4, play: [select Campfire, select Campfire]}
      - {expect: moon = 5, play: [select Campfire, select Campfire]}
      - {expect: moon = 6, play: [select Campfire, select Campfire]}
      - {expect: moon = 7, play: [select Campfire, select Campfire]}
      - {expect: moon = 8, play: [select Campfire, select Campfire]}
    expect: [moon = 10, player: nobody]

  - name: S21 after rounds 8 and 9 only the moon and the compass move on
    players: 3
    given:
      - set round to 8, set moon to 8
      - lay out the fate row, place the reapers
      - fetch Hide to ridge, fetch Radio to drop zone, fetch Spear to basic row
      - "as each player: gain 1 lucky break"
      - "as seat 1: fetch Scavenger to secret skill, gain 2 fire"
    moves:
      - &untouched
        holds: {ridge: [Hide], valley: [], drop zone: [Radio], items on offer: [Spear]}
        values: {meds of items on offer: [0], reapers of every threat: [1, 2, 2, 2, 2, 2, 4]}
      - play: [select Campfire, select Campfire, select Campfire]
      - {phase: skills, values: {moon: 9, compass: 1}}
      - *untouched
      - done
      - {player: 2, values: {moon: 10, compass: 2}}
      - *untouched
