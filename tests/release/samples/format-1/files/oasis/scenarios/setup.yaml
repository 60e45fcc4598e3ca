# O1 to O5, and the invariants.

all:
  players: 2

scenarios:
  - name: O1 each deck has its own layer and no starter
    expect:
      - any of surface deck and none of surface deck where its layer is not surface
      - any of subterrain deck and none of subterrain deck where its layer is not subterrain
      - none of subterrain deck where it is First Fern
      - none of subterrain deck where it is First Limpet
      - none of subterrain deck where it is First Newt

  - name: O2 three surface cards lie face up and four face down
    expect:
      - holds:
          layer of migration row: [surface, surface, surface]
          layer of migration deck: [surface, surface, surface, surface]
      - seat: 1
        sees: migration row
        cannot see: migration deck

  - name: O2, O4 the row is dealt, then the migration deck, then the hands
    draws:
      surface deck:
        - Dew Palm
        - Sail Reed
        - Snapvine
        - Moon Lotus
        - Moon Lotus
        - Bell Orchid
        - Bell Orchid
        - Kite Lizard
        - Kite Lizard
        - Dew Palm
    expect:
      - values: {migration row: [Dew Palm, Sail Reed, Snapvine]}
      - holds: {migration deck: [Moon Lotus, Moon Lotus, Bell Orchid, Bell Orchid]}
      - holds: {hand: [First Fern, First Limpet, First Newt, Kite Lizard, Kite Lizard, Dew Palm]}
      - seat: 1
        not told: ['*Kite Lizard*', '*Moon Lotus*']

  - name: O3 there is a rest tile for each of 2 players
    players: 2
    expect:
      holds: {rest tiles: [1st Rest, 2nd Rest]}

  - name: O3 there is a rest tile for each of 3 players
    players: 3
    expect:
      holds: {rest tiles: [1st Rest, 2nd Rest, 3rd Rest]}

  - name: O3 there is a rest tile for each of 4 players
    players: 4
    expect:
      holds: {rest tiles: [1st Rest, 2nd Rest, 3rd Rest, 4th Rest]}

  - name: O3 there is a rest tile for each of 5 players
    players: 5
    expect:
      holds: {rest tiles: [1st Rest, 2nd Rest, 3rd Rest, 4th Rest, 5th Rest]}

  - name: O3 rest tiles are taken from the 1st
    players: 5
    with: scenarios/with/test-cards.yaml
    at: taking turns
    given: set first player to seat 0
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
    expect:
      - holds: {rest spot: [1st Rest]}
      - seat: 1
        holds: {rest spot: [2nd Rest]}
      - seat: 2
        holds: {rest spot: [3rd Rest]}
      - seat: 3
        holds: {rest spot: [4th Rest]}
      - seat: 4
        holds: {rest spot: []}

  - name: O4 with 1, each player has three starters, three surface cards and nothing else
    players: 1
    expect:
      holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
      expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]

  - name: O4 with 2, each player has three starters, three surface cards and nothing else
    players: 2
    expect:
      - holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 1
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]

  - name: O4 with 3, each player has three starters, three surface cards and nothing else
    players: 3
    expect:
      - holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 1
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 2
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]

  - name: O4 with 4, each player has three starters, three surface cards and nothing else
    players: 4
    expect:
      - holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 1
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 2
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 3
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]

  - name: O4 with 5, each player has three starters, three surface cards and nothing else
    players: 5
    expect:
      - holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 1
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 2
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 3
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]
      - seat: 4
        holds: {hand where its layer is subterrain: [First Fern, First Limpet, First Newt], biome: []}
        expect: [(count of hand where its layer is surface) = 3, score = 0, tokens = 0]

  - name: O4 reading, hands are secret
    expect:
      - sees: hand
      - seat: 1
        cannot see: hand of seat 0 where its layer is surface
        sees: count of hand of seat 0

  - name: O4 reading, a starter is discarded like any subterrain card
    moves:
      - run: discard hand
    expect:
      holds: {subterrain discards: [First Fern, First Limpet, First Newt]}

  - name: decay beside decay breaks an invariant
    with: scenarios/with/test-cards.yaml
    at: taking turns
    given: fetch Mould to subterrain 1, fetch Mould to subterrain 2
    expect:
      error: two decay cards are never side by side

  - name: a subterrain card on the surface breaks an invariant
    with: scenarios/with/test-cards.yaml
    at: taking turns
    given: fetch Fern to surface 1
    expect:
      error: every card lies in its own layer

  - name: a surface card below breaks an invariant
    with: scenarios/with/test-cards.yaml
    at: taking turns
    given: fetch Crane to subterrain 1
    expect:
      error: every card lies in its own layer

  - name: a second rest tile breaks an invariant
    with: scenarios/with/test-cards.yaml
    at: taking turns
    given: |
      fetch "1st Rest" to rest spot
      fetch "2nd Rest" to rest spot
    expect:
      error: nobody holds two rest tiles

  - name: a rule that allows open hands breaks an invariant
    players: 5
    with:
      name: Broken
      change:
        zones:
          hand:
            seen by: everyone
    expect:
      error: dealt to a hand are secret

  - name: a rule that allows an open migration deck breaks an invariant
    players: 5
    with:
      name: Broken
      change:
        zones:
          migration deck:
            seen by: everyone
    expect:
      error: dealt face down

  - name: a rule that allows a fifth token breaks an invariant
    players: 5
    with:
      name: Broken
      change:
        counters:
          token(s):
            max: 5
    moves:
      - run: 'as players: add 5 to flora tokens'
    expect:
      error: more than 4 tokens

  - name: a rule that allows a larger supply breaks an invariant
    players: 5
    with:
      name: Broken
      change:
        counters:
          token(s):
            supply: 99
    moves:
      - run: 'as players: add 5 to flora tokens'
    expect:
      error: no more tokens than there are

  - name: O27 with 1 playing there is an automatic opponent
    players: 1
    expect:
      holds: {players where it is automatic: [1]}

  - name: O27 with 2 playing there is no automatic opponent
    players: 2
    expect:
      holds: {players where it is automatic: []}

  - name: O27 with 3 playing there is no automatic opponent
    players: 3
    expect:
      holds: {players where it is automatic: []}

  - name: O27 with 4 playing there is no automatic opponent
    players: 4
    expect:
      holds: {players where it is automatic: []}

  - name: O27 with 5 playing there is no automatic opponent
    players: 5
    expect:
      holds: {players where it is automatic: []}

  - name: O27 reading, you start, there are two rest tiles, and the opponent has no hand
    players: 1
    expect:
      - first player is seat 0
      - holds: {rest tiles: [1st Rest, 2nd Rest]}
      - seat: 1
        holds: {hand: []}
