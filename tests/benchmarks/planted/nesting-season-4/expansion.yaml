format: 2
name: Nesting Season
description: Gather twigs, lay secret eggs, and hatch them before a rival raids your nest.
extends: oasis

piece types:
  egg: {fields: {worth: number}, starts in: clutch}

zones:
  clutch: {kind: deck, holds: egg}
  shells: {kind: pile, holds: egg}
  nest: {kind: row, size: 3, of: player, holds: egg, seen by: owner}

counters:
  twig(s): {of: player, start: 2, max: 6}

values:
  shifting cost: 2

phrases:
  collect <n>: add n to twigs
  lay <n>: deal n from clutch to nest

actions:
  hatch <egg>:
    choose: {egg: nest}
    do: move egg to shells, then gain worth of egg
  "raid <rival: player>":
    choose: {rival: opponents}
    if: (sum of worth of nest of rival) > (sum of worth of nest)
    cost: 2 twigs
    do: "choose egg from nest of rival: move egg to shells, then gain 2"
  shift <card> to <slot>:
    choose:
      card: subterrain
      slot: open slots for card
    cost: (shifting cost) twigs
    do: move card to slot

phases:
  taking turns: {actions: [hatch, raid, shift]}

rules:
  spring growth: "after renewal: as people: collect 2"

pieces:
  egg:
    - {name: Plain Egg, copies: 12, worth: 1}
    - {name: Speckled Egg, copies: 10, worth: 3}
    - {name: Marbled Egg, copies: 8, worth: 5}
  creature:
    - name: Mound Builder
      copies: 4
      layer: subterrain
      imprints: scaled
      immediate: lay 1
      cycle-out: collect 2
    - name: Candling Grub
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: |
        let egg be top of clutch
        look at egg
        may move egg to nest
        if egg is in clutch: move egg to shells
    - name: Weaver Ant
      copies: 3
      layer: subterrain
      imprints: shelled
      immediate: collect 1
      text: |
        modify shifting cost: subtract 1
        modify shifting cost: at least 1
    - name: Homing Snail
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: cycle out a card
      played: gain 1
      text: "after flood this card: move this card to hand"
    - name: Mimic Gecko
      copies: 3
      layer: surface
      imprints: scaled
      needs: [scaled, flora]
      text: "after an opponent's gain <n> within hatch once a turn: gain 1"
    - name: Cradle Reed
      copies: 2
      layer: surface
      imprints: flora
      needs: [flora, shelled]
      immediate: lay 2
      rest: gain 1 per egg in nest

invariants:
  an egg in a nest is known only to its owner: |
    none of egg in nest where any of rival in opponents where rival knows egg
  no egg leaves the game: (count of clutch) + (count of shells) + (count of nest of players) = 30
  decay cards stay apart: none of slot in subterrain where slot shows decay and slot is beside decay
