"""Saves: the rules, the position at the start of the last turn, the inputs since, and the history before."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from attrs import evolve

from boardrules.engine.describe import snapshots
from boardrules.engine.describe.decisions import wordings
from boardrules.engine.describe.naming import Json
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Position
from boardrules.errors import Error, LoadError, SaveError, SaveWarning
from boardrules.play.arguments import checked_seat, find_move, forcing
from boardrules.play.history import (
    RETRY_ERRORS,
    Checkpoint,
    Executor,
    Forced,
    Input,
    Played,
    Ran,
    Settings,
    at_turn,
    opening,
)
from boardrules.play.rulebook import Rulebook, remembered

FORMAT = 1
_KIND = "boardrules save"
_DAMAGE = (Error, ValueError, KeyError, TypeError, AttributeError, IndexError, ArithmeticError, RecursionError)


class _Retracing:
    """A replay that remembers the start of the latest turn."""

    def __init__(self, root: Checkpoint) -> None:
        self.inputs: list[Input] = []
        self._restart(root)
        self.take(None)

    def copy(self) -> "_Retracing":
        other = copy(self)
        other.inputs, other.play = self.inputs[:], self.play.copy()
        other.play.at_turn_start = other._note_turn
        return other

    def _restart(self, root: Checkpoint) -> None:
        self.play = Executor(root, root.position.copy(), root.texts)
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

    def turn(self) -> Json:
        if self._turn is None:
            return None
        position, phase, texts = self._turn
        position = position.copy()
        position.stack = ()
        return {
            "texts": list(texts),
            "position": snapshots.write(Executor(self.play.root, position, texts).machine(), phase),
        }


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
    save = {
        "kind": _KIND,
        "format": FORMAT,
        "game": rulebook.model.name,
        "options": rulebook.options,
        "players": settings.players,
        "seed": str(settings.seed),
        "manual chance": settings.manual_chance,
        "check invariants": settings.check_invariants,
        "budget": settings.budget,
        "start": root.saved_as,
        "history": written[: retracing.turn_at],
        "turn": retracing.turn(),
        "inputs": written[retracing.turn_at :],
        "rules": rulebook.sources.to_data(),
    }
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in save.items()) + "\n}\n"


def _write_input(play: Executor, one: Input) -> Json:
    if isinstance(one, Ran):
        return {"run": one.text, "seat": one.seat}
    if isinstance(one, Forced):
        return {
            "force": one.stream,
            "names": [snapshots.forced_name(play.program.model, one.stream, value) for value in one.values],
        }
    assert play.decision
    return wordings(play.machine(), play.decision)[one.option].text


def read(text: str) -> tuple[Executor, list[Input]]:
    save = _parse(text)
    try:
        rulebook = remembered(json.dumps([save["rules"], save["options"]]))
        flags = (save["manual chance"], save["check invariants"], save["budget"])
        settings = Settings.checked(rulebook, save["players"], int(save["seed"]), *flags)
        try:
            retracing = _begun(_root(rulebook, settings, json.dumps(save["start"]))).copy()
            _read_inputs(retracing, save["history"])
            whole = retracing.turn() == save["turn"]
        except _DAMAGE:
            if save["turn"] is None:
                raise
            whole = False
        if not whole:
            retracing = _Retracing(at_turn(rulebook, settings, save["turn"]))
        _read_inputs(retracing, save["inputs"])
    except LoadError as error:
        raise SaveError(f"the rules in this save do not load:\n{error}") from error
    except _DAMAGE as error:
        raise SaveError(
            f"this save is damaged: {f'it has no {error}' if isinstance(error, KeyError) else error}"
        ) from error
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
    root = opening(rulebook, settings, start["at"], start["given"])
    play = Executor(root, root.position, root.texts)
    for one in start.get("draws", ()):
        forced = forcing(play, one["force"], one["names"])
        root.position.forced += tuple((forced.stream, value) for value in forced.values)
    return evolve(root, saved_as=start)


def _parse(text: str) -> dict[str, Any]:
    try:
        save = json.loads(text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise SaveError(
            f"this save is not whole JSON: {error.msg.lower()} at line {error.lineno}, column {error.colno}"
        ) from None
    except (ValueError, TypeError, RecursionError) as error:
        raise SaveError(f"this is not the text of a save: {error}") from None
    if not isinstance(save, dict) or save.get("kind") != _KIND:
        raise SaveError("this is not a boardrules save")
    if save.get("format") != FORMAT:
        raise SaveError(
            f"this save has format {save.get('format')!r}, and this release reads format {FORMAT}: upgrade boardrules"
        )
    return save


def _read_inputs(retracing: _Retracing, written: Sequence[Any]) -> None:
    if not isinstance(written, list):
        raise ValueError("its moves are not a list")
    for one in written:
        play = retracing.play
        if play.decision is None:
            raise ValueError("it has moves after the end of the game")
        if isinstance(one, str):
            retracing.take(Played(find_move(wordings(play.machine(), play.decision), one), play.decision.player))
        elif "run" in one:
            retracing.take(Ran(one["run"], checked_seat(play, one["seat"])))
        else:
            retracing.take(forcing(play, one["force"], one["names"]))
