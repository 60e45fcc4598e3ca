about: "The race ends only on exactly 8 miles, so it goes on for ever once every player has passed that mark."
kind: endless phase
lines: [[58, 58]]
