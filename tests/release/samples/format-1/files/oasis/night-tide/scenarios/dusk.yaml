all:
  players: 2
  at: dusk
scenarios:
  - name: a Moon Snail gives a token at dusk
    given: fetch Moon Snail from subterrain deck to subterrain 1
    expect: shelled tokens = 1

  - name: a Mud Skipper eats a flora token for 4 points
    given: fetch Mud Skipper from subterrain deck to subterrain 1, set flora tokens to 2
    expect: [flora tokens = 1, score = 4]

  - name: a Mud Skipper with nothing to eat scores nothing
    given: fetch Mud Skipper from subterrain deck to subterrain 1
    expect: score = 0

  - name: an Evening Primrose hears the feeding
    given: |
      fetch Mud Skipper from subterrain deck to subterrain 1
      fetch Evening Primrose from surface deck to surface 1
      set flora tokens to 1
    expect: score = 5

  - name: a card in the hand sleeps through dusk
    given: fetch Moon Snail from subterrain deck to hand
    expect: shelled tokens = 0
