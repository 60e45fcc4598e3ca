"""The nouns and adjectives of one game, found in its declarations and added to by its `words`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from attrs import evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member, overlap, settled
from boardrules.effects.phrases import Constant, Defined, Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.model import OWNER, Audience, Holding, Model
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.definitions import Definitions, bare, said
from boardrules.rules.english.grammar import Grammar, Misfit, escaped
from boardrules.rules.english.tokens import plural, singular, spoken
from boardrules.rules.english.words import DeclaredWord, Words, exact_value
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import AlreadyReported, Mistake
from boardrules.rules.parser.vocabulary import Scope, Vocabulary
from boardrules.spans import NOWHERE

_THINGS = (Kind.PIECE, Kind.SLOT)
_COMPONENTS = "[token | tokens | counter | counters | cube | cubes | marker | markers | tile | tiles | point | points]"
_DECLARED, _OWN, _SYNONYM, _DERIVED = range(4)
"""Costs: a game's `words` say what a name means on cards, and any name comes before one that is only inferred."""


@frozen
class Place:
    """A zone, several zones, or a value that lists pieces or slots."""

    code: str
    holds: Type
    form: Literal["zone", "zones", "list"]
    per_player: bool = False
    seen_by: Audience = "everyone"
    kind: str = ""
    on_piece: bool = False

    @property
    def is_shuffled(self) -> bool:
        """Whether its pieces are drawn, and not picked."""
        return self.kind in ("deck", "bag")


@frozen
class Noun:
    """A kind of piece or slot."""

    type: Type
    is_plural: bool = False
    place: Place | None = None
    design: str | None = None
    is_general: bool = False
    """Whether it is only `card` or `piece`, which says nothing about where the thing is."""
    usual: tuple[Place, ...] = ()
    """For one of several nouns, where all of those are in play."""


@frozen
class Adjective:
    test: str
    """With `it` for what is described."""
    about: Type
    inspects: bool = True
    """Whether one must see a piece's face to tell."""


@frozen
class Symbol:
    name: str
    index: int


@frozen
class Counter:
    name: str
    store: int
    holders: frozenset[Holding]
    kinds: Type | None
    """The enumeration for each of whose values there is one."""
    most: str | None


@frozen
class Quantity:
    """A number that has a name: `score`, `hand limit`, or with `kinds`, `red gems`."""

    code: str
    per_player: bool
    is_modifiable: bool = False
    kinds: Type | None = None


@frozen
class Attribute:
    """A number about a piece or a slot: `power of <unit>`."""

    name: str
    about: Type
    is_modifiable: bool


def fits(one: Type, other: Type) -> bool:
    return one.kind is other.kind and overlap(one, other)


class Lexicon:
    """`grammar` has a rule for each name. Build it only once every name has been declared."""

    def __init__(self, game: schema.GameFile, words: Words, vocabulary: Vocabulary, model: Model) -> None:
        self.game, self.words, self.vocabulary, self.model = game, words, vocabulary, model
        self.grammar = Grammar()
        self.definitions = Definitions(game, vocabulary)
        self.places: dict[str, Place] = {}
        self.counters: dict[str, Counter] = {}
        self.attributes: list[Attribute] = []
        self.quantities: dict[str, Quantity] = {}
        self.names: dict[str, dict[str, int]] = {}
        """The names in each category, each with its cost, for suggestions."""
        self._own = [phrase for phrase in vocabulary.values.phrases if not phrase.standard]
        self._patterns = {phrase.parts for phrase in self._own}
        self._add_zones()
        self._add_types()
        self._rules = [text.value for text in game.rules.values()]
        self._add_counters()
        for phrase in self._own:
            if type := vocabulary.type_of(phrase):
                self._add_value(phrase, type)
        for noun in words.nouns:
            self._add_declared_noun(noun)
        for adjective in words.adjectives:
            for names, args in self._spellings(adjective.parts[:-1]):
                meaning = Adjective(adjective.said([*args, "it"])[0], adjective.names[-1].type)
                self._add("adjective", names, meaning, _DECLARED)

    def awaiting(self, verb: str) -> str | None:
        """The pieces that a rule such as `whenever any of broken units: destroy broken units` is about."""
        pattern = re.compile(rf"whenever any of (.+): {re.escape(verb)} \1")
        return next((found[1] for text in self._rules if (found := pattern.fullmatch(" ".join(text.split())))), None)

    def value(self, exact: str, wanted: Type = t.ANY, scope: Scope | None = None) -> e.Value | None:
        """What some exact text reads as, if anything."""
        try:
            return exact_value(Text(exact, NOWHERE), wanted, self.vocabulary, scope or Scope())
        except (Mistake, AlreadyReported):
            return None

    def symbols(self, kinds: Type) -> list[str]:
        return [self.model.symbols[index] for index in sorted(kinds.members)]

    def synonyms(self, name: str) -> list[str]:
        return self.words.synonyms.get(plain(name), [])

    def type_name(self, type: Type) -> str:
        """The name by which the exact language says a type of piece or slot."""
        known = (name for name, other in self.vocabulary.types.items() if other == type and name != "piece")
        return next(known, str(type))

    def place_of(self, value: e.Value) -> Place:
        code, type = str(value), settled(value.type)
        if code in self.places:
            return self.places[code]
        if type.kind is Kind.LIST and type.inner.kind is Kind.ZONE:
            zones = [self.model.zones[index] for index in type.inner.members]
            seen_by: Audience = "nobody" if any(zone.seen_by == "nobody" for zone in zones) else "everyone"
            kinds = {zone.kind for zone in zones}
            return Place(code, member(type.inner), "zones", False, seen_by, kinds.pop() if len(kinds) == 1 else "")
        per_player = isinstance(value, e.Read) and self.value(f"{code} of you") is not None
        return Place(code, member(type), "zone" if type.kind is Kind.ZONE else "list", per_player)

    def in_play(self, type: Type) -> list[Place]:
        """Where pieces of a type are when a card speaks of them and names no place."""
        if type.kind is not Kind.PIECE:
            return []
        declared = list(self.game.piece_types.values())
        chosen = (declared[index] for index in sorted(type.members)) if type.members else declared
        names = dict.fromkeys(name.key for each in chosen for name in each.active_in)
        zones = [place for place in self.places.values() if place.form == "zone" and fits(place.holds, type)]
        if active := [place for name in names for place in zones if plain(place.code) == name]:
            return [place for place in active if not place.on_piece] or active
        made_for_it = [place for place in zones if place.holds.members and place.kind not in ("deck", "pile", "bag")]
        own = [place for place in made_for_it if place.per_player]
        return own or (made_for_it if len(made_for_it) == 1 else [])

    def is_in_play(self, place: Place) -> bool:
        """A value that lists pieces, such as `your units`, is in play if its text names a zone that is."""
        text = next((text for name, text in self.game.values.items() if name.key == plain(place.code)), None)
        words = f"{plain(place.code)} {text.key if isinstance(text, Text) else ''}"
        zones = self.in_play(place.holds)
        if place.form == "zone":
            return place in zones
        names = sorted((plain(code) for code in self.places if self.places[code].form == "zone"), key=len, reverse=True)
        named = re.findall(rf"\b(?:{'|'.join(map(re.escape, names))})\b", words)
        return any(plain(zone.code) in named for zone in zones)

    def held(self, type: Type) -> list[Place]:
        """Where a player keeps the pieces of a type that they can give or spend."""
        hands = [place for place in self.places.values() if place.kind == "hand" and fits(place.holds, type)]
        return hands[:1] or [place for place in self.in_play(type) if place.per_player]

    def is_owned(self, type: Type) -> bool:
        """Whether pieces of a type have an owner wherever they are."""
        owned = {index for holder in self.model.stores[OWNER].holders for index in holder.members}
        return bool(owned) and type.members <= owned

    def is_unique(self, noun: Noun) -> bool:
        """Whether a player has only one, so that `your kiln` needs no choice."""
        names = [self.model.piece_types[index].name for index in noun.type.members if noun.type.kind is Kind.PIECE]
        entries = [entry for name, some in self.game.pieces.items() if name.key in names for entry in some]
        return bool(noun.design) or (len(entries) == 1 and entries[0].get("copies") is None)

    def starts_in_box(self, design: str) -> bool:
        entries = (entry for some in self.game.pieces.values() for entry in some)
        found = (entry.get("starts in") for entry in entries if getattr(entry.get("name"), "key", "") == plain(design))
        return any(isinstance(home, Text) and home.key == "box" for home in found)

    def refills(self, place: Place, at_once: bool = False) -> bool:
        refills = (zone.refill for name, zone in self.game.zones.items() if name.key == plain(place.code))
        return any(refill and (refill.when == "at once" or not at_once) for refill in refills)

    def slotted(self, type: Type, is_owned: bool) -> list[Place]:
        """The zones that have slots of a type. For any slot, those of a player."""
        zones = [
            (index, self.places[zone.name]) for index, zone in enumerate(self.model.zones) if index and zone.slotted
        ]
        if type.members:
            return [place for index, place in zones if index in type.members]
        own = [place for _, place in zones if place.per_player]
        if not own and (is_owned or len(zones) != 1):
            raise Misfit("this does not say which slots", places=[place for _, place in zones])
        return own or [zones[0][1]]

    def slots_in(self, place: Place, code: str) -> str:
        """The slots of a zone, or of the zones that a value adds up."""
        if place.form == "zone":
            return f"slots of {code}"
        text = next((text for name, text in self.game.values.items() if name.key == plain(place.code)), None)
        names = [plain(name) for name in text.value.split("+")] if isinstance(text, Text) else []
        if not names or not all(self.vocabulary.zones.get(name) in self.vocabulary.slotted for name in names):
            raise Misfit(f"`{place.code}` has no slots")
        return " + ".join(f"(slots of {name}{code.removeprefix(place.code)})" for name in names)

    def carriers(self, place: Place) -> Place:
        """Where the pieces are that each have a zone of this name."""
        holder = next(zone.holder for zone in self.model.zones if zone.name == place.code)
        found = self.in_play(Type(Kind.PIECE, holder.members)) if holder.kind is Holding.PIECE else []
        if len(found) != 1 or found[0].on_piece:
            raise Misfit(f"this does not say whose `{place.code}`", "add `on` and the piece that has them")
        return found[0]

    def holders_of(self, counter: Counter) -> list[Attribute]:
        return [attribute for attribute in self.attributes if attribute.name == plain(counter.name)]

    def limit_of(self, place: Place) -> Quantity | None:
        """The value that is named after a zone, such as `hand limit`."""
        names = (f"{plain(place.code)} {word}" for word in ("limit", "size", "capacity"))
        return next((self.quantities[name] for name in names if name in self.quantities), None)

    def repetitions(self, phase: str) -> str:
        waiting = list(self.game.phases.items())
        for name, declared in waiting:
            if name.key == plain(phase) and isinstance(declared.repeat, Text) and declared.repeat.key.isdigit():
                return declared.repeat.key
            waiting += declared.phases.items()
        raise Misfit(f"nothing says which `{phase}` is the last", "give its number")

    def price(self) -> Attribute:
        """The number about a piece that the game's actions charge for it."""
        costs = " ".join(action.cost.key for action in self.game.actions.values() if action.cost)
        for attribute in self.attributes:
            if f"{attribute.name} of " in costs:
                return attribute
        if found := next((one for one in self.attributes if one.name in ("cost", "price")), None):
            return found
        raise Misfit("no piece of this game costs a number")

    def _add(self, category: str, names: Iterable[str], meaning: object, cost: int = _OWN, suffix: str = "") -> None:
        names = list(dict.fromkeys(names))
        self.names.setdefault(category, {})[names[-1]] = cost
        others = [other for name in names for other in self.synonyms(name)]
        for some, price in ((names, cost), (others, max(cost, _SYNONYM))):
            patterns = dict.fromkeys(escaped(form) for name in some for form in _forms(name, category))
            if patterns := {pattern: None for pattern in patterns if pattern}:
                self.grammar.word(category, f"({' | '.join(patterns)}) {suffix}", meaning, price)

    def _add_noun(self, names: Sequence[str], noun: Noun, cost: int = _OWN) -> None:
        """`names` is the singular and then the plural, or one that is either."""
        self.names.setdefault("design" if noun.design else "noun", {})[names[-1]] = cost
        others = [([other], max(cost, _SYNONYM)) for other in self.synonyms(names[-1])]
        for some, price in ((names, cost), *others):
            if not (first := spoken(some[0])):
                continue
            one = first if noun.design or len(some) > 1 else (*first[:-1], singular(first[-1]))
            many = spoken(some[-1]) if len(some) > 1 else (*first[:-1], plural(first[-1]))
            self.grammar.word("noun", escaped(one), noun, price)
            if many != one:
                self.grammar.word("noun", escaped(many), evolve(noun, is_plural=True), price)

    def _add_zones(self) -> None:
        for index, zone in enumerate(self.model.zones):
            holds = next(
                (type for type in self.vocabulary.types.values() if type == Type(Kind.PIECE, zone.holds)), None
            )
            holding = zone.holder.kind
            place = Place(
                zone.name,
                holds or Type(Kind.PIECE, zone.holds),
                "zone",
                holding is Holding.PLAYER,
                zone.seen_by,
                zone.kind,
                holding in (Holding.PIECE, Holding.SLOT),
            )
            self._add_place([zone.name], place, _OWN, keep=bool(index))
            if plain(zone.name).endswith("discards"):
                self._add("place", [plain(zone.name)[:-1] + " pile", plain(zone.name)[:-1]], place, _DERIVED)

    def _add_place(self, names: Sequence[str], place: Place, cost: int, keep: bool = True) -> None:
        if keep:
            self.places.setdefault(place.code, place)
        if place.holds.kind is Kind.PIECE or place.form == "list":
            self._add("place", names, place, cost)
        last = plain(names[-1]).split()[-1]
        if place.form != "zones" and (len(names) > 1 or singular(last) != last) and place.kind not in ("deck", "pile"):
            self._add_noun(names, Noun(place.holds, place=place), cost if cost == _DECLARED else _DERIVED)

    def _add_types(self) -> None:
        for name, type in self.vocabulary.types.items():
            if type.kind in _THINGS:
                self._add_noun([name], Noun(type, is_general=name in ("card", "piece")))
                if type.kind is Kind.PIECE and type.members and name != "card":
                    self._add_noun([f"{name} card"], Noun(type), _DERIVED)
                if type.kind is Kind.SLOT and name.endswith("slot"):
                    self._add_noun([name.removesuffix("slot") + "space"], Noun(type), _DERIVED)
            elif type.kind is Kind.SYMBOL:
                self._add("enumeration", [name], type)
        for index, name in enumerate(self.model.symbols):
            self._add("symbol", [name], Symbol(name, index))
        for name in self.model.abilities:
            self._add("ability", [name], name)
        verbs = set(self.vocabulary.verbs.phrases)
        for phrase in self.vocabulary.events.phrases:
            if phrase not in verbs:
                self._add("period", [plain(phrase.name).removeprefix("the "), plain(phrase.name)], phrase.name)

    def _add_counters(self) -> None:
        declared = {name.span: counter for name, counter in self.game.counters.items()}
        for index, store in enumerate(self.model.stores):
            if store.span not in declared:
                continue
            kinds = self.vocabulary.find_type(each.key) if (each := declared[store.span].for_each) else None
            most = limit.value if isinstance(limit := declared[store.span].max, Text) else None
            holders = frozenset(holder.kind for holder in store.holders)
            counter = self.counters[store.name] = Counter(store.name, index, holders, kinds, most)
            self._add("counter", [store.singular, store.name], counter, suffix=_COMPONENTS)

    def _add_value(self, phrase: Phrase, type: Type) -> None:
        if isinstance(phrase.meaning, Constant):
            if type.kind is Kind.DESIGN:
                noun = Noun(evolve(type, kind=Kind.PIECE, name=""), design=str(phrase))
                self._add_noun([str(phrase).strip('"')], noun, _DERIVED)
        elif not phrase.slots and not phrase.printed_on:
            self._add_name(phrase, type)
        elif len(phrase.slots) == 1 and (slot := phrase.slots[0]).type.kind is Kind.SYMBOL:
            if phrase.parts[0] is slot and settled(type).kind is Kind.NUMBER:
                rest = evolve(phrase, parts=phrase.parts[1:])
                quantity = Quantity(str(rest), self._is_per_player(phrase), kinds=slot.type)
                self._add("family", _names(rest.parts), quantity, suffix=_COMPONENTS)
        elif len(phrase.slots) == 1 and phrase.slots[0].type.kind in _THINGS:
            self._add_property(phrase, settled(type))

    def _is_per_player(self, phrase: Phrase) -> bool:
        return (*phrase.parts, Word(("of",)), Slot("player", t.PLAYER)) in self._patterns

    def _add_name(self, phrase: Phrase, type: Type) -> None:
        names, code, kind = _names(phrase.parts), str(phrase), settled(type).kind
        if kind is Kind.NUMBER:
            quantity = Quantity(code, self._is_per_player(phrase), isinstance(phrase.meaning, Defined))
            self.quantities[plain(code)] = quantity
            self._add("quantity", names, quantity, suffix=_COMPONENTS if code in self.counters else "")
        elif type == t.variable_of(t.PLAYER):
            self._add("marker", names, code, suffix=_COMPONENTS)
        elif kind in _THINGS:
            self._add("proper noun", names, (code, settled(type)))
        elif kind is Kind.LIST and member(type).kind in _THINGS and spoken(code)[0] not in ("every", "your"):
            self._add_place(names, Place(code, member(type), "list", self._is_per_player(phrase)), _OWN)

    def _add_property(self, phrase: Phrase, type: Type) -> None:
        """`cost of <card>`, `tired of <unit>` and `<slot> is guarded`."""
        about, test = phrase.slots[0].type, said(phrase, ["it"])
        is_field = isinstance(phrase.meaning, Primitive) and phrase.meaning.name.endswith("field")
        if phrase.parts[-2:-1] == (Word(("of",)),):
            names = _names(phrase.parts[:-2])
            if type.kind is Kind.NUMBER:
                self.attributes.append(Attribute(names[-1], about, isinstance(phrase.meaning, Defined)))
                self._add_attribute(names, self.attributes[-1], is_field)
            elif type.kind is Kind.FLAG:
                self._add("adjective", names, Adjective(test, about, is_field))
                self._add("adjective", [f"un{names[-1]}"], Adjective(f"not {test}", about, is_field), _DERIVED)
            elif member(type).kind is Kind.SYMBOL:
                for symbol in self.symbols(member(type)):
                    meaning = Adjective(f"{test} {'has' if type.kind is Kind.LIST else 'is'} {symbol}", about, is_field)
                    self._add("adjective", [symbol], meaning)
                    self._add("trait", [f"{symbol} {names[-1]}"], meaning)
                if type.kind is Kind.LIST:
                    self._add("listed", names, Attribute(names[-1], about, is_modifiable=False))
        elif (
            type.kind is Kind.FLAG
            and phrase.parts[1:2] == (Word(("is",)),)
            and isinstance(phrase.meaning, Defined)
            and phrase.parts[2:]
        ):
            self._add("adjective", _names(phrase.parts[2:]), Adjective(test, about, inspects=False))

    def _add_attribute(self, names: Sequence[str], attribute: Attribute, is_field: bool) -> None:
        """A field's name may be declared a synonym of another number, and then means that on cards."""
        if is_field:
            self._add("attribute", [f"{word} {names[-1]}" for word in ("base", "printed")], attribute, _DERIVED)
        is_ceded = is_field and any(plain(names[-1]) in others for others in self.words.synonyms.values())
        suffix = "[token | tokens | counter | counters]"
        self._add("attribute", names, attribute, _DERIVED if is_ceded else _OWN, suffix)

    def _add_declared_noun(self, noun: DeclaredWord) -> None:
        for names, args in self._spellings(noun.parts):
            code = noun.said(args)[0]
            if (value := self.value(code)) is None:
                continue
            type = settled(value.type)
            if type.kind is Kind.NUMBER:
                per_player = isinstance(bare(value), e.Read) and self.value(f"{code} of you") is not None
                quantity = self.quantities.get(plain(code), Quantity(code, per_player))
                self._add("quantity", names, quantity, _DECLARED)
                if code in self.counters:
                    self._add("counter", names, self.counters[code], _DECLARED, _COMPONENTS)
            elif type.kind is Kind.PLAYER:
                self._add("marker", names, code, _DECLARED)
            elif type.kind in _THINGS:
                self._add("proper noun", names, (code, type), _DECLARED)
            else:
                self._add_place(names, self.place_of(value), _DECLARED)

    def _spellings(self, parts: Sequence[Word | Slot]) -> Iterator[tuple[list[str], tuple[str, ...]]]:
        """The names that a pattern has for each value of the enumerations in its slots."""
        for args in product(*(self.symbols(part.type) for part in parts if isinstance(part, Slot))):
            remaining = iter(args)
            yield _names([Word((next(remaining),)) if isinstance(part, Slot) else part for part in parts]), args


def _names(parts: Sequence[Word | Slot]) -> list[str]:
    """A name's singular, if it declares one, and its plural."""
    words = [part for part in parts if isinstance(part, Word)]
    return list(dict.fromkeys(" ".join(word.forms[at] for word in words) for at in (0, -1)))


def _forms(name: str, category: str) -> list[tuple[str, ...]]:
    """Number makes no difference to most names."""
    if not (words := spoken(name)) or category in ("symbol", "adjective"):
        return [words]
    return [words, (*words[:-1], singular(words[-1])), (*words[:-1], plural(words[-1]))]
