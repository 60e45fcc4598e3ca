# Stand-ins of our own, not the publisher's: the biome board, the token supply and the rest tiles.

zones:
  surface:
    size: 5
  subterrain:
    size: 6
    slots:
      - {name: 3, wild: yes}

values:
  # Surface slot 1 rests on subterrain slots 1 and 2, slot 2 on 2 and 3, and so on.
  left base of <slot>: slot (number of slot) of subterrain
  right base of <slot>: slot (number of slot + 1) of subterrain

  tokens of each colour: 12
  "row bonus for <rows: number>": entry rows of [3, 6, 10, 15]

pieces:
  rest tile:
    - {name: 1st Rest, order: 1, retain: 0, points: 4}
    - {name: 2nd Rest, order: 2, retain: 1, points: 3}
    - {name: 3rd Rest, order: 3, retain: 1, points: 2}
    - {name: 4th Rest, order: 4, retain: 2, points: 1}
    - {name: 5th Rest, order: 5, retain: 2, points: 0}
