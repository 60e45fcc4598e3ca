"""The `Hear` instruction. A frame's `work` is the queue of hooks that are still waiting."""

from typing import NamedTuple, TypeAlias

from boardrules.engine.core.code import PARAMETERS, RESULT, SEAT, THIS
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.kernel.runtime.changes import show_source
from boardrules.engine.kernel.runtime.choices import put_to, take_insistence
from boardrules.engine.kernel.runtime.equivalence import move_keys, unlike
from boardrules.engine.kernel.runtime.frames import enter, put_off
from boardrules.engine.kernel.runtime.lasting import keep_lasting, lasting_hook, note_boundary
from boardrules.engine.kernel.runtime.listeners import (
    Listener,
    Occasion,
    bindings,
    hears,
    is_listened_to,
    limit_key,
    listeners,
    seat_order,
    use_key,
)
from boardrules.engine.kernel.runtime.lists import different
from boardrules.engine.kernel.runtime.state import (
    DONE,
    MOVED,
    PASS,
    Frame,
    design_back,
    is_eliminated,
    knowers,
    knows,
    machine,
    position,
)
from boardrules.engine.kernel.runtime.tables import (
    A_PIECE,
    AFTER,
    BEFORE,
    PHRASE,
    Hook,
    Point,
    Routine,
    designs,
    game,
    places,
    routines,
)
from boardrules.engine.kernel.subset import finished, inline
from boardrules.engine.state.machine import Fault


class Queued(NamedTuple):
    """A hook that is waiting, or with none, a seat's window for the optional hooks on its hidden pieces.

    It is also the key of the move that accepts a hook, or puts it `first`.
    """

    listener: Listener | None
    first: bool = False
    seat: int = NOTHING
    used: tuple[tuple[Hook, int], ...] = ()


Queue: TypeAlias = tuple[Queued, ...]


class _Question(NamedTuple):
    """With no seat, its one answer is taken."""

    seat: int
    keys: tuple[Datum, ...]


_PASSING = _Question(NOTHING, (PASS,))


@inline
def hear(frame: Frame, routine: Routine, stage: int) -> int:
    point = routine.points[stage]
    if stage == AFTER and game.has_batches and put_off(frame):
        return DONE
    has_hooks = len(point.rules) > 0 or point.on_designs or point.lasting
    if not (has_hooks and frame.work != 0):
        if _is_silent(frame, routine, stage):
            return DONE
        if stage == BEFORE:
            note_boundary(frame, False)
        departed = point.on_designs and (len(frame.departed) > 0 or (game.has_batches and frame.batch is not None))
        if not (point.optional or departed or is_listened_to(point)):
            return DONE
    return _run_queue(frame, point) if has_hooks else DONE


@inline
def _is_silent(frame: Frame, routine: Routine, stage: int) -> bool:
    if stage == AFTER:
        return routine.role == PHRASE and frame.values[RESULT] == 0
    return routine.amount != NOTHING and frame.values[routine.amount] == 0


def _occasion(frame: Frame, point: Point) -> Occasion:
    amount = frame.routine.amount if point.stage == AFTER else NOTHING
    slots = frame.routine.mentions
    args = tuple(frame.values[RESULT if at == amount else at] for at in range(PARAMETERS, PARAMETERS + slots))
    return Occasion(point, frame.values[SEAT], args, frame)


def _run_queue(frame: Frame, point: Point) -> int:
    occasion, insist = _occasion(frame, point), take_insistence()
    if frame.work == 0:
        frame.work = _collect(occasion)
    while len(frame.work) > 0:
        question = _question(frame, occasion, insist)
        if 0 <= question.seat < game.players:
            return put_to(question.seat, question.keys)
        if _take(frame, occasion, question.keys[0]):
            return MOVED
    frame.work = 0
    return DONE


def _collect(occasion: Occasion) -> Queue:
    found = [Queued(listener) for listener in listeners(occasion) if not _is_concealed(listener)]
    if not occasion.point.optional:
        return finished(found)
    found += [Queued(None, False, seat) for seat in range(game.seats)]
    return finished(sorted(found, key=lambda one: _order(one, occasion.actor)))


def _order(waiting: Queued, actor: int) -> int:
    listener = waiting.listener
    if listener and listener.piece == NOTHING:
        return -1 if listener.serial == NOTHING else game.seats + 1
    return seat_order(listener.seat if listener else waiting.seat, actor)


def _is_concealed(listener: Listener) -> bool:
    if listener.piece == NOTHING or not listener.hook.optional:
        return False
    spot = places[position.where[listener.piece]]
    return spot.zone in listener.hook.zones and spot.seat != NOTHING and spot.watchers != game.everyone


def _question(frame: Frame, occasion: Occasion, insist: bool) -> _Question:
    queue: Queue = frame.work
    listener = queue[0].listener
    if listener is None:
        return _window(queue[0], occasion, insist) if occasion.point.optional else _PASSING
    if game.chosen_order and not queue[0].first and (ordering := _ordering(frame, listener, occasion)):
        return ordering
    return _single(listener, occasion, insist)


def _waiting_bindings(listener: Listener, occasion: Occasion) -> list[Datum] | None:
    """A hook is dropped if its piece has moved since the stage began."""
    piece = listener.piece
    waiting = piece == NOTHING or (
        position.stamps[piece] == listener.stamp and listener.hook in designs[position.design[piece]].hooks
    )
    return bindings(listener, occasion) if waiting else None


def _ordering(frame: Frame, first: Listener, occasion: Occasion) -> _Question | None:
    seat = first.seat
    if occasion.point.event == game.settling.event or is_eliminated(seat):
        return None
    queue: Queue = frame.work
    listed = [one.listener for one in queue if one.listener and not one.first]
    own = [one for one in listed if one.seat == seat and (one.piece == NOTHING or knowers(one.piece) == game.everyone)]
    if len(own) < 2 or first not in own:
        return None
    named = tuple(frame.values[local] for local in frame.routine.piece_mentions)
    kinds: list[Datum] = []
    keys: list[Datum] = []
    for one in sorted(own, key=lambda one: one.piece == NOTHING or one.piece not in named):
        machine.hidden_from = 0
        if (values := _waiting_bindings(one, occasion)) is not None and not machine.hidden_from:
            same: Datum = move_keys((one.piece,), A_PIECE, game.seats, named)
            if lasting := lasting_hook(one.serial):
                same = (values[THIS], lasting.captured, lasting.until)
            if (one.hook, same) not in kinds:
                kinds.append((one.hook, same))
                keys.append(Queued(one, True))
    return _Question(seat if len(keys) > 1 else NOTHING, finished(keys)) if keys else None


def _single(listener: Listener, occasion: Occasion, insist: bool) -> _Question:
    machine.hidden_from = 0
    applies, optional = _waiting_bindings(listener, occasion) is not None, listener.hook.optional
    seat = occasion.actor if listener.seat == NOTHING else listener.seat
    if not optional or seat == NOTHING:
        return _Question(NOTHING, (Queued(listener),)) if applies and not optional else _PASSING
    if applies:
        return _Question(seat, (Queued(listener), PASS))
    return _Question(seat, (PASS,)) if machine.hidden_from or insist else _PASSING


def _window(window: Queued, occasion: Occasion, insist: bool) -> _Question:
    possible = _possible(window, occasion)
    if not (insist or any(_might_apply(listener, occasion) for listener in possible)):
        return _PASSING
    keys: list[Datum] = []
    for piece in unlike(different(tuple(listener.piece for listener in possible)), A_PIECE, window.seat, ()):
        for listener in possible:
            if listener.piece == piece and _waiting_bindings(listener, occasion) is not None:
                if places[position.where[piece]].seen_by_others and not knows(window.seat, piece):
                    raise Fault("a seat cannot choose to use a piece that only the others see")
                keys.append(Queued(listener))
    keys.append(PASS)
    return _Question(window.seat, finished(keys))


def _possible(window: Queued, occasion: Occasion) -> tuple[Listener, ...]:
    return tuple(
        Listener(hook, window.seat, piece, position.stamps[piece])
        for spot in places
        if spot.seat == window.seat
        for piece in position.piles[spot.index]
        for zone, back, hooks in occasion.point.optional
        if zone == spot.zone and back == design_back(piece)
        for hook in hooks
        if hears(hook, window.seat, occasion.actor) and (hook, piece) not in window.used
    )


def _might_apply(listener: Listener, occasion: Occasion) -> bool:
    machine.hidden_from = 0
    return bindings(listener, occasion) is not None or machine.hidden_from != 0


def answer(frame: Frame, stage: int, key: Datum) -> None:
    _take(frame, _occasion(frame, frame.routine.points[stage]), key)


def _take(frame: Frame, occasion: Occasion, taken: Queued | None) -> bool:
    """Takes the first hook off the queue, or puts another at its head. Returns whether a hook has started."""
    queue: Queue = frame.work
    if game.chosen_order and taken and taken.first:
        frame.work = (taken, *(one for one in queue if one != Queued(taken.listener)))
        return False
    frame.work = queue[1:]
    listener = taken.listener if taken else None
    if listener is None or (values := bindings(listener, occasion)) is None:
        return False
    if queue[0].listener is None:
        frame.work = (queue[0]._replace(used=(*queue[0].used, (listener.hook, listener.piece))), *queue[1:])
    if listener.hook.once != NOTHING:
        position.spent = finished(sorted((*position.spent, limit_key(listener, occasion.actor))))
    if game.has_lasting_hooks and listener.serial != NOTHING:
        keep_lasting(tuple(one for one in position.lasting if not (one.serial == listener.serial and one.single_use)))
    show_source(listener.piece)
    started = enter(routines[listener.hook.routine], values[SEAT], values[THIS])
    for local in range(PARAMETERS, min(len(values), started.routine.size)):
        started.values[local] = values[local]
    if listener.hook.replaces:
        started.identity = use_key(listener, occasion.actor)
    return True
