"""Saves: the rules, the position at the start of the last turn, the inputs since, and the history before."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, cast

from attrs import evolve
from cattrs import BaseValidationError

from boardrules.engine.describe import snapshots
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Position
from boardrules.errors import Error, IllegalMove, LoadError, SaveError, SaveWarning, printable, quoted
from boardrules.json_data import Json
from boardrules.play.arguments import checked_seat, forcing
from boardrules.play.checkpoints import Checkpoint, Settings, at_turn, opening
from boardrules.play.corrections import corrections_met
from boardrules.play.executors import RETRY_ERRORS, Executor, new_executor
from boardrules.play.inputs import Forced, History, Input, Played, Ran, inputs
from boardrules.play.move_texts import MoveTexts
from boardrules.play.rulebook import Rulebook, remembered
from boardrules.play.save_format import (
    CONVERTER,
    CORRECTIONS,
    Opening,
    Save,
    SavedForce,
    SavedInput,
    SavedRun,
    Turn,
    damaged,
    from_text,
    saved_inputs,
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


class SaveReplay:
    """A replay that has written down its inputs. It never changes once shared: going further makes a new one."""

    def __init__(self, root: Checkpoint) -> None:
        if root.saved_as is None:
            raise SaveError("a resampled state cannot be saved: no history leads to it")
        self._retracing = _begun(root)
        self._history: History = None
        self._written: list[Json] = []
        self._texts = MoveTexts()

    def up_to(self, history: History) -> "SaveReplay":
        some = inputs(history, self._history)
        if some is None:
            return SaveReplay(self._retracing.play.root).up_to(history)
        if not some:
            return self
        retracing, written = self._retracing.copy(), self._written[:]
        for one in some:
            play = retracing.play
            written.append(self._texts.text(play, one.option) if isinstance(one, Played) else _as_data(play, one))
            retracing.take(one)
        further: SaveReplay = copy(self)
        further._retracing, further._history, further._written = retracing, history, written
        return further

    def text(self) -> str:
        retracing, root = self._retracing, self._retracing.play.root
        rulebook, settings = root.rulebook, root.settings
        save = Save(
            corrections=CORRECTIONS,
            game=rulebook.model.name,
            options=dict(rulebook.options),
            players=settings.players,
            seed=str(settings.seed),
            manual_chance=settings.manual_chance,
            check_invariants=settings.check_invariants,
            budget=settings.budget,
            start=dict(root.saved_as or {}),
            history=self._written[: retracing.turn_at],
            turn=retracing.turn(),
            inputs=saved_inputs(self._written[retracing.turn_at :]),
            rules=rulebook.sources.to_data(),
        )
        return to_text(save)


def _as_data(play: Executor, one: Ran | Forced) -> Json:
    if isinstance(one, Ran):
        return cast(Json, CONVERTER.unstructure(SavedRun(one.text, one.seat)))
    names = (snapshots.forced_name(play.program.model, one.stream, value) for value in one.values)
    return cast(Json, CONVERTER.unstructure(SavedForce(one.stream, tuple(names))))


def read(text: str, rules: Rulebook | None = None) -> tuple[Executor, list[Input]]:
    """`rules` are those of the save, if the caller has them loaded."""
    save = from_text(text)
    try:
        rulebook = rules or remembered(json.dumps([save.rules, save.options]))
        flags = (save.manual_chance, save.check_invariants, save.budget)
        settings = Settings.checked(rulebook, save.players, int(save.seed), *flags)
        try:
            retracing = _begun(_root(rulebook, settings, json.dumps(save.start))).copy()
            _read_inputs(retracing, saved_inputs(save.history))
            whole = retracing.turn() == save.turn
        except _DAMAGE:
            if save.turn is None:
                raise
            whole = False
        if not whole:
            if save.turn is None:
                raise ValueError("its history leads to a turn, and it has no `turn`")
            retracing = _Retracing(at_turn(rulebook, settings, CONVERTER.unstructure(save.turn)))
        earlier = len(retracing.inputs)
        dropped = _read_last_turn(retracing, save)
        met = _met_in_last_turn(retracing, save, earlier) if save.corrections < CORRECTIONS and not dropped else []
    except LoadError as error:
        raise SaveError(f"the rules in this save do not load:\n{error}") from error
    except _DAMAGE as error:
        raise damaged(error) from error
    for message in _warnings(whole, dropped, met):
        warnings.warn(printable(message), SaveWarning, stacklevel=3)
    return retracing.play.copy(), retracing.inputs


def _warnings(whole: bool, dropped: Sequence[SavedInput], met: list[str]) -> Iterator[str]:
    corrected = "a result in this save's last turn has since been corrected"
    if not whole:
        yield "this save's history no longer replays, so its log and undo start at its last turn"
    if dropped:
        left = (one if isinstance(one, str) else "run" if isinstance(one, SavedRun) else "force" for one in dropped)
        yield f"{corrected}, so it opens before what no longer follows: {quoted(left)}"
    if met:
        yield f"{corrected}, so it may not open quite as it was left: that turn has {' and '.join(met)}"


def _met_in_last_turn(retracing: _Retracing, save: Save, earlier: int) -> list[str]:
    root = retracing.play.root
    if save.turn is None:
        return corrections_met(root, retracing.inputs)
    turn = at_turn(root.rulebook, root.settings, CONVERTER.unstructure(save.turn))
    return corrections_met(turn, retracing.inputs[earlier:])


def _read_last_turn(retracing: _Retracing, save: Save) -> Sequence[SavedInput]:
    """Gives the inputs that could not be taken, which only a save from before a correction may have."""
    if save.corrections >= CORRECTIONS:
        _read_inputs(retracing, save.inputs)
        return ()
    for at, one in enumerate(save.inputs):
        if retracing.play.player is None:
            return save.inputs[at:]
        try:
            _read_inputs(retracing, [one])
        except IllegalMove:
            return save.inputs[at:]
    return ()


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
    texts = MoveTexts()
    for one in written:
        play = retracing.play
        if play.player is None:
            raise ValueError("it has moves after the end of the game")
        if isinstance(one, str):
            retracing.take(Played(texts.index(play, one), play.player))
        elif isinstance(one, SavedRun):
            retracing.take(Ran(one.run, checked_seat(play, one.seat)))
        else:
            retracing.take(forcing(play, one.force, one.names))
