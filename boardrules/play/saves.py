"""Saves: the rules, the position at the start of the last turn, the inputs since, and the history before."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from attrs import evolve
from cattrs import BaseValidationError

from boardrules.engine.describe import snapshots
from boardrules.engine.describe.decisions import wordings
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Position
from boardrules.errors import Error, LoadError, SaveError, SaveWarning
from boardrules.play.arguments import checked_seat, find_move, forcing
from boardrules.play.checkpoints import Checkpoint, Settings, at_turn, opening
from boardrules.play.executors import RETRY_ERRORS, Executor, new_executor
from boardrules.play.inputs import Forced, Input, Played, Ran
from boardrules.play.rulebook import Rulebook, remembered
from boardrules.play.save_format import (
    CONVERTER,
    Opening,
    Save,
    SavedForce,
    SavedInput,
    SavedRun,
    Turn,
    damaged,
    from_text,
    to_text,
)

_DAMAGE = (
    Error,
    BaseValidationError,
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    IndexError,
    ArithmeticError,
    RecursionError,
)


class _Retracing:
    """A replay that remembers the start of the latest turn."""

    def __init__(self, root: Checkpoint) -> None:
        self.inputs: list[Input] = []
        self._restart(root)
        self.take(None)

    def copy(self) -> "_Retracing":
        other: _Retracing = copy(self)
        other.inputs, other.play = self.inputs[:], self.play.copy()
        other.play.at_turn_start = other._note_turn
        return other

    def _restart(self, root: Checkpoint) -> None:
        self.play = new_executor(root)
        self.play.at_turn_start = self._note_turn
        self.turn_at = 0
        self._turn: tuple[Position, int, tuple[str, ...]] | None = None

    def _note_turn(self, machine: Machine, phase: int) -> None:
        self._turn, self.turn_at = (machine.position.copy(), phase, self.play.texts), len(self.inputs)

    def take(self, one: Input | None) -> None:
        self.inputs += [one] if one else []
        try:
            self.play.advance(one)
        except RETRY_ERRORS:
            taken, self.inputs = self.inputs, []
            self._restart(self.play.root)
            self.play.begin(self.play.machine(interpreted=True))
            for earlier in taken:
                self.inputs.append(earlier)
                self.play.take(earlier, self.play.prepare(earlier, interpreted=True))

    def turn(self) -> Turn | None:
        if self._turn is None:
            return None
        position, phase, texts = self._turn
        position = position.copy()
        position.stack = ()
        return Turn(texts, snapshots.write(new_executor(self.play.root, position, texts).machine(), phase))


_begun = lru_cache(maxsize=4)(_Retracing)
"""To be copied. A game that is saved after each move would otherwise be set up again each time."""


def write(root: Checkpoint, inputs: Iterable[Input]) -> str:
    if root.saved_as is None:
        raise SaveError("a resampled state cannot be saved: no history leads to it")
    retracing, written = _begun(root).copy(), []
    for one in inputs:
        written.append(_write_input(retracing.play, one))
        retracing.take(one)
    rulebook, settings = root.rulebook, root.settings
    save = Save(
        game=rulebook.model.name,
        options=dict(rulebook.options),
        players=settings.players,
        seed=str(settings.seed),
        manual_chance=settings.manual_chance,
        check_invariants=settings.check_invariants,
        budget=settings.budget,
        start=dict(root.saved_as),
        history=CONVERTER.unstructure(written[: retracing.turn_at]),
        turn=retracing.turn(),
        inputs=tuple(written[retracing.turn_at :]),
        rules=rulebook.sources.to_data(),
    )
    return to_text(save)


def _write_input(play: Executor, one: Input) -> SavedInput:
    if isinstance(one, Ran):
        return SavedRun(one.text, one.seat)
    if isinstance(one, Forced):
        names = (snapshots.forced_name(play.program.model, one.stream, value) for value in one.values)
        return SavedForce(one.stream, tuple(names))
    assert play.decision
    return wordings(play.machine(), play.decision)[one.option].text


def read(text: str) -> tuple[Executor, list[Input]]:
    save = from_text(text)
    try:
        rulebook = remembered(json.dumps([save.rules, save.options]))
        flags = (save.manual_chance, save.check_invariants, save.budget)
        settings = Settings.checked(rulebook, save.players, int(save.seed), *flags)
        try:
            retracing = _begun(_root(rulebook, settings, json.dumps(save.start))).copy()
            _read_inputs(retracing, CONVERTER.structure(save.history, tuple[SavedInput, ...]))
            whole = retracing.turn() == save.turn
        except _DAMAGE:
            if save.turn is None:
                raise
            whole = False
        if not whole:
            if save.turn is None:
                raise ValueError("its history leads to a turn, and it has no `turn`")
            retracing = _Retracing(at_turn(rulebook, settings, CONVERTER.unstructure(save.turn)))
        _read_inputs(retracing, save.inputs)
    except LoadError as error:
        raise SaveError(f"the rules in this save do not load:\n{error}") from error
    except _DAMAGE as error:
        raise damaged(error) from error
    if not whole:
        message = "this save's history no longer replays, so its log and undo start at its last turn"
        warnings.warn(message, SaveWarning, stacklevel=3)
    return retracing.play.copy(), retracing.inputs


@lru_cache(maxsize=4)
def _root(rulebook: Rulebook, settings: Settings, start: str) -> Checkpoint:
    return root_from(rulebook, settings, json.loads(start))


def root_from(rulebook: Rulebook, settings: Settings, start: Mapping[str, Any]) -> Checkpoint:
    if "position" in start:
        return at_turn(rulebook, settings, start)
    begun = CONVERTER.structure(start, Opening)
    root = opening(rulebook, settings, begun.at, begun.given)
    play = new_executor(root, root.position, root.texts)
    for one in begun.draws:
        forced = forcing(play, one.force, one.names)
        root.position.forced += tuple((forced.stream, value) for value in forced.values)
    return evolve(root, saved_as=start)


def _read_inputs(retracing: _Retracing, written: Sequence[SavedInput]) -> None:
    for one in written:
        play = retracing.play
        if play.decision is None:
            raise ValueError("it has moves after the end of the game")
        if isinstance(one, str):
            retracing.take(Played(find_move(wordings(play.machine(), play.decision), one), play.decision.player))
        elif isinstance(one, SavedRun):
            retracing.take(Ran(one.run, checked_seat(play, one.seat)))
        else:
            retracing.take(forcing(play, one.force, one.names))
