name: Trail Companions
description: Befriend animals at the Old Kennel. They do tricks and lend a paw, but each must be fed every evening.
extends: survivalist

enumerations:
  nature: [hunter, prey, easygoing]

piece types:
  companion:
    fields:
      nature: {type: nature, default: easygoing}
      loyal: flag
    abilities: [trick]
    starts in: wilds
    active in: [pack]

zones:
  wilds: {kind: deck, holds: companion}
  trail: {kind: row, size: 4, holds: companion}
  pack: {kind: area, of: player, holds: companion}
  spaces:
    slots:
      - {name: Old Kennel, before: Campfire, capacity: 2, action: call a stray, airdrop: 1}

counters:
  trust: {of: player, max: 5}

variables:
  hungry: {type: flag, of: companion}

values:
  hungry mouths: pack where hungry of it
  <companion> gets along: |
    not ((nature of companion is hunter and nature of pack has prey)
    or (nature of companion is prey and nature of pack has hunter))

phrases:
  earn <n> trust: add n to trust
  befriend <companion>: move companion to pack, then set hungry of companion to no
  call a stray: "choose stray from trail where stray gets along: befriend stray"
  dismiss <companion>: set hungry of companion to no, then shuffle companion into wilds

actions:
  feed <companion>:
    choose: {companion: hungry mouths}
    cost: 1 resource
    do: |
      set hungry of companion to no
      earn 1 trust
      trigger trick of companion
  release <companion>:
    choose: {companion: hungry mouths where not loyal of it}
    do: dismiss companion
  go short with <companion>:
    choose: {companion: hungry mouths where loyal of it}
    do: subtract 1 from trust, then set hungry of companion to no
  "trade <companion> for <stray: companion>":
    choose:
      companion: hungry mouths where not loyal of it
      stray: trail where it gets along
    do: |
      befriend stray
      move companion to trail

phases:
  feeding:
    after: resolution
    turns: players from compass
    until: none of (pieces in pack of players) where hungry of it
    actions: [feed, release, go short with, trade]

rules:
  strays gather: "before selection: fill trail from wilds"
  appetites: |
    before feeding: for each animal in pieces in pack of players: set hungry of animal to yes
  a bond: |
    after use your skill if trust >= 4: gain 1 lucky break

pieces:
  companion:
    - {name: Old Hound, loyal: yes, trick: heal 1}
    - {name: Husky, loyal: yes, trick: thaw 2}
    - {name: Lynx, nature: hunter, trick: take top of resource deck}
    - {name: Snow Hare, nature: prey, trick: thaw 1}
    - {name: Raven, trick: look at 1 fate tile}
    - {name: Otter, copies: 2, trick: gain 1 fire}
    - {name: Marmot, trick: move 1 reaper}
    - name: Wild Goose
      nature: prey
      trick: |
        may choose stray from trail where stray gets along: befriend stray
    - name: Truffle Pig
      trick: |
        let finds be top 5 of resource deck
        look at finds
        choose find from finds: take find
    - name: Beaver
      text: |
        after craft <item>: earn 2 trust
    - name: Mountain Goat
      text: |
        instead of risk <n> within resolution if n > 1: risk n - 1
    - name: Watchful Owl
      text: |
        after survive <threat>: thaw (3 / count of players)

invariants:
  hunters and prey never share a pack: not (nature of pack has hunter and nature of pack has prey)
  nobody goes to bed hungry: {holds: none of hungry mouths, at end of: round}
  trust stays within its track: trust <= 5
