"""Which hooks hear an event, in what order, and whether each applies when its turn comes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrules.engine.core.code import PARAMETERS, Stage
from boardrules.engine.core.program import Hook
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.state.machine import Frame, Table


class Listener(NamedTuple):
    hook: int
    seat: int
    """Whose hook it is. One that is nobody's hears everyone, and runs as whoever's event it is."""
    piece: int = NOTHING
    stamp: int = 0
    serial: int = NOTHING
    """Which lasting hook it is, if it is one."""


class Occasion(NamedTuple):
    event: str
    stage: Stage
    actor: int
    args: Sequence[Datum]
    frame: Frame | None = None


def listeners(table: Table, occasion: Occasion) -> list[Listener]:
    """Rule files first, then pieces by seat from the acting player and by place, then lasting hooks."""
    program, key = table.program, (occasion.event, occasion.stage)
    found = [Listener(hook, NOTHING) for hook in program.rule_hooks.get(key, ())]
    if key in program.design_hooks:
        found += sorted(_on_pieces(table, occasion), key=lambda listener: _order(table, listener, occasion.actor))
    for lasting in table.position.lasting:
        hook = program.hooks[lasting.hook]
        if (hook.event, hook.stage) == key:
            found.append(Listener(lasting.hook, lasting.seat, serial=lasting.serial))
    return [listener for listener in found if hears(program.hooks[listener.hook], listener.seat, occasion.actor)]


def _on_pieces(table: Table, occasion: Occasion) -> Iterator[Listener]:
    position, by_design = table.position, table.program.design_hooks[occasion.event, occasion.stage]
    present = [
        (piece, table.controller(piece), table.layout.places[position.where[piece]].zone)
        for piece in position.live
        if position.design[piece] in by_design
    ]
    departed = occasion.frame.departed if occasion.frame and occasion.stage is Stage.AFTER else ()
    taken = set()
    for piece, seat, zone in (*departed, *present):
        for hook in by_design.get(position.design[piece], ()):
            if zone in table.program.hooks[hook].zones and (hook, piece) not in taken:
                taken.add((hook, piece))
                yield Listener(hook, seat, piece, position.stamps.get(piece, 0))


def seat_order(table: Table, seat: int, actor: int) -> int:
    seats = table.layout.seats
    return seats if seat == NOTHING else (seat - max(actor, 0)) % seats


def _order(table: Table, listener: Listener, actor: int) -> tuple[int, int, int]:
    place = table.position.where[listener.piece]
    return seat_order(table, listener.seat, actor), place, table.position.piles[place].index(listener.piece)


def hears(hook: Hook, seat: int, actor: int) -> bool:
    if hook.whose == "anyone" or NOTHING in (seat, actor):
        return True
    return (seat == actor) == (hook.whose == "own")


def use_key(listener: Listener, actor: int) -> tuple[int, int, int, int]:
    """A rule that is limited to once is so for each player."""
    by_rule = listener.piece == NOTHING and listener.serial == NOTHING
    return listener.hook, listener.piece, actor if by_rule else NOTHING, listener.serial


def is_waiting(table: Table, listener: Listener) -> bool:
    """A hook is dropped if its piece has moved since the stage began."""
    piece = listener.piece
    return piece == NOTHING or (
        table.position.stamps.get(piece, 0) == listener.stamp and listener.hook in table.design(piece).hooks
    )


def bindings(table: Table, listener: Listener, occasion: Occasion) -> list[Datum] | None:
    """The locals with which a hook would run, or `None` if it does not apply."""
    hook, position = table.program.hooks[listener.hook], table.position
    key = use_key(listener, occasion.actor)
    if (hook.once and key in position.spent) or table.running.get(key):
        return None
    seat = occasion.actor if listener.seat == NOTHING else listener.seat
    values = [seat, listener.piece, 1, occasion.actor, *occasion.args]
    if hook.within:
        around = (frame for frame in reversed(table.running.get(hook.within, ())) if frame is not occasion.frame)
        if (enclosing := next(around, None)) is None:
            return None
        values += enclosing.values[PARAMETERS : PARAMETERS + hook.within_size]
    if listener.serial != NOTHING:
        lasting = next((lasting for lasting in position.lasting if lasting.serial == listener.serial), None)
        if lasting is None:
            return None
        values[1] = lasting.this
        values += lasting.captured
    values += [NOTHING] * (hook.size - len(values))
    return values if hook.test is None or table.evaluate(hook.test, values) else None


def standing(table: Table, occasion: Occasion) -> Iterator[tuple[Hook, Datum]]:
    """The modifiers or alternative costs that apply, each with its value. None sees itself at work."""
    if occasion.event in table.program.heard_from_hiding:
        table.blind |= table.layout.public
    for listener in listeners(table, occasion):
        hook, key = table.program.hooks[listener.hook], ("working out", listener)
        if key in table.running:
            continue
        table.running[key] = []
        try:
            values = bindings(table, listener, occasion)
            value = table.evaluate(hook.value, values) if values and hook.value else None
        finally:
            del table.running[key]
        if value is not None:
            if listener.piece != NOTHING:
                table.peek(listener.piece)
            if table.watch:
                table.watch.meetings.add((listener.hook, NOTHING))
            yield hook, value
