"""How far the loops around a question have come."""

from collections.abc import Iterable
from typing import NamedTuple

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.state.machine import Frame
from boardrules.rules.lowering.source_map import statements_at
from boardrules.wording.paraphrase import bare
from boardrules.wording.scope import Scope
from boardrules.wording.speaker import Speaker


class Repetition(NamedTuple):
    loop: e.Repeat
    left: int
    """How many times are to come after this one."""
    total: int | None


def step_of(number: int | None, total: int | None, at_most: bool = False) -> str:
    return f"{number} of {'up to ' * at_most}{total}" if number and total and total > 1 else ""


def loop_test(frame: Frame, loop: e.Effect | None) -> tuple[c.Expr, ...] | None:
    """The two sides of the comparison with which a loop that a frame is in counts its turns."""
    routine = frame.routine
    for pc in reversed(range(frame.pc)):
        step = routine.code[pc]
        is_own = next(reversed(statements_at(routine, pc)), None) is loop
        if is_own and isinstance(step, c.Jump) and isinstance(step.unless, c.Op) and step.unless.name in "<>":
            return step.unless.args
    return None


def repetition(scope: Scope, frame: Frame) -> Repetition | None:
    """The nearest `repeat` that a frame is in, if the listener can count it."""
    for loop in reversed(statements_at(frame.routine, frame.pc)):
        if isinstance(loop, e.Repeat) and loop.mode == "times" and (test := loop_test(frame, loop)):
            left = scope.evaluated(test[0])
            total = scope.known(loop.value) if isinstance(bare(loop.value), e.Name | e.Number) else None
            return None if left is None else Repetition(loop, left, total.value if total else None)
    return None


def still_to_come(speaker: Speaker, callers: Iterable[Frame]) -> str:
    """As in `2 more of 4 to draw`, if the listener is repeating a phrase that led to the question."""
    for frame in callers:
        around = statements_at(frame.routine, frame.pc)
        if frame.values[c.SEAT] != speaker.own or any(isinstance(one, e.As) for one in around):
            break
        if found := repetition(Scope.of(speaker, frame), frame):
            loop, left, total = found
            what = f"to {loop.body.phrase.name.split()[0]}" if isinstance(loop.body, e.Do) else "to come"
            if left:
                return f"{left} more{f' of {total}' if total else ''} {what}"
            return f"the last of {total} {what}" if total and total > 1 else ""
    return ""
