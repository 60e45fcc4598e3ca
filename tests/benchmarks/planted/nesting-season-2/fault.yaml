about: "Candling Grub can leave the egg that its player saw on top of the clutch, and an opponent then lays that egg."
kind: secret revealed
lines: [[62, 65]]
