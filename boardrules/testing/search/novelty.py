"""What has been exercised so far, and so which designs the next play should bring together."""

import random
from collections import Counter
from itertools import combinations

from boardrules.api.game import Game
from boardrules.engine.watching import Watch

_NEW = 6.0
_HOOKED = 3.0
_UNRUN = 4.0


class Novelty:
    """For one game under one set of options."""

    def __init__(self, game: Game, watch: Watch) -> None:
        rulebook = game._rulebook
        designs, program = rulebook.model.designs, rulebook.program(())
        base = f"{rulebook.sources.layers[0].folder}/"
        self.watch = watch
        self._routines = [
            [
                *(rulebook.model.clauses[clause].routine for clause in design.clauses),
                *(routine for hook in design.hooks if (routine := program.hooks[hook].routine) is not None),
            ]
            for design in designs
        ]
        self._worth = [
            (1.0 if design.clauses or design.hooks else 0.5)
            * (_HOOKED if design.hooks else 1.0)
            * (1.0 if design.span.file.startswith(base) else _NEW)
            for design in designs
        ]
        self._together: set[tuple[int, int]] = set()
        self._companies: set[frozenset[int]] = set()
        self._casts = Counter[int]()
        self._pairings = Counter[tuple[int, int]]()

    @property
    def pairs(self) -> int:
        """How many pairs of designs one seat has had in play at once."""
        return len(self._together)

    @property
    def size(self) -> int:
        """Grows whenever rule text runs, or a hook meets a cause, for the first time."""
        return len(self.watch.steps) + len(self.watch.meetings)

    def note(self, company: frozenset[int]) -> None:
        if company not in self._companies:
            self._companies.add(company)
            self._together.update(combinations(sorted(company), 2))

    def cast(self, chooser: random.Random, size: int) -> tuple[int, ...]:
        """New designs, those with hooks and those whose text has not run, with others that they have not met."""
        self._companies.clear()
        ran = {routine for routine, _ in self.watch.steps}
        worths = {
            design: worth * (1.0 if ran.issuperset(self._routines[design]) else _UNRUN)
            for design, worth in enumerate(self._worth)
        }
        cast: list[int] = []
        while worths and len(cast) < size:
            weights = [worth * self._strangeness(design, cast) for design, worth in worths.items()]
            cast += chooser.choices(list(worths), [weight * weight for weight in weights])
            del worths[cast[-1]]
        self._casts.update(cast)
        self._pairings.update(combinations(sorted(cast), 2))
        return tuple(cast)

    def _strangeness(self, design: int, cast: list[int]) -> float:
        """Each try counts against a pair, since some can never meet."""
        pairs = [(min(design, other), max(design, other)) for other in cast]
        apart = sum((0.2 if pair in self._together else 1.0) / (1 + self._pairings[pair]) for pair in pairs)
        return float((apart if cast else 1.0) / (1 + self._casts[design]) ** 0.25)
