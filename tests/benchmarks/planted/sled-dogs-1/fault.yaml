about: "In the race, Heeler sets back an opponent whose Mule-head then advances again, and the two go on for ever."
kind: endless chain
lines: [[73, 73], [76, 76]]
