"""Replays a game in the interpreter, and notes which text changed what, and which text read what."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, cast

from attrs import Factory, define

from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Datum, Observers
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.journal import Journal, Record
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Frame
from boardrules.errors import RuleError
from boardrules.play.executors import RETRY_ERRORS, Executor
from boardrules.play.inputs import Input
from boardrules.spans import Span
from boardrules.testing.blame.texts import RuleText, Stack, texts_of

Part: TypeAlias = tuple[str, int]
"""One `cell`, `place` or `piece` of a position."""
_DEEPEST = 40


class Write(NamedTuple):
    """One change to the position."""

    parts: frozenset[Part]
    stack: Stack
    move: int
    record: int
    """The journal's last record just after it."""
    values: tuple[Datum, Datum]
    """What the trace's `probe` gave before and after."""
    tick: int
    shown: Mapping[int, Observers]
    """The pieces that it let somebody see, and whom."""
    guards: Mapping[RuleText, set[Part]]
    """The trace's `guards` at that time."""


class _Noting(list[Any]):
    """A list of a position that notes which of its members are read."""

    def __init__(self, members: Iterable[Any], name: str, reads: set[Part]) -> None:
        super().__init__(members)
        self._name, self._reads = name, reads

    def __getitem__(self, at: Any) -> Any:
        self._reads.update((self._name, one) for one in (range(len(self))[at] if isinstance(at, slice) else (at,)))
        return super().__getitem__(at)


@define
class Trace:
    """A play on an executor that it takes over. `reads`, `steps` and `evaluated` go back to the last `forget`."""

    executor: Executor
    probe: Callable[[Interpreter], Datum] | None = None
    """A value to work out around each change."""
    records: list[Record] = Factory(list)
    writes: list[Write] = Factory(list)
    reads: set[Part] = Factory(set)
    steps: Counter[tuple[int, int]] = Factory(Counter)
    evaluated: list[RuleText] = Factory(list)
    """The values and conditions that were worked out, and the modifiers that applied."""
    stacks: dict[Span, tuple[Stack, int]] = Factory(dict)
    """For each line, what was running when it last ran, and the record that it was a part of."""
    failing: list[RuleText] = Factory(list)
    """The expressions that a fault arose in, innermost first."""
    secrets: list[tuple[RuleText, Observers]] = Factory(list)
    """The expressions of the last instruction that read something hidden, and from whom, innermost first."""
    guards: dict[RuleText, set[Part]] = Factory(dict)
    """What the `if` of each action read, when it was last worked out."""
    known: list[tuple[int, int]] = Factory(list)
    """Each seat and piece of which a `knows` has held since the last `forget`."""
    tick: int = 0
    """How many instructions have run."""
    last_run: dict[int, int] = Factory(dict)
    """For each routine, the tick of its last instruction."""
    phase_ends: list[tuple[int, int]] = Factory(list)
    """Each phase that has ended, with the tick. One whose invariant broke has not."""
    move: int = 0
    machine: "Tracer | None" = None

    def __attrs_post_init__(self) -> None:
        position = self.executor.position
        position.cells = _Noting(position.cells, "cell", self.reads)
        position.piles = _Noting(position.piles, "place", self.reads)
        position.where = cast(Any, _Noting(position.where, "piece", self.reads))

    def forget(self) -> None:
        self.reads.clear()
        self.steps.clear()
        self.evaluated.clear()
        self.known.clear()

    def take(self, one: Input | None) -> bool:
        """Takes an input, or with `None` begins. After a fault it returns `False`, and `machine` stays at the fault."""
        self.move += 1
        self.machine = machine = Tracer(self)
        try:
            if one:
                self.executor.take(one, machine)
            else:
                self.executor.begin(machine)
        except RuleError:
            return False
        return True

    def chain(self, record: int) -> list[Record]:
        """A record after those that it is a part of, from the start of its turn or phase."""
        found = list[Record]()
        while record != NOTHING and (not found or found[-1].kind not in ("phase", "turn")):
            found.append(self.records[record])
            record = found[-1].cause if found[-1].cause < record else NOTHING
        return found[::-1]


class Tracer(Interpreter):
    """Plays one input for a `Trace`."""

    def __init__(self, trace: Trace) -> None:
        executor, settings = trace.executor, trace.executor.root.settings
        super().__init__(executor.program, executor.root.rulebook.layouts[settings.players], executor.position)
        self.budget, self.checking = settings.budget or self.budget, settings.check_invariants
        self.journal = Journal(trace.records)
        self._trace, self._texts = trace, texts_of(executor.root.rulebook)

    @property
    def stack(self) -> Stack:
        return tuple([(frame.index, frame.pc) for frame in self.frames[-_DEEPEST:]])

    def evaluate(self, expr: c.Expr, values: list[Datum]) -> Datum:
        text = self._texts.expressions.get(id(expr))
        value = super().evaluate(expr, values) if text is None else self._evaluate_text(text, expr, values)
        if value and isinstance(expr, c.Op) and expr.name == "knows":
            seat, piece = (self.evaluate(arg, values) for arg in expr.args)
            self._trace.known.append((seat, piece))
        return value

    def _evaluate_text(self, text: RuleText, expr: c.Expr, values: list[Datum]) -> Datum:
        trace, hidden, self.hidden_from = self._trace, self.hidden_from, 0
        earlier = set(trace.reads) if text.key == "if" else None
        if earlier is not None:
            trace.reads.clear()
        if text.hook is None or expr is self.program.hooks[text.hook].value:
            trace.evaluated.append(text)
        try:
            return super().evaluate(expr, values)
        except RETRY_ERRORS:
            trace.failing.append(text)
            raise
        finally:
            trace.secrets += [(text, self.hidden_from)] * bool(self.hidden_from)
            self.hidden_from |= hidden
            if earlier is not None:
                trace.guards[text] = set(trace.reads)
                trace.reads |= earlier

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        trace, position, instruction = self._trace, self.position, frame.routine.code[frame.pc]
        trace.steps[frame.index, frame.pc] += 1
        trace.last_run[frame.index] = trace.tick = trace.tick + 1
        trace.failing, trace.secrets = [], []
        if not frame.routine.standard:
            trace.stacks[instruction.span] = self.stack, frame.cause
        if not isinstance(instruction, c.Apply | c.Install):
            return super()._step(frame, insist)
        stack, before, seen, value = self.stack, self._parts(), dict(position.seen), self._probed()
        decision = super()._step(frame, insist)
        if isinstance(instruction, c.Apply) and instruction.name == "phase ends":
            trace.phase_ends.append((self.evaluate(instruction.args[0], frame.values), trace.tick))
        shown = {piece: who & ~seen.get(piece, 0) for piece, who in position.seen.items() if who != seen.get(piece)}
        parts = {("piece", piece) for piece in shown}
        for name, old, new in zip(("cell", "place", "piece"), before, self._parts(), strict=True):
            if old != new:
                parts.update((name, at) for at, one in enumerate(old) if one != new[at])
        if parts or isinstance(instruction, c.Install):
            record, probed = len(trace.records) - 1, (value, self._probed())
            trace.writes.append(
                Write(frozenset(parts), stack, trace.move, record, probed, trace.tick, shown, {**trace.guards})
            )
        return decision

    def _parts(self) -> list[list[Datum]]:
        return [[*self.position.cells], [*self.position.piles], [*self.position.where]]

    def _probed(self) -> Datum:
        if self._trace.probe is None:
            return None
        try:
            return self._trace.probe(Interpreter(self.program, self.layout, self.position, resume=False))
        except RETRY_ERRORS:
            return None
