"""Explains why some words have no reading: finds the narrowest span at fault, and tries corrections of it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import NoReturn

from attrs import evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import conversion, settled
from boardrules.effects.phrases import Phrase, Primitive
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import nearest, quoted
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.matching import POSSESSIVES, THIS, Matcher, operand_type, operator
from boardrules.rules.parser.patterns import Fragment, Run, RunItem, alignments, span_of, text_of, words
from boardrules.rules.parser.readings import Reading, fit, is_collection, is_generic
from boardrules.rules.parser.syntax import AlreadyReported, Branch, Mistake, branches
from boardrules.rules.parser.vocabulary import OPENERS, RESERVED, Lexicon, Scope, forms, new_name

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {"a": "1", "an": "1", **{word: str(number) for number, word in enumerate(_NUMBERS)}}
_GETTING = ("gain", "take", "get", "earn", "receive")
_LINKS = ("of", "to", "from", "in")


@frozen
class Correction:
    """A run of words with one change, the word that was changed, and the help that says so."""

    run: Run
    at: RunItem
    help: str


def respellings(run: Run, items: list[RunItem], known: set[str], cutoff: float) -> Iterator[Correction]:
    for item in items:
        close = nearest(item.word, sorted(known - {item.word}), 8, cutoff)
        # Two letters that changed places are the likeliest typo, though they do not score best.
        for word in sorted(close, key=lambda word: sorted(word) != sorted(item.word)):
            yield Correction(_replaced(run, item, evolve(item, word=word)), item, f"did you mean `{word}`?")
        if "-" in item.word and set(item.word.split("-")) <= known:
            apart = (evolve(item, word=word) for word in item.word.split("-"))
            yield Correction(_replaced(run, item, *apart), item, f"did you mean `{item.word.replace('-', ' ')}`?")


def rewordings(run: Run) -> Iterator[Correction]:
    """A number in words, a space or a word left out, or one too many: `two cards` has both the first and the last."""
    for item in run:
        if digits := _DIGITS.get(item.word):
            number = evolve(item, kind="number", word=digits)
            yield Correction(_replaced(run, item, number), item, f"write the number as `{digits}`")
            if item is run[0] and len(run) == 2:
                yield Correction((number,), item, f"write only `{digits}`")
        if item.kind == "word" and (found := re.fullmatch(r"([^\W\d]+)([0-9]{1,9})", item.word)):
            apart = (evolve(item, word=found[1]), evolve(item, kind="number", word=found[2]))
            yield Correction(_replaced(run, item, *apart), item, f"write a space: `{found[1]} {found[2]}`")
    for item in run[1:]:
        for link in _LINKS:
            linked = _replaced(run, item, RunItem("word", link, item.start, item.start), item)
            yield Correction(linked, item, f"write `{link}` before `{item.word}`")
    for item in reversed(run if len(run) > 1 else ()):
        if item.kind == "word":
            yield Correction(_replaced(run, item), item, f"leave out `{item.word}`")


def _replaced(run: Run, old: RunItem, *new: RunItem) -> Run:
    at = run.index(old)
    return (*run[:at], *new, *run[at + 1 :])


_PRONOUNS = {
    ("it",): "`it` is each member of a list, after `where`, `with most` or `sorted by`",
    ("that", "player"): "`that player` is whoever's event a hook hears",
    ("that", "many"): "`that many` counts what the effect before it achieved",
    **dict.fromkeys(THIS, "`this` is the piece or slot that a text is printed on; give a phrase a slot for it"),
}
_LONGEST_REWORDED = 10
_ALWAYS_KNOWN = {*RESERVED, *POSSESSIVES, "you", "in", *(word for pronoun in _PRONOUNS for word in pronoun)}


class _Misspelt(Mistake):
    """A word that has been matched with the one that was meant, so that no wider guess is needed."""


class Diagnosis:
    """Raises the most helpful `Mistake` for words in which the matcher found no reading."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._vocabulary = matcher.vocabulary
        self._rule_text = matcher.rule_text

    def value(self, fragment: Fragment, wanted: Type, scope: Scope, tail: Branch | None = None) -> NoReturn:
        self._check_quotes(fragment)
        shaped = self._matcher.shape(fragment)
        if isinstance(shaped, tuple) and " ".join(words(shaped)) in self._vocabulary.lost:
            raise AlreadyReported
        if found := self._matcher.readings(shaped, scope, tail):
            self._mismatch(shaped, found, wanted)
        if tail:
            for name, _ in self._matcher.sources(shaped, scope):
                self.value(tail, t.FLAG, scope.testing(name))
        if isinstance(shaped, tuple):
            self._run(shaped, wanted, scope, tail)
        self._branch(shaped, wanted, scope, tail)

    def phrase(self, run: Run, lexicon: Lexicon, noun: str, scope: Scope) -> NoReturn:
        """Explains a verb or an event."""
        spoken = words(run)
        if any(name.split()[0] == spoken[0] and set(name.split()) <= set(spoken) for name in self._vocabulary.lost):
            raise AlreadyReported
        if lexicon is self._vocabulary.verbs:
            self._run_together(run, scope)
            self._counter_as_object(run, scope)
        with self._or_respelt(run, lexicon, noun, None, scope):
            self._slots(self._ways(run, lexicon), run, scope, None, verb=True)
        self._unknown(run, lexicon, noun, None, scope)

    def _run_together(self, run: Run, scope: Scope) -> None:
        """Finds two effects with nothing between them, or an ability's name with no colon after it."""
        verbs, help = self._vocabulary.verbs, "separate one effect from the next with `, then`"
        for at in range(1, len(run)):
            joint = run[at].word == "and"
            if not self._ways(run[at + joint :], verbs):
                continue
            if (name := " ".join(words(run[:at]))) in self._vocabulary.abilities:
                self._fail("syntax", f"the ability `{name}` has no colon", run[:at], f"write `{name}:`")
            if self._reads(run[:at], verbs, None, scope):
                message = "`and` does not join effects" if joint else "a second effect starts here"
                self._fail("syntax", message, (run[at],), help)

    def _counter_as_object(self, run: Run, scope: Scope) -> None:
        """Without its `a`, `gain a coin` would load, and gain as much as there are coins."""
        count = _DIGITS.get(run[1].word, run[1].word) if len(run) > 2 else ""
        if (
            count.isdigit()
            and run[0].word in _GETTING
            and self._reads(run[2:], self._vocabulary.values, t.COUNTER, scope)
        ):
            help = f"write `add {count} to {self._text(run[2:])}`"
            self._fail("unknown-phrase", f"no effect reads `{self._text(run)}`", run, help)

    def _check_quotes(self, fragment: Fragment) -> None:
        text = self._text(fragment)
        if RESERVED.intersection(plain(text).split()) and self._vocabulary.values.named([f'"{plain(text)}"']):
            self._fail("syntax", "this name has a word of the language in it", fragment, f'write `"{text}"`')

    def _fail(self, code: str, message: str, fragment: Fragment, help: str, cause: str = "") -> NoReturn:
        raise Mistake(code, message, span_of(fragment, self._rule_text), help, cause)

    def _text(self, fragment: Fragment) -> str:
        return text_of(fragment, self._rule_text)

    def _mismatch(self, fragment: Fragment, found: list[Reading], wanted: Type) -> NoReturn:
        actual = settled(min(found, key=lambda reading: reading.cost).value.type)
        text = self._text(fragment)
        if wanted.kind is Kind.NUMBER and is_collection(actual):
            help = f"did you mean `{'sum' if actual.inner.kind is Kind.NUMBER else 'count'} of {text}`?"
        elif wanted.kind is Kind.FLAG and is_collection(actual):
            help = f"did you mean `any of {text}`?"
        elif wanted.kind is Kind.PIECE and actual.kind is Kind.DESIGN:
            help = f"say which copy, as in `first of ZONE where it is {text}`"
        elif wanted.kind is Kind.COST:
            help = "a cost is a number and what it is paid in: `N COUNTER`"
        elif wanted.kind is Kind.COUNTER and actual.kind is Kind.NUMBER:
            help = "only a counter can be changed: a value takes `modify`, and a counter `for each` needs its kind"
        elif wanted.kind is Kind.FLAG and actual.kind is Kind.NUMBER:
            help = f"compare it with something, as in `{text} > 0`"
        elif is_collection(actual) and conversion(actual, t.list_of(wanted)):
            help = f"go through it with `for each`, pick one with `choose`, or write `first of {text}`"
        elif counts := self._counts_of(actual, text) if wanted.kind is Kind.NUMBER else []:
            help = f"did you mean {' or '.join(counts[:3])}?"
        else:
            names = self._names_of(wanted)
            help = f"choose from {quoted(names)}" if names else f"write {with_article(wanted)} here"
        kind = (
            f"not {with_article(wanted)}"
            if actual.kind is wanted.kind
            else f"{with_article(actual)}, but {with_article(wanted)} is needed"
        )
        self._fail("wrong-type", f"`{text}` is {kind}", fragment, help, cause=f"`{text}` is {kind}")

    def _counts_of(self, actual: Type, text: str) -> list[str]:
        """The game's own numbers that are asked of one thing of this type, with the text filled in."""
        own = (phrase for phrase in self._vocabulary.values.phrases if len(phrase.slots) == 1 and not phrase.standard)
        return [
            f"`{' '.join(text if part in phrase.slots else str(part) for part in phrase.parts)}`"
            for phrase in own
            if conversion(actual, phrase.slots[0].type) and phrase not in self._vocabulary.pending
            if (type := self._vocabulary.type_of(phrase)) and type.kind in (Kind.NUMBER, Kind.COUNTER)
        ]

    def _branch(self, branch: Branch, wanted: Type, scope: Scope, tail: Branch | None) -> NoReturn:
        parts = branches(branch)
        if branch.data == "where":
            self.value(parts[0], wanted, scope, parts[1])
        if branch.data == "group" and not tail:
            self.value(parts[0], wanted, scope)
        if branch.data == "conditional":
            self._require(parts.pop(0), t.FLAG, scope)
        if branch.data in ("group", "list", "conditional"):
            self._nothing_to_filter(branch, scope, tail)
            for part in parts:
                if not self._matcher.readings(part, scope):
                    self.value(part, wanted.inner if wanted.kind is Kind.LIST else wanted, scope)
            self._unlike(parts, scope, branch)
        name = operator(branch)
        tails = [*[None] * (len(parts) - 1), tail]
        loose = name in ("+", "-", "=") or (name == "and" and wanted.kind is Kind.COST)
        for part, trailing in zip(parts, tails, strict=True):
            if not self._matcher.readings(part, scope, trailing):
                guess = wanted if wanted.kind is not Kind.FLAG else t.ANY
                self.value(part, guess if loose else operand_type(name), scope, trailing)
        if name != "=":
            for part, trailing in zip(parts, tails, strict=True):
                self._require(part, t.COST if wanted.kind is Kind.COST else operand_type(name), scope, trailing)
        self._unlike(parts, scope, branch)

    def _require(self, fragment: Fragment, wanted: Type, scope: Scope, tail: Branch | None = None) -> None:
        if not self._matcher.best(fragment, wanted, scope, tail):
            self.value(fragment, wanted, scope, tail)

    def _unlike(self, parts: Iterable[Fragment], scope: Scope, whole: Fragment) -> NoReturn:
        kinds = [
            f"`{self._text(part)}` is {with_article(settled(found[0].value.type))}"
            for part in parts
            if (found := self._matcher.readings(part, scope))
        ]
        self._fail("wrong-type", "these values cannot go together", whole, ", and ".join(kinds[:3]))

    def _nothing_to_filter(self, fragment: Fragment, scope: Scope, tail: Branch | None) -> None:
        if tail and (found := self._matcher.readings(fragment, scope)):
            message = (
                f"`where` filters a list, and `{self._text(fragment)}` is {with_article(settled(found[0].value.type))}"
            )
            self._fail("wrong-type", message, fragment, "put the list and its `where` in brackets")

    def _run(self, run: Run, wanted: Type, scope: Scope, tail: Branch | None) -> NoReturn:
        spoken = words(run)
        if spoken == ("that", "many") and isinstance(scope.previous, Phrase):
            help = f"end the text of `{scope.previous}` with `result is ...`"
            self._fail("no-result", f"`{scope.previous}` does not say how many", run, help)
        if spoken in _PRONOUNS and not tail:
            self._fail("unknown-name", f"`{self._text(run)}` stands for nothing here", run, _PRONOUNS[spoken])
        if len(run) == 1 and run[0].kind == "number" and not tail:
            self._fail("too-large", "this number is too large", run, "numbers have at most 64 bits")
        if tail and len(run) > 2 and spoken[1] == "in" and not self._matcher.readings(run[2:], scope):
            self.value(run[2:], t.list_of(t.ANY), scope)
        ways = [*self._ways(run, self._vocabulary.values), *self._matcher.possessed(run)]
        with self._or_respelt(run, self._vocabulary.values, "value", wanted, scope):
            self._slots([way for way in ways if forms(way[0].parts) or wanted.kind is Kind.COST], run, scope, tail)
        self._nothing_to_filter(run, scope, tail)
        self._unknown(run, self._vocabulary.values, _noun(wanted), wanted, scope)

    def _ways(self, run: Run, lexicon: Lexicon) -> list[tuple[Phrase, tuple[Run, ...]]]:
        return [(phrase, way.slots) for phrase in lexicon.candidates(words(run)) for way in alignments(phrase, run)]

    def _slots(
        self,
        ways: list[tuple[Phrase, tuple[Run, ...]]],
        run: Run,
        scope: Scope,
        tail: Branch | None,
        verb: bool = False,
    ) -> None:
        """If some phrase has the right fixed words, raises the mistake in a slot of the nearest such phrase."""
        if not ways:
            return
        faults = [(phrase, slots, self._faults(phrase, slots, scope, tail, verb)) for phrase, slots in ways]
        phrase, slots, wrong = min(faults, key=lambda way: self._distance(way[0], way[2]))
        if wrong:
            self.value(*wrong[0])
        if phrase in self._vocabulary.pending:
            help = "work it out from other values, or use a phrase with a loop"
            self._fail("circular-value", f"`{phrase}` is defined by itself", run, help)
        if not verb and self._vocabulary.type_of(phrase) is None:
            raise AlreadyReported
        if phrase.meaning == Primitive("=") and not verb:
            self._flag_after_is(slots, run, scope)
        if len(slots) > 1 and any(is_generic(slot.type) for slot in phrase.slots):
            self._unlike(slots, scope, run)

    def _flag_after_is(self, slots: tuple[Run, ...], run: Run, scope: Scope) -> None:
        """`it is chosen` is how one would say that a flag is set."""
        holder, flag = map(self._text, slots)
        of = RunItem("word", "of", slots[1][-1].start, slots[1][-1].end)
        if fit(self._matcher.readings((*slots[1], of, *slots[0]), scope), t.FLAG):
            help = f"write `{'not ' * ('not' in words(run))}{flag} of {holder}`"
            self._fail("wrong-type", f"`{flag}` is a flag, which `is` does not test", run, help)

    def _faults(
        self, phrase: Phrase, slots: tuple[Run, ...], scope: Scope, tail: Branch | None, verb: bool
    ) -> list[tuple[Run, Type, Scope, Branch | None]]:
        wrong, outer = [], scope
        for index, (run, slot) in enumerate(zip(slots, phrase.slots, strict=True), 1):
            trailing, wanted = tail if index == len(slots) else None, slot.type
            scope = outer
            if phrase.keyed and phrase.keyed[0] == index - 1:
                sources = self._matcher.collections(slots[phrase.keyed[1]], scope)
                if not sources:
                    continue
                scope = scope.bind(new_name("it", sources[0].value.type.inner))
            found = self._matcher.readings(run, scope, trailing)
            if wanted.kind is Kind.LIST and is_generic(wanted):
                fits = any(is_collection(reading.value.type) for reading in found)
            elif wanted.kind is Kind.VARIABLE:
                fits = any(reading.value.type.kind is Kind.VARIABLE for reading in found)
            else:
                fits = bool(fit(found, wanted, verb or phrase.spreads))
            if wanted.kind is Kind.ANY and index == 2 and (other := self._matcher.readings(slots[0], scope)):
                wanted = self._widened(settled(other[0].value.type))
            if not fits and run[0].kind != "binder":
                wrong.append((run, wanted, scope, trailing))
        return wrong

    def _widened(self, type: Type) -> Type:
        return t.design_of(type) if type.kind is Kind.PIECE else type

    def _distance(self, phrase: Phrase, wrong: list[tuple[Run, Type, Scope, Branch | None]]) -> tuple[int, ...]:
        unreadable = sum(not self._matcher.readings(run, scope, tail) for run, _, scope, tail in wrong)
        return len(wrong), unreadable, sum(len(run) for run, *_ in wrong), phrase.standard

    def _names_of(self, wanted: Type) -> list[str]:
        wanted = wanted.inner if wanted.kind is Kind.LIST and wanted.inner.kind is Kind.SYMBOL else wanted
        if is_generic(wanted) or wanted.kind in (Kind.NUMBER, Kind.FLAG, Kind.PIECE):
            return []
        values = (phrase for phrase in self._vocabulary.values.phrases if not phrase.slots and not phrase.printed_on)
        named = (phrase for phrase in values if not phrase.standard or Kind.PLAYER in (wanted.kind, wanted.inner.kind))
        fitting = (phrase for phrase in named if phrase.type and conversion(phrase.type, wanted))
        return list(dict.fromkeys(str(phrase) for phrase in fitting if phrase.type != t.NO_TYPE))

    def _reads(self, run: Run, lexicon: Lexicon, wanted: Type | None, scope: Scope) -> bool:
        if wanted and is_generic(wanted):
            return bool(self._matcher.readings(run, scope))
        if wanted:
            return bool(fit(self._matcher.readings(run, scope), wanted, spread=True))
        return any(not self._faults(phrase, slots, scope, None, True) for phrase, slots in self._ways(run, lexicon))

    def _known(self, lexicon: Lexicon, scope: Scope) -> set[str]:
        named = (word for name in scope.names for word in name.split())
        return {*lexicon.words, *self._vocabulary.values.words, *named, *_ALWAYS_KNOWN}

    def _misspelt(self, run: Run, correction: Correction, noun: str, wanted: Type | None) -> NoReturn:
        text = self._text(run)
        message = f"no {noun} named `{text}`" if len(run) == 1 else f"no {'value' if wanted else noun} reads `{text}`"
        code = "unknown-name" if wanted else "unknown-phrase"
        raise _Misspelt(
            code, message, span_of((correction.at,), self._rule_text), correction.help, cause=correction.at.word
        )

    @contextmanager
    def _or_respelt(self, run: Run, lexicon: Lexicon, noun: str, wanted: Type | None, scope: Scope) -> Iterator[None]:
        """A misspelt word of one phrase can make it look like another phrase with a bad slot."""
        try:
            yield
        except _Misspelt:
            raise
        except Mistake:
            known = self._known(lexicon, scope)
            for correction in respellings(run, _unknown_words(run, known), known, 0.7):
                if self._reads(correction.run, lexicon, wanted and t.ANY, scope):
                    self._misspelt(run, correction, noun, wanted)
            raise

    def _unknown(self, run: Run, lexicon: Lexicon, noun: str, wanted: Type | None, scope: Scope) -> NoReturn:
        vocabulary, text, known = self._vocabulary, self._text(run), self._known(lexicon, scope)
        unknown, lost = _unknown_words(run, known), {word for name in vocabulary.lost for word in name.split()}
        if vocabulary.is_lost(words(run)) or any(item.word in lost for item in unknown):
            raise AlreadyReported
        names = self._names_of(wanted) if wanted else []
        cause = _missing_words(run, unknown, None if wanted else lexicon)
        if close := nearest(text, names, 1, 0.7):
            message, span = f"no {noun} named `{text}`", span_of(run, self._rule_text)
            raise _Misspelt("unknown-name", message, span, f"did you mean `{close[0]}`?", cause or message)
        if wanted and self._reads(run, vocabulary.verbs, None, scope):
            help = "separate it from what comes before with `, then` or a colon"
            self._fail("misplaced", f"`{text}` is an effect, but {with_article(wanted)} is needed", run, help)
        for correction in respellings(run, unknown or list(run), known, 0.7):
            if self._reads(correction.run, lexicon, wanted, scope):
                self._misspelt(run, correction, noun, wanted)
        code, verb = "unknown-name" if wanted else "unknown-phrase", "named" if len(run) == 1 else "reads"
        message = f"no {'value' if wanted and len(run) > 1 else noun} {verb} `{text}`"
        cause = cause or (message if wanted else "")
        if wanted and words(run)[1:2] == ("in",) and run[2:] and self._matcher.collections(run[2:], scope):
            help = f"write only `{self._text(run[2:])}`; before a `where`, put a list with `+` or `-` in brackets"
            self._fail(code, f"`{self._text(run[:2])}` names the members of a list only for a `where`", run[:2], help)
        for correction in rewordings(run) if len(run) <= _LONGEST_REWORDED else ():
            if self._reads(correction.run, lexicon, wanted, scope):
                self._fail(code, message, (correction.at,), correction.help, cause)
        for correction in respellings(run, unknown, known, 0.7 if wanted else 0.6):
            if self._matcher.readings(correction.run, scope) if wanted else self._ways(correction.run, lexicon):
                self._misspelt(run, correction, noun, wanted)
        self._fail(code, message, run, self._nearest_phrases(run, lexicon, wanted, names), cause)

    def _nearest_phrases(self, run: Run, lexicon: Lexicon, wanted: Type | None, names: list[str]) -> str:
        text, first = self._text(run), run[0].word
        alike = [str(phrase) for phrase in lexicon.phrases if plain(phrase.name).split()[:1] == [first]]
        close = nearest(text, alike if first not in ("a", "each") else (), 3, 0)
        close = close or nearest(text, [*map(str, lexicon.phrases), *names], 3, 0.7)
        if close := close or nearest(first, () if wanted else sorted(OPENERS - {first, "else"}), 1, 0.7):
            return f"did you mean {' or '.join(f'`{pattern}`' for pattern in close)}?"
        if names := names if wanted else [str(phrase) for phrase in lexicon.phrases if not phrase.standard]:
            return f"choose from {quoted(names)}"
        return "check the spelling, or declare it" + ("" if wanted else " under `phrases`")


def _unknown_words(run: Run, known: set[str]) -> list[RunItem]:
    return [item for item in run if item.kind in ("word", "quoted") and item.word not in known]


def _missing_words(run: Run, unknown: list[RunItem], verbs: Lexicon | None) -> str:
    """The words that all uses of one undeclared name share, so that they are reported as one mistake."""
    if verbs and not any(plain(phrase.name).split()[:1] == [run[0].word] for phrase in verbs.phrases):
        return run[0].word
    named = unknown or (run if verbs else takewhile(lambda item: item.word != "of", run))
    return " ".join(item.word for item in named if item.kind != "number")


def _noun(type: Type) -> str:
    if is_generic(type) or type.kind is Kind.LIST:
        return "value" if is_generic(type) or type.inner.kind is not Kind.SYMBOL else str(type.inner)
    return "ability" if type.kind is Kind.ABILITY_NAME else str(type)


def with_article(type: Type) -> str:
    if type.kind is Kind.NOTHING:
        return "nothing"
    name = (type.kind.value if type.item else "value") if is_generic(type) else str(type)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def ambiguity(first: e.Node, second: e.Node) -> Mistake:
    """The mistake of words that have two equally good readings."""
    for one, other in zip(e.walk(first), e.walk(second), strict=False):
        named = (e.Read, e.Do, e.Event)
        if isinstance(one, named) and isinstance(other, named) and one.phrase != other.phrase:
            both = " or ".join(_describe(node.phrase) for node in (one, other))
            help = "add brackets, or rename one of them"
            if isinstance(one, e.Event):
                help = "write its slots with their types, as they are declared"
            elif not (one.args or other.args):
                help = "rename one of them, or use it where only one of the two types fits"
            return Mistake("ambiguous", f"this could be {both}", first.span, help)
    return Mistake("ambiguous", "this can be read in two ways", first.span, "add brackets to say which")


def _describe(phrase: Phrase) -> str:
    if phrase.standard:
        return f"the standard `{phrase}`"
    kind = f"the {phrase.type} " if phrase.type and not phrase.slots else ""
    return f"{kind}`{phrase}`" + ("" if phrase.span.file.startswith("<") else f" ({phrase.span})")
