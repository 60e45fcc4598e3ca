"""The machine that runs compiled code, and interprets each instruction for which that code falls back on it."""

from boardrules.engine.compiler.calls import entry_point
from boardrules.engine.compiler.choices import turn_listers
from boardrules.engine.compiler.expressions import compile_expression, functions
from boardrules.engine.compiler.payments import PaymentCheck, payment_checks
from boardrules.engine.compiler.resume_points import (
    Location,
    ResumePoint,
    Waiting,
    frame_at,
    locate,
    locations_of,
    routines_where,
    under,
)
from boardrules.engine.compiler.routines import DEEPEST, compile_resume_point
from boardrules.engine.compiler.source import TOO_DEEP, Term, Unit
from boardrules.engine.core import code as c
from boardrules.engine.core.program import RUN, Program
from boardrules.engine.core.types import NOTHING, Cost, Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.narration import rule_error
from boardrules.engine.interpreter import choices
from boardrules.engine.interpreter.changes import check_invariants
from boardrules.engine.interpreter.hooks import Listener
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.machine import Fault, Frame
from boardrules.engine.state.position import CHANCE, WRITTEN, Link, PausedFrame, Position, written
from boardrules.limits import MOST_EVALUATIONS

_NEED_OWN_FRAME = (c.Pay, c.Ask, c.Draw, c.Install, c.Assign, c.Jump)
"""The instructions that need no frames but their own."""
_NEED_FEW_FRAMES = (*_NEED_OWN_FRAME, c.Hear, c.Call, c.Run)
"""Those that need at most the frames that hooks look for as well."""


class CompiledMachine(Interpreter):
    """An interpreter whose expressions are compiled, and which can also run whole compiled routines.

    `run` keeps frames and goes an instruction at a time, as any interpreter does. `run_compiled` keeps none, and
    calls the generated function of each link. So a fault in it cannot say where it arose: to learn that, take the
    input again with `run`.
    """

    def __init__(self, unit: Unit, program: Program, position: Position) -> None:
        super().__init__(program, unit.layout, position, unit.manual_chance, resume=False)
        self.unit = unit
        self._functions = unit.cache.get("functions") or functions(unit)
        self.keys: list[Datum] | Decision | None = None
        """What play has stopped for: a decision, or only the keys of an `Ask`'s options."""
        self.player = self.acting = NOTHING
        self.key: Datum = None
        """What the topmost link is to be given, if play has stopped only to go on from there."""

    @property
    def seat(self) -> int:
        return self.frames[-1].values[c.SEAT] if self.frames else self.acting

    def evaluate(self, expr: c.Expr, values: list[Datum]) -> Datum:
        unit, frames = self.unit, self.frames
        # ExpressionWriter that `run` added are used once, and are not worth compiling.
        if self.position.goal is not None or (frames and frames[-1].index >= len(unit.program.routines)):
            return super().evaluate(expr, values)
        compiled = unit.cache.get(id(expr))
        if compiled is None:
            unit.refer(expr)
            try:
                compiled = unit.cache[id(expr)] = compile_expression(unit, expr)
            except TOO_DEEP:
                return super().evaluate(expr, values)
        return compiled(self, self.position, values)

    def use(self, function: int, seat: int, *args: Datum, this: int = NOTHING) -> Datum:
        if self.position.goal is not None:
            return super().use(function, seat, *args, this=this)
        return self._functions[function](self, self.position, seat, this, *args)

    def quick_keys(self, frame: Frame) -> list[Datum] | None:
        ask, seat = frame.routine.code[frame.pc], frame.values[c.SEAT]
        assert isinstance(ask, c.Ask)
        if ask.mode is not c.Asking.TURN or frame.secrets or self.position.goal is not None:
            return None
        listers, given = turn_listers(self.unit, frame.index, frame.pc)
        keys: list[Datum] | None = listers[seat](self, self.position, *[frame.values[local] for local in given])
        self.count_evaluations(0)
        return keys

    def run_compiled(self, given: Datum = None, moves: int = 0, steps: int = 0) -> list[Datum] | Decision | None:
        """Goes on to the next decision. If compiled code asked the last one, `given` is the key of one more move."""
        position = self.position
        self.keys, self.steps, self.evaluations = None, steps, 0
        position.moves += moves
        if position.moves > self.model.moves_per_game:
            self.count_move(0)
        link = position.paused
        while link:
            point = link[0]
            if point is WRITTEN:
                self._resume_written(link, given)
                given = None
            else:
                given = point.run(self, position, link, given, 0)
            if given is not None:
                link = position.paused = link[1]
            elif self.keys is None:
                link, given = position.paused, self.key
            else:
                break
        if self.steps > self.budget or self.evaluations > MOST_EVALUATIONS:
            self.count_steps(0)
            self.count_evaluations(0)
        if self._manual_chance or self.checking:
            self._note_pause()
        return self.keys

    def _note_pause(self) -> None:
        chance = isinstance(self.keys, Decision) and self.keys.player == CHANCE
        self.position.steps = self.steps if chance else 0
        if self.checking and not chance:
            check_invariants(self, None)

    def answer_and_run_compiled(self, decision: Decision | None, index: int) -> list[Datum] | Decision | None:
        """Answers a decision that the interpreter asked for, and goes on in compiled code."""
        assert decision and self.position.paused
        routines = self.program.routines
        if routines[-1].name == RUN and any(routines[frame.routine].name == RUN for frame in self.position.stack):
            # Text that was run can eliminate the player whose question it interrupts, and only the interpreter checks.
            self.resume()
            self.evaluations = 0
            self.answer(decision, index)
            asked = self.run()
            self._unload(None)
            return asked
        below = self._load(self.position.paused, wholly=False)
        self.evaluations = 0
        self.answer(decision, index)
        self._unload(below)
        return self.run_compiled(steps=self.steps)

    def compile(self, point: ResumePoint) -> None:
        try:
            point.run = compile_resume_point(point)
        except TOO_DEEP:
            point.run = CompiledMachine.resume_interpreted

    def run_ability(self, ability: int, seat: int, below: Link, depth: int) -> int | None:
        index, holder = ability_parts(ability)
        clause, position = self.model.clauses[index], self.position
        if not clause.of_slot and self.layout.places[position.where[holder]].watchers != self.layout.everyone:
            self._show_source(holder)
        point = entry_point(self.unit, clause.routine, (), index)
        return point.run(self, position, (point, below, seat, holder), None, depth + 1)

    def payment_check(self, cost: Cost, seat: int) -> PaymentCheck:
        return (self.unit.cache.get("payment_checks") or payment_checks(self.unit))(cost, seat)

    def unwind(self, link: Link, routines: frozenset[int]) -> None:
        """Carries out a `Stop`."""
        found, position = locate(link, routines), self.position
        if found is None or position.spent or position.lasting:
            self.interpret(link)
        else:
            position.paused, self.key = under(*found), 0

    def _resume_written(self, link: Link, result: int | None) -> None:
        """Goes on from a frame that the interpreter has written, with the result of what it called, if anything."""
        frames = link[2]
        top = frames[-1]
        point = None
        if (
            not (top.secrets or top.departed or top.batch)
            and top.cause == NOTHING
            and (top.work is None or _only_rules(top.work))
        ):
            key = (top.routine, top.pc, top.work, result is None)
            point = self.unit.cache.get(key) or self._general_point(*key)
        if point is None:
            self.interpret(link, result=result)
        else:
            self.position.paused = (point, written(frames[:-1], link[1]), *top.values, top.identity)
            self.key = result

    def resume_interpreted(self, _: Position, link: Link, given: Datum, depth: int) -> None:
        """Stands in for the code of a resume point that nests too deeply for Python to compile."""
        waiting = link[0].waiting
        if waiting is not Waiting.ANSWER:
            self.interpret(link, result=given if waiting is Waiting.RESULT else None)
            return
        below, frame = self._load(link, wholly=False), self.frames[-1]
        ask = frame.routine.code[frame.pc]
        assert isinstance(ask, c.Ask)
        choices.conceal(self, ask, given)
        choices.take(self, ask, frame, given)
        self._unload(below)
        self.key = None

    def _general_point(self, index: int, pc: int, work: Datum, going_on: bool) -> ResumePoint | None:
        unit, routine = self.unit, self.program.routines[index]
        # Text that is run sits on top of a paused instruction, which must not take its result for an answer.
        if index >= len(unit.program.routines) or (routine.name, routine.role) == (RUN, c.Role.INNER):
            return None
        terms = tuple(Term("", present=local in routine.required) for local in range(routine.size + 1))
        point = ResumePoint(unit, Waiting.NOTHING if going_on else Waiting.RESULT, (Location(index, pc, work),), terms)
        return unit.cached((index, pc, work, going_on), lambda: point)

    def interpret(self, link: Link, wholly: bool = False, result: int | None = None) -> None:
        """Interprets an instruction, or gives it the result that it waits for. It also finishes a long call chain."""
        self.count_steps(0)
        below, frames = self._load(link, wholly), self.frames
        try:
            if result is not None:
                instruction = frames[-1].routine.code[frames[-1].pc]
                replaced = isinstance(instruction, c.Hear) and instruction.stage is c.Stage.INSTEAD
                self._resume(result, c.Role.REPLACEMENT if replaced else c.Role.PHRASE)
            decision = self._step(frames[-1]) if result is None or not below else None
            while decision is None and frames and not below and (len(frames) > DEEPEST or frames[-1].secrets):
                decision = self._step(frames[-1])
        except Fault as fault:
            if below:
                raise
            # All the frames are at hand, so an endless chain need not be run a second time to be explained.
            raise rule_error(self, fault) from None
        self.keys, self.key = decision, None
        self._unload(below)

    def _load(self, link: Link, wholly: bool) -> Link | None:
        """Makes a real frame of the topmost paused one, or all if they may be needed, and returns the link below."""
        program, depth = self.program, len(locations_of(link)) - 1
        top = frame_at(link, depth)
        instruction = program.routines[top.routine].code[top.pc]
        alone = isinstance(instruction, _NEED_FEW_FRAMES) and not (wholly or self.watch)
        below = under(link, depth) if alone else None
        sought = (
            None if not alone else [] if isinstance(instruction, _NEED_OWN_FRAME) else self._frames_for_hooks(below)
        )
        if sought is None:
            self.position.paused = link
            self.resume()
            return None
        for paused in sought:
            self.push(Frame.resumed(program, paused))
        self.frames.clear()
        self.push(Frame.resumed(program, top))
        return below

    def _frames_for_hooks(self, link: Link | None) -> list[PausedFrame] | None:
        """The frames that hooks look for, outermost first, or `None` if there are very many frames."""
        enclosing, found, count = self.unit.program.enclosing, list[PausedFrame](), 0
        routines = routines_where(
            self.unit, "sought", lambda one: one.role is c.Role.REPLACEMENT or one.event in enclosing
        )
        while link:
            locations = locations_of(link)
            count += len(locations)
            if count > DEEPEST:
                return None
            found[:0] = [
                frame_at(link, depth) for depth, location in enumerate(locations) if location.routine in routines
            ]
            link = link[1]
        return found

    def _unload(self, below: Link | None) -> None:
        self.position.paused = written(tuple([frame.paused() for frame in self.frames]), below)
        self.frames.clear()
        self.running.clear()


def _only_rules(work: Datum) -> bool:
    return all(type(one) is Listener and one == Listener(one.hook, NOTHING) for one in work)
