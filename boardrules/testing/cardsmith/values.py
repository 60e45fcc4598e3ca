"""Generates rule text for values of a wanted type, from an index of the game's phrases.

Every choice has its simplest answer first, which is the one that Hypothesis shrinks toward.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

from boardrules.effects import Read, walk
from boardrules.effects.conversions import conversion, member, settled
from boardrules.effects.phrases import Defined, Keyed, Phrase, Primitive, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Model
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.parser.printed import printed_part
from boardrules.rules.parser.readings import is_generic

Below: TypeAlias = Callable[[int], int]
"""Gives a number from 0 up to, but not including, its argument."""
Names: TypeAlias = Mapping[str, Type]

_Thing = TypeVar("_Thing")
_BY_CHANCE = (Primitive("random"), Primitive("throw"))
_LIST_OF_ONE = 4
"""The cost of reading one thing as a list of one, which is legal and seldom of interest."""


class NoPhrase(Exception):
    """The game has no phrase that can finish the text being generated."""


class PhraseIndex:
    """A game's phrases, by the types that they can stand for."""

    def __init__(self, rules: Rules) -> None:
        self.vocabulary = vocabulary = rules.vocabulary
        typed = ((phrase, vocabulary.type_of(phrase)) for phrase in vocabulary.values.phrases)
        self._values = [
            (phrase, type)
            for phrase, type in typed
            if type and type.kind is not Kind.NOTHING and not phrase.printed_on and phrase.meaning not in _BY_CHANCE
            if not (
                phrase.standard and any(one.inner.is_group for one in (type, *(slot.type for slot in phrase.slots)))
            )
        ]
        self.values_for = cache(self._values_for)
        self.can_say = cache(self._can_say)
        named = [type for type in vocabulary.types.values() if type.kind is Kind.SYMBOL]
        listed = (t.PIECE, t.PLAYER, t.NUMBER, *([t.SLOT] if vocabulary.slotted else []), *named)
        self.members = [type for type in listed if self.can_say(t.list_of(type))]
        fixed = settled_before_play(rules)
        self.modifiable = [
            (phrase, type)
            for phrase, type in self._values
            if isinstance(phrase.meaning, Defined) and not phrase.meaning.for_player and not phrase.standard
            if phrase.meaning.index not in fixed
        ]
        self.modifiable += [(phrase, type) for phrase, type in self._values if printed_part(phrase) is not None]

    def fits(self, type: Type, wanted: Type) -> bool:
        if type.kind is Kind.ZONE and wanted == t.list_of(wanted.inner) and wanted.inner.kind is Kind.SLOT:
            return bool(type.members & (wanted.inner.members or self.vocabulary.slotted))
        way = conversion(type, wanted)
        return way is not None and way.cost < _LIST_OF_ONE

    def _can_say(self, wanted: Type, depth: int = 2) -> bool:
        if wanted.kind in (Kind.NUMBER, Kind.ANY) or (depth and is_generic(wanted)):
            return True
        return any(
            self.fits(type, wanted)
            and not is_generic(type)
            and all(depth and self.can_say(slot.type, depth - 1) for slot in phrase.slots)
            for phrase, type in self._values
        )

    def can_fill(self, phrase: Phrase) -> bool:
        return all(self.can_say(slot.type) for slot in phrase.slots)

    def _values_for(self, wanted: Type, depth: int) -> list[list[Phrase]]:
        """The game's own phrases and the standard ones, those that end soonest if there is no depth to spare."""
        element = wanted.inner if wanted.kind is Kind.LIST else wanted
        generic = depth > 0 and settled(element) == element and self.can_say(t.list_of(element))
        found = [
            phrase
            for phrase, type in self._values
            if (generic and (type.kind is Kind.LIST) == (wanted.kind is Kind.LIST) if is_generic(type) else None)
            or (not is_generic(type) and self.fits(type, wanted))
            if self.can_fill(phrase)
        ]
        if depth <= 0:
            near = [phrase for phrase in found if all(self.can_say(slot.type, 0) for slot in phrase.slots)]
            found = [phrase for phrase in found if not phrase.slots] or near or found
        return by_origin(sorted(found, key=lambda phrase: len(phrase.slots)))


def settled_before_play(rules: Rules) -> set[int]:
    """The formulas of the game's settings, and all that those read."""
    waiting, found = [formula for formula in _settings(rules.model) if formula is not None], set[int]()
    while waiting:
        if (formula := waiting.pop()) not in found:
            found.add(formula)
            meanings = (node.phrase.meaning for node in walk(rules.formulas[formula].body) if isinstance(node, Read))
            waiting += (meaning.index for meaning in meanings if isinstance(meaning, Defined))
    return found


def _settings(model: Model) -> Iterator[int | None]:
    yield model.automatic_players
    yield from (check for type in model.piece_types for _, check in type.checks)
    for design in model.designs:
        yield from (design.copies, design.home, *design.fields.values())
    for store in model.stores:
        yield from (store.start, store.low, store.high, store.supply)
    for zone in model.zones:
        yield from (zone.capacity, zone.columns, zone.rows, zone.refill_from)
        yield zone.map.radius if zone.map else None
        for slot in filter(None, (*zone.slots, zone.plain_slot)):
            yield from (slot.present, slot.capacity, *slot.fields.values())


def by_origin(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    groups = ([phrase for phrase in phrases if phrase.standard == standard] for standard in (False, True))
    return [group for group in groups if group]


def _bound(type: Type, to: Type) -> Type:
    if type.kind is Kind.ANY:
        return to
    return Type(type.kind, item=_bound(type.inner, to)) if is_generic(type) else type


def grouped(text: str) -> str:
    return f"({text})" if " " in text else text


class ValueWriter:
    def __init__(self, words: PhraseIndex, below: Below) -> None:
        self.words = words
        self.below = below

    def pick(self, things: Sequence[_Thing]) -> _Thing:
        if not things:
            raise NoPhrase
        return things[self.below(len(things))] if len(things) > 1 else things[0]

    def sometimes(self, one_in: int) -> bool:
        return self.below(one_in) == one_in - 1

    def value(self, wanted: Type, names: Names, depth: int) -> str:
        if depth < -3:
            raise NoPhrase
        near = [name for name, type in names.items() if self.words.fits(type, wanted)]
        if wanted.kind is Kind.NUMBER and not self.sometimes(2):
            return self.pick(("1", "2", "3", "0", "7", "(-1)"))
        if near and (not self.words.values_for(wanted, depth) or not self.sometimes(3)):
            return self.pick(near)
        if depth > 0 and self.sometimes(4) and (text := self._operation(wanted, names, depth - 1)):
            return text
        if wanted.kind is Kind.NUMBER and not self.words.values_for(wanted, depth):
            return "1"
        return self.phrase(self.pick(self.pick(self.words.values_for(wanted, depth))), names, depth - 1, wanted)

    def phrase(self, phrase: Phrase, names: Names, depth: int, wanted: Type | None = None) -> str:
        """A phrase with its slots filled. `any` stands for one type throughout."""
        each = t.ANY
        if wanted and phrase.type and is_generic(phrase.type):
            each = wanted.inner if phrase.type.kind is Kind.LIST else wanted
        elif any(is_generic(slot.type) for slot in phrase.slots):
            each = self.pick(self.words.members)

        def filled(slot: Slot) -> str:
            keyed = isinstance(phrase.meaning, Keyed) and slot.name == "key"
            return grouped(self.value(_bound(slot.type, each), {"it": each, **names} if keyed else names, depth))

        return " ".join(filled(part) if isinstance(part, Slot) else str(part) for part in phrase.parts)

    def groups(self, each: Type, names: Names, depth: int) -> str:
        """A list of groups. They are small, since there are very many large ones."""
        things = grouped(self.value(t.list_of(each), names, depth))
        kind, sizes = self.pick(("groups", "sets", "runs")), self.pick(("2", "1", "(0 to 2)"))
        key = "" if kind == "groups" else f" by {grouped(self.value(t.NUMBER, {**names, 'it': each}, depth))}"
        groups = f"{kind} of {sizes} from {things}{key}"
        return f"best split of {things} into ({groups}) by (count of it)" if self.sometimes(3) else groups

    def _operation(self, wanted: Type, names: Names, depth: int) -> str | None:
        def some(type: Type) -> str:
            return grouped(self.value(type, names, depth))

        if self.sometimes(6) and wanted.kind not in (Kind.COUNTER, Kind.VARIABLE):
            return f"if {some(t.FLAG)} then {some(wanted)} else {some(wanted)}"
        match wanted.kind:
            case Kind.NUMBER if self.sometimes(4):
                return f"{some(t.NUMBER)} per {some(t.list_of(self.pick(self.words.members)))}"
            case Kind.NUMBER:
                return f"{some(t.NUMBER)} {self.pick('+-*/')} {some(t.NUMBER)}"
            case Kind.FLAG if self.sometimes(2):
                return f"{some(t.FLAG)} {self.pick(('and', 'or', 'and not'))} {some(t.FLAG)}"
            case Kind.FLAG:
                return f"{some(t.NUMBER)} {self.pick(('>', '<', '=', '>=', '<='))} {some(t.NUMBER)}"
            case Kind.LIST if wanted.inner in self.words.members and self.sometimes(6):
                return f"members of ({self.groups(wanted.inner, names, depth)})"
            case Kind.LIST if self.sometimes(2):
                return f"{some(wanted)} {self.pick('+-')} {some(wanted)}"
            case Kind.LIST:
                return f"{some(wanted)} where {self.value(t.FLAG, {**names, 'it': member(wanted)}, depth + 1)}"
            case Kind.COST:
                return f"{some(wanted)} + {some(wanted)}"
            case _:
                return "nothing" if wanted.may_be_nothing else None
