about: "Cycling out Barrel Root empties its player's water without returning it to the well."
kind: broken invariant
lines: [[46, 46]]
