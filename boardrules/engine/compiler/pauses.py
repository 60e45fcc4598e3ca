"""Where play may stop for someone. That a local comes from a secret matters only if play stops while it is held."""

from boardrules.engine.compiler.calls import is_heard
from boardrules.engine.compiler.source import Unit
from boardrules.engine.core import code as c


def may_pause(unit: Unit, routine: int, pc: int = 0) -> bool:
    """Whether play may stop between an instruction and the end of its routine. In doubt, it may."""
    key, code = ("last pause", routine), unit.program.routines[routine].code
    if key not in unit.made:
        # This is the answer while the routine is looked through, in case it calls itself.
        unit.made[key] = len(code)
        last = max((at for at, step in enumerate(code) if _pauses(unit, routine, step)), default=-1)
        for at, step in enumerate(code):
            if isinstance(step, c.Jump) and step.target <= last < at:
                last = at
        unit.made[key] = last
    return bool(pc <= unit.made[key])


def _pauses(unit: Unit, routine: int, instruction: c.Instruction) -> bool:
    match instruction:
        case c.Draw():
            return unit.manual_chance
        case c.Hear():
            return is_heard(unit.program, unit.program.routines[routine])
        case c.Call():
            return may_pause(unit, instruction.routine)
        case _:
            return isinstance(instruction, c.Ask | c.Pay | c.Run)
