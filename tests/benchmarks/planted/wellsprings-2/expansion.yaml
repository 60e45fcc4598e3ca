format: 2
name: Wellsprings
description: Creatures pump water from a shared well, and you spend it to irrigate.
extends: oasis

counters:
  well: {start: 10}
  water: {of: player, max: 6}

values:
  irrigation cost: 3

phrases:
  pump <n>: transfer n from well to water
  spill <n>: transfer n from water to well

actions:
  irrigate:
    if: water >= irrigation cost
    do: spill irrigation cost, then gain 4

phases:
  taking turns: {actions: [irrigate]}
  evaporation:
    after: the flood
    do: "as players: spill 1"

change:
  actions:
    rest:
      if: water <= 3

pieces:
  creature:
    - name: Dowser Beetle
      copies: 4
      layer: subterrain
      imprints: shelled
      immediate: pump 2
      cycle-out: gain 2
    - name: Barrel Root
      copies: 3
      layer: subterrain
      imprints: flora
      immediate: pump 4
      cycle-out: gain 1 per water, then spill water
    - name: Sieve Sponge
      copies: 2
      layer: subterrain
      imprints: decay
      text: "after pump <n>: spill 1, then gain 2"
    - name: Channel Worm
      copies: 2
      layer: subterrain
      imprints: scaled
      immediate: pump 1
      text: "after irrigate: gain 1"
    - name: Dew Catcher
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, shelled]
      text: "after spill <n>: pump 1"
    - name: Dust Heron
      copies: 2
      layer: surface
      imprints: scaled
      needs: [scaled, flora]
      immediate: pump 2
      rest: gain 10 / highest of [well, 2]
    - name: Thirsty Locust
      copies: 2
      layer: surface
      imprints: shelled
      needs: [shelled, scaled]
      played: gain 2
      immediate: |
        choose rival from opponents:
          look at hand of rival
          choose card from (hand of rival) where imprints of card has flora: discard card
    - name: Gourd Tortoise
      copies: 2
      layer: surface
      imprints: shelled
      needs: [flora, scaled]
      immediate: pump 3
      rest: gain 1 per water

invariants:
  water is never made or lost: well + (sum of water of players) = 10
  nobody carries more than 6 water: water <= 6
  points are never lost: {never falls: score}
