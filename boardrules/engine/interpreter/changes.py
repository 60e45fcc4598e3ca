"""The primitive changes. Each takes the machine and its arguments, and returns what it achieved."""

from collections.abc import Callable

from boardrules.engine.core import types as t
from boardrules.engine.core.model import ELIMINATED, NEXT_TURNS, Holding
from boardrules.engine.core.program import SETTLING
from boardrules.engine.core.types import NOTHING, Datum, Observers
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter import choices, elimination, movement, simultaneous
from boardrules.engine.interpreter.operations import checked
from boardrules.engine.interpreter.operations.players import rotation_cells
from boardrules.engine.interpreter.telling import tell
from boardrules.engine.state import hints, knowledge, known_sets, references, teams
from boardrules.engine.state.machine import BrokenInvariant, Machine, supply
from boardrules.engine.state.position import Goal
from boardrules.events import Detail


def check_invariants(machine: Machine, phase: int | None) -> None:
    """Those for the end of a phase, or with `None`, those for every decision. Each must hold for every seat."""
    for invariant in machine.model.invariants:
        for seat in range(machine.layout.seats) if invariant.phase == phase and not invariant.never else ():
            if not machine.use(invariant.holds, seat):
                raise BrokenInvariant(invariant, seat)
    if phase is None and any(invariant.never for invariant in machine.model.invariants):
        _compare_measures(machine)


def _compare_measures(machine: Machine) -> None:
    """Checks the invariants that compare a number with what it was at the decision before."""
    position, seats = machine.position, range(machine.layout.seats)
    phases = {None, *(machine.program.routines[frame.routine].phase for frame in position.stack)}
    checks = [(invariant, seat) for invariant in machine.model.invariants if invariant.never for seat in seats]
    now = tuple(machine.use(one.holds, seat) if one.during in phases else None for one, seat in checks)
    for (invariant, seat), before, after in zip(checks, position.measures, now, strict=False):
        if before is not None and after is not None and (after - before) * invariant.never > 0:
            raise BrokenInvariant(invariant, seat)
    position.measures = now


def _forbid(machine: Machine, invariant: int) -> int:
    if machine.checking:
        raise BrokenInvariant(machine.model.invariants[invariant], max(machine.seat, 0))
    return 1


def _audience(machine: Machine, cell: int) -> Observers:
    about = machine.layout.cells[cell]
    if machine.model.stores[about.store].internal:
        return 0
    hidden = about.holding is Holding.PIECE and machine.is_loose(about.holder)
    return about.watchers & machine.knowers(about.holder) if hidden else about.watchers


def bounded(machine: Machine, cell: int, wanted: int) -> int:
    low, high, limited = machine.layout.bounds[machine.layout.cells[cell].store]
    if limited is not None:
        high = min(high, machine.position.cells[cell] + supply(machine, cell))
    return checked(max(low, min(high, wanted)))


def _add(machine: Machine, cell: int, amount: int) -> int:
    before: int = machine.position.cells[cell]
    after = bounded(machine, cell, before + amount)
    machine.position.cells[cell] = after
    if machine.journal and after != before:
        name, way = ("raised", " rises by ") if after > before else ("lowered", " falls by ")
        by, to = Shown(abs(after - before), t.NUMBER, "by"), Shown(after, t.NUMBER, "to")
        machine.journal.note(
            machine, name, Shown(cell, t.COUNTER), way, by, " to ", to, audience=_audience(machine, cell)
        )
    return after - before


def _store(machine: Machine, value: Datum, cell: int) -> int:
    changed = machine.position.cells[cell] != value
    _keep(machine, value, cell)
    store = machine.model.stores[machine.layout.cells[cell].store]
    if machine.journal and changed and not store.internal:
        words = (
            Shown(cell, t.COUNTER if store.counts else t.variable_of(store.type)),
            " becomes ",
            Shown(value, store.type, "to"),
        )
        machine.journal.note(machine, "stored", *words, audience=_audience(machine, cell))
    return 1


def show(machine: Machine, pieces: tuple[int, ...], audience: Observers) -> int:
    pieces = tuple(piece for piece in pieces if piece != NOTHING)
    news = [piece for piece in pieces if audience & ~machine.knowers(piece)]
    knowledge.note_shown(machine, pieces, audience)
    if machine.position.tracked:
        references.note_shown(machine, pieces)
    if machine.position.known_sets:
        known_sets.update(machine)
    if machine.position.hints:
        hints.update(machine)
    if machine.journal:
        seat = None if audience == machine.layout.everyone else audience.bit_length() - 1
        to = Detail("player", seat, "everyone" if seat is None else f"seat {seat}")
        for piece in news:
            words = (Shown(piece, t.PIECE), " in ", Shown(machine.position.where[piece], t.ZONE))
            machine.journal.note(machine, "shown", *words, f" is shown to {to.text}", extra={"to": to})
    return len(pieces)


def _name(machine: Machine, piece: int) -> int:
    """A piece that text asks for by name is no secret, unless a position is only being arranged."""
    if machine.position.goal is None:
        knowledge.note_shown(machine, (piece,), machine.layout.everyone)
    return 1


def _roll(machine: Machine, face: int, die: int) -> int:
    if machine.journal and die != NOTHING:
        shown = Shown(face, t.NUMBER, "face", ~machine.others if machine.in_secret else -1, "something in secret")
        machine.journal.note(machine, "rolled", Shown(die, t.DIE), " shows ", shown)
    return face


def _eliminate(machine: Machine, seat: int) -> int:
    if machine.is_eliminated(seat):
        return 0
    if machine.journal:
        machine.journal.note(machine, "eliminated", Shown(seat, t.PLAYER), " is eliminated")
    return _store(machine, 1, machine.layout.cell_of[ELIMINATED, Holding.PLAYER, seat])


def _sit_out(machine: Machine, seat: int) -> int:
    if not (found := rotation_cells(machine)):
        return 0
    cells, (order, position, _) = machine.position.cells, found
    cells[position] -= cells[order][: cells[position]].count(seat)
    cells[order] = tuple(other for other in cells[order] if other != seat)
    if machine.journal:
        machine.journal.note(machine, "sat out", Shown(seat, t.PLAYER), " sits out")
    return 1


def _queue_turn(machine: Machine, seat: int) -> int:
    machine.position.cells[machine.layout.store_cells[NEXT_TURNS][0]] += (seat,)
    return 1


def _keep(machine: Machine, value: Datum, cell: int) -> int:
    """Stores a value with no event, as a phase does its own book-keeping."""
    if cell in machine.layout.piece_variables:
        references.note_stored(machine, cell, value)
    machine.position.cells[cell] = value
    return 1


def _win(machine: Machine, seats: tuple[int, ...]) -> int:
    """Adds to the winners. Under a `whenever` more may follow, so they are announced when all have been tested."""
    seats = tuple(seat for seat in dict.fromkeys((*machine.position.winners, *seats)) if seat != NOTHING)
    seats = teams.with_partners(machine, seats)
    machine.position.winners = seats or (NOTHING,)
    if machine.journal and all(frame.routine.event != SETTLING for frame in machine.frames):
        machine.journal.note(machine, "won", "the game is won by ", Shown(seats, t.list_of(t.PLAYER), "players"))
    return 1


def _phase_starts(machine: Machine, phase: int) -> int:
    if machine.position.goal == Goal(phase, in_turn=False):
        machine.position.goal = None
        check_invariants(machine, None)
    return 1


def _phase_ends(machine: Machine, phase: int) -> int:
    if machine.checking and machine.position.goal is None:
        check_invariants(machine, phase)
    return 1


def _turn_starts(machine: Machine, phase: int) -> int:
    if machine.position.goal == Goal(phase, in_turn=True):
        machine.position.goal = None
    machine.position.former = ()
    if machine.position.seen:
        knowledge.stop_showing_anything(machine)
    for place in machine.layout.unordered.intersection(machine.position.ends):
        movement.mix(machine, place)
    if machine.position.tracked:
        references.drop_unheld(machine)
    if machine.at_turn_start and machine.position.goal is None:
        machine.at_turn_start(machine, phase)
    return 1


def _forget_sealed(machine: Machine) -> int:
    machine.position.sealed = ()
    return 1


CHANGES: dict[str, Callable[..., int]] = {
    "move": movement.move,
    "sink": movement.sink,
    "fix": movement.fix,
    "fix under": movement.fix_under,
    "shuffle": movement.shuffle,
    "pour": movement.pour,
    "rotate": movement.rotate,
    "add": _add,
    "store": _store,
    "set": lambda machine, cell, value: _store(machine, bounded(machine, cell, value), cell),
    "reveal": lambda machine, pieces: show(machine, pieces, machine.layout.everyone),
    "show": lambda machine, pieces, seat: show(machine, pieces, 1 << seat),
    "announce": lambda machine, pieces, designs: tell(machine, pieces, designs, machine.layout.everyone),
    "tell": lambda machine, pieces, designs, seat: tell(machine, pieces, designs, 1 << seat),
    "name": _name,
    "roll": _roll,
    "eliminate": _eliminate,
    "keep": _keep,
    "sit out": _sit_out,
    "pass over": elimination.pass_over,
    "queue turn": _queue_turn,
    "begin batch": simultaneous.begin,
    "release batch": simultaneous.release,
    "forbid": _forbid,
    "win": _win,
    "phase starts": _phase_starts,
    "phase ends": _phase_ends,
    "turn starts": _turn_starts,
    "unseal": choices.announce_sealed,
    "forget sealed": _forget_sealed,
}
