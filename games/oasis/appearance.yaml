# Colours and icons of our own, not the publisher's. The rules never read them.

appearance:
  creature: {emblem: imprints}
  surface: {colour: "#2b7fa8", icon: sun}
  subterrain: {colour: "#5d4233", icon: mountain}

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
