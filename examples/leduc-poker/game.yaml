name: Leduc Poker
description: Poker with six cards, a private card each, a public card, and two rounds of betting.
players: 2

enumerations:
  suit: [hearts, spades]
piece types:
  card: {fields: {rank: number, suit: suit}, starts in: deck}
pieces:
  card:
    - {name: Jack of Hearts, rank: 1, suit: hearts}
    - {name: Jack of Spades, rank: 1, suit: spades}
    - {name: Queen of Hearts, rank: 2, suit: hearts}
    - {name: Queen of Spades, rank: 2, suit: spades}
    - {name: King of Hearts, rank: 3, suit: hearts}
    - {name: King of Spades, rank: 3, suit: spades}
zones:
  deck: deck
  hand: hand
  table: area
counters:
  stake: {of: player, start: 1}  # the ante
  chips: {of: player, min: -13}
  raises: {}

phases:
  setup: "as each player: deal 1 from deck to hand"
  round:
    repeat: 2
    until: someone has folded
    do: |
      if round = 2: deal 1 from deck to table
      set raises to 0
    phases:
      betting:
        turns: players
        actions: [fold, call, raise]
        until: someone has folded or (turns taken >= 2 and stakes are level)
  showdown: |
    if not someone has folded: reveal hand of players
    let winners be players with most its strength
    for each loser in all players - winners:
      transfer stake of loser from chips of loser to chips of first of winners

actions:
  fold:
    if: stake < top stake
    do: eliminate you
  call: set stake to top stake  # with no bet to match, a check
  raise:
    if: raises < 2
    do: set stake to top stake + raise size, then add 1 to raises

values:
  top stake: highest of stake of players
  stakes are level: lowest of stake of players = top stake
  raise size: if round = 1 then 2 else 4
  someone has folded: count of players = 1
  own rank: sum of rank of hand
  strength: if rank of table has own rank then 10 else own rank  # a pair beats any rank

ranking:
  chips: {most: chips}
payoff: {by: score, least: -13, most: 13, zero sum: yes}
limits: {moves per game: 8}

appearance:
  card: {emblem: suit, colour: navy, icon: cards}
  hearts: {colour: red, icon: ♥}
  spades: {colour: black, icon: ♠}
  raises: {track: 2}
  chips: {hidden: yes}  # Nothing is won or lost until the end.

wording:
  betting: {ask: "Your turn to bet. A pair with the table's card wins, and otherwise the higher card"}
  raises: {name: number of raises}
  fold: {move: "fold, and lose your stake of {stake}"}
  call:
    move: "{if stake < top stake}call, to a stake of {top stake}{else}check{end}"
    tell: "{you} {if stake < top stake}calls{else}checks{end}"
  raise: {move: "raise to a stake of {top stake + raise size}", tell: "{you} raises to {top stake + raise size}"}
