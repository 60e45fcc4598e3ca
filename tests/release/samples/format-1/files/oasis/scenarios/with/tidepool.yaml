# A whole expansion, for card-text.yaml.

name: Tidepool
extends: oasis
pieces:
  creature:
    - name: Lantern Snail
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: draw 2
      cycle-out: token shelled
    - name: Glass Heron
      layer: surface
      imprints: scaled
      needs: [shelled, scaled]
      text: |
        immediate: gain 1 per scaled imprint
        rest: gain 2
        after token <imprint>: gain 1
rules: |
  after rest: gain 1 per flora imprint
