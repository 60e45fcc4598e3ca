# What players read in prompts, on moves and in the story. The rules never read it.

wording:
  selection: {tell: choosing spaces, ask: "Choose a space for your pawn. Its risk is how many discs you will draw there"}
  resolution: visiting the spaces
  select <space>:
    tell: "{you} sends their pawn to {space}"
    move: "go to {space}{if risk of space > 0}, at risk {risk of space}{end}"

  drawn disc: {name: draw tray}
  wounds: {name: wound(s)}
  risk <n>: {reads: risk <n> disc(s)}
  resolve <disc>:
    tell: "out comes {disc}"
    ask: >
      {if shade is blue}A blue disc, and your exposure track is full{else}A fourth {shade} wound{end}:
      pay 1 med to draw again, or pass out
    move: pay 1 med to draw again
    decline: "pass out{if moon < 10}, which ends your turn{else}, and be eliminated{end}"
  freeze with <disc>:
    tell: "{you} gets colder"
    ask: "{if moon < 10}A disc bars the drop tile with its letter. {end}Put {disc} on your exposure track"
    move: put it on {slot}
  wound with <disc>: "{you} is wounded"
  return <disc>: "{you} returns {disc} to the bag"
  pass out: {announce: "{you} passes out"}

  gather all: {reads: gather the whole ridge}
  gather <n>: {reads: gather <n> from the ridge, ask: take a resource from the ridge}
  forage <n>: {reads: forage <n> from the valley, ask: take a face-down resource from the valley}
  check your backpack:
    ask: "You carry {count of backpack} resources and may keep {backpack limit}: discard one"
  discard what you do not want:
    ask: "You carry {count of backpack} and may keep up to {backpack limit} resources. Discard any that you do not want"
    decline: keep what you have
  craft <item>: {announce: "{you} crafts {item}"}
  items on offer: {reads: either item row}
  craft from <items>:
    ask: choose an item to craft

  airdrop <n>:
    reads: open up to <n> drop tile(s)
    ask: "Airdrop: you may open a drop tile that your exposure does not bar"
    move: "open {tile}: {effect abilities of tile}"
    decline: leave the drop tiles
  move <n> reapers:
    reads: move <n> reaper(s) to another threat
    ask: ["Move a reaper to another threat: choose the one that it leaves", "Choose the threat that gets the reaper from {origin}"]
    move: ["move a reaper away from {origin}", "move it to {goal}"]
  place your reaper:
    reads: put your reaper on a threat
    ask: "Put your reaper on a threat: each reaper there adds 2 discs to its risk"
    move: put it on {threat}
  heal <n>:
    reads: heal <n> wound(s)
    ask: "Heal: choose a wound to return to the bag"
    move: heal {disc}
  thaw <n>:
    reads: thaw <n> disc(s)
    ask: "Thaw: choose a disc to return from your exposure track to the bag"
    move: thaw one disc from {slot of disc}

  pass the compass: the compass passes on
  reveal the next fate: the next fate is revealed
  use your skill:
    tell: "{you} reveals their skill"
    ask: Your skill lets you make these exchanges, each once
    decline: make no more exchanges
  brave <threat>:
    tell: "{you} faces {threat}"
    ask: "Nothing protects you against {threat}: pay 1 lucky break to skip it, or draw {2 * reapers of threat} discs"
    move: pay 1 lucky break to skip {threat}
    decline: draw {2 * reapers of threat} discs
  survive <threat>: {name: threats survived, tell: "{you} survives {threat}"}
