# Plain cards in place of the stand-ins, so that each scenario of the rules shows one thing.

name: Test Cards
extends: oasis

pieces:
  creature:
    # The decks. None of these does anything.
    - {name: Grit, layer: subterrain, imprints: flora, copies: 20}
    - {name: Silt, layer: subterrain, imprints: shelled, copies: 20}
    - {name: Gnat, layer: surface, imprints: flora, needs: [flora, flora], copies: 20}
    - {name: Moth, layer: surface, imprints: scaled, needs: [scaled, scaled], copies: 20}

    # The rest wait in the box.
    - {<<: &spare {copies: 8, starts in: box}, name: Fern, layer: subterrain, imprints: flora}
    - {<<: *spare, name: Clam, layer: subterrain, imprints: shelled}
    - {<<: *spare, name: Newt, layer: subterrain, imprints: scaled}
    - {<<: *spare, name: Mould, layer: subterrain, imprints: decay}
    - {<<: *spare, name: Crane, layer: surface, imprints: scaled, needs: [shelled, scaled]}
    - {<<: *spare, name: Hybrid, layer: surface, imprints: [flora, shelled], needs: [flora, shelled]}
    - {<<: *spare, name: Scout, layer: surface, imprints: flora, needs: [flora, flora], immediate: draw 1}
    - {<<: *spare, name: Drawer, layer: subterrain, imprints: flora, immediate: draw 2, played: gain 1}
    - {<<: *spare, name: Looter, layer: subterrain, imprints: flora, immediate: "draw 1, then discard 1"}
    - {<<: *spare, name: Sifter, layer: subterrain, imprints: flora, immediate: "discard any number, then draw that many + 1"}
    - {<<: *spare, name: Giver, layer: subterrain, imprints: flora, immediate: token of your choice, played: gain 1 per scaled imprint}
    - {<<: *spare, name: Tallier, layer: subterrain, imprints: scaled, immediate: gain 1 per scaled imprint}
    - {<<: *spare, name: Cycler, layer: subterrain, imprints: flora, immediate: cycle out a card, played: gain 2}
    - {<<: *spare, name: Prize, layer: subterrain, imprints: flora, cycle-out: gain 3}
    - {<<: *spare, name: Pearl, layer: subterrain, imprints: shelled, cycle-out: token shelled}
    - {<<: *spare, name: Reckoner, layer: subterrain, imprints: scaled, cycle-out: gain 1 per scaled imprint}
    - {<<: *spare, name: Sleeper, layer: subterrain, imprints: flora, rest: gain 2}
    - {<<: *spare, name: Dozer, layer: surface, imprints: flora, needs: [flora, flora], rest: gain 5}
    - {<<: *spare, name: Seed, layer: subterrain, imprints: flora, flood: token flora}
    - <<: *spare
      name: Everything
      layer: subterrain
      imprints: flora
      immediate: gain 1
      played: gain 10
      cycle-out: gain 100
      rest: gain 1000
      flood: token scaled

remove:
  pieces:
    creature:
      - First Fern
      - First Limpet
      - First Newt
      - Cistern Moss
      - Threadroot
      - Glowcap
      - Salt Tuber
      - Strangler Bulb
      - Sleeping Spore
      - Amber Lichen
      - Well Mussel
      - Pebble Clam
      - Opal Grub
      - Hoarder Crab
      - Auger Whelk
      - Silt Sifter
      - Armoured Louse
      - Seep Minnow
      - Mud Skink
      - Mirror Loach
      - Blind Olm
      - Tunnel Adder
      - Sand Swimmer
      - Root Gecko
      - Leaf Mould
      - Bleached Bones
      - Black Loam
      - Shed Husk
      - Sunken Log
      - Dew Palm
      - Sail Reed
      - Ember Cactus
      - Bell Orchid
      - Snapvine
      - Tumble Thorn
      - Pollen Tower
      - Moon Lotus
      - Elder Baobab
      - Dune Nautilus
      - Kettle Tortoise
      - Prism Beetle
      - Pearl Strider
      - Shear Mantis
      - Rolling Scarab
      - Orchard Hermit
      - Chime Cicada
      - Citadel Conch
      - Kite Lizard
      - Basking Monitor
      - Copper Viper
      - Mirage Chameleon
      - Shallows Caiman
      - Ribbon Glider
      - Nutcracker Iguana
      - Frilled Piper
      - Twin Sun Drake
      - Garden Terrapin
      - Barnacle Willow
      - Plated Pangolin
      - Helmet Basilisk
      - Petal Serpent
      - Mossback Gharial
