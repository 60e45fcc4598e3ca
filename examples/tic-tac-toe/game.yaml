name: Tic-tac-toe
players: 2
piece types:
  mark: {owned: yes, starts in: reserve}
pieces:
  mark: [{name: Mark, copies: 5}]
zones:
  board: {kind: grid, columns: 3, rows: 3}
  reserve: {kind: pile, of: player}
variables:
  winner: player
phases:
  play: {turns: players, actions: mark, until: winner is not nobody or board is full}
actions:
  mark <slot>:
    choose: {slot: slots of board where it is empty}
    do: |
      move top of reserve to slot
      if longest line through slot = 3: set winner to you
ranking:
  three in a row: {most: if winner is nobody then 0 else if winner is you then 1 else -1}
payoff: score
limits: {moves per game: 9}
