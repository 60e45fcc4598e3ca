"""Python source in the making. It holds only generated names and integers: no author's text becomes code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from boardrules.core.program import Program
from boardrules.core.types import NOTHING, Datum
from boardrules.engine.layout import Layout

_UNKNOWN: Any = object()
_PARTS = ("cells", "piles", "where", "design")


class Term(NamedTuple):
    """A Python expression with no effects, and what is known of its value, or of a list's members."""

    code: str
    value: Datum = _UNKNOWN
    sure: bool = False
    """It is not `nothing`."""
    zones: frozenset[int] = frozenset()
    """The zones that a place may be of, or that a piece may lie in. None are listed if that is not known."""
    slot: bool = False
    own: bool = False
    """Those that belong to a player are the acting seat's."""
    store: int | None = None
    unique: bool = False
    """A list has no repeats."""

    @property
    def known(self) -> bool:
        return self.value is not _UNKNOWN

    def named(self, code: str) -> "Term":
        return self._replace(code=code, value=_UNKNOWN)

    def either(self, other: "Term", code: str) -> "Term":
        """What is known of a value that may be this one or the other."""
        zones = self.zones | other.zones if self.zones and other.zones else frozenset()
        both = {fact: getattr(self, fact) and getattr(other, fact) for fact in ("sure", "slot", "own", "unique")}
        return Term(code, zones=zones, **both)


class Unit:
    """The namespace of all that has been compiled for a program and a layout."""

    def __init__(self, program: Program, layout: Layout, manual_chance: bool, watched: bool) -> None:
        self.program = program
        self.layout = layout
        self.manual_chance = manual_chance
        self.watched = watched
        self.names: dict[str, Any] = {}
        self.entries: dict[int, frozenset[int]] = {}
        self.resumable: dict[tuple[int, int], str] = {}
        self.expressions: dict[int, Callable[..., Any]] = {}
        self._kept: dict[object, str] = {}

    def keep(self, key: object, make: Callable[[], object]) -> str:
        """The name of an object that code refers to, made once."""
        if key not in self._kept:
            value = make()
            self._kept[key] = f"k{len(self._kept)}"
            self.names[self._kept[key]] = value
        return self._kept[key]

    def refer(self, value: object) -> str:
        return self.keep(id(value), lambda: value)

    def constant(self, value: Datum) -> Term:
        if isinstance(value, int):
            return Term(str(int(value)) if value >= 0 else f"({value})", value, sure=value != NOTHING)
        code = self.keep(("constant", value), lambda: value)
        return Term(code, value, sure=NOTHING not in value, unique=len(set(value)) == len(value))

    def lazily(self, name: str, build: Callable[[], Callable[..., Any]]) -> str:
        """Names a function that is compiled when it is first called."""

        def first_call(*args: object) -> object:
            if self.names[name] is first_call:
                self.names[name] = build()
            return self.names[name](*args)

        self.names.setdefault(name, first_call)
        return name


class Source:
    """One function. `T` is the table and `P` its position."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.lines: list[str] = []
        self.depth = 1
        self.loops = 0
        self._parts: set[str] = set()
        self._temporaries = 0

    def line(self, text: str) -> None:
        self.lines.append(" " * self.depth + text)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        loop = header.startswith("for ")
        self.line(header + ":")
        self.depth, self.loops, length = self.depth + 1, self.loops + loop, len(self.lines)
        yield
        if len(self.lines) == length:
            self.line("pass")
        self.depth, self.loops = self.depth - 1, self.loops - loop

    def fresh(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def let(self, code: str) -> str:
        name = self.fresh()
        self.line(f"{name} = {code}")
        return name

    def atom(self, term: Term) -> Term:
        """A term that is cheap to repeat."""
        return term if term.known or term.code.isidentifier() else term.named(self.let(term.code))

    def part(self, name: str) -> str:
        assert name in _PARTS
        self._parts.add(name)
        return name

    def finish(self, name: str, parameters: str) -> Callable[..., Any]:
        parts = [f" {part} = P.{part}" for part in _PARTS if part in self._parts]
        text = "\n".join([f"def {name}(T, {parameters}):", " P = T.position", *parts, *self.lines])
        made: dict[str, Callable[..., Any]] = {}
        exec(compile(text, "<compiled rules>", "exec"), self.unit.names, made)
        return made[name]
