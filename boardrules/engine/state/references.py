"""What each observer knows of the pieces that variables, lasting hooks and names in running text refer to.

A piece is tracked while something refers to it. Whoever sees its face knows that it is the one. For the others it
is *mixed* once it lies in no order in a place that they cannot see, and *lost* once a piece like it has left that
place unseen. Where a lost piece lies is a secret, and a lasting hook lets go of a piece that is mixed for its player.

An *unmarked* piece is the exception: to be shown its face in a hidden place does not say that it is the one.
"""

from collections.abc import Container, Iterable, Iterator

from boardrules.engine.core.code import Routine, Stage
from boardrules.engine.core.model import BOX
from boardrules.engine.core.program import TURN, Reference
from boardrules.engine.core.types import NOTHING, Datum, Observers
from boardrules.engine.state.machine import Frame, Machine, pieces_in
from boardrules.engine.state.position import TRACKED, Lasting, Tracking, hidden_from, marked


def as_it_lies(machine: Machine, piece: int, known: Tracking | None = None) -> Tracking:
    """What is known of a piece, given what was known before it came to lie where it does."""
    named, mixed, lost = known or (0, 0, 0)
    knowers, place = machine.knowers(piece), machine.position.where[piece]
    mixed &= ~knowers
    if place != BOX and machine.is_loose(piece):
        mixed |= machine.layout.everyone ^ machine.layout.places[place].watchers
    return Tracking(named | knowers, mixed, lost & ~knowers)


def track(machine: Machine, pieces: Iterable[int]) -> None:
    """Starts to track some pieces, or brings what is known of them up to date."""
    tracked = machine.position.tracked
    for piece in pieces:
        if piece != NOTHING:
            tracked[piece] = as_it_lies(machine, piece, tracked.get(piece))


def _value(lasting: Lasting, reference: Reference) -> Datum:
    return lasting.this if reference.capture is None else lasting.captured[reference.capture]


def held(machine: Machine) -> list[int]:
    """The pieces that variables, lasting hooks and limits of once refer to."""
    pieces = [machine.position.cells[cell] for cell in machine.layout.piece_variables]
    for lasting in machine.position.lasting:
        for reference in machine.program.hooks[lasting.hook].references:
            pieces += pieces_in(_value(lasting, reference))
    pieces += [piece for piece in _used(machine) if piece in machine.position.tracked]
    return [piece for piece in pieces if piece != NOTHING]


def unmarked(machine: Machine) -> set[int]:
    """The pieces that only lasting triggers refer to, so that no view and no value says which they are."""
    position, triggers = machine.position, set[int]()
    others = {*(position.cells[cell] for cell in machine.layout.piece_variables), *_used(machine)}
    for lasting in position.lasting:
        hook = machine.program.hooks[lasting.hook]
        for reference in hook.references:
            pieces = pieces_in(_value(lasting, reference))
            (others if hook.stage in (Stage.MODIFY, Stage.PAYING) else triggers).update(pieces)
    return triggers - others


def note_shown(machine: Machine, pieces: Iterable[int]) -> None:
    """Call once some pieces have been shown where they lie."""
    untold = unmarked(machine)
    track(machine, [piece for piece in pieces if piece in machine.position.tracked and piece not in untold])


def drop_unheld(machine: Machine) -> None:
    """Between turns no text is running, so only the pieces that are `held` are still referred to."""
    tracked = machine.position.tracked
    for piece in tracked.keys() - held(machine):
        del tracked[piece]


def note_stored(machine: Machine, cell: int, piece: int) -> None:
    """Call before a variable is set. A piece that is pointed out afresh is not lost for having once been so."""
    position, frames = machine.position, machine.frames
    position.cells[cell] = NOTHING
    if not (frames and hidden_from(frames[-1].secrets, -1) & TRACKED) and piece not in held(machine):
        position.tracked.pop(piece, None)
    track(machine, (piece,))


def live_names(routine: Routine, pc: int) -> int:
    """The names for pieces that a game's own text will use again after an instruction, as bits."""
    return 0 if routine.standard else routine.live_pieces[pc]


def _used(machine: Machine) -> list[int]:
    """The pieces with a hook that is used up for longer than a turn, which tells them from their copies."""
    hooks = machine.program.hooks
    uses = sorted(machine.position.spent)
    return [piece for hook, piece, _, _ in uses if hooks[hook].once != TURN]


def track_used(machine: Machine, pieces: Container[int]) -> None:
    """Call before some pieces are moved or mixed."""
    if machine.position.spent:
        track(machine, [piece for piece in _used(machine) if piece in pieces])


def track_names(machine: Machine, pieces: Iterable[int]) -> None:
    """Call before some pieces are mixed. Tracks those that running text has a name for."""
    mixed = frozenset(pieces)
    track_used(machine, mixed)
    # An endless chain that shuffles would otherwise take time by the square of its depth.
    machine.count_evaluations(len(machine.frames))
    for frame in machine.frames:
        live = live_names(frame.routine, frame.pc)
        for local in frame.routine.references if live else ():
            if live >> local & 1 and (named := mixed.intersection(pieces_in(frame.values[local]))):
                frame.secrets = marked(frame.secrets, local, hidden_from(frame.secrets, 1 << local) | TRACKED)
                track(machine, named)


def tracked_names(machine: Machine) -> Iterator[tuple[Frame, int]]:
    """Each frame and local that is a name for a tracked piece."""
    for frame in machine.frames:
        for local, secret in sorted(frame.secrets):
            if secret & TRACKED and local in frame.routine.references:
                yield frame, local


def note_moved(machine: Machine, piece: int, origin: int, witnesses: Observers) -> None:
    """Call once a piece is in its new place. The `witnesses` saw its face."""
    position = machine.position
    alike = machine.program.same_back[position.design[piece]]
    if any(position.design[other] in alike for other in position.piles[origin] if other != piece):
        for other, known in position.tracked.items():
            if other == piece or (position.where[other] == origin and position.design[other] in alike):
                position.tracked[other] = known._replace(lost=known.lost | known.mixed & ~witnesses)
    if piece in position.tracked:
        named, mixed, lost = position.tracked[piece]
        position.tracked[piece] = Tracking(named | witnesses, mixed & ~witnesses, lost & ~witnesses)
        note_placed(machine, (piece,))


def note_placed(machine: Machine, pieces: Iterable[int], shuffled: bool = False) -> None:
    """Call once some pieces have arrived in a place, or have been shuffled there."""
    position = machine.position
    found = [piece for piece in pieces if piece in position.tracked]
    track(machine, found)
    if found and position.lasting:
        position.lasting = tuple(
            _without(machine, one, {piece for piece in found if _is_mixed_in(machine, piece, one.seat, shuffled)})
            for one in position.lasting
        )


def _is_mixed_in(machine: Machine, piece: int, seat: int, shuffled: bool = False) -> bool:
    """Pieces that are laid face down in an area stay apart, until it is shuffled."""
    place = machine.position.where[piece]
    apart = machine.model.zones[machine.layout.places[place].zone].kind == "area" and not shuffled
    observer = machine.layout.seats if seat == NOTHING else seat
    return place != BOX and not apart and machine.is_loose(piece) and not machine.knowers(piece) >> observer & 1


def installed(machine: Machine, lasting: Lasting) -> Lasting:
    """A new lasting hook, without the pieces that its text has already mixed in. One picked by its back is kept."""
    gone = set()
    for reference in machine.program.hooks[lasting.hook].references:
        pieces = [piece for piece in pieces_in(_value(lasting, reference)) if piece != NOTHING]
        track(machine, pieces)
        observer = machine.layout.seats if lasting.seat == NOTHING else lasting.seat
        for piece in pieces if reference.handled else ():
            if _is_mixed_in(machine, piece, lasting.seat) or machine.lost_to(piece) >> observer & 1:
                gone.add(piece)
    return _without(machine, lasting, gone)


def _without(machine: Machine, lasting: Lasting, gone: set[int]) -> Lasting:
    """A hook that has lost track of some pieces. It keeps the design of each, and so its fields."""
    for reference in machine.program.hooks[lasting.hook].references if gone else ():
        value = _value(lasting, reference)
        if isinstance(value, tuple):
            lasting = _with(lasting, reference.capture, tuple(piece for piece in value if piece not in gone))
        elif value in gone:
            lasting = _with(lasting, reference.capture, NOTHING)
            lasting = _with(lasting, reference.design, machine.position.design[value])
    return lasting


def _with(lasting: Lasting, capture: int | None, value: Datum) -> Lasting:
    if capture is None:
        return lasting._replace(this=value)
    return lasting._replace(captured=(*lasting.captured[:capture], value, *lasting.captured[capture + 1 :]))


def redirect(machine: Machine, targets: dict[int, int]) -> None:
    """Makes every reference to one of some tracked pieces refer to another piece instead."""
    position = machine.position

    def target(value: Datum) -> Datum:
        return tuple(map(target, value)) if isinstance(value, tuple) else targets.get(value, value)

    for cell in machine.layout.piece_variables:
        position.cells[cell] = target(position.cells[cell])
    redirected = []
    for lasting in position.lasting:
        one = lasting
        for reference in machine.program.hooks[lasting.hook].references:
            one = _with(one, reference.capture, target(_value(lasting, reference)))
        redirected.append(one)
    position.lasting = tuple(redirected)
    position.spent = frozenset((hook, target(piece), seat, serial) for hook, piece, seat, serial in position.spent)
    for frame, local in tracked_names(machine):
        frame.values[local] = target(frame.values[local])
    moved = {targets[piece]: known for piece, known in position.tracked.items() if piece in targets}
    position.tracked = {piece: known for piece, known in position.tracked.items() if piece not in targets} | moved
