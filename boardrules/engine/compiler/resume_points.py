"""The points at which compiled code pauses and resumes.

A resume point stands for several frames, each paused at a known instruction, and holds those of their locals that are
constant there. To pause, compiled code makes one tuple, a link: the point, the link below, and the other locals.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from boardrules.engine.compiler.source import Term, Unit
from boardrules.engine.core.code import Routine
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.state.position import WRITTEN, Link, PausedFrame, written

if TYPE_CHECKING:
    from boardrules.engine.compiler.machine import CompiledMachine


class Waiting(Enum):
    """What the topmost frame waits for."""

    START = "a call to start it"
    NOTHING = "nothing"
    INTERPRETER = "the interpreter to carry out its instruction"
    ANSWER = "the key of a move"
    RESULT = "the result of what it has called"


class Location(NamedTuple):
    """Where one frame is paused."""

    routine: int
    pc: int
    work: Datum = None
    """The rules' hooks that are still to be heard."""


def _first_run(machine: "CompiledMachine", position: object, link: Link, given: Datum, depth: int) -> Datum:
    machine.compile(link[0])
    return link[0].run(machine, position, link, given, depth)


class ResumePoint:
    """Its `terms` are the locals of each frame in turn, each frame's followed by its identity."""

    __slots__ = ("_constants", "_cuts", "_spread", "kept", "locations", "run", "starts", "terms", "unit", "waiting")

    def __init__(self, unit: Unit, waiting: Waiting, locations: tuple[Location, ...], terms: tuple[Term, ...]) -> None:
        self.unit = unit
        self.waiting = waiting
        self.locations = locations
        self.terms = terms
        self.run: Callable[..., int | None] = _first_run
        """Returns the result of the outermost frame, or `None` if play has stopped again."""
        self.kept = [at for at, term in enumerate(terms) if not term.known]
        """Which of the terms a link holds."""
        self.starts = [0]
        for location in locations:
            self.starts.append(self.starts[-1] + unit.program.routines[location.routine].size + 1)
        self._constants = tuple([term.value if term.known else None for term in terms])
        order = list(range(len(terms)))
        for position, at in enumerate(self.kept, len(terms) + 2):
            order[at] = position
        self._spread = itemgetter(*order)
        self._cuts: dict[int, ResumePoint] = {}

    def values(self, link: Link) -> tuple[Datum, ...]:
        values: tuple[Datum, ...] = self._spread(self._constants + link)
        return values

    def link(self, below: Link | None, values: Sequence[Datum]) -> Link:
        return (self, below, *[values[at] for at in self.kept])

    def frame(self, values: tuple[Datum, ...], depth: int) -> PausedFrame:
        (routine, pc, work), end = self.locations[depth], self.starts[depth + 1] - 1
        return PausedFrame(routine, pc, values[self.starts[depth] : end], (), work, (), values[end], NOTHING)

    def frames(self, link: Link) -> list[PausedFrame]:
        values = self.values(link)
        return [self.frame(values, depth) for depth in range(len(self.locations))]

    def cut(self, link: Link, depth: int) -> Link:
        """What is left of a link when only so many of its frames are kept."""
        if depth not in self._cuts:
            self._cuts[depth] = resume_point(
                self.unit, Waiting.RESULT, self.locations[:depth], self.terms[: self.starts[depth]]
            )
        return self._cuts[depth].link(link[1], self.values(link))


def resume_point(unit: Unit, waiting: Waiting, locations: tuple[Location, ...], terms: Sequence[Term]) -> ResumePoint:
    """A resume point whose facts hold for some terms. It assumes only what has held each time that it was reached.

    So there are few versions of each. Only a routine's start has one for each choice of places that it is given.
    """
    terms = tuple([term.stable("") for term in terms])
    places = tuple([term for term in terms if term.zones]) if waiting is Waiting.START else ()
    earlier: ResumePoint | None = unit.cache.get(key := (waiting, locations, places))
    if earlier:
        terms = tuple(
            [old if old == new else old.either(new, "") for old, new in zip(earlier.terms, terms, strict=True)]
        )
        if terms == earlier.terms:
            return earlier
    point = unit.cache[key] = ResumePoint(unit, waiting, locations, terms)
    return point


def locations_of(link: Link) -> Sequence[Location | PausedFrame]:
    """Where each frame of a link is paused, outermost first."""
    locations: Sequence[Location | PausedFrame] = link[2] if link[0] is WRITTEN else link[0].locations
    return locations


def locate(link: Link | None, routines: frozenset[int]) -> tuple[Link, int] | None:
    """The link that has the innermost frame of one of some routines, and that frame's depth in it."""
    while link:
        locations = locations_of(link)
        depth = len(locations)
        while depth:
            depth -= 1
            if locations[depth].routine in routines:
                return link, depth
        link = link[1]
    return None


def innermost(link: Link | None, routines: frozenset[int]) -> PausedFrame | None:
    found = locate(link, routines)
    return found and frame_at(*found)


def frame_at(link: Link, depth: int) -> PausedFrame:
    frame: PausedFrame = link[2][depth] if link[0] is WRITTEN else link[0].frame(link[0].values(link), depth)
    return frame


def under(link: Link, depth: int) -> Link | None:
    """The frames below the one at some depth of a link."""
    if link[0] is WRITTEN or not depth:
        return written(link[2][:depth] if depth else (), link[1])
    return link[0].cut(link, depth)  # type: ignore[no-any-return]


def routines_where(unit: Unit, key: Hashable, test: Callable[[Routine], bool]) -> frozenset[int]:
    routines = unit.program.routines
    return unit.cached(("routines", key), lambda: frozenset(at for at, one in enumerate(routines) if test(one)))
