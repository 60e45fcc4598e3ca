about: "Owl Pellets offers every threat but the omen of a face-down fate tile without looking at the tile first."
kind: hidden choice
lines: [[77, 78]]
