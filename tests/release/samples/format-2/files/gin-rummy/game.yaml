format: 2
name: Gin Rummy
description: Draw and discard until nearly all of your hand is in sets and runs, then knock. One deal is a game.
players: 2
options: {knock limit: 10}
enumerations: {suit: [spades, clubs, diamonds, hearts]}

piece types:
  card: {fields: {suit: suit, rank: number}, starts in: stock}
pieces:
  card: cards.csv
zones:
  stock: deck
  discards: pile
  hand: hand
  spread: {kind: area, of: player}  # A hand that is shown, after a knock.
  sets: {kind: area, of: player}
  runs: {kind: area, of: player}
  layoffs: area
counters:
  refusals: {max: 2}  # Of the first upcard.
  upcards taken: {max: 50}
  returns: {max: 2}  # Upcards in a row that went straight back.
variables: {begun: flag, washed out: flag, taken: card design, knocker: player}

values:
  hand size: 10
  gin bonus: 25
  undercut bonus: 25
  pips of <cards>: sum of each lowest of [its rank, 10] over cards
  melds in <cards>: (sets of 3 to 4 from cards by its rank) + (runs of 3 to 5 from cards by its rank where count of different suit of it = 1)
  deadwood of <cards>: cards - members of best split of cards into melds in cards by pips of it
  <cards> is low enough: pips of deadwood of cards <= knock limit
  <cards> allows a knock: pips of deadwood of cards - highest of each pips of it over deadwood of cards <= knock limit
  playable melds: meld in melds in spread where you is not knocker or (spread - meld) is low enough
  at the wall: count of stock = 2
  <card> adjoins <cards>: any of cards where its suit is suit of card and (rank of card - its rank) is in [-1, 1]
  <card> extends a run: card adjoins runs of knocker or card adjoins (layoffs where it adjoins runs of knocker)
  <card> completes a set: (count of sets of knocker where its rank = rank of card) = 3
  margin: pips of spread of player after knocker - pips of spread of knocker
  winnings: if spread of knocker is empty then margin + gin bonus else if margin < 0 then margin - undercut bonus else margin

phases:
  setup: |
    as each player: deal hand size from stock to hand
    deal 1 from stock to discards
  play:
    turns: players
    until: washed out or knocker is not nobody
    phases:
      drawing: {actions: [take the upcard, draw, pass, knock with the upcard]}
      discarding: {if: count of hand > hand size, actions: [discard, knock]}
  showdown:
    if: not washed out
    phases:
      going out: {turns: knocker, actions: throw away}
      declaring: {turns: knocker, until: players still in is empty, actions: [meld, finish]}
      showing: "as player after knocker: move hand to spread"
      laying off:
        if: any of spread of knocker
        turns: player after knocker
        until: players still in is empty
        actions: [lay off, finish]
      answering: {turns: player after knocker, until: players still in is empty, actions: [meld, finish]}

actions:
  take the upcard:
    if: not at the wall and (begun or refusals < 2)
    do: |
      add 1 to upcards taken if begun
      set begun to yes, set taken to top of discards
      if upcards taken = 50: set washed out to yes
      else: move top of discards to hand
  draw:
    if: not at the wall and (begun or refusals = 2)
    do: set begun to yes, set taken to nothing, deal 1 from stock to hand
  pass:
    if: at the wall or not begun and refusals < 2
    do: |
      if begun: set washed out to yes
      else: add 1 to refusals
  knock with the upcard:
    if: at the wall and (hand + top of discards) allows a knock
    do: move top of discards to hand, then knock
  discard <card>:
    choose: {card: hand}
    do: |
      move card to discards
      set returns to (if card is taken then returns + 1 else 0)
      set washed out to yes if returns = 2
  knock:
    if: hand allows a knock
    do: set knocker to you, move hand to spread
  throw away <card>:
    choose: {card: spread where (spread - card) is low enough}
    do: move card to discards
  meld:
    if: any of playable melds
    do: |
      choose meld from playable melds
      move meld to (if count of different rank of meld = 1 then sets else runs)
  lay off <card>:
    choose: {card: spread where card completes a set or card extends a run}
    do: move card to layoffs
  finish:
    if: you is not knocker or pips of spread <= knock limit
    do: sit out

ranking:
  points: {most: if knocker is nobody then 0 else if you is knocker then winnings else -winnings}
evaluation: if knocker is nobody then -(pips of deadwood of hand) / 10 else if you is knocker then winnings else -winnings
payoff: {by: score, least: -123, most: 123, zero sum: yes}

appearance:
  card: {emblem: suit, colour: navy, icon: cards}
  spades: {colour: black, icon: ♠}
  clubs: {colour: green, icon: ♣}
  diamonds: {colour: orange, icon: ♦}
  hearts: {colour: red, icon: ♥}
  deadwood: {value: pips of deadwood of (hand + spread), colour: brown}
  spread: {hidden: yes}
  sets: {hidden: yes}
  runs: {hidden: yes}
  layoffs: {hidden: yes}
  refusals: {hidden: yes}
  upcards taken: {hidden: yes}
  returns: {hidden: yes}
  begun: {hidden: yes}
  taken: {hidden: yes}

wording:
  take the upcard: {move: "take {top of discards} from the discards", tell: "{you} takes {top of discards}"}
  draw: {move: draw from the stock, tell: "{you} draws from the stock"}
  pass: {move: "{if begun}pass, and end the deal as a draw{else}pass on the first upcard{end}"}
  knock: {move: "knock, and show your hand"}
  going out: {ask: "You have knocked: throw away one card"}
  declaring: {ask: "Lay down your sets and runs, until at most {knock limit} points are left"}
  laying off: {ask: "You may add cards to the knocker's sets and runs, so that they do not count against you"}
  answering: {ask: "Lay down your sets and runs. What is left counts against you"}
