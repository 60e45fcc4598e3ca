# Our own advice to the bots, added to the base game's. It is no part of the rules.
#
# A few berries, while they can be spent; and the predators that lie ahead.

rules:
  berries and predators in prospect: |
    modify other prospects: add (if moon > 8 then 0 else 3 * lowest of [berries, 4]) - 8 * count of lair of dangers
