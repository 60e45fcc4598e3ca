"""The experiment's treatment: a seat goes through a game without some cards. All but the tables is in the subset.

A card is withheld in whichever way it would have reached the seat:

- If chance draws it for the seat from a shared deck or bag, chance draws another card instead.
- If a move would take it, the seat may not make that move. If every move takes a card, one of those cards is spared.
- If the seat starts with it, each copy becomes one of another card that starts beside it, or else of its deck.

A card that stands in or is spared is picked without regard to what is withheld. Otherwise the worth of one card would
depend on whether another was, and the two would look like a pair.

A card has *come up* for a seat once one of those applies, whether or not it is withheld. Until then its being withheld
has changed nothing, so the games in which it came up are a fair sample of both treatments.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define, frozen

from boardrules.engine.core import code as c
from boardrules.engine.core.code import SEAT
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers
from boardrules.engine.kernel.generator.formulas import hook_value
from boardrules.engine.kernel.generator.source import Unit
from boardrules.engine.kernel.random_bits import RandomBits, mix, nth_bits
from boardrules.engine.kernel.runtime import knowledge
from boardrules.engine.kernel.runtime.movement import by_design
from boardrules.engine.kernel.runtime.probes import Probes
from boardrules.engine.kernel.runtime.state import (
    PASS,
    Frame,
    controller,
    count_in,
    knows,
    machine,
    position,
    top_frame,
)
from boardrules.engine.kernel.runtime.tables import A_PIECE, IN_EFFECT, designs, game, places
from boardrules.engine.kernel.subset import Row, finished, static, table

DEALT, OFFERED, OWNED = 1, 2, 4
"""The ways in which a card comes up, as bits."""
ONE_IN = 4
"""A seat goes without one card in so many. More would make the game unlike itself, and fewer would tell little."""
_WORK_OF_A_CHOICE, _WORK_OF_A_MOVE = 100, 20
"""About what a bot spends on each, in the steps and values of the rules."""


class _Deal(NamedTuple):
    """An instruction at which chance picks the piece that is to be moved or looked at."""

    pc: int
    destination: Callable[[list[Datum]], Datum] | None


@frozen(eq=False)
class _RoutineDeals(Row):
    deals: tuple[_Deal, ...]


@frozen(eq=False)
class _PlaceUse(Row):
    is_offer: bool
    """Whether it is a row, or is refilled: what is dealt there is for anyone to take."""


@define(eq=False)
class Treatment:
    ways: int
    tested: Numbers
    """For each design, whether it is withheld at all."""
    patience: int
    """After so many moves nothing is barred, in case that is what keeps the game from ending."""
    lots: list[int]
    """For each seat, the bits that decide which cards it goes without."""
    came_up: list[int]
    """By seat and design, the way in which it first did, or 0."""
    met: list[int]
    """By seat and piece, whether it has come up."""
    dealt_to: list[int]
    """By piece, the last seat that chance gave it to or that started with it."""
    copies: list[int]
    """By seat and design, how many pieces have."""
    redraws: RandomBits
    is_real: bool
    """It is false while a bot thinks."""
    is_fresh: bool
    work: int
    """A measure of effort, a bot's too, that does not depend on the clock."""


treatment, _routines, _places = static(Treatment), table(_RoutineDeals), table(_PlaceUse)


def begin(lots: list[int], seed: int) -> None:
    """Call before each game."""
    treatment.lots, treatment.redraws, treatment.is_fresh, treatment.is_real = lots, RandomBits(seed), True, True
    treatment.came_up, treatment.copies = [0] * (game.players * len(designs)), [0] * (game.players * len(designs))
    treatment.met, treatment.dealt_to = [0] * (game.players * len(position.design)), [NOTHING] * len(position.design)


def is_withheld(seat: int, design: int) -> bool:
    return treatment.tested[design] != 0 and nth_bits(treatment.lots[seat], design) % ONE_IN == 0


def _comes_up(seat: int, piece: int, way: int) -> None:
    at, own = seat * len(designs) + position.design[piece], seat * len(position.design) + piece
    treatment.came_up[at] = treatment.came_up[at] or way
    treatment.copies[at] += not treatment.met[own]
    treatment.met[own] = 1


def _drawn(piece: int, among: Numbers) -> int:
    if not (treatment.is_real and treatment.ways & DEALT) or piece == NOTHING or among[0] == NOTHING:
        return piece
    if places[position.where[piece]].seat != NOTHING or (seat := _receiver()) == NOTHING or seat >= game.players:
        return piece
    design = position.design[piece]
    others = [other for other in among if other != NOTHING and position.design[other] != design]
    if others:
        _comes_up(seat, piece, DEALT)
        if is_withheld(seat, design):
            piece = others[treatment.redraws.below(len(others))]
        treatment.dealt_to[piece] = seat
    return piece


def _receiver() -> int:
    """The seat for which chance is picking a piece, if any."""
    depth = position.depth - 1
    frame = top_frame()
    # The standard phrase that draws the top of a deck does not know what for. Its caller does.
    if not _routines[frame.routine.index].deals and depth:
        frame = position.frames[depth - 1]
    for deal in _routines[frame.routine.index].deals:
        if deal.pc == frame.pc:
            return frame.values[SEAT] if deal.destination is None else _taker(deal.destination(frame.values[:]), frame)
    return NOTHING


def _taker(place: int, frame: Frame) -> int:
    if place in (NOTHING, BOX):
        return NOTHING
    spot = places[place]
    if spot.seat != NOTHING:
        return spot.seat
    is_offer = _places[place].is_offer or (spot.is_area and count_in(place) > 0)
    return NOTHING if is_offer or not spot.watchers else frame.values[SEAT]


def _offered(frame: Frame, keys: tuple[Datum, ...]) -> tuple[Datum, ...]:
    treatment.work += machine.steps + machine.evaluations + _WORK_OF_A_CHOICE + _WORK_OF_A_MOVE * len(keys)
    if len(keys) < 2 or not treatment.ways & OFFERED or position.moves > treatment.patience:
        return keys
    seat: int = frame.values[SEAT]
    taken = [_taken(frame, key) for key in keys]
    if NOTHING not in taken:
        spared = _spared(seat, taken)
        taken = [NOTHING if position.design[piece] == spared else piece for piece in taken]
    for piece in taken if treatment.is_real else taken[:0]:
        if piece != NOTHING:
            _comes_up(seat, piece, OFFERED)
    return finished([key for key, piece in zip(keys, taken, strict=True) if not _is_barred(seat, piece)])


def _spared(seat: int, taken: list[int]) -> int:
    """Where every move takes a card, the one that is left to the seat in any case."""
    order = mix(treatment.lots[seat])
    _, design = max((nth_bits(order, position.design[piece]) >> 1, position.design[piece]) for piece in taken)
    return design


def _is_barred(seat: int, piece: int) -> bool:
    """A bot that looks ahead must not learn of a bar before the card has come up."""
    if piece == NOTHING or not treatment.came_up[seat * len(designs) + position.design[piece]]:
        return False
    return is_withheld(seat, position.design[piece])


def _taken(frame: Frame, key: Datum) -> int:
    """The first piece that a move names which is nobody's, or in an action, which may also be the seat's own."""
    if key == PASS:
        return NOTHING
    seat, asked = frame.values[SEAT], frame.routine.code[frame.pc]
    for at, parameter in enumerate(asked.offers[key[0]].parameters, 1):
        if parameter.kind == A_PIECE and knows(seat, key[at]) and treatment.tested[position.design[key[at]]]:
            holder = controller(key[at])
            if holder == NOTHING or (holder == seat and asked.mode != IN_EFFECT and _may_be_barred(seat, key[at])):
                return int(key[at])
    return NOTHING


def _may_be_barred(seat: int, piece: int) -> bool:
    """To play a card that was passed to the seat, as in a draft, is to take it. To move one on a board is not."""
    spot = places[position.where[piece]]
    return spot.seat == seat and not spot.is_slot and treatment.dealt_to[piece] != seat


def _entered(frame: Frame) -> None:
    if treatment.is_fresh:
        treatment.is_fresh = False
        for spot in places:
            if treatment.ways & OWNED and 0 <= spot.seat < game.players and not spot.is_slot:
                _replace_starting_cards(spot.index, spot.seat)


def _replace_starting_cards(place: int, seat: int) -> None:
    pile = position.piles[place]
    before = [position.design[piece] for piece in pile]
    for piece, design in zip(pile, before, strict=True):
        treatment.dealt_to[piece] = seat
        others = _others_like(design, before)
        if not others:
            shared = [its for other, its in enumerate(position.design) if places[position.where[other]].seat == NOTHING]
            others = _others_like(design, shared)
        if others:
            _comes_up(seat, piece, OWNED)
            if is_withheld(seat, design):
                position.design[piece] = others[treatment.redraws.below(len(others))]
    if any(position.design[piece] != design for piece, design in zip(pile, before, strict=True)):
        _restore_order(place)


def _others_like(design: int, among: list[int]) -> list[int]:
    own = designs[design]
    return [one for one in among if one != design and designs[one].back == own.back and designs[one].type == own.type]


def _restore_order(place: int) -> None:
    """Brings what follows from the designs in a place up to date."""
    pile = position.piles[place]
    if not position.tops[place]:
        position.piles[place] = by_design(pile)
    if position.known[place]:
        known = knowledge.designs_of(pile)
        knowledge.know_only(place, tuple(known for _ in range(game.seats + 1)))
    if game.has_piece_hooks:
        active = tuple(piece for piece in pile if places[place].zone in designs[position.design[piece]].active_zones)
        position.live = tuple(piece for piece in position.live if piece not in pile) + active


def _destination(unit: Unit, later: Sequence[c.Instruction]) -> c.Expr | None:
    """The zone of the verb that follows a draw, if it has a piece and a zone as `move` has."""
    call = next((one for one in later if isinstance(one, c.Call | c.Ask | c.Return)), None)
    if not isinstance(call, c.Call):
        return None
    kinds = [part.type.kind for part in unit.program.routines[call.routine].label if isinstance(part, c.Mention)]
    zones = [arg for arg, kind in zip(call.args, kinds, strict=False) if kind in (Kind.ZONE, Kind.SLOT)]
    return zones[-1] if zones and Kind.PIECE in kinds else None


def _deals(unit: Unit, index: int) -> tuple[_Deal, ...]:
    program, found = unit.program, []
    code = program.routines[index].code
    # A draw that only puts pieces in order, all of which are then taken, keeps no card from anyone.
    orders = [c.Local(one.into) for one in code if isinstance(one, c.Assign) and _is_ordering(one.value)]
    for pc, one in enumerate(code):
        draws = isinstance(one, c.Draw) and one.type.kind is Kind.PIECE and one.among not in orders
        if draws or (isinstance(one, c.Call) and one.routine == program.uncover):
            destination: Any = hook_value(unit, f"destination_{index}_{pc}", _destination(unit, code[pc + 1 :]))
            found.append(_Deal(pc, destination))
    return tuple(found)


def _is_ordering(expr: c.Expr) -> bool:
    return isinstance(expr, c.Op) and expr.name == "could be first"


def _routine_rows(unit: Unit) -> Sequence[_RoutineDeals]:
    counted = unit.analysis.reached.keys() - {unit.program.uncover}
    return [_RoutineDeals(at, _deals(unit, at) if at in counted else ()) for at in range(len(unit.program.routines))]


def _place_rows(unit: Unit) -> Sequence[_PlaceUse]:
    zones = [unit.program.model.zones[place.zone] for place in unit.layout.places]
    return [_PlaceUse(at, zone.kind == "row" or zone.refill_from is not None) for at, zone in enumerate(zones)]


TABLES: dict[type, Callable[[Unit], Sequence[Any]]] = {_RoutineDeals: _routine_rows, _PlaceUse: _place_rows}
PROBES = Probes(0, entered=_entered, drawn=_drawn, offered=_offered)
