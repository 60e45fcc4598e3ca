"""Short ways to load Oasis and read a position."""

from tests.rule_sets import load

IMPRINTS = ("shelled", "scaled", "flora")


def bundled(solo="normal"):
    return load("oasis") if solo == "normal" else load("oasis", solo=solo)


def arranged():
    """A position in which seat 0 holds the marker, and nothing has been dealt."""
    return bundled().start(2, seed=1, at="taking turns", given="set first player to seat 0", check_invariants=True)


def value(state, text, seat=0):
    return state.evaluate(text, seat=seat)


def cards(state, zone, seat=0):
    return sorted(value(state, f"pieces in {zone}", seat))
