about: "River Gossip offers only the face-down fate tiles whose threat its player has no protection against."
kind: hidden choice
lines: [[87, 87]]
