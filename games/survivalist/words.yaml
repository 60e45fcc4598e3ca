# The rulebook's words, so that a card can be written as it is printed. Any name in game.yaml needs no entry here.

words:
  nouns:
    freeze disc(s): exposure
    discard pile: resource discards
    deck: resource deck
    item row(s): items on offer
    next fate tile: first of hidden fate tiles
  adjectives:
    crafted <item>: item is in gear of controller of item
    chest <disc>: colour of disc is red  # S5
    head <disc>: colour of disc is cream
  verbs:
    remove/discard <disc>: return disc
    draw <n> disc(s) for risk: risk n
    draw <n> disc(s) from the bag: draw a disc n times
    draw <n> risk disc(s): risk n
    use/resolve <n> drop tile(s): airdrop n
    craft <item>: {from: items on offer where price of it is affordable, means: craft item}
    gain/take <n> resource(s) from the deck: take top n of resource deck
    "gain/take <n> <kind: resource design>": fetch kind from resource deck to backpack n times
    move <n> reaper(s) from one threat to another: move n reapers
    move <n> reaper(s) to another threat: move n reapers
  synonyms:
    brave: face
    exposure: exposure area, exposure track
    resource deck: resource pile, draw pile
    drop deck: drop pile, drop tile stack
    backpack limit: backpack capacity, backpack size
    drop tile: airdrop tile
    space: action space
