# Our own advice to the bots, in quarters of a point. It is no part of the rules.
#
# Line by line: points so far and from final scoring; imprints that will contest later years' trophies; later years'
# rest rewards; this year's trophies and flood, or else the cards kept from it; the hand that the next year will start
# with; and, before resting, the cards in hand, the rewards still to come, and surface cards that have a place to go.

evaluation: |
  4 * (score + (row bonus for full rows) + 5 * full columns) + 6 * tokens
  + 3 * (3 - year) * (tokens + count of imprints of surface)
  + 8 * (3 - year) * count of rest abilities of surface
  + (if everyone has rested then 3 * count of subterrain
    else 4 * (tokens + count of imprints of biome) + 14 * count of flood abilities of subterrain)
  + (if year = 3 then 0 else 3 * lowest of [hand limit, count of hand + (if you have rested then 0 else 5)])
  + (if you have rested then 0
    else count of hand + 8 * (count of rest abilities of biome) + 4 * (count of cycle-out abilities of biome)
    + 4 * lowest of [2, count of (hand + migration row) where its layer is surface and any of open slots for it])
