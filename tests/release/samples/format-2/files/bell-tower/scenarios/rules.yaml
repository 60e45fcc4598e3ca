all: {players: 2, at: ringing}
scenarios:
  - name: a bell of another metal and the next pitch joins the peal
    given: fetch Brass 1 to peal, fetch Iron 2 to beam 1, set breaths to 2
    moves: [ring a bell from beam 1]
    expect: [count of peal = 2, breaths = 3, clangs = 0]

  - name: pitch 1 comes after pitch 4
    given: fetch Brass 4 to peal, fetch Iron 1 to beam 1
    moves: [ring a bell from beam 1]
    expect: [count of peal = 2]

  - name: the same metal twice is a clang
    given: fetch Brass 1 to peal, fetch Brass 2 to beam 1
    moves: [ring a bell from beam 1]
    expect: [count of peal = 1, count of scrap = 1, clangs = 1]

  - name: melting a bell gives two breaths
    given: fetch Brass 2 to beam 1, set breaths to 0
    moves: [melt a bell from beam 1]
    expect: [breaths = 2, count of beam = 3]

  - name: a hint costs a breath, and does not show the bell
    given: fetch Brass 2 to beam 1, fetch Iron 3 to beam 1 of seat 1
    moves: [call iron to seat 1, hum 2 to seat 0]
    expect: [breaths = 3, not (seat 1 knows first of beam of seat 1)]

  - name: there are no hints without breath
    given: fetch Brass 2 to beam 1, fetch Iron 3 to beam 1 of seat 1, set breaths to 0
    expect:
      - only: [ring a bell from beam 1, melt a bell from beam 1]

  - name: the third clang loses the game for everyone
    given: fetch Brass 1 to peal, fetch Brass 2 to beam 1, set clangs to 2
    moves: [ring a bell from beam 1]
    expect:
      - result: {winners: []}

  - name: the tenth bell wins it for everyone
    given: fetch Iron 2 to beam 1, fetch Brass 1 to scrap, deal 8 from foundry to peal, move scrap to peal
    moves: [ring a bell from beam 1]
    expect:
      - result: {winners: [0, 1]}
