"""The interpreter's positions in the kernel's form."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from boardrules.engine.core.code import Role
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter import hooks, payments
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.runtime import state as k
from boardrules.engine.kernel.subset import wrapped
from boardrules.engine.kernel.tabulation import row
from boardrules.engine.state import position as i


@frozen
class Manifest:
    """What has to be known of a module to hand it a position. It is cached with the module."""

    sizes: Mapping[str, int]
    events: Mapping[str, int]
    streams: Sequence[str]
    features: Mapping[str, bool]
    slots: Sequence[Sequence[int]]
    """For each row or grid, the place of its first slot and that after its last."""


def key_of(key: Datum) -> Datum:
    """The key of a move."""
    if isinstance(key, hooks.Listener | hooks.First):
        return _queued(key)
    if key is None or isinstance(key, payments.Payment):
        return k.PASS if key is None else key
    return (key[0], *key[1])


def _queued(waiting: hooks.Queued) -> Datum:
    if isinstance(waiting, hooks.Window):
        return 0, False, waiting.seat, waiting.used
    first = isinstance(waiting, hooks.First)
    return waiting.listener if isinstance(waiting, hooks.First) else waiting, first, NOTHING, ()


def _work(work: i.Pending) -> Datum:
    return 0 if work is None else work if isinstance(work, payments.Payment) else tuple(map(_queued, work))


def _use(use: i.UseKey) -> k.Use:
    return k.Use(row(use[0]), *use[1:])


def _departures(departures: i.Departures) -> tuple[k.Departure, ...]:
    return tuple(k.Departure(*one) for one in departures)


def _batch(program: Program, batch: i.Batch | None) -> k.Batch | None:
    if batch is None:
        return None
    waiting = tuple(_frame(program, frame) for frame in batch.waiting)
    return k.Batch(_departures(batch.listening), batch.depth, waiting, _batch(program, batch.outer))


def _frame(program: Program, frame: i.PausedFrame) -> k.Frame:
    replaces = program.routines[frame.routine].role is Role.REPLACEMENT
    return k.Frame(
        routine=row(frame.routine),
        pc=frame.pc,
        secrets=tuple(k.Secret(*secret) for secret in frame.secrets),
        work=_work(frame.work),
        departed=_departures(frame.departed),
        identity=_use(frame.identity) if replaces and isinstance(frame.identity, tuple) else None,
        batch=_batch(program, frame.batch),
        values=list(frame.values),
    )


def _lasting(manifest: Manifest, one: i.Lasting) -> k.Lasting:
    end = one.until
    until = k.Ending(manifest.events[end.event], end.at_end, end.own, end.next) if end else None
    return k.Lasting(one.serial, row(one.hook), one.seat, one.this, one.captured, until, one.single_use)


def _check(manifest: Manifest, position: i.Position) -> None:
    if position.goal is not None:
        raise KernelFailure("the position is still being arranged")
    held = {"has_hints": position.hints, "has_known_sets": position.known_sets, "has_limits": position.spent}
    held |= {"has_lasting_hooks": position.lasting}
    if any(some and not manifest.features[feature] for feature, some in held.items()):
        raise KernelFailure("the position holds something that these rules could not have led to")


def taken_in(program: Program, manifest: Manifest, position: i.Position) -> k.Position:
    """It waits for no decision until it is asked again. Draws that were forced are left out."""
    _check(manifest, position)
    places, pieces, stack = range(len(position.piles)), range(len(position.design)), position.stack
    ends = [position.ends.get(place, (0, 0)) for place in places]
    return k.Position(
        player=NOTHING,
        keys=(),
        seed=wrapped(position.seed),
        moves=position.moves,
        installed=position.installed,
        winners=position.winners,
        shown=tuple(position.seen),
        known_sets=tuple(k.KnownSet(*known) for known in position.known_sets),
        hints=position.hints,
        tracked=tuple(k.Tracking(piece, *known) for piece, known in position.tracked.items()),
        live=position.live,
        measures=tuple(() if number is None else number for number in position.measures),
        former=position.former,
        lasting=tuple(_lasting(manifest, one) for one in position.lasting),
        spent=tuple(map(_use, sorted(position.spent))),
        sealed=tuple((seat, key_of(key)) for seat, key in position.sealed),
        depth=len(stack),
        cells=list(position.cells),
        piles=list(position.piles),
        tops=[top for top, _ in ends],
        bottoms=[bottom for _, bottom in ends],
        known=[position.known.get(place, ()) for place in places],
        in_slots=[sum(map(len, position.piles[first:end])) for first, end in manifest.slots],
        design=list(position.design),
        where=list(position.where),
        seen=[position.seen.get(piece, 0) for piece in pieces],
        stamps=[position.stamps.get(piece, 0) for piece in range(manifest.sizes["stamps"])],
        draws=[position.draws.get(stream, 0) for stream in manifest.streams],
        frames=[_frame(program, frame) for frame in stack],
    )
