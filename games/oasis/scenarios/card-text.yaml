# The words that expansions rely on, and a whole expansion written in them.

all:
  players: 2
  at: taking turns
  given: set first player to seat 0

scenarios:
  - name: the effect draw 2
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: draw 2
      - draw from surface deck
      - draw from surface deck
    expect:
      - values: {score: 0, count of hand: 4, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect draw 1, then discard 1
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: draw 1, then discard 1
      - draw from surface deck
      - discard Fern
    expect:
      - values: {score: 0, count of hand: 2, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect discard any number, then draw that many + 1
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: discard any number, then draw that many + 1
      - discard Fern
      - done
      - draw from surface deck
      - draw from surface deck
    expect:
      - values: {score: 0, count of hand: 3, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect gain 3
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: gain 3
    expect:
      - values: {score: 3, count of hand: 2, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect gain 1 per scaled imprint
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: gain 1 per scaled imprint
    expect:
      - values: {score: 2, count of hand: 2, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect token shelled
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: token shelled
    expect:
      - values: {score: 0, count of hand: 2, count of biome: 2}
      - values: {shelled tokens: 1, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the effect token of your choice
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: token of your choice
      - token flora
    expect:
      - values: {score: 0, count of hand: 2, count of biome: 2}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 1}
      - legal: rest

  - name: the effect cycle out a card
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, fetch Clam to hand, fetch Newt to subterrain 1, fetch Prize to subterrain 2
      set scaled tokens to 1
    moves:
      - run: cycle out a card
      - cycle out Prize
    expect:
      - values: {score: 3, count of hand: 2, count of biome: 1}
      - values: {shelled tokens: 0, scaled tokens: 1, flora tokens: 0}
      - legal: rest

  - name: the values
    with: scenarios/with/test-cards.yaml
    given: |
      as seat 1: fetch Fern to hand twice, fetch Newt to subterrain 1, set shelled tokens to 4
      as seat 1: set scaled tokens to 2, set score to 7
    expect:
      seat: 1
      values: {score: 7, count of hand: 2, scaled imprint: 3, shelled tokens: 4}

  - name: that many is what really happened after discard 3
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 4
      remove surface deck + subterrain deck, fetch Clam to subterrain deck twice
    moves:
      - run: discard 3, then gain that many + 10
    expect: score = 1 + 10

  - name: that many is what really happened after draw 3
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 4
      remove surface deck + subterrain deck, fetch Clam to subterrain deck twice
    moves:
      - run: draw 3, then gain that many + 10
    expect: score = 2 + 10

  - name: that many is what really happened after token of your choice
    with: scenarios/with/test-cards.yaml
    given: |
      fetch Fern to hand, set shelled tokens to 4, set scaled tokens to 4, set flora tokens to 4
      remove surface deck + subterrain deck, fetch Clam to subterrain deck twice
    moves:
      - run: token of your choice, then gain that many + 10
      - token shelled
    expect: score = 0 + 10

  - name: Tidepool's creatures join the deck of their layer
    with: scenarios/with/tidepool.yaml
    expect:
      - (count of subterrain deck where it is Lantern Snail) = 2
      - (count of surface deck where it is Glass Heron) = 1

  - name: Lantern Snail draws 2 and cycles out for a token
    with: scenarios/with/tidepool.yaml
    given: |
      as players: remove hand
      fetch Lantern Snail to hand
      as seat 1: fetch "1st Rest" to rest spot
    draws: {surface deck: [Glass Heron]}
    moves:
      - play Lantern Snail in subterrain 1
      - use Lantern Snail (draw 2)
      - draw from surface deck
      - draw from surface deck
      - expect: count of hand = 2
      - discard Glass Heron to cycle out
    expect:
      - values: {shelled tokens: 1, scaled tokens: 0, flora tokens: 0}
      - holds: {biome: []}
      - score = 0

  - name: Glass Heron counts scaled imprints and scores on resting
    with: scenarios/with/tidepool.yaml
    given: |
      as players: remove hand
      fetch Lantern Snail to subterrain 2, fetch Glass Heron to hand
      set scaled tokens to 2
    moves:
      - play Glass Heron in surface 2
      - use Glass Heron (gain 1 per scaled imprint)
      - expect: score = 3
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - rest
    expect: [score = 3 + 2, legal: draw from surface deck]

  - name: Glass Heron hears the tokens that its player really gains
    with: scenarios/with/tidepool.yaml
    given: |
      fetch Glass Heron to surface 1
      set shelled tokens to 4
    moves:
      - run: 'token shelled, as opponents: token flora'
      - values: {score of players: [0, 0]}
      - run: token flora, token of your choice
      - token scaled
    expect:
      values: {score of players: [2, 0]}

  - name: Glass Heron is silent in the hand
    with: scenarios/with/tidepool.yaml
    given: fetch Glass Heron to hand
    moves:
      - run: token flora
    expect:
      values: {score of players: [0, 0]}

  - name: Tidepool's rule pays whoever rests for their flora
    with: scenarios/with/tidepool.yaml
    given: |
      as players: remove hand
      set flora tokens to 3
      as seat 1: set flora tokens to 1
    moves:
      - rest
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
      - draw from subterrain deck
    expect:
      values: {score of players: [3, 0]}
