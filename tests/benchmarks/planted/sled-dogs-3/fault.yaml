about: "Stray gives a third dog to a player who already has two."
kind: broken invariant
lines: [[85, 85]]
