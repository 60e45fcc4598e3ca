name: Salt Road
description: A caravan calls before each flood to sell wares for salt, and everyone has a secret commission.
extends: oasis

piece types:
  ware:
    fields: {value: number}
    abilities: [bought]
    starts in: wagon
    active in: [cargo]
  commission:
    fields: {wanted: imprint}
    starts in: commission deck

zones:
  wagon: {kind: deck, holds: ware, refill: ware discards}
  ware discards: {kind: pile, holds: ware}
  stall: {kind: row, size: 4, holds: ware}
  cargo: {kind: area, of: player, holds: ware}
  commission deck: {kind: deck, holds: commission}
  satchel: {kind: hand, holds: commission}

counters:
  salt: {of: player}

values:
  price of <ware>: value of ware
  cargo limit: 2
  haggling fee: 2
  salt limit: 9

phrases:
  mine <n>: add n to salt
  scrap <ware>: move ware to ware discards

actions:
  buy <ware>:
    choose: {ware: stall}
    cost: (price of ware) salt
    do: move ware to cargo, then trigger bought of ware
  haggle over <ware>:
    choose: {ware: stall}
    cost: (haggling fee) salt
    do: scrap ware, then fill stall from wagon
  unload <ware>:
    choose: {ware: cargo}
    if: count of cargo > cargo limit
    do: scrap ware
  go home:
    if: count of cargo <= cargo limit
    do: sit out

phases:
  bazaar:
    before: the flood
    turns: people
    until: none of players still in
    actions: [buy, haggle over, unload, go home]

rules:
  commissions are dealt: "after setup: as people: deal 1 from commission deck to satchel"
  the caravan arrives: |
    before bazaar:
      fill stall from wagon
      as people: mine 4
  a full salt cellar: |
    whenever salt > salt limit: subtract 2 from salt, then gain 1
  commissions pay: |
    before final scoring:
      as people:
        reveal satchel
        for each order in satchel: gain 2 * (wanted of order) tokens

pieces:
  commission:
    - {name: Shell Order, copies: 3, wanted: shelled}
    - {name: Scale Order, copies: 3, wanted: scaled}
    - {name: Seed Order, copies: 3, wanted: flora}
  ware:
    - {name: Date Basket, copies: 3, value: 2, bought: gain 2}
    - {name: Dye Pot, copies: 2, value: 3, bought: token of your choice}
    - name: Water Skin
      copies: 2
      value: 2
      text: |
        after rest: gain 2
    - name: Guild Seal
      value: 3
      text: |
        modify price of <ware>: subtract 1
    - name: Brass Scales
      value: 2
      text: |
        modify haggling fee: subtract 2
    - name: Forged Papers
      value: 2
      bought: |
        let offers be top 2 of commission deck
        look at offers
        choose offer from offers:
          remove satchel
          move offer to satchel
        shuffle commission deck
    - name: Salt Pan
      value: 3
      text: |
        after rest: mine 3
    - name: Incense Burner
      value: 3
      text: |
        after gain <n> within bazaar once a turn: mine 2
  creature:
    - name: Brine Shrimp
      copies: 3
      layer: subterrain
      imprints: shelled
      played: mine 2
    - name: Saltbush
      copies: 2
      layer: subterrain
      imprints: flora
      rest: mine 3
    - name: Pedlar Gecko
      copies: 2
      layer: subterrain
      imprints: scaled
      text: |
        modify price of <ware>: subtract 1
        modify price of <ware>: at least 1

invariants:
  no ware is ever free: none of ware in stall where price of ware < 1
  nobody leaves the bazaar overloaded: {holds: count of cargo <= cargo limit, at end of: bazaar}
  a commission is secret until the final scoring:
    at end of: year
    holds: none of order in satchel where any of opponents where it knows order
