about: "Truffle Pig does not shuffle the resource deck after looking, so a card that its owner knows can be dealt into the valley, which must be unseen."
kind: secret revealed
lines: [[94, 96]]
