"""Counters, variables and costs."""

from boardrules.engine.compiler.source import Term
from boardrules.engine.compiler.writer import Form, OperationWriter
from boardrules.engine.core.model import CONTROLLER, EXTRA_TURNS, OWNER, Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Kind
from boardrules.engine.state.layout import UNLIMITED


def _cell(writer: OperationWriter, *keys: Term) -> Term:
    symbols = len(writer.model.symbols) if writer.model.stores[keys[0].value].symbols else 0
    return writer.held_by("cell", keys, Holding(keys[1].value), symbols)


def cell_of(writer: OperationWriter, store: int, holding: Holding, holder: Term) -> Term:
    return writer.apply("cell", writer.unit.constant(store), writer.unit.constant(int(holding)), holder)


def store_of(writer: OperationWriter, cell: Term) -> int | None:
    return writer.layout.cells[cell.value].store if cell.known and cell.present else cell.store


def read(writer: OperationWriter, cell: Term, blank: int = 0) -> Term | None:
    index = store_of(writer, cell)
    if writer.secrecy != "nobody":
        if index is None or writer.model.stores[index].seen_by != "everyone":
            return None
        if writer.model.stores[index].type.kind is Kind.PIECE:
            return None
        if index > CONTROLLER and any(one.kind is Holding.PIECE for one in writer.model.stores[index].holders):
            return None
    cell = writer.source.atom(cell)
    return Term(writer.or_blank(cell, f"cells[{cell.code}]", blank))


def _payable(writer: OperationWriter, cost: Term, seat: Term) -> Term:
    writer.reads_secrets = True
    return Term(writer.source.call(f"M.payment_check({cost.code}, {seat.code}).is_payable(M, P)"))


def _headroom(writer: OperationWriter, cell: Term, source: Term) -> Term | None:
    store, cell = store_of(writer, cell), writer.source.atom(cell)
    if store is None or writer.layout.bounds[store][2] is not None or not (held := read(writer, cell)):
        return None
    room = writer.source.let(f"{writer.layout.bounds[store][1]} - {held.code}")
    return Term(f"({room} if {room} < {UNLIMITED} else {UNLIMITED})") if cell.present else None


FORMS: dict[str, Form] = {
    "cell": _cell,
    "read": read,
    "payable": _payable,
    "headroom": _headroom,
    "recall": lambda writer, cell: read(writer, cell, NOTHING),
    "owner": lambda writer, piece: cell_of(writer, OWNER, Holding.PIECE, piece),
    "control": lambda writer, piece: cell_of(writer, CONTROLLER, Holding.PIECE, piece),
    "extra turns": lambda writer, seat: cell_of(writer, EXTRA_TURNS, Holding.PLAYER, seat),
    "cost": lambda _, currency, amount, argument=None: Term(
        f"(({currency.code}, {argument.code if argument else NOTHING}, {amount.code}),)"
    ),
    "counter cost": lambda _, amount, cell: Term(f"(({COUNTER_CURRENCY}, {cell.code}, {amount.code}),)"),
}
