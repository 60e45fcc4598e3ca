name: Goofspiel
description: Bid for prizes with sealed cards. You learn who won each prize, but never what the other bid.
players: 2

piece types:
  card: {fields: {rank: number}, starts in: hand}
  prize: {fields: {worth: number}, starts in: prizes}
pieces:
  card:
    - {name: One, rank: 1}
    - {name: Two, rank: 2}
    - {name: Three, rank: 3}
    - {name: Four, rank: 4}
  prize:
    - {name: Gold, worth: 4}
    - {name: Silver, worth: 3}
    - {name: Bronze, worth: 2}
    - {name: Tin, worth: 1}
zones:
  hand: hand
  offer: {kind: area, of: player, seen by: owner}
  spent: {kind: area, of: player, seen by: owner}
  prizes: pile
  winnings: {kind: area, of: player}

phases:
  round:
    repeat: 3
    phases:
      bidding: {turns: players, sealed: yes, actions: bid}
      awarding: award the prize
  last cards: |
    as players: move hand to offer
    award the prize

actions:
  bid <card>:
    choose: {card: hand}
    secret: yes
    do: move card to offer

phrases:
  award the prize: |
    let leaders be players with most sum of rank of its offer
    if count of leaders = 1: move top of prizes to winnings of leaders
    else: remove top of prizes
    as players: move offer to spent

ranking:
  points: {most: sum of worth of winnings}
score: outcome
payoff: {by: score, least: -1, most: 1, zero sum: yes}
limits: {moves per game: 6}

appearance:
  card: {emblem: rank, colour: navy, icon: cards}
  prize: {colour: "#b8791a", icon: crown}
  offer: {hidden: yes}
  points: {value: sum of worth of winnings, colour: "#b8791a"}

wording:
  bidding: {ask: "Bid a card, in secret, for {top of prizes}. The higher bid wins it, and on a tie nobody does. Both cards are spent"}
  award the prize: "the bids for {top of prizes} are compared"
