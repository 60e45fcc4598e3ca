"""Functions that generated code calls in play."""

from collections.abc import Callable, Container, Iterable, Sequence
from operator import itemgetter
from typing import TypeAlias

from boardrules.engine.compiler.resume_points import frame_at, locations_of
from boardrules.engine.compiler.source import Unit
from boardrules.engine.core.code import Draw
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, PIECE, Datum, Kind, Type
from boardrules.engine.interpreter import chance
from boardrules.engine.interpreter.choices import representatives
from boardrules.engine.state import knowledge
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout, Place
from boardrules.engine.state.machine import Machine, pieces_in
from boardrules.engine.state.position import Link, Position


def any_listening(position: Position, designs: Container[int]) -> bool:
    return any(position.design[piece] in designs for piece in position.live)


def disturbs_hooks(machine: Machine, piece: int) -> bool:
    return piece in machine.position.live or (Holding.PIECE, piece) in machine.layout.held_places


def is_named(machine: Machine, link: Link | None, piece: int | None) -> bool:
    """Whether a paused frame will use a name again that it has for a piece, or with `None` for any."""
    routines = machine.program.routines
    while link:
        for depth, location in enumerate(locations_of(link)):
            routine = routines[location.routine]
            if not routine.standard and (live := routine.live_pieces[location.pc]):
                values = frame_at(link, depth).values
                names = (values[local] for local in routine.references if live >> local & 1)
                if piece is None or any(piece in pieces_in(name) for name in names):
                    return True
        link = link[1]
    return False


def draw(machine: Machine, instruction: Draw, among: tuple[Datum, ...], die: int) -> Datum:
    if not among:
        return instruction.type.blank
    value = chance.seeded(machine.position, chance.stream_of(machine, instruction, among, die), among)
    if machine.position.seen and instruction.type.kind is Kind.PIECE and value >= 0:
        knowledge.stop_showing(machine, machine.position.where[value])
    return value


def draw_and_fix(machine: Machine, position: Position, place: int) -> int:
    """A `Draw` among the `loose` pieces of a place, fused with the `fix` of that piece there."""
    pile, spot = position.piles[place], machine.layout.places[place]
    top, bottom = position.ends.get(place, (0, 0))
    if spot.slot or len(pile) == top + bottom:
        return NOTHING
    index = top + chance.seeded_below(len(pile) - top - bottom, position, spot.stream)
    if position.seen:
        knowledge.stop_showing(machine, place)
    if index > top:
        position.piles[place] = pile[:top] + pile[index : index + 1] + pile[top:index] + pile[index + 1 :]
    position.ends[place] = (top + 1, bottom)
    return pile[index]


Distinct: TypeAlias = Callable[[Machine, Position, Sequence[int], int, tuple[int, ...]], Iterable[int]]


def distinct_abilities(
    machine: Machine, among: Sequence[int], type: Type, seat: int, apart: tuple[int, ...]
) -> Sequence[int]:
    differ = NOTHING not in among and len({ability_parts(ability)[0] for ability in among}) == len(among)
    return among if differ else representatives(machine, among, type, seat, apart)


def all_differ(design: Sequence[int], pieces: Sequence[int]) -> bool:
    """Pieces in sight whose designs all differ make a move each."""
    return len(pieces) < 2 or len(set(itemgetter(*pieces)(design))) == len(pieces)


def distinct_pieces(unit: Unit) -> Distinct:
    return unit.cached("distinct pieces", lambda: _distinct_pieces(unit.layout))


def _goes_by_design(layout: Layout, place: Place, seat: int) -> bool:
    """Whether a seat tells the pieces in a place apart by their designs alone, so long as none is fixed or marked."""
    if place.slot:
        return place.capacity == 1 or (place.capacity == 2 and place.watchers == layout.everyone)
    return bool(place.watchers >> seat & 1)


def _distinct_pieces(layout: Layout) -> Distinct:
    places, public, marked = list(enumerate(layout.places)), layout.public, layout.marked_pieces
    open_places = {at for at, place in places if place.watchers & public}
    lone = {at for at, place in places if place.slot and place.capacity == 1}
    plain = [{at for at, place in places if _goes_by_design(layout, place, seat)} for seat in range(layout.seats)]

    def distinct(
        machine: Machine, position: Position, among: Sequence[int], seat: int, apart: tuple[int, ...]
    ) -> Iterable[int]:
        if NOTHING in among:
            return representatives(machine, among, PIECE, seat, apart)
        if len(among) < 2:
            return among
        pick = itemgetter(*among)
        where, designs = pick(position.where), pick(position.design)
        if not plain[seat].issuperset(where):
            return representatives(machine, among, PIECE, seat, apart)
        if not open_places.issuperset(where):
            for piece in among:
                if position.where[piece] not in open_places and not position.seen.get(piece, 0) & public:
                    machine.hidden_from |= public
                    break
        if len(set(designs)) == len(among):
            return among
        if lone.issuperset(where):
            return dict.fromkeys(among)
        singled_out = position.lasting or position.spent or layout.piece_variables
        if singled_out or not marked.isdisjoint(among) or not position.ends.keys().isdisjoint(where):
            return representatives(machine, among, PIECE, seat, apart)
        found: dict[object, int] = {}
        for piece, key in zip(among, zip(where, designs)):  # noqa: B905
            found.setdefault(piece if piece in apart else key, piece)
        return found.values()

    return distinct
