"""Starts and ends routines, and the batches of a verb that is done `at once`."""

from boardrules.engine.core.code import BODY, PARAMETERS, RESULT, SEAT, THIS
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.lasting import note_boundary
from boardrules.engine.kernel.runtime.probes import probes
from boardrules.engine.kernel.runtime.state import (
    Batch,
    Departure,
    Frame,
    controller,
    count_step,
    machine,
    position,
    top_frame,
)
from boardrules.engine.kernel.runtime.tables import ABILITY, CALL, HOOK, REPLACEMENT, TURN, Routine, game, places
from boardrules.engine.kernel.subset import copy_of, inline, overwrite
from boardrules.engine.state.machine import Fault
from boardrules.limits import DEEPEST_CHAIN, STEPS_FOR_A_LINK


@inline
def push(routine: Routine, seat: int, this: int) -> Frame:
    """The locals from `PARAMETERS` on are left to the caller."""
    count_step()
    depth = position.depth
    if depth >= DEEPEST_CHAIN and depth >= machine.budget // STEPS_FOR_A_LINK:
        raise Fault("too many events, one inside another")
    frame, position.depth = position.frames[depth], depth + 1
    frame.routine, frame.pc, frame.secrets = routine, BODY if routine.event != NOTHING and not routine.heard else 0, ()
    frame.values[SEAT], frame.values[THIS], frame.values[RESULT] = seat, this, 1
    if game.has_stage_hooks or game.has_payments:
        frame.work, frame.departed = 0, ()
    if game.has_batches:
        batch = position.frames[depth - 1].batch if depth else None
        inherits = batch is not None and routine.role not in (HOOK, ABILITY)
        frame.batch = Batch(batch.listening, batch.depth + 1, (), None) if inherits and batch else None
    if probes.entered is not None:
        probes.entered(frame)
    return frame


def enter(routine: Routine, seat: int, this: int) -> Frame:
    frame = push(routine, seat, this)
    for local in range(PARAMETERS, routine.size):
        frame.values[local] = NOTHING
    return frame


@inline
def _pop(frame: Frame, heard: bool) -> None:
    position.depth -= 1
    if heard:
        note_boundary(frame, True)


@inline
def leave(frame: Frame, heard: bool, result: int) -> None:
    """Ends the top frame."""
    _pop(frame, heard)
    machine.result = result
    if game.has_batches and frame.batch:
        _hand_back(frame.batch)


def resume(ended: Routine) -> None:
    """Gives a result to the frame that was waiting for it. An instruction that loops is simply run again."""
    if not position.depth:
        return
    frame = top_frame()
    instruction = frame.routine.code[frame.pc]
    if instruction.kind == CALL:
        if instruction.into != NOTHING:
            frame.values[instruction.into] = machine.result
        frame.pc += 1
    elif ended.role == REPLACEMENT:
        frame.values[RESULT], frame.work, frame.pc = machine.result, 0, len(frame.routine.code) - 1


def _cut_back_to(depth: int) -> None:
    while position.depth > depth + 1:
        _pop(top_frame(), top_frame().routine.heard)


def _cut_short(depth: int) -> None:
    _cut_back_to(depth)
    frame = top_frame()
    leave(frame, frame.routine.heard, 0)
    resume(frame.routine)


def stop(events: Numbers) -> bool:
    """Whether anything was stopped."""
    for depth in reversed(range(position.depth)):
        if position.frames[depth].routine.event in events:
            _cut_short(depth)
            return True
    return False


def stop_own(events: Numbers) -> bool:
    """In another player's turn, ends only what is running as the acting player."""
    seat = top_frame().values[SEAT]
    turn = next((depth for depth in range(position.depth - 1, 0, -1) if position.frames[depth].routine.role == TURN), 0)
    if turn and position.frames[turn - 1].values[SEAT] == seat:
        return stop(events)
    for depth in range(position.depth - 1, 0, -1):
        frame = position.frames[depth]
        for start, end in frame.routine.as_blocks:
            if start <= frame.pc < end:
                _cut_back_to(depth)
                frame.pc, frame.work = end, 0
                if game.has_batches and frame.batch and frame.batch.depth == 0:
                    frame.batch = frame.batch.outer
                return True
        if position.frames[depth - 1].values[SEAT] != seat:
            _cut_short(depth)
            return True
    return False


def departure(piece: int) -> Departure:
    return Departure(piece, controller(piece), places[position.where[piece]].zone)


def begin_batch() -> int:
    frame, present = top_frame(), tuple(departure(piece) for piece in position.live)
    outer = frame.batch
    frame.batch = Batch(outer.listening + present if outer else present, 0, (), outer)
    return 1


def put_off(frame: Frame) -> bool:
    """Whether a frame that has come to its `after` hooks is to leave them for later. If so, it is noted."""
    batch = frame.batch
    if batch is None or batch.depth != 1:
        return False
    later = copy_of(frame, frame.routine.size)
    later.batch = Batch(batch.listening, 2, (), None)
    frame.batch = batch._replace(waiting=(later,))
    return True


def _hand_back(ended: Batch) -> None:
    batch = top_frame().batch if position.depth else None
    if batch and ended.depth == 1:
        top_frame().batch = batch._replace(waiting=batch.waiting + ended.waiting)


def release_batch() -> int:
    frame = top_frame()
    batch = frame.batch
    assert batch
    if not batch.waiting:
        frame.batch = batch.outer
        return 0
    frame.batch = batch._replace(waiting=batch.waiting[1:])
    position.depth += 1
    overwrite(top_frame(), batch.waiting[0], batch.waiting[0].routine.size)
    return 1
