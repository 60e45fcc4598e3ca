"""Finds the corrected results that a turn runs through, for a save from before they were corrected.

Such a save has only the inputs of its last turn, and not where they led, so a replay cannot be compared with anything.
"""

from collections.abc import Sequence

from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Frame
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import Executor, InterpretedExecutor
from boardrules.play.inputs import Input

_ELIMINATED = "an eliminated player"
_LOST_PIECE = "a lasting hook that loses track of its piece"
_LOWERED = "an amount that a replacement lowers past zero"
_NO_MOVE = "a move to where the piece already lies"
_NO_WINNER = "a game that nobody wins"
_SHARED_WIN = "a win that several players meet at once"


def corrections_met(root: Checkpoint, some: Sequence[Input]) -> list[str]:
    """What play from a checkpoint meets whose result has been corrected, in words."""
    executor, met = InterpretedExecutor(root, root.position.copy(), root.texts), set[str]()
    executor.begin(_Noticing(executor, met))
    for one in some:
        executor.prepare(one)
        executor.take(one, _Noticing(executor, met))
    return sorted(met)


class _Noticing(Interpreter):
    def __init__(self, executor: Executor, met: set[str]) -> None:
        settings = executor.root.settings
        layout = executor.root.rulebook.layouts[settings.players]
        super().__init__(executor.program, layout, executor.position, settings.manual_chance)
        self.budget, self._met = settings.budget or self.budget, met

    def evaluate(self, expr: c.Expr, values: list[Datum]) -> Datum:
        value = super().evaluate(expr, values)
        match expr:
            case c.Cond(c.Op("<", (_, c.Const(0))), amount, c.Op("highest", (c.Op("list", (same, c.Const(0))),))):
                if same is amount and value != super().evaluate(amount, values):
                    self._met.add(_LOWERED)
            case c.Op("eliminated") if value and self.position.goal is None and self._is_hearing():
                self._met.add(_ELIMINATED)
        return value

    def _is_hearing(self) -> bool:
        return bool(self.frames) and isinstance(self.frames[-1].routine.code[self.frames[-1].pc], c.Hear)

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        instruction, lasting = frame.routine.code[frame.pc], self.position.lasting
        if isinstance(instruction, c.Apply):
            self._before_change(instruction.name, [self.evaluate(arg, frame.values) for arg in instruction.args])
        held = {one.serial: (one.this, one.captured) for one in lasting}
        if isinstance(instruction, c.Install):
            captured = tuple(self.evaluate(expr, frame.values) for expr in instruction.captured)
            held[self.position.installed + 1] = frame.values[c.THIS], captured
        decision = super()._step(frame, insist)
        now = self.position.lasting
        if now is not lasting and any(held.get(one.serial) != (one.this, one.captured) for one in now):
            self._met.add(_LOST_PIECE)
        if isinstance(instruction, c.Hear) and self._has_silenced_piece(frame, instruction.stage):
            self._met.add(_ELIMINATED)
        return decision

    def _before_change(self, name: str, args: list[Datum]) -> None:
        position = self.position
        if name == "move" and args[1] in (position.where[args[0]], self.layout.places[position.where[args[0]]].whole):
            self._met.add(_NO_MOVE)
        elif name == "eliminate" and not self.is_eliminated(args[0]) and self._has_turn(args[0]):
            self._met.add(_ELIMINATED)
        elif name == "win" and not {*args[0], *position.winners} - {NOTHING}:
            self._met.add(_NO_WINNER)
        elif name == "win" and position.winners and not {*position.winners, NOTHING}.issuperset(args[0]):
            self._met.add(_SHARED_WIN)

    def _has_turn(self, seat: int) -> bool:
        return any(frame.routine.role is c.Role.TURN and frame.values[c.SEAT] == seat for frame in self.frames)

    def _has_silenced_piece(self, frame: Frame, stage: c.Stage) -> bool:
        """Whether a piece of an eliminated player has a hook for this stage."""
        position, designs = self.position, self.program.design_hooks.get((frame.routine.event or "", stage), ())
        seats = (self.controller(piece) for piece in position.live if position.design[piece] in designs)
        return position.goal is None and any(seat != NOTHING and self.is_eliminated(seat) for seat in seats)
