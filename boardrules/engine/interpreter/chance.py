"""Draws. Each zone and die has its own stream: a draw depends on the seed, the name, and how many came before."""

from functools import lru_cache
from hashlib import blake2b

from boardrules.engine.core.code import Draw
from boardrules.engine.core.types import Datum, Kind, Numbers
from boardrules.engine.describe.decisions import Decision, Option
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.state import knowledge
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Fault, Frame, Machine
from boardrules.engine.state.position import CHANCE, Position, marked

_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15


def digest(text: str) -> int:
    """64 bits that are the same on every machine."""
    return int.from_bytes(blake2b(text.encode("utf-8", "replace"), digest_size=8).digest(), "big")


def _mix(bits: int) -> int:
    """The output function of SplitMix64."""
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31


_stream_digest = lru_cache(maxsize=4096)(digest)


@lru_cache(maxsize=1024)
def _origin(seed: int, stream: str) -> int:
    return _mix(seed ^ _stream_digest(stream))


def random_below(limit: int, seed: int, stream: str, count: int) -> int:
    return _mix(_origin(seed, stream) + (count + 1) * _GOLDEN & _MASK) * limit >> 64


def seeded_below(limit: int, position: Position, stream: str) -> int:
    count = position.draws[stream] = position.draws.get(stream, 0) + 1
    return _mix(_origin(position.seed, stream) + count * _GOLDEN & _MASK) * limit >> 64


def seeded(position: Position, stream: str, among: Numbers) -> int:
    return among[seeded_below(len(among), position, stream)]


def stream_of(machine: Machine, draw: Draw, among: Numbers, die: int) -> str:
    if draw.die:
        return machine.model.dice[die].name
    if draw.type.kind is Kind.PIECE and among[0] >= 0:
        return machine.layout.places[machine.position.where[among[0]]].stream
    return f"a random {draw.type}"


def draw_or_ask(machine: Machine, draw: Draw, frame: Frame, manual: bool, insist: bool) -> Decision | None:
    """Makes a draw, unless it is the caller's to make."""
    among = machine.evaluate(draw.among, frame.values)
    if not among:
        frame.values[draw.into] = draw.type.blank
        return None
    position = machine.position
    stream = stream_of(machine, draw, among, machine.evaluate(draw.die, frame.values) if draw.die else 0)
    forced = next((entry for entry in position.forced if entry[0] == stream), None)
    if forced:
        index = position.forced.index(forced)
        position.forced = position.forced[:index] + position.forced[index + 1 :]
        value = _forced_value(machine, draw, among, *forced)
    elif manual:
        groups = alike(machine, among, draw.type, None)
        # That hidden pieces are all alike must not show in whether chance takes a step.
        hidden = draw.type.kind is Kind.PIECE and machine.knowers(among[0]) != machine.layout.everyone
        if len(groups) > 1 or (hidden and len(among) > 1) or insist:
            options = (Option(group[0], "draw", ("draw ", Shown(group[0], draw.type))) for group in groups)
            weights = tuple(map(len, groups))
            return Decision(CHANCE, (f"draw from {stream}",), tuple(options), weights)
        value = among[0]
    else:
        value = seeded(position, stream, among)
    take_drawn(machine, draw, frame, value)
    return None


def _forced_value(machine: Machine, draw: Draw, among: Numbers, stream: str, wanted: int) -> int:
    pieces = draw.type.kind is Kind.PIECE
    for value in among:
        if (machine.position.design[value] if pieces else value) == wanted:
            return value
    name = machine.model.designs[wanted].name if pieces else Namer(machine, None).text(wanted, draw.type)
    raise Fault(
        f"`{name}` was forced as the next draw from {stream}, and cannot be drawn from there now", "forced-draw"
    )


def take_drawn(machine: Machine, draw: Draw, frame: Frame, value: Datum) -> None:
    frame.values[draw.into] = value
    if frame.pc in frame.routine.secret:
        frame.secrets = marked(frame.secrets, draw.into, machine.others)
    machine.revealed_to |= (
        machine.knowers(value) if draw.type.kind is Kind.PIECE and value >= 0 else machine.layout.everyone
    )
    if draw.type.kind is Kind.PIECE and value >= 0 and machine.position.seen:
        knowledge.stop_showing(machine, machine.position.where[value])
    if machine.journal:
        machine.journal.note(machine, "drawn", "chance picks ", Shown(value, draw.type, "outcome"), audience=0)
