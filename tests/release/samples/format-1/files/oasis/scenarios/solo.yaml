# O27, and the stand-in opponent. Its set-up is in setup.yaml.

all:
  players: 1
  with: scenarios/with/test-cards.yaml
  at: taking turns
  given: set first player to seat 0

scenarios:
  - name: O27 reading, 19 against 20 is not outscoring
    at: final scoring
    given: |
      set shelled tokens to 1, set score to 18
      as seat 1: set score to 20
    expect:
      result: {scores: [19], automatic scores: [20], winners: []}

  - name: O27 reading, 20 against 20 is not outscoring
    at: final scoring
    given: |
      set shelled tokens to 1, set score to 19
      as seat 1: set score to 20
    expect:
      result: {scores: [20], automatic scores: [20], winners: []}

  - name: O27 reading, 21 against 20 wins
    at: final scoring
    given: |
      set shelled tokens to 1, set score to 20
      as seat 1: set score to 20
    expect:
      result: {scores: [21], automatic scores: [20], winners: [0]}

  - name: O27 the normal side takes a migration card without its needs or action
    given: |
      fetch Fern to hand
      fetch Scout to migration row, fetch Hybrid to migration row, fetch Crane to migration row
      fetch Moth to migration deck
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {surface: [Scout], hand: []}
      - values: {score of players: [0, 3]}
      - holds: {migration row: [Hybrid, Crane, Moth]}
      - player: 0

  - name: O27 the hard side takes a migration card without its needs or action
    options: {solo: hard}
    given: |
      fetch Fern to hand
      fetch Scout to migration row, fetch Hybrid to migration row, fetch Crane to migration row
      fetch Moth to migration deck
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {surface: [Hybrid], hand: []}
      - values: {score of players: [0, 3]}
      - holds: {migration row: [Scout, Crane, Moth]}
      - player: 0

  - name: O27 the normal side rests with a full surface
    given: |
      fetch Fern to hand
      as seat 1: fetch Crane to surface 1, fetch Crane to surface 2, fetch Crane to surface 3
      as seat 1: fetch Dozer to surface 4, fetch Gnat to surface 5
      fetch Hybrid to migration row
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {rest spot: [1st Rest], hand: []}
      - first player is seat 1
      - seat: 1
        values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - values: {score of players: [0, 0]}

  - name: O27 the normal side rests with an empty row
    given: |
      fetch Fern to hand
      as seat 1: fetch Crane to surface 1
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {rest spot: [1st Rest], hand: []}
      - first player is seat 1
      - seat: 1
        values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - values: {score of players: [0, 0]}

  - name: O27 the hard side rests with a full surface
    options: {solo: hard}
    given: |
      fetch Fern to hand
      as seat 1: fetch Crane to surface 1, fetch Crane to surface 2, fetch Crane to surface 3
      as seat 1: fetch Dozer to surface 4, fetch Gnat to surface 5
      fetch Hybrid to migration row
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {rest spot: [1st Rest], hand: []}
      - first player is seat 1
      - seat: 1
        values: {shelled tokens: 1, scaled tokens: 1, flora tokens: 1}
      - values: {score of players: [0, 0]}

  - name: O27 the hard side rests with an empty row
    options: {solo: hard}
    given: |
      fetch Fern to hand
      as seat 1: fetch Crane to surface 1
    moves: [play Fern in subterrain 1]
    expect:
      - seat: 1
        holds: {rest spot: [1st Rest], hand: []}
      - first player is seat 1
      - seat: 1
        values: {shelled tokens: 1, scaled tokens: 1, flora tokens: 1}
      - values: {score of players: [0, 0]}

  - name: O27 once rested it only gains for waiting
    given: |
      fetch Fern to hand
      as seat 1: fetch "1st Rest" to rest spot
      fetch Crane to migration row
    moves: [play Fern in subterrain 1]
    expect:
      - values: {score of players: [0, 1]}
      - holds: {migration row: [Crane]}
      - seat: 1
        values: {shelled tokens: 0, scaled tokens: 0, flora tokens: 0}

  - name: O27 you gain for waiting while it plays on
    given: |
      set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 4
      fetch Crane to migration row twice, fetch Gnat to migration row
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
    expect:
      - year = 2
      - values: {score of players: [18, 9]}

  - name: O27 it contests the trophies and then discards its cards
    at: trophies
    given: |
      fetch Clam to subterrain 1, fetch Newt to subterrain 2, fetch "1st Rest" to rest spot
      as seat 1: fetch Crane to surface 1, fetch Crane to surface 2, fetch Gnat to surface 3
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      - values: {score of players: [5, 10]}
      - seat: 1
        holds: {surface: [], surface discards: [Crane, Crane, Gnat]}

  - name: O27 it scores its tile and tokens
    at: final scoring
    given: |
      as seat 1: set shelled tokens to 3, set scaled tokens to 3, set flora tokens to 3
      as seat 1: fetch "1st Rest" to rest spot
    expect:
      result: {automatic scores: [23]}
