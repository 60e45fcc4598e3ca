about: "With Channel Worm and a Dew Catcher or a second Worm, irrigating uses up no water and scores 4 every turn."
kind: endless gain
lines: [[57, 57], [63, 63]]
