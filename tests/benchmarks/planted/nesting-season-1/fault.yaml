about: "With two Weaver Ants a shift is free, so a player can shift cards for ever and never rest."
kind: endless phase
lines: [[72, 73]]
