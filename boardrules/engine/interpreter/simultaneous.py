"""A verb that is done `at once`: its `after` hooks wait until it is done for all, and pieces that leave still hear.

The frame with the verb keeps a `Batch`, and hands it down to the phrases that it calls. Compiled code leaves such
frames to the interpreter.
"""

from boardrules.engine.core.code import Role
from boardrules.engine.state.machine import Frame, Machine
from boardrules.engine.state.position import Batch


def begin(machine: Machine) -> int:
    frame, position, places = machine.frames[-1], machine.position, machine.layout.places
    present = tuple((piece, machine.controller(piece), places[position.where[piece]].zone) for piece in position.live)
    outer = frame.batch
    frame.batch = Batch((*outer.listening, *present) if outer else present, outer=outer)
    return 1


def inherited(caller: Frame, role: Role) -> Batch | None:
    """The batch of a frame that another is starting. What a hook or an ability does is no part of it."""
    batch = caller.batch
    if batch is None or role in (Role.HOOK, Role.ABILITY):
        return None
    return Batch(batch.listening, batch.depth + 1)


def put_off(frame: Frame) -> bool:
    """Whether a frame that has come to its `after` hooks is to leave them for later. If so, it is noted."""
    batch = frame.batch
    if batch is None or batch.depth != 1:
        return False
    frame.batch = Batch(batch.listening, depth=2)
    frame.batch = batch._replace(waiting=(frame.paused(),))
    return True


def hand_back(ended: Frame, caller: Frame) -> None:
    if ended.batch and caller.batch and ended.batch.depth == 1:
        caller.batch = caller.batch._replace(waiting=caller.batch.waiting + ended.batch.waiting)


def release(machine: Machine) -> int:
    """Resumes the first event whose `after` hooks are waiting. With none left the batch ends, and the result is 0."""
    frame = machine.frames[-1]
    batch = frame.batch
    assert batch
    if not batch.waiting:
        frame.batch = batch.outer
        return 0
    frame.batch = batch._replace(waiting=batch.waiting[1:])
    machine.push(Frame.resumed(machine.program, batch.waiting[0]))
    return 1


def abandon(frame: Frame) -> None:
    """Drops the batch that a frame began, when its verb is stopped."""
    if frame.batch and frame.batch.depth == 0:
        frame.batch = frame.batch.outer
