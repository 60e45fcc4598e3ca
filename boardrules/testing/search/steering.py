"""Picks moves. Each play has a temper of its own, since any one way of playing hides some faults."""

import random

from boardrules.testing.search.choices import Choice
from boardrules.testing.search.lines import Line, Mark, Trial
from boardrules.testing.search.novelty import Novelty

_CAST = 25.0
"""How much likelier a move is to be tried if it names one of the cast."""
_GAIN = 10.0
_TRIES = 3
_WHIM = 0.1
_SETTLING = 12
"""For how many moves a cast that has come together is kept so, before it is stirred."""
_STRETCH = 6
"""A stubborn play is made in stretches of so many moves for each player, each tried again if it gains nothing."""
_PATIENCE = 600
"""After this many moves play is uniform, so that refusing to pass does not look like a game that never ends."""


class Steering:
    """Makes the moves of one line."""

    def __init__(self, line: Line, chooser: random.Random, novelty: Novelty) -> None:
        self._line, self._chooser, self._novelty = line, chooser, novelty
        self._reluctance = chooser.choice((0.01, 0.03, 0.1, 1.0))
        self._spread = chooser.choice((0.0, 1.0, 2.5))
        self._tastes: dict[object, float] = {}
        self._patience = min(_PATIENCE, line.deal.game._rulebook.model.moves_per_game // 4)
        self._settled = 0
        self._retries = chooser.choice((0, 4)) if line.deal.players <= 2 and line.cast.designs else 0
        self._start: Mark | None = None
        self._stretches: list[Mark] = []

    def move(self, offered: list[Choice]) -> None:
        line = self._line
        self._start = self._start or line.mark()
        if len(offered) == 1 or len(line.steps) >= self._patience:
            trial = line.attempt(self._chooser.randrange(len(offered)))
        else:
            trial = self._best(offered)
        line.take(trial, offered[trial.option])
        ended = len(line.steps) - len(self._start[1]) >= _STRETCH * max(2, line.deal.players)
        if ended and self._retries and line.goes_on and len(line.steps) < self._patience:
            self._reconsider(self._start)

    def _reconsider(self, start: Mark) -> None:
        """Some pieces take several moves to get, none of which is a gain by itself."""
        line = self._line
        self._stretches.append(line.mark())
        before, after = self._merit(start)[0], self._merit(line.mark())[0]
        if after <= before < line.cast.complete and len(self._stretches) <= self._retries:
            self._tastes.clear()
            line.go_to(start)
        else:
            line.go_to(max(reversed(self._stretches), key=self._merit))
            self._start, self._stretches = None, []

    def _merit(self, mark: Mark) -> tuple[int, int]:
        """The cast's standing, and then the most designs that a seat has in play, since those may pay for others."""
        cast, position = self._line.cast, mark[0]._play.position
        companies = (cast.terrain.company(position, seat) for seat in range(self._line.deal.players))
        return cast.standing(position), max(map(len, companies))

    def _best(self, offered: list[Choice]) -> Trial:
        """The first move tried that does something new or loses no ground, or else the one that loses least."""
        line = self._line
        company = line.cast.terrain.company(line.state._play.position, line.state.player or 0)
        weights = [self._weight(choice, company) for choice in offered]
        standing = line.cast.standing(line.state._play.position)
        self._settled = self._settled + 1 if standing == line.cast.complete else 0
        careless = self._settled > _SETTLING or self._chooser.random() < _WHIM
        tried: list[tuple[int, Trial]] = []
        for _ in range(min(_TRIES, len(offered))):
            (index,) = self._chooser.choices(range(len(offered)), weights)
            weights[index], known = 0.0, self._novelty.size
            trial = line.attempt(index)
            after = line.cast.standing(trial.state._play.position)
            if standing < line.cast.complete:
                self._novelty.note_try(offered[index].kind, after > standing)
            if careless or trial.violation or after >= standing or self._novelty.size > known:
                return trial
            tried.append((after, trial))
        return max(tried, key=lambda one: one[0])[1]

    def _weight(self, choice: Choice, company: frozenset[int]) -> float:
        promise = self._novelty.promise(choice.kind)
        weight = self._taste(choice.kind) * (1 + _GAIN * promise**2)
        if not choice.args:
            return weight * max(self._reluctance, promise**2)
        if not choice.designs:
            return weight * self._taste((choice.kind, choice.args))
        weight *= 1 + 2 * self._novelty.strangers(choice.designs[0], company)
        return weight if self._line.cast.designs.isdisjoint(choice.designs) else weight * _CAST

    def _taste(self, key: object) -> float:
        if key not in self._tastes:
            self._tastes[key] = 2.0 ** (self._spread * self._chooser.randint(-2, 2))
        return self._tastes[key]
