# Kiln, a duel with creatures. README.md has the rules.

name: Kiln
description: Two potters send creatures of clay to crack each other's kiln.
players: 2

piece types:
  kiln: {owned: yes, starts in: workshop}
  card: {fields: {firing: number}, abilities: [played], owned: yes, starts in: deck}
  creature: {kind of: card, fields: {strength: number, body: number}, abilities: [death], active in: [yard]}
  glaze: {kind of: card, active in: [glazes]}
  spell: {kind of: card}

zones:
  yard: {kind: area, holds: creature}
  glazes: {kind: area, of: creature, holds: glaze}
  workshop: {kind: area, of: player, holds: kiln}
  deck: {kind: deck, of: player}
  hand: hand
  scrap heap: {kind: pile, of: player}

counters:
  heat: {of: player, max: 6}
  crack(s): {of: [creature, kiln]}

variables:
  tired: {type: flag, of: creature}

phases:
  setup: |
    as seat 0: draw 3
    as seat 1: draw 4
  round:
    repeat: 12
    turns: players
    do: set heat to round, draw 1, then wake your creatures
    actions: [summon, brush, cast, attack]
    take: any number

actions:
  summon <creature>:
    choose: {creature: hand}
    cost: (firing of creature) heat
    do: move creature to yard, tire creature, then trigger played of creature
  brush <glaze> on <creature>:
    choose: {glaze: hand, creature: yard}
    cost: (firing of glaze) heat
    do: move glaze to glazes of creature
  cast <spell>:
    choose: {spell: hand}
    cost: (firing of spell) heat
    do: scrap spell, then trigger played of spell
  "attack <target: creature or kiln> with <creature>":
    choose:
      creature: your creatures where not tired of it
      target: enemies
    do: |
      tire creature
      deal (power of creature) damage to target
      if target is a creature: deal (power of target) damage to creature

rules:
  breaking: "whenever any of broken creatures: destroy broken creatures"
  losing: "whenever none of broken creatures and cracks of your kiln >= 12: stop game"
  glazes leave with it: "before anyone's move <creature> to <zone> if creature is in yard: scrap glazes of creature"
  shards are not cards: "instead of scrap <card> if card is Shard: remove card"

ranking:
  cracks: {least: cracks of your kiln}

values:
  your kiln: first of workshop
  your creatures: yard where its controller is you
  enemy creatures: yard - your creatures
  enemies: enemy creatures + workshop of opponents
  broken creatures: yard where its cracks >= its toughness
  power of <creature>: strength of creature
  toughness of <creature>: body of creature

phrases:
  draw <n>: deal n from deck to hand
  tire <creature>: set tired of creature to yes
  wake <creature>: set tired of creature to no
  scrap <card>: move card to scrap heap of owner of card
  "deal <n> damage to <target: creature or kiln>": add n to cracks of target
  "mend <n> on <target: creature or kiln>": subtract n from cracks of target
  destroy <creature>: |
    as controller of creature: scrap glazes of creature, scrap creature, then trigger death of creature

words:
  nouns:
    target(s): yard + pieces in workshop of players
  adjectives:
    damaged <creature>: cracks of creature > 0
    awake <creature>: not tired of creature
  verbs:
    discard <card>: {from: hand, means: scrap card}
    sacrifice <creature>: {from: your creatures, means: destroy creature}
    destroy <glaze>: scrap glaze
    summon <n> Shard(s): create Shard in yard n times
    deal <n> damage to <player>: deal n damage to workshop of player
    <creature> dies: destroy creature
    "<target: creature or kiln> takes <n> damage": deal n damage to target
  synonyms:
    power: strength
    toughness: body
    cracks: damage
    mend: heal, repair
    scrap heap: discard pile
    damaged: cracked

pieces:
  kiln:
    - {name: Kiln}
  creature:
    - {name: Mud Hound, copies: 3, firing: 1, strength: 2, body: 1}
    - {name: Brick Ox, firing: 5, strength: 4, body: 6}
    - {name: Teapot, copies: 2, firing: 2, strength: 1, body: 2, death: draw 1}
    - name: Nesting Doll
      copies: 2
      firing: 3
      strength: 2
      body: 2
      death: create Shard in yard twice
      reads: "death: You get two Shards, each of strength 1 and body 1."
    - {name: Shard, copies: 8, starts in: box, firing: 0, strength: 1, body: 1}
    - name: Powder Urn
      firing: 2
      strength: 1
      body: 1
      death: deal 1 damage to yard
      reads: "death: Deal 1 damage to every creature."
    - name: Foreman
      firing: 4
      strength: 2
      body: 3
      text: |
        modify power of <creature> if creature is not this card: add 1
        modify toughness of <creature> if creature is not this card: add 1
      reads: Your other creatures have +1 strength and +1 body.
    - name: Tile Warden
      firing: 3
      strength: 1
      body: 4
      text: |
        instead of anyone's deal <n> damage to your kiln: deal n - 1 damage to your kiln
      reads: Whenever your kiln would take damage, it takes 1 less.
    - name: Sweeper
      firing: 2
      strength: 1
      body: 3
      text: |
        after anyone's destroy <creature>: mend 1 on your kiln
      reads: Whenever another creature breaks, mend 1 crack on your kiln.
  glaze:
    - name: Iron Glaze
      copies: 2
      firing: 2
      text: |
        modify power of carrier of this card: add 1
        modify toughness of carrier of this card: add 2
      reads: The glazed creature has +1 strength and +2 body.
    - name: Runny Glaze
      firing: 1
      text: |
        modify power of carrier of this card: set to 0
      reads: The glazed creature has strength 0.
  spell:
    - name: Spark
      copies: 3
      firing: 1
      played: "choose target from enemies: deal 2 damage to target"
      reads: Deal 2 damage to an enemy creature or kiln.
    - name: Wet Cloth
      firing: 1
      played: |
        choose ward from your creatures + workshop:
          until your next turn: instead of anyone's deal <n> damage to ward: do nothing
      reads: Choose your kiln or one of your creatures. It takes no damage until your next turn.
    - name: Maker's Mark
      firing: 5
      played: "choose target from enemy creatures: give control of target to you"
      reads: Take control of an enemy creature.
    - name: Borrowed Hands
      firing: 3
      played: |
        choose target from enemy creatures:
          let lender be controller of target
          give control of target to you, then wake target
          at end of your turn: if target is in yard: give control of target to lender
      reads: Take control of an enemy creature until the end of this turn, and wake it.

appearance:
  card: {colour: "#9a5a35", icon: drop}
  creature: {colour: "#9a5a35", icon: paw}
  glaze: {colour: teal, icon: drop}
  spell: {colour: purple, icon: bolt}
  kiln: {icon: flame}
  heat: {colour: orange, icon: flame}
  kiln cracks: {value: cracks of your kiln, colour: red, track: 12}

wording:
  draw <n>: {reads: draw <n> card(s), tell: "{you} draws {if n = 1}a card{else}{n} cards{end}"}
  destroy <creature>: {announce: "{creature} breaks"}
  Wet Cloth:
    ask: "Wet Cloth: choose what takes no damage until your next turn"
    move: protect {ward}
  Borrowed Hands:
    ask: "Borrowed Hands: choose an enemy creature to control until the end of this turn"
    move: borrow {target}
