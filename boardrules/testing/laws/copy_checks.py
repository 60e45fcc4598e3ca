"""The copy laws, which compare a state with its copies, its saves and its resamples. They are slow to check."""

import json
import random
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from boardrules.engine.state.position import CHANCE
from boardrules.errors import Error, IllegalMove, RuleError, SaveWarning
from boardrules.internals import executor_of, position_of
from boardrules.play import saves
from boardrules.play.inputs import chained
from boardrules.play.rulebook import Rulebook
from boardrules.state import State, restore
from boardrules.testing.laws.position_checks import check_position
from boardrules.testing.laws.violations import Violation

_AHEAD = 6
"""How many moves a copy is played on, so that what no view shows has a chance to matter."""


def check_copy_laws(
    state: State, seed: int = 0, rules: Rulebook | None = None, saving: bool = True
) -> Violation | None:
    """Checks all the copy laws, with secrecy for the seat that decides and one other. The state is not changed."""
    return (
        check_copy(state, seed)
        or (check_save(state, seed, rules) if saving else None)
        or check_secrecy(state, seed, _seats(state, seed))
    )


def _seats(state: State, seed: int) -> list[int]:
    deciding = [seat for seat in range(state.players) if seat == state.player]
    others = [seat for seat in range(state.players) if seat != state.player]
    return deciding + random.Random(seed).sample(others, min(1, len(others)))


def check_copy(state: State, seed: int = 0) -> Violation | None:
    """Playing a copy changes nothing in the original, and two copies have the same future."""
    before = deepcopy(_position_parts(state))
    one = state.copy()
    moves = _play_on(one, seed)
    if _position_parts(state) != before:
        return Violation(
            "copy", f"playing a copy changed the original: {first_difference(before, _position_parts(state))}"
        )
    if found := _divergence(state.copy(), moves, _observable(one)):
        return Violation("copy", f"two copies part ways: {found}")
    return None


def check_save(state: State, seed: int = 0, rules: Rulebook | None = None) -> Violation | None:
    """A save opens as the same game, both by replaying its history and from the position that it stores.

    With `rules`, it is opened under those, which spares loading and compiling its own.
    """
    if executor_of(state).root.saved_as is None:
        return None
    ahead = state.copy()
    moves = _play_on(ahead, seed)
    now, later = _observable(state), _observable(ahead)
    try:
        for way, restored in _restored(state.save(), rules):
            if found := _divergence(restored, (), now) or _divergence(restored, moves, later):
                return Violation("save", f"a save that is opened {way} differs: {found}")
    except (Error, SaveWarning) as error:
        return Violation("save", f"a save does not open as it was: {error}")
    return None


def _restored(save: str, rules: Rulebook | None) -> Iterator[tuple[str, State]]:
    def opened(text: str) -> State:
        if rules is None:
            return restore(text)
        executor, inputs = saves.read(text, rules)
        return State(executor, chained(inputs))

    with warnings.catch_warnings(action="error", category=SaveWarning):
        replayed = opened(save)
    yield "by replay", replayed
    data = json.loads(save)
    if data["turn"] is not None:
        with warnings.catch_warnings(action="ignore", category=SaveWarning):
            stored = opened(json.dumps(data | {"history": None}))
        yield "at its last turn", stored


def check_secrecy(state: State, seed: int = 0, seats: Sequence[int] | None = None) -> Violation | None:
    """No seat can tell the state from one in which all that it has not seen is drawn afresh."""
    if state.player == CHANCE:
        return None
    for seat in range(state.players) if seats is None else seats:
        try:
            other = state.resample(seat, seed)
            own, others = _seen(state, seat), _seen(other, seat)
        except RuleError as error:
            if error.kind == "secret":
                # The rules are at fault for some deals, which play reports when it meets one. Nothing has leaked.
                continue
            return Violation("leak", f"what is hidden from seat {seat} cannot be drawn afresh: {error}")
        if own != others:
            return Violation("leak", f"seat {seat} can tell what is hidden from it: {first_difference(own, others)}")
        # An invariant may well rule out a resample, which respects only what the seat has been shown.
        if (found := check_position(other)) and found.law in ("conservation", "bounds"):
            return Violation(found.law, f"in a resample for seat {seat}, {found.message}", found.span)
    return None


def _seen(state: State, seat: int) -> dict[str, Any]:
    moves = list(map(str, state.legal_moves())) if state.player == seat else None
    return {"view": state.view(seat).to_dict(), "moves": moves}


def _position_parts(state: State) -> dict[str, Any]:
    return position_of(state).parts()


def _observable(state: State) -> dict[str, Any]:
    """All that can be seen of a state from outside: its moves, its result and every seat's view."""
    try:
        result: object = state.result
    except RuleError as error:
        result = str(error)
    views = {f"view of seat {seat}": state.view(seat).to_dict() for seat in range(state.players)}
    return {"moves": list(map(str, state.legal_moves())), "result": result, **views}


def _play_on(state: State, seed: int) -> list[str]:
    """Plays a few random moves, and returns them. It stops before a fault, which another law reports."""
    chooser, played = random.Random(seed), list[str]()
    while len(played) < _AHEAD and not state.is_over:
        # A move that is put into words after its state has gone on costs a replay.
        text = str(move := chooser.choice(state.legal_moves()))
        try:
            state.play(move)
        except RuleError:
            break
        played.append(text)
    return played


def _divergence(state: State, moves: Sequence[str], expected: Mapping[str, Any]) -> str | None:
    """Plays some moves, and describes how the state then differs from what was expected, if it does."""
    for move in moves:
        try:
            state.play(move)
        except (IllegalMove, RuleError) as error:
            return str(error)
    actual = _observable(state)
    return None if actual == expected else first_difference(expected, actual)


def first_difference(one: object, other: object, path: tuple[str, ...] = ()) -> str:
    """Where two unequal pieces of data first differ."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        for key in (*one, *other):
            if one.get(key) != other.get(key):
                return first_difference(one.get(key), other.get(key), (*path, str(key)))
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        index = next(index for index, item in enumerate(one) if item != other[index])
        return first_difference(one[index], other[index], (*path, str(index)))
    return f"{' > '.join(path)} is {one!r:.200} in one and {other!r:.200} in the other"
