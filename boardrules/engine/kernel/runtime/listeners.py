"""Finds the hooks in play that listen to an event, and works out whether each applies."""

from collections.abc import Sequence
from typing import NamedTuple

from boardrules.engine.core.code import PARAMETERS, RESULT, SEAT, THIS
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.kernel.runtime.frames import departure
from boardrules.engine.kernel.runtime.lasting import lasting_hook
from boardrules.engine.kernel.runtime.state import (
    Departure,
    Frame,
    Use,
    controller,
    is_eliminated,
    machine,
    peek,
    position,
)
from boardrules.engine.kernel.runtime.tables import AFTER, ANYONE, OWN, Hook, Point, game, places
from boardrules.engine.kernel.subset import MOST, finished, inline

DEAF = -2


class Listener(NamedTuple):
    hook: Hook
    seat: int
    piece: int = NOTHING
    stamp: int = 0
    serial: int = NOTHING


class Occasion(NamedTuple):
    """A point that play has come to."""

    point: Point
    actor: int
    args: tuple[Datum, ...]
    frame: Frame | None = None


class Applied(NamedTuple):
    listener: Listener
    value: Datum


@inline
def is_listened_to(point: Point) -> bool:
    """A quick test, which leaves out the pieces that have departed."""
    if point.rules or (point.on_designs and position.live and _has_live_hook(point)):
        return True
    return has_lasting_hook(point)


@inline
def has_lasting_hook(point: Point) -> bool:
    return point.lasting and any(lasting.hook.point is point for lasting in position.lasting)


@inline
def listening_as(hook: Hook, piece: int, actor: int) -> int:
    """The seat for which a modifier on a piece would be worked out, or else `DEAF`."""
    if places[position.where[piece]].zone not in hook.zones:
        return DEAF
    seat = controller(piece)
    if seat == NOTHING:
        return actor
    return seat if hears(hook, seat, actor) and not is_eliminated(seat) else DEAF


def _has_live_hook(point: Point) -> bool:
    return any(point.by_design[position.design[piece]] for piece in position.live)


def listeners(occasion: Occasion) -> tuple[Listener, ...]:
    """Rule files first, then pieces by seat from the acting player and by place, then lasting hooks."""
    found = _unordered(occasion)
    return finished(sorted(found, key=lambda one: _order(one, occasion.actor)) if len(found) > 1 else found)


def _unordered(occasion: Occasion) -> list[Listener]:
    point, frame, actor = occasion.point, occasion.frame, occasion.actor
    found: list[Listener] = []
    for hook in point.rules:
        found.append(Listener(hook, NOTHING))
    if point.on_designs:
        absent = frame.departed if frame and point.stage == AFTER else ()
        if game.has_batches and frame and frame.batch:
            absent += frame.batch.listening
        if absent:
            found += _with_absent(point, actor, absent)
        for piece in () if absent else position.live:
            for hook in point.by_design[position.design[piece]]:
                if places[position.where[piece]].zone in hook.zones and hears(hook, seat := controller(piece), actor):
                    found.append(Listener(hook, seat, piece, position.stamps[piece]))
    for one in position.lasting if point.lasting else ():
        if one.hook.point is point and hears(one.hook, one.seat, actor):
            found.append(Listener(one.hook, one.seat, NOTHING, 0, one.serial))
    return found


def _with_absent(point: Point, actor: int, absent: tuple[Departure, ...]) -> list[Listener]:
    """A piece that has moved listens as it lay, and only once."""
    found: list[Listener] = []
    for piece, seat, zone in (*absent, *(departure(piece) for piece in position.live)):
        for hook in point.by_design[position.design[piece]]:
            if zone in hook.zones and not any(one.hook is hook and one.piece == piece for one in found):
                found.append(Listener(hook, seat, piece, position.stamps[piece]))
    return [one for one in found if hears(one.hook, one.seat, actor)]


def seat_order(seat: int, actor: int) -> int:
    return game.seats if seat == NOTHING else (seat - max(actor, 0)) % game.seats


def _order(listener: Listener, actor: int) -> int:
    if listener.piece == NOTHING:
        return -1 if listener.serial == NOTHING else MOST
    place = position.where[listener.piece]
    return (seat_order(listener.seat, actor) * len(places) + place << 32) + position.piles[place].index(listener.piece)


def hears(hook: Hook, seat: int, actor: int) -> bool:
    return hook.whose == ANYONE or NOTHING in (seat, actor) or (seat == actor) == (hook.whose == OWN)


def use_key(listener: Listener, actor: int) -> Use:
    by_rule = listener.piece == NOTHING and listener.serial == NOTHING
    return Use(listener.hook, listener.piece, actor if by_rule else NOTHING, listener.serial)


def limit_key(listener: Listener, actor: int) -> Use:
    if listener.hook.once != game.between_turns:
        return use_key(listener, actor)
    return Use(listener.hook, listener.piece, actor if listener.seat == NOTHING else listener.seat, listener.serial)


def _has_left(seat: int, occasion: Occasion) -> bool:
    if seat == NOTHING or not is_eliminated(seat):
        return False
    point = occasion.point
    return not (point.event == game.elimination_event and point.stage == AFTER and occasion.args[0] == seat)


def _is_replacing(use: Use) -> bool:
    for depth in reversed(range(position.depth)):
        frame = position.frames[depth]
        if frame.routine.index == use.hook.routine and frame.identity == use:
            return True
    return False


def _enclosing(event: int, inner: Frame | None) -> Frame | None:
    for depth in reversed(range(position.depth)):
        frame = position.frames[depth]
        if frame.routine.event == event and frame is not inner:
            return frame
    return None


def bindings(listener: Listener, occasion: Occasion) -> list[Datum] | None:
    """The locals with which a hook would run, or `None` if it does not apply."""
    hook, actor = listener.hook, occasion.actor
    if hook.once != NOTHING and limit_key(listener, actor) in position.spent:
        return None
    if hook.replaces and _is_replacing(use_key(listener, actor)):
        return None
    if listener.piece != NOTHING and _has_left(listener.seat, occasion):
        return None
    values: list[Datum] = [NOTHING] * hook.size
    values[SEAT], values[THIS] = actor if listener.seat == NOTHING else listener.seat, listener.piece
    values[RESULT], values[PARAMETERS] = 1, actor
    count = _fill(values, PARAMETERS + 1, occasion.args)
    if hook.within != NOTHING:
        if (enclosing := _enclosing(hook.within, occasion.frame)) is None:
            return None
        count = _fill(values, count, enclosing.values[PARAMETERS : PARAMETERS + hook.within_size])
    if game.has_lasting_hooks and listener.serial != NOTHING:
        if (lasting := lasting_hook(listener.serial)) is None:
            return None
        values[THIS] = lasting.this
        _fill(values, count, lasting.captured)
    return values if hook.test is None or hook.test(values) else None


@inline
def _fill(values: list[Datum], start: int, more: Sequence[Datum]) -> int:
    for at, value in enumerate(more):
        values[start + at] = value
    return start + len(more)


@inline
def applicable(point: Point, actor: int, args: tuple[Datum, ...]) -> tuple[Applied, ...]:
    """The modifiers or alternative costs that apply, each with its value, in the order of their use."""
    return _applicable(Occasion(point, actor, args)) if may_apply(point) else ()


@inline
def may_apply(point: Point) -> bool:
    if point.from_hiding:
        machine.hidden_from |= game.public
    return is_listened_to(point)


def _applicable(occasion: Occasion) -> tuple[Applied, ...]:
    """Values change nothing, so only those that apply need be put in order."""
    found: list[Applied] = []
    outer = machine.working_out
    for listener in _unordered(occasion):
        if outer and listener in outer:
            continue
        machine.working_out = (*outer, listener) if outer else (listener,)
        values = bindings(listener, occasion)
        if values is not None and listener.hook.value is not None:
            found.append(Applied(listener, listener.hook.value(values)))
            if listener.piece != NOTHING:
                peek(listener.piece)
        machine.working_out = outer
    if len(found) < 2:
        return finished(found)
    return finished(sorted(found, key=lambda one: (one.listener.hook.adjustment, _order(one.listener, occasion.actor))))
