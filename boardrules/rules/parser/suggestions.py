"""Suggestions for wordings borrowed from English or from other languages, looked for only in text that has failed."""

import re
from collections.abc import Iterator

from attrs import frozen


@frozen
class Suggestion:
    start: int
    end: int
    message: str
    help: str


_START = r"(?:^|: ) *"
_OPENERS = "if|else|otherwise|as|after|before|instead of|modify|for each|repeat|until|next time"
_BLOCK = "write `:` before what happens"

# The group `at` is what is underlined, and what `{}` stands for.
_OF_PUNCTUATION = (
    (r"^ *(?P<at>[-*\u2022]) ", "a line of rule text does not start with `{}`", "take it out"),
    (r"\blet [\w ]+(?P<at>=)", "`{}` does not belong here", "write it as `let total be 3`"),
    (r"(?P<at>==)", "there is no `{}`", "compare with one `=`"),
    (r"(?P<at>!=|<>|\u2260)", "there is no `{}`", "write `is not`"),
    (r"(?P<at>=>|\u2265)", "there is no `{}`", "write `>=`"),
    (r"(?P<at>=<|\u2264)", "there is no `{}`", "write `<=`"),
    (r"(?P<at>&&?)", "there is no `{}`", "write `and`, or put a name with punctuation in double quotes"),
    (r"(?P<at>\|\|)", "there is no `{}`", "write `or`"),
    (r"^ *(?:after|before|instead of) [^:<]*(?P<at><)\w[^>]*$", "this `{}` is never closed", "write `<n>`"),
    (r"\bmodify [^:]*: *(?P<at>[-+*])", "`{}` does not belong here", "write `add`, `subtract` or `multiply by`"),
    (r"\bif [^:<>=]*[<>]=? *\w+ *(?P<at>[<>]=?)", "comparisons do not chain", "join two of them with `and`"),
    (rf"{_START}(?P<at>{_OPENERS})(?![\w'-])(?:<[^<>]*>|[^:])*$", "this `{}` has no colon", _BLOCK),
    (r"(?P<at>[,;]|\b(?:or|then)) *$", "nothing follows this `{}`", "go on in the same line, or take it out"),
)
_OF_WORDING = (
    (r"(?P<at>\b[0-9]+\.[0-9]+)", "`{}` is not a whole number", "numbers are whole, and division rounds down"),
    (r"(?P<at>\b[0-9]+(?:,[0-9]{3})+\b)", "a number has no commas", "write only its digits"),
    (r"^ *(?P<at>elif|elseif|elsif) ", "there is no `{}`", "did you mean `else if`?"),
    (r"^ *(?P<at>foreach|for every|for all|for(?! each)) .*:", "there is no `{}` loop", "did you mean `for each`?"),
    (r"^ *(?P<at>while) .*:", "there is no `{}` loop", "did you mean `repeat while`?"),
    (r"^ *(?P<at>whenever|when|on) .*:", "no hook starts with `{}`", "write `after`, `before` or `instead of`"),
    (r"^ *(?P<at>each (?:player|opponent))\b", "an effect does not start with who does it", "write `as {}: ...`"),
    (r"^ *(?:after|before|instead of) (?P<at>you) ", "a hook does not say `{}`", "write `your`, or leave it out"),
    (
        r"^ *(?:after|before|instead of|modify) (?P<at>(?:an |any |each )?opponents?(?!')|opponent'?s'?|anyone) ",
        "a hook does not say `{}`",
        "write `an opponent's` or `anyone's`, and then the event",
    ),
    (
        r"^ *(?:after|before|instead of) [^:]*\bif [^:]*\b(?P<at>once (?:an?|per)|while in|within) ",
        "`{}` comes too late",
        "the order is the event, `within`, `while in`, `once a`, `if`",
    ),
    (
        r"^[^:]*[0-9][^:,]* (?P<at>for (?:each|every)) [^:]* of (?:opponents|players|each \w+)\b[^:]*$",
        "in the exact language, `{}` does not multiply",
        "write `per` to count pieces, or `per sum of` to add up a number that each player has",
    ),
    (
        r"\b(?:per|of|from) (?P<at>empty|free|open|vacant) (?:\w+ ){0,3}slots?\b",
        "`{}` does not pick out slots",
        "write it as `(slots of ZONE where it is empty)`",
    ),
    (
        r"^[^:]*[0-9][^:,]* (?P<at>for (?:each|every)) [^:]*$",
        "in the exact language, `{}` does not multiply",
        "did you mean `per`?",
    ),
    (
        r"^ *(?:after|before|instead of) [^:]*:.*\b(?P<at>once (?:an?|per) \w+)",
        "`{}` comes too late",
        "put it before the colon, after the event",
    ),
    (r"\bpay [0-9]+ [a-z ]+ (?P<at>to) [a-z]", "a cost ends with a colon, not `{}`", "write it as `pay COST: EFFECT`"),
)


def punctuation_suggestions(text: str, offset: int) -> Iterator[Suggestion]:
    """Suggestions for what keeps the line at an offset from parsing."""
    return _suggestions(_OF_PUNCTUATION, text, offset)


def wording_suggestions(text: str, offset: int) -> Iterator[Suggestion]:
    """Suggestions for what keeps the words of the line at an offset from being understood."""
    return _suggestions(_OF_WORDING, text, offset)


def _suggestions(known: tuple[tuple[str, str, str], ...], text: str, offset: int) -> Iterator[Suggestion]:
    start = text.rfind("\n", 0, offset) + 1
    line = re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), text[start:].partition("\n")[0].rstrip())
    for pattern, message, help in known if len(line) < 300 else ():
        if found := re.search(pattern, line, re.IGNORECASE):
            at = found["at"]
            yield Suggestion(start + found.start("at"), start + found.end("at"), message.format(at), help.format(at))
