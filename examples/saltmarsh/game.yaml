format: 2
name: Saltmarsh
description: Raise huts on the corners of a marsh and walkways along its edges, and trade what the tide brings in.
players: 2-4

enumerations: {good: [reed, clay, salt]}
dice: {tide: 1 to 6}

piece types:
  bed: {fields: {crop: good, depth: number}, starts in: bag}
  hut: {owned: yes, starts in: huts}
  walkway: {owned: yes, starts in: planks}
pieces:
  bed:
    - {name: Reeds 1, crop: reed, depth: 1}
    - {name: Reeds 2, crop: reed, depth: 2}
    - {name: Reeds 4, crop: reed, depth: 4}
    - {name: Reeds 5, crop: reed, depth: 5}
    - {name: Clay 1, crop: clay, depth: 1}
    - {name: Clay 3, crop: clay, depth: 3}
    - {name: Clay 4, crop: clay, depth: 4}
    - {name: Clay 6, crop: clay, depth: 6}
    - {name: Salt 2, crop: salt, depth: 2}
    - {name: Salt 3, crop: salt, depth: 3}
    - {name: Salt 5, crop: salt, depth: 5}
    - {name: Salt 6, crop: salt, depth: 6}
  hut: [{name: Hut, copies: 4}]
  walkway: [{name: Walkway, copies: 10}]

zones:
  marsh:
    kind: hex grid
    slot type: hex
    holds: bed
    outline: |
      . x x x
       x x x x
      . x x x
       . x x
  sites: {kind: corners, of: marsh, slot type: site, holds: hut}
  lanes: {kind: edges, of: marsh, slot type: lane, holds: walkway}
  bag: {kind: bag, holds: bed}
  huts: {kind: pile, of: player, holds: hut}
  planks: {kind: pile, of: player, holds: walkway}

counters:
  stock: {of: player, for each: good, start: 1, max: 9}
variables: {has bartered: flag}

values:
  homes: slot of (sites where its owner is you)
  rival homes: slot of (sites where its owner is not you)
  walks: slot of (lanes where its owner is you)
  open sites: slots of sites where it is empty and none of pieces in neighbours of it
  # A rival's hut cuts a walk in two, and nothing can be built on from it.
  footholds: homes + (sites touching walks) - rival homes
  longest walk: longest trail along walks blocked by rival homes
  leads the way: longest walk >= 3 and all of opponents where its longest walk < longest walk
  points for huts: 2 per homes
  points for the walk: if leads the way then 3 else 0
  points: points for huts + points for the walk

phases:
  flooding: fill marsh from bag
  settling: {turns: players + reversed players, actions: settle}
  season:
    repeat: 10
    turns: players
    do: |
      set has bartered to no
      roll tide
      let height be that many
      for each bed in marsh where its depth = height:
        for each hut in pieces in sites touching slot of bed: add 1 to (crop of bed) stock of owner of hut
    actions: [raise, extend, barter, exchange]
    take: up to 4

actions:
  settle <site>:
    choose: {site: open sites}
    do: move top of huts to site
  raise a hut on <site>:
    choose: {site: open sites where it is in footholds}
    if: any of huts
    cost: 1 reed stock and 1 clay stock and 2 salt stock
    do: move top of huts to site
  extend along <lane>:
    choose: {lane: (lanes touching footholds) where it is empty}
    if: any of planks
    cost: 1 reed stock and 1 clay stock
    do: move top of planks to lane
  "barter <mine: good> for <theirs: good> with <player>":
    choose: {player: opponents}
    if: not has bartered and mine is not theirs and mine stock > 0 and theirs stock of player > 0
    do: |
      set has bartered to yes
      let trader be you
      as player: may give theirs for mine to trader
  "exchange <mine: good> for <theirs: good>":
    if: mine is not theirs
    cost: 3 mine stock
    do: add 1 to theirs stock

phrases:
  "give <mine: good> for <theirs: good> to <player>": |
    transfer 1 from mine stock to mine stock of player
    transfer 1 from theirs stock of player to theirs stock

ranking:
  points: {most: points}
  walk: {most: longest walk}

invariants:
  huts keep apart: none of pieces in sites touching homes

appearance:
  bed: {emblem: crop}
  reed: "#7d9b3c"
  clay: "#b0623a"
  salt: "#74899a"
  bag: {hidden: yes}
  has bartered: {hidden: yes}
  points: {value: points, colour: "#b8791a"}
  walk: {value: longest walk, colour: brown}

wording:
  settling: {ask: choose a corner for one of your first two huts}
  exchange <mine> for <theirs>: {move: "take 1 {theirs}", tell: "{you} exchanges 3 {mine} for 1 {theirs}"}
  barter <mine> for <theirs> with <player>:
    tell: "{you} offers {player} 1 {mine} for 1 {theirs}"
    move: ["offer {player} your {mine} for their {theirs}", "give 1 {theirs}, and take 1 {mine}"]
    ask: "{trader} offers you 1 {mine} for 1 {theirs}"
    decline: refuse the offer
  give <mine> for <theirs> to <player>: {announce: "{you} accepts"}
  stock: {name: ""}
