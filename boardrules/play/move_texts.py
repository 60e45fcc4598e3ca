"""Turns the moves of a replay into their texts and back, wording as few as it can."""

from collections.abc import Hashable

from boardrules.engine.core.code import Ask, Mention
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind
from boardrules.engine.describe.decisions import Wording, wordings
from boardrules.engine.describe.wording_lookup import FEW_OPTIONS, index_of, wording
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import WRITTEN
from boardrules.play.arguments import find_move
from boardrules.play.executors import Executor

_ALWAYS_NAMED_ALIKE = (Kind.NUMBER, Kind.FLAG, Kind.SYMBOL, Kind.PLAYER, Kind.DESIGN)
_MOST_REMEMBERED = 4096


def index_among(play: Executor, text: str) -> int:
    """The legal move that a text names. Raises `IllegalMove` if there is none."""
    machine, decision = play.machine(), play.decision
    assert decision
    index = index_of(machine, decision, text)
    return find_move(wordings(machine, decision), text) if index is None else index


class MoveTexts:
    """Remembers the wordings of each small decision that reads the same whenever it has the same moves."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[tuple[Wording, ...], dict[str, int]]] = {}

    def text(self, play: Executor, index: int) -> str:
        if known := self._worded(play):
            return known[0][index].text
        assert play.decision
        return wording(play.machine(), play.decision, index).text

    def index(self, play: Executor, text: str) -> int:
        if known := self._worded(play):
            return known[1][text] if text in known[1] else find_move(known[0], text)
        return index_among(play, text)

    def _worded(self, play: Executor) -> tuple[tuple[Wording, ...], dict[str, int]] | None:
        link, keys = play.position.paused, play.keys
        # Compiled code pauses at a resume point, which tells the instruction without any frame being made.
        if not link or link[0] is WRITTEN or type(keys) is not list or len(keys) > FEW_OPTIONS:
            return None
        key = (link[0], play.player, *keys)
        if known := self._known.get(key):
            return known
        machine = play.machine()
        assert play.decision
        worded = wordings(machine, play.decision)
        known = worded, {one.text: index for index, one in enumerate(worded)}
        if len(self._known) < _MOST_REMEMBERED and _depends_only_on_keys(machine):
            self._known[key] = known
        return known


def _depends_only_on_keys(machine: Machine) -> bool:
    frame = machine.frames[-1]
    ask = frame.routine.code[frame.pc]
    carried = any(holding is Holding.PIECE for holding, _ in machine.layout.held_places)
    kinds = _ALWAYS_NAMED_ALIKE + (() if carried else (Kind.SLOT, Kind.ZONE))
    return isinstance(ask, Ask) and all(
        part.type.kind in kinds and any(parameter.local == part.local for parameter in offer.parameters)
        for offer in ask.offers
        for part in offer.label
        if isinstance(part, Mention)
    )
