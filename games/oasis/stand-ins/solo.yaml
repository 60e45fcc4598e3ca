options:
  solo: {values: [normal, hard], default: normal}
automatic players: {1: 1, 2-5: 0}
rules:
  solo: "instead of turn if you are automatic: take the top rest tile"
