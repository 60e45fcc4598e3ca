about: "Going short costs a trust instead of losing one, so a player with a hungry loyal companion and no food, spare fire or trust has no move and feeding never ends."
kind: dead end
lines: [[56, 57]]
