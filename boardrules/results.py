"""How a game ended."""

from attrs import field, frozen


@frozen
class Result:
    """How a game ended. There are no `winners` if an automatic player is first, or if the rules declare none.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> while not state.is_over:
    ...     state.play(state.legal_moves()[0])
    >>> sorted(state.result.scores), sorted(state.result.places)
    ([-1, 1], [1, 2])
    """

    scores: tuple[int, ...]
    """By seat."""
    places: tuple[int, ...]
    """By seat, from 1. Players who are equal on every key share a place. If nobody wins, the best is 2."""
    winners: tuple[int, ...]
    decided_by: str | None
    """The ranking key that parted the winners from the next best, if anyone came lower."""
    automatic_scores: tuple[int, ...] = ()
    automatic_places: tuple[int, ...] = ()
    teams: tuple[tuple[int, ...], ...] = field(default=(), repr=False)
    """The seats of each team as the game ended, automatic ones included. It is empty in a game with no `team`."""
