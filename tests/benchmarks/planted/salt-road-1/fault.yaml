about: "Unloading costs a salt, so an overloaded player with no salt can neither unload nor go home and the bazaar is stuck."
kind: dead end
lines: [[47, 48]]
