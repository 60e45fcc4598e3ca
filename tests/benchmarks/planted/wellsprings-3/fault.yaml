about: "A player with 4 or more water, no surface card and nothing to play can neither irrigate nor rest, so the year cannot end."
kind: dead end
lines: [[18, 20], [30, 31]]
