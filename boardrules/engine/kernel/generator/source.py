"""The lines of one generated function, and what all of a game's generated functions share."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import Factory, define

from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.kernel.generator.analysis import Analysis
from boardrules.engine.kernel.subset import LEAST, MOST
from boardrules.engine.kernel.translator.definitions import Generated
from boardrules.engine.state.layout import Layout


class Code(NamedTuple):
    """The text of an expression."""

    text: str
    constant: Datum = None
    simple: bool = False
    """Whether it may be written more than once, or not at all."""
    depth: int = 0
    """How many of the loops around it may give it another value."""
    slots: bool = False
    """Whether it is sure to be a slot, or a list of slots, where it is used as one."""


class Numbering(dict[Any, int]):
    """Numbers things in the order in which they are first asked for. `None` is `NOTHING`."""

    def __missing__(self, key: Hashable) -> int:
        return NOTHING if key is None else self.setdefault(key, len(self))


class Unit:
    """One program at one player count."""

    def __init__(self, program: Program, layout: Layout, notes_changes: bool = False) -> None:
        self.program, self.layout, self.analysis = program, layout, Analysis(program)
        self.machine = Interpreter(program, layout, layout.start.copy())
        """Works out what depends only on the layout."""
        self.notes_changes = notes_changes
        """Whether the job has a probe for changes."""
        self.events, self.points, self.streams = Numbering(), Numbering(), Numbering()
        self.rows_and_grids = {at: n for n, at in enumerate(at for at, one in enumerate(layout.places) if one.columns)}
        """A number for each, by its place."""
        self.wholes = Numbering()
        self.names: dict[str, object] = {}
        """All that generated code can name."""
        self._tables: dict[Hashable, Code] = {}

    def point(self, event: str | None, stage: Stage) -> int:
        return self.points[event, stage]

    def name_of(self, thing: Any) -> str:
        """The name of a function or a class of the runtime."""
        name = str(thing.__name__)
        if self.names.setdefault(name, thing) is not thing:
            name = f"{thing.__module__.rpartition('.')[2]}_{name}"
            self.names[name] = thing
        return name

    def function(self, name: str, write: Callable[[], str]) -> Generated:
        """The generated function with a name. It is written only when it is translated."""
        found = self.names.setdefault(name, Generated(name, write, self.names))
        assert isinstance(found, Generated)
        return found

    def constant(self, value: Datum) -> Code:
        if not isinstance(value, tuple):
            if not LEAST <= value <= MOST:
                raise OverflowError(f"the kernel has no number {value}")
            return Code(str(int(value)) if value >= 0 else f"({value})", int(value), True)
        return self.table(value, lambda: value) if value else Code("()", (), True)

    def table(self, key: Hashable, make: Callable[[], Datum]) -> Code:
        if key not in self._tables:
            value = _as_numbers(make())
            self._tables[key] = Code(f"table_{len(self._tables)}", value, True)
            self.names[self._tables[key].text] = value
        return self._tables[key]


def _as_numbers(value: Datum) -> Datum:
    return tuple(map(_as_numbers, value)) if isinstance(value, tuple) else int(value)


@define
class Block:
    """Lines that run together, and the evaluations that they are sure to make."""

    lines: list[str] = Factory(list)
    evaluations: int = 0

    @property
    def counted(self) -> list[str]:
        return [f"machine.evaluations += {self.evaluations}", *self.lines] if self.evaluations else self.lines


class Source:
    def __init__(self, unit: Unit) -> None:
        self.unit, self.block = unit, Block()
        self.allocations = 0
        """Counts what has been written that may take memory from the arena."""
        self.loops: list[Block] = []
        """For each loop around what is being written, the block that it stands in."""
        self._kept_outside: list[int] = []
        """For each value that is kept from one time round a loop to the next, the depth of that loop."""
        self._temporaries = 0

    def line(self, text: str) -> None:
        self.block.lines.append(text)

    def call(self, function: Callable[..., object], *args: Code | str | int) -> str:
        given = (arg.text if isinstance(arg, Code) else str(arg) for arg in args)
        return f"{self.unit.name_of(function)}({', '.join(given)})"

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def named(self, code: Code) -> Code:
        """Works an expression out here, so that it can be used any number of times."""
        if code.simple:
            return code
        self.line(f"{(name := self.temporary())} = {code.text}")
        return self.variable(name)._replace(slots=code.slots)

    def variable(self, name: str) -> Code:
        return Code(name, simple=True, depth=len(self.loops))

    @contextmanager
    def looping(self) -> Iterator[None]:
        """Encloses the writing of a loop's body."""
        self.loops.append(self.block)
        yield
        self.loops.pop()

    def hoisted(self, depth: int, write: Callable[[], Code]) -> Code:
        """A value that the loops from a depth on do not change. It is worked out once, when it is first needed."""
        outer, inner_loops = self.loops[depth], self.loops[depth:]
        del self.loops[depth:]
        with self.aside() as first_time:
            code = write()
        self.loops += inner_loops
        if code.simple and not first_time.counted:
            return code
        name, cost = self.temporary(), self.temporary()
        outer.lines += [f"{name}: Datum = 0", f"{cost} = -1"]
        work = [*first_time.counted, f"{name} = {code.text}"]
        self.put(f"if {cost} < 0:", [f"{cost} = machine.evaluations", *work, f"{cost} = machine.evaluations - {cost}"])
        self.put("else:", [f"machine.evaluations += {cost}"])
        self._kept_outside.append(depth)
        return Code(name, simple=True, depth=len(self.loops), slots=code.slots)

    @contextmanager
    def aside(self) -> Iterator[Block]:
        """Lines that are kept apart, to be put in later."""
        outer, self.block = self.block, Block()
        yield self.block
        self.block = outer

    def put(self, header: str, lines: list[str]) -> None:
        self.block.lines += [header, *(f"    {line}" for line in lines or ["pass"])]

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        with self.aside() as inner:
            yield
        self.put(header, inner.counted)

    def freeing(self, write: Callable[[], Code], may_be_list: bool = False) -> Code:
        """A value, after which the arena has back what it took to work it out."""
        allocations, start = self.allocations, len(self.block.lines)
        kept, code = len(self._kept_outside), write()
        still_needed = any(depth < len(self.loops) for depth in self._kept_outside[kept:])
        if allocations == self.allocations or code.constant is not None or still_needed:
            return code
        code, mark = self.named(code), self.temporary()
        self.block.lines.insert(start, f"{mark} = mark()")
        self.line(f"if not isinstance({code.text}, tuple): release({mark})" if may_be_list else f"release({mark})")
        return code

    def function(self, parameters: str, result: str) -> str:
        """All have the same name, so that equal functions have equal texts."""
        return "\n    ".join([f"def generated({parameters}) -> {result}:", *(self.block.counted or ["pass"])])
