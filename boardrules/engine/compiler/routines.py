"""Compiles the code that follows a resume point, as one Python function.

It takes the link `s`, whatever the point waits for as `r`, and the depth of Python's stack `d`. Below the link is `b`.
"""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from boardrules.engine.compiler import changes, choices, hooks, runtime
from boardrules.engine.compiler.calls import CallWriter, may_pause
from boardrules.engine.compiler.flow import Activation, Loop
from boardrules.engine.compiler.resume_points import ResumePoint, Waiting, routines_where
from boardrules.engine.compiler.source import Term
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.payments import Payment

DEEPEST = 60
"""The most calls of compiled functions inside one another. Longer chains are left to the interpreter."""


def compile_resume_point(point: ResumePoint) -> Callable[..., int | None]:
    return _RoutineWriter(point).write()


class _RoutineWriter(CallWriter):
    def __init__(self, point: ResumePoint) -> None:
        super().__init__(point.unit)
        self._point = point
        terms = [term._replace(code=self._code_of(term)) for term in point.terms]
        self.source.line(f"{', '.join(('_', 'b', *[terms[at].code for at in point.kept]))} = s")
        for (index, pc, work), start, end in zip(point.locations, point.starts, point.starts[1:], strict=False):
            self.chain.append(Activation(index, self.unit.program.routines[index], pc, terms[start:end], work))

    def _code_of(self, term: Term) -> str:
        if not term.known:
            return self.source.fresh()
        return "None" if term.value is None else self.unit.constant(term.value).code

    def write(self) -> Callable[..., int | None]:
        source, frame, pc = self.source, self.frame, self.frame.pc
        if self._point.waiting is Waiting.START:
            source.line(f"if d > {DEEPEST} or M.steps > M.budget: return M.interpret(s, wholly=True)")
        if self._point.waiting is Waiting.ANSWER:
            instruction = frame.routine.code[pc]
            assert isinstance(instruction, c.Ask)
            result = self.finish(choices.answered(self, instruction))
        else:
            result = self.finish(self._returned(Term("r")) if self._point.waiting is Waiting.RESULT else pc)
        while result and self.chain and len(source.lines) < self.unit.inline_limit:
            result = self.finish(self._returned(result))
        if result and self.chain:
            self.leave(Waiting.RESULT, f"s = {{}}; return s[0].run(M, P, s, {result.code}, d + 1)")
        elif result:
            self.flush()
            source.line(f"return {result.code}")
        return source.finish("s", "r", "d")

    def _returned(self, result: Term) -> int:
        frame = self.frame
        match instruction := frame.routine.code[frame.pc]:
            case c.Hear(stage=c.Stage.INSTEAD):
                self.assign(c.RESULT, result)
                frame.work = None
                return len(frame.routine.code) - 1
            case c.Hear():
                return frame.pc
            case _:
                self.assign(instruction.into if isinstance(instruction, c.Call) else None, result)
                frame.work = None
                return frame.pc + 1

    def instruction(self, loop: Loop | None) -> int | None:
        frame, goes_on = self.frame, True
        onward = frame.pc + 1
        match instruction := frame.routine.code[frame.pc]:
            case c.Assign():
                self.assign(instruction.into, self._local_values((instruction.value,), frame.index, onward)[0])
            case c.Jump():
                return self._jump(instruction, loop)
            case c.Call():
                goes_on = self._call(instruction)
            case c.Run():
                ability, self.pending_steps = self.term(instruction.ability).code, self.pending_steps + 1
                self.outcome(f"M.run_ability({ability}, {frame.values[c.SEAT].code}, {self.link(Waiting.RESULT)}, d)")
            case c.Apply():
                goes_on = changes.apply(self, instruction)
            case c.Draw():
                return self._draw(instruction)
            case c.Ask():
                choices.ask(self, instruction)
                return None
            case c.Hear():
                return hooks.hear(self, instruction.stage)
            case c.Stop(own=False):
                ended = routines_where(self.unit, instruction.events, lambda one: one.event in instruction.events)
                self.leave(Waiting.INTERPRETER, f"return M.unwind({{}}, {self.unit.refer(ended)})")
                return None
            case c.Pay():
                self._pay(instruction)
            case c.Install() | c.Return() | c.Stop():
                self.fall_back()
                return None
            case _:
                assert_never(instruction)
        return onward if goes_on else None

    def _local_values(self, exprs: tuple[c.Expr, ...], routine: int, pc: int = 0) -> list[Term]:
        """Values for a routine's locals. If one is secret and play may pause with it, the interpreter takes over."""
        # Setting a variable to a piece looks at where the value came from, even if play does not pause.
        if not (may_pause(self.unit, routine, pc) or self.unit.layout.piece_variables):
            return [self.kept(self.term(expr)) for expr in exprs]
        start, expressions, locals = (
            self.source.placeholder(),
            self.expressions("everyone"),
            dict(enumerate(self.frame.values)),
        )
        terms = [self.kept(expressions.term(expr, locals)) for expr in exprs]
        if expressions.reads_secrets:
            start.line("M.hidden_from = 0")
            self.fall_back("M.hidden_from")
        return terms

    def _jump(self, jump: c.Jump, loop: Loop | None) -> int | None:
        pc = self.frame.pc
        test = self.term(jump.unless) if jump.unless else self.unit.constant(0)
        if jump.unless:
            self.flush_coverage()
        if test.known:
            self.pending_steps += not test.value and jump.target <= pc
            return pc + 1 if test.value else jump.target
        assert jump.target > pc
        join = self.join([jump.target], loop)
        ways = (partial(self.walk, start, join, loop) for start in (pc + 1, jump.target))
        return join if self.either(test, *ways) else None

    def _call(self, call: c.Call) -> bool:
        constant, args = self.unit.constant, self._local_values(call.args, call.routine)
        required = [args[local - c.PARAMETERS] for local in self.unit.program.routines[call.routine].required]
        given = " and ".join(f"{arg.code} >= 0" for arg in required if not arg.present)

        def called() -> bool:
            values = [self.frame.values[c.SEAT], constant(NOTHING), constant(1), *args]
            if self._uncovers_one(call, args):
                return self._uncover_one(call.routine, values)
            result = self.enter(call.routine, values)
            if result:
                self.assign(call.into, result)
            return result is not None

        def skipped() -> bool:
            self.assign(call.into, constant(0))
            return True

        if any(arg.value == NOTHING for arg in required):
            return skipped()
        return self.either(Term(given) if given else constant(1), called, skipped)

    def _uncovers_one(self, call: c.Call, args: list[Term]) -> bool:
        unit = self.unit
        is_plain = call.into is None and not (unit.manual_chance or unit.watched)
        return is_plain and call.routine == unit.program.uncover and args[0].value == 1

    def _uncover_one(self, routine: int, values: list[Term]) -> bool:
        """Nearly every draw is for the top piece of a zone. Only if there is none to draw is the phrase called."""
        place, draw = values[-1].code, self.unit.refer(runtime.draw_and_fix)

        def done_in(steps: int) -> bool:
            self.pending_steps += steps
            return True

        return self.branch(
            (f"if {place} in ends and ends[{place}][0]", partial(done_in, 1)),
            (f"elif not P.forced and {draw}(M, P, {place}) >= 0", partial(done_in, 2)),
            ("else", lambda: self.enter(routine, values, inline=False) is not None),
        )

    def _pay(self, pay: c.Pay) -> None:
        frame, seat = self.frame, self.frame.values[c.SEAT].code
        step = self.source.call(f"M.payment_check({self.term(pay.cost).code}, {seat}).only_step(M, P)")
        self.fall_back(f"{step} is None")
        frame.work, self.pending_steps = Payment((), ()), self.pending_steps + 1
        self.outcome(f"{step}[0].run(M, P, ({step}[0], {self.link(Waiting.RESULT)}, {seat}, *{step}[1]), None, d + 1)")
        frame.work = None

    def _draw(self, draw: c.Draw) -> int | None:
        frame, refer = self.frame, self.unit.refer
        if self.unit.manual_chance or frame.pc in frame.routine.secret:
            self.fall_back()
            return None
        self.fall_back("P.forced")
        match draw.among, frame.routine.code[frame.pc + 1]:
            case c.Op("loose", (place,)), c.Apply("fix", args, into) if args == (c.Local(draw.into), place):
                # Nearly every draw is of this form. Fused, it needs no list of the loose pieces and no search.
                drawn = self.source.call(f"{refer(runtime.draw_and_fix)}(M, P, {self.term(place).code})")
                self.assign(draw.into, Term(drawn))
                self.assign(into, Term(f"(1 if {drawn} >= 0 else 0)"))
                self.reached.append((frame.index, frame.pc + 1))
                return frame.pc + 2
        die = self.term(draw.die).code if draw.die else NOTHING
        code = f"{refer(runtime.draw)}(M, {refer(draw)}, {self.term(draw.among).code}, {die})"
        self.assign(draw.into, Term(self.source.call(code)))
        return frame.pc + 1
