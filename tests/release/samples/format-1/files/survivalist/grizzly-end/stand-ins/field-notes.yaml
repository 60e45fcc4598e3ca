# Stand-ins of our own, not the publisher's: the field notes.

pieces:
  field note:
    - {name: Healing Moss, price: 1 berry, effect: heal 2}
    - {name: Sunny Ledge, price: 1 berry, effect: thaw 2}
    - {name: Dry Tinder, price: 1 berry, effect: gain 2 fire}
    - {name: Weather Signs, price: 1 berry, effect: "look at 3 fate tiles, then move 1 reaper"}
    - {name: Hidden Cache, price: 2 berries, effect: take top 3 of resource deck}
    - {name: Willow Bark, price: 2 berries, effect: gain 5 meds}
    - {name: Game Trail, price: 2 berries, effect: move 2 reapers}
    - {name: Secret Pass, price: 2 berries, effect: airdrop 2}
