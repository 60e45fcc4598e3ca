"""The points at which a job can watch play or steer it. A probe that is `None` is not compiled, and costs nothing."""

from collections.abc import Callable

from attrs import frozen

from boardrules.engine.core.types import Datum
from boardrules.engine.kernel.runtime.state import Frame
from boardrules.engine.kernel.subset import Row, only_row

WATCHED_CHANGES = frozenset({"move", "pour", "rotate", "add", "set", "store", "eliminate", "reveal", "show"})


@frozen(eq=False)
class Probes(Row):
    entered: Callable[[Frame], None] | None = None
    """A routine has started. Its frame has only the seat and `this` so far."""
    changed: Callable[[int], None] | None = None
    """One of `WATCHED_CHANGES` has achieved something. It is given the piece for `move`, and else `NOTHING`."""
    drawn: Callable[[int, tuple[Datum, ...]], int] | None = None
    """Chance has picked one of some pieces. It returns the one to go on with."""
    offered: Callable[[Frame, tuple[Datum, ...]], tuple[Datum, ...]] | None = None
    """An `Ask` is about to put some keys to its seat. It returns those to put, and at least one."""


probes = only_row(Probes)


def note_change(achieved: int, piece: int) -> int:
    if achieved and probes.changed is not None:
        probes.changed(piece)
    return achieved
