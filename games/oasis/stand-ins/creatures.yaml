pieces:
  creature:
    - {name: First Fern, starts in: hand, layer: subterrain, imprints: flora, immediate: draw 1, played: gain 1}
    - name: Lantern Slug
      copies: 30
      layer: subterrain
      imprints: shelled
      immediate: draw 1, then discard 1
      cycle-out: token shelled
    - name: Rot
      copies: 30
      layer: subterrain
      imprints: decay
      immediate: discard any number, then draw that many + 1
      flood: token of your choice
    - name: Glass Crane
      copies: 60
      layer: surface
      imprints: scaled
      needs: [shelled, scaled]
      text: |
        immediate: gain 1 per scaled imprint
        rest: gain 2
        after token <imprint>: gain 1
