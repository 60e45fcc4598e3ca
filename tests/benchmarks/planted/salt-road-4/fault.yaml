about: "Pedlar Gecko's discount has no floor, so with Guild Seal or a second Gecko a ware of value 2 is free."
kind: broken invariant
lines: [[90, 90], [128, 128]]
