"""A game's own verbs as patterns of English: its phrases, its actions, and the verbs of its `words`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member
from boardrules.effects.phrases import Phrase, Slot, Word
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.definitions import Definition, said
from boardrules.rules.english.grammar import escaped
from boardrules.rules.english.lexicon import Counter, Lexicon, Noun, Place, fits
from boardrules.rules.english.tokens import is_third_person, plural, singular, spoken, stems

LINKS = ("to", "from", "in", "on", "with", "of", "into", "at", "for", "against")
_ALIKE = {
    "in": "in | into | on | to",
    "on": "on | onto | to | from",
    "the": "the | your | their | ",
    "your": "your | their",
    "against": "against | from",
}
_ALIKE |= {"is": "be~", "has": "have~"}
_CATEGORIES = {
    Kind.NUMBER: "amount",
    Kind.PIECE: "pieces",
    Kind.SLOT: "pieces",
    Kind.PLAYER: "group",
    Kind.SYMBOL: "symbol",
    Kind.ZONE: "location",
    Kind.DESIGN: "noun",
}


@frozen(eq=False)
class Template:
    parts: tuple[Word | Slot, ...]
    say: Callable[[Sequence[str]], list[str]]
    """Its lines in the exact language, given what fills its slots."""
    phrase: Phrase | None
    """The one verb that it comes to."""
    cost: int
    source: Place | None = None
    """Where its object is, if the sentence does not say."""
    action: Definition | None = None
    bound: tuple[str, ...] = ()
    """The names that its lines give."""
    first_verb: Phrase | None = None
    """The first verb of its lines, if they are not one verb."""
    is_rule: bool = False
    is_heard: bool = True
    """Whether a trigger can name it."""

    @property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(part for part in self.parts if isinstance(part, Slot))

    @property
    def amount(self) -> int | None:
        return next((at for at, slot in enumerate(self.slots) if is_amount(slot)), None)


def is_amount(part: Word | Slot) -> bool:
    return isinstance(part, Slot) and str(part) in ("<n>", "<number>")


def _one_line(phrase: Phrase, args: Sequence[str]) -> list[str]:
    return [said(phrase, args)]


def templates(lexicon: Lexicon) -> Iterator[Template]:
    """A verb of `words` comes before a phrase with the same words, and a verb for a piece before one for a number."""
    for verb in lexicon.words.verbs:
        meaning, nodes = verb.meaning, list(e.walk(verb.meaning))
        yield Template(
            verb.parts,
            verb.said,
            meaning.phrase if isinstance(meaning, e.Do) else None,
            cost=-1,
            source=lexicon.place_of(verb.source) if verb.source else None,
            bound=tuple(node.member.name for node in nodes if isinstance(node, e.Choose | e.ForEach | e.Filter)),
            is_rule=isinstance(meaning, e.Hook) or (isinstance(meaning, e.Sequence) and isinstance(nodes[-1], e.Hook)),
            is_heard=isinstance(meaning, e.Do),
            first_verb=next((node.phrase for node in nodes if isinstance(node, e.Do)), None),
        )
    for phrase, definition in lexicon.definitions.all.items():
        if all(slot.type.kind in _CATEGORIES for slot in phrase.slots):
            action = definition if definition.action else None
            yield Template(phrase.parts, partial(_one_line, phrase), phrase, 0, action=action)
    for selector in lexicon.definitions.selectors:
        parts, verb_of_one = selector.phrase.parts, selector.verb
        if is_amount(parts[-1]) and selector.phrase.name != verb_of_one.name:
            source, slot = lexicon.place_of(selector.source), verb_of_one.slots[0]
            picked = evolve(slot, type=member(slot.type))
            yield Template(
                (*parts[:-1], picked), partial(_one_line, verb_of_one), verb_of_one, 0, source, is_heard=False
            )


def head_of(parts: Sequence[Word | Slot], lexicon: Lexicon) -> tuple[str, int]:
    """The pattern of a verb in any form, with its synonyms, and how many parts that takes."""
    words: list[Word] = []
    for part in parts:
        if isinstance(part, Slot) or (words and part.forms[-1] in ("a", "an", "the", "your")):
            break
        words.append(part)
    rest = " ".join(word_pattern(word, lexicon) for word in words[1:])
    first = [*words[0].forms, *(other for form in words[0].forms for other in lexicon.synonyms(form))]
    whole = lexicon.synonyms(" ".join(word.forms[-1] for word in words)) if words[1:] else []
    options = [*(f"{_inflecting(verb)} {rest}" for verb in first), *map(_inflecting, whole)]
    return f"({' | '.join(options)})", len(words)


def _inflecting(verb: str) -> str:
    first, *rest = spoken({"is": "be", "has": "have"}.get(verb, verb)) or ("?",)
    forms = sorted(stems(first)) if is_third_person(first) else [first]
    return f"({' | '.join(f'{escaped([form])}~' for form in forms)}) {escaped(rest)}"


def word_pattern(word: Word, lexicon: Lexicon) -> str:
    if word.forms[-1] in _ALIKE and len(word.forms) == 1:
        return f"({_ALIKE[word.forms[-1]]})"
    forms = [*word.forms, *(other for form in word.forms for other in lexicon.synonyms(form))]
    names = (spoken(form) for form in forms)
    every = (
        each
        for name in names
        if name
        for each in (name, (*name[:-1], singular(name[-1])), (*name[:-1], plural(name[-1])))
    )
    return f"({' | '.join(dict.fromkeys(map(escaped, every)))})"


def slot_pattern(slot: Slot) -> str:
    return f"{{{_CATEGORIES[slot.type.kind]}}}"


def is_sayable(slot: Slot) -> bool:
    return slot.type.kind in _CATEGORIES


def unit_of(phrase: Phrase, lexicon: Lexicon) -> Counter | Place | Type | None:
    """What a verb's amount counts: a counter, pieces picked from a place, or pieces of a type."""
    definitions = lexicon.definitions
    for (_, store, _), verb in definitions.counter_verbs.items():
        if verb.phrase == phrase:
            return next(counter for counter in lexicon.counters.values() if counter.store == store)
    for selector in definitions.selectors:
        if selector.phrase == phrase:
            return lexicon.place_of(selector.source)
    moved = definitions.first_move(phrase)
    return moved[0] if moved else None


def is_unit(named: object, unit: Counter | Place | Type | None, lexicon: Lexicon) -> bool:
    """Whether a noun after an amount says no more than what the verb counts anyway."""
    if not isinstance(named, Noun) or unit is None or isinstance(unit, Counter):
        return named == unit
    type = unit.holds if isinstance(unit, Place) else unit
    if named.design or named.place:
        return named.place == unit
    every = type.members or frozenset(range(len(lexicon.model.piece_types)))
    return fits(named.type, type) and (named.is_general or every <= named.type.members)
