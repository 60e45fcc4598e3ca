"""One line of legal play, whose deals favour a cast. The same deal and the same moves give the same line."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from attrs import define, evolve, frozen

from boardrules.engine.core.code import Ask, Offer
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.decisions import Option
from boardrules.engine.describe.snapshots import forced_name
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.machine import Watch
from boardrules.engine.state.position import Position
from boardrules.errors import RuleError
from boardrules.game import Game
from boardrules.play.history import Forced, Played, Settings, opening, replay
from boardrules.state import State
from boardrules.testing.laws import Referee, Violation, check_forks, violation_of
from boardrules.testing.search.targets import Cast, terrain_of


class Choice(NamedTuple):
    """A move in terms that carry over to another deal, where other copies lie in other places."""

    kind: tuple[int, int, int]
    """The routine and the instruction that ask, and which of their offers it is."""
    args: tuple[Datum, ...] = ()
    designs: tuple[int, ...] = ()
    """Those of the pieces that it names."""


def choices(state: State) -> list[Choice]:
    """One for each legal move, in the same order."""
    play = state._executor
    routine, pc = play.position.stack[-1][:2]
    asking = play.program.routines[routine].code[pc]
    keys = [key.key if isinstance(key, Option) else key for key in play.keys]
    if not isinstance(asking, Ask):
        return [Choice((routine, pc, NOTHING if key is None else index)) for index, key in enumerate(keys)]
    return [
        Choice((routine, pc, NOTHING))
        if key is None
        else _filled((routine, pc, key[0]), asking.offers[key[0]], key[1], play.position, state)
        for key in keys
    ]


def _filled(kind: tuple[int, int, int], offer: Offer, values: Datum, position: Position, state: State) -> Choice:
    args, designs = [], []
    for parameter, value in zip(offer.parameters, values, strict=True):
        if parameter.type.kind is Kind.PIECE and value >= 0:
            designs.append(value := position.design[value])
        elif parameter.type.kind is Kind.ABILITY and value >= 0:
            value, holder = ability_parts(value)
            if not state._executor.program.model.clauses[value].of_slot:
                designs.append(position.design[holder])
        args.append(value)
    return Choice(kind, tuple(args), tuple(designs))


def quietest(offered: list[Choice], spared: frozenset[int]) -> int:
    """The move that does least. Those that name nothing tend to pass or decline, and the last of them most so."""
    bare = [index for index, choice in enumerate(offered) if not choice.args]
    if bare:
        return bare[-1]
    return next((index for index, choice in enumerate(offered) if spared.isdisjoint(choice.designs)), 0)


_START = 10
"""The work of setting a game up, in moves."""


@frozen
class Deal:
    """All that decides a play, apart from its moves."""

    game: Game
    players: int
    seed: int
    cast: tuple[int, ...] = ()
    together: bool = True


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


class Step(NamedTuple):
    """A move that was made. `clock` has the count of each phase that repeats."""

    seat: int
    clock: tuple[Datum, ...] | None
    choice: Choice
    option: int
    forced: tuple[Forced, ...]
    before: State


Mark = tuple[State, tuple[Step, ...]]


class Trial(NamedTuple):
    """Where a move would lead. After a violation, the state is that before the move."""

    state: State
    option: int
    forced: tuple[Forced, ...] = ()
    violation: Violation | None = None


class Line:
    """It is played under the cheap laws, and ends at the first that breaks."""

    def __init__(self, deal: Deal, effort: Effort, watch: Watch | None = None) -> None:
        rulebook = deal.game._rulebook
        self.deal, self.effort = deal, effort
        self.cast = Cast(terrain_of(rulebook, deal.players), deal.cast, deal.together)
        self.steps: list[Step] = []
        self.opening: tuple[Forced, ...] = ()
        self.violation: Violation | None = None
        self.forked = False
        """Whether it was one of the dear laws that broke, which are checked only on request."""
        self.referee: Referee | None = None
        counts = (phase.count for phase in rulebook.model.phases if phase.count is not None)
        self._clocks = [self.cast.terrain.layout.store_cells[count][0] for count in counts]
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
        cells = self.state._executor.position.cells
        return tuple([cells[cell] for cell in self._clocks])

    def attempt(self, index: int) -> Trial:
        """Tries a move on a copy."""
        forced, found = self._dealt(lambda forced: self._move(index, forced), self.state)
        return Trial(self.state, index, forced, found) if isinstance(found, Violation) else Trial(found, index, forced)

    def take(self, trial: Trial, choice: Choice) -> None:
        assert self.referee
        self.steps.append(Step(self.state.player or 0, self.clock, choice, trial.option, trial.forced, self.state))
        self.referee.state = trial.state
        self.violation = trial.violation or self.referee.check()

    def check_forks(self) -> None:
        state = self.state.copy()
        state._executor.watch = None
        self.violation = check_forks(state, self.deal.seed)
        self.forked = self.violation is not None

    def branch(self, steps: int, effort: Effort) -> "Line":
        """Another line that has only its first so many steps, at no cost."""
        other = copy(self)
        other.effort, other.violation, other.forked = effort, None, False
        other.go_to((self.steps[steps].before if steps < len(self.steps) else self.state, tuple(self.steps[:steps])))
        return other

    def mark(self) -> Mark:
        return self.state, tuple(self.steps)

    def go_to(self, mark: Mark) -> None:
        """Goes back, or across to another line that was tried."""
        assert self.referee
        warnings, self.referee, self.steps = self.referee.warnings, Referee(mark[0]), list(mark[1])
        self.referee.warnings = warnings

    def _start(self, forced: tuple[Forced, ...], watch: Watch | None) -> State:
        self.effort.spent += _START
        return started(self.deal, forced, self.effort.steps, watch)

    def _move(self, index: int, forced: tuple[Forced, ...]) -> State:
        self.effort.spent += 1
        return moved(self.state.copy(), index, forced)

    def _dealt(
        self, go: Callable[[tuple[Forced, ...]], State], before: State | None
    ) -> tuple[tuple[Forced, ...], State | Violation]:
        """Goes on as chance has it, and then again with other draws if those could serve the cast better."""
        try:
            natural = go(())
        except RuleError as error:
            return (), violation_of(error)
        earlier = before._executor.position if before else self.cast.terrain.layout.start
        if not (wishes := self.cast.wishes(earlier, natural._executor.position)):
            return (), natural
        try:
            stacked = go(wishes)
        except RuleError as error:
            return ((), natural) if "was forced as the next draw" in str(error) else (wishes, violation_of(error))
        position = stacked._executor.position
        better = not position.forced and self.cast.standing(position) > self.cast.standing(natural._executor.position)
        return (wishes, stacked) if better else ((), natural)


def started(deal: Deal, forced: tuple[Forced, ...], steps: int | None = None, watch: Watch | None = None) -> State:
    """A new game whose set-up makes some given draws."""
    rulebook = deal.game._rulebook
    root = opening(rulebook, Settings(deal.players, deal.seed, False, True, steps), None, None)
    if forced:
        root.position.forced = tuple((one.stream, value) for one in forced for value in one.values)
        draws = [{"force": stream, "names": names} for stream, names in named(deal.game, forced).items()]
        root = evolve(root, saved_as={**(root.saved_as or {}), "draws": draws})
    return State(replay(root, (), watch))


def moved(state: State, index: int, forced: tuple[Forced, ...]) -> State:
    for one in forced:
        state._take(one)
    state._take(Played(index, state.player or 0))
    return state


def named(game: Game, forced: tuple[Forced, ...]) -> dict[str, list[str]]:
    model = game._rulebook.model
    return {one.stream: [str(forced_name(model, one.stream, value)) for value in one.values] for one in forced}
