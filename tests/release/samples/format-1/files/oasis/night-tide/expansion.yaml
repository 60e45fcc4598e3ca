# An expansion of Oasis, made up as an example. Its cards are in a spreadsheet.

name: Night Tide
description: Creatures that wake at dusk, just before the flood, and that feed on tokens.
extends: oasis

piece types:
  creature:
    abilities: [dusk]  # a new ability, and so a new column

pieces:
  creature: creatures.csv

phrases:
  feed on <imprint>: |  # a new phrase; `that many` is then 1 if there was a token to eat
    subtract 1 from imprint tokens
    result is that many

phases:
  dusk:
    before: the flood
    do: "as players sorted by its rest order: trigger dusk of biome"
