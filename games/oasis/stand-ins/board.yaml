# Stand-ins of our own, not the publisher's: the biome board, the rest tiles and the token supply.

zones:
  subterrain:
    size: 6
    slots:
      - {name: 3, wild: yes}
  surface:
    size: 5

counters:
  token(s): {supply: 12}  # of each colour

values:
  left base of <slot>: slot (number of slot) of subterrain
  right base of <slot>: slot (number of slot + 1) of subterrain
  "row bonus for <rows: number>": entry rows of [3, 6, 10, 15]

pieces:
  rest tile:
    - {name: 1st Rest, order: 1, retain: 0, points: 4}
    - {name: 2nd Rest, order: 2, retain: 1, points: 3}
    - {name: 3rd Rest, order: 3, retain: 1, points: 2}
    - {name: 4th Rest, order: 4, retain: 2, points: 1}
    - {name: 5th Rest, order: 5, retain: 2, points: 0}
