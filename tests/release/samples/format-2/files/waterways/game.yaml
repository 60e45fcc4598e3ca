format: 2
name: Waterways
description: Lay tiles to grow a valley. Finish its rivers, and keep a lodge in its largest woods.
players: 2-4

enumerations:
  terrain: [meadow, wood, river]

piece types:
  tile: {laid on: land, sides: terrain, starts in: stack}
  lodge: {owned: yes, starts in: camp}
pieces:
  tile:
    - {name: Old Bridge, sides: [river, meadow, river, wood], starts in: land}
    - {name: Reach, sides: [river, meadow, river, meadow], copies: 3}
    - {name: Bend, sides: [river, river, meadow, meadow], copies: 4}
    - {name: Shaded Bend, sides: [river, river, wood, wood], copies: 2}
    - {name: Spring, sides: [river, meadow, meadow, meadow], copies: 3}
    - {name: Forest Pool, sides: [river, wood, wood, wood], copies: 3}
    - {name: Copse, sides: [wood, meadow, meadow, meadow], copies: 3}
    - {name: Wood's Edge, sides: [wood, wood, meadow, meadow], copies: 4}
    - {name: Deep Wood, sides: wood, copies: 2}
  lodge: [{name: Lodge, copies: 2}]

zones:
  land: {kind: grid, grows: yes, radius: 12, holds: tile}
  stack: {kind: deck, holds: tile}
  drawn: {kind: area, holds: tile}
  clearing: {kind: area, of: tile, holds: lodge}
  camp: {kind: pile, of: player, holds: lodge}

counters:
  score: {of: player}

values:
  # A river is finished when none of its tiles has a river side that faces an empty slot.
  <slot> leaks: any of way in every direction where way side of slot is river and slot way of slot is empty
  river at <slot>: slots joined to slot by river
  woods at <slot>: slots joined to slot by wood

phases:
  laying:
    turns: players
    until: stack is empty
    do: |
      draw a tile
      if not first of drawn fits somewhere on land: remove drawn, then stop turn
    actions: lay
  harvest: |
    for each tile in land where any of its clearing:
      add count of woods at slot of tile to score of owner of first of clearing of tile

actions:
  "lay <tile> on <slot> facing <way: facing>":
    choose: {tile: drawn, slot: frontier of land}
    if: tile fits slot facing way
    do: |
      put tile on slot facing way
      if none of (river at slot) where it leaks: add 2 per river at slot to score
      let woods be woods at slot
      if any of camp and any of woods and none of clearing of pieces in woods: may build a lodge on tile

phrases:
  draw a tile: deal 1 from stack to drawn
  build a lodge on <tile>: move top of camp to clearing of tile

ranking:
  points: {most: score}

invariants:
  neighbours match: all of tile in land where tile fits slot of tile facing facing of tile

appearance:
  tile: {colour: brown, icon: tree}
  lodge: {icon: tent}
  meadow: "#9bbf5a"
  wood: "#2f6b3a"
  river: "#3d86c6"

wording:
  laying: {ask: "Your turn: lay {first of drawn} so that its sides match its neighbours"}
  lay <tile> on <slot> facing <way>:
    name: finished rivers
    ask: "These woods have no lodge yet: you may build one, to score a point for each of their tiles at the end"
  harvest: {name: lodges}
  drawn: {name: draw tray}
