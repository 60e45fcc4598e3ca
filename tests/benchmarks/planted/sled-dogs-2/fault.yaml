about: "With six players the five dogs of the kennel run out, and the last player can never adopt one."
kind: dead end
lines: [[11, 11], [47, 51]]
