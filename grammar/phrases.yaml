# The standard phrases, which every game has. A game's own phrase with the same words takes their place.
#
# Each has either `text` in the rule language or the name of a `primitive` of the engine. `is` gives a
# primitive value's type, and `means` is its entry in the manual. In a pattern, `any` stands for one type
# throughout. A `keyed` one goes through a list with `it`, and may hand what it finds `into` a primitive.
# One with `needs` is given only to a game that has that. The inner phrases at the end can be used only
# in this file.

verbs:
  move <piece> to <zone>:
    means: Moves a piece onto the top of a deck or pile, into the first slot with room, or in among the rest. The result is 0 if there is no room, or if it lies there already.
    text: |
      let origin be zone of piece
      carry piece to zone
      let moved be that many
      if moved > 0 and origin wants refilling: refill origin
      result is moved
  put <piece> under <zone>:
    means: Moves a piece to the bottom of a deck or pile.
    text: |
      let inside be piece is in zone
      let settled be piece is bottom of zone
      move piece to zone
      let moved be that many
      if (moved > 0 or inside) and piece is in zone: sink piece
      result is if settled then 0 else highest of [moved, that many]
  put <piece> on <slot> facing <facing>:
    needs: tiles
    means: Turns a tile and moves it, whether or not its sides match. The result is 0 if a slot that it would cover has no room.
    text: |
      let earlier be stored facing of piece
      result is 0
      if slot of piece is slot:
        if piece has room on slot facing facing: store facing in stored facing of piece, then result is 1
      else if any of slots under piece on slot facing facing:
        store facing in stored facing of piece
        move piece to slot
        let moved be that many
        result is moved
        if moved = 0: store earlier in stored facing of piece
  remove <piece>:
    means: Moves a piece to the box.
    text: move piece to box, then result is that many
  create <design> in <zone>:
    means: Brings a copy out of the box, if one is left there.
    text: fetch design from box to zone, then result is that many
  "fetch <design> from <source: zone> to <zone>":
    means: Finds a copy in one zone and moves it, for all to see.
    text: bring copy of design in source to zone, then result is that many
  fetch <design> to <zone>:
    means: Finds a copy wherever it is, looking first where it started, and moves it without showing it. Made for arranging positions.
    text: move nearest design outside zone to zone, then result is that many
  "deal <n> from <source: zone> to <zone>":
    means: Moves pieces one at a time from the top of one zone to another, while there is room.
    text: |
      repeat n times:
        if room in zone > 0: move top of source to zone
  "fill <zone> from <source: zone>":
    means: Deals until there is no more room.
    text: deal room in zone from source to zone, then result is that many
  refill <zone>:
    means: Refills a zone from the one that its `refill` names. A zone with slots or a capacity is dealt to, and any other has it all shuffled in.
    text: |
      if zone is limited and zone is a shuffled one: mix source of zone
      if zone is limited: fill zone from source of zone
      else: pour source of zone into zone
      result is that many
  shuffle <zone>:
    means: Forgets the order of a deck or pile.
    text: mix zone
  shuffle <piece> into <zone>:
    means: Moves a piece, and shuffles the zone.
    text: move piece to zone, then result is that many, then shuffle zone
  "shuffle <source: zone> into <zone>":
    means: Mixes all of one zone into another in a single step, which hooks on `move` do not hear.
    text: |
      pour source into zone, then result is that many, then shuffle zone
      if source wants refilling: refill source
  "swap <zone> with <other: zone>":
    means: Exchanges all that two zones or slots hold in a single step, which hooks on `move` do not hear.
    text: rotate [zone, other], then result is that many
  pass <zones> along:
    means: "All that each zone holds goes to the next, and the last one's to the first, in such a single step: `pass hand of players along`."
    text: rotate zones, then result is that many
  reveal <pieces>:
    means: Shows pieces to everyone.
    text: expose pieces, then result is that many
  show <pieces> to <player>:
    means: Shows pieces to one player.
    text: display pieces to player, then result is that many
  look at <pieces>:
    means: Shows pieces to you.
    text: show pieces to you, then result is that many
  announce which of <pieces> match(es) <designs>:
    means: Tells everyone, of each piece, whether it has one of these designs, and shows no more of it.
    text: check pieces against designs aloud, then result is that many
  tell <player> which of <pieces> match(es) <designs>:
    means: Tells that to one player. The others learn only which pieces were spoken of.
    text: check pieces against designs with player, then result is that many
  give control of <piece> to <player>:
    means: Changes who controls an owned piece, until it next moves.
    text: set controlling player of piece to player
  "trigger <name: ability name> of <piece>":
    means: Runs a piece's ability, wherever the piece is. The result is how many lines ran.
    text: |
      for each ability in name abilities of piece: run ability
      result is that many
  "trigger <name: ability name> of <slot>":
    means: Runs a slot's ability.
    text: |
      for each ability in name abilities of slot: run ability
      result is that many
  use <ability>:
    means: Runs one ability line.
    text: run ability
  add <n> to <counter>:
    means: Adds as much as the counter's bounds and supply allow.
    text: raise counter by n
  subtract <n> from <counter>:
    means: Takes away as much as the counter's bounds allow. An amount below zero takes nothing.
    text: raise counter by -(highest of [n, 0]), then result is -that many
  "transfer <n> from <source: counter> to <counter>":
    means: Moves as much as one counter has and the other can take.
    text: |
      subtract lowest of [n, headroom of counter against source] from source
      add that many to counter
      result is that many
  "transfer all <source: counter> to <counter>":
    means: Moves all that the other can take.
    text: transfer source from source to counter, then result is that many
  "set <counter> to <value: number>":
    means: Sets a counter, within its bounds and supply.
    text: put counter at value
  "set <variable: variable of any> to <value: any>":
    means: Sets a variable.
    text: store value in variable
  roll <die>:
    means: Rolls a die for all to see. The result is the face.
    text: result is a roll of die
  eliminate <player>:
    means: Takes a player out of the game. They are still ranked. The result is 0 if they were out already.
    text: knock out player, then result is that many
  give <player> an extra turn:
    means: The player takes another turn straight after their present or next one.
    text: raise turns owed to player by 1
  give <player> the next turn:
    means: The player takes an extra turn straight after the one in progress. Play then goes on from where it was.
    text: queue a turn for player
  win:
    means: Ends the game at once, with you first whatever the ranking says.
    text: declare you the winner
  declare <players> the winner(s):
    means: Ends the game at once, with these players sharing first place. With `nobody`, all lose.
    text: crown players, then finish
  sit out:
    means: You get no more turns in this run of the nearest phase that gives turns. It ends when nobody is left.
    text: excuse you
  do nothing:
    means: Does nothing, as one option among others.
    text: ""

values:
  "yes": {is: flag, constant: 1, means: True.}
  "no": {is: flag, constant: 0, means: False.}
  nothing: {is: nothing, constant: -1, means: "No piece, player, place or value."}
  nobody: {is: player, constant: -1, means: No player.}
  "<one: any> is <other: any>":
    {is: flag, primitive: "=", means: "Whether two things are the same. A piece `is` its design."}
  "<one: any> is in <things: list of any>":
    {is: flag, primitive: among, means: Whether a list or a zone has something.}
  "<things: list of any> has <one: any>": {is: flag, primitive: has, means: The same the other way round.}
  "<things: list of any> is empty": {is: flag, primitive: empty, means: Whether there is nothing in it.}
  "any of <things: list of any>": {is: flag, primitive: any, means: Whether there is something in it.}
  "all of <things: list of any>":
    {is: flag, primitive: all, means: "Whether every member meets the `where` that follows: `all of players where it is ready`."}
  "none of <things: list of any>": {is: flag, primitive: empty, means: Whether there is nothing in it.}

  "<things: list of any> is all the same": {text: count of different things <= 1, means: "Whether no two differ: `suit of meld is all the same`."}
  "<things: list of any> is all different": {text: count of different things = count of things, means: Whether no two are the same.}
  "<numbers> fit(s) a run of <length: number>":
    text: count of different numbers = count of numbers and highest of numbers - lowest of numbers < length
    means: "Whether so many numbers in a row could have all these, with wild cards for the rest."

  "count of <things: list of any>": {is: number, primitive: count, means: How many there are.}
  sum of <numbers>: {is: number, primitive: sum, means: Their total.}
  highest of <numbers>: {is: number, primitive: highest, means: "The greatest, or 0 of none."}
  lowest of <numbers>: {is: number, primitive: lowest, means: "The least, or 0 of none."}
  "remainder of <number> by <divisor: number>":
    {is: number, primitive: remainder, means: What is left after dividing.}
  "<low: number> to <high: number>":
    {is: list of number, primitive: range, means: "The numbers from one to the other, both included."}
  "first of <things: list of any>": {is: any, primitive: first, means: "The first, or nothing."}
  "last of <things: list of any>": {is: any, primitive: last, means: "The last, or nothing."}
  "the only one of <things: list of any>":
    {text: first of (things where count of things = 1), means: "Its member if it has just one, or else nothing, as for a majority that a tie cancels."}
  "entry <number> of <things: list of any>":
    {is: any, primitive: entry, means: "The one at that position, from 1, or nothing."}
  "position of <one: any> in <things: list of any>":
    {is: number, primitive: position, means: "Where it first stands, from 1, or 0."}
  "different <things: list of any>": {is: list of any, primitive: different, means: The list without repeats.}
  "reversed <things: list of any>": {is: list of any, primitive: reversed, means: The list backwards.}
  "<things: list of any> with most <key: number>":
    {is: list of any, keyed: most, means: "Those for which a number about `it` is greatest."}
  "<things: list of any> with least <key: number>":
    {is: list of any, keyed: least, means: "Those for which a number about `it` is least."}
  "<things: list of any> sorted by <key: number>":
    {is: list of any, keyed: sort, means: "The list from the least to the greatest number about `it`."}
  "each <key: number> over <things: list of any>":
    {is: list of number, keyed: map, means: "A number about `it` for each member, as in `sum of each ... over hand`."}
  "groups of <sizes: numbers> from <things: list of any>":
    {is: groups of any, primitive: groups, means: "Every way to take so many: `groups of 3 from every gem`, `groups of 2 to 4 from hand`."}
  "groups of <sizes: numbers> from <things: list of any> with repeats":
    {is: groups of any, primitive: groups with repeats, means: "The same, where a thing may be taken more than once."}
  "groups from <things: list of any>": {is: groups of any, primitive: all groups, means: Every way to take one or more.}
  "sets of <sizes: numbers> from <things: list of any> by <key: any>":
    {is: groups of any, keyed: map, into: sets, means: "The groups in which something about `it` is the same for all: `sets of 3 from hand by its rank`."}
  "runs of <sizes: numbers> from <things: list of any> by <key: number>":
    {is: groups of any, keyed: map, into: runs, means: "The groups in which a number about `it` goes up by one from each to the next."}
  "best split of <things: list of any> into <groups: groups of any> by <key: number>":
    {is: groups of any, keyed: map, into: best split, means: "The groups, using nothing twice, for which a number about `it` adds up to the most."}
  "members of <groups: groups of any>": {is: list of any, primitive: members, means: All that is in some groups.}
  "<things: list of any> weighted by <key: number>":
    {is: list of any, keyed: flatten, means: "Each member as many times as a number about `it`, to pick `a random one of`."}
  "a random one of <things: list of any>":
    {is: any, primitive: random, means: "One picked by chance. It can be used only in an effect."}
  a roll of <die>: {is: number, primitive: throw, means: "The face that a die shows, for all to see. It can be used only in an effect."}

  box: {is: zone, constant: 0, means: The zone of everything that is out of play.}
  top of <zone>:
    {is: piece, primitive: top, means: "The top piece. An effect draws it from a shuffled zone, and a condition finds nothing there."}
  top <number> of <zone>: {is: list of piece, primitive: top several, means: "The top pieces, likewise."}
  bottom of <zone>: {is: piece, primitive: bottom, means: "The bottom piece, likewise. In format 1 it is never drawn."}
  pieces in <zones>: {is: list of piece, primitive: pieces, means: The pieces in some zones or slots.}
  room in <zone>: {is: number, primitive: room, means: How many more pieces fit.}
  <zone> is full: {text: room in zone = 0, means: Whether nothing more fits.}
  <zone> is exhausted:
    {text: zone is empty and source of zone is empty, means: "Whether it is empty, and so is what refills it."}
  zone of <piece>: {is: zone, primitive: zone of, means: The zone that a piece is in.}
  slot of <piece>: {is: slot, primitive: slot of, means: "The slot that a piece is in, or nothing."}
  design of <piece>: {is: design, primitive: design, means: What a piece is a copy of.}
  owner of <piece>:
    {is: variable of player, primitive: owner, means: "For a type that is `owned`, the first player whose zone it entered, or who brought it out of the box."}
  controller of <piece>:
    {is: player, primitive: controller, means: "Whoever was given control, or else whose zone it is in, or else its owner."}
  carrier of <piece>: {is: piece, primitive: carrier, means: The piece whose zone it is in.}
  <piece> is face up: {is: flag, primitive: face up, means: Whether everyone can see it.}
  <player> knows <piece>: {is: flag, primitive: knows, means: Whether a player can tell what a piece is.}
  "<name: ability name> abilities of <piece>":
    {is: list of ability, primitive: abilities, means: "A piece's lines of one ability."}
  "<name: ability name> abilities of <slot>":
    {is: list of ability, primitive: slot abilities, means: "A slot's lines of one ability."}
  <ability> is usable:
    {is: flag, primitive: usable, implied: you, means: "Whether you meet the `if`, and can afford the `pay`, that it starts with."}

  slots of <zone>: {is: list of slot, primitive: slots, means: The slots of a row or grid.}
  slot <number> of <zone>: {is: slot, primitive: slot at, means: "The slot at that position, from 1, or nothing."}
  "slot <column: number> by <row: number> of <zone>":
    {is: slot, primitive: slot in grid, means: "The slot in that column and row, or nothing."}
  number of <slot>: {is: number, primitive: slot number, means: "Its position in its zone, from 1."}
  column of <slot>: {is: number, primitive: column, means: "Its column, from 1."}
  row of <slot>: {is: number, primitive: row, means: "Its row, from 1."}
  neighbours of <slot>: {is: list of slot, primitive: neighbours, means: The slots next to it.}
  column <number> of <zone>: {is: list of slot, primitive: whole column, means: "The slots of one column, from the top."}
  row <number> of <zone>: {is: list of slot, primitive: whole row, means: "The slots of one row, from the left."}
  longest line through <slot>:
    {is: number, primitive: line, means: "The most slots in a straight line, diagonals too, whose top pieces have the same design and controller as this one's."}
  "distance from <slot> to <other: slot>":
    {is: number, primitive: distance, means: "The fewest steps between neighbours, or -1 if there is no way."}
  slots joined to <slot> through <slots>:
    {is: list of slot, primitive: region, means: "A slot, and all that it reaches by stepping only on these slots."}
  "path from <starts: slots> to <ends: slots> through <slots>":
    {needs: slots, is: list of slot, primitive: path, means: "A shortest one, with both its ends, that steps only onto these slots. It is empty if there is none."}
  "distance from <slot> to <other: slot> through <slots>":
    {needs: slots, text: count of (path from slot to other through slots) - 1, means: "The fewest such steps, or -1 if there is no way."}
  "<slots> link(s) <starts: slots> to <ends: slots>":
    needs: slots
    text: any of path from (starts where it is in slots) to ends through slots
    means: Whether a chain of these slots runs from one of the starts to one of the ends.
  one slot from each region of <slots>:
    {needs: slots, is: list of slot, primitive: region starts, means: "A region is as many of these slots as are joined to each other. This is the first of each."}
  region sizes of <slots>:
    needs: slots
    text: each (count of slots joined to it through slots) over one slot from each region of slots
    means: How many slots each region has.
  largest region of <slots>:
    needs: slots
    text: slots joined to (first of (one slot from each region of slots) with most (count of slots joined to it through slots)) through slots
    means: "The slots of the largest region, or of the first among equals."
  longest trail along <slots>:
    {needs: slots, is: number, primitive: trail, means: "The most of these that can be walked in one go, none twice. Edges are walked from end to end."}
  "longest trail along <slots> blocked by <stops: slots>":
    {needs: slots, is: number, primitive: trail, means: "The same, where a trail may end at a blocked corner but not pass it, and uses no blocked slot."}

  center/centre of <zone>: {needs: slots, is: slot, primitive: centre, means: "The middle slot, or the first of those nearest to the middle."}
  frontier of <zone>:
    {needs: slots, is: list of slot, primitive: frontier, means: "The empty slots beside those that are not, or the centre if all are empty."}
  <zone> touching <slots>:
    {needs: slots, is: list of slot, primitive: touching, means: "The cells, corners or edges in a zone that touch any of some slots: `sites touching hex`."}
  "<slot> is next to <other: slot>":
    {needs: slots, text: any of (other touching slot), means: "Whether two slots are neighbours, or are a cell, a corner or an edge that touch."}
  slot <direction> of <slot>:
    {needs: a grid, is: slot, primitive: step, means: "The next cell to the north, northeast, east, southeast, south, southwest, west or northwest, or nothing."}
  line <direction> from <slot> on <zone>:
    needs: a grid
    text: unbroken part of ((slots of zone where (steps from slot past (slot direction of slot) to it) > 0) sorted by (steps from slot past (slot direction of slot) to it)) beyond slot past (slot direction of slot)
    means: "The cells straight on from one, nearest first, as far as the map's edge or a gap in it."
  "line <direction> from <slot> on <zone> blocked by <stops: slots>":
    needs: a grid
    text: part of (line direction from slot on zone) ending at stops
    means: "The same, ending on the first blocked cell."
  <zone> to the <direction> of <slot>:
    {needs: corners or edges, is: slot, primitive: part towards, means: "One corner or edge of a cell: `lanes to the east of island b2`."}
  facing of <piece>: {needs: tiles, is: facing, primitive: facing, means: "The way that a tile's first side points."}
  facings of <piece>:
    {needs: tiles, is: list of facing, primitive: facings, means: One facing for each way that a tile can look.}
  <piece> fit(s) <slot> facing <facing>:
    {needs: tiles, is: flag, primitive: fits, means: "Whether a tile has room there, and matches every tile that it meets. On a growing map it must also join on."}
  <piece> fit(s) <slot>:
    {needs: tiles, text: any of way in facings of piece where piece fits slot facing way, means: Whether it fits there in some facing.}
  <piece> fit(s) somewhere on <zone>:
    {needs: tiles, text: any of spot in slots of zone where piece fits spot, means: Whether it fits on some slot.}
  <piece> has room on <slot> facing <facing>:
    {needs: tiles, is: flag, primitive: tile has room, means: "Whether every slot under it would be on the map, have room, and have no other tile."}
  slots under <piece>: {needs: tiles, is: list of slot, primitive: under, means: The slots that a piece covers.}
  slots under <piece> on <slot> facing <facing>:
    {needs: tiles, is: list of slot, primitive: footprint, means: "Those that a tile would cover, or none if it would reach off the map."}
  matches of <piece> on <slot> facing <facing>:
    {needs: sides, is: number, primitive: matches, means: How many of a tile's sides would meet a side that shows the same.}
  <direction> side of <slot>: {needs: sides, is: side, primitive: side, means: "What the tile there shows on that side, or nothing."}
  <slot> show(s) <side>: {needs: sides, text: any of slots joined to slot by side, means: Whether the tile there shows this on some side of that cell.}
  slots joined to <slot> by <side>:
    {needs: sides, is: list of slot, primitive: joined by, means: "A slot that shows this, and all that it reaches across pairs of sides that do."}

  players: {is: list of player, primitive: players, means: "Those who are not eliminated, from seat 0."}
  each player: {text: players from you, means: "The same, starting with you."}
  all players: {is: list of player, primitive: all players, means: "Every seat, eliminated or not."}
  opponents: {text: (players from you) - you, means: "The other players, starting after you."}
  opponents of <player>: {text: (players from player) - player, means: "The others, starting after that player."}
  each opponent: {text: opponents, means: The same.}
  team of <player>:
    {needs: teams, is: list of player, primitive: team, means: "A player and all who win with them, eliminated or not, from seat 0. Yours is `your team`."}
  partners of <player>:
    {needs: teams, text: (opponents of player) where it is in team of player, means: "The other players on their team, starting after them."}
  partners: {needs: teams, text: partners of you, means: The same for you.}
  rivals of <player>:
    {needs: teams, text: (opponents of player) - (team of player), means: "The players who are not on their team, starting after them."}
  rivals: {needs: teams, text: rivals of you, means: The same for you.}
  players from <player>:
    {is: list of player, primitive: players from, means: "Those who are not eliminated, clockwise from one seat."}
  player after <player>: {is: player, primitive: player after, means: The next player clockwise.}
  player before <player>: {is: player, primitive: player before, means: The next player the other way.}
  seat <number>: {is: player, primitive: seat, means: "The player in that seat, from 0."}
  player count: {is: number, primitive: player count, means: "How many play, not counting automatic players."}
  turns taken: {is: number, primitive: turns taken, means: "How many turns have ended in this run of the nearest phase that gives turns."}
  players still in:
    {is: list of player, primitive: still in, means: "Those who get turns in that phase, and have not sat out."}
  outcome:
    {is: number, primitive: outcome, implied: you, means: "By the ranking as it stands: 1 if you are first, -1 if not, and 0 if all are level."}
  <player> is eliminated: {is: flag, primitive: eliminated, means: Whether a player is out.}
  <player> is automatic: {is: flag, primitive: automatic, means: Whether the rules play this seat.}

  <number> <counter>: {is: cost, primitive: counter cost, means: "A cost, such as `2 coins`."}
  "each <key: cost> over <things: list of any>":
    {is: cost, keyed: flatten, means: "A cost about `it` for each member, all together: `each 1 it chips over [red, blue]`."}
  <cost> is affordable: {is: flag, primitive: payable, implied: you, means: Whether you can pay it in some way.}
  <counter> as it was:
    {is: number, primitive: former, means: "What a piece's counter held before a move in this turn reset it, or else what it holds."}
  "<variable: variable of any> as it was": {is: any, primitive: former value, means: The same for a piece's variable.}
  supply of <counter>: {is: number, primitive: supply, means: How many are left to be gained.}

inner verbs:
  carry <piece> to <zone>: {primitive: move}
  sink <piece>: {primitive: sink}
  mix <zone>: {primitive: shuffle}
  "pour <source: zone> into <zone>": {primitive: pour}
  rotate <zones>: {primitive: rotate}
  fix <piece> on <zone>: {primitive: fix}
  fix <piece> under <zone>: {primitive: fix under}
  expose <pieces>: {primitive: reveal}
  display <pieces> to <player>: {primitive: show}
  check <pieces> against <designs> aloud: {primitive: announce}
  check <pieces> against <designs> with <player>: {primitive: tell}
  name <piece>: {primitive: name}
  run <ability>: {primitive: run}
  raise <counter> by <number>: {primitive: add}
  "store <value: any> in <variable: variable of any>": {primitive: store}
  put <counter> at <number>: {primitive: set}
  excuse <player>: {primitive: sit out}
  queue a turn for <player>: {primitive: queue turn}
  crown <players>: {primitive: win}
  finish: {primitive: finish}
  knock out <player>: {primitive: eliminate}
  bring <piece> to <zone>:
    text: |
      if room in zone > 0: name piece, then move piece to zone
      result is that many
  "uncover <wanted: number> of <zone>":
    text: |
      repeat lowest of [wanted, count of zone + count of source of zone] - depth fixed in zone times:
        if depth fixed in zone < wanted:
          if depth fixed in zone = count of zone: refill zone
          fix a random one of loose pieces in zone on zone
  unearth <zone>:
    text: |
      if zone is empty and source of zone is not empty: refill zone
      if bottom of zone is nothing: fix a random one of loose pieces in zone under zone

inner values:
  source of <zone>: {is: zone, primitive: source}
  <zone> wants refilling: {is: flag, primitive: wants refilling}
  <zone> is a shuffled one: {is: flag, primitive: shuffled}
  <zone> is limited: {is: flag, primitive: limited}
  depth fixed in <zone>: {is: number, primitive: fixed}
  loose pieces in <zone>: {is: list of piece, primitive: loose}
  copy of <design> in <zone>: {is: piece, primitive: copy in}
  nearest <design> outside <zone>: {is: piece, primitive: nearest copy}
  controlling player of <piece>: {is: variable of player, primitive: control}
  stored facing of <piece>: {is: variable of facing, primitive: facing cell}
  turns owed to <player>: {is: counter, primitive: extra turns}
  "steps from <slot> past <next: slot> to <other: slot>":
    needs: a grid
    text: |
      if next is nothing then 0 else multiples from (column of other - column of slot) with (row of other - row of slot) along (column of next - column of slot) down (row of next - row of slot)
  "multiples from <x: number> with <y: number> along <across: number> down <down: number>":
    needs: a grid
    text: if x * down = y * across then (if across = 0 then y * down else x * across) else 0
  "unbroken part of <slots> beyond <slot> past <next: slot>":
    needs: a grid
    text: slots where position of it in slots = (steps from slot past next to it)
  "part of <slots> ending at <stops: slots>":
    needs: a grid
    text: if none of (slots where it is in stops) then slots else (slots where position of it in slots <= position of (first of (slots where it is in stops)) in slots)
  "headroom of <counter> against <source: counter>": {is: number, primitive: headroom}
