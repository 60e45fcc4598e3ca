about: "Wolverine's penalty divides by the victim's gear, which may be none."
kind: division by zero
lines: [[84, 84]]
