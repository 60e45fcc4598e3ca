"""Which values are the same for all purposes, so that they make one move or one outcome."""

from collections.abc import Collection, Hashable, Iterable

from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Lasting

_HOLDERS = 1 << 24


def ability_value(clause: int, holder: int) -> int:
    return clause * _HOLDERS + holder


def ability_parts(ability: int) -> tuple[int, int]:
    """The clause, and the piece or slot that it is printed on."""
    return divmod(ability, _HOLDERS)


def singled_out(machine: Machine) -> set[int]:
    """The pieces that a variable or a hook in play tells apart from their copies."""
    position = machine.position
    pieces = {position.cells[cell] for cell in machine.layout.piece_variables}
    pieces.update(piece for _, piece, _, _ in position.spent)
    for lasting in position.lasting:
        pieces.update(named_pieces(machine, lasting))
        this = machine.program.hooks[lasting.hook].this
        if this and this.kind is Kind.PIECE:
            pieces.add(lasting.this)
        for value, (_, type) in zip(lasting.captured, machine.program.hooks[lasting.hook].captures, strict=True):
            pieces.update(value if type.kind is Kind.LIST and type.inner.kind is Kind.PIECE else ())
    return pieces


def named_pieces(machine: Machine, lasting: Lasting) -> list[int]:
    """The single pieces whose names a lasting hook has kept."""
    captures = zip(lasting.captured, machine.program.hooks[lasting.hook].captures, strict=True)
    return [value for value, (_, type) in captures if type.kind is Kind.PIECE]


def alike(
    machine: Machine, values: Iterable[Datum], type: Type, observer: int | None, apart: Collection[int] = ()
) -> list[list[Datum]]:
    """Groups of values that an observer could swap for each other. Those known only by their backs come last."""
    groups: dict[tuple[bool, Hashable], list[Datum]] = {}
    special = {*singled_out(machine), *apart} if type.kind in (Kind.PIECE, Kind.ABILITY) else ()
    for value in values:
        key: tuple[bool, Hashable] = (False, value)
        if type.kind is Kind.PIECE and value != NOTHING:
            key = _piece_key(machine, value, observer, special)
        elif type.kind is Kind.ABILITY and value != NOTHING:
            clause, holder = ability_parts(value)
            if not machine.model.clauses[clause].of_slot:
                key = (False, (clause, _piece_key(machine, holder, observer, special)))
        groups.setdefault(key, []).append(value)
    return [groups[key] for key in sorted(groups, key=lambda key: key[0])]


def _piece_key(machine: Machine, piece: int, observer: int | None, special: Collection[int]) -> tuple[bool, Hashable]:
    if not machine.is_loose(piece):
        return False, _first_alike(machine, piece, observer, special)
    place = machine.position.where[piece]
    if observer is not None and not machine.knowers(piece) >> observer & 1:
        return True, (place, machine.design(piece).back)
    return False, piece if piece in special else (place, _features(machine, piece, observer))


def _first_alike(machine: Machine, piece: int, observer: int | None, special: Collection[int]) -> int:
    """Where order counts, only copies that lie next to each other in plain sight can stand for each other."""
    pile = machine.position.piles[machine.position.where[piece]]

    def look(one: int) -> Hashable:
        open = machine.knowers(one) == machine.layout.everyone and one not in special and not machine.is_loose(one)
        return _features(machine, one, observer) if open else one

    index = pile.index(piece)
    while index and look(pile[index - 1]) == look(piece):
        index -= 1
    return pile[index]


def _features(machine: Machine, piece: int, observer: int | None) -> Hashable:
    layout, position = machine.layout, machine.position
    if observer is not None and not machine.knowers(piece) >> observer & 1:
        return piece
    visible = (
        cell
        for cell in layout.held_cells.get((Holding.PIECE, piece), ())
        if observer is None or layout.cells[cell].watchers >> observer & 1
    )
    carried = layout.held_places.get((Holding.PIECE, piece), ())
    contents = tuple(
        tuple(_features(machine, inner, observer) for inner in machine.contents(place)) for place in carried
    )
    return position.design[piece], tuple(position.cells[cell] for cell in visible), contents
