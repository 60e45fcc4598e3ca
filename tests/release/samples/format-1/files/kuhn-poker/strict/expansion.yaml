name: Strict
extends: kuhn-poker
invariants:
  no bets: stake = 1
