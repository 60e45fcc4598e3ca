"""Finds a short way to the start of a loop, with few players, and tells it with one lap."""

import random
from collections.abc import Mapping, Sequence

from attrs import evolve

from boardrules.internals import position_of
from boardrules.state import State
from boardrules.testing.choices import choices, most_passive
from boardrules.testing.laws.laps import LAPS, LapMove, Lapper, is_turn
from boardrules.testing.search.findings import Finding, confirmed
from boardrules.testing.search.loops import QUICK, Loop, loop_message, told_lap
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Deal, Effort, Rollout
from boardrules.testing.search.shrinking import Shrinker, whole
from boardrules.testing.search.steering import Policy, Steering

_DEALS, _ENOUGH = 8, 2
"""How many new deals are tried at each player count, unless so many have come to the lap."""


class LoopShrinker:
    def __init__(self, loop: Loop, effort: Effort, chooser: random.Random, novelty: Novelty) -> None:
        self._loop, self._effort, self._chooser, self._novelty = loop, effort, chooser, novelty
        self._rollout, self._lap = loop.rollout, loop.lap
        named = {one for move in loop.lap if move.is_turn for one in move.choice.designs} - loop.repetition.replaced
        self._designs = tuple(sorted({*named, *(text.design for text in loop.needs if text.design is not None)}))

    def finding(self, options: Mapping[str, str | int | bool]) -> Finding | None:
        loop = self._loop
        self._deal_anew()
        self._rollout.violation = loop.violation
        shrunk = Shrinker(
            self._rollout, self._effort, self._chooser, self._novelty, self._reaches_lap, self._designs
        ).shrink()
        lap = self._lap
        if not self._repeats(shrunk.rollout.state, lap, LAPS):
            shrunk, lap, loop.rollout.violation = whole(loop.rollout), loop.lap, loop.violation
        state, found = shrunk.rollout.state, confirmed(shrunk, self._designs, options)
        violation = evolve(loop.violation, message=loop_message(state, Lapper(state, lap).repeat()))
        return found and evolve(found, violation=violation, causes=loop.causes, lap=tuple(told_lap(state, lap)))

    def _deal_anew(self) -> None:
        """Aims at the loop's own pieces, with the fewest players that come to its lap."""
        deal, seats = self._rollout.deal, len({move.seat for move in self._lap})
        for players in (count for count in deal.game.player_counts if seats <= count <= deal.players):
            found = 0
            for number in range(_DEALS):
                if found < _ENOUGH and self._effort.spent < self._effort.budget // 2:
                    seed, apart = self._chooser.randrange(1000), seats > 1 and number % 3 != 2
                    found += self._arrives(Deal(deal.game, players, seed, self._designs, not apart, apart))
            if found:
                return

    def _arrives(self, deal: Deal) -> bool:
        rollout = Rollout(deal, self._effort)
        policy = Policy(0.03, 0.0, 0, deal.together, uses_evaluation=False, keeps=True)
        steering = Steering(rollout, self._chooser, self._novelty, policy)
        while rollout.goes_on and len(rollout.steps) < min(len(self._rollout.steps), 30 * (deal.players + 1)):
            offered = choices(rollout.state)
            if any(self._lap[0].choice.kind == one.kind for one in offered) and self._has_pieces(rollout):
                lap = _reseated(self._lap, rollout.state)
                if self._repeats(rollout.state, lap, QUICK):
                    self._rollout, self._lap = rollout, lap
                    return True
            steering.move(offered)
        return False

    def _has_pieces(self, rollout: Rollout) -> bool:
        """Whether each of the loop's designs has come out, as trying a lap costs many moves."""
        proximity, where = rollout.targets.proximity, position_of(rollout.state).where
        copies = (proximity.copies.get(design, ()) for design in self._designs)
        return all(any(proximity.levels[where[piece]] for piece in some) for some in copies)

    def _repeats(self, state: State, lap: Sequence[LapMove], laps: int) -> bool:
        repetition = Lapper(state, lap).repeat(laps)
        self._effort.spent += repetition.moves // 4
        return repetition.is_endless and repetition.is_profitable >= self._loop.repetition.is_profitable

    def _reaches_lap(self, rollout: Rollout) -> bool:
        for _ in range(10 * rollout.deal.players):
            if not rollout.goes_on or (is_turn(rollout.state) and self._repeats(rollout.state, self._lap, QUICK)):
                return rollout.goes_on
            index = most_passive(offered := choices(rollout.state), frozenset(self._designs))
            rollout.take(rollout.attempt(index), offered[index])
        return False


def _reseated(lap: Sequence[LapMove], state: State) -> tuple[LapMove, ...]:
    """The same lap for the seat that decides, and those after it."""
    seats = list(dict.fromkeys(move.seat for move in lap))
    return tuple(move._replace(seat=((state.player or 0) + seats.index(move.seat)) % state.players) for move in lap)
