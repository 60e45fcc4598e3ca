"""The limits on a game's size that more than one stage holds it to."""

MOST_PIECES = 200_000
MOST_SLOTS = 10_000
MOST_EVALUATIONS = 1_000_000
"""The values that one move may work out: each use of a named value, member of a list, and argument of a move."""
DEEPEST_CHAIN = 25_000
"""The phrases, abilities and hooks that may be in progress, one inside another."""
STEPS_FOR_A_LINK = 8
"""A game that allows a move more steps may have one more of those in progress for each so many steps."""

LIMIT_CODES = frozenset({"file-too-large", "too-deep", "too-many-aliases", "too-many", "too-complex"})
"""The codes of the errors that say that a limit has been passed."""
