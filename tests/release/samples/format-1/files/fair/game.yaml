name: Fair
players: 2
options:
  prize: {values: [1, 5], default: 1}
piece types:
  ticket: {abilities: [played], starts in: deck, active in: [table]}
pieces:
  ticket:
    - {name: Apple, copies: 4, played: gain 1}
    - {name: Pear, copies: 4, played: gain prize}
    - name: Bell
      text: |
        played: if score > 0: gain 3
        after gain <n>: add 1 to rings
    - {name: Dud, played: "set score to 0 - 1"}
zones:
  deck: {kind: deck, holds: ticket}
  hand: {kind: hand, holds: ticket}
  table: {kind: area, of: player, holds: ticket}
dice:
  d6: [1, 2, 3, 4, 5, 6]
counters:
  score: {of: player, min: -9}
  rings: {of: player}
  savings: {of: player, max: 9, seen by: owner}
phases:
  setup: |
    as players: deal 2 from deck to hand
  round:
    repeat: 2
    turns: players
    actions: [play, roll]
actions:
  play <card>:
    choose: {card: hand}
    do: move card to table, then trigger played of card
  roll: gain a roll of d6
phrases:
  gain <n>: add (n + bonus) to score
values:
  bonus: 0
ranking:
  points: {most: score}
invariants:
  nobody is in debt: score >= 0
