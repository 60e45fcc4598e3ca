format: 2
name: River Market
description: A trader's boat calls in rounds 3 and 6, and deals in scrip.
extends: survivalist

zones:
  stall: {kind: area, holds: resource}

counters:
  scrip: {of: player, start: 2}

values:
  buying price: 3
  selling price: 1
  mooring toll: 1

phrases:
  earn <n>: add n to scrip

actions:
  sell <resource>:
    choose: {resource: backpack}
    do: move resource to stall, then earn selling price
  buy <resource>:
    choose: {resource: stall}
    cost: (buying price) scrip
    do: take resource
  "barter <resource> for <ware: resource>":
    choose: {resource: backpack, ware: stall}
    cost: 1 scrip
    do: move resource to stall, then take ware
  go ashore:
    do: subtract mooring toll from scrip, then sit out

phases:
  round:
    phases:
      market day:
        after: resolution
        if: round is in [3, 6]
        phases:
          unloading: deal 4 from resource deck to stall
          trading:
            turns: players from compass
            until: stall is empty
            actions: [sell, buy, barter, go ashore]
          casting off: discard stall
  parting gifts:
    before: skills
    do: |
      let patrons be players where its scrip >= 2
      let share be 4 / highest of [1, count of patrons]
      as patrons: gain share meds
      as players: set scrip to 0

pieces:
  item:
    - name: Brass Scales
      tier: basic
      recipe: 1 Stone + 1 Cord
      stars: 1
      text: "modify selling price: add 1"
    - name: Tanning Frame
      tier: basic
      recipe: 1 Wood + 1 Cord
      stars: 1
      text: "after sell <resource> if resource is Hide: earn 3"
    - name: Log Jetty
      tier: basic
      recipe: 2 Wood
      stars: 1
      text: "modify mooring toll: set to 0"
    - name: Tea Stand
      tier: expert
      recipe: 2 Fish + 1 Wood
      protection: Isolation
      stars: 2
      text: "before trading: earn 2, then thaw 1"
  drop tile:
    - {name: Lost Purse, copies: 3, effect: earn 2}
    - {name: Trade Goods, copies: 2, effect: earn 1 or gain 1 fire}
    - name: Peddler
      copies: 2
      effect: "may pay 1 scrip: heal 2"
    - name: River Gossip
      copies: 2
      effect: "choose tile from hidden fate tiles: look at tile, then earn 1"

invariants:
  the boat leaves with an empty stall: {holds: stall is empty, at end of: round}
  trading respects the backpack limit: {holds: count of backpack <= backpack limit, at end of: trading}
  nobody knows what lies in the valley: none of find in valley where you knows find
  scrip is gone before the skills: {holds: scrip = 0, at end of: parting gifts}
