all: {players: 2, at: laying}
scenarios:
  - name: a tile is turned until its sides match
    draws: {stack: [Spring]}
    expect:
      - only:
          - lay Spring on land 0,-1 facing south
          - lay Spring on land 0,1 facing north
          - lay Spring on land 1,0 facing north
          - lay Spring on land 1,0 facing east
          - lay Spring on land 1,0 facing south

  - name: a straight river has two facings, not four
    draws: {stack: [Reach]}
    expect:
      - legal: lay Reach on land 0,1 facing north
      - illegal: lay Reach on land 0,1 facing south

  - name: the tile that finishes a river scores all of it
    draws: {stack: [Spring, Spring]}
    moves:
      - lay Spring on land 0,-1 facing south
      - expect: score = 0
      - lay Spring on land 0,1 facing north
    expect: [score = 0, score of seat 1 = 6]

  - name: woods have room for one lodge, which scores each of their tiles
    draws: {stack: [Deep Wood, Copse]}
    moves:
      - lay Deep Wood on land -1,0 facing north
      - build a lodge on Deep Wood
      - run: remove stack
      - lay Copse on land -2,0 facing east
    expect:
      - count of camp of seat 1 = 2
      - result: {scores: [3, 0]}

  - name: a tile that fits nowhere leaves the game
    given: |
      remove land, then fetch Deep Wood to land
    draws: {stack: [Reach, Copse]}
    expect:
      - box has Reach
      - player: 1
