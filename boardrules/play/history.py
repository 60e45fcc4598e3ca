"""A game is its root and the inputs since. Anything else about its past is replayed from those."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar

from attrs import define, field, frozen

from boardrules.engine.compiler.runner import Runner
from boardrules.engine.core.types import Datum
from boardrules.engine.describe import snapshots
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.journal import Event
from boardrules.engine.describe.narration import rule_error
from boardrules.engine.interpreter import choices
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.interpreter.results import Result, result
from boardrules.engine.state.machine import Fault, Machine, Watch
from boardrules.engine.state.position import CHANCE, WRITTEN, Goal, Position
from boardrules.errors import UsageError, quoted, suggest
from boardrules.play.rulebook import Rulebook, rule_text
from boardrules.rules.loader.nodes import plain

RETRY_ERRORS = (Fault, RecursionError)
_Machine = TypeVar("_Machine", bound=Interpreter)


class Played(NamedTuple):
    option: int
    player: int


class Ran(NamedTuple):
    text: str
    seat: int


class Forced(NamedTuple):
    stream: str
    values: tuple[int, ...]


Input: TypeAlias = Played | Ran | Forced
History: TypeAlias = "tuple[History, Input] | None"


def inputs(history: History, since: History = None) -> list[Input] | None:
    """The inputs after an earlier point, or `None` if the history never passed that point."""
    found = []
    while history is not since:
        if history is None:
            return None
        history, last = history
        found.append(last)
    return found[::-1]


def chained(some: Iterable[Input]) -> History:
    history: History = None
    for one in some:
        history = (history, one)
    return history


def whole_number(value: SupportsIndex, name: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise UsageError(f"`{name}` is a whole number, not {value!r}") from None
    if number.bit_length() > 1024:
        raise UsageError(f"`{name}` has more than 1,024 bits")
    return number


@frozen
class Settings:
    players: int
    seed: int
    manual_chance: bool
    check_invariants: bool
    budget: int | None

    @classmethod
    def checked(
        cls, rulebook: Rulebook, players: int, seed: int, manual: bool, check: bool, budget: int | None
    ) -> "Settings":
        model, players = rulebook.model, whole_number(players, "players")
        if players not in model.player_counts:
            counts = quoted(map(str, model.player_counts), most=30).replace("`", "")
            raise UsageError(f"{model.name} cannot be played by {players}: the player counts are {counts}")
        budget = None if budget is None else whole_number(budget, "budget")
        if budget is not None and budget < 1:
            raise UsageError(f"`budget` is a number of steps, not {budget}")
        return cls(players, whole_number(seed, "seed"), bool(manual), bool(check), budget)


class _Revisited(list[tuple[History, "Executor"]]):
    """The point of a game that was last looked back at. It is not worth pickling."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type["_Revisited"], tuple[()]]:
        return _Revisited, ()


@define(eq=False)
class Checkpoint:
    """Where a history starts: a new game, a saved position, or a resampled state."""

    rulebook: Rulebook
    settings: Settings
    position: Position
    texts: tuple[str, ...]
    saved_as: Mapping[str, Any] | None
    """How a save describes it. A resampled root, which is already at a decision, has no description."""
    earlier: "PriorLog | None" = field(default=None, repr=False)
    revisited: _Revisited = field(factory=_Revisited, repr=False)


class PriorLog:
    """The log that one seat had when a state was resampled for it. It is replayed only if it is read."""

    def __init__(self, seat: int, log: Callable[[], tuple[Event, ...]]) -> None:
        self.seat = seat
        self.log = cache(log)

    def __reduce__(self) -> tuple[type["PriorLog"], tuple[int, Callable[[], tuple[Event, ...]]]]:
        return PriorLog, (self.seat, partial(tuple, self.log()))


def _blank(rulebook: Rulebook, settings: Settings) -> Position:
    position = rulebook.beginning(settings.players).copy()
    position.seed = digest(str(settings.seed))
    return position


def _arranging(rulebook: Rulebook, settings: Settings, texts: tuple[str, ...]) -> Interpreter:
    """The texts may have hooks that hear the game itself, so it is started under them."""
    position = _blank(rulebook, settings)
    machine = Interpreter(rulebook.program(texts), rulebook.layouts[settings.players], position, resume=False)
    machine.start(machine.program.root)
    return machine


def opening(rulebook: Rulebook, settings: Settings, at: str | None, given: str | None) -> Checkpoint:
    described = {"at": at, "given": given}
    if at is None and given is None:
        return Checkpoint(rulebook, settings, _blank(rulebook, settings), (), described)
    texts = () if given is None else (rule_text(given),)
    machine = _arranging(rulebook, settings, texts)
    phases = [plain(phase.name) for phase in rulebook.model.phases]
    name = "game" if at is None else plain(str(at).partition("<")[0])
    if name not in phases:
        raise UsageError(f"no phase named `{at}`: {suggest(str(at), phases[1:])}")
    machine.position.goal = Goal(phases.index(name), in_turn=False)
    if given is not None:
        machine.start(len(machine.program.routines) - 1, seat=0)
    machine.pause()
    return Checkpoint(rulebook, settings, machine.position, texts, described)


def at_turn(rulebook: Rulebook, settings: Settings, turn: Mapping[str, Any]) -> Checkpoint:
    texts = tuple(turn["texts"])
    machine = _arranging(rulebook, settings, texts)
    snapshots.read(machine, turn["position"])
    machine.pause()
    return Checkpoint(rulebook, settings, machine.position, texts, turn)


class Executor:
    """A position with the decision that it waits for. It takes inputs, and changes in place."""

    __slots__ = (
        "_decision",
        "_runner",
        "at_turn_start",
        "keys",
        "player",
        "position",
        "program",
        "root",
        "texts",
        "watch",
    )

    def __init__(self, root: Checkpoint, position: Position, texts: tuple[str, ...]) -> None:
        self.root = root
        self.position = position
        self.texts = texts
        self.program = root.rulebook.program(texts)
        self.watch: Watch | None = None
        self.at_turn_start: Callable[[Machine, int], None] | None = None
        self.player: int | None = None
        self.keys: Sequence[Datum] = ()
        """One for each legal move."""
        self._decision: Decision | None = None
        self._runner: Runner | None = None

    def copy(self) -> "Executor":
        copy = Executor.__new__(Executor)
        copy.root = self.root
        copy.position = self.position.copy()
        copy.texts = self.texts
        copy.program = self.program
        copy.watch = self.watch
        copy.player = self.player
        copy.keys = self.keys
        copy._decision = self._decision
        copy._runner = copy.at_turn_start = None
        return copy

    @property
    def decision(self) -> Decision | None:
        """Compiled code finds only the keys of the moves, so the rest is worked out when it is wanted."""
        if self._decision is None and self.keys:
            self._decision = choices.decision_among(self.machine(), self.keys)
        return self._decision

    @decision.setter
    def decision(self, decision: Decision | None) -> None:
        self._decision = decision
        self.player, self.keys = (decision.player, decision.options) if decision else (None, ())

    def machine(self, interpreted: bool = False) -> Interpreter:
        """With `interpreted`, it is the reference interpreter, whatever the game was loaded for."""
        rulebook, settings = self.root.rulebook, self.root.settings
        if interpreted or not rulebook.compiled:
            return self._set(
                Interpreter(self.program, rulebook.layouts[settings.players], self.position, settings.manual_chance)
            )
        runner = self._new_runner()
        runner.resume()
        return runner

    def value_machine(self) -> Interpreter:
        """A machine that only works out values. It is quicker to get than `machine()`, as it may have no frames."""
        return self._new_runner() if self.root.rulebook.can_run_compiled(self.program) else self.machine()

    def _new_runner(self) -> Runner:
        settings = self.root.settings
        unit = self.root.rulebook.unit(self.program, settings.players, settings.manual_chance, self.watch is not None)
        return self._set(Runner(unit, self.program, self.position))

    def _set(self, machine: _Machine) -> _Machine:
        settings = self.root.settings
        machine.watch, machine.at_turn_start, machine.checking = (
            self.watch,
            self.at_turn_start,
            settings.check_invariants,
        )
        if settings.budget is not None:
            machine.budget = settings.budget
        return machine

    def begin(self, machine: Interpreter) -> None:
        with faults(machine):
            self.decision = machine.run() if self.root.saved_as else machine.pending()

    def prepare(self, one: Input, interpreted: bool = False) -> Interpreter:
        """The table on which to `take` an input."""
        if isinstance(one, Ran):
            self.program, self._runner = self.root.rulebook.program((*self.texts, one.text)), None
            self.texts += (one.text,)
        return self.machine(interpreted)

    def take(self, one: Input, machine: Interpreter) -> None:
        with faults(machine):
            if isinstance(one, Played):
                assert self.decision
                machine.answer(self.decision, one.option)
            elif isinstance(one, Ran):
                if machine.journal:
                    machine.journal.note(machine, "run", f"seat {one.seat} runs: {one.text}", audience=0, seat=one.seat)
                machine.start(len(self.program.routines) - 1, one.seat)
            else:
                self.position.forced += tuple((one.stream, value) for value in one.values)
                if self.player != CHANCE:
                    return
            self.decision = machine.run()

    def advance(self, one: Input | None) -> None:
        """Begins, or takes an input, in the quickest way. After one of `RETRY_ERRORS`, replay it with `interpreted`."""
        runner = self._runner
        if runner is None or runner.watch is not self.watch:
            runner = self._compiled_runner()
        link = self.position.paused
        if runner and type(one) is Played and link and link[0] is not WRITTEN:
            found = runner.run_compiled(self.keys[one[0]], 1)
        elif runner and self.position.goal is None and type(one) is Played:
            found = runner.answer_and_run_compiled(self.decision, one[0])
        elif runner and self.position.goal is None and one is None and self.root.saved_as:
            found = runner.run_compiled()
        else:
            return self.take(one, self.prepare(one)) if one else self.begin(self.machine())
        if isinstance(found, list):
            self.keys, self.player, self._decision = found, runner.player, None
        else:
            self.decision = found
        return None

    def _compiled_runner(self) -> Runner | None:
        """Frames that other compiled code has paused are written out for it."""
        runner = self._runner = self._new_runner() if self.root.rulebook.can_run_compiled(self.program) else None
        link = self.position.paused
        if runner and link and link[0] is not WRITTEN and link[0].unit is not runner.unit:
            self.position.stack = self.position.stack
        return runner

    def result(self) -> Result:
        machine = self._runner if self._runner and self._runner.watch is self.watch else self.machine()
        machine.evaluations = 0
        try:
            return result(machine)
        except RETRY_ERRORS:
            with faults(machine):
                raise


@contextmanager
def faults(machine: Interpreter) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise rule_error(machine, fault) from None
    except RecursionError:
        raise rule_error(machine, Fault("values are defined by each other too deeply")) from None


def replay(root: Checkpoint, some: Sequence[Input], watch: Watch | None = None, interpreted: bool = False) -> Executor:
    play = Executor(root, root.position.copy(), root.texts)
    play.watch = watch
    if interpreted:
        play.begin(play.machine(interpreted))
        for one in some:
            play.take(one, play.prepare(one, interpreted))
        return play
    try:
        play.advance(None)
        for step in some:
            play.advance(step)
    except RETRY_ERRORS:
        return replay(root, some, watch, interpreted=True)
    return play
