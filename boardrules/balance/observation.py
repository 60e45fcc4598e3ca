"""Replays a finished game, to see who could play what, who did, and where the points came from.

`kernel_observation.py` gathers the same as the kernel plays.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from attrs import Factory, define

from boardrules.balance.sources import CARD, END, RULE, RULES, SLOT, START, Cause, Source, source_names, subject_of
from boardrules.engine.core.code import SEAT, THIS, Apply, Ask, Asking, Role, Routine
from boardrules.engine.core.model import BOX, Model
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers
from boardrules.engine.describe.decisions import Decision, Option
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.engine.interpreter.hooks import First, Listener
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.kernel.runtime.probes import WATCHED_CHANGES
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Fault, Frame, Machine
from boardrules.engine.state.position import CHANCE, Identity
from boardrules.internals import executor_of, inputs_of
from boardrules.play.executors import InterpretedExecutor
from boardrules.play.inputs import Ran
from boardrules.state import State

if TYPE_CHECKING:
    from boardrules.simulation.batches import KernelObserver


@define
class Activity:
    """What one seat did in one game. Cards are indexes into `Game.pieces`."""

    available: set[int] = Factory(set)
    laid: set[int] = Factory(set)
    """It put them face up in a zone that is not a pile."""
    used: set[int] = Factory(set)
    """Their text ran for it."""
    named: set[int] = Factory(set)
    """An action of its turn named them."""
    picked: set[int] = Factory(set)
    """Any move of its named them, within an effect too."""
    points: Counter[Source] = Factory(Counter)


def observe(state: State) -> list[Activity]:
    """The observer that a `Plan` needs for a balance report. It gives what each seat did.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> state.play("bet")
    >>> state.play("pass")
    >>> [seat.points.total() for seat in observe(state)]
    [1, -1]
    """
    root = executor_of(state).root
    executor = InterpretedExecutor(root, root.position.copy(), root.texts)
    record = _Record(executor.machine())
    record.credit(executor.machine(), Cause(START))
    executor.begin(_Recording(executor, record))
    for one in inputs_of(state):
        if isinstance(one, Ran):
            executor.prepare(one)
        executor.take(one, _Recording(executor, record))
    record.credit(executor.machine(), Cause(END))
    names = source_names(root.rulebook, state.players, executor.texts)
    for seat, cause, points in record.points:
        record.seats[seat].points[names[cause]] += points
    return record.seats


@cache
def _in_kernel() -> "KernelObserver":
    from boardrules.balance.kernel_observation import ActivityObserver

    return ActivityObserver()


vars(observe)["in_kernel"] = _in_kernel


def on_show(model: Model, layout: Layout, place: int) -> bool:
    """Whether everyone sees a place, and it is not a pile."""
    spot = layout.places[place]
    return place != BOX and spot.watchers == layout.everyone and model.zones[spot.zone].kind != "pile"


def in_reach(model: Model, layout: Layout, seat: int) -> Numbers:
    """The places of its own that a seat sees, and the shared ones on show."""
    return tuple(
        place
        for place, spot in enumerate(layout.places)
        if spot.whole == place
        and spot.watchers >> seat & 1
        and (spot.seat == seat or (spot.seat == NOTHING and on_show(model, layout, place)))
    )


def is_on_piece(routine: Routine) -> bool:
    return routine.this is not None and routine.this.kind is Kind.PIECE


def _pieces(option: Option) -> list[int]:
    """Those that a move names. To accept a hook names the piece that it is on."""
    key = option.key.listener if isinstance(option.key, First) else option.key
    shown = (part.value for part in option.words if isinstance(part, Shown) and part.type.kind is Kind.PIECE)
    return [piece for piece in ([key.piece] if isinstance(key, Listener) else shown) if piece != NOTHING]


def _running_cause(machine: Machine) -> Cause:
    """The nearest card whose text is running, or else the nearest action, hook or phase."""
    for frame in reversed(machine.frames):
        routine = frame.routine
        if is_on_piece(routine) and frame.values[THIS] != NOTHING:
            return Cause(CARD, machine.position.design[frame.values[THIS]])
        if routine.role is Role.ABILITY:
            return Cause(SLOT, frame.values[THIS])
        if routine.role in RULES:
            subject = subject_of(routine)
            return Cause(RULE, frame.index, frame.values[subject.local] if subject else NOTHING)
    return Cause(START)


class _Record:
    def __init__(self, machine: Machine) -> None:
        players = range(machine.layout.players)
        self.seats = [Activity() for _ in players]
        self.points: list[tuple[int, Cause, int]] = []
        self._scores = [0 for _ in players]
        self._reach = [in_reach(machine.model, machine.layout, seat) for seat in players]
        self._picked: set[tuple[int, int]] = set()
        """Each seat and piece that a move of this turn has named."""
        self._sealed: set[tuple[int, int]] = set()

    def decided(self, machine: Machine, seat: int, options: Sequence[Option], index: int) -> None:
        design, frame = machine.position.design, machine.frames[-1]
        activity, asked = self.seats[seat], frame.routine.code[frame.pc]
        activity.available.update(design[piece] for place in self._reach[seat] for piece in machine.contents(place))
        activity.available.update(design[piece] for option in options for piece in _pieces(option))
        pieces = _pieces(options[index])
        chosen = {design[piece] for piece in pieces}
        mode = asked.mode if isinstance(asked, Ask) else Asking.EFFECT
        (self._sealed if mode is Asking.SEAL else self._picked).update((seat, piece) for piece in pieces)
        activity.picked |= chosen
        if mode is not Asking.EFFECT:
            activity.named |= chosen

    def entered(self, machine: Machine, frame: Frame) -> None:
        """A piece whose text runs is used by the seat that it runs for, unless it is another seat's."""
        seat, piece = frame.values[SEAT], frame.values[THIS]
        if frame.routine.role in (Role.PHASE, Role.TURN):
            self._picked.clear()
        elif is_on_piece(frame.routine) and piece != NOTHING and 0 <= seat < len(self.seats):
            design, owner = machine.position.design[piece], machine.controller(piece)
            unclaimed = owner == NOTHING and not any(design in activity.laid for activity in self.seats)
            if owner == seat or unclaimed or (seat, piece) in self._picked:
                self.seats[seat].used.add(design)

    def moved(self, machine: Machine, piece: int) -> None:
        design, place = machine.position.design[piece], machine.position.where[piece]
        if on_show(machine.model, machine.layout, place):
            chosen = (machine.seat, piece) in self._picked or (machine.seat, piece) in self._sealed
            self._sealed.discard((machine.seat, piece))
            seat = machine.seat if chosen else machine.layout.places[place].seat
            if 0 <= seat < len(self.seats):
                self.seats[seat].laid.add(design)
        self.credit(machine, Cause(CARD, design))

    def credit(self, machine: Machine, cause: Cause) -> None:
        """Credits a cause with each change of score since the last call."""
        if (formula := machine.model.score) is None:
            return
        kept = machine.hidden_from, machine.evaluations
        for seat, before in enumerate(self._scores):
            machine.evaluations = 0
            try:
                score = int(machine.use(formula, seat))
            except Fault:
                # A score need only make sense at the end.
                continue
            if score != before:
                self.points.append((seat, cause, score - before))
                self._scores[seat] = score
        machine.hidden_from, machine.evaluations = kept


class _Recording(Interpreter):
    """An interpreter that tells a record what the kernel would tell its probes."""

    def __init__(self, executor: InterpretedExecutor, record: _Record) -> None:
        root = executor.root
        layout = root.rulebook.layouts[root.settings.players]
        super().__init__(executor.program, layout, executor.position, root.settings.manual_chance)
        self._record, self.checking = record, False
        if root.settings.budget is not None:
            self.budget = root.settings.budget

    def answer(self, decision: Decision, index: int) -> None:
        if decision.player != CHANCE:
            self._record.decided(self, decision.player, decision.options, index)
        super().answer(decision, index)

    def _enter(self, index: int, values: list[Datum], identity: Identity = None) -> Frame:
        frame = super()._enter(index, values, identity)
        self._record.entered(self, frame)
        return frame

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        apply = frame.routine.code[frame.pc]
        if not (isinstance(apply, Apply) and apply.name in WATCHED_CHANGES):
            return super()._step(frame, insist)
        args = [self.evaluate(arg, frame.values) for arg in apply.args]
        achieved = CHANGES[apply.name](self, *args)
        if achieved and apply.name == "move":
            self._record.moved(self, args[0])
        elif achieved:
            self._record.credit(self, _running_cause(self))
        if apply.into is not None:
            frame.values[apply.into] = achieved
        frame.pc += 1
        return None
