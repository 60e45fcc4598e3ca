# An expansion of Survivalist, made up as an example. It knows nothing of Grizzly End, nor Grizzly End of it,
# yet with both loaded the new space gets its berry like any other.

name: Hot Spring
description: One more action space, where a small risk buys a soak.
extends: survivalist

zones:
  spaces:
    slots:
      - {name: Hot Spring, before: Campfire, risk: 1, action: soak, airdrop: 1}

phrases:
  soak: thaw 2, then gain 1 fire
