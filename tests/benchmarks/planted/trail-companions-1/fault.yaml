about: "Watchful Owl divides by the number of opponents, which is zero once its owner is the last one left facing the threats."
kind: division by zero
lines: [[106, 106]]
