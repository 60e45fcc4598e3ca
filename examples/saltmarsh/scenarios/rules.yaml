all: {players: 2}
scenarios:
  - name: huts are placed there and back, and keep apart
    moves:
      - settle sites c2 south
      - illegal: settle sites c2 southeast
      - settle sites c1 north
      - player: 1
      - settle sites e1 north
      - player: 0

  - name: the tide feeds each hut on the corners of a bed
    at: season
    given: |
      fetch Salt 2 to marsh c2
      move top of huts to sites c2 north
      move top of huts to sites c2 southeast
      move top of huts of seat 1 to sites e1 north
    draws: {tide: [2]}
    expect: [salt stock = 3, salt stock of seat 1 = 1]

  - name: a walkway starts at a hut, and a hut needs a walkway
    at: season
    given: |
      move top of huts to sites c1 north
      add 3 to reed stock, add 3 to clay stock, add 1 to salt stock
    moves:
      - illegal: [extend along lanes c1 east, raise a hut on *]
      - extend along lanes c1 northeast
      - extend along lanes c1 east
      - raise a hut on sites c1 southeast
    expect: [points = 4, reed stock = 1, salt stock = 0]

  - name: a rival's hut cuts a walk in two
    at: season
    given: |
      for each lane in lanes touching marsh c2: move top of planks to lane
      move top of huts of seat 1 to sites c2 north
    moves:
      - expect: [longest walk = 6, points = 3]
      - illegal: extend along lanes c1 east
      - run: move top of huts of seat 1 to sites c2 southeast
    expect: longest walk = 4

  - name: an offer may be taken
    at: season
    moves:
      - barter reed for salt with seat 1
      - give salt for reed to seat 0
    expect: [reed stock = 0, salt stock = 2, reed stock of seat 1 = 2, salt stock of seat 1 = 0]

  - name: an offer may be declined, and is made once a turn
    at: season
    moves: [barter reed for salt with seat 1, decline]
    expect:
      - reed stock = 1
      - illegal: barter *

  - name: three of a good buy one of another
    at: season
    given: add 2 to clay stock
    moves: [exchange clay for salt]
    expect: [clay stock = 0, salt stock = 2]
