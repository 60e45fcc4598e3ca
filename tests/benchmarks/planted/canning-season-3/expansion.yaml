name: Canning Season
description: Learn recipes in the evening and turn berries into jam, for a feast before the last night.
extends: grizzly-end

piece types:
  preserve:
    fields: {ingredients: cost}
    abilities: [method]
    starts in: recipe tin
    active in: [cookbook]

zones:
  recipe tin: {kind: deck, holds: preserve}
  kitchen table: {kind: row, size: 4, holds: preserve}
  cookbook: {kind: area, of: player, holds: preserve}

counters:
  jam: {of: player}

phrases:
  harvest <n>: add n to berries
  bottle <n>: add n to jam
  feast: |
    heal jam / 2
    set jam to 0

actions:
  learn <preserve>:
    choose: {preserve: kitchen table}
    if: count of cookbook < 3
    cost: 1 berry
    do: move preserve to cookbook
  cook <preserve>:
    choose: {preserve: cookbook where any of method abilities of it}
    cost: ingredients of preserve
    do: trigger method of preserve
  wash up: sit out

phases:
  canning:
    after: resolution
    turns: players from compass
    until: none of players still in
    actions: [learn, cook, wash up]

rules:
  the evening's picking: |
    before canning:
      fill kitchen table from recipe tin
      as players: harvest 1
  the feast: |
    before the last night: as players: feast

pieces:
  preserve:
    - {name: Quick Jam, copies: 2, ingredients: 3 berries, method: bottle 2}
    - {name: Jar Swap, copies: 2, ingredients: 2 jam, method: harvest 1}
    - {name: Hot Cordial, ingredients: 1 berry, method: thaw 1}
    - {name: Poultice, ingredients: 1 jam, method: heal 1}
    - {name: Pemmican, ingredients: 1 Fish + 1 berry, method: bottle 2}
    - {name: Cough Syrup, ingredients: 2 jam, method: gain 1 med}
    - name: Seed Saver
      text: |
        after bottle <n>: harvest 1
    - name: Wide Basket
      text: |
        after harvest <n> once a round: bottle 1
    - name: Root Cellar
      text: |
        after nightfall: bottle 1
  field note:
    - {name: Bramble Patch, price: 1 berry, effect: bottle 2}
    - name: Owl Pellets
      price: 1 berry
      effect: |
        if any of hidden fate tiles:
          let tile be last of hidden fate tiles
          choose threat from every threat where threat is not omen of tile:
            subtract 1 from reapers of threat
  predator:
    - name: Wolverine
      price: 2 berries
      penalty: risk 6 / (count of gear + 1)
    - name: Wasp Swarm
      price: 1 berry
      penalty: risk 1 per preserve in cookbook

invariants:
  a cookbook has at most three pages: count of cookbook <= 3
  all the jam is eaten before the threats: {holds: jam = 0, at end of: the last night}
  recipes are never lost: none of preserve in every preserve where preserve is in box
