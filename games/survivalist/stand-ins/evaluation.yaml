# Our own advice to the bots, in halves of a disc drawn. It is no part of the rules.
#
# Threats survived; the discs that unprotected threats will draw; the discs held; what saves a draw; and what can be
# crafted with, while there is time.

evaluation: |
  (if you are eliminated then -60 else 0) + 20 * threats survived + (sum of stars of gear)
  - 4 * (sum of each (reapers of it + 1) over (
    every threat - protection of gear where number of it > threats survived))
  - 2 * (count of wounds + count of exposure)
  + 3 * meds + 12 * lucky breaks + fire
  + (if moon < 8 then 3 * (lowest of [count of backpack, 4]) else 0)
