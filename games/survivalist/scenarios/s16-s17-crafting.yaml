# Crafting, and fire in place of resources. Yellow discs make a risk harmless.
# The board has only what is given. Seat 1 mostly waits at the clearing, so `player: 1` means that seat 0 is done.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S16 crafting pays the recipe, takes the meds and leaves the space empty
    given:
      - fetch [Spear, Drying Rack] to basic row, add 2 to meds of first of basic row
      - fetch [Wood, Stone, Cord, Hide] to backpack
    draws: {bag: [Yellow]}
    moves: [select Lean-to, select Clearing, use Lean-to (craft from basic row), done]
    expect:
      - holds: {gear: [Spear], backpack: [Hide], resource discards: [Wood, Stone, Cord]}
      - values: {meds: 3, meds of first of gear: 0}
      - holds: {basic row 1: [], basic row 2: [Drying Rack]}
      - player: 1

  - name: S16 the Lean-to crafts basic items
    given: &four-affordable-items
      - fetch [Spear, Drying Rack] to basic row, fetch [Log Cabin, Smokehouse] to expert row
      - fetch [Wood, Wood, Fish, Fish, Stone] to backpack, gain 1 fire
    draws: {bag: [Yellow]}
    moves: [select Lean-to, select Clearing, use Lean-to (craft from basic row)]
    expect: [only: [craft Spear, craft Drying Rack]]

  - name: S16 the Old Mine crafts expert items
    given: *four-affordable-items
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row)]
    expect: [only: [craft Log Cabin, craft Smokehouse]]

  - name: S16 the Far Cabin crafts either
    given: *four-affordable-items
    draws: {bag: [Yellow, Yellow, Yellow]}
    moves: [select Far Cabin, select Clearing, use Far Cabin (craft from items on offer)]
    expect: [only: [craft Spear, craft Drying Rack, craft Log Cabin, craft Smokehouse]]

  - name: S16 other text cannot craft an item that you cannot pay for
    given: fetch Spear to basic row, fetch Wood to backpack
    moves: [run: craft first of basic row]
    expect: [holds: {gear: [], basic row: [Spear], backpack: [Wood]}]

  - name: S17 2 fire stand for a missing resource
    given: fetch Log Cabin to expert row, fetch [Wood, Wood] to backpack, set fire to 3
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row), pay Wood, pay Wood]
    expect:
      - holds: {gear: [Log Cabin]}
      - fire = 1
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S17 4 fire stand for two
    given: fetch Log Cabin to expert row, fetch Wood to backpack, set fire to 4
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row), pay Wood]
    expect:
      - holds: {gear: [Log Cabin]}
      - fire = 0
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S17 3 fire do not stand for two
    given: fetch Log Cabin to expert row, fetch Wood to backpack, set fire to 3
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row)]
    expect: [gear is empty, fire = 3, only: [discard Wood, done]]

  - name: S17 1 fire stands for nothing
    given: fetch Log Cabin to expert row, fetch [Wood, Wood] to backpack
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row)]
    expect: [gear is empty, fire = 1, only: [discard Wood, done]]

  - name: S17 fire may stand for a resource that you have
    given: fetch Log Cabin to expert row, fetch [Wood, Wood, Wood] to backpack, set fire to 2
    draws: {bag: [Yellow, Yellow]}
    moves: [select Old Mine, select Clearing, use Old Mine (craft from expert row), pay 2 fire instead of 1 Wood]
    expect: [holds: {gear: [Log Cabin], backpack: [Wood]}, fire = 0, player: 0]

  - name: S17 fire beyond 4 is lost
    given: set fire to 3, fetch Fuel Can to drop zone A
    moves: [select Creek, select Clearing, decline, open Fuel Can]
    expect:
      - fire = 4
      - play: [return Red, return Pink, return Blue from exposure D]
