# Stand-ins of our own, not the publisher's: the backcountry, the threat track, the fate row and the sizes of the rows.
# Published are only the names Wildlife, Fatigue and Isolation, their stars with three players, and the ridge of 4.

values:
  big haul token: {2: 3, 3-4: 4, 5-6: 5}  # the risk of gathering all

zones:
  spaces:
    slots:  # from the top
      - {name: Lookout, before: Campfire, risk: 1, action: gather 1, airdrop: 2}
      - {name: Switchback, before: Campfire, risk: 2, action: gather 2, airdrop: 1}
      - {name: Big Haul, before: Campfire, risk: big haul token, action: gather all}
      - {name: Creek, before: Campfire, action: forage 1, airdrop: 1}
      - {name: Thicket, before: Campfire, risk: 1, action: forage 2, airdrop: 1}
      - {name: Deep Woods, before: Campfire, risk: 3, action: forage 3, airdrop: 2}
      - {name: Lean-to, before: Campfire, risk: 1, action: craft from basic row, airdrop: 1}
      - {name: Old Mine, before: Campfire, risk: 2, action: craft from expert row, airdrop: 1}
      - {name: Far Cabin, before: Campfire, risk: 3, action: craft from items on offer, airdrop: 2}

  threats:
    slots:  # in the order in which they are faced
      - {name: Hunger, printed reapers: 1}
      - {name: Wildlife, star: yes}
      - {name: Storm, printed reapers: 2}
      - {name: Fatigue, star: {2-3: yes, 4-6: no}}
      - {name: Sickness, printed reapers: 2}
      - {name: Isolation, printed reapers: {2: 1, 3: 0, 4-6: 1}, star: yes}
      - {name: Winter, printed reapers: 4}

  fate row:
    slots:  # from the left
      - {name: 1, printed reapers: 2}
      - {name: 2, printed reapers: 2}
      - {name: 3, printed reapers: 2}
      - {name: 4, printed reapers: 1}
      - {name: 5, printed reapers: 1}
      - {name: 6, printed reapers: 1}
      - {name: 7, printed reapers: 1}

  ridge: {size: player count + 1}
  basic row: {size: {2: 2, 3-4: 3, 5-6: 4}}
  expert row: {size: {2-3: 2, 4-6: 3}}

pieces:
  fate tile:
    - {name: Fate of Hunger, omen: Hunger}
    - {name: Fate of Wildlife, omen: Wildlife}
    - {name: Fate of Storm, omen: Storm}
    - {name: Fate of Fatigue, omen: Fatigue}
    - {name: Fate of Sickness, omen: Sickness}
    - {name: Fate of Isolation, omen: Isolation}
    - {name: Fate of Winter, omen: Winter}
