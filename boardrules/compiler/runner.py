"""Plays with compiled routines, and has the interpreter carry out each instruction at which they stop."""

from boardrules.compiler.expressions import compile_expression
from boardrules.compiler.routines import entries, routine_name
from boardrules.compiler.source import Unit
from boardrules.core import code as c
from boardrules.core.program import Program
from boardrules.core.types import NOTHING, Datum
from boardrules.engine.decisions import Decision
from boardrules.engine.identity import ability_parts
from boardrules.engine.interpreter import Interpreter
from boardrules.engine.invariants import check_invariants
from boardrules.engine.narration import rule_error
from boardrules.engine.position import CHANCE, PausedFrame, Position
from boardrules.engine.table import Fault, Frame

_FUEL = 120
"""Calls and loop turns between two checks of the budget. It also bounds the depth of Python's stack."""
_DEEPEST = 200


class Runner(Interpreter):
    """An interpreter whose expressions are compiled. With its frames put away, it can also `race`.

    A fault while racing has no frames to say where it arose: take the input again in the interpreter.
    """

    def __init__(self, unit: Unit, program: Program, position: Position) -> None:
        super().__init__(program, unit.layout, position, unit.manual_chance, resume=False)
        self._unit = unit
        self.stopped: list[PausedFrame] = []
        self.keys: list[Datum] | None = None
        self.key: Datum = None
        self.acting = NOTHING
        self.result = self.fuel = self._ended = 0

    @property
    def seat(self) -> int:
        return self.frames[-1].values[c.SEAT] if self.frames else self.acting

    def evaluate(self, expr: c.Expr, values: list[Datum]) -> Datum:
        # Expressions that `run` added are used once, and are not worth compiling.
        if self.position.goal is not None or (
            self.frames and self.frames[-1].index >= len(self._unit.program.routines)
        ):
            return super().evaluate(expr, values)
        compiled = self._unit.expressions.get(id(expr))
        if compiled is None:
            self._unit.refer(expr)
            try:
                compiled = compile_expression(self._unit, expr)
            except (SyntaxError, RecursionError):
                return super().evaluate(expr, values)
            self._unit.expressions[id(expr)] = compiled
        return compiled(self, values)

    def run_ability(self, ability: int, seat: int) -> int | None:
        index, holder = ability_parts(ability)
        clause = self.model.clauses[index]
        self._show_source(NOTHING if clause.of_slot else holder)
        function = (
            self._unit.names.get(f"r{clause.routine}") or self._unit.names[routine_name(self._unit, clause.routine)]
        )
        return function(self, 0, (None, (), index, NOTHING), seat, holder)  # type: ignore[no-any-return]

    def race(self, answered: bool = False) -> Decision | list[Datum] | None:
        """Goes on to the next decision, which may be only the keys of an `Ask`'s options.

        With `answered`, the paused instruction is such an `Ask`, and `key` is its answer.
        """
        position, names, resumable = self.position, self._unit.names, self._unit.resumable
        stack, half, decision = list(position.stack), int(answered), None
        self.keys, self.fuel = None, _FUEL
        while stack and decision is None:
            index, pc, values, secrets, work, departed, identity, cause = stack[-1]
            name = resumable.get((index, 2 * pc + half)) or self._entry(index, 2 * pc + half)
            if secrets or work is not None or name is None:
                decision, half = self._slowly(stack, returned=bool(half)), 0
                continue
            stack.pop()
            result = names[name](self, 2 * pc + half, (None, departed, identity, cause), *values)
            if result is not None:
                self.result, self._ended, half = result, index, 1
                continue
            stack += reversed(self.stopped)
            self.stopped.clear()
            self._refuel()
            if self.keys:
                break
            decision, half = self._slowly(stack, returned=False), 0
        else:
            self._refuel()
        position.stack = tuple(stack)
        chance = decision is not None and decision.player == CHANCE
        position.steps = self.steps if chance else 0
        if self.checking and not chance:
            check_invariants(self, None)
        return self.keys or decision

    def race_from(self, decision: Decision | None, index: int) -> Decision | list[Datum] | None:
        """Answers a decision that the interpreter asked for, and races on."""
        assert decision
        self.resume()
        self.answer(decision, index)
        self.pause()
        self.frames.clear()
        self.running.clear()
        return self.race()

    def _refuel(self) -> None:
        self.spend(_FUEL - self.fuel)
        self.fuel = _FUEL

    def _entry(self, index: int, half: int) -> str | None:
        """The name of the function that can go on from a point in a routine, if one can."""
        if index >= len(self._unit.program.routines) or half not in entries(self._unit, index):
            return None
        name = self._unit.resumable[index, half] = routine_name(self._unit, index)
        return name

    def _slowly(self, stack: list[PausedFrame], returned: bool) -> Decision | None:
        """Interprets until compiled code can take over. Frames further down are taken up only if they are needed."""
        program, routines = self.program, self.program.routines
        index, pc = stack[-1][:2]
        alone = isinstance(routines[index].code[pc], c.Hear | c.Pay | c.Ask | c.Draw | c.Install) and not self.watch
        kept = len(stack) - 1 if alone and len(stack) < _DEEPEST else 0
        for paused in stack[:kept]:
            if routines[paused[0]].role is c.Role.REPLACEMENT or routines[paused[0]].event in program.enclosing:
                self._push(Frame.resumed(program, paused))
        self.frames.clear()
        for paused in stack[kept:]:
            self._push(Frame.resumed(program, paused))
        if returned:
            self._resume(self.result, routines[self._ended].role)
        decision = None if returned and self._is_ready() else self._step(self.frames[-1])
        try:
            while not kept and decision is None and self.frames and not self._is_ready():
                decision = self._step(self.frames[-1])
        except Fault as fault:
            # All the frames are at hand, so an endless chain need not be run a second time to be explained.
            raise rule_error(self, fault) from None
        stack[kept:] = [frame.paused() for frame in self.frames]
        self.frames.clear()
        self.running.clear()
        return decision

    def _is_ready(self) -> bool:
        frame = self.frames[-1]
        plain = not frame.secrets and frame.work is None and len(self.frames) < _DEEPEST
        return plain and self._entry(frame.index, 2 * frame.pc) is not None
