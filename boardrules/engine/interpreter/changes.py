"""The primitive changes. Each takes the table and its arguments, and returns what it achieved."""

from collections.abc import Callable

from boardrules.engine.core import types as t
from boardrules.engine.core.model import ELIMINATED, Holding
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter import choices, movement
from boardrules.engine.interpreter.operations import checked
from boardrules.engine.interpreter.operations.players import rotation_cells
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Fault, Table
from boardrules.engine.state.position import Goal
from boardrules.engine.state.supplies import supply


def check_invariants(table: Table, phase: int | None) -> None:
    """Those for the end of a phase, or with `None`, those for every decision. Each must hold for every seat."""
    for invariant in table.model.invariants:
        for seat in range(table.layout.seats) if invariant.phase == phase else ():
            if not table.use(invariant.holds, seat):
                raise Fault(f"the invariant `{invariant.name}` ({invariant.span}) does not hold for seat {seat}")


def _audience(table: Table, cell: int) -> int:
    about = table.layout.cells[cell]
    if table.model.stores[about.store].internal:
        return 0
    hidden = about.holding is Holding.PIECE and table.is_loose(about.holder)
    return about.watchers & table.knowers(about.holder) if hidden else about.watchers


def bounded(table: Table, cell: int, wanted: int) -> int:
    low, high, limited = table.layout.bounds[table.layout.cells[cell].store]
    if limited is not None:
        high = min(high, table.position.cells[cell] + supply(table, cell))
    return checked(max(low, min(high, wanted)))


def _add(table: Table, cell: int, amount: int) -> int:
    before: int = table.position.cells[cell]
    after = bounded(table, cell, before + amount)
    table.position.cells[cell] = after
    if table.journal and after != before:
        way = " rises by " if after > before else " falls by "
        words = (
            Shown(cell, t.COUNTER),
            way,
            Shown(abs(after - before), t.NUMBER),
            " to ",
            Shown(after, t.NUMBER),
        )
        table.journal.note(table, "raised" if after > before else "lowered", *words, audience=_audience(table, cell))
    return after - before


def _store(table: Table, value: Datum, cell: int) -> int:
    changed = table.position.cells[cell] != value
    table.position.cells[cell] = value
    store = table.model.stores[table.layout.cells[cell].store]
    if table.journal and changed and not store.internal:
        words = (Shown(cell, t.COUNTER), " becomes ", Shown(value, store.type))
        table.journal.note(table, "stored", *words, audience=_audience(table, cell))
    return 1


def show(table: Table, pieces: tuple[int, ...], audience: int) -> int:
    pieces = tuple(piece for piece in pieces if piece != NOTHING)
    news = [piece for piece in pieces if audience & ~table.knowers(piece)]
    knowledge.note_shown(table, pieces, audience)
    whom = " to everyone" if audience == table.layout.everyone else f" to seat {audience.bit_length() - 1}"
    for piece in news:
        if table.journal:
            place = Shown(table.position.where[piece], t.ZONE)
            table.journal.note(table, "shown", Shown(piece, t.PIECE), " in ", place, f" is shown{whom}")
    return len(pieces)


def _name(table: Table, piece: int) -> int:
    """A piece that text asks for by name is no secret, unless a position is only being arranged."""
    if table.position.goal is None:
        knowledge.note_shown(table, (piece,), table.layout.everyone)
    return 1


def _roll(table: Table, face: int, die: int) -> int:
    if table.journal and die != NOTHING:
        table.journal.note(table, "rolled", Shown(die, t.DIE), " shows ", Shown(face, t.NUMBER))
    return face


def _eliminate(table: Table, seat: int) -> int:
    if table.journal and not table.is_eliminated(seat):
        table.journal.note(table, "eliminated", Shown(seat, t.PLAYER), " is eliminated")
    return _store(table, 1, table.layout.cell_of[ELIMINATED, Holding.PLAYER, seat])


def _sit_out(table: Table, seat: int) -> int:
    if not (found := rotation_cells(table)):
        return 0
    cells, (order, position, _) = table.position.cells, found
    cells[position] -= cells[order][: cells[position]].count(seat)
    cells[order] = tuple(other for other in cells[order] if other != seat)
    if table.journal:
        table.journal.note(table, "sat out", Shown(seat, t.PLAYER), " sits out")
    return 1


def _keep(table: Table, value: Datum, cell: int) -> int:
    """A phase notes its place, which is nobody's news."""
    table.position.cells[cell] = value
    return 1


def _win(table: Table, seats: tuple[int, ...]) -> int:
    table.position.winners = seats
    if table.journal:
        table.journal.note(table, "won", "the game is won by ", Shown(seats, t.list_of(t.PLAYER)))
    return 1


def _phase_starts(table: Table, phase: int) -> int:
    if table.position.goal == Goal(phase, in_turn=False):
        table.position.goal = None
        check_invariants(table, None)
    return 1


def _phase_ends(table: Table, phase: int) -> int:
    if table.checking and table.position.goal is None:
        check_invariants(table, phase)
    return 1


def _turn_starts(table: Table, phase: int) -> int:
    if table.position.goal == Goal(phase, in_turn=True):
        table.position.goal = None
    if table.position.seen:
        knowledge.stop_showing_anything(table)
    for place in table.layout.unordered.intersection(table.position.ends):
        movement.mix(table, place)
    if table.at_turn_start and table.position.goal is None:
        table.at_turn_start(table, phase)
    return 1


def _forget_sealed(table: Table) -> int:
    table.position.sealed = ()
    return 1


CHANGES: dict[str, Callable[..., int]] = {
    "move": movement.move,
    "sink": movement.sink,
    "fix": movement.fix,
    "shuffle": movement.shuffle,
    "pour": movement.pour,
    "rotate": movement.rotate,
    "add": _add,
    "store": _store,
    "set": lambda table, cell, value: _store(table, bounded(table, cell, value), cell),
    "reveal": lambda table, pieces: show(table, pieces, table.layout.everyone),
    "show": lambda table, pieces, seat: show(table, pieces, 1 << seat),
    "name": _name,
    "roll": _roll,
    "eliminate": _eliminate,
    "keep": _keep,
    "sit out": _sit_out,
    "win": _win,
    "phase starts": _phase_starts,
    "phase ends": _phase_ends,
    "turn starts": _turn_starts,
    "unseal": choices.announce_sealed,
    "forget sealed": _forget_sealed,
}
