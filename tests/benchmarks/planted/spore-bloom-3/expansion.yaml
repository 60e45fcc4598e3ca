name: Spore Bloom
description: Fungi spread spores, which pay for each creature's bloom once a year.
extends: oasis

piece types:
  creature:
    abilities: [bloom]

counters:
  spore(s): {of: player, max: 6}

variables:
  spent: {type: flag, of: creature}

phrases:
  spread <n>: add n to spores
  wilt: |
    gain spores / 2
    set spores to 0

actions:
  ripen <card>:
    choose:
      card: biome where (any of bloom abilities of it) and not spent of it
    cost: 2 spores
    do: set spent of card to yes, then trigger bloom of card

change:
  phases:
    taking turns: {actions: [play, discard, ripen, rest]}

rules:
  a new season: |
    before taking turns:
      for each card in every creature: set spent of card to no
      as people: spread 1
  spores do not keep: |
    after the flood: as players: wilt

pieces:
  creature:
    - name: Puffball
      copies: 3
      layer: subterrain
      imprints: flora
      played: spread 2
      bloom: gain 3
    - name: Ink Cap
      copies: 2
      layer: subterrain
      imprints: decay
      cycle-out: spread 3
    - name: Truffle Snail
      copies: 2
      layer: subterrain
      imprints: shelled
      played: spread 1
      bloom: token shelled
    - name: Echo Lichen
      copies: 2
      layer: subterrain
      imprints: flora
      text: |
        after an opponent's gain <n> once a turn: gain 1
    - name: Lone Morel
      copies: 2
      layer: subterrain
      imprints: flora
      flood: gain 6 / count of subterrain
    - name: Compost Beetle
      layer: subterrain
      imprints: shelled
      text: |
        after cycle out <card> once a year: move card to hand, then draw 1
    - name: Mayfly Mite
      copies: 2
      layer: subterrain
      imprints: scaled
      played: gain 1
      cycle-out: gain 1
    - name: Cave Salamander
      copies: 2
      layer: subterrain
      imprints: scaled
      text: |
        after token <imprint>: spread 1
    - name: Blight Moth
      copies: 2
      layer: surface
      imprints: scaled
      needs: [flora, scaled]
      immediate: |
        choose rival from opponents:
          look at hand of rival
          choose card from hand of rival where imprints of card has flora: discard card
    - name: Shelf Fungus
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, flora]
      bloom: gain 1 per flora imprint
    - name: Spore Tortoise
      copies: 2
      layer: surface
      imprints: shelled
      needs: [shelled, flora]
      rest: spread 2
    - name: Fairy Ring
      layer: surface
      imprints: flora
      needs: [scaled, shelled]
      played: spread 3
      bloom: token of your choice

invariants:
  nobody holds more than six spores: spores <= 6
  spores never outlast their year: {holds: spores = 0, at end of: year}
  the Drifter has no spores: spores = 0 or you are not automatic
