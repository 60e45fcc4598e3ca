"""Reads the `words` of a game: the nouns, adjectives, verbs and synonyms that its cards may use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from typing import TypeVar

from attrs import Factory, define, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member, overlap, settled
from boardrules.effects.phrases import Slot, Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import Report, suggest
from boardrules.rules.english.tokens import singular
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.loader.sources import Sources
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.statements import StatementParser
from boardrules.rules.parser.syntax import Mistake, RuleText, reporting
from boardrules.rules.parser.vocabulary import Scope, Vocabulary, new_name

_Entry = TypeVar("_Entry")
_THINGS = (Kind.PIECE, Kind.SLOT)
_SAYABLE = (*_THINGS, Kind.NUMBER, Kind.PLAYER, Kind.SYMBOL, Kind.ZONE, Kind.DESIGN)
_COMMON = ("gain", "lose", "spend", "steal", "give", "move", "reveal", "copy", "remove")
"""Verbs that card English has in every game."""


@frozen
class DeclaredWord:
    """A pattern, and what it means in the exact language."""

    parts: tuple[Word | Slot, ...]
    names: tuple[e.Name, ...]
    meaning: e.Value | e.Effect
    source: e.Value | None = None
    """For a verb, where its object is found if a sentence does not say."""

    def said(self, args: Sequence[str]) -> list[str]:
        """The lines of its meaning, with these in its slots."""
        given = {name.serial: arg for name, arg in zip(self.names, args, strict=True)}
        printer = Unparser(lambda name: given.get(name.serial, name.name))
        return [printer.value(self.meaning)] if isinstance(self.meaning, e.Typed) else printer.lines(self.meaning)


@define
class Words:
    nouns: list[DeclaredWord] = Factory(list)
    adjectives: list[DeclaredWord] = Factory(list)
    verbs: list[DeclaredWord] = Factory(list)
    synonyms: dict[str, list[str]] = Factory(lambda: defaultdict(list))


def read_words(
    game: schema.GameFile, sources: Sources, vocabulary: Vocabulary, report: Report, only_last: bool = False
) -> Words:
    """Only the mistakes of the last expansion are reported, since that may have changed what earlier words mean."""
    words, declared, names = Words(), game.words, _LaterNames(game, sources)

    def entries(section: Mapping[Text, _Entry]) -> Iterator[tuple[Text, _Entry, Report]]:
        for name, entry in section.items():
            if not (only_last and names.is_extended(name)):
                yield name, entry, Report() if names.is_extended(name) else report

    for name, text, mistakes in entries(declared.nouns):
        with reporting(mistakes):
            words.nouns += [] if names.has(name, name.value) else [_noun(name, text, vocabulary)]
    for name, text, mistakes in entries(declared.adjectives):
        with reporting(mistakes):
            words.adjectives += [] if names.has(name, name.value) else [_adjective(name, text, vocabulary)]
    for name, verb, mistakes in entries(declared.verbs):
        with reporting(mistakes):
            found = _verb(name, verb, vocabulary, mistakes)
            is_taken = any(_is_alike(found.parts, vocabulary.read_pattern(own)) for own in names.verbs_after(name))
            words.verbs += [] if is_taken or (mistakes is not report and mistakes.failed) else [found]
    _check_synonyms([name for name in declared.synonyms if not names.is_extended(name)], game, vocabulary, report)
    for name, others in declared.synonyms.items():
        words.synonyms[name.key] = [other.key for other in others if not names.has(other, other.value)]
    return words


class _LaterNames:
    """The names that expansions declare. A word of the game, or of an earlier expansion, takes none of them."""

    def __init__(self, game: schema.GameFile, sources: Sources) -> None:
        self._game, self._sources = game, sources

    def _layer(self, name: Text) -> int:
        return self._sources.layer_of(name.span)

    def is_extended(self, word: Text) -> bool:
        return not self._sources.is_last(self._layer(word))

    @cached_property
    def _layers(self) -> dict[tuple[str, ...], int]:
        game = self._game
        fields = (*(kind.fields for kind in game.piece_types.values()), *(zone.fields for zone in game.zones.values()))
        names = (
            *(*game.options, *game.piece_types, *game.zones, *game.counters, *game.variables, *game.values),
            *(*game.phrases, *game.actions, *game.words.nouns, *game.words.adjectives),
            *(name for key, values in game.enumerations.items() for name in (key, *values)),
            *(name for some in fields for name in some),
            *(entry.get("name") for entries in game.pieces.values() for entry in entries),
        )
        layers = sorted((self._layer(name), name.value) for name in names if isinstance(name, Text))
        return {form: layer for layer, name in layers if layer for form in _spellings(name)}

    def has(self, word: Text, pattern: str) -> bool:
        layer = self._layer(word)
        return self.is_extended(word) and any(self._layers.get(form, 0) > layer for form in _spellings(pattern))

    def verbs_after(self, word: Text) -> list[Text]:
        game = self._game
        verbs = (*game.phrases, *game.actions, *game.words.verbs) if self.is_extended(word) else ()
        return [verb for verb in verbs if self._layer(verb) > self._layer(word)]


def _spellings(pattern: str) -> list[tuple[str, ...]]:
    """The words of a name, without its slots or a last `of` or first `is`, and in the singular."""
    words = plain(re.sub(r"(?: of)? *<[^<>]*>(?: is\b)?|\(\w*\)", " ", pattern)).split()
    return [tuple(map(singular, form)) for form in islice(product(*(word.split("/") for word in words)), 50) if form]


def _is_alike(one: Sequence[Word | Slot], other: Sequence[Word | Slot]) -> bool:
    """Whether some sentence fits both patterns."""

    def agree(first: Word | Slot, second: Word | Slot) -> bool:
        if isinstance(first, Word) and isinstance(second, Word):
            return not set(map(singular, first.forms)).isdisjoint(map(singular, second.forms))
        if isinstance(first, Slot) and isinstance(second, Slot):
            return first.type.kind is second.type.kind and overlap(first.type, second.type)
        return False

    return len(one) == len(other) and all(map(agree, one, other))


def exact_value(text: Text, wanted: Type, vocabulary: Vocabulary, scope: Scope) -> e.Value:
    rule_text = RuleText(text)
    return PhraseParser(rule_text, vocabulary).value(rule_text.expression(), wanted, scope)


def _pattern(name: Text, vocabulary: Vocabulary) -> tuple[tuple[Word | Slot, ...], tuple[e.Name, ...]]:
    parts = vocabulary.read_pattern(name)
    return parts, tuple(new_name(part.name, part.type) for part in parts if isinstance(part, Slot))


def _noun(name: Text, text: Text, vocabulary: Vocabulary) -> DeclaredWord:
    parts, names = _pattern(name, vocabulary)
    if any(each.type.kind is not Kind.SYMBOL for each in names):
        help = "only an enumeration can be a slot here; give anything else a name under `values`"
        raise Mistake("bad-name", "a noun cannot have this slot", name.span, help)
    value = exact_value(text, t.ANY, vocabulary, Scope().bind(*names))
    type = settled(value.type)
    if type.kind not in (Kind.NUMBER, Kind.PLAYER) and member(type).kind not in (*_THINGS, Kind.ZONE):
        help = "write a counter, a number, a zone, or a list of pieces or slots"
        raise Mistake("wrong-type", f"a noun cannot stand for a {type}", text.span, help)
    return DeclaredWord(parts, names, value)


def _adjective(name: Text, text: Text, vocabulary: Vocabulary) -> DeclaredWord:
    parts, names = _pattern(name, vocabulary)
    ends_in_thing = len(parts) > 1 and isinstance(parts[-1], Slot) and parts[-1].type.kind in _THINGS
    if not ends_in_thing or any(each.type.kind is not Kind.SYMBOL for each in names[:-1]):
        help = "end it with a slot for a piece or a slot, as in `damaged <unit>`"
        raise Mistake("bad-name", "this does not say what the adjective describes", name.span, help)
    return DeclaredWord(parts, names, exact_value(text, t.FLAG, vocabulary, Scope().bind(*names)))


def _verb(name: Text, verb: schema.Verb, vocabulary: Vocabulary, report: Report) -> DeclaredWord:
    parts, names = _pattern(name, vocabulary)
    if not any(isinstance(part, Word) for part in parts[:2]) or any(each.type.kind not in _SAYABLE for each in names):
        help = "start with the verb or its subject, and use slots for numbers, pieces, players and places"
        raise Mistake("bad-name", "a sentence cannot say this", name.span, help)
    scope = Scope(this=t.PIECE).bind(*names)
    effect = StatementParser(verb.means, vocabulary, report).read(scope, "any")
    source = exact_value(verb.from_, t.ANY, vocabulary, Scope()) if verb.from_ else None
    if verb.from_ and source and member(source.type).kind not in _THINGS:
        raise Mistake("wrong-type", "nothing can be picked from this", verb.from_.span, "write a zone, or some pieces")
    return DeclaredWord(parts, names, effect, source)


def _check_synonyms(names: Sequence[Text], game: schema.GameFile, vocabulary: Vocabulary, report: Report) -> None:
    """Synonyms are for a name, or for the words that start a verb."""
    unknown = [name for name in names if name.key not in (*_COMMON, *vocabulary.types, *vocabulary.zones)]
    if not unknown:
        return
    phrases = (*vocabulary.events.phrases, *(one for one in vocabulary.values.phrases if not one.standard))
    known = {plain(phrase.name).removesuffix(" of") for phrase in phrases}
    known |= {name.partition(" ")[0] for name in known}
    known |= {
        first for word in (*game.words.verbs, *game.words.adjectives) for first in word.key.split(" ")[0].split("/")
    }
    for name in unknown:
        if name.key not in known and not vocabulary.is_lost(name.key.split()):
            help = suggest(name.value, sorted(known), "put the game's own word first, and its synonyms after it")
            report.error("unknown-name", f"this game has no word `{name.value}`", name.span, help)
