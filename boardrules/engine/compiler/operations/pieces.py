"""Pieces, their fields and their abilities."""

from functools import partial

from boardrules.engine.compiler.source import Term
from boardrules.engine.compiler.writer import Form, OperationWriter
from boardrules.engine.core.types import NOTHING
from boardrules.engine.state.equivalence import ability_value
from boardrules.engine.state.layout import Place
from boardrules.engine.state.position import Position


def place_of(piece: Term) -> Term:
    return Term(f"where[{piece.code}]", present=True)


def _design(writer: OperationWriter, piece: Term, on_back: bool = False) -> Term:
    piece, everyone = writer.source.atom(piece), writer.layout.everyone
    if not (on_back or writer.is_in_sight(piece)):
        writer.reads_secrets = True
        kept_out = writer.by_place("kept out", lambda place: everyone ^ place.watchers, place_of(piece)).code
        # This is `Machine.peek`, without the call.
        peek = f"M.hidden_from |= {kept_out} & ~P.seen.get({piece.code}, 0)"
        writer.source.line(f"if {writer.or_blank(piece, kept_out, 0)}: {peek}")
    return Term(writer.or_blank(piece, f"design[{piece.code}]", NOTHING), present=piece.present)


def _field(writer: OperationWriter, field: Term, design: Term) -> Term:
    return writer.by_design(("field", field.value), partial(writer.fold, "field", field.value), design)


def _piece_field(writer: OperationWriter, field: Term, piece: Term) -> Term:
    model = writer.model
    on_back = [type.back_field == field.value for type in model.piece_types]
    if len(set(on_back)) > 1 and not writer.is_in_sight(piece):
        piece = writer.source.atom(piece)
        shows = writer.by_design(
            ("back", field.value), lambda one: one < 0 or on_back[model.designs[one].type], _design(writer, piece, True)
        )
        with writer.source.block(f"if not {shows.code}"):
            _design(writer, piece)
    return _field(writer, field, _design(writer, piece, on_back=True in on_back))


def _only_piece(writer: OperationWriter, types: Term, piece: Term) -> Term | None:
    if writer.unit.program.mixed_backs and not writer.is_in_sight(piece):
        return None
    every_type = range(len(writer.model.piece_types))
    if writer.lies_only_in(piece, lambda zone: all(type in types.value for type in zone.holds or every_type)):
        return piece
    piece, designs = writer.source.atom(piece), writer.model.designs
    fits = writer.by_design(
        ("type", types.value), lambda one: one >= 0 and designs[one].type in types.value, _design(writer, piece, True)
    )
    return piece.named(f"({piece.code} if {fits.code} else {NOTHING})")._replace(present=False)


def _only_symbol(writer: OperationWriter, symbols: Term, symbol: Term) -> Term:
    symbol = writer.source.atom(symbol)
    return Term(f"({symbol.code} if {symbol.code} in {symbols.code} else {NOTHING})")


def _zone_of(writer: OperationWriter, piece: Term) -> Term:
    piece = writer.source.atom(piece)
    whole = writer.by_place("whole", lambda place: place.whole, place_of(piece))
    return Term(writer.or_blank(piece, whole.code, NOTHING), present=piece.present)


def _slot_of(writer: OperationWriter, piece: Term) -> Term:
    piece = writer.source.atom(piece)
    slot = writer.apply("only slot", writer.unit.constant(()), place_of(piece))
    return Term(writer.or_blank(piece, slot.code, NOTHING))


def _watchers(writer: OperationWriter, piece: Term) -> str:
    return writer.by_place("watchers", lambda place: place.watchers, place_of(piece)).code


def _face_up(writer: OperationWriter, piece: Term) -> Term:
    piece = writer.source.atom(piece)
    known = f"({_watchers(writer, piece)} | P.seen.get({piece.code}, 0) == {writer.layout.everyone})"
    return Term(writer.or_blank(piece, known, 0))


def _every_piece(writer: OperationWriter, types: Term) -> Term | None:
    """Where backs tell types, even resampling leaves a piece its type."""
    unit, designs = writer.unit, writer.model.designs
    if unit.program.mixed_backs:
        return None
    pieces = (piece for piece, design in enumerate(writer.layout.start.design) if designs[design].type in types.value)
    return Term(f"{unit.refer(_as_they_lie)}(P, {unit.keep(('pieces of', types.value), lambda: frozenset(pieces))})")


def _as_they_lie(position: Position, pieces: frozenset[int]) -> tuple[int, ...]:
    places = sorted(set(map(position.where.__getitem__, pieces)))
    return tuple([piece for place in places for piece in position.piles[place] if piece in pieces])


def _could_be_first(writer: OperationWriter, pieces: Term, destination: Term) -> Term:
    def settled(place: Place) -> bool:
        shuffled = writer.model.zones[place.zone].kind in ("deck", "bag")
        return bool(place.slot) or (place.watchers == writer.layout.everyone and not shuffled)

    pieces = writer.source.atom(pieces)
    plain = writer.by_place("settled", settled, place_of(Term(f"{pieces.code}[0]"))).code
    general = writer.general("could be first", pieces, destination)
    return Term(f"({pieces.code}[:1] if len({pieces.code}) < 2 or {plain} else {general})")


def _blind(writer: OperationWriter, piece: Term, seat: Term) -> Term | None:
    if not (seat.present and piece.present):
        return None
    piece, seat = writer.source.atom(piece), writer.source.atom(seat)
    return Term(f"(not {_watchers(writer, piece)} >> {seat.code} & 1 and {writer.general('blind', piece, seat)})")


def _abilities(writer: OperationWriter, name: Term, piece: Term) -> Term | None:
    model = writer.model
    if not name.known:
        return None

    def printed(design: int) -> tuple[int, ...]:
        clauses = () if design == NOTHING else model.designs[design].clauses
        return tuple(ability_value(clause, 0) for clause in clauses if model.clauses[clause].ability == name.value)

    piece = writer.source.atom(piece)
    lines = writer.source.let(writer.by_design(("abilities", name.value), printed, _design(writer, piece)).code)
    several = writer.general("abilities", name, piece)
    return Term(f"({lines} and (({lines}[0] + {piece.code},) if len({lines}) == 1 else {several}))")


FORMS: dict[str, Form] = {
    "design": _design,
    "field": _field,
    "piece field": _piece_field,
    "only piece": _only_piece,
    "only symbol": _only_symbol,
    "zone of": _zone_of,
    "slot of": _slot_of,
    "face up": _face_up,
    "every piece": _every_piece,
    "could be first": _could_be_first,
    "blind": _blind,
    "abilities": _abilities,
}
