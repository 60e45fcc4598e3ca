# A file of format 1, on a game of format 2.
name: Old Ways
extends: harbour
pieces:
  card:
    - {name: Wherry, colour: red, price: 1, played: You may draw 1. Gain 2.}
