"""Reads the `words` of a game: the nouns, adjectives, verbs and synonyms that its cards may use."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import Factory, define, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member, settled
from boardrules.effects.phrases import Slot, Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import Report, suggest
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.statements import StatementParser
from boardrules.rules.parser.syntax import Mistake, RuleText, reporting
from boardrules.rules.parser.vocabulary import Scope, Vocabulary, new_name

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


def read_words(declared: schema.Words, vocabulary: Vocabulary, report: Report) -> Words:
    words = Words()
    for name, text in declared.nouns.items():
        with reporting(report):
            words.nouns.append(_noun(name, text, vocabulary))
    for name, text in declared.adjectives.items():
        with reporting(report):
            words.adjectives.append(_adjective(name, text, vocabulary))
    for name, verb in declared.verbs.items():
        with reporting(report):
            words.verbs += _verb(name, verb, vocabulary, report)
    words.synonyms.update(_synonyms(declared.synonyms, words, vocabulary, report))
    return words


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


def _verb(name: Text, verb: schema.Verb, vocabulary: Vocabulary, report: Report) -> list[DeclaredWord]:
    parts, names = _pattern(name, vocabulary)
    if not any(isinstance(part, Word) for part in parts[:2]) or any(each.type.kind not in _SAYABLE for each in names):
        help = "start with the verb or its subject, and use slots for numbers, pieces, players and places"
        raise Mistake("bad-name", "a sentence cannot say this", name.span, help)
    scope = Scope(this=t.PIECE).bind(*names)
    effect = StatementParser(verb.means, vocabulary, report).read(scope, "any")
    source = exact_value(verb.from_, t.ANY, vocabulary, Scope()) if verb.from_ else None
    if verb.from_ and source and member(source.type).kind not in _THINGS:
        raise Mistake("wrong-type", "nothing can be picked from this", verb.from_.span, "write a zone, or some pieces")
    return [DeclaredWord(parts, names, effect, source)]


def _synonyms(
    declared: Mapping[Text, tuple[Text, ...]], words: Words, vocabulary: Vocabulary, report: Report
) -> dict[str, list[str]]:
    """Other words for a name, or for the words that start a verb."""
    unknown = [name for name in declared if name.key not in (*_COMMON, *vocabulary.types, *vocabulary.zones)]
    if unknown:
        phrases = (*vocabulary.events.phrases, *(one for one in vocabulary.values.phrases if not one.standard))
        known = {plain(phrase.name).removesuffix(" of") for phrase in phrases}
        known |= {str(word.parts[0]) for word in (*words.verbs, *words.adjectives)} | {
            name.partition(" ")[0] for name in known
        }
        for name in unknown:
            if name.key not in known and not vocabulary.is_lost(name.key.split()):
                help = suggest(name.value, sorted(known), "put the game's own word first, and its synonyms after it")
                report.error("unknown-name", f"this game has no word `{name.value}`", name.span, help)
    return {name.key: [other.key for other in others] for name, others in declared.items()}
