"""The `Ask` instruction. The code that lists its moves is generated."""

from boardrules.engine.core.code import SEAT
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime import knowledge
from boardrules.engine.kernel.runtime.equivalence import unlike
from boardrules.engine.kernel.runtime.probes import probes
from boardrules.engine.kernel.runtime.secrets import any_hidden_from, mark_secret, names_lost_to
from boardrules.engine.kernel.runtime.state import (
    ASKED,
    MOVED,
    PASS,
    Frame,
    count_evaluations,
    knowers,
    machine,
    position,
)
from boardrules.engine.kernel.runtime.tables import A_PIECE, IN_EFFECT, SEAL, Instruction, game, places
from boardrules.engine.kernel.subset import inline
from boardrules.engine.state.machine import Fault


@inline
def put_to(seat: int, keys: tuple[Datum, ...]) -> int:
    position.player, position.keys = seat, keys
    return ASKED


@inline
def take_insistence() -> bool:
    insist, machine.insist = machine.insist, False
    return insist


@inline
def chooser(frame: Frame) -> int:
    seat: int = frame.values[SEAT]
    if seat == NOTHING:
        raise Fault("there is a choice to make, and no player is acting")
    return seat


@inline
def check_known(seat: int) -> None:
    if machine.hidden_from >> seat & 1 and seat < game.players:
        raise Fault("what a seat may choose depends on something that it cannot see")


def representatives(among: tuple[Datum, ...], kind: int, may_be_nothing: bool, seat: int, apart: Numbers) -> Numbers:
    """One of each group of values that make the same move."""
    count_evaluations(len(among))
    if may_be_nothing and NOTHING in among:
        among = tuple(value for value in among if value != NOTHING)
    if kind == A_PIECE and len(among) > 1 and any(not knowers(piece) & game.public for piece in among):
        machine.hidden_from |= game.public
    return unlike(among, kind, seat, apart)


@inline
def start_listing(frame: Frame, read: Numbers, named: Numbers) -> None:
    """Notes what is secret of the locals that an `Ask` reads. Those `named` are not its own parameters."""
    machine.hidden_from = 0
    if frame.secrets:
        machine.hidden_from = game.public & any_hidden_from(frame, read) | names_lost_to(frame, named)


def ask(frame: Frame, seat: int, keys: tuple[Datum, ...]) -> int:
    """Puts the moves that were listed to a seat, or makes the move for it."""
    check_known(seat)
    keys, insist = keys or (PASS,), take_insistence()
    obvious = len(keys) == 1 and not machine.hidden_from and not insist
    if seat >= game.players or (obvious and frame.routine.code[frame.pc].mode == IN_EFFECT):
        answer(frame, frame.routine.code[frame.pc], keys[0])
        return MOVED
    if probes.offered is not None:
        keys = probes.offered(frame, keys)
    return put_to(seat, keys)


def sealed_key(seat: int) -> Datum:
    return next((key for other, key in reversed(position.sealed) if other == seat), PASS)


def answer(frame: Frame, instruction: Instruction, key: Datum) -> None:
    if key != PASS and position.shown:
        _conceal(frame.values[SEAT], instruction, key)
    take(frame, instruction, key)


@inline
def take(frame: Frame, instruction: Instruction, key: Datum) -> None:
    frame.pc += 1
    if game.has_sealed_choices and instruction.mode == SEAL:
        position.sealed += ((frame.values[SEAT], key),)
    elif key != PASS:
        offer = instruction.offers[key[0]]
        frame.pc = offer.target
        for at, parameter in enumerate(offer.parameters, 1):
            frame.values[parameter.local] = key[at]
            mark_secret(frame, parameter.local, game.everyone ^ 1 << frame.values[SEAT] if offer.secret else 0)


def _conceal(seat: int, instruction: Instruction, key: Datum) -> None:
    """Those who were shown a hand do not see which card its owner then picks."""
    for at, parameter in enumerate(instruction.offers[key[0]].parameters, 1):
        if parameter.kind == A_PIECE:
            place = position.where[key[at]]
            if places[place].seat == seat or instruction.mode != IN_EFFECT:
                knowledge.stop_showing(place, 1 << seat)
