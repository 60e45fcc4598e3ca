"""Moves in a form that can be made again in another position, or in another deal."""

from collections.abc import Sequence
from typing import NamedTuple

from boardrules.engine.core.code import Ask, Offer
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.state.equivalence import ability_parts
from boardrules.internals import executor_of, move_keys, paused_at, waiting_instruction
from boardrules.play.executors import Executor
from boardrules.state import State


class Choice(NamedTuple):
    """A move in terms that carry over to another deal, where other copies lie in other places."""

    kind: tuple[int, int, int]
    """The routine and the instruction that ask, and which of their offers it is."""
    args: tuple[Datum, ...] = ()
    designs: tuple[int, ...] = ()
    """Those of the pieces that it names."""


def choices(state: State) -> list[Choice]:
    """One for each legal move, in the same order."""
    executor = executor_of(state)
    (routine, pc), asking, keys = paused_at(executor), waiting_instruction(executor), move_keys(executor)
    if not isinstance(asking, Ask):
        return [Choice((routine, pc, NOTHING if key is None else index)) for index, key in enumerate(keys)]
    return [
        Choice((routine, pc, NOTHING))
        if key is None
        else _filled((routine, pc, key[0]), asking.offers[key[0]], key[1], executor)
        for key in keys
    ]


def _filled(kind: tuple[int, int, int], offer: Offer, values: Datum, executor: Executor) -> Choice:
    position, args, designs = executor.position, [], []
    for parameter, value in zip(offer.parameters, values, strict=True):
        if parameter.type.kind is Kind.PIECE and value >= 0:
            designs.append(value := position.design[value])
        elif parameter.type.kind is Kind.ABILITY and value >= 0:
            value, holder = ability_parts(value)
            if not executor.program.model.clauses[value].of_slot:
                designs.append(position.design[holder])
        args.append(value)
    return Choice(kind, tuple(args), tuple(designs))


def most_passive(offered: list[Choice], spared: frozenset[int]) -> int:
    """The index of the move that does least: the last that names nothing, which tends to pass or decline.

    Failing that, it is the first that names none of the `spared` designs.
    """
    bare = [index for index, choice in enumerate(offered) if not choice.args]
    if bare:
        return bare[-1]
    return next((index for index, choice in enumerate(offered) if spared.isdisjoint(choice.designs)), 0)


def index_of(wanted: Choice, offered: Sequence[Choice], option: int = 0) -> int | None:
    """The same move, at `option` if it is there, or else one that does the same with the same pieces."""
    if wanted in offered:
        return option if option < len(offered) and offered[option] == wanted else offered.index(wanted)
    alike = (at for at, one in enumerate(offered) if one.kind == wanted.kind and one.designs == wanted.designs)
    return next(alike, None) if wanted.designs else None


def stand_in(wanted: Choice, offered: Sequence[Choice], spared: frozenset[int]) -> int | None:
    """A move that does the same with other pieces. It names no `spared` design that the wanted move did not."""
    kept = spared.difference(wanted.designs)
    alike = (at for at, one in enumerate(offered) if one.kind == wanted.kind and kept.isdisjoint(one.designs))
    return next(alike, None) if wanted.designs else None
