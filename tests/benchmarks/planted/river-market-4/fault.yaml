about: "The barter fee goes to the holder of the compass, who so barters for free and can keep the trading going for ever."
kind: endless phase
lines: [[28, 31]]
