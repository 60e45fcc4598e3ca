# O13 to O19: drawing, discarding, tokens, counting and cycling out.

all:
  players: 2
  with: scenarios/with/test-cards.yaml
  at: taking turns
  given: set first player to seat 0

scenarios:
  - name: O13 each card comes from a deck chosen for it, and never from the migration
    given: fetch Crane to migration row 3 times, fetch Hybrid to migration deck twice
    draws: {surface deck: [Moth], subterrain deck: [Silt]}
    moves:
      - run: draw 2
      - only: [draw from surface deck, draw from subterrain deck]
      - draw from surface deck
      - holds: {hand: [Moth]}
      - only: [draw from surface deck, draw from subterrain deck]
      - draw from subterrain deck
    expect:
      holds: {hand: [Moth, Silt]}

  - name: O13 reading, an empty surface deck is refilled only when a card is needed
    given: remove surface deck, fetch Crane to surface deck, fetch Hybrid to surface discards 3 times
    moves:
      - run: draw 2
      - draw from surface deck
      - holds: {surface deck: [], surface discards: [Hybrid, Hybrid, Hybrid]}
      - draw from surface deck
    expect:
      holds: {hand: [Crane, Hybrid], surface deck: [Hybrid, Hybrid], surface discards: []}

  - name: O13 reading, an empty subterrain deck is refilled only when a card is needed
    given: remove subterrain deck, fetch Clam to subterrain deck, fetch Newt to subterrain discards 3 times
    moves:
      - run: draw 2
      - draw from subterrain deck
      - holds: {subterrain deck: [], subterrain discards: [Newt, Newt, Newt]}
      - draw from subterrain deck
    expect:
      holds: {hand: [Clam, Newt], subterrain deck: [Newt, Newt], subterrain discards: []}

  - name: O13 reading, a deck with no cards and no discards cannot be chosen
    given: remove surface deck
    moves:
      - run: draw 2
    expect:
      values: {layer of hand: [subterrain, subterrain]}

  - name: O14 discards come from the hand and go face up on their layer's pile
    given: |
      fetch Crane to hand, fetch Clam to hand, fetch Newt to hand, fetch Fern to subterrain 1
      fetch Gnat to migration row
    moves:
      - run: discard 2
      - only: [discard Clam, discard Crane, discard Newt]
      - discard Crane
      - discard Clam
    expect:
      - holds: {surface discards: [Crane], subterrain discards: [Clam]}
      - seat: 1
        sees: [surface discards, subterrain discards]

  - name: O14, O15 draw 1, then discard 1 may discard the card just drawn
    given: fetch Looter to hand, fetch Clam to hand
    draws: {surface deck: [Moth]}
    moves:
      - play Looter in subterrain 1
      - use Looter (draw 1, then discard 1)
      - draw from surface deck
      - discard Moth
    expect:
      - holds: {hand: [Clam], surface discards: [Moth]}
      - player: 1

  - name: O15 draw 2
    given: fetch Drawer to hand
    moves:
      - play Drawer in subterrain 1
      - use Drawer (draw 2)
      - draw from surface deck
      - draw from subterrain deck
    expect:
      - holds: {layer of hand: [surface, subterrain]}
      - player: 1

  - name: O15 discarding 0 of any number draws 1
    given: fetch Sifter to hand, fetch Clam to hand, fetch Newt to hand, fetch Fern to hand
    moves:
      - play Sifter in subterrain 1
      - use Sifter (discard any number, then draw that many + 1)
      - done
      - draw from surface deck
    expect:
      - count of hand = 4
      - holds: {subterrain discards: []}
      - player: 1

  - name: O15 discarding 1 of any number draws 2
    given: fetch Sifter to hand, fetch Clam to hand, fetch Newt to hand, fetch Fern to hand
    moves:
      - play Sifter in subterrain 1
      - use Sifter (discard any number, then draw that many + 1)
      - discard Clam
      - done
      - draw from surface deck
      - draw from surface deck
    expect:
      - count of hand = 4
      - holds: {subterrain discards: [Clam]}
      - player: 1

  - name: O15 discarding 2 of any number draws 3
    given: fetch Sifter to hand, fetch Clam to hand, fetch Newt to hand, fetch Fern to hand
    moves:
      - play Sifter in subterrain 1
      - use Sifter (discard any number, then draw that many + 1)
      - discard Clam
      - discard Newt
      - done
      - draw from surface deck
      - draw from surface deck
      - draw from surface deck
    expect:
      - count of hand = 4
      - holds: {subterrain discards: [Clam, Newt]}
      - player: 1

  - name: O15 a token of your choice may be shelled
    given: fetch Giver to hand
    moves:
      - play Giver in subterrain 1
      - use Giver (token of your choice)
      - only: [token shelled, token scaled, token flora]
      - token shelled
    expect: [shelled tokens = 1, tokens = 1]

  - name: O15 a token of your choice may be scaled
    given: fetch Giver to hand
    moves:
      - play Giver in subterrain 1
      - use Giver (token of your choice)
      - only: [token shelled, token scaled, token flora]
      - token scaled
    expect: [scaled tokens = 1, tokens = 1]

  - name: O15 a token of your choice may be flora
    given: fetch Giver to hand
    moves:
      - play Giver in subterrain 1
      - use Giver (token of your choice)
      - only: [token shelled, token scaled, token flora]
      - token flora
    expect: [flora tokens = 1, tokens = 1]

  - name: O15 a point for each imprint of a type
    given: |
      fetch Tallier to hand, fetch Newt to subterrain 1, fetch Clam to subterrain 2, set shelled tokens to 1
      set scaled tokens to 2
    moves: [play Tallier in subterrain 6, use Tallier (gain 1 per scaled imprint)]
    expect:
      values: {score of players: [4, 0]}

  - name: O15, O18 cycling out by an action needs no discard
    given: fetch Cycler to hand, fetch Clam to hand, fetch Prize to subterrain 1
    moves: [play Cycler in subterrain 6, use Cycler (cycle out a card), cycle out Prize]
    expect:
      - values: {score of players: [5, 0]}
      - holds: {hand: [Clam], subterrain discards: [Prize]}

  - name: O16 a fifth token is ignored
    given: set flora tokens to 3
    moves:
      - run: token flora, token flora, token scaled
    expect:
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 4}
      - supply of flora tokens = 8

  - name: O16 a colour that is out gives nothing
    players: 4
    given: |
      as seat 1: set flora tokens to 4
      as seat 2: set flora tokens to 4
      as seat 3: set flora tokens to 3
    moves:
      - run: token flora, token flora, token shelled
    expect:
      values: {shelled tokens: 1, scaled tokens: 0, flora tokens: 1}

  - name: O16 reading, a full colour may be chosen for nothing
    given: fetch Giver to hand, set shelled tokens to 4
    moves: [play Giver in subterrain 1, use Giver (token of your choice), token shelled]
    expect:
      values: {shelled tokens: 4, scaled tokens: 0, flora tokens: 0}

  - name: O17 imprints are counted on both layers and on tokens of your own
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to hand, fetch Fern to subterrain 1
      fetch Clam to subterrain 2, fetch Clam to subterrain 3, fetch Mould to subterrain 4
      fetch Hybrid to surface 1, fetch Crane to surface 2, set shelled tokens to 1, set flora tokens to 3
      as seat 1: fetch Newt to subterrain 1, set shelled tokens to 1, set scaled tokens to 1
      as seat 1: set flora tokens to 1
    expect: [shelled imprints = 4, scaled imprints = 1, flora imprints = 5]

  - name: O17 reading, a card just played counts
    given: fetch Tallier to hand
    moves: [play Tallier in subterrain 1, use Tallier (gain 1 per scaled imprint)]
    expect:
      values: {score of players: [1, 0]}

  - name: case 2, needs, decay and the wild slot never count
    given: |
      fetch Newt to subterrain 1, fetch Newt to subterrain 2, fetch Mould to subterrain 4
      fetch Moth to surface 1, set scaled tokens to 1
    expect:
      - values: {needs of surface 1: [scaled, scaled]}
      - scaled imprint = 4

  - name: O18 the discarded card has no effect, and the cycled one gives only its cycle-out reward
    given: fetch Everything to hand, fetch Everything to subterrain 1, fetch Clam to subterrain 2
    moves: [discard Everything to cycle out, cycle out Everything]
    expect:
      - values: {score of players: [100, 0]}
      - tokens = 0
      - player: 1
      - holds: {subterrain discards: [Everything, Everything], subterrain: [Clam]}

  - name: O18 any subterrain card of your own may be picked
    given: |
      fetch Fern to hand, fetch Newt to hand, fetch Pearl to subterrain 1, fetch Crane to surface 1
      as seat 1: fetch Clam to subterrain 1
    moves:
      - discard Fern to cycle out
      - only: [cycle out Pearl, cycle out Crane]
      - cycle out Pearl
    expect:
      values: {shelled tokens: 1, scaled tokens: 0, flora tokens: 0}

  - name: O18 any surface card of your own may be picked
    given: |
      fetch Fern to hand, fetch Newt to hand, fetch Pearl to subterrain 1, fetch Crane to surface 1
      as seat 1: fetch Clam to subterrain 1
    moves:
      - discard Fern to cycle out
      - only: [cycle out Pearl, cycle out Crane]
      - cycle out Crane
    expect:
      holds: {surface discards: [Crane]}

  - name: O18 the reward is taken before the card leaves
    given: fetch Fern to hand, fetch Reckoner to subterrain 1, fetch Newt to subterrain 2
    moves: [discard Fern to cycle out, cycle out Reckoner]
    expect:
      values: {score of players: [2, 0]}

  - name: O18 reading, there must be a card to cycle out
    given: fetch Crane to hand
    expect:
      only: [rest]

  - name: O18 reading, there must be a card to discard
    given: fetch Prize to subterrain 1
    expect:
      only: [rest]

  - name: case 3, a discarded cycle-out reward and a cycled flood reward give nothing
    given: fetch Prize to hand, fetch Seed to subterrain 1, fetch Clam to subterrain 2
    moves: [discard Prize to cycle out, cycle out Seed]
    expect:
      - values: {score of players: [0, 0]}
      - tokens = 0
      - holds: {subterrain discards: [Prize, Seed]}

  - name: O19 a surface card stays when the cards below leave or change
    given: |
      fetch Grit to hand, fetch Fern to hand, fetch Clam to subterrain 1, fetch Newt to subterrain 2
      fetch Crane to surface 1
      as seat 1: fetch "1st Rest" to rest spot
    moves:
      - discard Grit to cycle out
      - cycle out Clam
      - holds: {surface 1: [Crane]}
      - play Fern in subterrain 1
    expect:
      holds: {surface 1: [Crane]}
