"""Legal moves as numbers, since putting them into words costs more than playing them."""

from typing import NamedTuple

from boardrules.engine.core.code import Ask, Offer
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.decisions import Option
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.position import Position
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
    play = state._play
    routine, pc = play.position.stack[-1][:2]
    asking = play.program.routines[routine].code[pc]
    keys = [key.key if isinstance(key, Option) else key for key in play.keys]
    if not isinstance(asking, Ask):
        return [Choice((routine, pc, NOTHING if key is None else index)) for index, key in enumerate(keys)]
    return [
        Choice((routine, pc, NOTHING))
        if key is None
        else _filled((routine, pc, key[0]), asking.offers[key[0]], key[1], play.position, state)
        for key in keys
    ]


def _filled(kind: tuple[int, int, int], offer: Offer, values: Datum, position: Position, state: State) -> Choice:
    args, designs = [], []
    for parameter, value in zip(offer.parameters, values, strict=True):
        if parameter.type.kind is Kind.PIECE and value >= 0:
            designs.append(value := position.design[value])
        elif parameter.type.kind is Kind.ABILITY and value >= 0:
            value, holder = ability_parts(value)
            if not state._play.program.model.clauses[value].of_slot:
                designs.append(position.design[holder])
        args.append(value)
    return Choice(kind, tuple(args), tuple(designs))


def quietest(offered: list[Choice], spared: frozenset[int]) -> int:
    """The move that does least. Those that name nothing tend to pass or decline, and the last of them most so."""
    bare = [index for index, choice in enumerate(offered) if not choice.args]
    if bare:
        return bare[-1]
    return next((index for index, choice in enumerate(offered) if spared.isdisjoint(choice.designs)), 0)
