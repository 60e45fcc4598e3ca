"""Picks moves. Each play has a temper of its own, since any one way of playing hides some faults."""

import random
from collections import defaultdict, deque
from collections.abc import Hashable

from attrs import frozen

from boardrules.internals import call_stack, executor_of, position_of, rulebook_of
from boardrules.play.executors import RETRY_ERRORS
from boardrules.state import State
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Choice, Line, Mark, Trial, quietest
from boardrules.testing.search.targets import IN_PLAY, STRIDE

_CAST = 25.0
"""How much likelier a move is to be tried if it names one of the cast."""
_PROP = 5.0
_GAIN = 10.0
_TRIES = 3
_RETRIES = 4
_WHIM = 0.1
_SETTLING = 12
"""For how many moves a cast that has come together is kept so, before it is stirred."""
_SHORTEST, _LONGEST = 2, 12
"""A stubborn play is made in stretches of so many moves for each player, each tried again if it gains little."""
_CREDITED = 3
"""How many of a seat's moves share the credit for a gain."""
_PATIENCE = 600
"""After this many moves play is uniform, so that refusing to pass does not look like a game that never ends."""


@frozen
class Temper:
    reluctance: float
    """The weight of the move that does least."""
    spread: float
    """How far its likings for kinds of move differ."""
    retries: int
    """How often a stretch is played again."""
    alone: bool
    """Whether the seat nearest to having the cast is left to it, while the others do as little as they can."""
    keen: bool
    """Whether it shuns moves that the game's evaluation marks down, and so gets as far as good players do."""

    @classmethod
    def drawn(cls, line: Line, chooser: random.Random, pursuing: bool = False) -> "Temper":
        """One at random. Going back costs more the more players take part, so it is kept for few."""
        deal = line.deal
        alone = deal.players > 1 and chooser.random() < (0.7 if deal.together and deal.players > 2 else 0.5)
        keen = rulebook_of(deal.game).model.evaluation is not None and chooser.random() < 0.5
        if pursuing:
            stubborn = (alone or deal.players <= 2) and chooser.random() < 0.85
        else:
            stubborn = deal.players <= 2 and chooser.random() < 0.5
        spread = chooser.choice((0.0, 0.5) if stubborn else (0.0, 1.0, 2.5))
        return cls(chooser.choice((0.01, 0.03, 0.1, 1.0)), spread, _RETRIES * stubborn, alone, keen)

    def stirring(self, chooser: random.Random) -> "Temper":
        """For a cast that has come together, and has only to be tried in many ways."""
        return Temper(0.03, chooser.choice((0.0, 1.0)), 0, self.alone, keen=False)


class Steering:
    """Makes the moves of one line."""

    def __init__(self, line: Line, chooser: random.Random, novelty: Novelty, temper: Temper) -> None:
        self._line, self._chooser, self._novelty = line, chooser, novelty
        self._temper = temper
        self._lead = chooser.randrange(line.deal.players)
        self._tastes: dict[object, float] = {}
        self._patience = min(_PATIENCE, rulebook_of(line.deal.game).model.moves_per_game // 4)
        self._own = {routine for design in line.cast.designs for routine in novelty.routines[design]}
        self._recent = defaultdict[int, deque[Hashable]](lambda: deque(maxlen=_CREDITED))
        self._settled = self._fad_ends = 0
        self._fad: Choice | None = None
        self._start: Mark | None = None
        self._stretches: list[Mark] = []
        self._spent: set[Choice] = set()
        """The moves that this stretch has been tried with."""

    def move(self, offered: list[Choice]) -> None:
        line = self._line
        self._start = self._start or line.mark()
        if len(offered) == 1 or len(line.steps) >= self._patience:
            trial = line.attempt(self._chooser.randrange(len(offered)))
        else:
            trial = self._probed(offered) or self._chosen(offered)
        line.take(trial, offered[trial.option])
        if self._temper.retries and line.goes_on and len(line.steps) < self._patience and self._ends(self._start):
            self._reconsider(self._start)

    def _ends(self, start: Mark) -> bool:
        """A stretch ends with a round if it can, so that a choice and what comes of it are tried again together."""
        line = self._line
        length = (len(line.steps) - len(start[1])) / max(2, line.deal.players)
        return length >= _LONGEST or (length >= _SHORTEST and line.clock != line.steps[-1].clock)

    def _probed(self, offered: list[Choice]) -> Trial | None:
        """Tries each move once in each round at each table. One that did something new is copied for a while."""
        line, novelty = self._line, self._novelty
        if len(line.steps) < self._fad_ends and self._fad in offered:
            return line.attempt(offered.index(self._fad))
        setting = line.deal.players, line.clock[:1]
        for index, choice in enumerate(offered):
            if line.cast.designs.issuperset(choice.designs) and novelty.probes(choice, setting, line.effort.spent):
                known, trial = novelty.size, line.attempt(index)
                if trial.violation or (novelty.size > known and novelty.is_seasoned(choice)):
                    self._fad, self._fad_ends = choice, len(line.steps) + 1 + line.deal.players
                    return trial
        return None

    def _chosen(self, offered: list[Choice]) -> Trial:
        line = self._line
        if self._temper.alone and line.state.player != self._leader():
            return line.attempt(quietest(offered, line.cast.designs))
        return self._best(offered)

    def _leader(self) -> int:
        standings = self._line.cast.standings(position_of(self._line.state))
        if standings and standings[self._lead] < max(standings):
            self._lead = standings.index(max(standings))
        return self._lead

    def _reconsider(self, start: Mark) -> None:
        """Some pieces take several moves to get, none of which is a gain by itself."""
        line = self._line
        self._stretches.append(line.mark())
        before, after = (line.cast.standing(position_of(state)) for state in (start[0], line.state))
        self._recent.clear()
        if after < before + STRIDE and before < line.cast.complete and len(self._stretches) <= self._temper.retries:
            self._spent.update(step.choice for step in line.steps[len(start[1]) :] if not step.choice.designs)
            line.go_to(start)
        else:
            line.go_to(max(reversed(self._stretches), key=self._merit))
            self._start, self._stretches, self._spent = None, [], set()

    def _merit(self, mark: Mark) -> tuple[int, int]:
        """The cast's standing, and then how well the best seat does, since that may pay for more."""
        cast, position, seats = self._line.cast, position_of(mark[0]), range(self._line.deal.players)
        if self._temper.keen:
            return cast.standing(position), max(_evaluation(mark[0], seat) for seat in seats)
        return cast.standing(position), max(len(cast.terrain.company(position, seat)) for seat in seats)

    def _best(self, offered: list[Choice]) -> Trial:
        line, seat, position = self._line, self._line.state.player or 0, position_of(self._line.state)
        company, paying = line.cast.terrain.company(position, seat), line.cast.can_pay(position, seat)
        quiet = quietest(offered, frozenset())
        weights = [self._weight(choice, company, paying, at == quiet) for at, choice in enumerate(offered)]
        standing = line.cast.standing(position)
        self._settled = self._settled + 1 if standing == line.cast.complete else 0
        trial, after = self._tried(offered, weights, standing)
        if standing < line.cast.complete:
            self._learn(seat, (offered[trial.option][:2], paying), after - standing)
        return trial

    def _tried(self, offered: list[Choice], weights: list[float], standing: int) -> tuple[Trial, int]:
        """The first move tried that does something new or loses no ground, or else the one that loses least."""
        line, seat = self._line, self._line.state.player or 0
        careless = self._chooser.random() < (0 if self._temper.retries else _WHIM)
        worth = _evaluation(line.state, seat) if self._temper.keen else 0
        tried: list[tuple[tuple[int, int], Trial, int]] = []
        for _ in range(min(_TRIES * (2 if self._temper.retries else 1), len(offered))):
            (index,) = self._chooser.choices(range(len(offered)), weights)
            weights[index], known = 0.0, self._novelty.size
            trial = line.attempt(index)
            after = line.cast.standing(position_of(trial.state))
            if standing < line.cast.complete:
                self._novelty.note_try(offered[index].kind, after > standing)
            if careless or trial.violation or self._novelty.size > known or self._is_spent(offered[index], trial):
                return trial, after
            gain = 0 if self._settled > _SETTLING else after - standing
            merit = gain, _evaluation(trial.state, seat) - worth if self._temper.keen else 0
            if merit >= (0, 0):
                return trial, after
            tried.append((merit, trial, after))
        return max(tried, key=lambda one: one[0])[1:]

    def _is_spent(self, choice: Choice, trial: Trial) -> bool:
        """Whether one of the cast is under way without being in play, as a card is that is used and then goes."""
        line = self._line
        if line.cast.designs.isdisjoint(choice.designs):
            return False
        terrain, where = line.cast.terrain, position_of(line.state).where
        running = any(routine in self._own for routine, _ in call_stack(executor_of(trial.state)))
        return running and all(terrain.levels[where[one]] < IN_PLAY for one in terrain.copies[choice.designs[0]])

    def _learn(self, seat: int, move: Hashable, gain: int) -> None:
        """The moves just before a gain may have opened the way to it."""
        recent = self._recent[seat]
        recent.append(move)
        self._novelty.note_try(move, False)
        while recent and gain >= STRIDE // 2:
            self._novelty.note_gain(recent.pop())

    def _weight(self, choice: Choice, company: frozenset[int], paying: bool, quiet: bool) -> float:
        promise = self._novelty.promise(choice.kind)
        weight = self._taste(choice.kind) * (1 + _GAIN * promise**2)
        if not choice.args:
            return weight * max(self._temper.reluctance, promise**2) if quiet else weight
        if not choice.designs:
            opening = self._novelty.promise((choice[:2], paying))
            return (
                weight * self._taste(choice[:2]) * (0.3 + _GAIN * opening**2) * (0.05 if choice in self._spent else 1)
            )
        weight *= 1 + 2 * self._novelty.strangers(choice.designs[0], company)
        cast = self._line.cast
        return weight * (_CAST if cast.designs & {*choice.designs} else _PROP if cast.props & {*choice.designs} else 1)

    def _taste(self, key: object) -> float:
        if key not in self._tastes:
            self._tastes[key] = 2.0 ** (self._temper.spread * self._chooser.randint(-2, 2))
        return self._tastes[key]


def _evaluation(state: State, seat: int) -> int:
    """It is advice and no rule, so a fault in it is not for the search to report."""
    machine = executor_of(state).machine()
    try:
        return int(machine.use(machine.model.evaluation or 0, seat))
    except RETRY_ERRORS:
        return 0
