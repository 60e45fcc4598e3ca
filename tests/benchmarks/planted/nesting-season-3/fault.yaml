about: "Homing Snail can cycle itself out and return to the hand, so it can be played for a point every turn."
kind: endless gain
lines: [[79, 79], [81, 81]]
