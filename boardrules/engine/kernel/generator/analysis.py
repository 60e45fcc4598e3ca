"""What a program can do: the routines that play can reach, those that can pause, and the primitives that they use."""

from functools import cached_property

from boardrules.engine.core import code as c
from boardrules.engine.core.program import ANY_PHASE, Program

_USE_FORMULAS = frozenset({"usable", "payable", "team", "outcome", "contenders", "unsettled"})


class Analysis:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.reached: dict[int, bool] = {}
        """For each routine that can run, whether it can leave its caller without having returned to it."""
        self.recursive_calls: set[tuple[int, int]] = set()
        """Callers and callees, one of each cycle. These calls go through the main loop, and use no native stack."""
        own = [index for index, routine in enumerate(program.routines) if not routine.standard]
        for index in (program.root, program.subtract, *own, *(one.routine for one in program.model.currencies)):
            self.visit(index)

    def visit(self, index: int) -> None:
        """Takes in a routine, and all that it calls."""
        self._visit(index, set())

    def _visit(self, index: int, callers: set[int]) -> bool:
        if index not in self.reached:
            routine = self.program.routines[index]
            callers.add(index)
            leaves = [self._leaves(index, instruction, callers) for instruction in routine.code]
            callers.remove(index)
            self.reached[index] = any(leaves)
        return self.reached[index]

    def _leaves(self, index: int, instruction: c.Instruction, callers: set[int]) -> bool:
        if isinstance(instruction, c.Call):
            if instruction.routine not in callers:
                return self._visit(instruction.routine, callers)
            self.recursive_calls.add((index, instruction.routine))
        return self.leaves_at(index, instruction)

    def leaves_at(self, index: int, instruction: c.Instruction) -> bool:
        """Whether the main loop may take a routine up again at or after one of its instructions."""
        routine = self.program.routines[index]
        match instruction:
            case c.Call():
                return (index, instruction.routine) in self.recursive_calls or self.reached[instruction.routine]
            case c.Hear():
                put_off = instruction.stage is c.Stage.AFTER and self._batches and self.is_heard(routine)
                return put_off or (routine.event, instruction.stage) in self.hooked
            case c.Apply():
                return instruction.name == "release batch"
        return isinstance(instruction, c.Ask | c.Pay | c.Run | c.Stop)

    def is_heard(self, routine: c.Routine) -> bool:
        heard = self.program.heard
        return routine.event in heard or (routine.role is c.Role.PHASE and ANY_PHASE in heard)

    @cached_property
    def hooked(self) -> frozenset[tuple[str | None, c.Stage]]:
        return frozenset((hook.event, hook.stage) for hook in self.program.hooks)

    @cached_property
    def _batches(self) -> bool:
        code = (instruction for routine in self.program.routines for instruction in routine.code)
        return any(isinstance(instruction, c.Apply) and instruction.name == "begin batch" for instruction in code)

    @cached_property
    def instructions(self) -> list[c.Instruction]:
        return [instruction for index in self.reached for instruction in self.program.routines[index].code]

    @cached_property
    def changes(self) -> frozenset[str]:
        return frozenset(one.name for one in self.instructions if isinstance(one, c.Apply))

    @cached_property
    def operations(self) -> frozenset[str]:
        """Those of all functions, whether or not they are used."""
        exprs = [expr for instruction in self.instructions for expr in c.expressions(instruction)]
        exprs += [function.body for function in self.program.functions]
        exprs += [expr for hook in self.program.hooks for expr in (hook.test, hook.value) if expr]
        return frozenset(part.name for expr in exprs for part in c.subexpressions(expr) if isinstance(part, c.Op))

    def is_modified(self, function: c.Function) -> bool:
        event = function.event
        return (event, c.Stage.MODIFY) in self.hooked or event in self.program.heard_from_hiding

    def may_hear(self, expr: c.Expr) -> bool:
        """Whether working a value out may ask hooks in its turn."""
        exprs, used = [expr], set()
        for part in (part for one in exprs for part in c.subexpressions(one)):
            if isinstance(part, c.Op) and part.name in _USE_FORMULAS:
                return True
            if isinstance(part, c.Use) and part.function not in used:
                used.add(part.function)
                exprs.append(self.program.functions[part.function].body)
        return any(self.is_modified(self.program.functions[index]) for index in used)

    def reads_seat(self, index: int, callers: tuple[int, ...] = ()) -> bool:
        """Whether a function's value may depend on the seat that it is worked out for."""
        function = self.program.functions[index]
        return index in callers or self.is_modified(function) or self._reads_seat(function.body, (*callers, index))

    def _reads_seat(self, expr: c.Expr, callers: tuple[int, ...]) -> bool:
        parts = c.subexpressions(expr)
        mentions = sum(part == c.Local(c.SEAT) for part in parts)
        uses = [part for part in parts if isinstance(part, c.Use) and part.seat == c.Local(c.SEAT)]
        return mentions > len(uses) or any(self.reads_seat(use.function, callers) for use in uses)
