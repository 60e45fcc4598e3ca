# Survivalist. An unofficial implementation; the game is published by Homestead Games.
# The rules are here, numbered as in README.md. The numbers and cards under stand-ins/ are our own.

format: 2
name: Survivalist
players: 2-6
include:
  - stand-ins/board.yaml
  - stand-ins/supplies.yaml
  - stand-ins/items.yaml
  - stand-ins/drop-tiles.yaml
  - stand-ins/skills.yaml
  - stand-ins/evaluation.yaml
  - words.yaml
  - wording.yaml
  - appearance.yaml

enumerations:
  colour: [yellow, blue, red, pink, cream, maroon]
  tier: [basic, expert]

piece types:
  pawn: {starts in: tent, owned: yes}
  disc: {fields: {colour: colour}, starts in: bag}
  resource: {starts in: resource deck}
  fate tile: {fields: {omen: threat}, starts in: fate deck}
  drop tile: {abilities: [effect], starts in: drop deck}
  skill: {abilities: [exchange], starts in: skill deck}
  item:
    fields:
      tier: tier
      recipe: cost
      protection: list of threat
      stars: number
    back: tier
    starts in: if tier is basic then basic deck else expert deck
    active in: [gear]

pieces:
  pawn:
    - {name: Pawn}

zones:
  spaces:
    kind: row
    slot type: space
    holds: pawn
    fields:
      risk: {type: number, default: 0}
      airdrop: {type: number, default: 0}
    abilities: [action, recovery]
    slots:  # S7, S19
      - {name: Campfire, capacity: player count, recovery: "heal 1, then thaw 3"}
      - {name: Clearing, capacity: player count, recovery: "heal 2, then thaw 1"}
  threats:
    kind: row
    slot type: threat
    fields:
      printed reapers: {type: number, default: 0}
      star: flag
  fate row:
    kind: row
    slot type: fate position
    holds: fate tile
    seen by: nobody
    fields: {printed reapers: number}
  fate deck: {kind: deck, holds: fate tile}

  bag: {kind: bag, holds: disc}
  drawn disc: {kind: area, holds: disc}

  resource deck: {kind: deck, holds: resource, refill: resource discards}
  resource discards: {kind: pile, holds: resource}
  ridge: {kind: row, holds: resource}
  valley: {kind: row, size: 3, holds: resource, seen by: nobody}

  drop deck: {kind: deck, holds: drop tile, refill: drop discards}
  drop discards: {kind: pile, holds: drop tile}
  drop zone: {kind: row, holds: drop tile, slots: [{name: A}, {name: B}, {name: C}, {name: D}, {name: E}]}

  basic deck: {kind: deck, holds: item}
  expert deck: {kind: deck, holds: item}
  basic row: {kind: row, holds: item}
  expert row: {kind: row, holds: item}
  skill deck: {kind: deck, holds: skill}

  tent: {kind: area, of: player, holds: pawn}
  backpack: {kind: area, of: player, holds: resource}
  gear: {kind: area, of: player, holds: item}
  wounds: {kind: area, of: player, holds: disc}
  exposure:
    {kind: row, of: player, holds: disc, capacity: 2, slots: [{name: A}, {name: B}, {name: C}, {name: D}, {name: E}]}
  secret skill: {kind: hand, holds: skill}
  revealed skill: {kind: area, of: player, holds: skill}

counters:
  moon: {start: 1}
  fire: {of: player, max: 4}  # S17
  med(s): {of: [player, item]}
  lucky break(s): {of: player}
  reaper(s): {of: [player, threat, fate position]}
  threats survived: {of: player}
  starting order: {of: player}

variables:
  compass: player

costs:
  "<kind: resource design>": {from: backpack where it is kind, paid by: discard it}
  resource(s): {from: backpack, paid by: discard it}

values:
  backcountry: every space - [Campfire, Clearing]
  your space: first of every space where owner of it has you  # where your pawn is
  backpack limit: 5  # S15
  items on offer: basic row + expert row
  price of <item>: recipe of item
  hidden fate tiles: fate row where it is not face up
  <colour> wounds: count of wounds where its colour is colour
  <disc> would knock you out: |  # S11
    if colour of disc is blue then exposure is full else (colour of disc) wounds >= 3
  "<tile: drop tile> is barred": any of slot (number of slot of tile) of exposure  # S18
  <player> is protected against <threat>: protection of gear of player has threat  # S24

phrases:
  # S1 to S6
  lay out the fate row: |
    fill fate row from fate deck
    for each position in every fate position: add printed reapers of position to reapers of position
  place the reapers: |
    for each threat in every threat:
      add printed reapers of threat to reapers of threat
      add 2 to reapers of threat if star of threat
  lay out the supplies: |
    fill valley from resource deck
    fill drop zone from drop deck
    deal 1 from resource deck to resource discards
    fill ridge from resource deck
  fill the item spaces: fill basic row from basic deck, then fill expert row from expert deck
  take your kit: |
    gain 1 fire, gain 1 med, add 1 to reapers
    deal 1 from skill deck to secret skill
    fetch [Red, Pink, Cream, Maroon] from bag to wounds
    repeat 2 times: fetch Blue from bag to exposure D, then fetch Blue from bag to exposure E

  gain <n> fire: add n to fire
  gain <n> med(s): add n to meds
  gain <n> lucky break(s): add n to lucky breaks

  # S9
  visit <space>: |
    risk (risk of space)
    for each action in action abilities of space: may use action
    trigger recovery of space
    airdrop (airdrop of space)

  # S10 to S12
  risk <n>: "repeat n times: draw a disc"
  draw a disc: |
    deal 1 from bag to drawn disc
    resolve drawn disc
  resolve <disc>: |
    if disc would knock you out:
      let shade be colour of disc
      return disc
      may pay 1 med: draw a disc
      else: pass out
    else if colour of disc is yellow: remove disc
    else if colour of disc is blue: freeze with disc
    else: wound with disc
  freeze with <disc>: "choose slot from exposure where slot is not full: move disc to slot"
  wound with <disc>: move disc to wounds
  return <disc>: move disc to bag
  pass out: check your backpack, then stop your turn

  # S13 to S15
  take <resource>: move resource to backpack
  discard <resource>: move resource to resource discards
  gather <n>: |
    if n >= count of ridge: take ridge
    else: choose n finds from ridge: take find
  gather all: gather count of ridge
  forage <n>: |
    if n >= count of valley: take valley
    else: choose n finds from valley: take find
  check your backpack: "choose (count of backpack) - backpack limit extras from backpack: discard extra"
  discard what you do not want: "choose any number of extras from backpack: discard extra"

  # S16
  craft <item>: |
    pay price of item
    transfer all meds of item to meds
    move item to gear
  craft from <items>: "choose item from items where price of item is affordable: craft item"

  # S18
  airdrop <n>: "choose up to n tiles from drop zone where tile is not barred: open tile"
  "open <tile: drop tile>": trigger effect of tile, then move tile to drop discards
  look at <n> fate tile(s): "choose n tiles from hidden fate tiles: look at tile"
  move <n> reaper(s): |
    repeat n times:
      choose origin from every threat where reapers of origin > 0:
        choose goal from every threat - origin: transfer 1 from reapers of origin to reapers of goal

  # S19
  heal <n>: "choose n discs from wounds: return disc"
  thaw <n>: "choose n discs from exposure: return disc"

  # S20, S21
  advance the moon: add 1 to moon
  pass the compass: set compass to player after compass
  reveal the next fate: |
    let tile be first of hidden fate tiles
    reveal tile
    transfer all reapers of slot of tile to reapers of omen of tile
  restock the items: |
    for each item in items on offer: add 1 to meds of item
    fill the item spaces
  restock the resources: |
    discard ridge, then fill ridge from resource deck
    fill valley from resource deck
  restock the drop zone: move drop zone to drop discards, then fill drop zone from drop deck

  # S22
  use your skill: |
    move secret skill to revealed skill
    choose any number of offers from exchange abilities of revealed skill where offer is usable: use offer

  # S24 to S27
  brave <threat>: |
    if you are not protected against threat:
      may pay 1 lucky break: skip threat
      else: suffer threat
    survive threat
  skip <threat>: do nothing
  suffer <threat>: risk 2 * reapers of threat
  survive <threat>: add 1 to threats survived

actions:
  select <space>:  # S7
    choose: {space: every space where it is not full}
    do: move tent to space

phases:
  setup: |
    lay out the fate row
    place the reapers
    lay out the supplies
    fill the item spaces
    as each player: take your kit
    set compass to a random one of players

  round:
    repeat: 8
    phases:
      selection:  # S7
        turns: players from compass
        actions: select

      resolution:  # S8
        turns: (pieces in backcountry) + Campfire + Clearing
        do: visit your space, then discard what you do not want

      nightfall: |  # S20, S21
        for each pawn in every pawn: move pawn to tent of owner of pawn
        advance the moon
        pass the compass

      bed-down:  # S20
        if: round < 8
        do: |
          reveal the next fate
          restock the items
          restock the resources
          restock the drop zone

  skills:  # S22, round 9
    turns: players from compass
    do: use your skill

  the last night: advance the moon, then pass the compass  # S21

  face <threat>:  # S23, round 10
    for each: threats
    until: none of players
    phases:
      the ordeal:
        turns: players from compass
        do: brave threat
      moving on: pass the compass

rules:
  the backpack limit: "after turn: check your backpack"  # S15
  fire stands in: |  # S17
    instead of paying <kind>: may pay 2 fire
    instead of paying resources: may pay 2 fire
  elimination: "instead of pass out within face <threat>: eliminate you, then stop your turn"  # S26
  the order of round 1: |  # S28
    after select <space> if round = 1: set starting order to count of pieces in every space

ranking:  # S27, S28
  threats survived: {most: threats survived}
  stars less discs: {most: (sum of stars of gear) - (count of wounds) - (count of exposure)}
  latest in round 1: {most: starting order}

invariants:
  a backpack ends each round within its limit: {holds: count of backpack <= backpack limit, at end of: resolution}
  a backpack is within its limit after the skills: {holds: count of backpack <= backpack limit, at end of: skills}
  nobody holds more than 4 fire: fire <= 4
  nobody has a fourth wound of one colour: none of colour in every colour where colour wounds > 3
  wounds are never yellow or blue: yellow wounds + blue wounds = 0
  only freeze discs are in the exposure area: all of exposure where its colour is blue
  every pawn has chosen a space: {holds: tent is empty, at end of: selection}
  a skill is secret until it is revealed: |
    none of card in secret skill where any of rival in (all players - you) where rival knows card
  the valley is unseen until taken: none of find in valley where you knows find
