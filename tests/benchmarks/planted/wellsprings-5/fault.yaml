about: "Thirsty Locust picks among the flora cards of a hand that its player has not seen."
kind: hidden choice
lines: [[77, 79]]
