# Each stand-in card is played, uses its action and gives its reward. Seat 1 has rested, so seat 0 takes every turn.

all:
  players: 2
  at: taking turns
  given: |
    set first player to seat 0
    remove hand, fetch Threadroot to hand, fetch Mud Skink to hand, fetch Seep Minnow to subterrain 6
    set shelled tokens to 1, set scaled tokens to 2, set flora tokens to 3
    as seat 1: fetch "1st Rest" to rest spot

scenarios:
  - name: First Fern
    given: fetch First Fern to hand
    moves:
      - play First Fern in subterrain 1
      - use First Fern (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
    expect: [count of hand = 2, count of subterrain discards = 1, score = 1]

  - name: First Limpet
    given: fetch First Limpet to hand
    moves:
      - play First Limpet in subterrain 1
      - use First Limpet (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - run: flood subterrain 1
    expect: [shelled tokens = 2, score = 0]

  - name: First Newt
    given: fetch First Newt to hand
    moves:
      - play First Newt in subterrain 1
      - use First Newt (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - discard Mud Skink to cycle out
      - cycle out First Newt
    expect: score = 2

  - name: Cistern Moss
    given: fetch Cistern Moss to hand
    moves:
      - play Cistern Moss in subterrain 1
      - use Cistern Moss (draw 2)
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 4, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Cistern Moss
    expect: score = 4

  - name: Threadroot
    given: fetch Threadroot to hand
    moves:
      - play Threadroot in subterrain 1
      - use Threadroot (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - run: flood subterrain 1
    expect: [flora tokens = 4, score = 0]

  - name: Glowcap
    given: fetch Glowcap to hand
    moves:
      - play Glowcap in subterrain 1
      - use Glowcap (gain 1 per flora imprint)
      - expect: score = 4
      - discard Mud Skink to cycle out
      - cycle out Glowcap
    expect: [flora tokens = 4, score = 4]

  - name: Salt Tuber
    given: fetch Salt Tuber to hand
    moves:
      - play Salt Tuber in subterrain 1
      - use Salt Tuber (token of your choice)
      - token shelled
      - expect: [shelled tokens = 2, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Salt Tuber
    expect: score = 1

  - name: Strangler Bulb
    given: fetch Strangler Bulb to hand
    moves:
      - play Strangler Bulb in subterrain 1
      - use Strangler Bulb (cycle out a card)
      - cycle out Seep Minnow
    expect: [subterrain 6 is empty, score = 7]

  - name: Sleeping Spore
    given: fetch Sleeping Spore to hand
    moves:
      - play Sleeping Spore in subterrain 1
      - use Sleeping Spore (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 3, score = 0]
      - rest
    expect: [score = 3, legal: draw from surface deck]

  - name: Amber Lichen
    given: fetch Amber Lichen to hand
    moves:
      - play Amber Lichen in subterrain 1
      - use Amber Lichen (gain 1 per shelled imprint)
      - expect: score = 1
      - rest
    expect: [score = 2, legal: draw from surface deck]

  - name: Well Mussel
    given: fetch Well Mussel to hand
    moves:
      - play Well Mussel in subterrain 1
      - use Well Mussel (draw 2)
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 4, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Well Mussel
    expect: score = 4

  - name: Pebble Clam
    given: fetch Pebble Clam to hand
    moves:
      - play Pebble Clam in subterrain 1
      - use Pebble Clam (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - run: flood subterrain 1
    expect: [shelled tokens = 2, score = 0]

  - name: Opal Grub
    given: fetch Opal Grub to hand
    moves:
      - play Opal Grub in subterrain 1
      - use Opal Grub (gain 1 per shelled imprint)
      - expect: score = 2
      - discard Mud Skink to cycle out
      - cycle out Opal Grub
    expect: [shelled tokens = 2, score = 2]

  - name: Hoarder Crab
    given: fetch Hoarder Crab to hand
    moves:
      - play Hoarder Crab in subterrain 1
      - use Hoarder Crab (token of your choice)
      - token shelled
    expect: [shelled tokens = 2, score = 1]

  - name: Auger Whelk
    given: fetch Auger Whelk to hand
    moves:
      - play Auger Whelk in subterrain 1
      - use Auger Whelk (cycle out a card)
      - cycle out Seep Minnow
      - expect: [subterrain 6 is empty, score = 4]
      - rest
    expect: [score = 6, legal: draw from surface deck]

  - name: Silt Sifter
    given: fetch Silt Sifter to hand
    moves:
      - play Silt Sifter in subterrain 1
      - use Silt Sifter (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 3, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Silt Sifter
    expect: score = 5

  - name: Armoured Louse
    given: fetch Armoured Louse to hand
    moves:
      - play Armoured Louse in subterrain 1
      - use Armoured Louse (gain 1 per scaled imprint)
    expect: score = 4

  - name: Seep Minnow
    given: fetch Seep Minnow to hand
    moves:
      - play Seep Minnow in subterrain 1
      - use Seep Minnow (draw 2)
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 4, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Seep Minnow from subterrain 1
    expect: score = 4

  - name: Mud Skink
    given: fetch Mud Skink to hand
    moves:
      - play Mud Skink in subterrain 1
      - use Mud Skink (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - run: flood subterrain 1
    expect: [scaled tokens = 3, score = 0]

  - name: Mirror Loach
    given: fetch Mirror Loach to hand
    moves:
      - play Mirror Loach in subterrain 1
      - use Mirror Loach (gain 1 per scaled imprint)
      - expect: score = 4
      - discard Mud Skink to cycle out
      - cycle out Mirror Loach
    expect: [scaled tokens = 3, score = 4]

  - name: Blind Olm
    given: fetch Blind Olm to hand
    moves:
      - play Blind Olm in subterrain 1
      - use Blind Olm (token of your choice)
      - token shelled
      - expect: [shelled tokens = 2, score = 0]
      - rest
    expect: [score = 1, legal: draw from surface deck]

  - name: Tunnel Adder
    given: fetch Tunnel Adder to hand
    moves:
      - play Tunnel Adder in subterrain 1
      - use Tunnel Adder (cycle out a card)
      - cycle out Seep Minnow
      - expect: [subterrain 6 is empty, score = 4]
      - discard Mud Skink to cycle out
    expect: score = 8

  - name: Sand Swimmer
    given: fetch Sand Swimmer to hand
    moves:
      - play Sand Swimmer in subterrain 1
      - use Sand Swimmer (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
    expect: [count of hand = 3, score = 4]

  - name: Root Gecko
    given: fetch Root Gecko to hand
    moves:
      - play Root Gecko in subterrain 1
      - use Root Gecko (gain 1 per flora imprint)
      - expect: score = 3
      - discard Mud Skink to cycle out
      - cycle out Root Gecko
    expect: score = 5

  - name: Leaf Mould
    given: fetch Leaf Mould to hand
    moves:
      - play Leaf Mould in subterrain 1
      - use Leaf Mould (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Leaf Mould
    expect: score = 5

  - name: Bleached Bones
    given: fetch Bleached Bones to hand
    moves:
      - play Bleached Bones in subterrain 1
      - use Bleached Bones (cycle out a card)
      - cycle out Seep Minnow
    expect: [subterrain 6 is empty, score = 7]

  - name: Black Loam
    given: fetch Black Loam to hand
    moves:
      - play Black Loam in subterrain 1
      - use Black Loam (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - run: flood subterrain 1
      - token shelled
    expect: [shelled tokens = 2, score = 0]

  - name: Shed Husk
    given: fetch Shed Husk to hand
    moves:
      - play Shed Husk in subterrain 1
      - use Shed Husk (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 3, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Shed Husk
    expect: score = 4

  - name: Sunken Log
    given: fetch Sunken Log to hand
    moves:
      - play Sunken Log in subterrain 1
      - use Sunken Log (cycle out a card)
      - cycle out Seep Minnow
      - expect: [subterrain 6 is empty, score = 4]
      - rest
    expect: [score = 7, legal: draw from surface deck]

  - name: Dew Palm
    given: fetch Dew Palm to hand, fetch Cistern Moss to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Dew Palm in surface 1
      - use Dew Palm (draw 2)
      - draw from surface deck
      - draw from surface deck
    expect: [count of hand = 4, score = 5]

  - name: Sail Reed
    given: fetch Sail Reed to hand, fetch Cistern Moss to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Sail Reed in surface 1
      - use Sail Reed (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - rest
    expect: [score = 3, legal: draw from surface deck]

  - name: Ember Cactus
    given: fetch Ember Cactus to hand, fetch Seep Minnow to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Ember Cactus in surface 1
      - use Ember Cactus (gain 1 per flora imprint)
      - expect: score = 5
      - discard Mud Skink to cycle out
      - cycle out Ember Cactus
    expect: score = 8

  - name: Bell Orchid
    given: fetch Bell Orchid to hand, fetch Well Mussel to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Bell Orchid in surface 1
      - use Bell Orchid (token of your choice)
      - token shelled
    expect: [shelled tokens = 2, score = 1]

  - name: Snapvine
    given: fetch Snapvine to hand, fetch Cistern Moss to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Snapvine in surface 1
      - use Snapvine (cycle out a card)
      - cycle out Seep Minnow from subterrain 6
    expect: [subterrain 6 is empty, score = 9]

  - name: Tumble Thorn
    given: fetch Tumble Thorn to hand, fetch Well Mussel to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Tumble Thorn in surface 1
      - use Tumble Thorn (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 3, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Tumble Thorn
    expect: score = 7

  - name: Pollen Tower
    given: fetch Pollen Tower to hand, fetch Seep Minnow to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Pollen Tower in surface 1
      - use Pollen Tower (gain 1 per scaled imprint)
      - expect: score = 4
      - discard Mud Skink to cycle out
      - cycle out Pollen Tower
    expect: [flora tokens = 4, score = 4]

  - name: Moon Lotus
    given: fetch Moon Lotus to hand, fetch Well Mussel to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Moon Lotus in surface 1
      - use Moon Lotus (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
    expect: [count of hand = 2, count of subterrain discards = 1, score = 4]

  - name: Elder Baobab
    given: fetch Elder Baobab to hand, fetch Cistern Moss to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Elder Baobab in surface 1
      - use Elder Baobab (cycle out a card)
      - cycle out Seep Minnow
      - expect: [subterrain 6 is empty, score = 4]
      - rest
    expect: [score = 6, legal: draw from surface deck]

  - name: Dune Nautilus
    given: fetch Dune Nautilus to hand, fetch Well Mussel to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Dune Nautilus in surface 1
      - use Dune Nautilus (draw 2)
      - draw from surface deck
      - draw from surface deck
    expect: [count of hand = 4, score = 5]

  - name: Kettle Tortoise
    given: fetch Kettle Tortoise to hand, fetch Well Mussel to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Kettle Tortoise in surface 1
      - use Kettle Tortoise (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - rest
    expect: [score = 3, legal: draw from surface deck]

  - name: Prism Beetle
    given: fetch Prism Beetle to hand, fetch Cistern Moss to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Prism Beetle in surface 1
      - use Prism Beetle (gain 1 per shelled imprint)
      - expect: score = 3
      - discard Mud Skink to cycle out
      - cycle out Prism Beetle
    expect: score = 6

  - name: Pearl Strider
    given: fetch Pearl Strider to hand, fetch Seep Minnow to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Pearl Strider in surface 1
      - use Pearl Strider (token of your choice)
      - token shelled
      - expect: [shelled tokens = 2, score = 0]
      - discard Mud Skink to cycle out
      - cycle out Pearl Strider
    expect: score = 3

  - name: Shear Mantis
    given: fetch Shear Mantis to hand, fetch Well Mussel to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Shear Mantis in surface 1
      - use Shear Mantis (cycle out a card)
      - cycle out Seep Minnow
    expect: [subterrain 6 is empty, score = 9]

  - name: Rolling Scarab
    given: fetch Rolling Scarab to hand, fetch Seep Minnow to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Rolling Scarab in surface 1
      - use Rolling Scarab (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
    expect: [count of hand = 3, score = 5]

  - name: Orchard Hermit
    given: fetch Orchard Hermit to hand, fetch Cistern Moss to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Orchard Hermit in surface 1
      - use Orchard Hermit (gain 1 per flora imprint)
      - expect: score = 4
      - discard Mud Skink to cycle out
      - cycle out Orchard Hermit
    expect: [shelled tokens = 2, score = 4]

  - name: Chime Cicada
    given: fetch Chime Cicada to hand, fetch Seep Minnow to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Chime Cicada in surface 1
      - use Chime Cicada (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
    expect: [count of hand = 2, count of subterrain discards = 1, score = 2]

  - name: Citadel Conch
    given: fetch Citadel Conch to hand, fetch Well Mussel to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Citadel Conch in surface 1
      - use Citadel Conch (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - rest
    expect: [score = 2, legal: draw from surface deck]

  - name: Kite Lizard
    given: fetch Kite Lizard to hand, fetch Seep Minnow to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Kite Lizard in surface 1
      - use Kite Lizard (draw 2)
      - draw from surface deck
      - draw from surface deck
    expect: [count of hand = 4, score = 5]

  - name: Basking Monitor
    given: fetch Basking Monitor to hand, fetch Seep Minnow to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Basking Monitor in surface 1
      - use Basking Monitor (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - rest
    expect: [score = 3, legal: draw from surface deck]

  - name: Copper Viper
    given: fetch Copper Viper to hand, fetch Well Mussel to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Copper Viper in surface 1
      - use Copper Viper (gain 1 per scaled imprint)
      - expect: score = 5
      - discard Mud Skink to cycle out
      - cycle out Copper Viper
    expect: score = 8

  - name: Mirage Chameleon
    given: fetch Mirage Chameleon to hand, fetch Cistern Moss to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Mirage Chameleon in surface 1
      - use Mirage Chameleon (token of your choice)
      - token shelled
      - expect: scaled tokens = 2
      - discard Mud Skink to cycle out
      - cycle out Mirage Chameleon
    expect: [shelled tokens = 2, scaled tokens = 3, score = 0]

  - name: Shallows Caiman
    given: fetch Shallows Caiman to hand, fetch Seep Minnow to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Shallows Caiman in surface 1
      - use Shallows Caiman (cycle out a card)
      - cycle out Seep Minnow from subterrain 6
    expect: [subterrain 6 is empty, score = 9]

  - name: Ribbon Glider
    given: fetch Ribbon Glider to hand, fetch Cistern Moss to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Ribbon Glider in surface 1
      - use Ribbon Glider (discard any number, then draw that many + 1)
      - discard Threadroot
      - done
      - draw from surface deck
      - draw from surface deck
      - expect: [count of hand = 3, score = 0]
      - rest
    expect: [score = 3, legal: draw from surface deck]

  - name: Nutcracker Iguana
    given: fetch Nutcracker Iguana to hand, fetch Well Mussel to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Nutcracker Iguana in surface 1
      - use Nutcracker Iguana (gain 1 per shelled imprint)
      - expect: score = 2
      - discard Mud Skink to cycle out
      - cycle out Nutcracker Iguana
    expect: [scaled tokens = 3, score = 2]

  - name: Frilled Piper
    given: fetch Frilled Piper to hand, fetch Cistern Moss to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Frilled Piper in surface 1
      - use Frilled Piper (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
    expect: [count of hand = 2, count of subterrain discards = 1, score = 4]

  - name: Twin Sun Drake
    given: fetch Twin Sun Drake to hand, fetch Seep Minnow to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Twin Sun Drake in surface 1
      - use Twin Sun Drake (gain 1 per scaled imprint)
      - expect: score = 7
      - discard Mud Skink to cycle out
      - cycle out Twin Sun Drake
    expect: score = 9

  - name: Garden Terrapin
    given: fetch Garden Terrapin to hand, fetch Cistern Moss to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Garden Terrapin in surface 1
      - use Garden Terrapin (draw 1, then discard 1)
      - draw from surface deck
      - discard Threadroot
      - expect: [count of hand = 2, count of subterrain discards = 1, score = 0]
      - rest
    expect: [score = 2, legal: draw from surface deck]

  - name: Barnacle Willow
    given: fetch Barnacle Willow to hand, fetch Well Mussel to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Barnacle Willow in surface 1
      - use Barnacle Willow (gain 1 per shelled imprint)
      - expect: score = 3
      - discard Mud Skink to cycle out
      - cycle out Barnacle Willow
      - token shelled
    expect: [shelled tokens = 2, score = 3]

  - name: Plated Pangolin
    given: fetch Plated Pangolin to hand, fetch Well Mussel to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Plated Pangolin in surface 1
      - use Plated Pangolin (cycle out a card)
      - cycle out Seep Minnow from subterrain 6
      - expect: [subterrain 6 is empty, score = 4]
      - rest
    expect: [score = 6, legal: draw from surface deck]

  - name: Helmet Basilisk
    given: fetch Helmet Basilisk to hand, fetch Seep Minnow to subterrain 1, fetch Well Mussel to subterrain 2
    moves:
      - play Helmet Basilisk in surface 1
      - use Helmet Basilisk (gain 1 per scaled imprint)
    expect: score = 6

  - name: Petal Serpent
    given: fetch Petal Serpent to hand, fetch Seep Minnow to subterrain 1, fetch Cistern Moss to subterrain 2
    moves:
      - play Petal Serpent in surface 1
      - use Petal Serpent (gain 1 per flora imprint)
      - expect: score = 5
      - discard Mud Skink to cycle out
      - cycle out Petal Serpent
    expect: score = 7

  - name: Mossback Gharial
    given: fetch Mossback Gharial to hand, fetch Cistern Moss to subterrain 1, fetch Seep Minnow to subterrain 2
    moves:
      - play Mossback Gharial in surface 1
      - use Mossback Gharial (cycle out a card)
      - cycle out Seep Minnow from subterrain 6
      - expect: [subterrain 6 is empty, score = 4]
      - discard Mud Skink to cycle out
      - cycle out Mossback Gharial
    expect: score = 9
