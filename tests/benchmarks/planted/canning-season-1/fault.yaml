about: "Jar Swap's rate is the wrong way round, so with Quick Jam three berries become four, again and again for ever."
kind: endless gain
lines: [[56, 56], [57, 57]]
