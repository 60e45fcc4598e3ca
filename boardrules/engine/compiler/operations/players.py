"""Players and phases. Compiled code never runs while a phase is being entered."""

from functools import partial

from boardrules.engine.compiler.operations.stores import cell_of, read
from boardrules.engine.compiler.source import Term
from boardrules.engine.compiler.writer import Form, OperationWriter
from boardrules.engine.core.model import ELIMINATED, Holding
from boardrules.engine.core.program import SETTLING

_FEW = 8


def _any_out(writer: OperationWriter) -> str:
    flags = writer.layout.store_cells[ELIMINATED]
    if len(flags) > _FEW:
        return f"any(cells[{flags[0]} : {flags[-1] + 1}])"
    return " or ".join(f"cells[{flag}]" for flag in flags)


def _players_from(writer: OperationWriter, first: Term) -> Term:
    first, clockwise = writer.source.atom(first), writer.layout.clockwise
    everyone = writer.unit.lookup("clockwise", lambda seat: clockwise[max(seat, 0)], len(clockwise))
    return Term(f"({writer.general('players from', first)} if {_any_out(writer)} else {everyone}[{first.code}])")


def _neighbour(name: str, writer: OperationWriter, seat: Term) -> Term:
    seat = writer.source.atom(seat)
    answers = writer.unit.lookup(name, partial(writer.fold, name), writer.layout.seats)
    return Term(f"({writer.general(name, seat)} if {_any_out(writer)} else {answers}[{seat.code}])")


def _anyone_left(writer: OperationWriter, seats: Term) -> Term:
    seats = writer.source.atom(seats)
    plainly = f"{seats.code} and {seats.code}[0] >= 0 and not ({_any_out(writer)})"
    return Term(f"(1 if {plainly} else {writer.general('anyone left', seats)})")


def _turns_taken(writer: OperationWriter) -> Term:
    turns = (f"cells[{writer.layout.store_cells[rotation.turn][0]}]" for rotation in writer.unit.program.rotations)
    return Term(f"(({' or '.join((*turns, '1'))}) - 1)")


FORMS: dict[str, Form] = {
    "players": lambda writer: _players_from(writer, writer.unit.constant(0)),
    "players from": _players_from,
    **{name: partial(_neighbour, name) for name in ("player after", "player before")},
    "eliminated": lambda writer, seat: read(writer, cell_of(writer, ELIMINATED, Holding.PLAYER, seat), 1),
    "automatic": lambda writer, seat: Term(f"({seat.code} >= {writer.layout.players})"),
    "anyone left": _anyone_left,
    "turns taken": _turns_taken,
    "entering": lambda writer: writer.unit.constant(0),
    "arranging": lambda writer: writer.unit.constant(0),
    "on the way": lambda writer, _: writer.unit.constant(1),
    "unsettled": lambda writer: None if SETTLING in writer.unit.program.heard else writer.unit.constant(0),
}
