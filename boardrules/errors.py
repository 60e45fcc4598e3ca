"""The errors that users meet, and the diagnostics that a failed load carries."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from boardrules.spans import ARGUMENTS, Span

_EXCERPT_WIDTH = 120
_PLACES_SHOWN = 3


class Error(Exception):
    """The base of every error that this library raises on purpose.

    >>> try:
    ...     boardrules.load("no such game")
    ... except boardrules.Error as error:
    ...     print(type(error).__name__)
    LoadError
    """

    def __str__(self) -> str:
        return "\n".join(map(printable, super().__str__().split("\n")))


@frozen
class Diagnostic:
    """One mistake, or one warning, at its place in a file.

    >>> try:
    ...     boardrules.load("examples/kuhn-poker").parse("drow 2")
    ... except boardrules.LoadError as error:
    ...     found = error.diagnostics[0]
    >>> found.severity, found.line, found.column
    ('error', 1, 1)
    """

    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str
    file: str
    line: int
    column: int
    length: int = 1
    excerpt: str = ""
    cell: str = ""
    """In a spreadsheet: the sheet, row and column."""
    indent: int | None = None
    """Where the mistake starts in `excerpt`, if that is a cell and not a line of the file."""

    def to_dict(self) -> dict[str, str | int]:
        """The diagnostic as JSON-ready data."""
        keys = ("severity", "code", "message", "help", "file", "line", "column") + ("cell",) * bool(self.cell)
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        margin = " " * len(str(self.line))
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        if self.file != ARGUMENTS.file:
            lines.append(
                f"{margin}--> {self.file}:{self.line}:{self.column}" + (f" ({self.cell})" if self.cell else "")
            )
        if self.excerpt:
            column = self.column if self.indent is None else self.indent + 1
            start = max(0, column - _EXCERPT_WIDTH + 30) if len(self.excerpt) > _EXCERPT_WIDTH else 0
            shown = self.excerpt[start : start + _EXCERPT_WIDTH].replace("\t", " ")
            indent = column - 1 - start
            carets = "^" * max(1, min(self.length, len(shown) - indent))
            lines += [f"{margin} |", f"{self.line} | {shown}", f"{margin} | {' ' * indent}{carets}"]
        if self.help:
            lines.append(f"{margin} = help: {self.help}")
        return "\n".join(printable(line) for line in lines)


class LoadError(Error):
    """Files or rule text have mistakes. `diagnostics` holds every one that was found.

    >>> try:
    ...     boardrules.load("examples/kuhn-poker").parse("drow 2")
    ... except boardrules.LoadError as error:
    ...     print(len(error.diagnostics))
    1
    """

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class IllegalMove(Error):
    """A move, or a request such as `undo`, is not allowed now. The state is as it was.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> try:
    ...     state.play("fold")
    ... except boardrules.IllegalMove as error:
    ...     print(state.legal_moves()[0])
    pass
    """


RuleErrorKind: TypeAlias = Literal[
    "invariant",
    "endless-move",
    "endless-game",
    "secret",
    "forced-draw",
    "arithmetic",
    "too-deep",
    "no-player",
    "unreached-phase",
    "placement",
    "payoff",
    "other",
]


@frozen
class RuleFrame:
    """One ability, hook, phrase, action or phase that was running when the rules went wrong.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> try:
    ...     state.run("add 1 / chips to stake", seat=0)
    ... except boardrules.RuleError as error:
    ...     print(error.frames[0].span)
    <run 1>:1:1
    """

    name: str
    span: Span
    """The line that it had reached."""
    piece: str | None = None
    """The name of the piece whose text it is, if any."""
    slot: str | None = None
    """The name of the slot whose text it is, if any."""

    def __str__(self) -> str:
        holder = self.piece or self.slot
        return f"`{self.name}`{f' of {holder}' if holder else ''} at {self.span}"


class RuleError(Error):
    """The rules went wrong in play, as in an endless chain of effects. The state is as it was.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> try:
    ...     state.run("add 1 / chips to stake", seat=0)
    ... except boardrules.RuleError as error:
    ...     print(error.kind, error.span.line, error.reason)
    arithmetic 1 this divides by zero

    Attributes:
        kind: The sort of fault.
        reason: What went wrong, in words, without the frames.
        span: The line to look at: the invariant, or else the first frame's line.
        frames: The game's own text that was running, innermost first, and at most six.
        is_cycle: Whether `frames` are instead those that keep setting each other off, most frequent first.
        invariant: The name of the invariant that does not hold, if that is the fault.
        seat: The seat for which it does not hold.
    """

    def __init__(
        self,
        reason: object = "",
        *more: object,
        kind: RuleErrorKind = "other",
        span: Span | None = None,
        frames: Iterable[RuleFrame] = (),
        is_cycle: bool = False,
        invariant: str | None = None,
        seat: int | None = None,
    ) -> None:
        self.kind, self.frames, self.is_cycle = kind, tuple(frames), is_cycle
        self.span = span or (self.frames[0].span if self.frames else None)
        self.invariant, self.seat = invariant, seat
        if invariant is not None:
            reason = f"the invariant `{invariant}` ({span}) does not hold for seat {seat}"
        self.reason = str(reason)
        if is_cycle:
            reason = f"{reason}; these keep setting each other off:"
        for frame in self.frames:
            reason = f"{reason}\n  {frame}" if is_cycle else f"{reason}\n  in {frame}"
        super().__init__(reason, *more)


def with_spans(error: RuleError, move: Callable[[Span], Span]) -> RuleError:
    """The same error, with each of its spans replaced, for rule text that was taken from a larger file."""
    return RuleError(
        error.reason,
        kind=error.kind,
        span=error.span and move(error.span),
        frames=(evolve(frame, span=move(frame.span)) for frame in error.frames),
        is_cycle=error.is_cycle,
        invariant=error.invariant,
        seat=error.seat,
    )


class SaveError(Error):
    """A save cannot be read, or a state cannot be saved.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> try:
    ...     state.resample(seat=0, seed=1).save()
    ... except boardrules.SaveError as error:
    ...     print("resampled" in str(error))
    True
    """


class SaveWarning(UserWarning):
    """A save has opened, but without the history before its last turn.

    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("error", boardrules.SaveWarning)  # Refuse such a save.
    ...     state = boardrules.restore(boardrules.load("examples/kuhn-poker").start(2, seed=1).save())
    """


class UsageError(Error, ValueError):
    """An argument makes no sense for this game, such as a seat that nobody has.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> try:
    ...     state.view(7)
    ... except boardrules.UsageError as error:
    ...     print(isinstance(error, ValueError))
    True
    """


class Report:
    """Collects diagnostics, so that all the mistakes in a game are told together."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self._causes: dict[tuple[str, Span, str], str] = {}

    def error(self, code: str, message: str, span: Span, help: str, cause: str = "") -> None:
        """Errors with one `cause`, such as a name that nothing declares, are told once."""
        self._add("error", code, message, span, help)
        if cause:
            self._causes[code, Span(span.file, span.line, span.column), message] = cause

    def warn(self, code: str, message: str, span: Span, help: str, cause: str = "") -> None:
        self._add("warning", code, message, span, help)
        if cause:
            self._causes[code, Span(span.file, span.line, span.column), message] = cause

    def _add(self, severity: Literal["error", "warning"], code: str, message: str, span: Span, help: str) -> None:
        found = Diagnostic(severity, code, message, help, span.file, span.line, span.column, span.length, "", span.cell)
        if span.within:
            text, offset = span.within
            start = text.rfind("\n", 0, offset) + 1
            found = evolve(found, excerpt=text[start:].partition("\n")[0], indent=offset - start)
        self._found[found] = None

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found)

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self._found if found.severity == "error"]

    def join(self, cells: Container[tuple[str, str]], advice: str) -> None:
        """Tells the errors in some cells, each given with its file, as one with further advice."""
        errors = (found for found in self.errors if (found.file, found.cell) in cells)
        first, *others = sorted(errors, key=lambda found: (found.file, found.line, found.column))
        for found in (first, *others):
            del self._found[found]
        more = len({found.cell for found in others} - {first.cell})
        message = first.message + f", and {more} more of this column's cells cannot be read" * bool(more)
        self._found[evolve(first, message=message, help="; ".join(filter(None, (first.help, advice))))] = None

    def has(self, codes: Container[str]) -> bool:
        return any(found.code in codes for found in self._found)

    def diagnostics(self, files: Mapping[str, str]) -> tuple[Diagnostic, ...]:
        """Everything found, in file order, each with its line quoted from `files`."""
        last = {found.file: found.line for found in sorted(self._found, key=lambda found: found.line)}
        lines = {name: files.get(name, "").split("\n", line) for name, line in last.items()}
        return tuple(
            evolve(found, excerpt="".join(lines[found.file][found.line - 1 : found.line]).rstrip())
            if found.indent is None
            else found
            for found in self._grouped()
        )

    def _grouped(self) -> Iterator[Diagnostic]:
        alike: dict[str | Diagnostic, list[Diagnostic]] = {}
        for found in sorted(self._found, key=lambda found: (found.file, found.line, found.column)):
            cause = self._causes.get((found.code, Span(found.file, found.line, found.column), found.message))
            alike.setdefault(cause or found, []).append(found)
        for first, *others in alike.values():
            yield _with_others(first, others) if others else first

    def raise_if_failed(self, files: Mapping[str, str]) -> None:
        if self.failed:
            raise LoadError(self.diagnostics(files))


def _with_others(first: Diagnostic, others: list[Diagnostic]) -> Diagnostic:
    places = list(dict.fromkeys(f"{found.file}:{found.line}" for found in others))
    shown = ", ".join(places[:_PLACES_SHOWN]) + ", \N{HORIZONTAL ELLIPSIS}" * (len(places) > _PLACES_SHOWN)
    more = f"{len(others)} more place{'s' * (len(others) > 1)}"
    return evolve(first, message=f"{first.message}, here and in {more}", help=f"{first.help} (also at {shown})")


def nearest(name: str, names: Iterable[str], count: int = 1, cutoff: float = 0.6) -> list[str]:
    """The names most like `name`, best first, whatever their letter case."""
    spellings = {known.casefold(): known for known in names}
    return [spellings[found] for found in get_close_matches(name.casefold()[:200], spellings, count, cutoff)]


def suggest(name: str, names: Iterable[str], otherwise: str = "") -> str:
    """Help for a name that is not known: the nearest one, or else what there is to choose from."""
    known = list(dict.fromkeys(names))
    if close := nearest(name, known):
        return f"did you mean `{close[0]}`?"
    if otherwise or not known:
        return otherwise or "none is declared"
    return f"choose from {quoted(known)}"


def quoted(names: Iterable[str], most: int = 12) -> str:
    """Names as a list in a sentence, cut short if there are many."""
    shown = [f"`{name}`" for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")


def printable(line: str) -> str:
    """A line of users' text that cannot steer a terminal."""
    return "".join(
        letter if letter.isprintable() else " " if letter.isspace() else "\N{REPLACEMENT CHARACTER}" for letter in line
    )
