"""The `Ask` instruction: lists the moves that its offers allow, and carries out the one that is made."""

from collections.abc import Iterator

from boardrules.core.code import Ask, Asking, Offer
from boardrules.core.types import NOTHING, Datum, Kind
from boardrules.engine import knowledge
from boardrules.engine.decisions import PASS, PASSING, Decision, Option, check_known, chooser
from boardrules.engine.identity import alike
from boardrules.engine.naming import Shown, fill
from boardrules.engine.secrecy import hidden_from, marked
from boardrules.engine.table import Frame, Table


def options(table: Table, ask: Ask, frame: Frame, seat: int) -> tuple[Option, ...]:
    found = []
    values = [seat, *frame.values[1:]]
    apart = [values[local] for local in ask.apart]
    for index, offer in enumerate(ask.offers):
        chosen = [parameter.local for parameter in offer.parameters]
        secrets = tuple(secret for secret in frame.secrets if secret[0] not in chosen)
        for args in _fillings(table, offer, values, (), apart):
            words = fill(offer.label, values, secrets)
            found.append(Option((index, args), offer.action, words, offer.secret))
    return tuple(found) or (PASSING,)


def _fillings(
    table: Table, offer: Offer, values: list[Datum], args: tuple[Datum, ...], apart: list[int]
) -> Iterator[tuple[Datum, ...]]:
    """Each legal way to go on from the first few arguments. `values` holds it while it is yielded."""
    if len(args) == len(offer.parameters):
        if offer.test is None or table.evaluate(offer.test, values):
            yield args
        return
    parameter = offer.parameters[len(args)]
    among = table.evaluate(parameter.among, values)
    table.spend(len(among))
    if parameter.type.may_be_nothing:
        among = [value for value in among if value != NOTHING]
    pieces = parameter.type.kind is Kind.PIECE
    if pieces and len(among) > 1:
        # Whether several hidden pieces are all alike is not a public fact.
        table.blind |= table.layout.public * any(not table.knowers(piece) & table.layout.public for piece in among)
    for value, *_ in alike(table, among, parameter.type, values[0], apart):
        values[parameter.local] = value
        yield from _fillings(table, offer, values, (*args, value), [*apart, value] if pieces else apart)


def ask(table: Table, instruction: Ask, frame: Frame, insist: bool) -> Decision | None:
    """The decision to put to the acting seat, or `None` if it was made for them."""
    seat = chooser(table)
    if instruction.mode is Asking.OPEN:
        take(table, instruction, frame, dict(table.position.sealed).get(seat, PASS))
        return None
    table.blind = table.layout.public & hidden_from(frame.secrets, frame.routine.reads[frame.pc])
    found = options(table, instruction, frame, seat)
    check_known(table, seat)
    obvious = instruction.mode is Asking.EFFECT and len(found) == 1 and not table.blind and not insist
    if obvious or seat >= table.layout.players:
        conceal(table, instruction, found[0].key)
        take(table, instruction, frame, found[0].key)
        return None
    return Decision(seat, fill(instruction.prompt, frame.values), found, sealed=instruction.mode is Asking.SEAL)


def take(table: Table, ask: Ask, frame: Frame, key: Datum) -> None:
    frame.pc += 1
    if ask.mode is Asking.SEAL:
        table.position.sealed += ((table.seat, key),)
    elif key is not PASS:
        offer = ask.offers[key[0]]
        frame.pc = offer.target
        for parameter, value in zip(offer.parameters, key[1], strict=True):
            frame.values[parameter.local] = value
            others = table.layout.everyone ^ 1 << table.seat
            frame.secrets = marked(frame.secrets, parameter.local, others * offer.secret)


def conceal(table: Table, ask: Ask, key: Datum) -> None:
    """Those who were shown a hand do not see which card its owner then picks."""
    for parameter, value in zip(ask.offers[key[0]].parameters, key[1], strict=True) if key is not PASS else ():
        if parameter.type.kind is Kind.PIECE and table.position.seen:
            place = table.position.where[value]
            if table.layout.places[place].seat == table.seat or ask.mode is not Asking.EFFECT:
                knowledge.stop_showing(table, place, keep=1 << table.seat)


def announce_sealed(table: Table) -> int:
    """Tells everyone what they can see of each sealed choice."""
    frame, table.glimpsed = table.frames[-1], table.layout.everyone
    ask = next(instruction for instruction in frame.routine.code if isinstance(instruction, Ask))
    for seat, key in table.position.sealed if table.journal else ():
        words: tuple[str | Shown, ...] = PASSING.words
        if key is not PASS:
            offer, values = ask.offers[key[0]], frame.values[:]
            for parameter, value in zip(offer.parameters, key[1], strict=True):
                values[parameter.local] = value
            words = (f"{offer.action} in secret",) if offer.secret else fill(offer.label, values)
        assert table.journal
        table.journal.note(table, "unsealed", f"seat {seat} chose: ", *words)
    return 1
