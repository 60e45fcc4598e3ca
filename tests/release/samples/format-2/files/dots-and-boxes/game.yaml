format: 2
name: Dots and Boxes
description: Take turns to draw a line. Whoever closes a box claims it, and draws again.
players: 2
options: {width: 2, height: 2}

piece types:
  stroke: {owned: yes, starts in: pencil}
pieces:
  stroke: [{name: Stroke, copies: 2 * width * height + width + height}]
zones:
  paper: {kind: grid, columns: width, rows: height, slot type: square}
  lines: {kind: edges, of: paper, slot type: line}
  pencil: {kind: pile, of: player}
variables: {claimant: {type: player, of: square}}

phases:
  play: {turns: players, actions: draw, until: lines is full}

actions:
  draw <line>:
    choose: {line: slots of lines where it is empty}
    do: |
      move top of pencil to line
      let closed be square in paper touching line where all of side in lines touching square where side is full
      for each square in closed: set claimant of square to you
      if any of closed: give you an extra turn

ranking:
  boxes: {most: count of slots of paper where its claimant is you}
score: outcome
payoff: {by: score, least: -1, most: 1, zero sum: yes}

appearance:
  boxes: {value: count of slots of paper where its claimant is you}

wording: {claimant: {name: box}, pencil: {name: unused lines}}
