# Who holds each trophy, so that a card can ask. The rules in game.yaml do not need to know.

optional: yes

counters:
  held trophy/trophies: {of: player, for each: imprint, max: 1}

rules: |  # O22, O24
  before win the <imprint> trophy: add 1 to imprint held trophies
  before renewal: as players: for each kind in every imprint: subtract 1 from kind held trophies

words:
  nouns:
    trophy/trophies: held trophies
    <imprint> trophy/trophies: imprint held trophies
