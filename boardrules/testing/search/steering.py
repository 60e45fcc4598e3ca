"""Picks moves. Each play has a temper of its own, since any one way of playing hides some faults."""

import random

from boardrules.testing.search.choices import Choice
from boardrules.testing.search.lines import Line, Trial
from boardrules.testing.search.novelty import Novelty

_CAST = 25.0
"""How much likelier a move is to be tried if it names one of the cast."""
_TRIES = 3
_WHIM = 0.1
_SETTLING = 12
"""For how many moves a cast that has come together is kept so, before it is stirred."""
_PATIENCE = 600
"""After this many moves play is uniform, so that refusing to pass does not look like a game that never ends."""


class Steering:
    """Makes the moves of one line."""

    def __init__(self, line: Line, chooser: random.Random, novelty: Novelty | None = None) -> None:
        self._line, self._chooser, self._novelty = line, chooser, novelty
        self._reluctance = chooser.choice((0.01, 0.03, 0.1, 1.0))
        self._spread = chooser.choice((0.0, 1.0, 2.5))
        self._tastes: dict[object, float] = {}
        self._patience = min(_PATIENCE, line.deal.game._rulebook.model.moves_per_game // 4)
        self._settled = 0

    def move(self, offered: list[Choice]) -> None:
        line = self._line
        if len(offered) == 1 or len(line.steps) >= self._patience:
            trial = line.attempt(self._chooser.randrange(len(offered)))
        else:
            trial = self._best(offered)
        line.take(trial, offered[trial.index])

    def _best(self, offered: list[Choice]) -> Trial:
        """The first move tried that does something new or loses no ground, or else the one that loses least."""
        line, weights = self._line, [self._weight(choice) for choice in offered]
        standing = line.cast.standing(line.state._play.position)
        self._settled = self._settled + 1 if standing == line.cast.complete else 0
        careless = self._settled > _SETTLING or self._chooser.random() < _WHIM
        tried: list[tuple[int, Trial]] = []
        for _ in range(min(_TRIES, len(offered))):
            (index,) = self._chooser.choices(range(len(offered)), weights)
            weights[index], known = 0.0, self._known()
            trial = line.attempt(index)
            after = line.cast.standing(trial.state._play.position)
            if careless or trial.violation or after >= standing or self._known() > known:
                return trial
            tried.append((after, trial))
        return max(tried, key=lambda one: one[0])[1]

    def _known(self) -> int:
        return self._novelty.size if self._novelty else 0

    def _weight(self, choice: Choice) -> float:
        weight = self._taste(choice.kind)
        if not choice.args:
            return weight * self._reluctance
        if not choice.designs:
            return weight * self._taste((choice.kind, choice.args))
        return weight if self._line.cast.designs.isdisjoint(choice.designs) else weight * _CAST

    def _taste(self, key: object) -> float:
        if key not in self._tastes:
            self._tastes[key] = 2.0 ** (self._spread * self._chooser.randint(-2, 2))
        return self._tastes[key]
