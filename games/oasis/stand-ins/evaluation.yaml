# Our own advice to the bots, in quarters of a point. It is no part of the rules.
#
# Points so far and from final scoring; imprints, which win trophies; cards in hand, while there is time to play them;
# and what a player who has not rested has yet to gain by it.

evaluation: |
  4 * (score + tokens + (row bonus for full rows) + 5 * full columns)
  + 4 * (tokens + count of imprints of biome)
  + (if year = 3 and you have rested then 0 else 2 * count of hand)
  + (if you have rested then 0 else (if year = 3 then 4 else 14) + 8 * count of rest abilities of biome)
