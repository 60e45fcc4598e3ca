"""Compiles `Apply`: inline forms of the commonest changes, and calls to the interpreter's for the rest."""

from collections.abc import Callable

from boardrules.engine.compiler import runtime
from boardrules.engine.compiler.flow import FlowWriter
from boardrules.engine.compiler.movement import movers
from boardrules.engine.compiler.operations.basics import NEAR
from boardrules.engine.compiler.operations.stores import store_of
from boardrules.engine.compiler.resume_points import Waiting
from boardrules.engine.compiler.source import Term
from boardrules.engine.core.code import SEAT, Apply
from boardrules.engine.core.primitives import CHANGE_PRIMITIVES
from boardrules.engine.core.types import Kind
from boardrules.engine.interpreter.changes import CHANGES, bounded
from boardrules.engine.state.machine import sharing
from boardrules.engine.state.references import live_names


def apply(flow: FlowWriter, instruction: Apply) -> bool:
    """Writes a change, and says whether compiled code goes on after it."""
    name = instruction.name
    if name in ("unseal", "begin batch", "release batch"):
        flow.fall_back()
        return False
    if CHANGE_PRIMITIVES[name].relocates and name not in CHANGE_FORMS and any(flow.unit.program.active_zones):
        # The frames of the events that move a listening piece must note it.
        flow.fall_back("P.live")
    if name in ("shuffle", "pour", "rotate"):
        _fall_back_for_names(flow)
    args = [flow.term(arg) for arg in instruction.args]
    form = CHANGE_FORMS.get(name)
    flow.assign(instruction.into, (form and form(flow, *args)) or Term(flow.source.call(_general(flow, name, *args))))
    return True


def _fall_back_for_names(flow: FlowWriter, test: str = "True", piece: str = "None") -> None:
    """Pieces are about to be mixed, and the frames that have a name for one must note it."""
    has_names = any(live_names(frame.routine, frame.pc) for frame in flow.chain)
    link = flow.link(Waiting.INTERPRETER) if has_names else "b"
    flow.fall_back(f"{test} and {flow.unit.refer(runtime.is_named)}(M, {link}, {piece})")


def _general(flow: FlowWriter, name: str, *args: Term) -> str:
    return f"{flow.unit.refer(CHANGES[name])}(M, {', '.join(arg.code for arg in args)})"


def _keep(flow: FlowWriter, value: Term, cell: Term) -> Term | None:
    store, stores = store_of(flow.expressions(), cell), flow.unit.program.model.stores
    if flow.unit.layout.piece_variables and (store is None or stores[store].type.kind is Kind.PIECE):
        return None
    return _store(flow, value, cell)


def _store(flow: FlowWriter, value: Term, cell: Term) -> Term:
    flow.source.line(f"cells[{cell.code}] = {value.code}")
    return flow.unit.constant(1)


def _bound(flow: FlowWriter, cell: Term, wanted: str) -> str | None:
    """Names the nearest value to one that a counter can take."""
    source, unit, store = flow.source, flow.unit, store_of(flow.expressions(), cell)
    if store is None or not cell.present:
        return None
    low, high, supply = unit.layout.bounds[store]
    value = source.let(wanted)
    fits = f"{max(low, -NEAR)} <= {value} <= {min(high, NEAR)}"
    if supply is not None:
        cells = unit.layout.store_cells[store]
        shared = unit.keep(("sharing", store), lambda: {one: sharing(unit.constant_folder, one) for one in cells})
        fits += f" and {value} - cells[{cell.code}] + sum(cells[{shared}[{cell.code}]]) <= {supply}"
    source.line(f"if not ({fits}): {value} = {unit.refer(bounded)}(M, {cell.code}, {value})")
    return value


def _add(flow: FlowWriter, cell: Term, amount: Term) -> Term | None:
    cell = flow.source.atom(cell)
    before = flow.source.let(f"cells[{cell.code}]")
    if not (after := _bound(flow, cell, f"{before} + {amount.code}")):
        return None
    _store(flow, Term(after), cell)
    return Term(f"({after} - {before})")


def _set(flow: FlowWriter, cell: Term, value: Term) -> Term | None:
    cell = flow.source.atom(cell)
    return _store(flow, Term(after), cell) if (after := _bound(flow, cell, value.code)) else None


def _move(flow: FlowWriter, piece: Term, place: Term) -> Term:
    unit, seat = flow.unit, flow.frame.values[SEAT].code
    piece = flow.source.atom(piece)
    if any(unit.program.active_zones):
        flow.fall_back(f"P.live and {unit.refer(runtime.disturbs_hooks)}(M, {piece.code})")
    zones, places = unit.program.model.zones, enumerate(unit.layout.places)
    bags = unit.cached("bags", lambda: frozenset(at for at, spot in places if zones[spot.zone].kind == "bag"))
    if bags and (not place.known or place.value in bags):
        place = flow.source.atom(place)
        _fall_back_for_names(flow, f"{place.code} in {unit.refer(bags)}", piece.code)
    to = unit.refer(movers(unit)[place.value]) if place.known else f"{unit.refer(movers(unit))}[{place.code}]"
    return Term(flow.source.call(f"{to}[where[{piece.code}]](M, P, {piece.code}, {seat})"), present=True, small=True)


def _only_if(name: str, test: str) -> Callable[..., Term]:
    def form(flow: FlowWriter, *args: Term) -> Term:
        flow.source.line(f"if {test}: {_general(flow, name, *args)}")
        return flow.unit.constant(1)

    return form


def _turn_starts(flow: FlowWriter, phase: Term) -> Term:
    mixed = f"ends and not {flow.unit.refer(flow.unit.layout.unordered)}.isdisjoint(ends)"
    return _only_if("turn starts", f"P.seen or P.tracked or P.former or M.at_turn_start or {mixed}")(flow, phase)


CHANGE_FORMS: dict[str, Callable[..., Term | None]] = {
    "keep": _keep,
    "store": _keep,
    "add": _add,
    "set": _set,
    "move": _move,
    "roll": lambda _, face, die: face,
    "phase starts": lambda flow, _: flow.unit.constant(1),
    "phase ends": _only_if("phase ends", "M.checking"),
    "turn starts": _turn_starts,
    "pass over": _only_if("pass over", "P.lasting"),
}
