"""Words one move among very many, or finds one by its text, without wording the rest.

A move's text depends on the others in two ways: a piece is told from those of the same name, and a text that is
taken gets a number. Either way the other move names something whose name is in this text, so only those are worded.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import overload

from boardrules.engine.core.code import Ask, Mention, Offer
from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.describe.decisions import Decision, Option, Wording, wordings
from boardrules.engine.describe.naming import Namer
from boardrules.engine.state.machine import Machine

Key = tuple[int, tuple[Datum, ...]]
"""An offer's index, and its arguments."""

FEW_OPTIONS = 12
"""Up to this many, it is quicker to make and word them all."""


class LazyOptions(Sequence[Option]):
    """The options of an `Ask`, each made from its key when it is read."""

    def __init__(self, ask: Ask, keys: Sequence[Key], make: Callable[[Key], Option]) -> None:
        self.ask, self.keys, self._make = ask, keys, make

    def __len__(self) -> int:
        return len(self.keys)

    @overload
    def __getitem__(self, index: int) -> Option: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Option, ...]: ...

    def __getitem__(self, index: int | slice) -> Option | tuple[Option, ...]:
        return tuple(map(self._make, self.keys[index])) if isinstance(index, slice) else self._make(self.keys[index])

    def __iter__(self) -> Iterator[Option]:
        return map(self._make, self.keys)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Sequence) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))


def wording(machine: Machine, decision: Decision, index: int) -> Wording:
    """The same as `wordings(machine, decision)[index]`."""
    if not isinstance(decision.options, LazyOptions):
        if not machine.position.tracked and (plain := _plain_wording(decision.options, index)):
            return plain
    else:
        text = wordings(machine, decision._replace(options=(decision.options[index],)))[0].text
        found = _worded_like(machine, decision, text).get(index)
        # With its qualifiers, it may be the text of yet other moves.
        if found and found.text != text:
            found = _worded_like(machine, decision, found.text).get(index)
        if found and " #" not in found.text:
            return found
    return wordings(machine, decision)[index]


def _plain_wording(options: Sequence[Option], index: int) -> Wording | None:
    """The wording of a move that names nothing, unless an earlier move may have taken its text."""
    option = options[index]
    if len(option.words) != 1 or not isinstance(text := option.words[0], str):
        return None
    for earlier in options[:index]:
        start = earlier.words[0] if earlier.words else ""
        if not isinstance(start, str) or text.casefold().startswith(start.casefold()):
            return None
    return Wording(text, option.action, (), (text,))


def index_of(machine: Machine, decision: Decision, text: str) -> int | None:
    """The move that has exactly this text, if that can be told without wording them all."""
    if not isinstance(decision.options, LazyOptions) or " #" in text:
        return None
    return next((index for index, one in _worded_like(machine, decision, text).items() if one.text == text), None)


def _worded_like(machine: Machine, decision: Decision, text: str) -> dict[int, Wording]:
    """The moves that could have a text, by index. Their rivals are worded with them, and then left out."""
    options = decision.options
    assert isinstance(options, LazyOptions)
    keys, namer, text = options.keys, Namer(machine, decision.player, decision.player), text.casefold()
    alike, rivals = list[int](), set[int]()
    for number, offer in enumerate(options.ask.offers):
        own = range(len(keys))
        indices = own if len(options.ask.offers) == 1 else [index for index in own if keys[index][0] == number]
        matching = indices
        rivals.update(indices[:1])
        for at, type in _mentioned(offer):
            if type.kind is Kind.PIECE:
                named = _naming(machine, namer, keys, indices, at, type, text)
                rivals.update({keys[index][1][at]: index for index in reversed(named)}.values())
            matching = _naming(machine, namer, keys, matching, at, type, text)
        alike += matching
    chosen = sorted(rivals.union(alike))
    worded = wordings(machine, decision._replace(options=tuple(options[index] for index in chosen)))
    by_index = dict(zip(chosen, worded, strict=True))
    return {index: by_index[index] for index in alike}


def _mentioned(offer: Offer) -> list[tuple[int, Type]]:
    """The place among its arguments, and the type, of each parameter that an offer's label names."""
    types = {part.local: part.type for part in offer.label if isinstance(part, Mention)}
    return [(at, types[one.local]) for at, one in enumerate(offer.parameters) if one.local in types]


def _naming(
    machine: Machine, namer: Namer, keys: Sequence[Key], indices: Sequence[int], at: int, type: Type, text: str
) -> list[int]:
    """Those of some moves for which the name of one argument is in a text."""
    if type.kind in (Kind.SLOT, Kind.ZONE):
        labels = machine.layout.folded_labels
        return [index for index in indices if labels[keys[index][1][at]] in text]
    is_named = cache(lambda value: value == NOTHING or namer.text(value, type).casefold() in text)
    return [index for index in indices if is_named(keys[index][1][at])]
