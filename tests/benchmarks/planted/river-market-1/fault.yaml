about: "Unsold goods go on top of the resource deck in full view, and the valley is then filled with cards that everyone knows."
kind: secret revealed
lines: [[47, 47]]
