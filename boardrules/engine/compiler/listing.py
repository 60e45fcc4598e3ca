"""Compiles code in order to show it. The comments name the game's own things, and are never part of what runs."""

import reprlib
from collections.abc import Callable, Iterator
from textwrap import indent

from boardrules.engine.compiler.calls import entry_point
from boardrules.engine.compiler.expressions import compile_expression, compile_function
from boardrules.engine.compiler.resume_points import ResumePoint, Waiting
from boardrules.engine.compiler.routines import compile_resume_point
from boardrules.engine.compiler.source import ANYTHING, TOO_DEEP, Unit
from boardrules.engine.core import code as c
from boardrules.engine.core.program import RUN, Program
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.engine.interpreter.operations import OPERATIONS
from boardrules.engine.state.layout import Layout

LEGEND = """\
# M is the machine and P its position. s is a link of paused frames, b the link below it, r what it waited for,
# and d the depth of calls. M.interpret leaves an instruction to the interpreter."""
_MOST_FUNCTIONS = 12


class PythonListing:
    """Each method gives the source of some functions, under comments."""

    def __init__(self, program: Program, layout: Layout) -> None:
        self._unit = Unit(program, layout, manual_chance=False, watched=False)
        self._shown: set[ResumePoint] = set()

    def routine(self, index: int) -> Iterator[str]:
        """Its start, what follows each of its decisions, and the game's own routines that it calls without inlining."""
        routine = self._unit.program.routines[index]
        of_piece = routine.this is not None or routine.name == RUN
        start = entry_point(self._unit, index, [ANYTHING] * _parameter_count(routine), 0 if of_piece else None)
        points = [start]
        for count, point in enumerate(points):
            if count == _MOST_FUNCTIONS:
                yield f"# {len(points) - count} more functions, and any that they lead to, are left out."
                return
            self._shown.add(point)
            text, named = self._compiled(self._describe(point), compile_resume_point, point)
            yield text
            reached = (one for one in named if isinstance(one, ResumePoint) and one not in {*self._shown, *points})
            points += [one for one in reached if self._is_worth_showing(one)]

    def _is_worth_showing(self, point: ResumePoint) -> bool:
        standard = self._unit.program.routines[point.locations[-1].routine].standard
        return point.waiting is Waiting.ANSWER or (point.waiting is Waiting.START and not standard)

    def function(self, title: str, index: int, parameters: int) -> str:
        return self._compiled(title, compile_function, self._unit, index, parameters)[0]

    def expression(self, title: str, expr: c.Expr) -> str:
        return self._compiled(title, compile_expression, self._unit, expr)[0]

    def _compiled(self, title: str, compile: Callable[..., object], *args: object) -> tuple[str, list[object]]:
        written: list[tuple[str, dict[str, object]]] = []
        self._unit.on_compiled = lambda text, names: written.append((text, names))
        try:
            compile(*args)
        except TOO_DEEP:
            return f"{_comment(title)}\n# This nests too deeply for Python, and is left to the interpreter.", []
        text, names = written[-1]
        notes = (_comment(f"  {name}: {self._describe(value)}") for name, value in names.items())
        lines = ("   " * (len(line) - len(line.lstrip())) + line for line in text.split("\n"))
        return "\n".join((_comment(title), *notes, *lines)), list(names.values())

    def _describe(self, value: object) -> str:
        if isinstance(value, ResumePoint):
            index, pc, _ = value.locations[-1]
            where = f"`{self._unit.program.routines[index].name}`#{index}"
            return f"{where} at {pc}, waiting for {value.waiting.value}"
        if isinstance(value, tuple | list | set | frozenset) and not any(map(callable, value)):
            return reprlib.repr(value)
        if primitive := next((name for name, one in (*OPERATIONS.items(), *CHANGES.items()) if one is value), None):
            return f"the primitive `{primitive}`"
        name = getattr(value, "__name__", None)
        return f"the function {name}" if name else type(value).__name__


def _comment(text: str) -> str:
    return indent("\n".join(text.splitlines()), "# ", lambda _: True)


def _parameter_count(routine: c.Routine) -> int:
    """The core says what a phrase's parameters are. Of other routines, any local may be one."""
    if routine.role is c.Role.ABILITY or routine.name == RUN:
        return 0
    mentions = sum(isinstance(part, c.Mention) for part in routine.label)
    return mentions if routine.label else routine.size - c.PARAMETERS
