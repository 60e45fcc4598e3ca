about: "Blight Moth picks a flora card from a rival's hand without looking at the hand first."
kind: hidden choice
lines: [[93, 94]]
