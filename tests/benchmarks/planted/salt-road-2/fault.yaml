about: "Brass Scales takes 2 off the haggling fee, making it free, so its owner can haggle for ever and keep the bazaar open."
kind: endless phase
lines: [[41, 44], [94, 94]]
