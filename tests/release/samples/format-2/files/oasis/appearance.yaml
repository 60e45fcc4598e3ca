# Colours, icons and a layout of our own, not the publisher's. The rules never read them.

appearance:
  creature: {emblem: imprints}

  # A player's mat. Each surface slot rests on two subterrain slots, and a layer's colour is that of its cards too.
  surface: {colour: "#2b7fa8", icon: sun, line: 1, offset: 0.5}
  subterrain: {colour: "#6b4a36", icon: mountain, line: 2}
  rest spot: {line: 1, hidden: yes}

  # The middle of the table
  surface deck: {line: 1}
  subterrain deck: {line: 1}
  migration deck: {line: 1}
  migration row: {line: 1}
  rest tiles: {line: 1}
  surface discards: {line: 1}
  subterrain discards: {line: 1}

  shelled: {colour: "#d9772b", icon: shell}
  scaled: {colour: "#7650a6", icon: fish}
  flora: {colour: "#3f8f45", icon: leaf}
  decay: {colour: "#4a4d52", icon: mushroom}

  immediate: {colour: "#b8791a", icon: bolt}
  played: {colour: "#3d7a5a", icon: check}
  cycle-out: {colour: "#b0432f", icon: cycle}
  rest: {colour: navy, icon: moon}
  flood: {colour: blue, icon: waves}

  rest tile: {colour: navy, icon: moon, emblem: order}
  score: {colour: "#b8791a", icon: star}
  first player: {colour: red, icon: flag}
