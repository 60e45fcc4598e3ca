format: 2
name: Sled Dogs
description: Keep a team of dogs through the eight rounds, then race them for a lucky break.
extends: survivalist

piece types:
  dog: {fields: {pace: number}, starts in: dog deck, active in: [team]}

zones:
  dog deck: {kind: deck, holds: dog}
  kennel: {kind: row, size: player count + 1, holds: dog}
  team: {kind: area, of: player, holds: dog}
  cache: {kind: row, size: 2, of: player, holds: resource, seen by: owner}
  spaces:
    slots:
      - {name: Dog Yard, before: Campfire, risk: 1, action: recruit, airdrop: 1}

counters:
  mile(s): {of: player, max: 12}

values:
  team pace: (sum of pace of team) / count of team

phrases:
  recruit: |
    if count of team < 2:
      choose dog from kennel: move dog to team
  advance <n>: add n to miles
  fall back <n>: subtract n from miles

actions:
  adopt <dog>:
    choose: {dog: kennel}
    if: team is empty
    do: move dog to team
  trudge: advance 1
  mush:
    if: any of team
    cost: 1 resource
    do: advance team pace + 1
  "cut off <rival: player>":
    choose: {rival: opponents}
    cost: 1 fire
    do: "as rival: fall back 2"

phases:
  choosing dogs:
    after: setup
    turns: players from compass
    until: all of players where any of team of it
    actions: adopt
  the race:
    before: skills
    phases:
      head start: "as players: advance team pace"
      racing:
        turns: players from compass
        until: any of players where its miles >= 8
        actions: [trudge, mush, cut off]
      the prize: "as players with most its miles: gain 1 lucky break"

rules:
  the kennel opens: "after setup: fill kennel from dog deck"
  new arrivals: "after restock the items: fill kennel from dog deck"
  a dog runs off: "before pass out within resolution: choose dog from team: remove dog"
  digging up: "before use your skill: take cache"

pieces:
  dog:
    - {name: Sprinter, copies: 3, pace: 3}
    - {name: Woolly, copies: 2, pace: 2, text: "after visit Campfire: thaw 1"}
    - {name: Hauler, copies: 2, pace: 1, text: "modify team pace if count of team = 2: add 2"}
    - {name: Mule-head, copies: 2, pace: 2, text: "after fall back <n>: advance 1"}
    - name: Heeler
      pace: 1
      text: "after an opponent's advance <n> within racing once a turn: as that player: fall back 1"
    - name: Digger
      copies: 2
      pace: 1
      text: "after visit Clearing: deal 1 from resource deck to cache"
  drop tile:
    - {name: Dog Whistle, copies: 2, effect: recruit}
    - name: Stray
      copies: 2
      effect: "if count of team < 2: deal 1 from dog deck to team"

invariants:
  nobody has more than two dogs: count of team <= 2
  a cache is known only to its owner: |
    none of find in cache where any of rival in (all players - you) where rival knows find
  nobody sets off before the race: {holds: miles = 0, at end of: round}
