# Stand-ins of our own, not the publisher's: 3 starters for each player, 60 subterrain cards and 60 surface cards.
# README.md lists the words that a card can use.

pieces:
  creature:
    # Starters. They begin in a hand, so each player has a set and the decks have none (O1, O4).

    - name: First Fern
      starts in: hand
      layer: subterrain
      imprints: flora
      immediate: draw 1, then discard 1
      played: gain 1

    - name: First Limpet
      starts in: hand
      layer: subterrain
      imprints: shelled
      immediate: draw 1, then discard 1
      flood: token shelled

    - name: First Newt
      starts in: hand
      layer: subterrain
      imprints: scaled
      immediate: draw 1, then discard 1
      cycle-out: gain 2

    # Subterrain: flora

    - name: Cistern Moss
      copies: 3
      layer: subterrain
      imprints: flora
      immediate: draw 2
      cycle-out: gain 4

    - name: Threadroot
      copies: 3
      layer: subterrain
      imprints: flora
      immediate: draw 1, then discard 1
      flood: token flora

    - name: Glowcap
      copies: 2
      layer: subterrain
      imprints: flora
      immediate: gain 1 per flora imprint
      cycle-out: token flora

    - name: Salt Tuber
      copies: 2
      layer: subterrain
      imprints: flora
      immediate: token of your choice
      cycle-out: gain 1

    - name: Strangler Bulb
      copies: 2
      layer: subterrain
      imprints: flora
      immediate: cycle out a card
      played: gain 3

    - name: Sleeping Spore
      copies: 2
      layer: subterrain
      imprints: flora
      immediate: discard any number, then draw that many + 1
      rest: gain 3

    - name: Amber Lichen
      copies: 2
      layer: subterrain
      imprints: flora
      immediate: gain 1 per shelled imprint
      rest: gain 1

    # Subterrain: shelled

    - name: Well Mussel
      copies: 3
      layer: subterrain
      imprints: shelled
      immediate: draw 2
      cycle-out: gain 4

    - name: Pebble Clam
      copies: 3
      layer: subterrain
      imprints: shelled
      immediate: draw 1, then discard 1
      flood: token shelled

    - name: Opal Grub
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: gain 1 per shelled imprint
      cycle-out: token shelled

    - name: Hoarder Crab
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: token of your choice
      played: gain 1

    - name: Auger Whelk
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: cycle out a card
      rest: gain 2

    - name: Silt Sifter
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: discard any number, then draw that many + 1
      cycle-out: gain 5

    - name: Armoured Louse
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: gain 1 per scaled imprint
      played: gain 1

    # Subterrain: scaled

    - name: Seep Minnow
      copies: 3
      layer: subterrain
      imprints: scaled
      immediate: draw 2
      cycle-out: gain 4

    - name: Mud Skink
      copies: 3
      layer: subterrain
      imprints: scaled
      immediate: draw 1, then discard 1
      flood: token scaled

    - name: Mirror Loach
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: gain 1 per scaled imprint
      cycle-out: token scaled

    - name: Blind Olm
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: token of your choice
      rest: gain 1

    - name: Tunnel Adder
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: cycle out a card
      cycle-out: gain 4

    - name: Sand Swimmer
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: discard any number, then draw that many + 1
      played: gain 4

    - name: Root Gecko
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: gain 1 per flora imprint
      cycle-out: gain 2

    # Subterrain: decay

    - name: Leaf Mould
      copies: 3
      layer: subterrain
      imprints: decay
      immediate: draw 1, then discard 1
      cycle-out: gain 5

    - name: Bleached Bones
      copies: 3
      layer: subterrain
      imprints: decay
      immediate: cycle out a card
      played: gain 3

    - name: Black Loam
      copies: 2
      layer: subterrain
      imprints: decay
      immediate: draw 1, then discard 1
      flood: token of your choice

    - name: Shed Husk
      copies: 2
      layer: subterrain
      imprints: decay
      immediate: discard any number, then draw that many + 1
      cycle-out: gain 4

    - name: Sunken Log
      copies: 2
      layer: subterrain
      imprints: decay
      immediate: cycle out a card
      rest: gain 3

    # Surface: flora

    - name: Dew Palm
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, flora]
      immediate: draw 2
      played: gain 5

    - name: Sail Reed
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, shelled]
      immediate: draw 1, then discard 1
      rest: gain 3

    - name: Ember Cactus
      copies: 2
      layer: surface
      imprints: flora
      needs: [scaled, flora]
      immediate: gain 1 per flora imprint
      cycle-out: gain 3

    - name: Bell Orchid
      copies: 2
      layer: surface
      imprints: flora
      needs: [shelled, flora]
      immediate: token of your choice
      played: gain 1

    - name: Snapvine
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, scaled]
      immediate: cycle out a card
      played: gain 5

    - name: Tumble Thorn
      copies: 2
      layer: surface
      imprints: flora
      needs: [shelled, scaled]
      immediate: discard any number, then draw that many + 1
      cycle-out: gain 7

    - name: Pollen Tower
      copies: 2
      layer: surface
      imprints: flora
      needs: [scaled, shelled]
      immediate: gain 1 per scaled imprint
      cycle-out: token flora

    - name: Moon Lotus
      copies: 2
      layer: surface
      imprints: flora
      needs: [shelled, shelled]
      immediate: draw 1, then discard 1
      played: gain 1 per flora imprint

    - name: Elder Baobab
      copies: 2
      layer: surface
      imprints: [flora, flora]
      needs: [flora, flora]
      immediate: cycle out a card
      rest: gain 2

    # Surface: shelled

    - name: Dune Nautilus
      copies: 2
      layer: surface
      imprints: shelled
      needs: [shelled, shelled]
      immediate: draw 2
      played: gain 5

    - name: Kettle Tortoise
      copies: 2
      layer: surface
      imprints: shelled
      needs: [shelled, scaled]
      immediate: draw 1, then discard 1
      rest: gain 3

    - name: Prism Beetle
      copies: 2
      layer: surface
      imprints: shelled
      needs: [flora, shelled]
      immediate: gain 1 per shelled imprint
      cycle-out: gain 3

    - name: Pearl Strider
      copies: 2
      layer: surface
      imprints: shelled
      needs: [scaled, shelled]
      immediate: token of your choice
      cycle-out: gain 3

    - name: Shear Mantis
      copies: 2
      layer: surface
      imprints: shelled
      needs: [shelled, flora]
      immediate: cycle out a card
      played: gain 5

    - name: Rolling Scarab
      copies: 2
      layer: surface
      imprints: shelled
      needs: [scaled, flora]
      immediate: discard any number, then draw that many + 1
      played: gain 5

    - name: Orchard Hermit
      copies: 2
      layer: surface
      imprints: shelled
      needs: [flora, scaled]
      immediate: gain 1 per flora imprint
      cycle-out: token shelled

    - name: Chime Cicada
      copies: 2
      layer: surface
      imprints: shelled
      needs: [scaled, scaled]
      immediate: draw 1, then discard 1
      played: gain 1 per shelled imprint

    - name: Citadel Conch
      copies: 2
      layer: surface
      imprints: [shelled, shelled]
      needs: [shelled, shelled]
      immediate: draw 1, then discard 1
      rest: gain 2

    # Surface: scaled

    - name: Kite Lizard
      copies: 2
      layer: surface
      imprints: scaled
      needs: [scaled, scaled]
      immediate: draw 2
      played: gain 5

    - name: Basking Monitor
      copies: 2
      layer: surface
      imprints: scaled
      needs: [scaled, flora]
      immediate: draw 1, then discard 1
      rest: gain 3

    - name: Copper Viper
      copies: 2
      layer: surface
      imprints: scaled
      needs: [shelled, scaled]
      immediate: gain 1 per scaled imprint
      cycle-out: gain 3

    - name: Mirage Chameleon
      copies: 2
      layer: surface
      imprints: scaled
      needs: [flora, scaled]
      immediate: token of your choice
      cycle-out: token scaled

    - name: Shallows Caiman
      copies: 2
      layer: surface
      imprints: scaled
      needs: [scaled, shelled]
      immediate: cycle out a card
      played: gain 5

    - name: Ribbon Glider
      copies: 2
      layer: surface
      imprints: scaled
      needs: [flora, shelled]
      immediate: discard any number, then draw that many + 1
      rest: gain 3

    - name: Nutcracker Iguana
      copies: 2
      layer: surface
      imprints: scaled
      needs: [shelled, flora]
      immediate: gain 1 per shelled imprint
      cycle-out: token scaled

    - name: Frilled Piper
      copies: 2
      layer: surface
      imprints: scaled
      needs: [flora, flora]
      immediate: draw 1, then discard 1
      played: gain 1 per scaled imprint

    - name: Twin Sun Drake
      copies: 2
      layer: surface
      imprints: [scaled, scaled]
      needs: [scaled, scaled]
      immediate: gain 1 per scaled imprint
      cycle-out: gain 2

    # Surface: two imprints

    - name: Garden Terrapin
      layer: surface
      imprints: [flora, shelled]
      needs: [flora, shelled]
      immediate: draw 1, then discard 1
      rest: gain 2

    - name: Barnacle Willow
      layer: surface
      imprints: [flora, shelled]
      needs: [shelled, flora]
      immediate: gain 1 per shelled imprint
      cycle-out: token of your choice

    - name: Plated Pangolin
      layer: surface
      imprints: [shelled, scaled]
      needs: [shelled, scaled]
      immediate: cycle out a card
      rest: gain 2

    - name: Helmet Basilisk
      layer: surface
      imprints: [shelled, scaled]
      needs: [scaled, shelled]
      immediate: gain 1 per scaled imprint
      played: gain 1

    - name: Petal Serpent
      layer: surface
      imprints: [scaled, flora]
      needs: [scaled, flora]
      immediate: gain 1 per flora imprint
      cycle-out: gain 2

    - name: Mossback Gharial
      layer: surface
      imprints: [scaled, flora]
      needs: [flora, scaled]
      immediate: cycle out a card
      cycle-out: gain 5
