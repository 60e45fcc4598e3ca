# Oasis: New Life on a Distant World. An unofficial implementation; the game is published by The Op.
#
# This file holds the rules, numbered O1 to O27 as in README.md. The cards, the board and the solo opponent
# under stand-ins/ are our own, and an owner of the box can replace them without touching this file.

format: 2
name: Oasis
description: Build a biome of creatures in two layers, over three years that each end in a flood.
players: 1-5  # O1
include:
  - stand-ins/board.yaml
  - stand-ins/creatures.yaml
  - stand-ins/solo.yaml
  - stand-ins/evaluation.yaml
  - words.yaml
  - trophies.yaml
  - wording.yaml
  - appearance.yaml
  - totals.yaml

# O27: someone who plays alone faces an automatic opponent.
automatic players: {1: 1, 2-5: 0}
options:
  solo: {values: [normal, hard], default: normal}


# What is in the box

enumerations:
  layer: [surface, subterrain]
  imprint: [shelled, scaled, flora]  # in the order of the trophies (O22)
  mark: [shelled, scaled, flora, decay]  # what the top of a card can show

piece types:
  creature:
    fields:
      layer: layer
      imprints: list of mark
      needs: list of imprint  # left, right
    abilities: [immediate, played, cycle-out, rest, flood]  # the action (O11) and the four score types (O12)
    back: layer  # O4
    starts in: if layer is surface then surface deck else subterrain deck  # O1
    active in: [surface, subterrain]
    checks:
      a surface card has two needs, and a subterrain card has none:
        count of needs = (if layer is surface then 2 else 0)
  rest tile:
    fields:
      order: number
      retain: number
      points: number
    starts in: rest tiles

zones:
  surface deck: {kind: deck, holds: creature, refill: surface discards}  # O13
  subterrain deck: {kind: deck, holds: creature, refill: subterrain discards}
  surface discards: {kind: pile, holds: creature}  # O14
  subterrain discards: {kind: pile, holds: creature}
  migration deck: {kind: deck, holds: creature}
  migration row: {kind: row, size: 3, holds: creature, refill: {from: migration deck, when: at once}}  # O10
  rest tiles: {kind: area, holds: rest tile}

  # Each player has these (O4).
  hand: {kind: hand, holds: creature}
  surface: {kind: row, of: player, holds: creature}
  subterrain: {kind: row, of: player, holds: creature, fields: {wild: flag}}
  rest spot: {kind: area, of: player, holds: rest tile}

counters:
  score: {of: player}
  token(s): {of: player, for each: imprint, max: 4, supply: tokens of each colour}  # O16

variables:
  first player: player  # who holds the marker


# The course of the game

phases:
  setup: |  # O2 to O5
    deal the migration
    remove rest tiles where its order > count of players
    as people: deal 3 from surface deck to hand
    set first player to a random one of people

  year:
    repeat: 3  # O6
    phases:
      taking turns:  # O6
        turns: players from first player
        until: everyone has rested
        actions: [play, discard, rest]

      trophies:  # O22
        phases:
          "contest for <contested: imprint>":
            for each: every imprint
            do: |
              let leaders be players with most its contested imprints
              let poorest leaders be leaders with least its score
              let winner be first of poorest leaders sorted by its rest order
              as winner: win the contested trophy

      the flood: |  # O23
        as players sorted by its rest order:
          choose up to retain value keepers from subterrain: keep keeper
          for each card in subterrain - keepers: flood card

      renewal:  # O24
        if: year < 3
        do: |
          move rest spot of players to rest tiles
          discard migration deck
          discard migration row
          deal the migration

  final scoring: |  # O25
    as players:
      gain points on your rest tile
      gain 1 per token
      gain row bonus for full rows
      gain 5 per full column

ranking:  # O26
  points: {most: score}
  the solo opponent wins ties: {most: if you are automatic then 1 else 0}  # O27
  tokens: {most: tokens}
  cards in the biome: {least: count of biome}


# A turn is one of these

actions:
  play <card> in <slot>:  # O7 to O12
    choose:
      card: hand + migration row
      slot: open slots for card
    do: |
      move card to slot
      for each action in immediate abilities of card: may use action
      trigger played of card

  discard <card> to cycle out:  # O18
    choose: {card: hand}
    if: any of biome
    do: discard card, then cycle out a card

  rest: |  # O20
    take the top rest tile
    trigger rest of biome
    draw 5
    discard down to hand limit

rules:
  waiting: |  # O21
    instead of turn within taking turns if you have rested: gain 1


# What the verbs mean, here and on cards

phrases:
  gain <n>: add n to score

  # O13
  draw <n>: |
    repeat n times:
      choose pile from [surface deck, subterrain deck] where it is not exhausted: draw from pile
  "draw from <pile: zone>": |
    move top of pile to hand
    result is that many

  # O14, O15
  discard <card>: move card to discard pile of card
  discard <n>: |
    choose n cards from hand: discard card
    result is count of cards
  discard any number: |
    choose any number of cards from hand: discard card
    result is count of cards
  "discard down to <limit: number>": |
    if count of hand > limit: discard (count of hand - limit)

  # O16
  token <imprint>: |
    add 1 to imprint tokens
    result is that many
  token of your choice: |
    choose colour from every imprint: token colour
    result is that many

  # O18
  cycle out a card: |
    choose card from biome: cycle out card
  cycle out <card>: trigger cycle-out of card, then discard card

  # O2
  deal the migration: |
    deal 3 from surface deck to migration row
    deal 4 from surface deck to migration deck

  # O3, O20
  take the top rest tile: |
    if nobody has rested yet: set first player to you
    move top rest tile to rest spot

  # O22
  win the <imprint> trophy: gain 5

  # O23
  keep <card>: do nothing  # it stays in its slot
  flood <card>: discard card, then trigger flood of card


# What the other words mean

values:
  people: players where it is not automatic
  biome: subterrain + surface
  discard pile of <card>: if layer of card is surface then surface discards else subterrain discards  # O14

  # O7 to O9: where a card may go
  open slots for <card>: slot in layer slots for card where slot is empty and card fits slot
  layer slots for <card>: if layer of card is surface then slots of surface else slots of subterrain
  <card> fits <slot>: if layer of card is surface then slot supports card else not card crowds slot

  # O7
  <card> crowds <slot>: imprints of card has decay and slot is beside decay
  <slot> is beside decay: any of neighbours of slot where it shows decay
  <slot> shows <mark>: imprints of slot has mark

  # O8, O9
  <slot> supports <card>: (left base of slot) meets (left need of card) and (right base of slot) meets (right need of card)
  left need of <card>: first of needs of card
  right need of <card>: last of needs of card
  "<slot> meets <need: imprint>": slot shows need or slot shows decay or (slot is empty and wild of slot)

  # O17
  <imprint> imprint(s): (count of imprints of biome where it is imprint) + imprint tokens

  # O3, O20 to O23, O25: resting
  hand limit: 8
  top rest tile: first of rest tiles with least its order
  <player> has rested: any of rest spot of player
  everyone has rested: all of players where it has rested
  nobody has rested yet: none of players where it has rested
  rest order: sum of order of rest spot
  retain value: sum of retain of rest spot
  points on your rest tile: sum of points of rest spot

  # O25: tokens lie in a column for each colour
  full row(s): lowest of each it tokens over every imprint
  full column(s): count of every imprint where it tokens = 4


# What must always be true. Tests and simulations check these.

invariants:
  two decay cards are never side by side:  # O7
    none of slot in subterrain where slot shows decay and slot is beside decay
  every card lies in its own layer:  # O7, O8
    (all of surface where its layer is surface) and (all of subterrain where its layer is subterrain)
  nobody holds more than 4 tokens of a colour:  # O16
    none of every imprint where it tokens > 4
  the players hold no more tokens than there are:  # O16
    none of colour in every imprint where sum of colour tokens of players > tokens of each colour
  nobody holds two rest tiles:  # O21
    count of rest spot <= 1
  the surface cards dealt to a hand are secret:  # O4
    at end of: setup
    holds: none of card in hand where layer of card is surface and any of opponents where it knows card
  the migration deck is dealt face down:  # O2
    at end of: setup
    holds: none of card in migration deck where you knows card
