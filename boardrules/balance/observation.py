"""Replays a finished game, to see who could play what, who did, and where the points came from."""

from collections import Counter
from collections.abc import Iterator

from attrs import Factory, define

from boardrules.engine.core.code import THIS, Ask, Asking, Mention, Role, Routine
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import Option
from boardrules.engine.describe.journal import EventKind, Journal
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Fault, Frame, Table
from boardrules.engine.state.position import CHANCE
from boardrules.play.history import Play, Played
from boardrules.spans import Span
from boardrules.state import State

_COUNTED = ("raised", "lowered", "stored")
_CHANGES = (*_COUNTED, "moved", "poured", "eliminated", "shown")
_CAUSES = (Role.ACTION, Role.PHASE, Role.HOOK, Role.REPLACEMENT)
_START = ("rule", "the start")

Source = tuple[str, str]
"""`card` or `rule`, and its name."""


@define
class Deeds:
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


def observe(state: State) -> list[Deeds]:
    """The observer that a `Plan` needs for a balance report. It gives what each seat did."""
    root = state._play.root
    play, witness = Play(root, root.position.copy(), root.texts), _Witness(state.players)
    table = play.table()
    witness.settle(table, _START)
    play.begin(witness.following(table))
    for one in state._inputs():
        table = play.prepare(one)
        if isinstance(one, Played) and play.decision:
            witness.decide(table, one, play.decision.options)
            # With a journal, answering would put every legal move into words.
            table.answer(play.decision, one.option)
            witness.after_answer(table)
            play.decision = witness.following(table).run()
        else:
            play.take(one, witness.following(table))
    witness.settle(table, witness.pending or ("rule", "the end"))
    return witness.seats


def _pieces(option: Option) -> Iterator[int]:
    shown = (part for part in option.words if isinstance(part, Shown))
    return (part.value for part in shown if part.type.kind is Kind.PIECE and part.value != NOTHING)


def _holder(frame: Frame) -> int:
    this = frame.routine.this
    return frame.values[THIS] if this and this.kind is Kind.PIECE else NOTHING


def _source(table: Table) -> Source:
    """The nearest card whose text is running, or else the nearest action, hook or phase."""
    for frame in reversed(table.frames):
        routine = frame.routine
        if (piece := _holder(frame)) != NOTHING:
            return "card", table.design(piece).name
        if routine.role is Role.ABILITY:
            return "rule", table.layout.places[frame.values[THIS]].label
        if routine.role in _CAUSES:
            return "rule", _title(routine)
    return _START


def _title(routine: Routine) -> str:
    """An event's name leaves out its slots."""
    slots = any(isinstance(part, Mention) for part in routine.label)
    words = (
        part if isinstance(part, str) else f"<{part.name}>" if isinstance(part, Mention) else part.several
        for part in routine.label
    )
    return "".join(words) if slots else routine.name


def _on_show(table: Table, place: int) -> bool:
    spot = table.layout.places[place]
    return place != BOX and spot.watchers == table.layout.everyone and table.model.zones[spot.zone].kind != "pile"


class _Witness(Journal):
    """A journal that counts, and puts nothing into words."""

    def __init__(self, players: int) -> None:
        super().__init__([])
        self.seats = [Deeds() for _ in range(players)]
        self.pending: Source | None = None
        """What is to be credited once the change that was last noted has been made."""
        self._scores = [0] * players
        self._picked: set[tuple[int, int]] = set()
        """Each seat and design that a move of this turn has named, or the sealed move before it."""
        self._sealed: set[tuple[int, int]] = set()
        self._reach: dict[int, list[int]] = {}

    def following(self, table: Interpreter) -> Interpreter:
        table.journal, table.checking = self, False
        return table

    def decide(self, table: Table, made: Played, options: tuple[Option, ...]) -> None:
        if made.player == CHANCE:
            return
        seat, design, frame = made.player, table.position.design, table.frames[-1]
        deeds, asked = self.seats[seat], frame.routine.code[frame.pc]
        deeds.available.update(design[piece] for place in self._near(table, seat) for piece in table.contents(place))
        deeds.available.update(design[piece] for option in options for piece in _pieces(option))
        chosen = {design[piece] for piece in _pieces(options[made.option])}
        mode = asked.mode if isinstance(asked, Ask) else Asking.EFFECT
        (self._sealed if mode is Asking.SEAL else self._picked).update((seat, one) for one in chosen)
        deeds.picked |= chosen
        if mode is not Asking.EFFECT:
            deeds.named |= chosen

    def _near(self, table: Table, seat: int) -> list[int]:
        """The places of its own that a seat sees, and the shared ones on show."""
        if seat not in self._reach:
            self._reach[seat] = [
                place
                for place, spot in enumerate(table.layout.places)
                if spot.whole == place
                and spot.watchers >> seat & 1
                and (spot.seat == seat or (spot.seat == NOTHING and _on_show(table, place)))
            ]
        return self._reach[seat]

    def after_answer(self, table: Table) -> None:
        """Accepting an optional hook starts it at once."""
        if table.frames and table.frames[-1].pc == 0:
            self._ran(table, _holder(table.frames[-1]), table.seat)

    def note(
        self,
        table: Table,
        name: str,
        *words: str | Shown,
        audience: int = -1,
        seat: int | None = None,
        source: Span | None = None,
        kind: EventKind = "event",
    ) -> int:
        change, first = kind == "event" and name in _CHANGES, words[0] if words else ""
        # A counter is noted after it changes, and a piece before it moves.
        if change and name in _COUNTED:
            self.settle(table, _source(table))
        elif self.pending:
            self.settle(table, self.pending)
        if kind in ("turn", "phase"):
            self._picked.clear()
        elif change and name == "moved" and isinstance(first, Shown) and isinstance(words[-1], Shown):
            self._moved(table, first.value, words[-1].value)
        elif change and name not in _COUNTED:
            self.pending = _source(table)
        elif name in ("triggered", "hooked") and isinstance(first, Shown) and first.type.kind is Kind.PIECE:
            self._ran(table, first.value, table.seat if seat is None else seat)
        return NOTHING

    def _moved(self, table: Table, design: int, place: int) -> None:
        self.pending = "card", table.model.designs[design].name
        if _on_show(table, place):
            chosen = (table.seat, design) in self._picked or (table.seat, design) in self._sealed
            self._sealed.discard((table.seat, design))
            seat = table.seat if chosen else table.layout.places[place].seat
            if 0 <= seat < len(self.seats):
                self.seats[seat].laid.add(design)

    def _ran(self, table: Table, piece: int, seat: int) -> None:
        """A card that one seat has laid is not played again by each seat that it strikes."""
        if piece == NOTHING or not 0 <= seat < len(self.seats):
            return
        design, owner = table.position.design[piece], table.controller(piece)
        unclaimed = owner == NOTHING and not any(design in deeds.laid for deeds in self.seats)
        if owner == seat or unclaimed or (seat, design) in self._picked:
            self.seats[seat].used.add(design)

    def settle(self, table: Table, source: Source) -> None:
        """Credits a source with each change of score since the last time."""
        self.pending, formula, kept = None, table.model.score, (table.blind, table.labour)
        for seat, deeds in enumerate(self.seats) if formula is not None else ():
            assert formula is not None
            try:
                score = int(table.use(formula, seat))
            except Fault:
                # A score need only make sense at the end.
                continue
            if score != self._scores[seat]:
                deeds.points[source] += score - self._scores[seat]
                self._scores[seat] = score
        table.blind, table.labour = kept
