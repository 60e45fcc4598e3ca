name: Pond
players: 2-3
enumerations:
  colour: [red, blue]
piece types:
  card:
    fields: {rank: number, colours: list of colour, rare: flag, flavour: text}
    abilities: [played, rest]
    starts in: deck
    active in: deck
zones: {deck: deck, hand: hand}
counters:
  score: {of: player}
phrases:
  gain <n>: add n to score
actions:
  wait: trigger played of deck
  nap: trigger rest of deck, then gain 1
phases:
  round: {turns: players, actions: [wait, nap]}
pieces:
  card: cards.csv
