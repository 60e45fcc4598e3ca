"""Turns a primitive that depends only on the layout into a constant table, with an index for each unknown argument."""

from collections.abc import Callable, Sequence

from boardrules.engine.core.model import Holding
from boardrules.engine.core.primitives import VALUE_PRIMITIVES
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.interpreter.operations import OPERATIONS
from boardrules.engine.kernel.generator.source import Code, Unit

_KINDS = {Holding.PLAYER: Kind.PLAYER, Holding.PIECE: Kind.PIECE, Holding.SLOT: Kind.SLOT}
_SLOT_LISTS = ("slots", "neighbours", "whole row", "whole column")
_IN_GRIDS = ("slot in grid", "whole row", "whole column")


def lookup(unit: Unit, name: str, args: Sequence[Code]) -> Code:
    if name == "family":
        return _tabulated(unit, name, args, lambda *values: _family(unit, *values))
    return _tabulated(unit, name, args, lambda *values: OPERATIONS[name](unit.machine, *values))


def _family(unit: Unit, store: int, holding: int, *holder: int) -> Datum:
    """The cells that `total` adds up."""
    symbols = unit.program.model.stores[store].symbols
    return tuple(unit.layout.cell_of.get((store, holding, symbol, *holder), NOTHING) for symbol in symbols)


def _tabulated(unit: Unit, name: str, args: Sequence[Code], operation: Callable[..., Datum]) -> Code:
    unknown = [at for at in reversed(range(len(args))) if args[at].constant is None]
    kinds = {at: _kind(unit, name, args, at) for at in unknown}
    values = [arg.constant for arg in args]

    def filled(left: Sequence[int]) -> Datum:
        if not left:
            return operation(*values)
        found: list[Datum] = []
        for place in _domain(unit, kinds[left[0]]):
            values[left[0]] = place
            # Most places are no grids, and these would each have a large table of nothing.
            gridless = (
                name in _IN_GRIDS and kinds[left[0]] is Kind.ZONE and found and not unit.layout.places[place].grid
            )
            found.append(found[0] if gridless else filled(left[1:]))
        return tuple(found)

    if not unknown:
        return unit.constant(filled(()))
    table = unit.table((name, *values), lambda: filled(unknown))
    return Code(
        table.text + "".join(f"[{_index(unit, kinds[at], args[at])}]" for at in unknown), slots=name in _SLOT_LISTS
    )


def _kind(unit: Unit, name: str, args: Sequence[Code], at: int) -> Kind:
    kind = Kind.ANY if name == "family" else VALUE_PRIMITIVES[name].parameters[at].kind
    if kind is not Kind.ANY:
        return kind
    if name in ("place", "named slot"):
        return _KINDS[unit.program.model.zones[args[0].constant].holder.kind]
    is_holder = at == len(args) - 1 and args[1].constant != Holding.SHARED
    return _KINDS[Holding(args[1].constant)] if is_holder else Kind.SYMBOL


def _domain(unit: Unit, kind: Kind) -> range:
    """All the values of a kind. The numbers are the rows and columns of grids, and one more at each end."""
    layout, model = unit.layout, unit.program.model
    if kind is Kind.NUMBER:
        used = {number for place in layout.places for at in place.grid for number in at} or {0}
        return range(min(used) - 1, max(used) + 2)
    counts = {
        Kind.ZONE: len(layout.places),
        Kind.SLOT: len(layout.places),
        Kind.PIECE: len(layout.start.design),
        Kind.DESIGN: len(model.designs),
        Kind.PLAYER: layout.seats,
        Kind.SYMBOL: len(model.symbols),
        Kind.DIE: len(model.dice),
        Kind.ABILITY_NAME: len(model.abilities),
    }
    return range(NOTHING, counts[kind])


def _index(unit: Unit, kind: Kind, arg: Code) -> str:
    if kind is not Kind.NUMBER:
        return f"{arg.text} + 1"
    domain = _domain(unit, kind)
    return f"min(max(int({arg.text}), {domain[0]}), {domain[-1]}) - {domain[0]}"
