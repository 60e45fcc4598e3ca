"""The `Draw` instruction. Each zone and die has its own stream."""

from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.kernel.random_bits import bits_below, mix, nth_bits
from boardrules.engine.kernel.runtime import knowledge
from boardrules.engine.kernel.runtime.probes import probes
from boardrules.engine.kernel.runtime.state import position
from boardrules.engine.kernel.runtime.tables import places, streams


def draw(among: tuple[Datum, ...], stream: int) -> Datum:
    position.draws[stream] += 1
    bits = nth_bits(mix(position.seed ^ streams[stream].digest), position.draws[stream])
    return among[bits_below(bits, len(among))]


def draw_piece(among: tuple[Datum, ...], stream: int) -> int:
    """The stream is for a list that starts with `nothing`."""
    piece: int = draw(among, stream if among[0] == NOTHING else places[position.where[among[0]]].stream)
    if probes.drawn is not None:
        piece = probes.drawn(piece, among)
    if piece != NOTHING and position.shown:
        knowledge.stop_showing(position.where[piece], 0)
    return piece
