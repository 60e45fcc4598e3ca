name: Tic-tac-toe
players: 2

piece types:
  mark: {owned: yes, starts in: reserve}
pieces:
  mark: [{name: Mark, copies: 5}]
zones:
  board: {kind: grid, columns: 3, rows: 3}
  reserve: {kind: pile, of: player}

phases:
  play: {turns: players, actions: mark, until: board is full}

actions:
  mark <slot>:
    choose: {slot: slots of board where it is empty}
    do: |
      move top of reserve to slot
      if longest line through slot = 3: win

payoff: {by: score, least: -1, most: 1, zero sum: yes}
limits: {moves per game: 9}

wording:
  play: {ask: "Your turn: mark a square, to get three in a line"}
