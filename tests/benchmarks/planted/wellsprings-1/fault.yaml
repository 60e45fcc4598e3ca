about: "Dust Heron's rest reward divides by the water in the well, which can be pumped dry."
kind: division by zero
lines: [[70, 70]]
