about: "A player with no scrip and an empty backpack can neither trade nor pay the toll to leave, so the trading cannot end."
kind: dead end
lines: [[32, 34]]
