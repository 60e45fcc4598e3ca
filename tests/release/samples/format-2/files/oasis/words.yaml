# The rulebook's words, so that a card can be written as it is printed. Any name in game.yaml needs no entry here.

words:
  nouns:
    point(s): score
    victory point(s): score
    <imprint>: imprint imprints  # "3 or more shelled"
    imprint(s): shelled imprints + scaled imprints + flora imprints
    <imprint> imprint(s) in/on your biome: count of imprints of biome where it is imprint  # without the tokens
    decay imprint(s): count of imprints of biome where it is decay
    deck(s): "[surface deck, subterrain deck]"
    discard pile(s): "[surface discards, subterrain discards]"
    migration card(s): migration row
  adjectives:
    <mark> <creature>: imprints of creature has mark  # its imprint, never its needs
  verbs:
    draw <n> surface card(s): draw from surface deck n times
    draw <n> subterrain card(s): draw from subterrain deck n times
    "draw <n> card(s) from <pile: zone>": draw from pile n times
    cycle <card> out: {from: biome, means: cycle out card}
    remove/discard <card> by/in/during the flood: flood card
    <card> survives the flood: "instead of flood card: do nothing"
    keep/retain <n> more/extra/additional card(s) in/during the flood: "modify retain value: add n"
    keep/retain <n> more/extra/additional subterrain card(s) in/during the flood: "modify retain value: add n"
  synonyms:
    score: VP
    biome: biome board, board
    surface: surface layer, surface row
    subterrain: subterrain layer, subterrain row
    cycle out: cycle
