name: Kuhn Poker
players: 2

piece types:
  card: {fields: {rank: number}, starts in: deck}
pieces:
  card:
    - {name: Jack, rank: 1}
    - {name: Queen, rank: 2}
    - {name: King, rank: 3}
zones:
  deck: deck
  hand: hand
counters:
  stake: {of: player, start: 1}  # the ante
  chips: {of: player, min: -2}

phases:
  setup: "as each player: deal 1 from deck to hand"
  betting:
    turns: players
    actions: [pass, bet]
    until: count of players = 1 or (turns taken >= 2 and stakes are level)
  showdown: |
    if count of players = 2: reveal hand of players
    let winner be first of players with most sum of rank of its hand
    for each loser in all players - winner: transfer stake of loser from chips of loser to chips of winner

actions:
  pass: eliminate you if stake < top stake  # passing against a bet folds
  bet: add 1 to stake

values:
  top stake: highest of stake of players
  stakes are level: lowest of stake of players = top stake

ranking:
  chips: {most: chips}
payoff: {by: score, least: -2, most: 2, zero sum: yes}
limits: {moves per game: 3}

appearance:
  card: {colour: navy, icon: crown}
  chips: {hidden: yes}  # Nothing is won or lost until the end.

wording:
  pass:
    move: "{if stake < top stake}fold, and lose your stake{else}check{end}"
    tell: "{you} {if stake < top stake}folds{else}checks{end}"
  bet:
    move: "{if stake < top stake}call{else}bet{end}, to a stake of {stake + 1}"
    tell: "{you} {if stake < top stake}calls{else}bets{end}"
  betting: {ask: "Your turn: {if stake < top stake}call the bet, or fold{else}bet or check{end}. The higher card wins"}
