"""The primitive changes that move no piece. Each returns what it achieved."""

from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.runtime import hints, knowledge, movement, references, results
from boardrules.engine.kernel.runtime.lists import different
from boardrules.engine.kernel.runtime.operations.stores import supply
from boardrules.engine.kernel.runtime.state import forget_cover, is_eliminated, knowers, machine, position, set_cell
from boardrules.engine.kernel.runtime.tables import Rotation, cells, game
from boardrules.engine.kernel.subset import LEAST, MOST, inline
from boardrules.engine.state.machine import Fault


@inline
def _bounded(cell: int, wanted: int) -> int:
    about = cells[cell]
    high = min(about.high, position.cells[cell] + supply(cell)) if about.sharing else about.high
    return max(about.low, min(high, wanted))


def add(cell: int, amount: int) -> int:
    before: int = position.cells[cell]
    wanted = before + amount
    if (before ^ wanted) & (amount ^ wanted) < 0:
        if amount > 0 and cells[cell].high == MOST and not cells[cell].sharing:
            raise Fault("a number has grown past 64 bits")
        wanted = MOST if amount > 0 else LEAST
    after = _bounded(cell, wanted)
    set_cell(cell, after)
    return after - before


def set_counter(cell: int, value: int) -> int:
    set_cell(cell, _bounded(cell, value))
    return 1


@inline
def keep(value: Datum, cell: int) -> int:
    if cells[cell].names_piece:
        references.note_stored(cell, value)
    set_cell(cell, value)
    if cells[cell].piece != NOTHING:
        forget_cover()
    return 1


def _show(shown: Numbers, audience: Observers) -> int:
    shown = tuple(piece for piece in shown if piece != NOTHING)
    knowledge.note_shown(shown, audience)
    if game.has_tracking and position.tracked:
        references.note_shown(shown)
    movement.update_sets_and_hints()
    return len(shown)


def reveal(shown: Numbers) -> int:
    return _show(shown, game.everyone)


def show(shown: Numbers, seat: int) -> int:
    assert seat != NOTHING
    return _show(shown, 1 << seat)


def show_source(piece: int) -> None:
    """Nobody could check a hidden piece's text, so using it shows it."""
    if piece != NOTHING and knowers(piece) != game.everyone:
        reveal((piece,))


def announce(told: Numbers, asked: Numbers) -> int:
    return hints.tell(told, asked, game.everyone)


def tell(told: Numbers, asked: Numbers, seat: int) -> int:
    assert seat != NOTHING
    return hints.tell(told, asked, 1 << seat)


def name(piece: int) -> int:
    knowledge.note_shown((piece,), game.everyone)
    return 1


def roll(face: int, die: int) -> int:
    return face


def eliminate(seat: int) -> int:
    if is_eliminated(seat):
        return 0
    set_cell(game.eliminated_cells[seat], 1)
    return 1


def running_rotation() -> Rotation | None:
    """That of the nearest running phase that gives turns."""
    for rotation in game.rotations:
        if position.cells[rotation.turn] != 0:
            return rotation
    return None


def sit_out(seat: int) -> int:
    rotation = running_rotation()
    if rotation is None:
        return 0
    order: Numbers = position.cells[rotation.order]
    reached: int = position.cells[rotation.position]
    set_cell(rotation.position, reached - order[:reached].count(seat))
    set_cell(rotation.order, tuple(other for other in order if other != seat))
    return 1


def queue_turn(seat: int) -> int:
    waiting: Numbers = position.cells[game.next_turns_cell]
    set_cell(game.next_turns_cell, (*waiting, seat))
    return 1


def forbid(invariant: int) -> int:
    if machine.checking:
        raise Fault("an invariant forbids this")
    return 1


def win(seats: Numbers) -> int:
    seats = tuple(seat for seat in different(position.winners + seats) if seat != NOTHING)
    position.winners = (results.with_partners(seats) if game.has_teams else seats) or (NOTHING,)
    return 1


def phase_starts(phase: int) -> int:
    return 1


@inline
def phase_ends(phase: int) -> int:
    if machine.checking:
        game.check_invariants(phase)
    return 1


def turn_starts(phase: int) -> int:
    position.former = ()
    if position.shown:
        knowledge.stop_showing_anything()
    if machine.ordered_for_now:
        machine.ordered_for_now = False
        for place in game.unordered:
            if position.tops[place] | position.bottoms[place]:
                movement.mix(place, False)
    if game.has_tracking and position.tracked:
        references.drop_unheld()
    return 1


def unseal() -> int:
    return 1


def forget_sealed() -> int:
    position.sealed = ()
    return 1
