"""The position laws, which look at one position and are cheap enough for every decision."""

from collections import Counter
from collections.abc import Iterator

from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.changes import check_invariants
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.position import CHANCE
from boardrules.errors import RuleError
from boardrules.internals import executor_of, layout_of, position_of
from boardrules.play.executors import faults
from boardrules.state import State
from boardrules.testing.laws.violations import Violation, violation_of


def check_position(state: State) -> Violation | None:
    """Pieces and supplies are conserved, bounds and invariants hold, and there is a move or a result."""
    executor, layout = executor_of(state), layout_of(state)
    if found := _conservation(state, layout) or next(_bounds(state, layout), None):
        return found
    try:
        if not executor.root.settings.check_invariants and state.player != CHANCE:
            machine = executor.machine()
            with faults(machine):
                check_invariants(machine, None)
        if state.result is None and not state.legal_moves():
            return Violation("dead end", f"seat {state.player} has to decide, and has no legal move")
    except RuleError as error:
        return violation_of(error)
    return None


def _conservation(state: State, layout: Layout) -> Violation | None:
    position, designs = position_of(state), executor_of(state).program.model.designs
    where, pieces = position.where, len(layout.start.design)
    placed = [piece for place, pile in enumerate(position.piles) for piece in pile if where[piece] == place]
    if sum(map(len, position.piles)) != pieces or len(set(placed)) != pieces:
        for piece, design in enumerate(position.design):
            places = [place for place, pile in enumerate(position.piles) for one in pile if one == piece]
            if places != [where[piece]]:
                namer = Namer(executor_of(state).machine(), None)
                found = " and ".join(map(namer.place, places)) or "no zone"
                message = f"{designs[design].name} should be in {namer.place(where[piece])}, and is in {found}"
                return Violation("conservation", message, designs[design].span)
    if position.design is not layout.start.design and sorted(position.design) != sorted(layout.start.design):
        now, before = Counter(position.design), Counter(layout.start.design)
        design = min((now - before) + (before - now))
        message = f"there were {before[design]} of {designs[design].name}, and now there are {now[design]}"
        return Violation("conservation", message, designs[design].span)
    return None


def _bounds(state: State, layout: Layout) -> Iterator[Violation]:
    position, model = position_of(state), executor_of(state).program.model
    for store, cells, (low, high, supply) in zip(model.stores, layout.store_cells, layout.bounds, strict=True):
        if not store.counts or store.internal:
            continue
        values = [position.cells[cell] for cell in cells]
        if values and (min(values) < low or max(values) > high):
            cell, value = next(pair for pair in zip(cells, values, strict=True) if not low <= pair[1] <= high)
            bound = f"below its least, {low}" if value < low else f"above its most, {high}"
            name = Namer(executor_of(state).machine(), None).cell(cell)
            yield Violation("bounds", f"{name} is {value}, {bound}", store.span)
        kinds = len(store.symbols) or 1
        if supply is not None and (most := max(sum(values[kind::kinds]) for kind in range(kinds))) > supply:
            yield Violation("conservation", f"{most} {store.name} are held, of a supply of {supply}", store.span)
    for index, (place, pile) in enumerate(zip(layout.places, position.piles, strict=True)):
        if len(pile) > place.capacity:
            name = Namer(executor_of(state).machine(), None).place(index)
            message = f"{name} holds {len(pile)}, and has room for {place.capacity}"
            yield Violation("bounds", message, model.zones[place.zone].span)
