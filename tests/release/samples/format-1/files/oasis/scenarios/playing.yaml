# O6 to O12: turns, and playing a card.

all:
  players: 2
  with: scenarios/with/test-cards.yaml
  at: taking turns
  given: set first player to seat 0

scenarios:
  - name: O6 turns go clockwise from the first player, round and round
    players: 3
    given: |
      as players: fetch Fern to hand, fetch Clam to hand
      set first player to seat 1
    moves:
      - player: 1
      - play Fern in subterrain 1
      - player: 2
      - play Fern in subterrain 1
      - player: 0
      - play Fern in subterrain 1
      - player: 1
      - play Clam in subterrain 2
      - player: 2
      - play Clam in subterrain 2
      - player: 0
      - play Clam in subterrain 2

  - name: O6 a turn is play, cycle out or rest
    given: |
      fetch Fern to hand, fetch Clam to subterrain 1, fetch Clam to subterrain 2, fetch Clam to subterrain 3
      fetch Clam to subterrain 4, fetch Clam to subterrain 5
    expect:
      only: [play Fern in subterrain 6, discard Fern to cycle out, rest]

  - name: O6 the game lasts three years, each until all have rested
    given: remove surface deck + subterrain deck
    moves:
      - expect: year = 1
      - rest
      - expect: year = 1
      - rest
      - expect: year = 2
      - rest
      - expect: year = 2
      - rest
      - expect: year = 3
      - rest
      - expect: year = 3
      - rest
    expect:
      - year = 3
      - player: nobody

  - name: O7 a subterrain card goes in any empty subterrain slot of your own
    given: |
      fetch Fern to hand, fetch Clam to subterrain 1, fetch Mould to subterrain 4
      as seat 1: fetch Newt to subterrain 2
    moves:
      - only:
          - play Fern in subterrain 2
          - play Fern in subterrain 3
          - play Fern in subterrain 5
          - play Fern in subterrain 6
          - discard * to cycle out
          - rest
      - play Fern in subterrain 5
    expect:
      holds: {subterrain 5: [Fern], hand: []}

  - name: O7 decay is never beside decay, on either side
    given: fetch Mould to hand, fetch Fern to subterrain 1, fetch Mould to subterrain 5
    expect:
      only:
        - play Mould in subterrain 2
        - play Mould in subterrain 3
        - discard * to cycle out
        - rest

  - name: O7, O9 decay may cover the wild slot, away from other decay
    given: fetch Mould to hand, fetch Mould to subterrain 1
    expect:
      only:
        - play Mould in subterrain 3
        - play Mould in subterrain 4
        - play Mould in subterrain 5
        - play Mould in subterrain 6
        - discard * to cycle out
        - rest

  - name: O8 each need is met by its own slot below
    given: fetch Crane to hand, fetch Clam to subterrain 1, fetch Newt to subterrain 2, fetch Fern to subterrain 3
    expect:
      only: [play Crane in surface 1, discard * to cycle out, rest]

  - name: O8 the last surface slot rests on the last two below
    given: fetch Crane to hand, fetch Fern to subterrain 3, fetch Clam to subterrain 5, fetch Newt to subterrain 6
    expect:
      only: [play Crane in surface 5, discard * to cycle out, rest]

  - name: O8 the left need alone is not enough
    given: fetch Crane to hand, fetch Clam to subterrain 1, fetch Clam to subterrain 2, fetch Fern to subterrain 3
    expect:
      illegal: play Crane in *

  - name: O8 the right need alone is not enough
    given: fetch Crane to hand, fetch Newt to subterrain 1, fetch Newt to subterrain 2, fetch Fern to subterrain 3
    expect:
      illegal: play Crane in *

  - name: O8 an empty slot on the right meets no need
    given: fetch Crane to hand, fetch Clam to subterrain 1, fetch Fern to subterrain 3
    expect:
      illegal: play Crane in *

  - name: O8 an empty slot on the left meets no need
    given: fetch Crane to hand, fetch Newt to subterrain 2, fetch Fern to subterrain 3
    expect:
      illegal: play Crane in *

  - name: O8 the two cards below must be side by side
    given: fetch Crane to hand, fetch Clam to subterrain 1, fetch Fern to subterrain 2, fetch Newt to subterrain 3
    expect:
      illegal: play Crane in *

  - name: O8 decay meets a need on either side
    given: fetch Crane to hand, fetch Clam to subterrain 1, fetch Mould to subterrain 2, fetch Newt to subterrain 3
    expect:
      only:
        - play Crane in surface 1
        - play Crane in surface 2
        - discard * to cycle out
        - rest

  - name: O8 the surface slot must be empty
    given: |
      fetch Crane to hand, fetch Clam to subterrain 1, fetch Newt to subterrain 2, fetch Clam to subterrain 3
      fetch Newt to subterrain 4, fetch Gnat to surface 1
    expect:
      only: [play Crane in surface 3, discard * to cycle out, rest]

  - name: O8 one card below cannot meet both needs
    given: fetch Gnat to hand, fetch Fern to subterrain 1, fetch Clam to subterrain 3
    expect:
      illegal: play Gnat in *

  - name: O8 one decay card cannot meet both needs
    given: fetch Gnat to hand, fetch Mould to subterrain 1, fetch Clam to subterrain 3
    expect:
      illegal: play Gnat in *

  - name: case 1, needs have sides
    given: fetch Crane to hand, fetch Newt to subterrain 1, fetch Clam to subterrain 2, fetch Fern to subterrain 3
    expect:
      illegal: play Crane in *

  - name: case 1, decay meets any need
    given: fetch Crane to hand, fetch Mould to subterrain 1, fetch Newt to subterrain 2, fetch Fern to subterrain 3
    expect:
      only: [play Crane in surface 1, discard * to cycle out, rest]

  - name: O9 the bare wild slot meets a need on both sides
    given: |
      fetch Crane to hand, fetch Hybrid to hand, fetch Clam to subterrain 2, fetch Clam to subterrain 4
      as seat 1: fetch "1st Rest" to rest spot
    moves: [play Crane in surface 2, play Hybrid in surface 3]
    expect:
      holds: {surface: [Crane, Hybrid]}

  - name: O9 the bare wild slot stands for whatever is needed
    given: fetch Crane to hand, fetch Clam to subterrain 2, fetch Newt to subterrain 4
    expect:
      only:
        - play Crane in surface 2
        - play Crane in surface 3
        - discard * to cycle out
        - rest

  - name: O9 a covered wild slot is no longer wild
    given: fetch Crane to hand, fetch Clam to subterrain 2, fetch Fern to subterrain 3, fetch Newt to subterrain 4
    expect:
      illegal: play Crane in *

  - name: O9 the card on the wild slot counts as usual
    given: fetch Crane to hand, fetch Clam to subterrain 2, fetch Newt to subterrain 3, fetch Newt to subterrain 4
    expect:
      only: [play Crane in surface 2, discard * to cycle out, rest]

  - name: O9 decay on the wild slot is subject to O7
    given: fetch Mould to hand, fetch Mould to subterrain 2
    expect:
      only:
        - play Mould in subterrain 4
        - play Mould in subterrain 5
        - play Mould in subterrain 6
        - discard * to cycle out
        - rest

  - name: O9 reading, the wild slot is not decay
    given: fetch Mould to hand
    expect:
      only:
        - play Mould in subterrain 1
        - play Mould in subterrain 2
        - play Mould in subterrain 3
        - play Mould in subterrain 4
        - play Mould in subterrain 5
        - play Mould in subterrain 6
        - rest

  - name: O9 reading, the wild slot works again once emptied
    given: |
      fetch Crane to hand, fetch Grit to hand, fetch Clam to subterrain 2, fetch Fern to subterrain 3
      as seat 1: fetch "1st Rest" to rest spot
    moves: [discard Grit to cycle out, cycle out Fern]
    expect:
      only: [play Crane in surface 2, discard * to cycle out, rest]

  - name: O10 a migration card is played directly and replaced at once
    given: |
      fetch Clam to subterrain 1, fetch Newt to subterrain 2
      fetch Gnat to migration row, fetch Crane to migration row, fetch Gnat to migration row
      fetch Moth to migration deck, fetch Hybrid to migration deck
    moves: [play Crane in surface 1]
    expect:
      - values: {migration row: [Gnat, Hybrid, Gnat]}
      - holds: {migration deck: [Moth], surface: [Crane], hand: []}

  - name: O10 a migration card cannot be taken in any other way
    given: |
      fetch Clam to subterrain 1
      fetch Crane to migration row, fetch Gnat to migration deck
    expect:
      only: [rest]

  - name: O10 a card in the migration deck cannot be played
    given: |
      fetch Clam to subterrain 1, fetch Newt to subterrain 2, fetch Fern to subterrain 3
      fetch Gnat to migration row 3 times, fetch Crane to migration deck
    expect:
      only: [rest]

  - name: O10 the row shrinks once the migration deck is out
    given: |
      fetch Clam to subterrain 1, fetch Newt to subterrain 2
      fetch Gnat to migration row, fetch Crane to migration row, fetch Gnat to migration row
    moves: [play Crane in surface 1]
    expect:
      holds: {migration row: [Gnat, Gnat]}

  - name: O10 reading, the row is refilled before the immediate action
    given: |
      fetch Fern to subterrain 1, fetch Fern to subterrain 2
      fetch Scout to migration row, fetch Crane to migration row twice, fetch Hybrid to migration deck
    moves: [play Scout in surface 1]
    expect:
      - only: [use Scout (draw 1), decline]
      - values: {migration row: [Hybrid, Crane, Crane]}

  - name: O11 the immediate action may be taken
    given: fetch Drawer to hand
    moves:
      - play Drawer in subterrain 1
      - use Drawer (draw 2)
      - draw from surface deck
      - draw from surface deck
    expect:
      - count of hand = 2
      - player: 1

  - name: O11 a declined action is gone for good
    given: |
      fetch Drawer to hand
      as seat 1: fetch "1st Rest" to rest spot
    moves: [play Drawer in subterrain 1, decline]
    expect:
      - holds: {hand: []}
      - only: [rest]

  - name: O11 a card may be played though its action is impossible
    given: |
      fetch Drawer to hand
      remove surface deck + subterrain deck
    moves: [play Drawer in subterrain 1, use Drawer (draw 2)]
    expect:
      - holds: {subterrain: [Drawer], hand: []}
      - player: 1

  - name: O11 reading, an action cannot be dropped halfway
    given: fetch Looter to hand, fetch Clam to hand
    draws: {surface deck: [Moth]}
    moves:
      - play Looter in subterrain 1
      - use Looter (draw 1, then discard 1)
      - only: [draw from surface deck, draw from subterrain deck]
      - draw from surface deck
    expect:
      only: [discard Clam, discard Moth]

  - name: O11 reading, an action does as much as it can
    given: |
      fetch Drawer to hand
      remove surface deck + subterrain deck
      fetch Clam to subterrain deck
    moves: [play Drawer in subterrain 1, use Drawer (draw 2)]
    expect:
      - holds: {hand: [Clam]}
      - player: 1

  - name: O12 playing a card gives no reward of another type
    given: fetch Everything to hand
    moves: [play Everything in subterrain 1, use Everything (gain 1)]
    expect:
      - values: {score of players: [11, 0]}
      - tokens = 0

  - name: O12 the when-played reward comes after the action
    given: fetch Giver to hand
    moves: [play Giver in subterrain 1, use Giver (token of your choice), token scaled]
    expect:
      values: {score of players: [1, 0]}

  - name: O12 reading, the reward comes unasked though the action is declined
    given: fetch Drawer to hand
    moves: [play Drawer in subterrain 1, decline]
    expect:
      - values: {score of players: [1, 0]}
      - player: 1

  - name: O12 reading, a card that cycles itself out still gets its reward
    given: fetch Cycler to hand, fetch Fern to subterrain 1
    moves: [play Cycler in subterrain 2, use Cycler (cycle out a card), cycle out Cycler]
    expect:
      - values: {score of players: [2, 0]}
      - holds: {subterrain discards: [Cycler]}

  - name: O12 resting gives only the rest reward
    given: fetch Everything to subterrain 1
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
    expect:
      - values: {score of players: [1000, 0]}
      - tokens = 0
