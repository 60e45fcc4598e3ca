# Buskers, a deck-building game. README.md has the rules.

name: Buskers
description: Hire street performers into your troupe, and win the most applause in ten nights.
players: 2-4

piece types:
  act:
    fields:
      fee: {type: number, default: 0}
    abilities: [perform]
    starts in: agency
    active in: [stage]

zones:
  agency: deck
  market: {kind: row, size: 5, refill: {from: agency, when: at once}}
  deck: {kind: deck, of: player, refill: discards}
  hand: hand
  stage: {kind: area, of: player}
  discards: {kind: pile, of: player}

counters:
  coin(s): {of: player}
  applause: {of: player}

phases:
  setup: |
    fill market from agency
    as each player: draw 4
  night:
    repeat: 10
    turns: players
    actions: [play, hire]
    take: any number

actions:
  play <act>:
    choose: {act: hand}
    do: move act to stage, then trigger perform of act
  hire <act>:
    choose: {act: market}
    cost: (price of act) coins
    do: move act to discards

rules:
  packing up: "after turn: discard stage + hand, set coins to 0, then draw 4"

ranking:
  applause: {most: applause}
  the smaller troupe: {least: count of (deck + hand + discards)}

values:
  price of <act>: fee of act

phrases:
  gain <n> coin(s): add n to coins
  gain <n> applause: add n to applause
  draw <n>: deal n from deck to hand
  discard <act>: move act to discards
  discard <n>: "choose n acts from hand: discard act"
  heckle <player>: "as player: discard 1"

words:
  verbs:
    gain <act>: {from: market, means: move act to discards}
    trash <act>: {from: hand, means: remove act}
  synonyms:
    hire: buy
    trash: fire, retire, dismiss
    agency: agency deck
    stage: play area

pieces:
  act:
    - {name: Hat Passer, copies: 4, starts in: deck, perform: gain 1 coin}
    - {name: Whistler, copies: 2, starts in: deck, perform: gain 1 applause or gain 1 coin}

    - {name: Organ Grinder, copies: 5, fee: 2, perform: gain 2 coins}
    - {name: Juggler, copies: 4, fee: 3, perform: "draw 2, then gain 1 applause"}
    - {name: Fire Eater, copies: 4, fee: 5, perform: gain 4 applause}
    - name: Human Pyramid
      copies: 3
      fee: 6
      perform: gain 1 applause per act in stage
      reads: "perform: Gain 1 applause for each act on your stage."
    - name: Loudmouth
      copies: 3
      fee: 3
      perform: gain 2 applause, then heckle each opponent
      reads: "perform: Gain 2 applause. Heckle each opponent: they discard an act."
    - name: Mime
      copies: 4
      fee: 2
      text: |
        perform: gain 1 coin, then gain 1 applause
        instead of an opponent's heckle you while in hand: may reveal this card, then gain 2 applause
      reads: |
        perform: Gain 1 coin and 1 applause.
        When you are heckled, you may show this from your hand to gain 2 applause instead.
    - name: Pickpocket
      copies: 3
      fee: 2
      text: |
        perform: gain 2 coins
        after an opponent's hire <act> while in hand if fee of act >= 5: may discard this card, then draw 2
      reads: |
        perform: Gain 2 coins.
        When an opponent hires an act with a printed fee of 5 or more, you may discard this from your hand to draw 2 acts.
    - name: Ventriloquist
      copies: 3
      fee: 3
      perform: "choose act from hand: play act twice"
      reads: "perform: Play an act from your hand twice."
    - name: Talent Scout
      copies: 3
      fee: 2
      text: |
        perform: draw 1
        modify price of <act>: subtract 1
        modify price of <act>: at least 1
      reads: |
        perform: Draw 1 act.
        While this is on your stage, your fees are 1 less, but at least 1.
    - name: Rainmaker
      copies: 2
      fee: 4
      perform: |
        gain 3 applause
        until your next turn: modify an opponent's price of <act>: add 1
      reads: "perform: Gain 3 applause. Until your next turn, your opponents' fees are 1 more."
    - name: Living Statue
      copies: 3
      fee: 3
      perform: |
        until your next turn: after an opponent's hire <act>: gain 1 applause
        at start of your next turn: gain 2 coins
      reads: "perform: Until your next turn, gain 1 applause whenever an opponent hires. Start that turn with 2 coins."
    - name: Conjurer
      copies: 3
      fee: 3
      perform: |
        gain 1 coin
        may choose act from hand + discards: remove act, then gain 1 applause
      reads: "perform: Gain 1 coin. You may remove an act in your hand or discards from the game, to gain 1 applause."

appearance:
  act: {colour: purple, icon: person}
  perform: {colour: purple, icon: arrow}
  coins: {colour: "#b8791a", icon: coin}
  applause: {colour: red, icon: star}

wording:
  draw <n>: {reads: draw <n> act(s)}
  heckle <player>: {ask: "You are heckled: discard an act from your hand"}
  Ventriloquist: {ask: "Ventriloquist: choose an act from your hand to play twice"}
