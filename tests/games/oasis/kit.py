"""Oasis with test cards in place of the stand-in ones, and short ways to arrange and read a position."""

from functools import cache

import boardrules

IMPRINTS = ("shelled", "scaled", "flora")
REST_TILES = ("1st Rest", "2nd Rest", "3rd Rest", "4th Rest", "5th Rest")


def below(name, imprint, text="", copies=8, start="box"):
    card = {"name": name, "copies": copies, "starts in": start, "layer": "subterrain", "imprints": imprint}
    return card | ({"text": text} if text else {})


def above(name, imprints, needs, text="", copies=8, start="box"):
    return below(name, imprints, text, copies, start) | {"layer": "surface", "needs": needs}


CARDS = [
    # The decks. None of these does anything.
    below("Grit", "flora", copies=20, start="subterrain deck"),
    below("Silt", "shelled", copies=20, start="subterrain deck"),
    above("Gnat", "flora", "flora, flora", copies=20, start="surface deck"),
    above("Moth", "scaled", "scaled, scaled", copies=20, start="surface deck"),
    # The rest wait in the box.
    below("Fern", "flora"),
    below("Clam", "shelled"),
    below("Newt", "scaled"),
    below("Mould", "decay"),
    above("Crane", "scaled", "shelled, scaled"),
    above("Hybrid", "flora, shelled", "flora, shelled"),
    above("Scout", "flora", "flora, flora", "immediate: draw 1"),
    below("Drawer", "flora", "immediate: draw 2\nplayed: gain 1"),
    below("Looter", "flora", "immediate: draw 1, then discard 1"),
    below("Sifter", "flora", "immediate: discard any number, then draw that many + 1"),
    below("Giver", "flora", "immediate: token of your choice\nplayed: gain 1 per scaled imprint"),
    below("Tallier", "scaled", "immediate: gain 1 per scaled imprint"),
    below("Cycler", "flora", "immediate: cycle out a card\nplayed: gain 2"),
    below("Prize", "flora", "cycle-out: gain 3"),
    below("Pearl", "shelled", "cycle-out: token shelled"),
    below("Reckoner", "scaled", "cycle-out: gain 1 per scaled imprint"),
    below("Sleeper", "flora", "rest: gain 2"),
    above("Dozer", "flora", "flora, flora", "rest: gain 5"),
    below("Seed", "flora", "flood: token flora"),
    below(
        "Everything",
        "flora",
        "immediate: gain 1\nplayed: gain 10\ncycle-out: gain 100\nrest: gain 1000\nflood: token scaled",
    ),
]


@cache
def bundled(solo="normal"):
    return boardrules.load("oasis", options={"solo": solo})


@cache
def with_test_cards(solo="normal"):
    stand_ins = [design.name for design in bundled().pieces if design.type == "creature"]
    cards = {"name": "Test Cards", "extends": "oasis", "remove": {"pieces": {"creature": stand_ins}}}
    return boardrules.load("oasis", expansions=[cards | {"pieces": {"creature": CARDS}}], options={"solo": solo})


def seat(number=0, *, hand="", subterrain="", surface="", tokens=(0, 0, 0), score=0, rested=0):
    """Rule text that arranges one seat. Cards are one word each, `-` is an empty slot, and tokens go as IMPRINTS."""
    lines = [f"fetch {name} to hand" for name in hand.split()]
    for row, names in (("subterrain", subterrain), ("surface", surface)):
        lines += [f"fetch {name} to {row} {slot}" for slot, name in enumerate(names.split(), 1) if name != "-"]
    lines += [f"set {kind} tokens to {count}" for kind, count in zip(IMPRINTS, tokens, strict=True) if count]
    lines += [f"set score to {score}"]
    lines += [f'fetch "{REST_TILES[rested - 1]}" to rest spot'] if rested else []
    return f"as seat {number}: " + ", ".join(lines)


def migration(row, deck=""):
    """Rule text that lays out the migration row from the left, and its deck from the top."""
    lines = [f"fetch {name} to migration row" for name in row.split()]
    return "\n".join(lines + [f"fetch {name} to migration deck" for name in reversed(deck.split())])


def arranged(*given, players=2, at="taking turns", game=None):
    """A position in which seat 0 holds the marker, and nothing has been dealt."""
    text = "\n".join(["set first player to seat 0", *given])
    return (game or with_test_cards()).start(players, seed=1, at=at, given=text, check_invariants=True)


def value(state, text, seat=0):
    return state.evaluate(text, seat=seat)


def cards(state, zone, seat=0):
    return sorted(value(state, f"pieces in {zone}", seat))


def scores(state):
    return value(state, "each its score over players")


def tokens(state, seat=0):
    return tuple(value(state, f"{kind} tokens", seat) for kind in IMPRINTS)


def slots_for(state, card):
    """Where the deciding player may play a card."""
    start = f"play {card} in "
    return [str(move).removeprefix(start) for move in state.legal_moves() if str(move).startswith(start)]


def use(state):
    """Takes the immediate action that is on offer."""
    (move,) = (move for move in state.legal_moves() if str(move).startswith("use "))
    state.play(move)
    return state


def rest(state):
    """Rests, drawing subterrain cards. The hand must have room for five."""
    for move in ["rest", *["draw from subterrain deck"] * 5]:
        state.play(move)
    return state
