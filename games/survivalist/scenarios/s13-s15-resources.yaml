# Gathering, foraging and the backpack. Yellow discs make a risk harmless.
# The board has only what is given. Seat 1 mostly waits at the clearing, so `player: 1` means that seat 0 is done.

all:
  players: 2
  at: selection
  given:
    - "as each player: take your kit"
    - set compass to you

scenarios:
  - name: S13 the Lookout gathers 1, and the ridge does not refill
    given: fetch [Fish, Wood, Hide] to ridge
    draws: {bag: [Yellow]}
    moves: [select Lookout, select Clearing, use Lookout (gather 1), take Wood, done]
    expect: [player: 1, holds: {backpack: [Wood], ridge: [Fish, Hide]}]

  - name: S13 the Switchback gathers 2
    given: fetch [Fish, Wood, Hide] to ridge
    draws: {bag: [Yellow, Yellow]}
    moves: [select Switchback, select Clearing, use Switchback (gather 2), take Hide, take Fish, done]
    expect: [player: 1, holds: {backpack: [Fish, Hide], ridge: [Wood]}]

  - name: S13 the Big Haul gathers all
    given: fetch [Fish, Wood, Hide] to ridge
    draws: {bag: [Yellow, Yellow, Yellow]}
    moves: [select Big Haul, select Clearing, use Big Haul (gather all), done]
    expect: [player: 1, holds: {backpack: [Fish, Wood, Hide], ridge: []}]

  - name: S13 gathering all takes what the space above has left
    players: 3
    given: fetch [Fish, Wood, Hide, Cord] to ridge
    draws: {bag: [Yellow, Yellow, Yellow, Yellow, Yellow, Yellow]}
    moves:
      - play: [select Big Haul, select Switchback, select Clearing]
      - {player: 1, play: [use Switchback (gather 2), take Fish, take Wood, done]}
      - {player: 0, play: [use Big Haul (gather all), done]}
    expect:
      - holds: {backpack: [Hide, Cord], backpack of seat 1: [Fish, Wood], backpack of seat 2: []}
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S13 gathering all takes everything if the player above passes out
    players: 3
    given:
      - fetch [Fish, Wood, Hide, Cord] to ridge
      - "as seat 1: fetch [Red, Red] from bag to wounds, set meds to 0"
    draws: {bag: [Red, Yellow, Yellow, Yellow, Yellow]}
    moves: [select Big Haul, select Switchback, select Clearing, use Big Haul (gather all), done]
    expect:
      - holds: {backpack: [Fish, Wood, Hide, Cord], backpack of seat 1: [], backpack of seat 2: []}
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S14 the Creek forages 1, which is unseen until taken
    given: fill valley from resource deck
    draws: {resource deck: [Fish, Wood, Hide]}
    moves:
      - play: [select Creek, select Clearing, use Creek (forage 1)]
      - only: [take a resource from valley 1, take a resource from valley 2, take a resource from valley 3]
      - not told: "*Wood*"
      - play: [take a resource from valley 2, done]
    expect: [player: 1, holds: {backpack: [Wood]}, cannot see: valley]

  - name: S14 the Thicket forages 2
    given: fetch [Fish, Wood, Hide] to valley
    draws: {bag: [Yellow]}
    moves:
      - play: [select Thicket, select Clearing, use Thicket (forage 2)]
      - play: [take a resource from valley 3, take a resource from valley 1, done]
    expect: [player: 1, holds: {backpack: [Fish, Hide]}]

  - name: S14 the Deep Woods forage 3
    given: fetch [Fish, Wood, Hide] to valley
    draws: {bag: [Yellow, Yellow, Yellow]}
    moves: [select Deep Woods, select Clearing, use Deep Woods (forage 3), done]
    expect: [player: 1, holds: {backpack: [Fish, Wood, Hide]}]

  - name: S15 you may discard what you do not want
    given: fetch [Fish, Wood, Hide] to ridge
    draws: {bag: [Yellow, Yellow, Yellow]}
    moves: [select Big Haul, select Clearing, use Big Haul (gather all), discard Fish, discard Hide, done]
    expect:
      - holds: {backpack: [Wood], resource discards: [Fish, Hide]}
      - play: [return Red, return Pink, return Blue from exposure D]

  - name: S15 the limit is 5, and is checked after the airdrop
    given:
      - fetch [Stone, Stone, Stone, Cord, Cord] to backpack
      - fetch [Fish, Wood, Hide] to ridge, fetch Supply Crate to drop zone A
    draws: {bag: [Yellow, Yellow], resource deck: [Wood]}
    moves:
      - play: [select Switchback, select Clearing, use Switchback (gather 2), take Fish, take Hide]
      - play: [open Supply Crate, done]
      - expect: count of backpack = 8
      - only: [discard Stone, discard Cord, discard Fish, discard Hide, discard Wood]
      - play: [discard Stone, discard Stone, discard Stone]
    expect: [player: 1, holds: {backpack: [Cord, Cord, Fish, Hide, Wood]}]

  - name: S15 the limit is checked when you pass out
    given: fetch [Stone, Stone, Stone, Cord, Cord] to backpack, fetch [Red, Red] from bag to wounds
    draws: {bag: [Red]}
    moves:
      - play: [select Lookout, select Clearing]
      - run: take top of resource deck
      - play: [decline, discard Stone]
    expect: [player: 1, count of backpack = 5]

  - name: S15 backpacks are public
    given: deal 3 from resource deck to backpack
    expect: [{seat: 1, sees: backpack of seat 0}]
