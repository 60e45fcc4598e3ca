# Stand-ins of our own, not the publisher's: the drop tiles, and the use of a player's own reaper token.

phrases:
  place your reaper: |
    if reapers > 0:
      choose threat from every threat: transfer 1 from reapers to reapers of threat

pieces:
  drop tile:
    - {name: Supply Crate, copies: 4, effect: take top of resource deck}
    - {name: Big Crate, copies: 2, effect: take top 2 of resource deck}
    - {name: Salvage, copies: 2, effect: take top of resource discards}
    - {name: Matches, copies: 4, effect: gain 1 fire}
    - {name: Fuel Can, copies: 1, effect: gain 2 fire}
    - {name: First Aid Kit, copies: 2, effect: gain 1 med}
    - {name: Bandages, copies: 3, effect: heal 1}
    - {name: Blanket, copies: 3, effect: thaw 2}
    - {name: Hot Meal, copies: 3, effect: heal 1 or thaw 1 or gain 1 fire}
    - {name: Radio, copies: 2, effect: look at 1 fate tile}
    - {name: Flare, copies: 2, effect: move 1 reaper}
    - {name: Bad Omen, copies: 2, effect: place your reaper}
