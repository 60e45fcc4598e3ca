about: "Team pace divides by the number of dogs, so the head start fails for a player whose last dog ran off."
kind: division by zero
lines: [[22, 22]]
