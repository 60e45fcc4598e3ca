values:
  limit: 3
phrases:
  gain <n>: add n to score
  draw <n>: deal n from deck to hand
  discard <card>: move card to discards
