"""A play as a script, from which Hypothesis can strike moves. The quietest legal move fills each gap."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from hypothesis import strategies as st

from boardrules.errors import RuleError, printable
from boardrules.internals import draw_names, executor_of, play_index, position_of, rulebook_of, take_input
from boardrules.moves import Move
from boardrules.play.inputs import Forced
from boardrules.state import State
from boardrules.testing.choices import Choice, choices, index_of, most_passive
from boardrules.testing.laws.referee import play_or_raise
from boardrules.testing.scenarios import to_yaml
from boardrules.testing.search.findings import Turn, phase_of, told_moves


def _flags(depth: int) -> st.SearchStrategy[tuple[bytes, ...]]:
    """Flags that are all but sure to be drawn as not zero, and that shrink to zero: by halves, and then one by one."""
    if not depth:
        return st.tuples(st.binary(min_size=3, max_size=3))
    half = _flags(depth - 1)
    return st.tuples(half, half).map(lambda halves: halves[0] + halves[1])


Mask: TypeAlias = Sequence[Sequence[bytes]]
MASKS = st.tuples(_flags(4), _flags(5))
"""Which blocks of a script to keep, and then which blocks of what is left."""
_AHEAD = 12
"""How far down a script a move is looked for, when those before it cannot be made."""
_QUIET = 300
"""After so many moves that are not in the script, play is random, since passing may never end a game."""


class Scripted(NamedTuple):
    seat: int
    choice: Choice
    option: int
    forced: tuple[Forced, ...] = ()


class Made(NamedTuple):
    """A move that was made, and whether the script made a difference to it."""

    before: State
    move: Move
    forced: tuple[Forced, ...]
    matters: bool


def is_mutation(mask: Mask) -> bool:
    """Whether Hypothesis made it by copying one part of an earlier mask over another, which would repeat that play."""
    unshrunk = [flag for flags in mask for flag in flags if any(flag[:2])]
    return len(set(unshrunk)) < len(unshrunk)


def masked(script: Sequence[Scripted], mask: Mask) -> list[Scripted]:
    """The first flags, which Hypothesis clears first, are for the last moves."""
    kept = list(script)
    for flags in mask:
        kept = [one for at, one in enumerate(kept) if any(flags[-1 - at * len(flags) // len(kept)])]
    return kept


def following(state: State, script: Sequence[Scripted]) -> Iterator[tuple[Made, bool]]:
    """Plays a state to its end, in place. It yields each move, and whether any of the script is left."""
    waiting, quiet, chooser = list(script), 0, random.Random(0)
    while not state.is_over:
        offered, before, forced = choices(state), state.copy(), tuple[Forced, ...]()
        index = passive = most_passive(offered, frozenset()) if quiet < _QUIET else chooser.randrange(len(offered))
        for at, one in enumerate(waiting[:_AHEAD]):
            if one.seat == state.player and (found := index_of(one.choice, offered, one.option)) is not None:
                index, forced = found, one.forced if _can_force(state, found, one.forced) else ()
                waiting[: at + 1] = [other for other in waiting[:at] if other.seat != one.seat]
                break
        else:
            quiet += 1
        for draws in forced:
            take_input(state, draws)
        play_or_raise(state, state.legal_moves()[index])
        yield Made(before, before.legal_moves()[index], forced, index != passive or bool(forced)), bool(waiting)


def _can_force(state: State, index: int, forced: tuple[Forced, ...]) -> bool:
    if not forced:
        return False
    try:
        play_index(trial := state.copy(), index, forced)
    except RuleError as error:
        return error.kind != "forced-draw"
    return not position_of(trial).forced


class StoryNote:
    """A note of the moves that matter, and of a scenario with them all. It is worked out only if it is printed."""

    def __init__(self, start: State, made: Sequence[Made]) -> None:
        self._start, self._made = start.copy(), tuple(made)

    def __repr__(self) -> str:
        start, rulebook = self._start, rulebook_of(self._start.game)
        turns, moves = [], list[object]()
        for before, move, forced, matters in self._made:
            draws = dict[str, list[str]]()
            for one in forced:
                draws.setdefault(one.stream, []).extend(draw_names(rulebook, one))
            turns.append(Turn(before.player or 0, str(move), phase_of(before), draws, matters))
            moves += [{"draws": draws}] * bool(draws) + [str(move)]
        place = {key: value for key, value in (executor_of(start).root.saved_as or {}).items() if value}
        data: dict[str, Any] = {"name": "the property holds", "players": start.players, "seed": start.seed}
        data |= {"options": start.game.options, **place, "moves": moves}
        lines = [
            f"With {start.players} player{'s' * (start.players != 1)}:",
            *(f"  {one}" for one in told_moves(turns)),
        ]
        lines += ["As a scenario:", *to_yaml(data).splitlines()]
        return "\n".join(map(printable, lines))
