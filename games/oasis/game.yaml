# Oasis: New Life on a Distant World. An unofficial implementation; the game is published by The Op.
# The rules are here, numbered as in README.md. The numbers and cards under stand-ins/ are our own.

format: 1
name: Oasis
players: 1-5
include:
  - stand-ins/board.yaml
  - stand-ins/creatures.yaml
  - stand-ins/solo.yaml

enumerations:
  layer: [surface, subterrain]
  imprint: [shelled, scaled, flora]  # in the order of the trophies (O22)
  mark: [shelled, scaled, flora, decay]

piece types:
  creature:
    fields:
      layer: layer
      imprints: list of mark
      needs: list of imprint  # left, right
    abilities: [immediate, played, cycle-out, rest, flood]
    back: layer
    starts in: if layer is surface then surface deck else subterrain deck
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
  surface deck: {kind: deck, holds: creature, refill: surface discards}
  subterrain deck: {kind: deck, holds: creature, refill: subterrain discards}
  surface discards: {kind: pile, holds: creature}
  subterrain discards: {kind: pile, holds: creature}
  migration deck: {kind: deck, holds: creature}
  migration row: {kind: row, size: 3, holds: creature, refill: {from: migration deck, when: at once}}  # O10
  rest tiles: {kind: area, holds: rest tile}
  hand: {kind: hand, holds: creature}
  surface: {kind: row, of: player, holds: creature}
  subterrain: {kind: row, of: player, holds: creature, fields: {wild: flag}}
  rest spot: {kind: area, of: player, holds: rest tile}

counters:
  score: {of: player}
  token(s): {of: player, for each: imprint, max: 4}  # O16

variables:
  first player: player

values:
  biome: subterrain + surface
  <imprint> imprint(s): (count of imprints of biome where it is imprint) + imprint tokens  # O17
  <player> has rested: any of rest spot of player
  rest order: sum of order of rest spot
  retain value: sum of retain of rest spot
  hand limit: 8
  discard pile of <card>: if layer of card is surface then surface discards else subterrain discards

  # O7 to O9
  <slot> shows <mark>: imprints of slot has mark
  "<slot> meets <need: imprint>": slot shows need or slot shows decay or (slot is empty and wild of slot)
  <card> fits <slot>: |
    if layer of card is surface
    then (left base of slot) meets first of needs of card and (right base of slot) meets last of needs of card
    else not (imprints of card has decay and any of neighbours of slot where it shows decay)
  open slots for <card>: |
    slot in (if layer of card is surface then surface else subterrain) where slot is empty and card fits slot

phrases:
  gain <n>: add n to score
  token <imprint>: add 1 to imprint tokens, then result is that many
  token of your choice: choose imprint from every imprint, then token imprint, then result is that many

  # O13, O14
  draw <n>: |
    repeat n times:
      choose pile from [surface deck, subterrain deck] where it is not exhausted
      move top of pile to hand
  discard <card>: move card to discard pile of card
  discard <n>: "choose n cards from hand: discard card"
  discard any number: |
    choose any number of cards from hand: discard card
    result is that many
  "discard down to <limit: number>": discard (count of hand) - limit

  # O18
  cycle out <card>: trigger cycle-out of card, then discard card
  cycle out a card: choose card from biome, then cycle out card

  # O2
  deal the migration: |
    deal 7 from surface deck to migration deck
    refill migration row

  # O20
  take the top rest tile: |
    if none of players where it has rested: set first player to you
    move first of rest tiles with least its order to rest spot

  # O22, O23
  take the <imprint> trophy: gain 5
  flood <card>: trigger flood of card, then discard card

actions:
  # O7 to O12
  play <card> in <slot>:
    choose:
      card: hand + migration row
      slot: open slots for card
    do: |
      move card to slot
      for each action in immediate abilities of card: may use action
      trigger played of card

  # O18
  discard <card> to cycle out:
    choose: {card: hand}
    if: any of biome
    do: discard card, then cycle out a card

  # O20
  rest: |
    take the top rest tile
    trigger rest of biome
    draw 5
    discard down to hand limit

phases:
  setup: |
    remove rest tiles where its order > count of players
    deal the migration
    as players where it is not automatic: deal 3 from surface deck to hand
    set first player to a random one of players where it is not automatic

  year:
    repeat: 3
    phases:
      taking turns:  # O6
        turns: players from first player
        until: none of players where it has not rested
        actions: [play, discard, rest]

      trophies: |  # O22
        for each imprint in every imprint:
          as first of players with most its imprint imprints with least its score with least its rest order:
            take the imprint trophy

      the flood:  # O23
        turns: players sorted by its rest order
        do: |
          choose up to retain value keepers from subterrain
          flood subterrain - keepers

      renewal:  # O24
        if: year < 3
        do: |
          move rest spot of players to rest tiles
          discard migration deck + migration row
          deal the migration

  final scoring:  # O25
    turns: players
    do: |
      gain sum of points of rest spot
      gain tokens
      gain row bonus for lowest of each it tokens over every imprint
      gain 5 per every imprint where it tokens = 4

rules:
  waiting: "instead of turn if you have rested: gain 1"  # O21

ranking:  # O26, O27
  points: {most: score}
  the solo opponent's tie: {most: if you are automatic then 1 else 0}
  tokens: {most: tokens}
  cards in the biome: {least: count of biome}

invariants:
  two decay cards are never side by side: |
    none of slot in subterrain where slot shows decay and any of neighbours of slot where it shows decay
