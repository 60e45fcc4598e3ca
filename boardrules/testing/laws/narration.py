"""Narrates a twin's steps, so that the leak law can compare stories as it does logs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrules.engine.core import code as c
from boardrules.engine.core.types import Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.interpreter import chance
from boardrules.engine.state.machine import Frame
from boardrules.play.executors import Executor
from boardrules.play.inputs import Input, Played, Ran
from boardrules.stories import StoryLine
from boardrules.wording.narrator import Narrator, Notes


class ReplayDiverged(Exception):
    """A replay does not wait for the move that the play made next."""


def check_follows(executor: Executor, one: Input | None) -> None:
    if isinstance(one, Played) and (executor.player != one.player or one.option >= len(executor.keys)):
        raise ReplayDiverged(f"move {executor.position.moves + 1} cannot be made when the same game is played again")


class Narration(NamedTuple):
    """It has an executor of its own, whose frames point into its notes."""

    executor: Executor
    notes: Notes

    def after(self, one: Played | Ran | None, draws: Sequence[Datum]) -> "Narration":
        """One step further, in which chance gives these outcomes."""
        check_follows(self.executor, one)
        executor, notes = self.executor.copy(), self.notes.copy()
        if isinstance(one, Ran):
            executor.prepare(one)
        machine = _SteeredNarrator(executor, notes, iter(draws))
        if one is None:
            executor.begin(machine)
        else:
            executor.take(one, machine)
        return Narration(executor, notes)


class _SteeredNarrator(Narrator):
    def __init__(self, play: Executor, notes: Notes, draws: Iterator[Datum]) -> None:
        super().__init__(play, notes)
        self._draws = draws

    def _carry_out(self, frame: Frame, insist: bool) -> Decision | None:
        draw = frame.routine.code[frame.pc]
        if not (isinstance(draw, c.Draw) and self.evaluate(draw.among, frame.values)):
            return super()._carry_out(frame, insist)
        chance.take_drawn(self, draw, frame, next(self._draws))
        frame.pc += 1
        return None


def sentences(story: Sequence[StoryLine], depth: int = 0) -> Iterator[tuple[int, StoryLine]]:
    """Each line of a story without its details, and how deeply it is folded."""
    for line in story:
        yield depth, StoryLine(line.text, line.kind, line.seat, (), line.why, line.source)
        yield from sentences(line.details, depth + 1)
