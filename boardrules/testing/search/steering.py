"""Picks the moves of a rollout. Each has a random policy of its own, since any one way of playing hides some faults."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Hashable

from attrs import frozen

from boardrules.internals import call_stack, executor_of, position_of, rulebook_of
from boardrules.play.executors import RETRY_ERRORS
from boardrules.state import State
from boardrules.testing.choices import Choice, most_passive
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Rollout, Snapshot, Trial
from boardrules.testing.search.targets import IN_PLAY, LEVEL_SCORE

_TARGET = 25.0
"""How much likelier a move is to be tried if it names a target."""
_RESOURCE, _ADDED = 5.0, 3.0
"""The same for a move that names what pays for a target, and for an expansion's action."""
_GAIN = 10.0
_TRIES = 3
_RETRIES = 4
_PATIENCE = 3
"""After so many segments of one phase have gained nothing, only one in so many of them is retried."""
_EPSILON = 0.1
_SETTLING = 12
"""For how many moves targets that have come together are kept so, before moves may part them."""
_SHORTEST, _LONGEST = 2, 12
"""With backtracking, play goes in segments of so many moves for each player, each retried if it gains little."""
_CREDITED = 3
"""How many of a seat's moves share the credit for a gain."""
_MOST_STEERED = 600
"""After this many moves play is uniform, so that refusing to pass does not look like a game that never ends."""
_MOST_WORK = 1800
"""It is also uniform after so much work, since a phase that can be drawn out would take most of the budget."""


@frozen
class Policy:
    """The parameters by which one rollout picks its moves."""

    passive_weight: float
    """The weight of the move that does least."""
    spread: float
    """How widely its random weights for kinds of move differ."""
    retries: int
    """How often a segment is played again."""
    alone: bool
    """Whether only the seat nearest to having the targets pursues them, while the others play passively."""
    uses_evaluation: bool
    """Whether it avoids moves that the game's evaluation marks down, and so gets as far as good players do."""
    keeps: bool = False
    """Whether targets that have come together are kept so to the end, where some texts have their only chance."""

    @classmethod
    def drawn(cls, rollout: Rollout, chooser: random.Random, pursuing: bool = False, keeping: float = 0.0) -> "Policy":
        """A random policy. Backtracking costs more the more players take part, so it is kept for few."""
        deal = rollout.deal
        alone = (
            deal.players > 1
            and not deal.apart
            and chooser.random() < (0.7 if deal.together and deal.players > 2 else 0.5)
        )
        uses_evaluation = rulebook_of(deal.game).model.evaluation is not None and chooser.random() < 0.5
        if pursuing:
            backtracks = (alone or deal.players <= 2) and chooser.random() < 0.85
        else:
            backtracks = deal.players <= 2 and chooser.random() < 0.5
        spread = chooser.choice((0.0, 0.5) if backtracks else (0.0, 1.0, 2.5))
        passive_weight, keeps = chooser.choice((0.01, 0.03, 0.1, 1.0)), chooser.random() < keeping
        return cls(passive_weight, spread, _RETRIES * backtracks, alone, uses_evaluation, keeps)

    def varied(self, chooser: random.Random) -> "Policy":
        """A policy for coming to one text again, in other conditions. Wide weights make for extreme positions."""
        passive_weight, spread = chooser.choice((0.03, 1.0, 10.0)), chooser.choice((1.0, 2.5))
        return Policy(passive_weight, spread, 0, alone=False, uses_evaluation=False, keeps=True)

    def exploring(self, chooser: random.Random) -> "Policy":
        """A policy for when the targets have come together, and have only to be tried in many ways."""
        return Policy(0.03, chooser.choice((0.0, 1.0)), 0, self.alone, uses_evaluation=False)


class Steering:
    """Makes the moves of one rollout."""

    def __init__(self, rollout: Rollout, chooser: random.Random, novelty: Novelty, policy: Policy) -> None:
        self._rollout, self._chooser, self._novelty = rollout, chooser, novelty
        self._policy = policy
        self._lead = chooser.randrange(rollout.deal.players)
        self._biases: dict[object, float] = {}
        self._most_steered = min(_MOST_STEERED, rulebook_of(rollout.deal.game).model.moves_per_game // 4)
        self._until = rollout.effort.spent + _MOST_WORK
        self._own = {routine for design in rollout.targets.designs for routine in novelty.routines[design]}
        self._recent = defaultdict[int, deque[Hashable]](lambda: deque(maxlen=_CREDITED))
        self._settled = self._repeat_until = 0
        self._repeated: Choice | None = None
        self._start: Snapshot | None = None
        self._attempts: list[Snapshot] = []
        self._spent: set[Choice] = set()
        """The moves that this segment has been tried with."""
        self._fruitless = Counter[tuple[str, ...]]()

    @property
    def _steers(self) -> bool:
        return len(self._rollout.steps) < self._most_steered and self._rollout.effort.spent < self._until

    def move(self, offered: list[Choice]) -> None:
        rollout = self._rollout
        self._start = self._start or rollout.snapshot()
        if len(offered) == 1 or not self._steers:
            trial = rollout.attempt(self._chooser.randrange(len(offered)))
        else:
            trial = self._probed(offered) or self._chosen(offered)
        rollout.take(trial, offered[trial.option])
        if self._policy.retries and rollout.goes_on and self._steers and self._ends(self._start):
            self._backtrack(self._start)

    def _ends(self, start: Snapshot) -> bool:
        """Whether a segment is over. It ends with a round if it can, so that a choice is retried with its results."""
        rollout = self._rollout
        length = (len(rollout.steps) - len(start[1])) / max(2, rollout.deal.players)
        return length >= _LONGEST or (length >= _SHORTEST and rollout.clock != rollout.steps[-1].clock)

    def _probed(self, offered: list[Choice]) -> Trial | None:
        """Tries each move once for each round and player count. One that did something new is repeated a while."""
        rollout, novelty = self._rollout, self._novelty
        if len(rollout.steps) < self._repeat_until and self._repeated in offered:
            return rollout.attempt(offered.index(self._repeated))
        setting = rollout.deal.players, rollout.clock[:1]
        for index, choice in enumerate(offered):
            is_relevant = rollout.targets.designs.issuperset(choice.designs)
            if is_relevant and novelty.probes(choice, setting, rollout.effort.spent):
                known, trial = novelty.size, rollout.attempt(index)
                if trial.violation or (novelty.size > known and novelty.was_tried_elsewhere(choice)):
                    self._repeated, self._repeat_until = choice, len(rollout.steps) + 1 + rollout.deal.players
                    return trial
        return None

    def _chosen(self, offered: list[Choice]) -> Trial:
        rollout = self._rollout
        if self._policy.alone and rollout.state.player != self._leader():
            return rollout.attempt(most_passive(offered, rollout.targets.designs))
        return self._best(offered)

    def _leader(self) -> int:
        seat_scores = self._rollout.targets.seat_scores(position_of(self._rollout.state))
        if seat_scores and seat_scores[self._lead] < max(seat_scores):
            self._lead = seat_scores.index(max(seat_scores))
        return self._lead

    def _backtrack(self, start: Snapshot) -> None:
        """Replays a segment that made little progress, or else keeps its best attempt.

        Some pieces take several moves to get, none of which is progress by itself.
        """
        rollout = self._rollout
        self._attempts.append(rollout.snapshot())
        before, after = (rollout.targets.score(position_of(state)) for state in (start[0], rollout.state))
        self._recent.clear()
        is_slow = after < before + LEVEL_SCORE and before < rollout.targets.complete
        # Some targets can be had only in one phase, and retrying the others would take most of the budget.
        phase = start[0].phase
        is_hopeful = self._fruitless[phase] < _PATIENCE or self._fruitless[phase] % _PATIENCE == _PATIENCE - 1
        if is_slow and is_hopeful and len(self._attempts) <= self._policy.retries:
            self._spent.update(step.choice for step in rollout.steps[len(start[1]) :] if not step.choice.designs)
            rollout.go_to(start)
        else:
            rollout.go_to(max(reversed(self._attempts), key=self._merit))
            has_gained = rollout.targets.score(position_of(rollout.state)) > before
            self._fruitless[phase] = 0 if has_gained else self._fruitless[phase] + 1
            self._start, self._attempts, self._spent = None, [], set()

    def _merit(self, snapshot: Snapshot) -> tuple[int, int]:
        """Progress toward the targets, and then how well the best seat does, since that may pay for more."""
        targets, position, seats = self._rollout.targets, position_of(snapshot[0]), range(self._rollout.deal.players)
        if self._policy.uses_evaluation:
            return targets.score(position), max(_evaluation(snapshot[0], seat) for seat in seats)
        return targets.score(position), max(len(targets.proximity.in_play(position, seat)) for seat in seats)

    def _best(self, offered: list[Choice]) -> Trial:
        rollout, seat, position = self._rollout, self._rollout.state.player or 0, position_of(self._rollout.state)
        in_play, paying = rollout.targets.proximity.in_play(position, seat), rollout.targets.can_pay(position, seat)
        passive = most_passive(offered, frozenset())
        weights = [self._weight(choice, in_play, paying, at == passive) for at, choice in enumerate(offered)]
        score = rollout.targets.score(position)
        self._settled = self._settled + 1 if score == rollout.targets.complete else 0
        trial, after = self._tried(offered, weights, score)
        if score < rollout.targets.complete:
            self._learn(seat, (offered[trial.option][:2], paying), after - score)
        return trial

    def _tried(self, offered: list[Choice], weights: list[float], score: int) -> tuple[Trial, int]:
        """The first move tried that does something new or loses no ground, or else the one that loses least."""
        rollout, seat = self._rollout, self._rollout.state.player or 0
        at_random = self._chooser.random() < (0 if self._policy.retries or self._policy.keeps else _EPSILON)
        worth = _evaluation(rollout.state, seat) if self._policy.uses_evaluation else 0
        tried: list[tuple[tuple[int, int], Trial, int]] = []
        for _ in range(min(_TRIES * (2 if self._policy.retries else 1), len(offered))):
            (index,) = self._chooser.choices(range(len(offered)), weights)
            weights[index], known = 0.0, self._novelty.size
            trial = rollout.attempt(index)
            after = rollout.targets.score(position_of(trial.state))
            if score < rollout.targets.complete:
                self._novelty.note_try(offered[index].kind, after > score)
            is_new = self._novelty.size > known
            if at_random or trial.violation or is_new or self._uses_up_target(offered[index], trial):
                return trial, after
            gain = 0 if self._settled > _SETTLING and not self._policy.keeps else after - score
            merit = gain, _evaluation(trial.state, seat) - worth if self._policy.uses_evaluation else 0
            if merit >= (0, 0):
                return trial, after
            tried.append((merit, trial, after))
        return max(tried, key=lambda one: one[0])[1:]

    def _uses_up_target(self, choice: Choice, trial: Trial) -> bool:
        """Whether a target's text is running though it is not in play, as with a card that is used and discarded."""
        rollout = self._rollout
        if rollout.targets.designs.isdisjoint(choice.designs):
            return False
        proximity, where = rollout.targets.proximity, position_of(rollout.state).where
        running = any(routine in self._own for routine, _ in call_stack(executor_of(trial.state)))
        return running and all(proximity.levels[where[one]] < IN_PLAY for one in proximity.copies[choice.designs[0]])

    def _learn(self, seat: int, move: Hashable, gain: int) -> None:
        """Credits progress to the seat's last few moves, which may have opened the way to it."""
        recent = self._recent[seat]
        recent.append(move)
        self._novelty.note_try(move, False)
        while recent and gain >= LEVEL_SCORE // 2:
            self._novelty.note_gain(recent.pop())

    def _weight(self, choice: Choice, in_play: frozenset[int], paying: bool, passive: bool) -> float:
        promise = self._novelty.promise(choice.kind)
        weight = self._bias(choice.kind) * (1 + _GAIN * promise**2)
        weight *= _ADDED if choice.kind in self._novelty.added_kinds and not passive else 1
        if not choice.args:
            return weight * max(self._policy.passive_weight, promise**2) if passive else weight
        if not choice.designs:
            opening = self._novelty.promise((choice[:2], paying))
            return weight * self._bias(choice[:2]) * (0.3 + _GAIN * opening**2) * (0.05 if choice in self._spent else 1)
        weight *= 1 + 2 * self._novelty.count_unmet(choice.designs[0], in_play)
        targets, named = self._rollout.targets, {*choice.designs}
        return weight * (_TARGET if targets.designs & named else _RESOURCE if targets.resources & named else 1)

    def _bias(self, key: object) -> float:
        if key not in self._biases:
            self._biases[key] = 2.0 ** (self._policy.spread * self._chooser.randint(-2, 2))
        return self._biases[key]


def _evaluation(state: State, seat: int) -> int:
    """The game's evaluation for a seat, or 0 if it faults: it is advice and no rule, so that is not reported."""
    machine = executor_of(state).value_machine()
    machine.evaluations = 0
    try:
        return int(machine.use(machine.model.evaluation or 0, seat))
    except RETRY_ERRORS:
        return 0
