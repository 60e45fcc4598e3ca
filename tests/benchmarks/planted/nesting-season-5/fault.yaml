about: "When two players each have a Mimic Gecko, a hatch makes the Geckos answer each other's points for ever."
kind: endless chain
lines: [[87, 87]]
