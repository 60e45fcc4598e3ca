about: "Compost Beetle works once a turn instead of once a year, so a card such as Mayfly Mite can be played and cycled out for points every turn for ever."
kind: endless gain
lines: [[74, 74], [79, 80]]
