# Our own advice to the bots, in quarters of a disc held. It is no part of the rules.
#
# Line by line: how far someone got who is out; threats survived, and the tie-break; the reapers that lie ahead,
# the nearest counting most, with one more for a fate yet to fall; the discs held, and what saves a draw; and, while
# there is time to use them, fire, resources, and fates seen.

evaluation: |
  if you are eliminated then 30 * threats survived - 250 - meds - lucky breaks else
  10 * threats survived + (sum of stars of gear) + other prospects
  - (sum of each ((11 - number of it) * (reapers of it + (if omen of hidden fate tiles has it then 1 else 0))) over dangers)
  - 4 * (count of wounds + count of exposure) + 4 * meds + 22 * lucky breaks
  + (if secret skill is empty then 0 else 3 * fire + 4 * lowest of [count of backpack, backpack limit])
  + (if moon > 8 then 0 else (count of backpack) + 2 * (count of hidden fate tiles where you knows it))

values:
  dangers: every threat - protection of gear where number of it > threats survived
  other prospects: 0  # for expansions to modify
