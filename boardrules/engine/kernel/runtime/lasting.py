"""Starts and ends lasting hooks, and lifts limits of once."""

from boardrules.engine.core.code import SEAT, THIS
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime import references
from boardrules.engine.kernel.runtime.state import Ending, Frame, Lasting, is_eliminated, position
from boardrules.engine.kernel.runtime.tables import OWN, PHASE, Hook, game
from boardrules.engine.kernel.subset import finished, inline


def install(frame: Frame, hook: Hook, captured: tuple[Datum, ...], until: Ending | None, single_use: bool) -> None:
    position.installed += 1
    lasting = Lasting(position.installed, hook, frame.values[SEAT], frame.values[THIS], captured, until, single_use)
    lasting = references.installed(lasting)
    position.lasting += (lasting,)


def lasting_hook(serial: int) -> Lasting | None:
    for lasting in position.lasting:
        if lasting.serial == serial:
            return lasting
    return None


def keep_lasting(kept: tuple[Lasting, ...]) -> None:
    position.lasting = kept
    if game.has_limits:
        position.spent = tuple(use for use in position.spent if use.serial == NOTHING or lasting_hook(use.serial))


@inline
def note_boundary(frame: Frame, at_end: bool) -> None:
    """An event starts or ends: limits of once for it are lifted, and hooks that waited for it go."""
    if (game.has_limits and position.spent) or (game.has_lasting_hooks and position.lasting):
        _cross_boundary(frame, at_end)


def _cross_boundary(frame: Frame, at_end: bool) -> None:
    event, seat = frame.routine.event, frame.values[SEAT]
    kind = game.phase_event if frame.routine.role == PHASE else event
    own_turn = event == game.turn_event and not at_end
    position.spent = tuple(
        use
        for use in position.spent
        if use.hook.once not in (event, kind)
        and not (own_turn and use.hook.once == game.between_turns and use.seat in (seat, NOTHING))
    )
    kept: list[Lasting] = []
    for lasting in position.lasting:
        until = lasting.until
        if until is None or until.event not in (event, kind) or (until.own and seat not in (lasting.seat, NOTHING)):
            kept.append(lasting)
        elif until.at_end and until.next:
            kept.append(lasting if at_end else lasting._replace(until=until._replace(next=False)))
        elif until.at_end != at_end:
            kept.append(lasting)
    keep_lasting(finished(kept))


@inline
def pass_over(previous: int, seat: int, order: Numbers) -> int:
    """Ends the lasting hooks that wait for an eliminated player's turn, when that turn would have come."""
    if game.can_eliminate and game.has_lasting_hooks and position.lasting:
        _drop_passed(previous, seat, order)
    return 1


def _drop_passed(previous: int, seat: int, order: Numbers) -> None:
    passed = [seat, *(other for other in _seats_between(previous, seat) if other not in order)]
    passed = [other for other in passed if other != NOTHING and is_eliminated(other)]
    if passed:
        keep_lasting(tuple(one for one in position.lasting if not (one.seat in passed and _awaits_turn(one))))


def _seats_between(previous: int, seat: int) -> Numbers:
    if seat == NOTHING:
        return game.clockwise[0]
    for way in (1,) if previous == NOTHING else (1, -1):
        count = seat + 1 if previous == NOTHING else way * (seat - previous) % game.seats
        between = tuple((previous + way * step) % game.seats for step in range(1, count))
        if all(is_eliminated(other) for other in between):
            return between
    return ()


def _awaits_turn(lasting: Lasting) -> bool:
    hook = lasting.hook
    next_turn = lasting.single_use and hook.point.event == game.turn_event and hook.whose == OWN
    return next_turn or (lasting.until is not None and lasting.until.own)
