# Skerries, a table game of drafting, bidding and sailing. README.md has the rules.

name: Skerries
description: Draft cargo, bid for the pilot, and sail between the islands as the wind allows.
players: 2-5

dice:
  wind die: [1, 1, 2, 2, 2, 3]

piece types:
  boat: {owned: yes, starts in: shipyard}
  cargo:
    fields: {port: island, reward: number}
    abilities: [delivered]
    starts in: warehouse

zones:
  sea:
    kind: row
    slot type: island
    holds: boat
    capacity: player count
    slots:
      - {name: Fairhaven, neighbours: [Gull Rock, Kelp Sound, Sheepholm]}
      - {name: Gull Rock, neighbours: [Kelp Sound, North Stack]}
      - {name: Kelp Sound, neighbours: [Old Chapel]}
      - {name: Sheepholm, neighbours: [Old Chapel, Wrack End]}
      - {name: North Stack, neighbours: [Far Light]}
      - {name: Old Chapel, neighbours: [Far Light, Wrack End]}
      - {name: Wrack End}
      - {name: Far Light}
  warehouse: {kind: deck, holds: cargo, refill: quay}
  quay: {kind: pile, holds: cargo}
  hand: {kind: hand, holds: cargo}
  hold: {kind: area, of: player, holds: cargo}
  shipyard: {kind: area, of: player, holds: boat}

counters:
  coin(s): {of: player, start: 5}
  offer: {of: player}
  wind: {}

variables:
  pilot: player
  keeper: {type: player, of: island}

phases:
  setup: |
    as each player: move shipyard to Fairhaven
    set pilot to a random one of players
  season:
    repeat: 3
    phases:
      the deal: "as each player: deal 4 from warehouse to hand"
      draft:
        repeat: 3
        phases:
          picking: {turns: players, sealed: yes, actions: load}
          passing: pass hand of players along
      auction: {turns: players, sealed: yes, actions: bid}
      the hammer: |
        set pilot to last of (players from pilot) with most its offer
        as pilot: subtract offer from coins
      voyage:
        repeat: 3
        phases:
          weather: set wind to a roll of wind die
          sailing: {turns: players from pilot, actions: sail}
      unloading: "as each player: move hand + hold to quay"
  homecoming: "as each player: gain 2 coins per longest chain"

actions:
  load <cargo>:
    choose: {cargo: hand}
    do: move cargo to hold
  bid <number>:
    choose: {number: 0 to coins}
    do: set offer to number
  sail to <island>:
    choose: {island: every island where distance from your island to it <= range}
    do: |
      move your boat to island
      deliver hold where its port is island
      if keeper of island is nobody: may pay 1 coin: light island

ranking:
  coins: {most: coins}
  beacons: {most: count of your beacons}

phrases:
  gain <n> coin(s): add n to coins
  light <island>: set keeper of island to you
  deliver <cargo>: |
    move cargo to quay
    gain (reward of cargo) coins
    trigger delivered of cargo

values:
  your boat: first of every boat where its owner is you
  your island: slot of your boat
  range: wind + (if you are pilot then 1 else 0)
  your beacons: every island where its keeper is you
  longest chain: highest of each (count of slots joined to it through your beacons) over your beacons

pieces:
  boat:
    - {name: Boat}
  cargo:
    - {name: Wool, copies: 5, port: Fairhaven, reward: 2}
    - {name: Nets, copies: 4, port: Gull Rock, reward: 2}
    - {name: Salt, copies: 4, port: Kelp Sound, reward: 2}
    - {name: Hay, copies: 4, port: Sheepholm, reward: 2}
    - name: Candles
      copies: 4
      port: Old Chapel
      reward: 1
      delivered: gain 1 coin per island in your beacons
      reads: "delivered: Gain 1 coin for each of your beacons."
    - {name: Timber, copies: 4, port: Wrack End, reward: 3}
    - name: Letters
      copies: 4
      port: North Stack
      reward: 2
      delivered: gain (a roll of wind die) coins
      reads: "delivered: Roll the wind die, and gain that many coins."
    - {name: Lamp Oil, copies: 4, port: Far Light, reward: 5}

appearance:
  cargo: {colour: brown, icon: crate}
  sea: {colour: navy}
  coins: {colour: "#b8791a", icon: coin}
  wind: {colour: blue, icon: cloud, track: 3}
  pilot: {colour: teal, icon: flag}
  offer: {hidden: yes}
  shipyard: {hidden: yes}
  beacons: {value: count of your beacons, colour: orange, icon: flame, track: 8}

wording:
  picking: {ask: "Choose, in secret, a cargo to load. The rest of your hand passes on"}
  auction:
    ask: >
      Bid, in secret, for the pilot, who sails first and a step further. Only the highest bidder pays.
      A tie goes to whoever sits furthest after {pilot}, so {last of players from pilot} would win any
  bid <number>: {move: "bid {if number = 0}nothing{else}{number} {if number = 1}coin{else}coins{end}{end}"}
  sailing: {ask: "Your turn: sail up to {range} {if range = 1}step{else}steps{end}, and deliver your cargo for that port"}
  keeper: {name: beacon}
  light <island>: {announce: "{you} lights a beacon on {island}"}
  sail to <island>:
    ask: "{island} has no beacon yet: you may light yours there"
    decline: leave it dark
