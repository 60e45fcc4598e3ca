about: "Forged Papers reveals the offered commissions instead of looking at them, so opponents know the one that is kept."
kind: secret revealed
lines: [[99, 99]]
