"""The limits on a game's size that more than one stage holds it to."""

MOST_PIECES = 200_000
MOST_SLOTS = 10_000

LIMIT_CODES = frozenset({"file-too-large", "too-deep", "too-many-aliases", "too-many", "too-complex"})
"""The codes of the errors that say that a limit has been passed."""
