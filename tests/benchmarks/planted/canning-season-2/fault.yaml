about: "Wide Basket lacks `once a round`, so it and Seed Saver in one cookbook set each other off for ever."
kind: endless chain
lines: [[64, 64], [67, 67]]
