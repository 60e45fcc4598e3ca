about: "The parting gifts are divided by the number of patrons, which is zero if nobody has 2 scrip."
kind: division by zero
lines: [[48, 54]]
