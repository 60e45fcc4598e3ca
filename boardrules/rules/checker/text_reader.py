"""Reads the texts of declarations into a game's rules. Each mistake is reported, and reading goes on."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import pairwise

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import conversion, joined
from boardrules.effects.phrases import Defined, Phrase, Primitive
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Role
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import Report, quoted
from boardrules.rules.checker.checked_game import Formula, Procedure, Rules
from boardrules.rules.english.reading import Read
from boardrules.rules.english.words import exact_value
from boardrules.rules.loader.nodes import Entries, Items, Node, Text, plain
from boardrules.rules.parser.brackets import bracket_help
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.statements import NO_EFFECT, StatementParser, TopLevel, check_chance
from boardrules.rules.parser.syntax import AlreadyReported, Mistake, RuleText, reporting
from boardrules.rules.parser.vocabulary import Scope, Vocabulary, fixed, name_words, new_name
from boardrules.spans import NOWHERE

MOST_PLAYERS = 30
NO_SCOPE = Scope()
_PLAYER_COUNT = e.Read(Phrase(fixed("player count"), Primitive("player count"), t.NUMBER), type=t.NUMBER)
_UNREAD = Formula(e.Number(0, type=t.NUMBER), NOWHERE)


class Reader:
    """Reads declarations' texts into `rules`. `later` defers a reading until every name has been declared."""

    def __init__(self, rules: Rules, report: Report, fresh: bool = True) -> None:
        self.rules = rules
        self.model = rules.model
        self.vocabulary = rules.vocabulary
        self.report = report
        self._later: list[Callable[[], object]] = []
        self._formulas: dict[tuple[str, Type, Type | None], int] = {}
        self._unread: dict[int, Callable[[], Type | None]] = {}
        self._types: dict[int, Type | None] = {}
        if fresh:
            self.vocabulary.infer = self._infer

    def later(self, read: Callable[[], object]) -> None:
        self._later.append(read)

    def finish(self) -> None:
        for read in self._later:
            with reporting(self.report):
                read()

    @contextmanager
    def declaring(self, name: Text) -> Iterator[None]:
        """If the block has a mistake, uses of this name are not reported as further mistakes."""
        with reporting(self.report):
            try:
                yield
            except (Mistake, AlreadyReported):
                self.vocabulary.lose(name.value)
                raise

    def effect(self, text: Text, scope: Scope = NO_SCOPE, allowed: TopLevel = "effects") -> e.Effect:
        return self.read(text, scope, allowed).effect

    def read(self, text: Text, scope: Scope = NO_SCOPE, allowed: TopLevel = "effects") -> Read:
        broken = with_breaks(text)
        if broken and not self._reads(text, scope, allowed) and self._reads(broken, scope, allowed):
            help = "write `|` after the key, and the text on the lines below"
            self.report.error("syntax", "YAML joins these lines into one", text.span, help)
            text = broken
        if self.rules.english:
            read = self.rules.english.read(text, scope, allowed, self.report)
        else:
            read = Read(StatementParser(text, self.vocabulary, self.report).read(scope, allowed))
        check_chance(read.effect, self.report)
        return read

    def _reads(self, text: Text, scope: Scope, allowed: TopLevel) -> bool:
        StatementParser(text, self.vocabulary, trial := Report()).read(scope, allowed)
        return not trial.failed

    def value(self, setting: Node, wanted: Type, scope: Scope = NO_SCOPE) -> e.Value:
        """A setting as a value of a type. Raises `Mistake` if it is not one."""
        if isinstance(setting, Entries):
            return self._by_player_count(setting, wanted, scope)
        parts = between_commas(setting)
        if isinstance(setting, Text) and (len(parts) == 1 or wanted.kind not in (Kind.LIST, Kind.COST)):
            return self._expression(setting, wanted, scope)
        if wanted.kind is Kind.COST:
            costs = self._each(parts, t.COST, scope)
            free: e.Value = e.Listing((), type=t.COST)
            return reduce(lambda total, cost: e.Operation("+", (total, cost), type=t.COST), costs, free)
        if wanted.kind not in (Kind.LIST, Kind.ANY):
            raise Mistake("wrong-type", f"one {wanted} is needed here, not a list", setting.span, "write only one")
        items = self._each(parts, wanted.inner if wanted.kind is Kind.LIST else wanted, scope)
        return e.Listing(tuple(items), type=t.list_of(_alike(items, setting)), span=setting.span)

    def optional(self, setting: Node | None, wanted: Type, scope: Scope = NO_SCOPE) -> e.Value | None:
        """As `value`, but None for no setting, and a mistake is reported and gives a stand-in."""
        with reporting(self.report):
            return None if setting is None else self.value(setting, wanted, scope)
        return e.Number(0, type=wanted)

    def _each(self, parts: tuple[Node, ...], wanted: Type, scope: Scope) -> list[e.Value]:
        found = []
        for part in parts:
            with reporting(self.report):
                found.append(self.value(part, wanted, scope))
        if len(found) < len(parts):
            raise AlreadyReported
        return found

    def _expression(self, text: Text, wanted: Type, scope: Scope) -> e.Value:
        if not text.value.strip():
            if wanted.kind in (Kind.LIST, Kind.COST):
                return e.Listing((), type=wanted, span=text.span)
            raise Mistake("missing-value", "this has no value", text.span, "write one, or leave the key out")
        name = name_words(text.value)[0]
        if (
            name.forms[0].startswith('"')
            and self.vocabulary.values.named(name.forms)
            and not self._is_number(text, wanted)
        ):
            text = Text(str(name), text.span)
        rule_text = RuleText(text)
        try:
            value = PhraseParser(rule_text, self.vocabulary).value(rule_text.expression(), wanted, scope)
        except RecursionError:
            raise Mistake("too-complex", "this is nested too deeply", text.span, "name a part of it") from None
        except Mistake as mistake:
            if help := bracket_help(text.value, lambda fixed: self._is_value(Text(fixed, text.span), wanted, scope)):
                raise Mistake(*mistake.details[:3], help) from None
            raise value_suggestion(text, wanted, self.vocabulary) or mistake from None
        check_chance(value, self.report)
        return value

    def _is_number(self, text: Text, wanted: Type) -> bool:
        """Whether a setting that is something's name is to be read as a number all the same."""
        if not (
            text.key.isascii() and text.key.isdigit() and (wanted.kind is Kind.ANY or conversion(t.NUMBER, wanted))
        ):
            return False
        if wanted not in (t.ANY, t.list_of(t.ANY)) or self.vocabulary.format_at(text.span) > 1:
            return True
        message = f'in format 1, this is the piece named "{text.key}"; in format 2 it is the number'
        help = f"write `({text.key})` for the number, or `'\"{text.key}\"'` for the piece"
        self.report.warn("numeral-as-name", message, text.span, help)
        return False

    def _is_value(self, text: Text, wanted: Type, scope: Scope) -> bool:
        try:
            exact_value(text, wanted, self.vocabulary, scope)
        except (Mistake, AlreadyReported):
            return False
        return True

    def _by_player_count(self, table: Entries, wanted: Type, scope: Scope) -> e.Value:
        counts = [read_counts(key) for key, _ in table.entries]
        for count in self.model.player_counts:
            if sum(count in some for some in counts) != 1:
                message = f"this needs exactly one value for {count} players"
                help = f"a mapping here goes by player count: {quoted(map(str, self.model.player_counts))}"
                raise Mistake("missing-value", message, table.span, help)
        *others, value = values = self._each(tuple(value for _, value in table.entries), wanted, scope)
        type = _alike(values, table)
        for some, then in zip(counts, others, strict=False):
            numbers = e.Listing(tuple(e.Number(count, type=t.NUMBER) for count in some), type=t.list_of(t.NUMBER))
            test = e.Read(Phrase((), Primitive("among"), t.FLAG), (_PLAYER_COUNT, numbers), type=t.FLAG)
            value = e.Conditional(test, then, value, type=type, span=table.span)
        return value

    def formula(self, setting: Node, wanted: Type, this: Type | None = None) -> int:
        """The index of a function for a setting. Pieces that say the same share one."""
        key = (setting.value, wanted, this) if isinstance(setting, Text) else None
        if key in self._formulas:
            return self._formulas[key]
        with reporting(self.report):
            index = self.add_formula(Formula(self.value(setting, wanted, Scope(this=this)), setting.span))
            if key:
                self._formulas[key] = index
            return index
        return self.add_formula()

    def setting(self, setting: Node | None, wanted: Type = t.NUMBER, this: Type | None = None) -> int | None:
        return None if setting is None else self.formula(setting, wanted, this)

    def add_formula(self, formula: Formula = _UNREAD) -> int:
        self.rules.formulas.append(formula)
        return len(self.rules.formulas) - 1

    def is_read(self, formula: int) -> bool:
        """Whether it is more than a stand-in for one with a mistake."""
        return self.rules.formulas[formula] is not _UNREAD

    def add_procedure(self, procedure: Procedure) -> int:
        self.rules.procedures.append(procedure)
        return len(self.rules.procedures) - 1

    def define_value(self, phrase: Phrase, setting: Node) -> Phrase:
        """Gives a value phrase its text, which is read when its type is first asked for."""
        index = self.add_formula()
        phrase = evolve(phrase, meaning=Defined(index))

        def read() -> Type | None:
            names = parameters(phrase)
            with reporting(self.report):
                body = self.value(setting, t.ANY, NO_SCOPE.bind(*names))
                self.rules.formulas[index] = Formula(body, setting.span, names, phrase)
                return self.vocabulary.widened(body.type)
            return None

        self._unread[index] = read
        self.later(lambda: self._infer(phrase))
        return phrase

    def _infer(self, phrase: Phrase) -> Type | None:
        index = _index(phrase)
        if index in self._unread:
            self.vocabulary.pending.add(phrase)
            self._types[index] = self._unread.pop(index)()
            self.vocabulary.pending.discard(phrase)
        return self._types.get(index)

    def define_verb(self, phrase: Phrase, text: Text | None, role: Role) -> Phrase:
        says_result = text and re.search(r"(?im)^[^#\n]*\bresult +is\b", text.value)
        index = self.add_procedure(Procedure(str(phrase), role, NO_EFFECT, phrase.span))
        result = t.NUMBER if says_result or phrase.amount is not None else None
        phrase = evolve(phrase, meaning=Defined(index), type=result)

        def read() -> None:
            names = parameters(phrase)
            body = self.effect(text, NO_SCOPE.bind(*names)) if text else NO_EFFECT
            self.rules.procedures[index] = Procedure(str(phrase), role, body, phrase.span, names, phrase)

        self.later(read)
        return phrase


def parameters(phrase: Phrase) -> tuple[e.Name, ...]:
    return tuple(new_name(slot.name, slot.type) for slot in phrase.slots)


def read_counts(text: Text) -> tuple[int, ...]:
    """Player counts: `2`, `2-5`, `2 to 5`, or several of those with commas."""
    counts: set[int] = set()
    for part in text.value.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:(?:-|\u2013|to)\s*([0-9]{1,3})\s*)?", part)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= MOST_PLAYERS:
            help = f"write a number from 1 to {MOST_PLAYERS}, or a range such as `2-4`"
            code = "too-many" if found and int(found[2] or found[1]) > MOST_PLAYERS else "bad-value"
            raise Mistake(code, f"`{text.value}` is not a number of players", text.span, help)
        counts.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return tuple(sorted(counts))


def _index(phrase: Phrase) -> int:
    return phrase.meaning.index if isinstance(phrase.meaning, Defined) else -1


def between_commas(text: Node) -> tuple[Node, ...]:
    """The members of a list, whether YAML holds it or commas in a text."""
    if not isinstance(text, Text):
        return text.items if isinstance(text, Items) else (text,)
    cuts, depth = [-1], 0
    for found in re.finditer(r'"[^"]*"|[][(),]', text.value):
        depth += (found[0] in "([") - (found[0] in ")]")
        if found[0] == "," and not depth:
            cuts.append(found.start())
    parts = (text.part(start + 1, end) for start, end in zip(cuts, [*cuts[1:], len(text.value)], strict=True))
    return tuple(part for part in parts if part.value.strip()) or (text,)


def _alike(values: list[e.Value], setting: Node) -> Type:
    type: Type | None = values[0].type if values else t.NO_TYPE
    for value in values:
        type = type and joined(type, value.type)
    ways = [conversion(value.type, type) if type else None for value in values]
    if type is None or any(way is None or way.steps for way in ways):
        raise Mistake("wrong-type", "these values are not all of one type", setting.span, "make them alike")
    return type


_PLACEHOLDER = re.compile(r"n/a|n\.a\.|na|nan|none|null|nil|tb[acd]|to ?do|\?+|-{2,}|\.{3}|\N{HORIZONTAL ELLIPSIS}")
_TIMES = re.compile(r"[x\u00d7] ?([0-9]+)|([0-9]+) ?(?:[x\u00d7]|times?|copy|copies)")
_JOINTS = (re.compile(r"\s*(?:[/|&+]|\band\b)\s*"), re.compile(r"\s+"))


def placeholder(text: Text) -> Mistake | None:
    if not _PLACEHOLDER.fullmatch(text.key):
        return None
    help = "leave the cell empty, or type a dash" if text.span.cell else "leave the key out"
    return Mistake("bad-value", f"`{text.value.strip()}` has no meaning here", text.span, f"for nothing, {help}")


def value_suggestion(text: Text, wanted: Type, vocabulary: Vocabulary) -> Mistake | None:
    written, member = text.value.strip(), wanted.inner if wanted.kind is Kind.LIST else wanted
    if wanted.kind is Kind.NUMBER and (times := _TIMES.fullmatch(text.key)):
        return Mistake("bad-value", f"`{written}` is not a number", text.span, f"write `{times[1] or times[2]}`")
    for joint in _JOINTS if member.kind is Kind.SYMBOL else ():
        names = joint.split(written)
        if len(names) > 1 and all(_is_symbol(name, vocabulary) for name in names):
            help = f"the members of a list have commas between them: `{', '.join(names)}`"
            return Mistake("bad-value", f"`{written}` is not one {member}", text.span, help)
    return placeholder(text)


def with_breaks(text: Text) -> Text | None:
    """A text with its line breaks back, if YAML has joined its lines for lack of a `|`."""
    steps = pairwise(text.source_map)
    folds = {at - 1 for (_, above, _), (at, line, _) in steps if line > above and text.value[at - 1 : at] == " "}
    if not folds or "\n" in text.value:
        return None
    return Text("".join("\n" if at in folds else one for at, one in enumerate(text.value)), text.span, text.source_map)


def _is_symbol(name: str, vocabulary: Vocabulary) -> bool:
    named = vocabulary.values.named(plain(name).split())
    return any(phrase.type and phrase.type.kind is Kind.SYMBOL for phrase in named)
