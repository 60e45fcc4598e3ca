# Faults to plant, one at a time, in a copy of a game. `law` is the law that each breaks.
#
#   pieces      keys to set on pieces, by name
#   replace     pairs of old and new text, in the game's main file
#   add         a further file for the game to include
#   expansion   an expansion to load with it

- name: a loop of two cards
  game: oasis
  law: endless
  pieces:
    Glowcap: {text: "after gain <n>: subtract 1 from flora tokens, then token flora"}
    Mud Skink: {text: "after token <imprint>: gain 1"}

- name: a loop of two cards, each with one copy
  game: oasis
  law: endless
  pieces:
    Petal Serpent: {text: "after gain <n>: add 1 to flora tokens, then subtract 1 from flora tokens"}
    Garden Terrapin: {text: "after subtract <n> from <counter>: gain 1"}

- name: a loop of three cards
  game: oasis
  law: endless
  pieces:
    Salt Tuber: {text: "after gain <n>: token flora"}
    Opal Grub: {text: "after token <imprint>: subtract 1 from imprint tokens"}
    Blind Olm: {text: "after subtract <n> from <counter>: gain 1"}

- name: a loop between two players' cards
  game: oasis
  law: endless
  pieces:
    Mirror Loach: {text: "after an opponent's gain <n>: gain 1"}

- name: a loop of two cards, in an expansion
  game: oasis
  law: endless
  expansion:
    pieces:
      creature:
        - {name: Echo Snail, layer: subterrain, imprints: shelled, text: "after gain <n>: subtract 1 from flora tokens, then token flora"}
        - {name: Echo Heron, layer: surface, imprints: scaled, needs: [shelled, scaled], text: "after token <imprint>: gain 1"}

- name: two rest abilities that trigger each other
  game: oasis
  law: endless
  pieces:
    Amber Lichen: {rest: trigger rest of biome where it is Ribbon Glider}
    Ribbon Glider: {rest: trigger rest of biome where it is Amber Lichen}

- name: an invariant that two particular cards break
  game: oasis
  law: invariant
  pieces:
    Helmet Basilisk: {imprints: [shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled]}
    Barnacle Willow: {imprints: [shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled, shelled]}
  add:
    invariants:
      no surface shows 20 shells: (count of imprints of surface where it is shelled) < 20

- name: an invariant that forbids two cards together
  game: oasis
  law: invariant
  add:
    invariants:
      the rivals never share a biome: not (any of biome where it is Moon Lotus) or not (any of biome where it is Mossback Gharial)

- name: a card that puts another in the wrong layer
  game: oasis
  law: invariant
  pieces:
    Plated Pangolin: {cycle-out: "choose slot from subterrain where slot is empty: move first of migration row to slot"}

- name: a `reveal` that breaks a secrecy invariant
  game: oasis
  law: invariant
  pieces:
    Root Gecko: {flood: reveal migration deck}
  add:
    invariants:
      the migration deck stays secret: none of card in migration deck where you knows card

- name: a division by zero in the last year
  game: oasis
  law: fault
  pieces:
    Citadel Conch: {rest: gain 2 / (3 - year)}

- name: a fault only with five players
  game: oasis
  law: fault
  pieces:
    Orchard Hermit: {cycle-out: gain 4 / (5 - player count)}

- name: a fault only on the hard solo side
  game: oasis
  law: fault
  replace:
    - ["gain 5 per full column", "gain 5 per full column\n      gain 1 / (if solo is hard and player count = 1 then 0 else 1)"]

- name: a fault only with a nearly full biome
  game: oasis
  law: fault
  add:
    rules:
      crowding: "after play <card> in <slot>: gain 1 / (10 - count of biome)"

- name: a choice among cards that the player cannot see
  game: oasis
  law: fault
  pieces:
    Frilled Piper: {cycle-out: "choose card from migration deck where imprints of card has flora: move card to hand"}

- name: a tile that reveals the secret skills
  game: survivalist
  law: invariant
  pieces:
    Radio: {effect: look at 1 fate tile or reveal secret skill}

- name: a backpack over its limit after one skill
  game: survivalist
  law: invariant
  pieces:
    Scout: {text: "exchange: pay 1 Cord + 1 Hide: next time after your turn: take top 6 of resource deck"}

- name: a loop of two items
  game: survivalist
  law: endless
  pieces:
    Spear: {text: "after gain <n> fire: gain 1 med, then subtract 1 from meds"}
    Mittens: {text: "after gain <n> meds: subtract 1 from meds, subtract 1 from fire, then gain 1 fire"}

- name: an invariant that two particular items break
  game: survivalist
  law: invariant
  pieces:
    Canoe: {stars: 40}
    Oil Lamp: {stars: 40}
  add:
    invariants:
      nobody has 80 stars: sum of stars of gear < 80

- name: a fault only at the last threat
  game: survivalist
  law: fault
  add:
    rules:
      last stand: "after survive <threat> if threat is Winter: gain 1 / (7 - threats survived) fire"

- name: a fault only with six players, in round 8
  game: survivalist
  law: fault
  add:
    rules:
      elbow room: "after select Campfire if round = 8 and player count = 6: gain 2 / (2 - count of Campfire) fire"

- name: a note that puts a wound among the freeze discs
  game: grizzly-end
  law: invariant
  pieces:
    Secret Pass: {effect: "gain 1 lucky break, then choose disc from wounds: freeze with disc"}

- name: a predator that divides by a player's meds
  game: grizzly-end
  law: fault
  pieces:
    Bear: {penalty: risk 4 / meds}

- name: a note that shows the valley to a player with an item
  game: grizzly-end
  law: invariant
  pieces:
    Game Trail: {effect: "move 2 reapers, then if any of gear: look at valley"}

- name: two acts that perform each other
  game: examples/buskers
  law: endless
  pieces:
    Conjurer: {perform: "trigger perform of stage where it is Rainmaker"}
    Rainmaker: {perform: "trigger perform of stage where it is Conjurer"}

- name: a price below zero with three discounts
  game: examples/buskers
  law: invariant
  pieces:
    Talent Scout: {text: "perform: draw 1\nmodify price of <act>: subtract 1"}
  add:
    invariants:
      nobody is paid to hire: none of act in market where price of act < 0

- name: two creatures whose hooks feed each other
  game: examples/kiln
  law: endless
  pieces:
    Sweeper: {text: "after anyone's deal <n> damage to <target>: mend 1 on your kiln"}
    Foreman: {text: "after mend <n> on <target>: deal 1 damage to your kiln"}

- name: a creature that can neither live nor be destroyed
  game: examples/kiln
  law: endless
  pieces:
    Runny Glaze: {text: "modify toughness of carrier of this card: set to 0"}
    Tile Warden: {text: "instead of destroy this card if any of glazes of this card: mend 9 on this card"}

- name: a cargo that shows the warehouse
  game: examples/skerries
  law: invariant
  pieces:
    Lamp Oil: {delivered: "if you are pilot and count of your beacons >= 3: look at top of warehouse"}
  add:
    invariants:
      the warehouse is secret: none of cargo in warehouse where you knows cargo

- name: a dead end after two raises
  game: examples/leduc-poker
  law: dead end
  replace:
    - ["call: set stake to top stake", "call: {if: raises < 2, do: set stake to top stake}"]
    - ["if: stake < top stake", "if: stake < top stake and raises < 2"]
    - ["limits: {moves per game: 8}", ""]
