about: "Echo Lichen lacks `once a turn`, so two players who each have one answer each other's gains for ever."
kind: endless chain
lines: [[64, 64]]
