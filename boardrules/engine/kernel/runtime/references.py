"""What each observer knows of the pieces that variables, lasting hooks and names in running text refer to."""

from collections.abc import Sequence

from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.runtime.lists import replaced
from boardrules.engine.kernel.runtime.secrets import hidden_from, lost_to, mark_secret, tracking
from boardrules.engine.kernel.runtime.state import (
    Lasting,
    Tracking,
    count_evaluations,
    design_back,
    is_loose,
    knowers,
    knows,
    pieces_in,
    position,
    top_frame,
)
from boardrules.engine.kernel.runtime.tables import MODIFY, PAYING, Reference, game, places
from boardrules.engine.state.position import TRACKED


def set_tracking(known: Tracking) -> None:
    position.tracked = (*(other for other in position.tracked if other.piece != known.piece), known)


def track(piece: int) -> None:
    if piece == NOTHING:
        return
    _, named, mixed, lost = tracking(piece) or Tracking(piece, 0, 0, 0)
    seeing, place = knowers(piece), position.where[piece]
    mixed &= ~seeing
    if place != BOX and is_loose(piece):
        mixed |= game.everyone ^ places[place].watchers
    set_tracking(Tracking(piece, named | seeing, mixed, lost & ~seeing))


def value_of(lasting: Lasting, reference: Reference) -> Datum:
    return lasting.this if reference.capture == NOTHING else lasting.captured[reference.capture]


def with_value(lasting: Lasting, capture: int, value: Datum) -> Lasting:
    if capture == NOTHING:
        return lasting._replace(this=value)
    return lasting._replace(captured=replaced(lasting.captured, capture, value))


def held() -> Numbers:
    found: list[int] = [position.cells[cell] for cell in game.piece_variables]
    for lasting in position.lasting:
        for reference in lasting.hook.references:
            found += pieces_in(value_of(lasting, reference))
    found += [use.piece for use in position.spent if use.hook.once != game.turn_event and tracking(use.piece)]
    return tuple(piece for piece in found if piece != NOTHING)


def unmarked() -> Numbers:
    """The pieces that only lasting triggers refer to."""
    others: list[int] = [position.cells[cell] for cell in game.piece_variables]
    others += [use.piece for use in position.spent if use.hook.once != game.turn_event]
    triggers: list[int] = []
    for lasting in position.lasting:
        for reference in lasting.hook.references:
            found = others if lasting.hook.point.stage in (MODIFY, PAYING) else triggers
            found += pieces_in(value_of(lasting, reference))
    return tuple(piece for piece in triggers if piece not in others)


def note_shown(shown: Numbers) -> None:
    untold = unmarked()
    for piece in shown:
        if tracking(piece) and piece not in untold:
            track(piece)


def drop_unheld() -> None:
    kept = held()
    position.tracked = tuple(known for known in position.tracked if known.piece in kept)


def note_stored(cell: int, piece: int) -> None:
    position.cells[cell] = NOTHING
    from_tracked = position.depth > 0 and any(secret.observers & TRACKED for secret in top_frame().secrets)
    if not from_tracked and piece not in held():
        position.tracked = tuple(known for known in position.tracked if known.piece != piece)
    track(piece)


def track_used(mixed: Numbers) -> None:
    for use in position.spent:
        if use.hook.once != game.turn_event and use.piece in mixed:
            track(use.piece)


def track_names(mixed: Numbers) -> None:
    track_used(mixed)
    count_evaluations(position.depth)
    for depth in range(position.depth):
        frame = position.frames[depth]
        for local in frame.routine.live_names[frame.pc]:
            for piece in pieces_in(frame.values[local]):
                if piece in mixed:
                    mark_secret(frame, local, hidden_from(frame, local) | TRACKED)
                    track(piece)


def note_moved(piece: int, origin: int, witnesses: Observers) -> None:
    back = design_back(piece)
    if any(design_back(other) == back for other in position.piles[origin] if other != piece):
        position.tracked = tuple(
            known._replace(lost=known.lost | known.mixed & ~witnesses)
            if known.piece == piece or (position.where[known.piece] == origin and design_back(known.piece) == back)
            else known
            for known in position.tracked
        )
    if own := tracking(piece):
        set_tracking(Tracking(piece, own.named | witnesses, own.mixed & ~witnesses, own.lost & ~witnesses))
        note_placed((piece,), False)


def note_placed(placed: Numbers, shuffled: bool) -> None:
    found = [piece for piece in placed if tracking(piece)]
    for piece in found:
        track(piece)
    if found and game.has_lasting_hooks:
        position.lasting = tuple(
            _without(one, [piece for piece in found if _is_mixed_in(piece, one.seat, shuffled)])
            for one in position.lasting
        )


def _observer(seat: int) -> int:
    return game.seats if seat == NOTHING else seat


def _is_mixed_in(piece: int, seat: int, shuffled: bool) -> bool:
    place = position.where[piece]
    apart = places[place].is_area and not shuffled
    return place != BOX and not apart and is_loose(piece) and not knows(_observer(seat), piece)


def installed(lasting: Lasting) -> Lasting:
    gone: list[int] = []
    for reference in lasting.hook.references:
        for piece in pieces_in(value_of(lasting, reference)):
            track(piece)
            if (
                piece != NOTHING
                and reference.handled
                and (_is_mixed_in(piece, lasting.seat, False) or lost_to(piece) >> _observer(lasting.seat) & 1)
            ):
                gone.append(piece)
    return _without(lasting, gone)


def _without(lasting: Lasting, gone: Sequence[int]) -> Lasting:
    for reference in lasting.hook.references if gone else ():
        value = value_of(lasting, reference)
        if isinstance(value, tuple):
            lasting = with_value(lasting, reference.capture, tuple(piece for piece in value if piece not in gone))
        elif value in gone:
            lasting = with_value(lasting, reference.capture, NOTHING)
            lasting = with_value(lasting, reference.design, position.design[value])
    return lasting
