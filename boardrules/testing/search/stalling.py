"""Branches of a rollout in which one seat tries to keep a phase going, while the others do as little as they can."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from boardrules.internals import position_of
from boardrules.state import State
from boardrules.testing.choices import Choice, choices, index_of, most_passive, stand_in
from boardrules.testing.laws.laps import Key
from boardrules.testing.search.exchanges import Exchanges
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rations import Ration
from boardrules.testing.search.rollouts import Effort, MadeMove, Rollout, Trial
from boardrules.testing.search.targets import IN_REACH

LONGEST = 60
"""In moves, of a lap and of most branches."""
_TURNS, _CYCLE_TURNS, _SAVING = 6, 14, 150
"""How many turns the seat takes; how many if its moves pay for each other; and for how many moves it may save up."""
_TRIES, _CYCLE_TRIES = 2, 8


class Plan(NamedTuple):
    """From which step a seat stalls, and the moves that it prefers."""

    start: int
    moves: Sequence[Choice]
    is_cycle: bool = False
    """Whether the moves pay for each other. Then it makes no others, and waits for later rounds if it must."""


class Planner:
    """Picks the turns of finished rollouts that are worth repeating."""

    def __init__(self, ration: Ration, novelty: Novelty) -> None:
        self._ration, self._novelty, self._exchanges = ration, novelty, Exchanges()

    def plans(self, rollout: Rollout, keys: Mapping[int, Key]) -> Iterator[Plan]:
        """The likeliest first. `keys` has the table at each step that is a turn."""
        turns = [(at, end) for at, end in pairwise(keys) if rollout.steps[at].clock == rollout.steps[end].clock]
        self._note_exchanges(rollout, turns)
        return chain(
            self._cycles(rollout, list(keys)),
            self._returns(rollout, turns),
            self._meetings(rollout, list(keys)),
            self._repeats(rollout, keys, turns),
        )

    def _note_exchanges(self, rollout: Rollout, turns: Sequence[tuple[int, int]]) -> None:
        for at, end in turns:
            step, following = rollout.steps[at], rollout.steps[end]
            if step.choice.kind[:2] == following.choice.kind[:2] and all(
                _in_play(rollout, state, step.seat).issuperset(step.choice.designs)
                for state in (step.before, following.before)
            ):
                for cycle in self._exchanges.note(rollout.steps[at:end], following.before):
                    self._novelty.suspect({design for one in cycle for design in one.designs})

    def _cycles(self, rollout: Rollout, turns: Sequence[int]) -> Iterator[Plan]:
        """From the first turn at which a seat has all that a cycle of exchanges needs."""
        for number, cycle in enumerate(self._exchanges.cycles):
            moves = [step.choice for one in cycle for step in one.steps]
            needed = {design for one in cycle for design in one.designs}
            for at in turns:
                step = rollout.steps[at]
                if step.choice.kind[:2] == moves[0].kind[:2] and needed <= _in_play(rollout, step.before, step.seat):
                    if self._ration.allows(("cycle", number), _CYCLE_TRIES, 2.0):
                        yield Plan(at, moves, is_cycle=True)
                    break

    def _returns(self, rollout: Rollout, turns: Sequence[tuple[int, int]]) -> Iterator[Plan]:
        """Turns that took a piece off the table to where it may be played again."""
        proximity = rollout.targets.proximity
        for at, end in turns:
            step, before, after = rollout.steps[at], *(position_of(rollout.steps[n].before) for n in (at, end))
            left = proximity.in_play(before, step.seat) - proximity.in_play(after, step.seat)
            back = frozenset(
                design
                for design in left
                for piece in proximity.copies[design]
                if before.where[piece] != after.where[piece] and proximity.levels[after.where[piece]] >= IN_REACH
            )
            if back and self._ration.allows(("return", back, turn_key(rollout.steps[at:end])), 1):
                yield Plan(at, [one.choice for one in rollout.steps[at:end]])

    def _meetings(self, rollout: Rollout, turns: Sequence[int]) -> Iterator[Plan]:
        """Once targets with hooks are in play: an expansion's actions, and moves that name only targets in play."""
        targets = rollout.targets
        for at in turns:
            step, position = rollout.steps[at], position_of(rollout.steps[at].before)
            live = [piece for piece in position.live if position.design[piece] in targets.designs]
            if not live:
                continue
            seats = {targets.proximity.seats[position.where[piece]] for piece in live}
            hooked = frozenset(position.design[piece] for piece in live), len(seats), step.seat in seats
            own = targets.designs & targets.proximity.in_play(position, step.seat)
            # Hooks of two seats, or of two designs, seldom meet, so the commoner plans leave room for them.
            part = 2.0 if len(seats) > 1 else 1.2 if len(hooked[0]) > 1 else 0.8
            for choice in choices(step.before) if self._ration.has_room(part) else ():
                if own.issuperset(choice.designs) and (choice.designs or not choice.args):
                    if self._ration.allows((choice.kind, choice.designs, hooked), _TRIES, part):
                        yield Plan(at, [choice])
                elif choice.kind in self._novelty.added_kinds and self._ration.allows((choice.kind, hooked), 1, part):
                    yield Plan(at, [choice])

    def _repeats(self, rollout: Rollout, keys: Mapping[int, Key], turns: Sequence[tuple[int, int]]) -> Iterator[Plan]:
        """Turns that left the table as it was, and an expansion's actions whatever they did."""
        for at, end in turns:
            steps = rollout.steps[at:end]
            if keys[at][1:] == keys[end][1:]:
                is_due = self._ration.allows(("idle", turn_key(steps)), 1, 0.7)
            else:
                kind = steps[0].choice.kind
                is_due = kind in self._novelty.added_kinds and self._ration.allows((kind, steps[0].hooks), _TRIES, 0.7)
            if is_due:
                yield Plan(at, [one.choice for one in steps])


def turn_key(steps: Sequence[MadeMove]) -> tuple[object, ...]:
    """What tells some turns from others: their actions, the designs that those name, and the hooks that applied."""
    asked = (step.choice for step in steps if step.choice.kind[:2] == steps[0].choice.kind[:2])
    return frozenset((one.kind, one.designs) for one in asked), frozenset[int]().union(*(one.hooks for one in steps))


def _in_play(rollout: Rollout, state: State, seat: int) -> frozenset[int]:
    return rollout.targets.proximity.in_play(position_of(state), seat)


class Staller:
    """Plays a plan on a branch. The seat puts back what has left its table, and else makes the plan's moves."""

    def __init__(self, rollout: Rollout, plan: Plan) -> None:
        self.branch, self._plan = rollout.branch(plan.start, Effort(0, rollout.effort.steps)), plan
        self._seat = rollout.steps[plan.start].seat
        self._first = self._latest = self._in_play(self.branch.state)
        self._spared = self._first.union(*(one.designs for one in plan.moves))
        self.turns: list[int] = []
        """The steps that are the seat's turns in the latest round."""

    def play(self) -> bool:
        """Returns whether the seat could go on to the last."""
        branch, plan, clock = self.branch, self._plan, self.branch.clock
        most_turns, longest = (_CYCLE_TURNS, _SAVING) if plan.is_cycle else (_TURNS, LONGEST)
        while branch.goes_on and len(self.turns) < most_turns and len(branch.steps) < plan.start + longest:
            if branch.clock != clock:
                if not plan.is_cycle:
                    return False
                clock, self.turns = branch.clock, []
            offered, trial = choices(branch.state), None
            if branch.state.player == self._seat and offered[0].kind[:2] == plan.moves[0].kind[:2]:
                self.turns.append(len(branch.steps))
                if not (trial := self._turn(offered)) and not plan.is_cycle:
                    return False
            elif branch.state.player == self._seat:
                trial = self._answer(offered)
            trial = trial or branch.attempt(most_passive(offered, self._spared))
            branch.take(trial, offered[trial.option])
        return branch.goes_on and len(self.turns) > 2

    def _in_play(self, state: State) -> frozenset[int]:
        return _in_play(self.branch, state, self._seat)

    def _planned(self, offered: list[Choice]) -> int | None:
        return next((at for move in self._plan.moves if (at := index_of(move, offered)) is not None), None)

    def _turn(self, offered: list[Choice]) -> Trial | None:
        self._latest = self._in_play(self.branch.state)
        missing = self._first - self._latest
        naming = {one.kind: at for at, one in reversed([*enumerate(offered)]) if not missing.isdisjoint(one.designs)}
        for at in naming.values():
            trial = self.branch.attempt(at)
            if trial.violation or not missing.isdisjoint(self._in_play(trial.state)):
                return trial
        index = self._planned(offered)
        if index is None and not self._plan.is_cycle:
            index = stand_in(self._plan.moves[0], offered, self._spared)
        return None if index is None else self.branch.attempt(index)

    def _answer(self, offered: list[Choice]) -> Trial | None:
        """Once the table has changed, it names a piece that came to it earlier, and failing that, in this turn."""
        changes = self._latest - self._first, self._in_play(self.branch.state) - self._latest
        naming = (at for some in changes for at, one in enumerate(offered) if not some.isdisjoint(one.designs))
        planned = self._planned(offered)
        index = planned if self._latest == self._first else next(naming, planned)
        return None if index is None else self.branch.attempt(index)
