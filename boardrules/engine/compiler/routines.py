"""Compiles the way on from a site to one Python function.

It takes the link `s`, whatever the site waits for as `r`, and the depth of Python's stack `d`. Below the link is `b`.
"""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from boardrules.engine.compiler import changes, choices, hooks, runtime
from boardrules.engine.compiler.calls import Calling, may_pause
from boardrules.engine.compiler.flow import Activation, Loop
from boardrules.engine.compiler.resume_points import Site, Waiting, routines_where
from boardrules.engine.compiler.terms import Term
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.payments import Payment

DEEPEST = 60
"""The most calls of compiled functions inside one another. Longer chains are left to the interpreter."""


def compile_site(site: Site) -> Callable[..., int | None]:
    return _Function(site).write()


class _Function(Calling):
    def __init__(self, site: Site) -> None:
        super().__init__(site.unit)
        self._site = site
        terms = [term._replace(code=self._code_of(term)) for term in site.terms]
        self.source.line(f"{', '.join(('_', 'b', *[terms[at].code for at in site.kept]))} = s")
        for (index, pc, work), start, end in zip(site.points, site.starts, site.starts[1:], strict=False):
            self.chain.append(Activation(index, self.unit.program.routines[index], pc, terms[start:end], work))

    def _code_of(self, term: Term) -> str:
        if not term.known:
            return self.source.fresh()
        return "None" if term.value is None else self.unit.constant(term.value).code

    def write(self) -> Callable[..., int | None]:
        source, frame, pc = self.source, self.frame, self.frame.pc
        if self._site.waiting is Waiting.START:
            source.line(f"if d > {DEEPEST} or T.steps > T.budget: return T.interpret(s, wholly=True)")
        if self._site.waiting is Waiting.ANSWER:
            instruction = frame.routine.code[pc]
            assert isinstance(instruction, c.Ask)
            result = self.finish(choices.answered(self, instruction))
        else:
            result = self.finish(self._returned(Term("r")) if self._site.waiting is Waiting.RESULT else pc)
        while result and self.chain and len(source.lines) < self.unit.room:
            result = self.finish(self._returned(result))
        if result and self.chain:
            self.leave(Waiting.RESULT, f"s = {{}}; return s[0].run(T, P, s, {result.code}, d + 1)")
        elif result:
            self.settle()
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
                self.assign(instruction.into, self._public((instruction.value,), frame.index, onward)[0])
            case c.Jump():
                return self._jump(instruction, loop)
            case c.Call():
                goes_on = self._call(instruction)
            case c.Run():
                ability, self.owed = self.term(instruction.ability).code, self.owed + 1
                self.outcome(f"T.run_ability({ability}, {frame.values[c.SEAT].code}, {self.link(Waiting.RESULT)}, d)")
            case c.Apply():
                goes_on = changes.apply(self, instruction)
            case c.Draw():
                goes_on = self._draw(instruction)
            case c.Ask():
                choices.ask(self, instruction)
                return None
            case c.Hear():
                return hooks.hear(self, instruction.stage)
            case c.Stop():
                ended = routines_where(self.unit, instruction.events, lambda one: one.event in instruction.events)
                self.leave(Waiting.INTERPRETER, f"return T.unwind({{}}, {self.unit.refer(ended)})")
                return None
            case c.Pay():
                self._pay(instruction)
            case c.Install() | c.Return():
                self.hand_over()
                return None
            case _:
                assert_never(instruction)
        return onward if goes_on else None

    def _public(self, exprs: tuple[c.Expr, ...], routine: int, pc: int = 0) -> list[Term]:
        """Values for a routine's locals. The interpreter keeps track of any secret that play may stop with."""
        if not may_pause(self.unit, routine, pc):
            return [self.kept(self.term(expr)) for expr in exprs]
        start, expressions, locals = self.source.gap(), self.expressions("everyone"), dict(enumerate(self.frame.values))
        terms = [self.kept(expressions.term(expr, locals)) for expr in exprs]
        if expressions.peeked:
            start.line("T.hidden_from = 0")
            self.hand_over("T.hidden_from")
        return terms

    def _jump(self, jump: c.Jump, loop: Loop | None) -> int | None:
        pc = self.frame.pc
        test = self.term(jump.unless) if jump.unless else self.unit.constant(0)
        if jump.unless:
            self.tell_watch()
        if test.known:
            self.owed += not test.value and jump.target <= pc
            return pc + 1 if test.value else jump.target
        assert jump.target > pc
        meeting = self.meeting([jump.target], loop)
        ways = (partial(self.walk, start, meeting, loop) for start in (pc + 1, jump.target))
        return meeting if self.either(test, *ways) else None

    def _call(self, call: c.Call) -> bool:
        constant, args = self.unit.constant, self._public(call.args, call.routine)
        required = [args[local - c.PARAMETERS] for local in self.unit.program.routines[call.routine].required]
        given = " and ".join(f"{arg.code} >= 0" for arg in required if not arg.sure)

        def made() -> bool:
            result = self.enter(call.routine, [self.frame.values[c.SEAT], constant(NOTHING), constant(1), *args])
            if result:
                self.assign(call.into, result)
            return result is not None

        def skipped() -> bool:
            self.assign(call.into, constant(0))
            return True

        if any(arg.value == NOTHING for arg in required):
            return skipped()
        if call.routine == self.unit.program.uncover and args[0].value == 1 and call.into is None:
            return self.either(Term(given) if given else constant(1), partial(self._uncover, args[1]), skipped)
        return self.either(Term(given) if given else constant(1), made, skipped)

    def _uncover(self, place: Term) -> bool:
        """Uncovering one piece is so common that the standard routine is called only where it has to refill."""
        test, constant = f"not ({place.code} in ends and ends[{place.code}][0])", self.unit.constant

        def fixed() -> bool:
            self.owed += 1
            return True

        def general() -> bool:
            args = [self.frame.values[c.SEAT], constant(NOTHING), constant(1), constant(1), place]
            return self.enter(self.unit.program.uncover, args, apart=True) is not None

        def drawn() -> bool:
            self.owed += 2
            return True

        if self.unit.manual_chance:
            return self.branch((f"if {test}", general), ("else", fixed))
        draws = f"{self.unit.refer(runtime.uncover_one)}(T, P, {place.code})"
        return self.branch((f"if not ({test})", fixed), (f"elif {draws}", drawn), ("else", general))

    def _pay(self, pay: c.Pay) -> None:
        frame, seat = self.frame, self.frame.values[c.SEAT].code
        step = self.source.call(f"T.bill({self.term(pay.cost).code}, {seat}).only_step(T, P)")
        self.hand_over(f"{step} is None")
        frame.work, self.owed = Payment((), ()), self.owed + 1
        self.outcome(f"{step}[0].run(T, P, ({step}[0], {self.link(Waiting.RESULT)}, {seat}, *{step}[1]), None, d + 1)")
        frame.work = None

    def _draw(self, draw: c.Draw) -> bool:
        self.hand_over(None if self.unit.manual_chance else "P.forced")
        if not self.unit.manual_chance:
            die, refer = self.term(draw.die).code if draw.die else NOTHING, self.unit.refer
            code = f"{refer(runtime.draw)}(T, {refer(draw)}, {self.term(draw.among).code}, {die})"
            self.assign(draw.into, Term(self.source.call(code)))
        return not self.unit.manual_chance
