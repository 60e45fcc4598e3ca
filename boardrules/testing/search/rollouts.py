"""One rollout: legal play whose draws favour its target designs. The same deal and moves give the same rollout."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from attrs import define, evolve, frozen

from boardrules.engine.core.types import Datum
from boardrules.engine.state.machine import Watch
from boardrules.errors import RuleError
from boardrules.game import Game
from boardrules.internals import (
    draw_names,
    executor_of,
    play_index,
    position_of,
    rulebook_of,
    start_with_draws,
)
from boardrules.play.checkpoints import Checkpoint, Settings, opening
from boardrules.play.inputs import Forced
from boardrules.state import State
from boardrules.testing.choices import Choice
from boardrules.testing.coverage.measuring import Meetings, Steps
from boardrules.testing.laws import Referee, TwinComparison, Violation, check_copy_laws, compare_twins, violation_of
from boardrules.testing.laws.leak_checks import SAMPLE
from boardrules.testing.search.targets import TargetSet, proximity_of

_START = 10
"""The work of setting a game up, in moves."""


@frozen
class Deal:
    """All that decides a play, apart from its moves."""

    game: Game
    players: int
    seed: int
    targets: tuple[int, ...] = ()
    together: bool = True
    apart: bool = False
    """Whether targets that are not for one seat together are for two seats alike."""


@define
class Effort:
    """Work is counted in moves tried, never in time, so that a seed gives the same run on any machine."""

    budget: int
    steps: int
    """The limit for one move. It is kept low, since a loop takes seconds to reach the game's own."""
    spent: int = 0

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.budget

    @property
    def left(self) -> int:
        return self.budget - self.spent


class MadeMove(NamedTuple):
    """A move that was made. `clock` has the count of each phase that repeats."""

    seat: int
    clock: tuple[Datum, ...] | None
    choice: Choice
    option: int
    forced: tuple[Forced, ...]
    before: State
    hooks: frozenset[int] = frozenset()
    """The hooks and modifiers that applied, if play was watched."""
    ran: frozenset[int] = frozenset()
    """Those of the watch's marked routines that ran."""


Snapshot = tuple[State, tuple[MadeMove, ...]]


class Trial(NamedTuple):
    """Where a move would lead. After a violation, the state is that before the move."""

    state: State
    option: int
    forced: tuple[Forced, ...] = ()
    violation: Violation | None = None
    hooks: frozenset[int] = frozenset()
    ran: frozenset[int] = frozenset()


class Rollout:
    """One game being played under the position laws. It ends at the first that breaks."""

    def __init__(self, deal: Deal, effort: Effort, watch: Watch | None = None) -> None:
        rulebook = rulebook_of(deal.game)
        self.deal, self.effort = deal, effort
        self.targets = TargetSet(proximity_of(rulebook, deal.players), deal.targets, deal.together, deal.apart)
        self.steps: list[MadeMove] = []
        self.opening: tuple[Forced, ...] = ()
        self.violation: Violation | None = None
        self.broke_copy_law = False
        """Whether it was one of the copy laws that broke, which are checked only on request."""
        self.referee: Referee | None = None
        self._applied = watch.meetings.latest if watch and isinstance(watch.meetings, Meetings) else set()
        self._ran = watch.steps.latest if watch and isinstance(watch.steps, Steps) else set()
        counts = (phase.count for phase in rulebook.model.phases if phase.count is not None)
        self._clocks = [self.targets.proximity.layout.store_cells[count][0] for count in counts]
        first = self._dealt(lambda forced: self._start(forced, watch), None)
        self.opening = first[0]
        if isinstance(first[1], Violation):
            self.violation = first[1]
        else:
            self.referee = Referee(first[1])
            self.violation = self.referee.check()

    @property
    def state(self) -> State:
        assert self.referee
        return self.referee.state

    @property
    def goes_on(self) -> bool:
        return self.violation is None and not self.state.is_over

    @property
    def clock(self) -> tuple[Datum, ...]:
        cells = position_of(self.state).cells
        return tuple([cells[cell] for cell in self._clocks])

    def attempt(self, index: int) -> Trial:
        """Tries a move on a copy."""
        self._applied.clear()
        self._ran.clear()
        forced, found = self._dealt(lambda forced: self._move(index, forced), self.state)
        if isinstance(found, Violation):
            return Trial(self.state, index, forced, found)
        return Trial(found, index, forced, None, frozenset(self._applied), frozenset(self._ran))

    def take(self, trial: Trial, choice: Choice) -> None:
        assert self.referee
        seat = self.state.player or 0
        made = MadeMove(seat, self.clock, choice, trial.option, trial.forced, self.state, trial.hooks, trial.ran)
        self.steps.append(made)
        self.referee.state = trial.state
        self.violation = trial.violation or self.referee.check()

    def _aside(self) -> State:
        """A copy to check laws on. What is played from it stays out of the coverage, and is not compiled anew.

        Its history has kept the invariants, which would be most of the cost of replaying it.
        """
        executor = executor_of(state := self.state.copy())
        root, executor.watch, executor.position.measures = executor.root, Watch(), ()
        settings = evolve(root.settings, check_invariants=False)
        executor.root = evolve(root, rulebook=root.rulebook.interpreted(), settings=settings)
        return state

    def check_copy_laws(self, saves: bool = True) -> None:
        state = self._aside()
        self.violation = check_copy_laws(state, self.deal.seed, executor_of(state).root.rulebook, saves)
        self.broke_copy_law = self.violation is not None

    def compare_twins(self, steps: int = SAMPLE) -> TwinComparison:
        """Checks the play so far for leaks. Like a copy law, that is done only on request."""
        compared = compare_twins(self._aside(), seed=self.deal.seed, steps=steps)
        self.violation = compared.violation
        self.broke_copy_law = self.violation is not None
        return compared

    def branch(self, steps: int, effort: Effort) -> "Rollout":
        """A copy that has only the first so many steps. Nothing is replayed."""
        other = copy(self)
        other.effort, other.violation, other.broke_copy_law = effort, None, False
        other.go_to((self.steps[steps].before if steps < len(self.steps) else self.state, tuple(self.steps[:steps])))
        return other

    def snapshot(self) -> Snapshot:
        return self.state, tuple(self.steps)

    def go_to(self, snapshot: Snapshot) -> None:
        """Returns to a snapshot, which may be of an abandoned branch."""
        assert self.referee
        warnings, self.referee, self.steps = self.referee.warnings, Referee(snapshot[0]), list(snapshot[1])
        self.referee.warnings = warnings

    def _start(self, forced: tuple[Forced, ...], watch: Watch | None) -> State:
        self.effort.spent += _START
        return start_deal(self.deal, forced, self.effort.steps, watch)

    def _move(self, index: int, forced: tuple[Forced, ...]) -> State:
        self.effort.spent += 1
        play_index(state := self.state.copy(), index, forced)
        return state

    def _dealt(
        self, go: Callable[[tuple[Forced, ...]], State], before: State | None
    ) -> tuple[tuple[Forced, ...], State | Violation]:
        """Calls `go` with fair draws, and then with forced ones, which it keeps if they make more progress."""
        try:
            natural = go(())
        except RuleError as error:
            return (), violation_of(error)
        earlier = position_of(before) if before else self.targets.proximity.layout.start
        if not (wanted_draws := self.targets.wanted_draws(earlier, position_of(natural))):
            return (), natural
        try:
            steered = go(wanted_draws)
        except RuleError as error:
            return ((), natural) if error.kind == "forced-draw" else (wanted_draws, violation_of(error))
        position = position_of(steered)
        better = not position.forced and self.targets.score(position) > self.targets.score(position_of(natural))
        return (wanted_draws, steered) if better else ((), natural)


def start_deal(deal: Deal, forced: tuple[Forced, ...], steps: int | None = None, watch: Watch | None = None) -> State:
    """A new game whose set-up makes some given draws. It is always watched, so that the rules are compiled once."""
    return start_with_draws(root_of(deal, steps), forced, watch or Watch())


def root_of(deal: Deal, steps: int | None) -> Checkpoint:
    return opening(rulebook_of(deal.game), Settings(deal.players, deal.seed, False, True, steps), None, None)


def names_by_zone(game: Game, forced: tuple[Forced, ...]) -> dict[str, list[str]]:
    """The names of forced draws, by zone or die."""
    return {one.stream: draw_names(rulebook_of(game), one) for one in forced}
