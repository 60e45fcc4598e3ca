"""Parses rule text with the fixed grammar, and explains what does not parse."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.indenter import DedentError, Indenter
from lark.utils import TextSlice

from boardrules.errors import Report
from boardrules.limits import LIMIT_CODES
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser import parse_table
from boardrules.rules.parser.suggestions import punctuation_suggestions, wording_suggestions
from boardrules.spans import Span

Branch: TypeAlias = Tree[Token]

DEEPEST = 50
LONGEST_LINE = 2000

_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2212\u00d7", "''\"\"----*")
_COMMENT = re.compile(r'("[^"\n]*")|#[^\n]*')
_SPACE = re.compile(r"[^\S\n ]")
_LONGEST_REMEMBERED = 1000
_LONGEST_SKIPPED = 10 * LONGEST_LINE
_LONG_LINE = re.compile(f"(?m)^[^\n]{{{LONGEST_LINE + 1},}}")
_NAMING = re.compile(r"(?i)\b(?:let|choose) ([\w' -]{1,80}?)(?= be\b| from\b| in\b| ?[^\w' -]|$)")
_PARSING = threading.Lock()


class Mistake(Exception):
    """An error in rule text. It is caught and reported where parsing can resume."""

    def __init__(self, code: str, message: str, span: Span, help: str, cause: str = "") -> None:
        self.details = (code, message, span, help, cause)


class AlreadyReported(Exception):
    """Text that cannot be understood because of a mistake that has been reported already."""


@contextmanager
def reporting(report: Report) -> Iterator[None]:
    """Goes on after the block if the text read in it has a mistake."""
    try:
        yield
    except Mistake as mistake:
        report.error(*mistake.details)
    except AlreadyReported:
        pass


class _Misaligned(Exception):
    """A line goes back to an indent that no open block has. Its argument is the line's offset."""


class BlockIndenter(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = ["LPAR", "LSQB"]  # noqa: RUF012
    CLOSE_PAREN_types = ["RPAR", "RSQB"]  # noqa: RUF012
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 1

    def handle_NL(self, token: Token) -> Iterator[Token]:
        try:
            yield from super().handle_NL(token)
        except DedentError:
            raise _Misaligned(token.end_pos or 0) from None


@cache
def lark_parser() -> Lark:
    return parse_table.parser(BlockIndenter())


def _tree(source: TextSlice[str], start: str) -> Branch:
    with _PARSING:
        return lark_parser().parse(source, start=start)


_remembered_tree = lru_cache(maxsize=1024)(_tree)
"""A game is loaded again after each edit and for each set of options, with mostly the same texts."""


class RuleText:
    """Parses one text with Lark. Its working copies keep every offset, so that spans point into the file."""

    def __init__(self, text: Text) -> None:
        self.text = text
        spaced = _SPACE.sub(" ", text.value.translate(_TYPOGRAPHY))
        self.lines = _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), spaced)
        self.flat = self.lines.replace("\n", " ")
        self._stand_ins: set[int] = set()

    def is_stand_in(self, branch: Branch) -> bool:
        """Whether a statement only takes the place of one that did not parse."""
        return extent(branch)[0] in self._stand_ins

    @contextmanager
    def rewording(self, branch: Branch) -> Iterator[None]:
        """Replaces a mistake in a branch with a suggestion, if the branch has a well-known wrong wording."""
        try:
            yield
        except Mistake:
            start, end = extent(branch)
            for suggestion in wording_suggestions(self.lines, start):
                if suggestion.start < end and start < suggestion.end:
                    raise Mistake(
                        "syntax",
                        suggestion.message,
                        self.text.locate(suggestion.start, suggestion.end),
                        suggestion.help,
                    ) from None
            raise

    def span(self, branch: Branch | Token) -> Span:
        start, end = extent(branch)
        return self.text.locate(start, start + len(self.lines[start:end].split("\n")[0].rstrip()))

    def expression(self, start: int = 0, end: int | None = None) -> Branch:
        if end is None:
            self._check_length(self.lines)
            end = len(self.flat.rstrip().removesuffix("."))
        return self._parse(TextSlice(self.flat, start, end), "expression")

    def statements(self) -> tuple[list[Branch], list[Mistake], set[str]]:
        """The lines that parse, the mistakes in the others, and the names that those might have given."""
        source, mistakes, lost = self.lines + "\n", list[Mistake](), set[str]()
        while True:
            try:
                self._check_length(source)
                return branches(self._parse(TextSlice(source, 0, len(source)), "text")), mistakes, lost
            except _Unparsed as mistake:
                mistakes.append(mistake)
                start, end = _statement_around(source, mistake.offset)
                if (len(source) if mistake.details[0] in LIMIT_CODES else end - start) > _LONGEST_SKIPPED:
                    return [], mistakes, lost
                lost.update(word for named in _NAMING.findall(source[start:end]) for word in plain(named).split())
                if len(mistakes) > DEEPEST or not source[start:end].strip():
                    return [], mistakes, lost
                # A stand-in keeps the enclosing block from being empty.
                indent = len(source[start:end]) - len(source[start:end].lstrip(" "))
                stand_in = "_" if _is_first_in_block(source, start, indent) else ""
                blank = "\n".join(" " * len(line) for line in source[start + indent + len(stand_in) : end].split("\n"))
                source = source[: start + indent] + stand_in + blank + source[end:]
                self._stand_ins.add(start + indent)

    def _check_length(self, source: str) -> None:
        for long in _LONG_LINE.finditer(source):
            if long[0].strip():
                raise self._too_much(long.start(), f"a line has more than {LONGEST_LINE} characters")

    def _parse(self, source: TextSlice[str], start: Literal["text", "expression"]) -> Branch:
        try:
            tree = (_remembered_tree if len(source.text) <= _LONGEST_REMEMBERED else _tree)(source, start)
        except UnexpectedInput as error:
            raise self._explain(error, source) from None
        except _Misaligned as error:
            raise self._misaligned(error.args[0]) from None
        level = [tree]
        for _ in range(DEEPEST):
            level = [child for branch in level for child in branches(branch)]
            if not level:
                return tree
        raise self._too_much(extent(level[0])[0], "this is nested too deeply")

    def _too_much(self, offset: int, message: str) -> "_Unparsed":
        help = "give a part of it a name, as a phrase or a value"
        return _Unparsed(offset, "too-complex", message, self.text.locate(offset, offset + 1), help)

    def _misaligned(self, offset: int) -> "_Unparsed":
        help = "indent only after a colon, and give the lines of one block the same indent"
        span = self.text.locate(offset, offset + 1)
        return _Unparsed(offset, "syntax", "this line is not in line with the others", span, help)

    def _explain(self, error: UnexpectedInput, source: TextSlice[str]) -> "_Unparsed":
        text = source.text[: source.end]
        if isinstance(error, UnexpectedCharacters):
            offset = error.pos_in_stream or 0
            found, kind, accepts = text[offset], "", set[str]()
        else:
            assert isinstance(error, UnexpectedToken)
            found, kind, accepts = str(error.token), error.token.type, set(error.accepts or ())
            offset = error.token.start_pos or 0
        if opened := _unclosed(text[: len(text) if kind in ("$END", "_DEDENT") else offset], offset, kind):
            offset, found = opened[0], text[opened[0]]
            message, help = f"this `{found}` is never closed", "add the closing bracket"
        elif kind in ("_INDENT", "_DEDENT") and not text[:offset].rstrip().endswith(":"):
            return self._misaligned(len(text) - len(text[offset:].lstrip()))
        else:
            ended = kind in ("_NL", "$END", "_DEDENT") or "_INDENT" in accepts
            if ended:
                before = text[: len(text) if kind == "$END" else offset].rstrip()
                offset = max(source.start, len(before) - len(before[-40:].rpartition(" ")[2].rpartition("\n")[2]))
                found = before[offset:]
            for suggestion in punctuation_suggestions(text, offset) if text.endswith("\n") or not ended else ():
                if text.endswith("\n") or suggestion.start <= offset < suggestion.end:
                    return _Unparsed(
                        offset,
                        "syntax",
                        suggestion.message,
                        self.text.locate(suggestion.start, suggestion.end),
                        suggestion.help,
                    )
            message = f"the text ends too soon after `{found}`" if ended else f"`{found.strip()}` does not belong here"
            help = _HINTS.get(found.casefold()) or (_wanted(accepts) if kind else _PUNCTUATION)
        return _Unparsed(offset, "syntax", message, self.text.locate(offset, offset + len(found)), help)


class _Unparsed(Mistake):
    def __init__(self, offset: int, code: str, message: str, span: Span, help: str) -> None:
        super().__init__(code, message, span, help)
        self.offset = offset


_PUNCTUATION = "take it out, or put a name with punctuation in double quotes"
_HINTS = {
    '"': 'a name in quotes ends with another `"` on the same line',
    "=": "compare with one `=`, and change things with `set` or `let`",
    ".": "numbers are whole, and a full stop only ends a sentence",
    "+": "`+` stands between two values",
    "stop": "say what to stop, as in `stop turn`",
    **dict.fromkeys(")]", "take it out, or add the opening bracket"),
    **dict.fromkeys(("else", "otherwise"), "start a new line with `else:`, at the indent of its `if`"),
}
_EXPECTATIONS = (
    ("_INDENT", "write what happens after the colon, or indented on the lines below"),
    ("_LET", "an effect starts with a verb"),
    ("_TIMES", "write it as `repeat 2 times:`"),
    ("_BE", "write it as `let total be 3`"),
    ("_IN", "write it as `for each card in hand:`"),
    ("_FROM", "write it as `choose card from hand`"),
    ("_NL", "separate one effect from the next with `, then`"),
    ("COLON", "this kind of line needs a colon, and then what happens"),
    ("_THEN", "a value that depends is written `if a then b else c`"),
    ("_ELSE", "a value that depends is written `if a then b else c`"),
    ("$END", "one value is needed here, and no effect"),
    ("NUMBER", "a value is needed here"),
    ("WORD", "a word is needed here"),
)


def _wanted(accepts: set[str]) -> str:
    return next((help for terminal, help in _EXPECTATIONS if terminal in accepts), _PUNCTUATION)


def _unclosed(text: str, offset: int, kind: str) -> list[int]:
    """Brackets left open by the end of the text, or by the end of an earlier line than the error's."""
    opened: list[int] = []
    for found in re.finditer(r'"[^"\n]*"|[][()]', text):
        if found[0] in "([":
            opened.append(found.start())
        elif found[0] in ")]" and opened:
            opened.pop()
    return [at for at in opened if kind in ("$END", "_DEDENT") or "\n" in text[at:offset]]


def _statement_around(source: str, offset: int) -> tuple[int, int]:
    """The line at an offset, with the block under it and any `else` that goes with it."""
    start = source.rfind("\n", 0, offset) + 1
    found = re.compile(r"( *)[^\n]*(\n(\1 [^\n]*|\1(?i:else|otherwise)\b[^\n]*| *(?=\n)))*").match(source, start)
    return start, found.end() if found else start


def _is_first_in_block(source: str, start: int, indent: int) -> bool:
    return indent > 0 and source[:start].rstrip().endswith(":")


def branches(branch: Branch) -> list[Branch]:
    return [child for child in branch.children if isinstance(child, Tree)]


def tokens(branch: Branch) -> list[Token]:
    return [child for child in branch.children if isinstance(child, Token)]


def extent(branch: Branch | Token) -> tuple[int, int]:
    if isinstance(branch, Token):
        return branch.start_pos or 0, branch.end_pos or 0
    return (0, 0) if branch.meta.empty else (branch.meta.start_pos, branch.meta.end_pos)
