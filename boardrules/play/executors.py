"""What an executor is, and the two that there are: the reference interpreter, and compiled Python."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, Self, TypeVar

from boardrules.engine.compiler.machine import CompiledMachine
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.narration import note_run, rule_error
from boardrules.engine.interpreter import choices
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.interpreter.results import result
from boardrules.engine.state.machine import Fault, Machine, Watch
from boardrules.engine.state.position import CHANCE, WRITTEN, Position
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.inputs import Input, Played, Ran
from boardrules.results import Result

RETRY_ERRORS = (Fault, RecursionError)
"""What `Executor.advance` may raise without saying where in the rules. The interpreter can say, on a replay."""
_Machine = TypeVar("_Machine", bound=Interpreter)


class Executor(Protocol):
    """Plays one game: it holds a position and the decision that this waits for, and takes inputs in place.

    From the same checkpoint and inputs, every executor reaches the same position, with the same moves in the same
    order. After an error an executor is of no further use, and its history has to be replayed.
    """

    root: Checkpoint
    position: Position
    texts: tuple[str, ...]
    """The rule texts that have been run."""
    program: Program
    """The game's program, with a routine for each of those texts."""
    player: int | None
    """The seat that decides, `CHANCE`, or `None` at the end."""
    keys: Sequence[Datum]
    """One for each legal move. Only their number and order are the same in every executor."""
    watch: Watch | None
    """Where to record what play reaches, for coverage."""
    at_turn_start: Callable[[Machine, int], None] | None
    """Called with the phase, as each turn starts. Copies do not inherit it."""

    @property
    def decision(self) -> Decision | None:
        """The pending decision in full, which costs more than `player` and `keys`."""

    @decision.setter
    def decision(self, decision: Decision | None) -> None: ...

    def advance(self, one: Input | None) -> None:
        """Takes an input, or with `None` begins, and plays to the next decision in the quickest way.

        A fault in the rules raises `RuleError`, or one of `RETRY_ERRORS`.
        """

    def copy(self) -> Self:
        """An independent executor with the same future."""

    def result(self) -> Result:
        """The ranking as it stands."""

    def machine(self, interpreted: bool = False) -> Interpreter:
        """A machine on this position, with its frames. With `interpreted`, it uses no compiled code at all."""

    def value_machine(self) -> Interpreter:
        """A machine that only works out values. It is quicker to get than `machine()`, as it may have no frames."""

    def prepare(self, one: Input, interpreted: bool = False) -> Interpreter:
        """The machine on which to `take` an input. A caller can give it a journal first."""

    def take(self, one: Input, machine: Interpreter) -> None:
        """Like `advance(one)`, but an instruction at a time, so that the machine sees every event and every fault."""

    def begin(self, machine: Interpreter) -> None:
        """Like `advance(None)`, but an instruction at a time."""


class InterpretedExecutor:
    """Plays with the reference interpreter, which defines what the core means."""

    __slots__ = ("at_turn_start", "described", "keys", "player", "position", "program", "root", "texts", "watch")

    def __init__(self, root: Checkpoint, position: Position, texts: tuple[str, ...]) -> None:
        self.root = root
        self.position = position
        self.texts = texts
        self.program = root.rulebook.program(texts)
        self.watch: Watch | None = None
        self.at_turn_start: Callable[[Machine, int], None] | None = None
        self.player: int | None = None
        self.keys: Sequence[Datum] = ()
        self.described: Decision | None = None
        """The pending decision, unless only its `keys` have been worked out."""

    def copy(self) -> Self:
        copy = object.__new__(type(self))
        copy.root = self.root
        copy.position = self.position.copy()
        copy.texts = self.texts
        copy.program = self.program
        copy.watch = self.watch
        copy.at_turn_start = None
        copy.player = self.player
        copy.keys = self.keys
        copy.described = self.described
        return copy

    @property
    def decision(self) -> Decision | None:
        if self.described is None and self.keys:
            self.described = choices.decision_among(self.machine(), self.keys)
        return self.described

    @decision.setter
    def decision(self, decision: Decision | None) -> None:
        self.described = decision
        self.player, self.keys = (decision.player, decision.options) if decision else (None, ())

    def advance(self, one: Input | None) -> None:
        if one:
            self.take(one, self.prepare(one))
        else:
            self.begin(self.machine())

    def result(self) -> Result:
        return _result(self.machine())

    def machine(self, interpreted: bool = False) -> Interpreter:
        settings = self.root.settings
        layout = self.root.rulebook.layouts[settings.players]
        return self._configured(Interpreter(self.program, layout, self.position, settings.manual_chance))

    def value_machine(self) -> Interpreter:
        return self.machine()

    def _configured(self, machine: _Machine) -> _Machine:
        settings = self.root.settings
        machine.watch, machine.at_turn_start = self.watch, self.at_turn_start
        machine.checking = settings.check_invariants
        if settings.budget is not None:
            machine.budget = settings.budget
        return machine

    def begin(self, machine: Interpreter) -> None:
        with faults(machine):
            self.decision = machine.run() if self.root.saved_as else machine.pending()

    def prepare(self, one: Input, interpreted: bool = False) -> Interpreter:
        if isinstance(one, Ran):
            self.program = self.root.rulebook.program((*self.texts, one.text))
            self.texts += (one.text,)
        return self.machine(interpreted)

    def take(self, one: Input, machine: Interpreter) -> None:
        with faults(machine):
            if isinstance(one, Played):
                assert self.decision
                machine.answer(self.decision, one.option)
            elif isinstance(one, Ran):
                note_run(machine, one.seat, one.text)
                machine.start(len(self.program.routines) - 1, one.seat)
            else:
                self.position.forced += tuple((one.stream, value) for value in one.values)
                if self.player != CHANCE:
                    return
            self.decision = machine.run()


class CompiledExecutor(InterpretedExecutor):
    """Plays with generated Python. It interprets only `run`, `force`, and the arranging of a position."""

    __slots__ = ("compiled_machine",)

    def __init__(self, root: Checkpoint, position: Position, texts: tuple[str, ...]) -> None:
        super().__init__(root, position, texts)
        self.compiled_machine: CompiledMachine | None = None
        """It is kept from one move to the next, since making one costs as much as a move."""

    def copy(self) -> Self:
        copy = InterpretedExecutor.copy(self)
        copy.compiled_machine = None
        return copy

    def advance(self, one: Input | None) -> None:
        machine = self.compiled_machine
        if machine is None or machine.watch is not self.watch:
            machine = self.compiled_machine = self._machine_for_play()
        link = self.position.paused
        if machine and type(one) is Played and link and link[0] is not WRITTEN:
            found = machine.run_compiled(self.keys[one[0]], 1)
        elif machine and self.position.goal is None and type(one) is Played:
            found = machine.answer_and_run_compiled(self.decision, one[0])
        elif machine and self.position.goal is None and one is None and self.root.saved_as:
            found = machine.run_compiled()
        else:
            super().advance(one)
            return
        if isinstance(found, list):
            self.keys, self.player, self.described = found, machine.player, None
        else:
            self.decision = found

    def result(self) -> Result:
        machine = self.compiled_machine
        return _result(machine if machine and machine.watch is self.watch else self.machine())

    def machine(self, interpreted: bool = False) -> Interpreter:
        if interpreted:
            return super().machine()
        machine = self._frameless_machine()
        machine.resume()
        return machine

    def value_machine(self) -> Interpreter:
        return self.machine() if self.program.values_look_at_frames else self._frameless_machine()

    def prepare(self, one: Input, interpreted: bool = False) -> Interpreter:
        if isinstance(one, Ran):
            self.compiled_machine = None
        return super().prepare(one, interpreted)

    def _frameless_machine(self) -> CompiledMachine:
        settings = self.root.settings
        unit = self.root.rulebook.unit(self.program, settings.players, settings.manual_chance, self.watch is not None)
        return self._configured(CompiledMachine(unit, self.program, self.position))

    def _machine_for_play(self) -> CompiledMachine | None:
        """Compiled code keeps no frames for values to look at, so a game whose values do is interpreted."""
        if self.program.values_look_at_frames:
            return None
        machine, link = self._frameless_machine(), self.position.paused
        if link and link[0] is not WRITTEN and link[0].unit is not machine.unit:
            # Another unit's code paused these frames. Any code can go on from them once they are written out.
            self.position.stack = self.position.stack
        return machine


def new_executor(root: Checkpoint, position: Position | None = None, texts: tuple[str, ...] | None = None) -> Executor:
    """One of the kind that the game was loaded for, by default on a copy of the checkpoint. It has not begun."""
    kind = CompiledExecutor if root.rulebook.compiled else InterpretedExecutor
    return kind(root, position or root.position.copy(), root.texts if texts is None else texts)


def _result(machine: Interpreter) -> Result:
    machine.evaluations = 0
    try:
        return result(machine)
    except RETRY_ERRORS:
        # Entering `faults` is too slow for every game's end.
        with faults(machine):
            raise


@contextmanager
def faults(machine: Interpreter) -> Iterator[None]:
    """Turns a fault into a `RuleError` that says where in the rules the machine was."""
    try:
        yield
    except Fault as fault:
        raise rule_error(machine, fault) from None
    except RecursionError:
        raise rule_error(machine, Fault("values are defined by each other too deeply", "too-deep")) from None


def replay(root: Checkpoint, some: Sequence[Input], watch: Watch | None = None, interpreted: bool = False) -> Executor:
    """An executor that has begun at a checkpoint and taken some inputs."""
    play = new_executor(root)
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
