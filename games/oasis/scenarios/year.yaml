# O20 to O24: resting, and the end of a year.

all:
  players: 2
  with: scenarios/with/test-cards.yaml
  at: taking turns
  given: set first player to seat 0

scenarios:
  - name: O20 resting takes a tile, scores the rest rewards of the biome and draws 5
    given: |
      fetch Sleeper to hand, fetch Sleeper to subterrain 1, fetch Sleeper to subterrain 2
      fetch Dozer to surface 1
      as seat 1: fetch Sleeper to subterrain 1
    moves:
      - rest
      - holds: {rest spot: [1st Rest]}
      - values: {score of players: [9, 0]}
      - draw from surface deck
      - draw from surface deck
      - draw from surface deck
      - draw from surface deck
      - draw from surface deck
    expect:
      - count of hand = 6
      - player: 1

  - name: O20 only the first to rest takes the marker
    players: 3
    given: fetch Fern to hand
    moves:
      - play Fern in subterrain 1
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - expect: first player is seat 1
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
    expect: first player is seat 1

  - name: O20 the marker does not change this year's order
    players: 3
    given: |
      fetch Fern to hand, fetch Clam to hand
      as seat 2: fetch Fern to hand
    moves:
      - play Fern in subterrain 1
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - player: 2
      - play Fern in subterrain 1
    expect:
      player: 0

  - name: O20 a rester discards down to 8 after drawing
    given: fetch Fern to hand, fetch Clam to hand, fetch Newt to hand, fetch Mould to hand, fetch Crane to hand
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - expect: count of hand = 10
      - player: 0
      - discard Fern
      - discard Crane
    expect:
      - count of hand = 8
      - player: 1

  - name: O20 there is no hand limit at other times
    given: fetch Fern to hand 6 times, fetch Clam to hand 6 times
    moves: [play Fern in subterrain 1]
    expect:
      - count of hand = 11
      - player: 1

  - name: O20 with nothing else possible you must rest
    given: |
      fetch Crane to hand
      fetch Gnat to migration row, fetch Moth to migration row, fetch Hybrid to migration row
    expect:
      only: [rest]

  - name: O21 a rested player takes no action and gains 1 for each turn
    given: |
      as seat 1: fetch Fern to hand, fetch Clam to hand
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - player: 1
      - values: {score of players: [0, 0]}
      - play Fern in subterrain 1
      - player: 1
      - values: {score of players: [1, 0]}
      - play Clam in subterrain 2
    expect:
      - player: 1
      - values: {score of players: [2, 0]}

  - name: case 4, waiting ends with the last rest
    players: 3
    given: |
      as seat 1: fetch Fern to hand
      as seat 2: fetch Fern to hand, fetch Clam to hand
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - play Fern in subterrain 1
      - play Fern in subterrain 1
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - play Clam in subterrain 2
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - values: {score of players: [2, 1, 0]}
      - draw from subterrain deck
    expect:
      - phase: the flood
      - sum of score of players = 3 + 3 * 5
      - player: 1

  - name: O22 the most of each imprint gains 5
    players: 3
    at: trophies
    given: |
      fetch Clam to subterrain 1, fetch Clam to subterrain 2, fetch Fern to subterrain 3, set score to 50
      fetch "3rd Rest" to rest spot
      as seat 1: fetch Clam to subterrain 1, fetch Crane to surface 1, fetch Gnat to surface 2
      as seat 1: set flora tokens to 1, set score to 20, fetch "2nd Rest" to rest spot
      as seat 2: fetch Mould to subterrain 1, fetch Mould to subterrain 3, fetch "1st Rest" to rest spot
    expect:
      values: {score of players: [55, 30, 0]}
      player: 1

  - name: O22 a tie goes to the fewest points among the tied
    players: 3
    at: trophies
    given: |
      set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1, set score to 40
      fetch "1st Rest" to rest spot
      as seat 1: set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1, set score to 20
      as seat 1: fetch "3rd Rest" to rest spot
      as seat 2: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [40, 35, 0]}

  - name: O22 then to the earlier rester, here seat 0
    at: trophies
    given: |
      set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1, fetch "1st Rest" to rest spot
      as seat 1: set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [10, 5]}

  - name: O22 then to the earlier rester, here seat 1
    at: trophies
    given: |
      set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1, fetch "2nd Rest" to rest spot
      as seat 1: set shelled tokens to 1, set scaled tokens to 1, set flora tokens to 1
      as seat 1: fetch "1st Rest" to rest spot
    expect:
      values: {score of players: [5, 10]}

  - name: O22 reading, shelled comes first, then scaled, then flora
    at: trophies
    given: |
      fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      - values: {score of players: [10, 5]}
      - happened: ['* win the shelled trophy', '* win the scaled trophy', '* win the flora trophy']

  - name: O22 reading, a tie at zero is a tie like any other
    at: trophies
    given: |
      set score to 30, fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
    expect:
      values: {score of players: [30, 15]}

  - name: case 5, each trophy is scored before the next is judged
    at: trophies
    given: |
      set shelled tokens to 2, set scaled tokens to 2, set flora tokens to 2, set score to 20
      fetch "2nd Rest" to rest spot
      as seat 1: set shelled tokens to 2, set scaled tokens to 2, set flora tokens to 2, set score to 22
      as seat 1: fetch "1st Rest" to rest spot
    expect:
      values: {score of players: [30, 27]}

  - name: O23 the 1st Rest tile keeps 0
    at: the flood
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      fetch Mould to subterrain 4, fetch Crane to surface 1, fetch "1st Rest" to rest spot
    expect:
      - phase: taking turns
      - holds: {subterrain: [], surface: [Crane]}
      - count of subterrain discards = 4

  - name: O23 the 2nd Rest tile keeps 1
    at: the flood
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      fetch Mould to subterrain 4, fetch Crane to surface 1, fetch "2nd Rest" to rest spot
    moves: [keep Clam]
    expect:
      - phase: taking turns
      - holds: {subterrain: [Clam], surface: [Crane]}
      - count of subterrain discards = 3

  - name: O23 the 3rd Rest tile keeps 1
    at: the flood
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      fetch Mould to subterrain 4, fetch Crane to surface 1, fetch "3rd Rest" to rest spot
    moves: [keep Clam]
    expect:
      - phase: taking turns
      - holds: {subterrain: [Clam], surface: [Crane]}
      - count of subterrain discards = 3

  - name: O23 the 4th Rest tile keeps 2
    at: the flood
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      fetch Mould to subterrain 4, fetch Crane to surface 1, fetch "4th Rest" to rest spot
    moves: [keep Clam, keep Newt]
    expect:
      - phase: taking turns
      - holds: {subterrain: [Clam, Newt], surface: [Crane]}
      - count of subterrain discards = 2

  - name: O23 the 5th Rest tile keeps 2
    at: the flood
    given: |
      fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch Newt to subterrain 3
      fetch Mould to subterrain 4, fetch Crane to surface 1, fetch "5th Rest" to rest spot
    moves: [keep Clam, keep Newt]
    expect:
      - phase: taking turns
      - holds: {subterrain: [Clam, Newt], surface: [Crane]}
      - count of subterrain discards = 2

  - name: O23 none need be kept
    at: the flood
    given: fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch "4th Rest" to rest spot
    moves: [done]
    expect:
      holds: {subterrain: []}

  - name: O23 fewer may be kept
    at: the flood
    given: fetch Fern to subterrain 1, fetch Clam to subterrain 2, fetch "4th Rest" to rest spot
    moves: [keep Fern, done]
    expect:
      holds: {subterrain: [Fern]}

  - name: O23 only the flood rewards of removed cards resolve
    at: the flood
    given: |
      fetch Seed to hand, fetch Seed to subterrain 1, fetch Seed to subterrain 2
      fetch Everything to subterrain 3, fetch Prize to subterrain 4, fetch Pearl to subterrain 5
      fetch "2nd Rest" to rest spot
    moves: [keep Seed from subterrain 1]
    expect:
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 1}
      - values: {score of players: [0, 0]}

  - name: O23 reading, players flood in rest order
    players: 4
    at: the flood
    given: |
      fetch Seed to subterrain 1, set flora tokens to 3, fetch "3rd Rest" to rest spot
      as seat 1: set flora tokens to 4, fetch "1st Rest" to rest spot
      as seat 2: fetch Seed to subterrain 1, fetch "2nd Rest" to rest spot
      as seat 3: set flora tokens to 4, fetch "4th Rest" to rest spot
    moves:
      - player: 2
      - done
      - player: 0
      - done
    expect:
      - values: {shelled tokens: 0, scaled tokens: 0, flora tokens: 3}
      - seat: 2
        values: {shelled tokens: 0, scaled tokens: 0, flora tokens: 1}

  - name: O23 reading, kept cards stay in place
    at: the flood
    given: fetch Fern to subterrain 1, fetch Clam to subterrain 5, fetch "2nd Rest" to rest spot
    moves: [keep Clam]
    expect:
      holds: {subterrain 5: [Clam]}

  - name: O24 after year 1 the tiles return and the migration is dealt anew
    at: renewal
    given: |
      set year to 1
      fetch "2nd Rest" to rest spot
      as seat 1: fetch "1st Rest" to rest spot
      fetch Crane to migration row twice, fetch Hybrid to migration row, fetch Dozer to migration deck
      fetch Scout to migration deck
    expect:
      - year = 2
      - holds: {rest tiles: [1st Rest, 2nd Rest, 3rd Rest, 4th Rest, 5th Rest]}
      - holds: {surface discards: [Crane, Crane, Dozer, Hybrid, Scout]}
      - values: {count of migration row: 3, count of migration deck: 4, count of surface deck: 33}

  - name: O24 after year 2 the tiles return and the migration is dealt anew
    at: renewal
    given: |
      set year to 2
      fetch "2nd Rest" to rest spot
      as seat 1: fetch "1st Rest" to rest spot
      fetch Crane to migration row twice, fetch Hybrid to migration row, fetch Dozer to migration deck
      fetch Scout to migration deck
    expect:
      - year = 3
      - holds: {rest tiles: [1st Rest, 2nd Rest, 3rd Rest, 4th Rest, 5th Rest]}
      - holds: {surface discards: [Crane, Crane, Dozer, Hybrid, Scout]}
      - values: {count of migration row: 3, count of migration deck: 4, count of surface deck: 33}

  - name: O24 nothing is renewed after year 3
    at: the flood
    given: |
      set year to 3
      fetch "1st Rest" to rest spot
      as seat 1: fetch "2nd Rest" to rest spot
      fetch Crane to migration row
    expect:
      - player: nobody
      - holds: {migration row: [Crane], rest spot: [1st Rest]}

  - name: O24 the marker's holder starts
    players: 3
    given: fetch Fern to hand
    moves:
      - play Fern in subterrain 1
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
      - done
    expect:
      - year = 2
      - player: 1

  - name: O24 reading, hands, tokens and the biome carry over
    at: the flood
    given: |
      fetch Newt to hand, fetch Gnat to hand, fetch Clam to subterrain 1, fetch Crane to surface 1
      set shelled tokens to 1, set scaled tokens to 2, set flora tokens to 3, set score to 9
      fetch "2nd Rest" to rest spot
      as seat 1: fetch "1st Rest" to rest spot
    moves: [keep Clam]
    expect:
      - year = 2
      - holds: {hand: [Gnat, Newt], biome: [Clam, Crane]}
      - values: {shelled tokens: 1, scaled tokens: 2, flora tokens: 3}
      - values: {score of players: [9, 0]}

  - name: O24 reading, a short deck is refilled from 1 discarded, and the row is dealt first
    at: renewal
    given: |
      remove surface deck, fetch Crane to surface deck
      fetch Scout to migration row
    expect:
      values: {count of migration row: 2, count of migration deck: 0, first of migration row: Crane}

  - name: O24 reading, a short deck is refilled from 4 discarded, and the row is dealt first
    at: renewal
    given: |
      remove surface deck, fetch Crane to surface deck
      fetch Hybrid to surface discards 3 times
      fetch Scout to migration row
    expect:
      values: {count of migration row: 3, count of migration deck: 2, first of migration row: Crane}

  - name: O24 reading, a short deck is refilled from 9 discarded, and the row is dealt first
    at: renewal
    given: |
      remove surface deck, fetch Crane to surface deck
      fetch Hybrid to surface discards 8 times
      fetch Scout to migration row
    expect:
      values: {count of migration row: 3, count of migration deck: 4, first of migration row: Crane}
