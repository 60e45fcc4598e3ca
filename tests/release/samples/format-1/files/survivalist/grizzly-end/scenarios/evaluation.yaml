# Our advice to the bots.

all:
  players: 2
  at: selection

scenarios:
  - name: a few berries are worth keeping, and a predator counts only where you have no protection
    given: set compass to you, add 9 to berries, fetch Spear to gear, fetch Boar to lair of Wildlife
    moves:
      - expect: other prospects = 12
      - run: fetch Bear to lair of Storm, then set berries to other prospects
    expect: berries = 4

  - name: berries are worth nothing for keeping after round 8
    given: set compass to you, add 9 to berries, set moon to 9
    moves: [run: set berries to other prospects]
    expect: berries = 0
