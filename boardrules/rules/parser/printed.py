"""Reads the header of a modifier of what is printed on a piece: one of its fields, or its text."""

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Constant, Phrase, Primitive, Slot
from boardrules.engine.core import types as t
from boardrules.rules.parser.patterns import Run, alignments, span_of, words
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.syntax import Mistake
from boardrules.rules.parser.vocabulary import Lexicon, Scope, fixed

TEXT = -1
"""Stands among the indices of fields for a piece's text."""

_HAS_TEXT = Phrase((*fixed("text of"), Slot("piece", t.PIECE)), Constant(1), t.FLAG)


def printed_part(phrase: Phrase) -> int | None:
    """The index of the piece's field that a phrase reads, or `TEXT`."""
    if phrase == _HAS_TEXT:
        return TEXT
    meaning = phrase.meaning
    return meaning.constants[0] if isinstance(meaning, Primitive) and meaning.name == "piece field" else None


def read_printed(run: Run, phrase_parser: PhraseParser, scope: Scope) -> e.Event | None:
    """What a modifier names, if it is something printed. The vocabulary notes it, so that nothing else is slowed."""
    vocabulary, span = phrase_parser.vocabulary, span_of(run, phrase_parser.rule_text)
    named = [
        phrase for phrase in (*vocabulary.values.candidates(words(run)), _HAS_TEXT) if any(alignments(phrase, run))
    ]
    lexicon = Lexicon()
    for phrase in named:
        if phrase.slots and printed_part(phrase) is not None:
            lexicon.add(phrase)
    if not lexicon.phrases:
        if any(isinstance(phrase.meaning, Primitive) and phrase.meaning.name.endswith("field") for phrase in named):
            help = "name a piece, as in `rank of this card`; for a slot, declare a value that reads it, and modify that"
            raise Mistake("misplaced", "only the field of a piece can be modified", span, help)
        return None
    event = phrase_parser.event(run, scope, lexicon, "value")
    part = printed_part(event.phrase)
    assert part is not None
    if vocabulary.printed_formulas is None:
        vocabulary.modified[part] = event.phrase
    elif part not in vocabulary.printed_formulas:
        help = "a card or a rule of the game must modify it too"
        raise Mistake("misplaced", f"`{event.phrase}` is fixed in this game", span, help)
    return event
