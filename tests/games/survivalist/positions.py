"""Arranged positions of Survivalist, and short ways to play from them."""

from functools import cache

import boardrules

BACKCOUNTRY = [
    "Lookout",
    "Switchback",
    "Big Haul",
    "Creek",
    "Thicket",
    "Deep Woods",
    "Lean-to",
    "Old Mine",
    "Far Cabin",
]
THREATS = ["Hunger", "Wildlife", "Storm", "Fatigue", "Sickness", "Isolation", "Winter"]
WHOLE_TABLE = "lay out the fate row, place the reapers, lay out the supplies, fill the item spaces"
THREE_REDS = "fetch [Red, Red] from bag to wounds"
NO_MEDS = "set meds to 0"
CAVE = {
    "name": "Cave",
    "extends": "survivalist",
    "zones": {"spaces": {"slots": [{"name": "Cave", "action": "heal 1"}]}},
}


@cache
def survivalist(*expansions):
    return boardrules.load("survivalist", expansions=expansions)


def position(*given, at="selection", players=2, game=None, draws=()):
    """Everyone has their kit and seat 0 the compass. The board is bare but for what is given."""
    text = "\n".join(["as each player: take your kit", "set compass to seat 0", *given])
    state = (game or survivalist()).start(players, seed=1, at=at, given=text, check_invariants=True)
    if draws:
        state.force("bag", draws)
    return state


def visit(space, *given, draws=(), game=None):
    """Seat 0 has begun to resolve a space. Seat 1 waits at the clearing, where it will have a choice."""
    return select(position(*given, draws=draws, game=game), space, "Clearing")


def with_skill(name):
    return f"move pieces in secret skill of players to skill deck, shuffle skill deck, fetch {name} to secret skill"


def round_10(*given, players=2, draws=(), game=None):
    """Seat 0 is the first to face the first threat. Threats have only the reapers that are given."""
    # An exchange on offer holds the game in round 9 while the draws are queued.
    pause = [with_skill("Scavenger"), "fetch Wood to backpack", "set compass to player before you"]
    return pick(position(*pause, *given, at="skills", players=players, game=game, draws=draws), "done")


def offers(state):
    return [str(move) for move in state.legal_moves()]


def offered(state, *names):
    """Whether the moves are exactly one for each of these names."""
    moves = offers(state)
    return len(moves) == len(names) and all(any(name in move for move in moves) for name in names)


def pick(state, *names):
    """Plays, for each name, the first move that mentions it."""
    for name in names:
        moves = [move for move in offers(state) if name in move]
        assert moves, f"no move mentions {name}: {offers(state)}"
        state.play(moves[0])
    return state


def select(state, *spaces):
    for space in spaces:
        state.play(f"select {space}")
    return state


def finish(state, phase):
    """Plays out a phase, declining all that can be declined."""
    while phase in state.phase:
        state.play(state.legal_moves()[-1])
    return state


def rest_a_round(state):
    return finish(select(state, *["Campfire"] * state.players), "resolution")


def value(state, text, seat=0):
    return state.evaluate(text, seat=seat)


def by_seat(state, text):
    return [value(state, text, seat) for seat in range(state.players)]


def contents(state, zone, seat=0):
    return sorted(value(state, f"pieces in {zone}", seat))


def by_slot(state, zone, seat=0):
    return value(state, f"each count of it over slots of {zone}", seat)


def reapers(state, kind="threat"):
    return value(state, f"reapers of every {kind}")


def sees(state, seat, name):
    """Whether a name is anywhere in what a seat is shown or told."""
    return name in str(state.view(seat).to_dict()) or any(name in str(event) for event in state.log(seat))
