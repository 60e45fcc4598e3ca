# O17: the table shows the totals that trophies and many cards count.

optional: yes

appearance:
  shelled imprints: {value: shelled imprints}
  scaled imprints: {value: scaled imprints}
  flora imprints: {value: flora imprints}
