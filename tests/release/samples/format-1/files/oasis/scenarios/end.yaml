# O25 and O26: final scoring, and who wins.

all:
  players: 2
  with: scenarios/with/test-cards.yaml
  at: final scoring
  given: set first player to seat 0

scenarios:
  - name: O25 the last rest tile scores its points
    players: 5
    given: |
      set score to 10, fetch "5th Rest" to rest spot
      as seat 1: set score to 10, fetch "4th Rest" to rest spot
      as seat 2: set score to 10, fetch "3rd Rest" to rest spot
      as seat 3: set score to 10, fetch "2nd Rest" to rest spot
      as seat 4: set score to 10, fetch "1st Rest" to rest spot
    expect:
      result: {scores: [10, 11, 12, 13, 14]}

  - name: O25 tiles and tokens do not score after year 1's flood
    at: the flood
    given: |
      set year to 1
      fetch Seed to subterrain 1, fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [0, 0]}

  - name: O25 tiles and tokens do not score after year 2's flood
    at: the flood
    given: |
      set year to 2
      fetch Seed to subterrain 1, fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [0, 0]}

  - name: O25 tiles and tokens score after year 3's flood
    at: the flood
    given: |
      set year to 3
      fetch Seed to subterrain 1, fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [5, 3]}

  - name: O25 no tokens score nothing
    given: fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
    expect:
      - score = 0
      - result: {scores: [0, 0]}

  - name: O25 each token scores 1
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set shelled tokens to 3, set flora tokens to 2
    expect:
      - score = 5
      - result: {scores: [5, 0]}

  - name: O25 one full row
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1
    expect:
      - score = 3 + 3
      - result: {scores: [6, 0]}

  - name: O25 two full rows score for the deepest alone
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set shelled tokens to 3, set scaled tokens to 2, set flora tokens to 3
    expect:
      - score = 8 + 6
      - result: {scores: [14, 0]}

  - name: O25 three full rows
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set shelled tokens to 3, set scaled tokens to 3, set flora tokens to 3
    expect:
      - score = 9 + 10
      - result: {scores: [19, 0]}

  - name: O25 a full column
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set scaled tokens to 4
    expect:
      - score = 4 + 5
      - result: {scores: [9, 0]}

  - name: O25 every row and column
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 4
    expect:
      - score = 12 + 15 + 15
      - result: {scores: [42, 0]}

  - name: case 6, tokens 4, 4 and 2 score 26
    given: set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 2
    expect:
      result: {scores: [26, 0]}

  - name: O26 most points wins
    given: |
      set shelled tokens to 2, set score to 10
      as seat 1: fetch Fern to subterrain 1, set score to 13
    expect:
      result: {winners: [1], decided by: points}

  - name: O26 then most tokens
    given: |
      set score to 12
      as seat 1: fetch Fern to subterrain 1, set shelled tokens to 1, set scaled tokens to 1, set score to 10
    expect:
      result: {scores: [12, 12], winners: [1], decided by: tokens}

  - name: O26 then fewest cards in the biome
    given: |
      fetch Crane to surface 1, fetch Gnat to surface 2
      as seat 1: fetch Fern to hand 3 times, fetch Fern to subterrain 1
    expect:
      result: {winners: [1], decided by: cards in the biome}

  - name: O26 otherwise the win is shared
    players: 3
    given: |
      fetch Fern to subterrain 1, set score to 5
      as seat 1: set score to 4
      as seat 2: fetch Crane to surface 1, set score to 5
    expect:
      result: {winners: [0, 2], places: [1, 3, 1]}

  - name: O26 scores have no upper limit
    given: set score to 1000000, fetch "1st Rest" to rest spot
    expect:
      result: {scores: [1000004, 0]}
