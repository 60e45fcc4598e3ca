"""Builds the source of generated functions. It has only generated names and integers, never an author's text."""

import marshal
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.state.layout import Layout

_UNKNOWN: Any = object()
_NONE = frozenset[int]()


class Term(NamedTuple):
    """A Python expression with no effects, and what is known of its value, or of a list's members."""

    code: str
    value: Datum = _UNKNOWN
    present: bool = False
    """It is not `nothing`."""
    zones: frozenset[int] = _NONE
    """The zones that a place may be of. None are listed if that is not known."""
    slot: bool | None = None
    """Whether a place is a slot, if that is known."""
    store: int | None = None
    unique: bool = False
    """A list has no repeats."""
    small: bool = False
    """A number is so far from 64 bits that the sum or product of two such fits."""
    piece_zones: frozenset[int] = _NONE
    """The zones that a piece may lie in."""
    own: bool = False
    """Such of those zones as belong to a player are the acting seat's."""
    items: "tuple[Term, ...] | None" = None
    """The members of a list whose length is known."""
    lone: bool = False
    """A list has one member at most."""

    @property
    def known(self) -> bool:
        return self.value is not _UNKNOWN

    def named(self, code: str) -> "Term":
        """Another expression, of unknown value, of which the same facts hold."""
        return Term(code, _UNKNOWN, *self[2:-2])

    def stable(self, code: str) -> "Term":
        """The term with only the facts that stay true when pieces have moved and another seat acts."""
        return Term(code, *self[1:-4])

    def either(self, other: "Term", code: str) -> "Term":
        """What is known of a value that may be this one or the other."""
        return Term(
            code,
            _UNKNOWN,
            self.present and other.present,
            self.zones | other.zones if self.zones and other.zones else _NONE,
            self.slot if self.slot == other.slot else None,
            self.store if self.store == other.store else None,
            self.unique and other.unique,
            self.small and other.small,
            self.piece_zones | other.piece_zones if self.piece_zones and other.piece_zones else _NONE,
            self.own and other.own,
        )


ANYTHING = Term("")


def packed(terms: Iterable[Term]) -> str:
    """The code of a tuple."""
    return f"({''.join(term.code + ', ' for term in terms)})"


_Entry = TypeVar("_Entry")
_PARTS = ("cells", "piles", "where", "design", "ends")
_NAMES = re.compile(rf"\b(?:t\d+|{'|'.join(_PARTS)})\b")
_OBJECTS = re.compile(r"\b(k\d+)\b")
_SMALL = 1 << 30

TOO_DEEP = (SyntaxError, RecursionError)
"""What text that nests more deeply than Python allows raises. It is left to the interpreter."""


class LazyDict(dict[int, _Entry]):
    """A dict that makes each entry when it is first looked up."""

    def __init__(self, make: Callable[[int], _Entry]) -> None:
        self._make = make

    def __missing__(self, key: int) -> _Entry:
        value = self[key] = self._make(key)
        return value


class Unit:
    """All that has been compiled for a program and a layout."""

    def __init__(self, program: Program, layout: Layout, manual_chance: bool, watched: bool) -> None:
        self.program = program
        self.layout = layout
        self.manual_chance = manual_chance
        self.watched = watched
        self.inline_limit = 0 if watched else 150
        """The number of lines up to which a function inlines its calls. Watched play is too brief to repay that."""
        self.constant_folder = Evaluator(program, layout, layout.start)
        """A machine for working out what depends only on the layout."""
        self.names: dict[str, Any] = {}
        self.cache: dict[Hashable, Any] = {}
        self._names: dict[int, str] = {}
        self.on_compiled: Callable[[str, dict[str, Any]], None] | None = None
        """Called with the source of each new function, and the objects that it names."""

    def cached(self, key: Hashable, make: Callable[[], _Entry]) -> _Entry:
        if key not in self.cache:
            self.cache[key] = make()
        found: _Entry = self.cache[key]
        return found

    def refer(self, value: object) -> str:
        """The name by which code refers to an object."""
        if id(value) not in self._names:
            name = f"k{id(value)}"
            self.names[name], self._names[id(value)] = value, name
        return self._names[id(value)]

    def keep(self, key: Hashable, make: Callable[[], object]) -> str:
        return self.refer(self.cached(key, make))

    def lookup(self, key: Hashable, answer: Callable[[int], Datum], size: int) -> str:
        """The name of a tuple of answers, whose last entry answers for `nothing`."""
        return self.keep(key, lambda: tuple(map(answer, (*range(size), NOTHING))))

    def constant(self, value: Datum) -> Term:
        if isinstance(value, int):
            code = str(int(value)) if value >= 0 else f"({value})"
            return Term(code, value, present=value != NOTHING, small=abs(value) < _SMALL)
        code = self.keep(("constant", value), lambda: value) if value else "()"
        return Term(code, value, present=NOTHING not in value, unique=len(set(value)) == len(value))


class SourceLine(NamedTuple):
    depth: int
    text: str
    defines: str = ""
    """The variable that it sets, if it does nothing else: it is left out unless that is read."""


class Placeholder(list[SourceLine]):
    """A place for lines that can be written only once later ones have been."""

    def __init__(self, depth: int) -> None:
        self._depth = depth

    def line(self, text: str) -> None:
        self.append(SourceLine(self._depth, text))

    def assign(self, name: str, code: str) -> None:
        self.append(SourceLine(self._depth, f"{name} = {code}", name))


class Source:
    """One function. `M` is the machine, `P` its position, and `cells`, `piles` and so on are the position's parts."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.lines: list[SourceLine | Placeholder] = []
        self.depth = 1
        self.loops = 0
        self._temporaries = 0

    def line(self, text: str) -> None:
        self.lines.append(SourceLine(self.depth, text))

    def assign(self, name: str, code: str) -> None:
        self.lines.append(SourceLine(self.depth, f"{name} = {code}", name))

    def placeholder(self) -> Placeholder:
        placeholder = Placeholder(self.depth)
        self.lines.append(placeholder)
        return placeholder

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        loop = header.startswith(("for ", "while "))
        self.line(header + ":")
        self.depth, self.loops = self.depth + 1, self.loops + loop
        yield
        self.depth, self.loops = self.depth - 1, self.loops - loop

    def fresh(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def let(self, code: str) -> str:
        """Names a value whose working out has no effects."""
        name = self.fresh()
        self.assign(name, code)
        return name

    def call(self, expression: str) -> str:
        """Names the result of code that must run, whether or not that is read."""
        name = self.fresh()
        self.line(f"{name} = {expression}")
        return name

    def atom(self, term: Term) -> Term:
        """A term that is cheap to repeat."""
        return term if term.known or term.code.isidentifier() else term._replace(code=self.let(term.code))

    def finish(self, *parameters: str) -> Callable[..., Any]:
        lines = [SourceLine(1, f"{part} = P.{part}", part) for part in _PARTS]
        for line in self.lines:
            lines += line if isinstance(line, Placeholder) else (line,)
        text = "\n".join([f"def run({', '.join(('M', 'P', *parameters))}):", *_indented(_needed(lines))])
        # With its objects numbered afresh, most code is the same at every player count and with any options.
        parts = _OBJECTS.split(text)
        renamed = {name: f"k{at}" for at, name in enumerate(dict.fromkeys(parts[1::2]))}
        parts[1::2] = map(renamed.__getitem__, parts[1::2])
        defined: dict[str, Callable[..., Any]] = {}
        names = {new: self.unit.names[old] for old, new in renamed.items()}
        text = "".join(parts)
        if self.unit.on_compiled:
            self.unit.on_compiled(text, names.copy())
        exec(marshal.loads(_bytecode(text)), names, defined)
        return defined["run"]


@lru_cache(maxsize=4096)
def _bytecode(text: str) -> bytes:
    """As bytes, so that each function gets a copy of its own: Python tunes code to the names that it runs with."""
    return marshal.dumps(compile(text, "<compiled rules>", "exec"))


def _needed(lines: list[SourceLine]) -> list[SourceLine]:
    definitions = defaultdict(list)
    for line in lines:
        definitions[line.defines].append(line.text)
    read, waiting = {""}, [""]
    for name in waiting:
        found = set(_NAMES.findall(" ".join(definitions[name]))) - read
        read |= found
        waiting += found
    return [line for line in lines if line.defines in read]


def _indented(lines: list[SourceLine]) -> Iterator[str]:
    for line, following in zip(lines, [*lines[1:], SourceLine(0, "")], strict=True):
        empty = line.text.endswith(":") and following.depth <= line.depth
        if not (empty and line.text == "else:"):
            yield " " * line.depth + line.text + " pass" * empty
