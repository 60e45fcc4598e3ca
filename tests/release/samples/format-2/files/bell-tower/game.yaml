format: 2
name: Bell Tower
description: Ring a peal of ten bells together, though only the others can see yours.
players: 2-4
team: everyone

enumerations:
  metal: [brass, iron, silver]

piece types:
  bell:
    fields: {metal: metal, pitch: number}
    starts in: foundry

pieces:
  bell:
    - {name: Brass 1, metal: brass, pitch: 1, copies: 2}
    - {name: Brass 2, metal: brass, pitch: 2, copies: 2}
    - {name: Brass 3, metal: brass, pitch: 3, copies: 2}
    - {name: Brass 4, metal: brass, pitch: 4, copies: 2}
    - {name: Iron 1, metal: iron, pitch: 1, copies: 2}
    - {name: Iron 2, metal: iron, pitch: 2, copies: 2}
    - {name: Iron 3, metal: iron, pitch: 3, copies: 2}
    - {name: Iron 4, metal: iron, pitch: 4, copies: 2}
    - {name: Silver 1, metal: silver, pitch: 1, copies: 2}
    - {name: Silver 2, metal: silver, pitch: 2, copies: 2}
    - {name: Silver 3, metal: silver, pitch: 3, copies: 2}
    - {name: Silver 4, metal: silver, pitch: 4, copies: 2}

zones:
  foundry: deck
  beam: {kind: row, of: player, size: 3, seen by: others}
  peal: pile
  scrap: area

counters:
  breath(s): {start: 5, max: 5}
  clang(s): {max: 3}

values:
  <bell> follows on: >
    peal is empty
    or (metal of bell is not metal of top of peal
    and remainder of (pitch of bell - pitch of top of peal + 4) by 4 <= 1)

actions:
  ring <bell>:
    choose: {bell: beam}
    do: |
      reveal bell
      if bell follows on: move bell to peal, then add 1 to breaths
      else: move bell to scrap, then add 1 to clangs
      fill beam from foundry
  melt <bell>:
    choose: {bell: beam}
    do: move bell to scrap, then add 2 to breaths, then fill beam from foundry
  call <metal> to <player>:
    choose: {metal: every metal, player: partners where any of beam of it}
    cost: 1 breath
    do: announce which of beam of player match (every bell design where its metal is metal)
  hum <n> to <player>:
    choose: {n: 1 to 3, player: partners where any of beam of it}
    cost: 1 breath
    do: announce which of beam of player match (every bell design where its pitch <= n)

phases:
  setup: "as each player: fill beam from foundry"
  ringing:
    turns: players
    until: beam of players is empty
    actions: [ring, melt, call, hum]
  silence: declare nobody the winner

rules:
  full peal: "whenever count of peal >= 10: win"
  cracked: "whenever clangs >= 3: declare nobody the winner"

score: count of peal
evaluation: 4 * count of peal - 6 * clangs + breaths - count of scrap

invariants:
  nobody sees their own bells: none of beam where you knows it and not (it is face up)

appearance:
  bell: {emblem: metal, colour: maroon, icon: "M4 18h16c-2-2-2.5-4-2.5-8a5.5 5.5 0 0 0-11 0c0 4-.5 6-2.5 8zM12 18v3"}
  breaths: {colour: blue, icon: cloud}
  clangs: {colour: red, icon: bolt}
  brass: "#b5832a"
  iron: "#55606b"
  silver: "#8fa6b8"

wording:
  ringing: {ask: "Your turn: ring or melt one of your bells{if breaths > 0}, or give a partner a hint{end}"}
  call <metal> to <player>: {move: "tell {player} which of their bells are {metal}"}
  hum <n> to <player>: {move: "tell {player} which of their bells have pitch {n}{if n > 1} or lower{end}"}
