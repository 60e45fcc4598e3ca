"""Replays a finished game, to see who could play what, who did, and where the points came from."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from boardrules.engine.core.code import THIS, Ask, Asking, Mention, Role, Routine
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import Option
from boardrules.engine.describe.journal import Journal
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Fault, Frame, Machine
from boardrules.engine.state.position import CHANCE
from boardrules.events import EventKind
from boardrules.internals import executor_of, inputs_of
from boardrules.play.executors import new_executor
from boardrules.play.inputs import Played
from boardrules.spans import Span
from boardrules.state import State

_COUNTED = ("raised", "lowered", "stored")
_CHANGES = (*_COUNTED, "moved", "poured", "eliminated", "shown")
_CAUSES = (Role.ACTION, Role.PHASE, Role.HOOK, Role.REPLACEMENT)
_START = ("rule", "the start")

Source = tuple[str, str]
"""`card` or `rule`, and its name."""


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
    executor, recorder = new_executor(root), _Recorder(state.players)
    machine = executor.machine()
    recorder.credit(machine, _START)
    executor.begin(recorder.attached_to(machine))
    for one in inputs_of(state):
        machine = executor.prepare(one)
        if isinstance(one, Played) and executor.decision:
            recorder.decide(machine, one, executor.decision.options)
            # With a journal, answering would put every legal move into words.
            machine.answer(executor.decision, one.option)
            recorder.after_answer(machine)
            executor.decision = recorder.attached_to(machine).run()
        else:
            executor.take(one, recorder.attached_to(machine))
    recorder.credit(machine, recorder.pending or ("rule", "the end"))
    return recorder.seats


def _pieces(option: Option) -> Iterator[int]:
    shown = (part for part in option.words if isinstance(part, Shown))
    return (part.value for part in shown if part.type.kind is Kind.PIECE and part.value != NOTHING)


def _holder(frame: Frame) -> int:
    this = frame.routine.this
    return frame.values[THIS] if this and this.kind is Kind.PIECE else NOTHING


def _source(machine: Machine) -> Source:
    """The nearest card whose text is running, or else the nearest action, hook or phase."""
    for frame in reversed(machine.frames):
        routine = frame.routine
        if (piece := _holder(frame)) != NOTHING:
            return "card", machine.design(piece).name
        if routine.role is Role.ABILITY:
            return "rule", machine.layout.places[frame.values[THIS]].label
        if routine.role in _CAUSES:
            return "rule", _title(routine)
    return _START


def _title(routine: Routine) -> str:
    """A routine's name with its slots, as in `gain <n>`."""
    slots = any(isinstance(part, Mention) for part in routine.label)
    words = (
        part if isinstance(part, str) else f"<{part.name}>" if isinstance(part, Mention) else part.several
        for part in routine.label
    )
    return "".join(words) if slots else routine.name


def _on_show(machine: Machine, place: int) -> bool:
    """Whether everyone sees a place, and it is not a pile."""
    spot = machine.layout.places[place]
    return place != BOX and spot.watchers == machine.layout.everyone and machine.model.zones[spot.zone].kind != "pile"


class _Recorder(Journal):
    """A journal that records each seat's activity and points, and makes no events."""

    def __init__(self, players: int) -> None:
        super().__init__([])
        self.seats = [Activity() for _ in range(players)]
        self.pending: Source | None = None
        """What is to be credited once the change that was last noted has been made."""
        self._scores = [0] * players
        self._picked: set[tuple[int, int]] = set()
        """Each seat and design that a move of this turn has named, or the sealed move before it."""
        self._sealed: set[tuple[int, int]] = set()
        self._reach: dict[int, list[int]] = {}

    def attached_to(self, machine: Interpreter) -> Interpreter:
        machine.journal, machine.checking = self, False
        return machine

    def decide(self, machine: Machine, made: Played, options: Sequence[Option]) -> None:
        if made.player == CHANCE:
            return
        seat, design, frame = made.player, machine.position.design, machine.frames[-1]
        activity, asked = self.seats[seat], frame.routine.code[frame.pc]
        activity.available.update(
            design[piece] for place in self._near(machine, seat) for piece in machine.contents(place)
        )
        activity.available.update(design[piece] for option in options for piece in _pieces(option))
        chosen = {design[piece] for piece in _pieces(options[made.option])}
        mode = asked.mode if isinstance(asked, Ask) else Asking.EFFECT
        (self._sealed if mode is Asking.SEAL else self._picked).update((seat, one) for one in chosen)
        activity.picked |= chosen
        if mode is not Asking.EFFECT:
            activity.named |= chosen

    def _near(self, machine: Machine, seat: int) -> list[int]:
        """The places of its own that a seat sees, and the shared ones on show."""
        if seat not in self._reach:
            self._reach[seat] = [
                place
                for place, spot in enumerate(machine.layout.places)
                if spot.whole == place
                and spot.watchers >> seat & 1
                and (spot.seat == seat or (spot.seat == NOTHING and _on_show(machine, place)))
            ]
        return self._reach[seat]

    def after_answer(self, machine: Machine) -> None:
        """Accepting an optional hook starts it at once."""
        if machine.frames and machine.frames[-1].pc == 0:
            self._ran(machine, _holder(machine.frames[-1]), machine.seat)

    def note(
        self,
        machine: Machine,
        name: str,
        *words: str | Shown,
        audience: int = -1,
        seat: int | None = None,
        source: Span | None = None,
        kind: EventKind = "event",
        **_: object,
    ) -> int:
        change, first = kind == "event" and name in _CHANGES, words[0] if words else ""
        # A counter is noted after it changes, and a piece before it moves.
        if change and name in _COUNTED:
            self.credit(machine, _source(machine))
        elif self.pending:
            self.credit(machine, self.pending)
        if kind in ("turn", "phase"):
            self._picked.clear()
        elif change and name == "moved" and isinstance(first, Shown) and isinstance(words[-1], Shown):
            self._moved(machine, first.value, words[-1].value)
        elif change and name not in _COUNTED:
            self.pending = _source(machine)
        elif name in ("triggered", "hooked") and isinstance(first, Shown) and first.type.kind is Kind.PIECE:
            self._ran(machine, first.value, machine.seat if seat is None else seat)
        return NOTHING

    def _moved(self, machine: Machine, design: int, place: int) -> None:
        self.pending = "card", machine.model.designs[design].name
        if _on_show(machine, place):
            chosen = (machine.seat, design) in self._picked or (machine.seat, design) in self._sealed
            self._sealed.discard((machine.seat, design))
            seat = machine.seat if chosen else machine.layout.places[place].seat
            if 0 <= seat < len(self.seats):
                self.seats[seat].laid.add(design)

    def _ran(self, machine: Machine, piece: int, seat: int) -> None:
        """Counts a piece whose text ran as used by a seat, unless it is another seat's and only affects this one."""
        if piece == NOTHING or not 0 <= seat < len(self.seats):
            return
        design, owner = machine.position.design[piece], machine.controller(piece)
        unclaimed = owner == NOTHING and not any(design in activity.laid for activity in self.seats)
        if owner == seat or unclaimed or (seat, design) in self._picked:
            self.seats[seat].used.add(design)

    def credit(self, machine: Machine, source: Source) -> None:
        """Credits a source with each change of score since the last call."""
        self.pending, formula, kept = None, machine.model.score, (machine.hidden_from, machine.evaluations)
        for seat, activity in enumerate(self.seats) if formula is not None else ():
            assert formula is not None
            try:
                score = int(machine.use(formula, seat))
            except Fault:
                # A score need only make sense at the end.
                continue
            if score != self._scores[seat]:
                activity.points[source] += score - self._scores[seat]
                self._scores[seat] = score
        machine.hidden_from, machine.evaluations = kept
