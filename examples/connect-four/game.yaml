name: Connect Four
description: Drop discs into an upright grid. The first to line up four wins.
players: 2

piece types:
  disc: {owned: yes, starts in: reserve}
pieces:
  disc: [{name: Disc, copies: 21}]
zones:
  board: {kind: grid, columns: 7, rows: 6}
  reserve: {kind: pile, of: player}

phases:
  play: {turns: players, actions: drop in, until: board is full}

actions:
  drop in <slot>:
    choose: {slot: row 1 of board where it is empty}
    do: |
      let landing be last of column (column of slot) of board where it is empty
      move top of reserve to landing
      if longest line through landing >= 4: win

payoff: {by: score, least: -1, most: 1, zero sum: yes}
limits: {moves per game: 42}

wording:
  play: {ask: "Your turn: drop a disc down a column, to line up four"}
  drop in <slot>:
    move: drop a disc down column {column of slot}, to {last of column (column of slot) of board where it is empty}
    tell: "{you} drops a disc down column {column of slot}, to {last of column (column of slot) of board where it is empty}"
