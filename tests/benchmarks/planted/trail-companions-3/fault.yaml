about: "Wild Goose's trick befriends any stray without checking that it gets along, so it can bring the Lynx into a pack with prey."
kind: broken invariant
lines: [[91, 91]]
