"""Rearranges a random deal so that it agrees with hints.

This is a bipartite matching of pieces with the copies that were dealt to them. Augmenting paths find one whenever
there is one, and random swaps then even out the bias of that search.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

_SWAPS = 24
"""How many are tried for each piece that has a hint."""


class HintedDeal:
    """The pieces of one appearance. A copy goes by the piece that it was first dealt to.

    Args:
        pieces: In an order that tells nothing hidden.
        design: What was dealt to each piece.
        allowed: The designs that each piece with a hint may have.
        confined: For each copy that is known to be among certain pieces, those pieces.
        below: Gives a random number below a limit.
    """

    def __init__(
        self,
        pieces: Sequence[int],
        design: Sequence[int],
        allowed: Mapping[int, Collection[int]],
        confined: Mapping[int, Collection[int]],
        below: Callable[[int], int],
    ) -> None:
        self._pieces, self._design, self._allowed, self._confined = pieces, design, allowed, confined
        self._below = below
        self._holder = {piece: piece for piece in pieces if self._fits(piece, piece)}
        """By copy."""

    def designs(self) -> dict[int, int] | None:
        """The new design of each piece, or `None` if these copies cannot be made to fit."""
        if not all(self._augment(piece) for piece in self._pieces if not self._fits(piece, piece)):
            return None
        held = {piece: copy for copy, piece in self._holder.items()}
        for piece in [piece for piece in self._pieces if piece in self._allowed] * _SWAPS:
            other = self._pieces[self._below(len(self._pieces))]
            if self._fits(piece, held[other]) and self._fits(other, held[piece]):
                held[piece], held[other] = held[other], held[piece]
        return {piece: self._design[copy] for piece, copy in held.items()}

    def _fits(self, piece: int, copy: int) -> bool:
        design = self._design[copy]
        return design in self._allowed.get(piece, (design,)) and piece in self._confined.get(copy, (piece,))

    def _augment(self, start: int) -> bool:
        """Finds a copy for a piece that has none, by a chain of pieces that each take the next one's."""
        copies = sorted(self._pieces, key=lambda _: self._below(1 << 30))
        free = [copy for copy in copies if copy not in self._holder]
        gives: dict[int, tuple[int, int]] = {}
        waiting = [start]
        for piece in waiting:
            if (found := next((copy for copy in free if self._fits(piece, copy)), None)) is not None:
                self._holder[found] = taker = piece
                while taker != start:
                    copy, taker = gives[taker]
                    self._holder[copy] = taker
                return True
            for copy in copies:
                holder = self._holder.get(copy)
                if holder is not None and holder not in gives and self._fits(piece, copy):
                    gives[holder] = copy, piece
                    waiting.append(holder)
        return False
