"""Hooks: finds those that listen to an event, runs the `Hear` instruction, and starts and ends lasting ones.

A frame's `work` is the queue of hooks still waiting. A `Window` in it stands for all the optional hooks
that one player may be hiding, so that who is asked tells nothing about who has one.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from attrs import evolve

from boardrules.engine.core import types as t
from boardrules.engine.core.code import PARAMETERS, RESULT, SEAT, THIS, Install, Mention, Role, Stage
from boardrules.engine.core.program import ANY_PHASE, BETWEEN_TURNS, ELIMINATE, SETTLING, TURN, Hook
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.describe.decisions import DECLINING, PASS, Decision, Option
from boardrules.engine.describe.naming import Shown, fill
from boardrules.engine.state import references
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Fault, Frame, Machine
from boardrules.engine.state.position import Lasting, UseKey


class Listener(NamedTuple):
    """A hook in play."""

    hook: int
    seat: int
    """Whose hook it is. One that is nobody's hears everyone, and runs as whoever's event it is."""
    piece: int = NOTHING
    stamp: int = 0
    serial: int = NOTHING
    """Which lasting hook it is, if it is one."""


class HookPoint(NamedTuple):
    """One stage of one event, at which hooks may apply."""

    event: str
    stage: Stage
    actor: int
    args: Sequence[Datum]
    frame: Frame | None = None


def listeners(machine: Machine, point: HookPoint) -> list[Listener]:
    """Rule files first, then pieces by seat from the acting player and by place, then lasting hooks."""
    program, key = machine.program, (point.event, point.stage)
    found = [Listener(hook, NOTHING) for hook in program.rule_hooks.get(key, ())]
    if key in program.design_hooks:
        found += sorted(_on_pieces(machine, point), key=lambda listener: _order(machine, listener, point.actor))
    for lasting in machine.position.lasting:
        hook = program.hooks[lasting.hook]
        if (hook.event, hook.stage) == key:
            found.append(Listener(lasting.hook, lasting.seat, serial=lasting.serial))
    found = [listener for listener in found if hears(program.hooks[listener.hook], listener.seat, point.actor)]
    return machine.ordered(found) if len(found) > 1 else found


def _on_pieces(machine: Machine, point: HookPoint) -> Iterator[Listener]:
    position, by_design = machine.position, machine.program.design_hooks[point.event, point.stage]
    present = [
        (piece, machine.controller(piece), machine.layout.places[position.where[piece]].zone)
        for piece in position.live
        if position.design[piece] in by_design
    ]
    departed = point.frame.departed if point.frame and point.stage is Stage.AFTER else ()
    if point.frame and point.frame.batch:
        departed += point.frame.batch.listening
    taken = set()
    for piece, seat, zone in (*departed, *present):
        for hook in by_design.get(position.design[piece], ()):
            if zone in machine.program.hooks[hook].zones and (hook, piece) not in taken:
                taken.add((hook, piece))
                yield Listener(hook, seat, piece, position.stamps.get(piece, 0))


def seat_order(machine: Machine, seat: int, actor: int) -> int:
    seats = machine.layout.seats
    return seats if seat == NOTHING else (seat - max(actor, 0)) % seats


def _order(machine: Machine, listener: Listener, actor: int) -> tuple[int, int, int]:
    place = machine.position.where[listener.piece]
    return seat_order(machine, listener.seat, actor), place, machine.position.piles[place].index(listener.piece)


def hears(hook: Hook, seat: int, actor: int) -> bool:
    if hook.whose == "anyone" or NOTHING in (seat, actor):
        return True
    return (seat == actor) == (hook.whose == "own")


def use_key(listener: Listener, actor: int) -> UseKey:
    """A rule that is limited to once is so for each player."""
    by_rule = listener.piece == NOTHING and listener.serial == NOTHING
    return listener.hook, listener.piece, actor if by_rule else NOTHING, listener.serial


def _limit_key(hook: Hook, listener: Listener, actor: int) -> UseKey:
    """A limit that lasts until someone's turn has to say whose."""
    if hook.once != BETWEEN_TURNS:
        return use_key(listener, actor)
    return listener.hook, listener.piece, actor if listener.seat == NOTHING else listener.seat, listener.serial


def is_waiting(machine: Machine, listener: Listener) -> bool:
    """A hook is dropped if its piece has moved since the stage began."""
    piece = listener.piece
    return piece == NOTHING or (
        machine.position.stamps.get(piece, 0) == listener.stamp and listener.hook in machine.design(piece).hooks
    )


def _has_left(machine: Machine, seat: int, point: HookPoint) -> bool:
    """The pieces of an eliminated player hear only that elimination."""
    if seat == NOTHING or not machine.is_eliminated(seat):
        return False
    return not (point.event == ELIMINATE and point.stage is Stage.AFTER and point.args[0] == seat)


def bindings(machine: Machine, listener: Listener, point: HookPoint) -> list[Datum] | None:
    """The locals with which a hook would run, or `None` if it does not apply."""
    hook, position = machine.program.hooks[listener.hook], machine.position
    if hook.once and _limit_key(hook, listener, point.actor) in position.spent:
        return None
    if machine.running.get(use_key(listener, point.actor)):
        return None
    if listener.piece != NOTHING and _has_left(machine, listener.seat, point):
        return None
    seat = point.actor if listener.seat == NOTHING else listener.seat
    values = [seat, listener.piece, 1, point.actor, *point.args]
    if hook.within:
        around = (frame for frame in reversed(machine.running.get(hook.within, ())) if frame is not point.frame)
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
    return values if hook.test is None or machine.evaluate(hook.test, values) else None


def applicable(machine: Machine, point: HookPoint) -> Iterator[tuple[Hook, Datum]]:
    """The modifiers or alternative costs that apply, each with its value. None applies within its own value."""
    if point.event in machine.program.heard_from_hiding:
        machine.hidden_from |= machine.layout.public
    for listener in listeners(machine, point):
        hook, key = machine.program.hooks[listener.hook], ("working out", listener)
        if key in machine.running:
            continue
        machine.running[key] = []
        try:
            values = bindings(machine, listener, point)
            value = machine.evaluate(hook.value, values) if values and hook.value else None
        finally:
            del machine.running[key]
        if value is not None:
            if listener.piece != NOTHING:
                machine.peek(listener.piece)
                if machine.seat != NOTHING and not machine.knowers(listener.piece) >> machine.seat & 1:
                    machine.unseen_hook = listener.hook, listener.piece
            if machine.watch:
                machine.watch.meetings.add((listener.hook, NOTHING))
            yield hook, value


class Window(NamedTuple):
    """A seat's chance to use optional hooks on its hidden pieces."""

    seat: int
    used: tuple[tuple[int, int], ...] = ()


class HookCall(NamedTuple):
    """A hook that is to run now."""

    listener: Listener
    values: list[Datum]


class First(NamedTuple):
    """A hook that its player has put ahead of their others."""

    listener: Listener


Queued: TypeAlias = Listener | Window | First


def _queue(frame: Frame) -> tuple[Queued, ...]:
    return cast("tuple[Queued, ...]", frame.work)


def _point(frame: Frame, stage: Stage) -> HookPoint:
    routine, values = frame.routine, frame.values[:]
    if stage is Stage.AFTER and routine.amount is not None:
        values[routine.amount] = values[RESULT]
    count = sum(isinstance(part, Mention) for part in routine.label)
    return HookPoint(routine.event or "", stage, values[SEAT], values[PARAMETERS : PARAMETERS + count], frame)


def _is_silent(frame: Frame, stage: Stage) -> bool:
    if stage is Stage.AFTER:
        return frame.routine.role is Role.PHRASE and not frame.values[RESULT]
    return frame.routine.amount is not None and not frame.values[frame.routine.amount]


def _collect(machine: Machine, point: HookPoint) -> tuple[Queued, ...]:
    found = [listener for listener in listeners(machine, point) if not _is_concealed(machine, listener)]
    if (point.event, point.stage) not in machine.program.optional_hooks:
        return tuple(found)

    def order(waiting: Listener | Window) -> int:
        if isinstance(waiting, Listener) and waiting.piece == NOTHING:
            return -1 if waiting.serial == NOTHING else machine.layout.seats + 1
        return seat_order(machine, waiting.seat, point.actor)

    queue: list[Listener | Window] = [*found, *map(Window, range(machine.layout.seats))]
    queue.sort(key=order)
    return tuple(queue)


def _is_concealed(machine: Machine, listener: Listener) -> bool:
    hook = machine.program.hooks[listener.hook]
    if listener.piece == NOTHING or not hook.offer:
        return False
    place = machine.layout.places[machine.position.where[listener.piece]]
    return place.zone in hook.zones and place.seat != NOTHING and place.watchers != machine.layout.everyone


def hear(machine: Machine, frame: Frame, stage: Stage, insist: bool) -> HookCall | Decision | None:
    """The next hook to run, a question about one, or `None` when the stage is over."""
    point = _point(frame, stage)
    if frame.work is None:
        if stage is Stage.BEFORE and not _is_silent(frame, stage):
            note_boundary(machine, frame, at_end=False)
        frame.work = () if _is_silent(frame, stage) else _collect(machine, point)
    while queue := _queue(frame):
        first = queue[0]
        asked: Decision | Listener | First | None
        if isinstance(first, Window):
            asked = _window(machine, first, point, insist)
        elif isinstance(first, First):
            asked = _single(machine, first.listener, point, insist)
        else:
            asked = _ordering(machine, queue, first, point) or _single(machine, first, point, insist)
        if isinstance(asked, Decision) and asked.player < machine.layout.players:
            return asked
        key = asked.options[0].key if isinstance(asked, Decision) else asked
        if heard := answer(machine, frame, stage, key):
            return heard
    frame.work = None
    return None


def _ordering(machine: Machine, queue: Sequence[Queued], first: Listener, point: HookPoint) -> Decision | First | None:
    """Which of a player's hooks goes next, where that is theirs to say.

    Only hooks that everyone can see to apply take part, so that being asked tells nothing.
    """
    seat = first.seat
    if not machine.program.chosen_order or point.event == SETTLING or seat == NOTHING or machine.is_eliminated(seat):
        return None
    own = [one for one in queue if isinstance(one, Listener) and one.seat == seat and _is_in_sight(machine, one)]
    if len(own) < 2 or first not in own:
        return None
    assert point.frame
    named, pieces = pieces_named(point.frame), dict.fromkeys(one.piece for one in own)
    copies = {piece: same[0] for same in alike(machine, pieces, t.PIECE, machine.layout.seats, named) for piece in same}
    different: dict[Hashable, Listener] = {}
    # A piece that the event names reads like its copies, so its place among them must not depend on which it is.
    for one in sorted(own, key=lambda one: one.piece == NOTHING or one.piece not in named):
        machine.hidden_from = 0
        if is_waiting(machine, one) and (values := bindings(machine, one, point)) and not machine.hidden_from:
            lasting = next((lasting for lasting in machine.position.lasting if lasting.serial == one.serial), None)
            same = (values[THIS], lasting.captured, lasting.until) if lasting else copies[one.piece]
            different.setdefault((one.hook, same), one)
    if len(different) < 2:
        return next(map(First, different.values()), None)
    options = tuple(_putting_first(machine, one) for one in different.values())
    return Decision(seat, (f"choose what happens first, {point.stage.value} {point.frame.routine.name}",), options)


def pieces_named(frame: Frame) -> list[int]:
    """The pieces in the slots of a running event."""
    slots = (part for part in frame.routine.label if isinstance(part, Mention))
    return [frame.values[slot.local] for slot in slots if slot.type.kind is t.Kind.PIECE]


def _is_in_sight(machine: Machine, listener: Listener) -> bool:
    return listener.piece == NOTHING or machine.knowers(listener.piece) == machine.layout.everyone


def _putting_first(machine: Machine, listener: Listener) -> Option:
    source = () if listener.piece == NOTHING else (" ", Shown(listener.piece, t.PIECE))
    return Option(First(listener), "first", ("first", *source, ": ", machine.program.hooks[listener.hook].text))


def _single(machine: Machine, listener: Listener, point: HookPoint, insist: bool) -> Decision | Listener | None:
    hook, machine.hidden_from = machine.program.hooks[listener.hook], 0
    values = bindings(machine, listener, point) if is_waiting(machine, listener) else None
    seat = point.actor if listener.seat == NOTHING else listener.seat
    if not hook.offer or seat == NOTHING:
        return listener if values and not hook.offer else PASS
    if not (values or machine.hidden_from or insist):
        return PASS
    options = (_accepting(machine, listener, values),) if values else ()
    return Decision(seat, (f"you may, {hook.header}",), (*options, DECLINING))


def _accepting(machine: Machine, listener: Listener, values: list[Datum]) -> Option:
    source = () if listener.piece == NOTHING else (Shown(listener.piece, t.PIECE), ": ")
    return Option(listener, "accept", (*source, *fill(machine.program.hooks[listener.hook].offer or (), values)))


def _check_seen(machine: Machine, piece: int, seat: int) -> None:
    """To be offered the hook of a piece that only the others see would tell its owner what it is."""
    spot = machine.layout.places[machine.position.where[piece]]
    if machine.model.zones[spot.zone].seen_by == "others" and not machine.knowers(piece) >> seat & 1:
        raise Fault(f"seat {seat} cannot choose to use a piece in `{spot.label}`, which only the others see", "secret")


def _window(machine: Machine, window: Window, point: HookPoint, insist: bool) -> Decision | None:
    possible = list(_possible(machine, window, point))
    if not (insist or any(_might_apply(machine, listener, point) for listener in possible)):
        return PASS
    options = []
    for piece, *_ in alike(machine, dict.fromkeys(listener.piece for listener in possible), t.PIECE, window.seat):
        for listener in possible:
            if (
                listener.piece == piece
                and is_waiting(machine, listener)
                and (values := bindings(machine, listener, point))
            ):
                _check_seen(machine, piece, window.seat)
                options.append(_accepting(machine, listener, values))
    name = point.frame.routine.name if point.frame else point.event
    return Decision(window.seat, (f"you may react, {point.stage.value} {name}",), (*options, DECLINING))


def _possible(machine: Machine, window: Window, point: HookPoint) -> Iterator[Listener]:
    """Each of a seat's hidden pieces with each optional hook that a piece with its back could have."""
    by_back = machine.program.optional_hooks[point.event, point.stage]
    for at in machine.position.occupied():
        place, pile = machine.layout.places[at], machine.position.piles[at]
        for piece in pile if place.seat == window.seat else ():
            for hook in by_back.get((place.zone, machine.design(piece).back), ()):
                if hears(machine.program.hooks[hook], window.seat, point.actor) and (hook, piece) not in window.used:
                    yield Listener(hook, window.seat, piece, machine.position.stamps.get(piece, 0))


def _might_apply(machine: Machine, listener: Listener, point: HookPoint) -> bool:
    machine.hidden_from = 0
    return bindings(machine, listener, point) is not None or bool(machine.hidden_from)


def answer(machine: Machine, frame: Frame, stage: Stage, listener: Listener | First | None) -> HookCall | None:
    """Takes the first waiting hook off the queue, to run it or not; or puts another at its head."""
    if isinstance(listener, First):
        frame.work = (listener, *(one for one in _queue(frame) if one != listener.listener))
        return None
    first, *rest = _queue(frame)
    frame.work = tuple(rest)
    point, position = _point(frame, stage), machine.position
    values = listener and bindings(machine, listener, point)
    if not (listener and values):
        return None
    if isinstance(first, Window):
        frame.work = (Window(first.seat, (*first.used, (listener.hook, listener.piece))), *rest)
    if (hook := machine.program.hooks[listener.hook]).once:
        position.spent |= {_limit_key(hook, listener, point.actor)}
    if listener.serial != NOTHING:
        keep_lasting(
            machine, (one for one in position.lasting if not (one.serial == listener.serial and one.single_use))
        )
    return HookCall(listener, values)


def install(machine: Machine, instruction: Install, frame: Frame) -> None:
    position, values = machine.position, frame.values
    captured = tuple(machine.evaluate(expr, values) for expr in instruction.captured)
    position.installed += 1
    until, single_use = instruction.until, instruction.single_use
    lasting = Lasting(position.installed, instruction.hook, values[SEAT], values[THIS], captured, until, single_use)
    position.lasting += (references.installed(machine, lasting),)


def keep_lasting(machine: Machine, lasting: Iterator[Lasting]) -> None:
    position = machine.position
    position.lasting = tuple(lasting)
    serials = {NOTHING, *(one.serial for one in position.lasting)}
    position.spent = frozenset(use for use in position.spent if use[3] in serials)


def note_boundary(machine: Machine, frame: Frame, at_end: bool) -> None:
    """An event starts or ends: limits of once for it are lifted, and hooks that waited for it go."""
    position, routine = machine.position, frame.routine
    events = (routine.event, ANY_PHASE) if routine.role is Role.PHASE else (routine.event,)
    if position.spent:
        position.spent = frozenset(use for use in position.spent if machine.program.hooks[use[0]].once not in events)
    if position.spent and routine.event == TURN and not at_end:
        hooks, own = machine.program.hooks, (frame.values[SEAT], NOTHING)
        position.spent -= {use for use in position.spent if hooks[use[0]].once == BETWEEN_TURNS and use[2] in own}
    if position.lasting:
        keep_lasting(
            machine,
            filter(None, (_outlasting(one, events, frame.values[SEAT], at_end) for one in position.lasting)),
        )


def _outlasting(lasting: Lasting, events: tuple[str | None, ...], seat: int, at_end: bool) -> Lasting | None:
    until = lasting.until
    if until is None or until.event not in events or (until.own and seat not in (lasting.seat, NOTHING)):
        return lasting
    if until.at_end and until.next:
        return lasting if at_end else lasting._replace(until=evolve(until, next=False))
    return None if until.at_end == at_end else lasting
