# Grizzly End, an expansion of Survivalist. An unofficial implementation; it is published by Homestead Games.
# The rules are here, numbered as in README.md. The numbers and cards under stand-ins/ are our own.

format: 2
name: Grizzly End
extends: survivalist
include:
  - stand-ins/field-notes.yaml
  - stand-ins/predators.yaml
  - stand-ins/evaluation.yaml
  - wording.yaml
  - appearance.yaml

piece types:
  field note:
    fields: {price: cost}
    abilities: [effect]
    starts in: open notes
  predator:
    fields: {price: cost}
    abilities: [penalty]
    starts in: grizzly end card

zones:
  open notes: {kind: area, holds: field note}
  grizzly end card: {kind: area, holds: predator}
  lair: {kind: area, of: threat, holds: predator}

counters:
  berry/berries: {of: [player, space]}

variables:
  field guide: {type: space, start: Clearing}  # G1

phrases:
  # G2
  scatter the berries: "for each space in every space: add 1 to berries of space"

  # G3
  pick a berry from <space>: transfer 1 from berries of space to berries

  # G4
  "buy <note: field note>": |
    pay price of note
    trigger effect of note, then remove note
    move the field guide
  move the field guide: set field guide to (if field guide is Clearing then Campfire else Clearing)

  # G5
  lure <predator>: |
    pay price of predator
    choose threat from every threat: move predator to lair of threat

# How cards say these things.
words:
  nouns:
    note(s): open notes
  verbs:
    "buy <note: field note>": {from: open notes where price of it is affordable, means: buy note}
    lure <predator>: {from: grizzly end card where price of it is affordable, means: lure predator}
  synonyms:
    pick: take

rules:
  berries grow: "after setup: scatter the berries"  # G2

  first come, first served: "after select <space> if count of space = 1: pick a berry from space"  # G3

  the field guide: |  # G4
    after select <space> if space is field guide:
      may choose note from open notes where price of note is affordable: buy note

  luring predators: |  # G5
    after use your skill:
      choose any number of predators from grizzly end card where price of predator is affordable: lure predator

  predators strike: "after suffer <threat>: trigger penalty of lair of threat"  # G6

invariants:
  the field guide is at the clearing or the campfire: field guide is in [Clearing, Campfire]
  predators wait for round 9: {holds: none of threat in every threat where any of lair of threat, at end of: round}
