# Colours, icons and a layout of our own, not the publisher's. The rules never read them.

appearance:
  # Pieces
  pawn: {colour: grey, icon: person, shape: token}
  disc: {emblem: colour, shape: token}
  resource: {colour: "#55603a", icon: tree}
  fate tile: {colour: black, icon: eye, emblem: omen}
  drop tile: {colour: "#a8502a", icon: crate}
  skill: {colour: teal, icon: person}
  item: {emblem: protection}
  basic: {colour: "#8a6a3f", icon: hammer}
  expert: {colour: navy, icon: hammer}

  # Discs
  yellow: {colour: yellow, icon: sun}
  blue: {colour: blue, icon: snowflake}
  red: {colour: red, icon: drop}
  pink: {colour: pink, icon: heart}
  cream: {colour: cream, icon: bolt}
  maroon: {colour: maroon, icon: triangle}

  # Resources
  Wood: {colour: brown, icon: tree}
  Fish: {colour: blue, icon: fish}
  Cord: {colour: "#a98218", icon: "M3 19h9a7.5 7.5 0 1 0-7.5-7.5A4.5 4.5 0 0 0 9 16h3a4 4 0 1 0-4-4"}
  Stone: {colour: grey, icon: mountain}
  Hide: {colour: "#b0632f", icon: "M9 3h6l1 3 4-1-2 6 2 8-5-1-3 3-3-3-5 1 2-8-2-6 4 1z"}

  # Threats
  Hunger: {colour: orange, icon: "M3 12h18a9 8 0 0 1-18 0zM8 4v4M12 3v5M16 4v4"}
  Wildlife: {colour: brown, icon: paw}
  Storm: {colour: "#4d5f85", icon: bolt}
  Fatigue: {colour: purple, icon: hourglass}
  Sickness: {colour: green, icon: drop}
  Isolation: {colour: teal, icon: tent}
  Winter: {colour: "#3b8fc4", icon: snowflake}

  # Counters
  moon: {colour: navy, icon: moon, track: 10}
  fire: {colour: orange, icon: flame}
  meds: {colour: red, icon: cross}
  lucky breaks: {colour: green, icon: star}
  reapers: {colour: black, icon: skull}
  stars: {colour: "#b8791a", icon: star}
  threats survived: {colour: teal, icon: shield, track: 7}
  compass: {colour: "#b8791a", icon: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M16 8l-2.5 5.5L8 16l2.5-5.5z"}
  starting order: {hidden: yes}
  printed reapers: {hidden: yes}
  star: {hidden: yes}

  # The table
  spaces: {colour: "#55603a", line: 1}
  Campfire: {colour: orange, icon: flame}
  Clearing: {colour: green, icon: tent}
  ridge: {line: 2}
  drop zone: {line: 2}
  valley: {line: 3}
  basic row: {line: 3}
  expert row: {line: 3}
  threats: {line: 4}
  fate row: {line: 4}
  fate deck: {hidden: yes}
  drawn disc: {line: 2, hidden: yes}

  # A player's mat
  wounds: {line: 1}
  exposure: {line: 1}
  backpack: {line: 1}
  gear: {line: 1}
  secret skill: {line: 1}
  revealed skill: {line: 1, hidden: yes}
  tent: {line: 1, hidden: yes}
