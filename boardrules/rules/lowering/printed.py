"""Reads a piece's fields and abilities through their modifiers, in a game that has any."""

from boardrules.engine.core import code as c
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.lowering.builder import YOU
from boardrules.rules.parser.printed import TEXT


def has_text(rules: Rules, piece: c.Expr) -> c.Expr | None:
    """That a piece has not lost its text, if any can."""
    function = (rules.vocabulary.printed_formulas or {}).get(TEXT)
    return None if function is None else c.Use(function, YOU, (piece,))


def as_printed(rules: Rules, read: c.Expr, pieces: c.Expr) -> c.Expr:
    """A field of `every card` is public, so it is read without modifiers, which could depend on where each lies."""
    if isinstance(read, c.Use) and isinstance(pieces, c.Op) and pieces.name == "every piece":
        for field, function in (rules.vocabulary.printed_formulas or {}).items():
            if function == read.function:
                return c.Op("piece field", (c.Const(field), *read.args))
    return read


def as_modified(rules: Rules, read: c.Op) -> c.Expr:
    formulas = rules.vocabulary.printed_formulas or {}
    match read:
        case c.Op("piece field", (c.Const(field), piece)) if field in formulas:
            return c.Use(formulas[field], YOU, (piece,))
        case c.Op("abilities", (_, piece)) if test := has_text(rules, piece):
            return c.Cond(test, read, c.Const(()))
        case _:
            return read
