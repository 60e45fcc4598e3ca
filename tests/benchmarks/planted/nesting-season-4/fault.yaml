about: "Whether a raid is legal depends on the worth of the rival's unseen eggs."
kind: hidden choice
lines: [[28, 32]]
