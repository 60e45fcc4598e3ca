# Stand-ins of our own, not the publisher's: the items. A basic item protects against one threat, and an expert item
# against two.

pieces:
  item:
    - {name: Fish Trap, tier: basic, recipe: 1 Fish + 1 Wood + 1 Cord, protection: Hunger, stars: 1}
    - {name: Drying Rack, tier: basic, recipe: 2 Fish + 1 Wood, protection: Hunger, stars: 2}
    - {name: Spear, tier: basic, recipe: 1 Wood + 1 Stone + 1 Cord, protection: Wildlife, stars: 1}
    - {name: Thorn Fence, tier: basic, recipe: 2 Wood + 1 Cord, protection: Wildlife, stars: 2}
    - {name: Rain Cape, tier: basic, recipe: 1 Hide + 1 Cord + 1 Fish, protection: Storm, stars: 1}
    - {name: Windbreak, tier: basic, recipe: 2 Wood + 1 Stone, protection: Storm, stars: 2}
    - {name: Bough Bed, tier: basic, recipe: 1 Wood + 1 Cord + 1 Hide, protection: Fatigue, stars: 1}
    - {name: Hammock, tier: basic, recipe: 2 Cord + 1 Wood, protection: Fatigue, stars: 2}
    - {name: Broth Pot, tier: basic, recipe: 1 Fish + 1 Stone + 1 Wood, protection: Sickness, stars: 1}
    - {name: Water Filter, tier: basic, recipe: 2 Stone + 1 Cord, protection: Sickness, stars: 2}
    - {name: Bone Flute, tier: basic, recipe: 1 Fish + 1 Stone + 1 Cord, protection: Isolation, stars: 1}
    - {name: Carved Friend, tier: basic, recipe: 2 Wood + 1 Fish, protection: Isolation, stars: 2}
    - {name: Mittens, tier: basic, recipe: 1 Hide + 1 Fish + 1 Wood, protection: Winter, stars: 1}
    - {name: Oil Lamp, tier: basic, recipe: 2 Fish + 1 Stone, protection: Winter, stars: 2}

    - {name: Hunting Bow, tier: expert, recipe: 2 Cord + 1 Hide, protection: [Hunger, Wildlife], stars: 3}
    - {name: Smokehouse, tier: expert, recipe: 3 Fish, protection: [Hunger, Sickness], stars: 3}
    - {name: Canoe, tier: expert, recipe: 2 Hide + 1 Wood, protection: [Hunger, Isolation], stars: 4}
    - {name: Log Cabin, tier: expert, recipe: 3 Wood, protection: [Wildlife, Storm], stars: 2}
    - {name: Tree Platform, tier: expert, recipe: 3 Cord, protection: [Wildlife, Fatigue], stars: 3}
    - {name: Signal Beacon, tier: expert, recipe: 2 Stone + 1 Fish, protection: [Storm, Isolation], stars: 3}
    - {name: Fur Parka, tier: expert, recipe: 2 Hide + 1 Cord, protection: [Storm, Winter], stars: 3}
    - {name: Sweat Lodge, tier: expert, recipe: 2 Stone + 1 Hide, protection: [Fatigue, Sickness], stars: 3}
    - {name: Sleeping Furs, tier: expert, recipe: 3 Hide, protection: [Fatigue, Winter], stars: 4}
    - {name: Stone Hearth, tier: expert, recipe: 3 Stone, protection: [Sickness, Winter], stars: 3}
    - {name: Hide Drum, tier: expert, recipe: 2 Hide + 1 Stone, protection: [Fatigue, Isolation], stars: 4}
    - {name: Fishing Camp, tier: expert, recipe: 2 Fish + 1 Hide, protection: [Sickness, Isolation], stars: 2}
