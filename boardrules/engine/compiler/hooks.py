"""Compiles `Hear`. The plain hooks of rule files run as calls, and any other that may apply needs the interpreter."""

from collections.abc import Sequence

from boardrules.engine.compiler import runtime
from boardrules.engine.compiler.calls import CallWriter
from boardrules.engine.compiler.resume_points import innermost, locate, routines_where
from boardrules.engine.compiler.source import Term
from boardrules.engine.core import code as c
from boardrules.engine.core.program import Hook
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.hooks import Listener


def hear(flow: CallWriter, stage: c.Stage) -> int | None:
    """Writes a stage of the current event, or the rest of one, and says where play goes on."""
    frame, program = flow.frame, flow.unit.program
    key, waiting = (frame.routine.event or "", stage), frame.work
    if waiting is None:
        if stage is c.Stage.BEFORE:
            flow.at_boundary()
        if key in program.optional_hooks:
            flow.fall_back()
            return None
        if key in program.design_hooks:
            listening, designs = flow.unit.refer(runtime.any_listening), flow.unit.refer(program.design_hooks[key])
            flow.fall_back(f"P.live and {listening}(P, {designs})")
        if key in program.lasting_hooks:
            flow.fall_back("P.lasting")
        waiting = tuple(Listener(hook, NOTHING) for hook in program.rule_hooks.get(key, ()))
    if stage is c.Stage.INSTEAD and waiting:
        return len(frame.routine.code) - 1 if _replace(flow, waiting) else None
    for at in range(len(waiting)):
        if not _HookWriter(flow, waiting[at:]).run_if_applies():
            return None
    frame.work = None
    return frame.pc + 1


def _replace(flow: CallWriter, waiting: Sequence[Listener]) -> bool:
    """Writes all of an event up to its `Return`, with the hooks that may take its place."""
    if waiting:
        first = _HookWriter(flow, waiting)
        return flow.either(first.applies(), first.run, lambda: _replace(flow, waiting[1:]))
    flow.frame.work = None
    return flow.walk(flow.frame.pc + 1, len(flow.frame.routine.code) - 1)


class _HookWriter:
    """Writes the test and the call of the first of the rules' hooks that are waiting."""

    def __init__(self, flow: CallWriter, waiting: Sequence[Listener]) -> None:
        self._flow = flow
        self._waiting = tuple(waiting)
        self._index = waiting[0].hook
        self._hook: Hook = flow.unit.program.hooks[self._index]
        frame, constant = flow.frame, flow.unit.constant
        seat, achieved = frame.values[c.SEAT], frame.routine.amount if self._hook.stage is c.Stage.AFTER else None
        slots = [part.local for part in frame.routine.label if isinstance(part, c.Mention)]
        self._args = [seat, constant(NOTHING), constant(1), seat]
        self._args += [frame.values[c.RESULT if local == achieved else local] for local in slots]

    def run_if_applies(self) -> bool:
        return self._flow.either(self.applies(), self.run, lambda: True)

    def applies(self) -> Term:
        flow, hook, routine = self._flow, self._hook, self._flow.frame.routine
        amount = c.RESULT if hook.stage is c.Stage.AFTER and routine.role is c.Role.PHRASE else routine.amount
        happened = flow.unit.constant(1) if amount is None else flow.frame.values[amount]
        if hook.offer:
            return happened
        enclosed = self._enclosing()
        locals = dict(enumerate([*self._args, happened, enclosed]))
        test = c.Cond(c.Local(len(locals) - 1), hook.test or c.Const(1), c.Const(0))
        return flow.expressions().term(c.Cond(c.Local(len(locals) - 2), test, c.Const(0)), locals)

    def _enclosing(self) -> Term:
        """Whether the event that the hook requires is running. Its arguments join the hook's."""
        flow, hook, unit = self._flow, self._hook, self._flow.unit
        if not hook.within:
            return unit.constant(1)
        wanted = range(c.PARAMETERS, c.PARAMETERS + hook.within_size)
        for frame in reversed(flow.chain[:-1]):
            if frame.routine.event == hook.within:
                self._args += [frame.values[local] for local in wanted]
                return unit.constant(1)
        routines = routines_where(unit, hook.within, lambda routine: routine.event == hook.within)
        found = flow.source.let(f"{unit.refer(innermost if wanted else locate)}(b, {unit.refer(routines)})")
        self._args += [Term(f"{found}.values[{local}]") for local in wanted]
        return Term(found)

    def run(self) -> bool:
        flow, hook, frame, unit = self._flow, self._hook, self._flow.frame, self._flow.unit
        assert hook.routine is not None
        replaces, frame.work = hook.stage is c.Stage.INSTEAD, self._waiting
        if hook.offer or hook.once or (replaces and any(one.index == hook.routine for one in flow.chain)):
            flow.fall_back()
            return False
        if replaces:
            flow.fall_back(f"{unit.refer(locate)}(b, {unit.keep(('only', hook.routine), lambda: {hook.routine})})")
        if unit.watched:
            self._note_meeting()
        frame.work = self._waiting[1:]
        identity = Term(f"({self._index}, {NOTHING}, {self._args[c.SEAT].code}, {NOTHING})") if replaces else None
        result = flow.enter(hook.routine, self._args, identity)
        frame.work = None
        if result and replaces:
            flow.assign(c.RESULT, result)
        return result is not None

    def _note_meeting(self) -> None:
        flow, unit = self._flow, self._flow.unit
        outer = routines_where(unit, c.Role, lambda routine: routine.role not in (c.Role.PHRASE, c.Role.INNER))
        near = next((str(frame.index) for frame in reversed(flow.chain) if frame.index in outer), None)
        far = f"({unit.refer(innermost)}(b, {unit.refer(outer)}) or ({unit.program.root},))[0]"
        flow.source.line(f"M.watch.meetings.add(({self._index}, {near or far}))")
