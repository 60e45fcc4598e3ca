"""Makes a value of each field that some text modifies, and of whether a piece has its text."""

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Primitive
from boardrules.engine.core import types as t
from boardrules.rules.checker.checked_game import Formula
from boardrules.rules.checker.text_reader import Reader, parameters
from boardrules.rules.parser.printed import TEXT


def define_modified(reader: Reader) -> None:
    """Call when all text has been read. Whatever nothing modifies is still read straight from the design."""
    formulas = {}
    for part, phrase in reader.vocabulary.modified.items():
        (piece,) = parameters(phrase)
        body: e.Value = e.Number(1, type=t.FLAG)
        if part != TEXT:
            assert phrase.type
            design = e.Convert(piece, type=t.design_of(piece.type))
            body = e.Read(Phrase(phrase.parts, Primitive("field", (part,)), phrase.type), (design,), type=phrase.type)
        formulas[part] = reader.add_formula(Formula(body, phrase.span, (piece,), phrase))
    reader.vocabulary.printed_formulas = formulas
