format: 2
name: Hex
description: Take turns to place a stone. The first player links top to bottom, and the second left to right.
players: 2
options: {size: 11}

piece types:
  stone: {owned: yes, starts in: reserve}
pieces:
  stone: [{name: Stone, copies: (size * size + 1) / 2}]
zones:
  board: {kind: hex grid, columns: size, rows: size}
  reserve: {kind: pile, of: player}

values:
  chain: slot of (board where its owner is you)
  home side: if you is seat 0 then row 1 of board else column 1 of board
  far side: if you is seat 0 then row size of board else column size of board

phases:
  play: {turns: players, actions: place on, until: board is full}

actions:
  place on <slot>:
    choose: {slot: slots of board where it is empty}
    do: |
      move top of reserve to slot
      if chain links home side to far side: win

payoff: {by: score, least: -1, most: 1, zero sum: yes}
appearance: {board: {border: home side + far side}}

wording:
  play: {ask: "Your turn: place a stone, to link {if you is seat 0}the top to the bottom{else}the left to the right{end}"}
  place on <slot>: {move: "place a stone on {slot}", tell: "{you} places a stone on {slot}"}
