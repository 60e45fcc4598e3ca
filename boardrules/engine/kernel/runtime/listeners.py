"""Finds the hooks in play that listen to an event, and works out whether each applies."""

from typing import NamedTuple

from boardrules.engine.core.code import PARAMETERS, THIS
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.kernel.runtime.frames import departure
from boardrules.engine.kernel.runtime.lasting import lasting_hook
from boardrules.engine.kernel.runtime.state import Frame, Use, is_eliminated, machine, peek, position
from boardrules.engine.kernel.runtime.tables import AFTER, ANYONE, OWN, Hook, Point, designs, game
from boardrules.engine.kernel.subset import finished, inline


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
    hook: Hook
    value: Datum


@inline
def is_listened_to(point: Point) -> bool:
    """A quick test, which leaves out the pieces that have departed."""
    if point.rules or (point.on_designs and position.live and _has_live_hook(point)):
        return True
    return point.lasting and any(lasting.hook.point is point for lasting in position.lasting)


def _has_live_hook(point: Point) -> bool:
    return any(hook.point is point for piece in position.live for hook in designs[position.design[piece]].hooks)


def listeners(occasion: Occasion) -> tuple[Listener, ...]:
    """Rule files first, then pieces by seat from the acting player and by place, then lasting hooks."""
    point, actor = occasion.point, occasion.actor
    found = [Listener(hook, NOTHING) for hook in point.rules]
    if point.on_designs:
        found += _on_pieces(occasion)
    for one in position.lasting if point.lasting else ():
        if one.hook.point is point and hears(one.hook, one.seat, actor):
            found.append(Listener(one.hook, one.seat, NOTHING, 0, one.serial))
    return finished(found)


def _on_pieces(occasion: Occasion) -> list[Listener]:
    point, frame, actor = occasion.point, occasion.frame, occasion.actor
    present = tuple(
        departure(piece)
        for piece in position.live
        if any(hook.point is point for hook in designs[position.design[piece]].hooks)
    )
    if game.has_batches and frame and frame.batch:
        present = frame.batch.listening + present
    if frame and point.stage == AFTER and frame.departed:
        present = frame.departed + present
    found: list[Listener] = []
    for piece, seat, zone in present:
        for hook in designs[position.design[piece]].hooks:
            taken = hook.point is not point or any(one.hook is hook and one.piece == piece for one in found)
            if not taken and zone in hook.zones:
                found.append(Listener(hook, seat, piece, position.stamps[piece]))
    found = [one for one in found if hears(one.hook, one.seat, actor)]
    return sorted(found, key=lambda one: _order(one, actor)) if len(found) > 1 else found


def seat_order(seat: int, actor: int) -> int:
    return game.seats if seat == NOTHING else (seat - max(actor, 0)) % game.seats


def _order(listener: Listener, actor: int) -> tuple[int, int, int]:
    place = position.where[listener.piece]
    return seat_order(listener.seat, actor), place, position.piles[place].index(listener.piece)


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
    values: list[Datum] = [
        actor if listener.seat == NOTHING else listener.seat,
        listener.piece,
        1,
        actor,
        *occasion.args,
    ]
    if hook.within != NOTHING:
        if (enclosing := _enclosing(hook.within, occasion.frame)) is None:
            return None
        values += enclosing.values[PARAMETERS : PARAMETERS + hook.within_size]
    if game.has_lasting_hooks and listener.serial != NOTHING:
        if (lasting := lasting_hook(listener.serial)) is None:
            return None
        values[THIS] = lasting.this
        values += lasting.captured
    while len(values) < hook.size:
        values.append(NOTHING)
    return values if hook.test is None or hook.test(values) else None


@inline
def applicable(point: Point, actor: int, args: tuple[Datum, ...]) -> tuple[Applied, ...]:
    """The modifiers or alternative costs that apply, each with its value."""
    return _applicable(Occasion(point, actor, args)) if may_apply(point) else ()


@inline
def may_apply(point: Point) -> bool:
    if point.from_hiding:
        machine.hidden_from |= game.public
    return is_listened_to(point)


def _applicable(occasion: Occasion) -> tuple[Applied, ...]:
    found: list[Applied] = []
    outer = machine.working_out
    for listener in listeners(occasion):
        if listener in outer:
            continue
        machine.working_out = (*outer, listener)
        values = bindings(listener, occasion)
        if values is not None and listener.hook.value is not None:
            found.append(Applied(listener.hook, listener.hook.value(values)))
            if listener.piece != NOTHING:
                peek(listener.piece)
        machine.working_out = outer
    return finished(found)
