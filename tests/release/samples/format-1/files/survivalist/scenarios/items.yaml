# Each item: what crafting it takes (S16), what it protects against (S24), and its stars (S28).

all:
  players: 2
  at: selection
  given: set compass to you, move resource deck to backpack  # enough for any recipe

scenarios:
  - name: S16 Fish Trap
    given: fetch Fish Trap to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Fish Trap], resource discards: [Fish, Wood, Cord]}
      - values: {every threat where you are protected against it: [Hunger], stars of gear: [1]}

  - name: S16 Drying Rack
    given: fetch Drying Rack to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Drying Rack], resource discards: [Fish, Fish, Wood]}
      - values: {every threat where you are protected against it: [Hunger], stars of gear: [2]}

  - name: S16 Spear
    given: fetch Spear to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Spear], resource discards: [Wood, Stone, Cord]}
      - values: {every threat where you are protected against it: [Wildlife], stars of gear: [1]}

  - name: S16 Thorn Fence
    given: fetch Thorn Fence to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Thorn Fence], resource discards: [Wood, Wood, Cord]}
      - values: {every threat where you are protected against it: [Wildlife], stars of gear: [2]}

  - name: S16 Rain Cape
    given: fetch Rain Cape to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Rain Cape], resource discards: [Hide, Cord, Fish]}
      - values: {every threat where you are protected against it: [Storm], stars of gear: [1]}

  - name: S16 Windbreak
    given: fetch Windbreak to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Windbreak], resource discards: [Wood, Wood, Stone]}
      - values: {every threat where you are protected against it: [Storm], stars of gear: [2]}

  - name: S16 Bough Bed
    given: fetch Bough Bed to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Bough Bed], resource discards: [Wood, Cord, Hide]}
      - values: {every threat where you are protected against it: [Fatigue], stars of gear: [1]}

  - name: S16 Hammock
    given: fetch Hammock to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Hammock], resource discards: [Cord, Cord, Wood]}
      - values: {every threat where you are protected against it: [Fatigue], stars of gear: [2]}

  - name: S16 Broth Pot
    given: fetch Broth Pot to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Broth Pot], resource discards: [Fish, Stone, Wood]}
      - values: {every threat where you are protected against it: [Sickness], stars of gear: [1]}

  - name: S16 Water Filter
    given: fetch Water Filter to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Water Filter], resource discards: [Stone, Stone, Cord]}
      - values: {every threat where you are protected against it: [Sickness], stars of gear: [2]}

  - name: S16 Bone Flute
    given: fetch Bone Flute to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Bone Flute], resource discards: [Fish, Stone, Cord]}
      - values: {every threat where you are protected against it: [Isolation], stars of gear: [1]}

  - name: S16 Carved Friend
    given: fetch Carved Friend to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Carved Friend], resource discards: [Wood, Wood, Fish]}
      - values: {every threat where you are protected against it: [Isolation], stars of gear: [2]}

  - name: S16 Mittens
    given: fetch Mittens to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Mittens], resource discards: [Hide, Fish, Wood]}
      - values: {every threat where you are protected against it: [Winter], stars of gear: [1]}

  - name: S16 Oil Lamp
    given: fetch Oil Lamp to basic row
    moves: [run: craft from basic row]
    expect:
      - holds: {gear: [Oil Lamp], resource discards: [Fish, Fish, Stone]}
      - values: {every threat where you are protected against it: [Winter], stars of gear: [2]}

  - name: S16 Hunting Bow
    given: fetch Hunting Bow to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Hunting Bow], resource discards: [Cord, Cord, Hide]}
      - values: {every threat where you are protected against it: [Hunger, Wildlife], stars of gear: [3]}

  - name: S16 Smokehouse
    given: fetch Smokehouse to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Smokehouse], resource discards: [Fish, Fish, Fish]}
      - values: {every threat where you are protected against it: [Hunger, Sickness], stars of gear: [3]}

  - name: S16 Canoe
    given: fetch Canoe to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Canoe], resource discards: [Hide, Hide, Wood]}
      - values: {every threat where you are protected against it: [Hunger, Isolation], stars of gear: [4]}

  - name: S16 Log Cabin
    given: fetch Log Cabin to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Log Cabin], resource discards: [Wood, Wood, Wood]}
      - values: {every threat where you are protected against it: [Wildlife, Storm], stars of gear: [2]}

  - name: S16 Tree Platform
    given: fetch Tree Platform to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Tree Platform], resource discards: [Cord, Cord, Cord]}
      - values: {every threat where you are protected against it: [Wildlife, Fatigue], stars of gear: [3]}

  - name: S16 Signal Beacon
    given: fetch Signal Beacon to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Signal Beacon], resource discards: [Stone, Stone, Fish]}
      - values: {every threat where you are protected against it: [Storm, Isolation], stars of gear: [3]}

  - name: S16 Fur Parka
    given: fetch Fur Parka to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Fur Parka], resource discards: [Hide, Hide, Cord]}
      - values: {every threat where you are protected against it: [Storm, Winter], stars of gear: [3]}

  - name: S16 Sweat Lodge
    given: fetch Sweat Lodge to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Sweat Lodge], resource discards: [Stone, Stone, Hide]}
      - values: {every threat where you are protected against it: [Fatigue, Sickness], stars of gear: [3]}

  - name: S16 Sleeping Furs
    given: fetch Sleeping Furs to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Sleeping Furs], resource discards: [Hide, Hide, Hide]}
      - values: {every threat where you are protected against it: [Fatigue, Winter], stars of gear: [4]}

  - name: S16 Stone Hearth
    given: fetch Stone Hearth to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Stone Hearth], resource discards: [Stone, Stone, Stone]}
      - values: {every threat where you are protected against it: [Sickness, Winter], stars of gear: [3]}

  - name: S16 Hide Drum
    given: fetch Hide Drum to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Hide Drum], resource discards: [Hide, Hide, Stone]}
      - values: {every threat where you are protected against it: [Fatigue, Isolation], stars of gear: [4]}

  - name: S16 Fishing Camp
    given: fetch Fishing Camp to expert row
    moves: [run: craft from expert row]
    expect:
      - holds: {gear: [Fishing Camp], resource discards: [Fish, Fish, Hide]}
      - values: {every threat where you are protected against it: [Sickness, Isolation], stars of gear: [2]}
