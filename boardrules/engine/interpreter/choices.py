"""The `Ask` instruction: lists the moves that its offers allow, and carries out the one that is made."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import partial

from boardrules.engine.core.code import Ask, Asking, Offer
from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.describe.decisions import PASS, PASSING, Decision, Option, check_known, chooser
from boardrules.engine.describe.naming import fill
from boardrules.engine.describe.wording_lookup import FEW_OPTIONS, LazyOptions
from boardrules.engine.state import knowledge
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Frame, Machine
from boardrules.engine.state.position import OfferKey, hidden_from, marked
from boardrules.events import Detail


def options(machine: Machine, ask: Ask, frame: Frame, seat: int) -> Sequence[Option]:
    keys = machine.quick_keys(frame) if ask.mode is Asking.TURN else None
    if keys is None:
        values = [seat, *frame.values[1:]]
        apart = [values[local] for local in ask.apart]
        offers = enumerate(ask.offers)
        keys = [(index, args) for index, offer in offers for args in _fillings(machine, offer, values, (), apart)]
    return _options(ask, frame, keys or [PASS])


def _options(ask: Ask, frame: Frame, keys: Sequence[Datum]) -> Sequence[Option]:
    if len(keys) <= FEW_OPTIONS:
        return tuple([_option(ask, frame, key) for key in keys])
    as_it_is = copy(frame)
    as_it_is.values = frame.values[:]
    return LazyOptions(ask, keys, partial(_option, ask, as_it_is))


def _option(ask: Ask, frame: Frame, key: OfferKey) -> Option:
    if key is None:
        return PASSING
    offer, values, secrets = ask.offers[key[0]], frame.values[:], frame.secrets
    for parameter, value in zip(offer.parameters, key[1], strict=True):
        values[parameter.local], secrets = value, secrets and marked(secrets, parameter.local, 0)
    return Option(key, offer.action, fill(offer.label, values, secrets), offer.secret)


def decision_among(machine: Machine, keys: Sequence[OfferKey]) -> Decision:
    """The decision at a paused `Ask` whose options have these keys."""
    frame = machine.frames[-1]
    ask = frame.routine.code[frame.pc]
    assert isinstance(ask, Ask)
    return Decision(machine.seat, fill(ask.prompt, frame.values), _options(ask, frame, keys))


def _fillings(
    machine: Machine, offer: Offer, values: list[Datum], args: tuple[Datum, ...], apart: list[int]
) -> Iterator[tuple[Datum, ...]]:
    """Each legal way to go on from the first few arguments. `values` holds those so far."""
    if len(args) == len(offer.parameters):
        if offer.test is None or machine.evaluate(offer.test, values):
            yield args
        return
    parameter = offer.parameters[len(args)]
    pieces = parameter.type.kind is Kind.PIECE
    among = representatives(machine, machine.evaluate(parameter.among, values), parameter.type, values[0], apart)
    if offer.test is None and len(args) + 1 == len(offer.parameters):
        yield from [(*args, value) for value in among]
        return
    for value in among:
        values[parameter.local] = value
        yield from _fillings(machine, offer, values, (*args, value), [*apart, value] if pieces else apart)


def representatives(
    machine: Machine, among: Sequence[Datum], type: Type, seat: int, apart: Collection[int]
) -> list[Datum]:
    """One of each group of values that make the same move."""
    machine.count_evaluations(len(among))
    if type.may_be_nothing:
        among = [value for value in among if value != NOTHING]
    if type.kind not in (Kind.PIECE, Kind.ABILITY):
        return list(dict.fromkeys(among))
    if type.kind is Kind.PIECE and len(among) > 1:
        # Whether several hidden pieces are all alike is not a public fact.
        machine.hidden_from |= machine.layout.public * any(
            not machine.knowers(piece) & machine.layout.public for piece in among
        )
    return [group[0] for group in alike(machine, among, type, seat, apart)]


def ask(machine: Machine, instruction: Ask, frame: Frame, insist: bool) -> Decision | None:
    """The decision to put to the acting seat, or `None` if it was made for them."""
    seat = chooser(machine)
    if instruction.mode is not Asking.EFFECT and machine.is_eliminated(seat):
        # Text that was run while the question stood has eliminated them.
        frame.pc += 1
        return None
    if instruction.mode is Asking.OPEN:
        take(machine, instruction, frame, dict(machine.position.sealed).get(seat, PASS))
        return None
    machine.hidden_from = machine.layout.public & hidden_from(frame.secrets, frame.routine.reads[frame.pc])
    if frame.secrets:
        own = sum({1 << parameter.local for offer in instruction.offers for parameter in offer.parameters})
        machine.hidden_from |= machine.names_lost_to(frame, frame.routine.reads[frame.pc] & ~own)
    machine.unseen_hook = None
    found = options(machine, instruction, frame, seat)
    check_known(machine, seat)
    obvious = instruction.mode is Asking.EFFECT and len(found) == 1 and not machine.hidden_from and not insist
    if obvious or seat >= machine.layout.players:
        conceal(machine, instruction, found[0].key)
        take(machine, instruction, frame, found[0].key)
        return None
    return Decision(seat, fill(instruction.prompt, frame.values), found, sealed=instruction.mode is Asking.SEAL)


def take(machine: Machine, ask: Ask, frame: Frame, key: OfferKey) -> None:
    frame.pc += 1
    if ask.mode is Asking.SEAL:
        machine.position.sealed += ((machine.seat, key),)
    elif key is not None:
        offer = ask.offers[key[0]]
        frame.pc = offer.target
        for parameter, value in zip(offer.parameters, key[1], strict=True):
            frame.values[parameter.local] = value
            others = machine.layout.everyone ^ 1 << machine.seat
            frame.secrets = marked(frame.secrets, parameter.local, others * offer.secret)


def conceal(machine: Machine, ask: Ask, key: OfferKey) -> None:
    """Those who were shown a hand do not see which card its owner then picks."""
    for parameter, value in zip(ask.offers[key[0]].parameters, key[1], strict=True) if key is not None else ():
        if parameter.type.kind is Kind.PIECE and machine.position.seen:
            place = machine.position.where[value]
            if machine.layout.places[place].seat == machine.seat or ask.mode is not Asking.EFFECT:
                knowledge.stop_showing(machine, place, keep=1 << machine.seat)


def announce_sealed(machine: Machine) -> int:
    """Tells everyone what they can see of each sealed choice."""
    frame, machine.revealed_to = machine.frames[-1], machine.layout.everyone
    pc, ask = next((pc, step) for pc, step in enumerate(frame.routine.code) if isinstance(step, Ask))
    for seat, key in machine.position.sealed if machine.journal else ():
        option = _option(ask, frame, key)
        action = None if pc in frame.routine.secret else option.action
        words = (f"{action or 'something'} in secret",) if option.secret or not action else option.words
        assert machine.journal
        extra = {"chosen by": Detail("player", seat, f"seat {seat}")}
        machine.journal.note(machine, "unsealed", *words, lead=f"seat {seat} chose: ", action=action, extra=extra)
    return 1
