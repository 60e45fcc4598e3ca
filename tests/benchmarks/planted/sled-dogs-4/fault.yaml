about: "Digger buries the top card of the discard pile, which everyone has seen, in its player's secret cache."
kind: secret revealed
lines: [[80, 80]]
