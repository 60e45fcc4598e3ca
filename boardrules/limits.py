"""The limits on a game's size that more than one stage holds it to."""

MOST_PIECES = 200_000
MOST_SLOTS = 10_000
MOST_EVALUATIONS = 1_000_000
"""The values that one move may work out: each use of a named value, member of a list, and argument of a move."""

LIMIT_CODES = frozenset({"file-too-large", "too-deep", "too-many-aliases", "too-many", "too-complex"})
"""The codes of the errors that say that a limit has been passed."""
