# A stand-in of our own, not the publisher's: the Drifter, a solo opponent (O27).
#
# It has no hand, ignores needs and uses no card's action or reward. In all else it is a player: it takes a rest
# tile and the marker, gains for waiting, contests the trophies and scores its tokens at the end.

values:
  drifter: players where it is automatic
  points for a migrant: 3

  # The normal side takes the leftmost card, and the hard side the leftmost of those with the most imprints.
  next migrant: |
    if solo is hard
    then first of migration row with most count of its imprints
    else first of migration row

phrases:
  take a migrant: |
    move next migrant to surface
    gain points for a migrant

  settle down: |
    take the top rest tile
    if solo is hard: token every imprint
    else: token first of every imprint with most it imprints

rules:
  the Drifter has no starters: |
    after setup: as drifter: remove hand

  the Drifter's turn: |
    instead of turn within taking turns if you are automatic and you have not rested:
      if any of migration row and surface is not full: take a migrant
      else: settle down

  the Drifter moves on each year: |
    before renewal: as drifter: discard surface
