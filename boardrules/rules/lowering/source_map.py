"""The way back from a routine's instructions to the effect objects that they were made from."""

from collections.abc import Mapping

from attrs import Factory, frozen

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c


@frozen(eq=False)
class SourceMap:
    statements: tuple[tuple[e.Effect, ...], ...]
    """For each instruction, the statements that enclose it, outermost first."""
    locals: Mapping[int, int]
    """The local of each name, by the name's serial."""
    lowered: dict[int, tuple[e.Value, c.Expr, int]] = Factory(dict)
    """Values that were lowered later to be put into words, by identity, each with the number of locals it needs."""

    @property
    def body(self) -> e.Effect | None:
        return next((enclosing[0] for enclosing in self.statements if enclosing), None)


def source_map(routine: c.Routine) -> SourceMap:
    assert isinstance(routine.source_map, SourceMap)
    return routine.source_map


def statements_at(routine: c.Routine, pc: int) -> tuple[e.Effect, ...]:
    statements = source_map(routine).statements
    return statements[pc] if pc < len(statements) else ()
