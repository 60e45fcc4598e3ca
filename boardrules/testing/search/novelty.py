"""What has been exercised so far, and so which designs the next play should bring together."""

import random
from collections import Counter
from collections.abc import Hashable
from itertools import combinations

from boardrules.api.game import Game
from boardrules.engine.watching import Watch

_HOOKED = 3.0
_UNRUN = 4.0


class Novelty:
    """Options change no design, so one of these serves a game under all of them."""

    def __init__(self, game: Game, watch: Watch) -> None:
        rulebook = game._rulebook
        designs, program = rulebook.model.designs, rulebook.program(())
        base = f"{rulebook.sources.layers[0].folder}/"
        self._watch = watch
        self._routines = [
            [
                *(rulebook.model.clauses[clause].routine for clause in design.clauses),
                *(routine for hook in design.hooks if (routine := program.hooks[hook].routine) is not None),
            ]
            for design in designs
        ]
        self._worth = [
            (1.0 if design.clauses or design.hooks else 0.5) * (_HOOKED if design.hooks else 1.0) for design in designs
        ]
        self._new = [at for at, design in enumerate(designs) if not design.span.file.startswith(base)]
        self._met = [{design} for design in range(len(designs))]
        self._tries = Counter[Hashable]()
        self._gains = Counter[Hashable]()
        self._casts = Counter[int]()
        self._pairings = Counter[tuple[int, int]]()

    @property
    def pairs(self) -> int:
        """How many pairs of designs one seat has had in play at once."""
        return sum(len(met) - 1 for met in self._met) // 2

    @property
    def size(self) -> int:
        """Grows whenever rule text runs, or a hook meets a cause, for the first time."""
        return len(self._watch.steps) + len(self._watch.meetings)

    def note(self, company: frozenset[int]) -> None:
        for design in company:
            self._met[design] |= company

    def strangers(self, design: int, company: frozenset[int]) -> int:
        """How many of some designs have never been in play with this one."""
        return len(company - self._met[design])

    def note_try(self, kind: Hashable, gained: bool) -> None:
        self._tries[kind] += 1
        self._gains[kind] += gained

    def promise(self, kind: Hashable) -> float:
        """How often a kind of move has brought a cast nearer. One that has not been tried is assumed to."""
        return (1 + self._gains[kind]) / (1 + self._tries[kind])

    def cast(self, chooser: random.Random, size: int) -> tuple[int, ...]:
        """New designs, those with hooks and those whose text has not run, with others that they have not met."""
        ran = {routine for routine, _ in self._watch.steps}
        worths = {
            design: worth * (1.0 if ran.issuperset(self._routines[design]) else _UNRUN)
            for design, worth in enumerate(self._worth)
        }
        cast: list[int] = []
        # With a high power, the few worthiest designs nearly always come together.
        power = chooser.choice((1, 3, 8))
        leads = min(len(self._new), chooser.choice((0, 1, 2, 2, 3))) if self._new else 0
        while worths and len(cast) < size:
            among = [design for design in self._new if design in worths] if len(cast) < leads else list(worths)
            weights = [worths[design] ** power * self._strangeness(design, cast) ** 2 for design in among]
            cast += chooser.choices(among, weights)
            del worths[cast[-1]]
        self._casts.update(cast)
        self._pairings.update(combinations(sorted(cast), 2))
        return tuple(cast)

    def _strangeness(self, design: int, cast: list[int]) -> float:
        """Each try counts against a pair, since some can never meet."""
        if not cast:
            return float((1 + len(self._met) - len(self._met[design])) / (1 + self._casts[design]) ** 0.5)
        tries = ((other, self._pairings[min(design, other), max(design, other)]) for other in cast)
        return sum((0.2 if other in self._met[design] else 1.0) / (1 + tried) for other, tried in tries)
