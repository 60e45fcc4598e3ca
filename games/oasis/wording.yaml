# What players read in prompts, on moves and in the story. The rules never read it.

wording:
  automatic players: {name: the Drifter}

  contest for <contested>: the {contested} trophy
  the flood:
    ask: "The flood is coming. Keep up to {retain value} of your subterrain cards, and the rest are washed away"
    move: keep {keeper}
    decline: let the flood take the others

  discard <card> to cycle out:
    move: >
      discard {card} to cycle out {if count of biome > 1}a card of your
      biome{else}{biome}; reward: {cycle-out abilities of first of biome}{end}
  rest:
    move: "rest for the year: take {top rest tile}, and draw 5 cards"
  waiting: {tell: "{you} has rested, and waits"}

  gain <n>: {reads: gain <n> point(s)}
  draw <n>: {reads: draw <n> card(s), ask: choose a deck to draw a card from}
  discard <n>: {reads: discard <n> card(s), ask: choose a card to discard from your hand}
  discard any number: {reads: discard any number from your hand, ask: discard cards from your hand}
  discard down to <limit>:
    ask: "You hold {count of hand} cards and may keep {limit}: discard one"
  token <imprint>: {reads: take a <imprint> token}
  token of your choice:
    reads: take a token of your choice
    ask: take a token of your choice
    move: take a {colour} token
  cycle out a card:
    ask: Choose a card of your biome to cycle out. It is discarded
    move: "cycle out {card}; reward: {cycle-out abilities of card}"
  cycle out <card>: {announce: "{you} cycles out {card}"}
  take the top rest tile: "{you} takes {top rest tile}"
  flood <card>: the flood washes away {card} from {you}'s subterrain
  win the <imprint> trophy:
    name: trophies
    announce: "{you} wins the {imprint} trophy, {imprint imprints} to {highest of imprint imprints of opponents}"
  held trophies: {name: trophy/trophies}
