# An expansion of Oasis, made up as an example. It mends the stand-in cards that docs/balance.md finds too strong.

format: 2
name: Dry Season
description: The six creatures that drew 2 cards now make you discard too.
extends: oasis

change:
  pieces:
    creature:
      - {name: Cistern Moss, immediate: "draw 2, then discard 1", cycle-out: gain 3}
      - {name: Well Mussel, immediate: "draw 2, then discard 1", cycle-out: gain 3}
      - {name: Seep Minnow, immediate: "draw 2, then discard 1", cycle-out: gain 3}
      - {name: Dew Palm, immediate: "draw 2, then discard 2"}
      - {name: Dune Nautilus, immediate: "draw 2, then discard 2"}
      - {name: Kite Lizard, immediate: "draw 2, then discard 2"}
