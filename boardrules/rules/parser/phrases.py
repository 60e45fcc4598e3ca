"""Resolves the values, verbs and events of one text to typed effect objects, or raises the mistake in them."""

from collections.abc import Iterator
from typing import TypeVar

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import conversion, member, overlap
from boardrules.effects.phrases import Phrase, Primitive, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import quoted
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.diagnosis import Diagnosis, ambiguity, with_article
from boardrules.rules.parser.matching import Matcher, cost_of, values
from boardrules.rules.parser.patterns import Fragment, Run, alignments, span_of, text_of, words
from boardrules.rules.parser.readings import Reading, cheapest, convert, counted_types, fit, is_collection
from boardrules.rules.parser.syntax import Mistake, RuleText
from boardrules.rules.parser.vocabulary import Lexicon, Scope, Vocabulary, new_name

_Node = TypeVar("_Node", bound=e.Node)


class PhraseParser:
    """Picks the best reading of each value, verb and event in one text."""

    def __init__(self, rule_text: RuleText, vocabulary: Vocabulary) -> None:
        self.rule_text = rule_text
        self.vocabulary = vocabulary
        self._matcher = Matcher(rule_text, vocabulary)
        self._diagnosis = Diagnosis(self._matcher)

    def value(self, fragment: Fragment, wanted: Type, scope: Scope) -> e.Value:
        self._matcher.start()
        found = self._matcher.best(fragment, wanted, scope)
        if found and found.tie and wanted.kind is Kind.ANY:
            # Where any type will do, a place or a store is likelier than an enumeration's value of the same name.
            readings = self._matcher.readings(fragment, scope)
            other = fit((reading for reading in readings if reading.value.type.kind is not Kind.SYMBOL), wanted)
            found = other if other and other.cost == found.cost else found
        return _sure(found) if found else self._diagnosis.value(fragment, wanted, scope)

    def fitting(self, fragment: Fragment, wanted: Type, scope: Scope) -> e.Value | None:
        found = self._matcher.best(fragment, wanted, scope)
        return _sure(found) if found else None

    def collection(self, fragment: Fragment, name: str, scope: Scope) -> tuple[e.Name, e.Value]:
        """A list to go through or choose from, and a name for each member."""
        self._matcher.start()
        scope = evolve(scope, subject=name)
        found = cheapest(self._matcher.collections(fragment, scope, name))
        if not found:
            self._diagnosis.value(fragment, t.list_of(t.ANY), scope)
        return new_name(name, found.value.type.inner), _sure(found)

    def repeated_verb(self, run: Run, scope: Scope) -> e.Do | e.Repeat:
        """A verb, which may end in `twice`, `3 times` or `at once`."""
        self._matcher.start()
        if len(run) > 2 and words(run[-2:]) == ("at", "once"):
            try:
                return self.verb(run, scope)
            except Mistake:
                return evolve(self.verb(run[:-2], scope), at_once=True, span=span_of(run, self.rule_text))
        if run[-1].word not in ("twice", "times") or len(run) == 1 or any(self._verbs(run, scope)):
            return self.verb(run, scope)
        span = span_of(run, self.rule_text)
        if run[-1].word == "twice":
            return e.Repeat("times", e.Number(2, type=t.NUMBER, span=span), self.verb(run[:-1], scope), span=span)
        if len(run) == 2:
            return self.verb(run, scope)
        fitting = (at for at in range(len(run) - 2, 0, -1) if self.fitting(run[at:-1], t.NUMBER, scope))
        at = next((at for at in fitting if any(self._verbs(run[:at], scope))), len(run) - 2)
        return e.Repeat("times", self.value(run[at:-1], t.NUMBER, scope), self.verb(run[:at], scope), span=span)

    def verb(self, run: Run, scope: Scope) -> e.Do:
        self._matcher.start()
        found = list(self._verbs(run, scope))
        spoken = words(run)
        if not found and "per" in spoken[1:-1]:
            at = spoken.index("per", 1)
            for cost, do, parts in self._verbs(run[:at], scope):
                if do.phrase.amount is not None:
                    per = self._per(run[at + 1 :], scope)
                    found.append((cost, evolve(do, per=per, span=span_of(run, self.rule_text)), parts))
        if not found:
            self._diagnosis.phrase(run, self.vocabulary.verbs, "effect", scope)
        do = _only_best(found)
        _check_destination(do)
        return do

    def _verbs(self, run: Run, scope: Scope) -> Iterator[tuple[int, e.Do, list[Reading]]]:
        for phrase in self.vocabulary.verbs.candidates(words(run)):
            for way in alignments(phrase, run):
                for _, args in () if way.negated else self._matcher.arguments(phrase, way.slots, scope, verb=True):
                    yield cost_of(phrase), e.Do(phrase, values(args), span=span_of(run, self.rule_text)), args

    def _per(self, run: Run, scope: Scope) -> e.Value:
        if number := self.fitting(run, t.NUMBER, scope):
            return number
        listed = cheapest(
            converted
            for reading in self._matcher.readings(run, scope)
            for item in counted_types(reading.value, self.vocabulary.slotted)
            if (converted := convert(reading, t.list_of(item)))
        )
        return _sure(listed) if listed else self._diagnosis.value(run, t.NUMBER, scope)

    def event(self, run: Run, scope: Scope, lexicon: Lexicon, noun: str = "event") -> e.Event:
        """An event named by its own words, with a binder or a value in each slot, or by its name alone."""
        self._matcher.start()
        span = span_of(run, self.rule_text)
        found: list[tuple[int, e.Event, list[Reading]]] = []
        for phrase in lexicon.candidates(words(run)):
            for way in alignments(phrase, run):
                args = [self._event_argument(*pair, scope) for pair in zip(way.slots, phrase.slots, strict=True)]
                if all(args) and not way.negated:
                    arguments = tuple(arg.value if isinstance(arg, Reading) else arg for arg in args if arg)
                    parts = [arg for arg in args if isinstance(arg, Reading)]
                    vague = sum(map(self._is_vague, arguments, phrase.slots))
                    found.append((cost_of(phrase) + vague, e.Event(phrase, arguments, span=span), parts))
        if not found:
            spoken = " ".join(words(run))
            named = [phrase for phrase in lexicon.candidates(words(run)) if plain(phrase.name) == spoken]
            if not named and lexicon is self.vocabulary.events:
                named = [
                    phrase for phrase in lexicon.phrases if phrase.slots and plain(phrase.name).startswith(f"{spoken} ")
                ]
            found = [(cost_of(phrase), e.Event(phrase, (), span=span), []) for phrase in named]
        if not found and lexicon is self.vocabulary.payments:
            found = list(self._family(run, scope))
        if not found:
            self._mismatched_binder(run, lexicon)
            self._diagnosis.phrase(run, lexicon, noun, scope)
        return _only_best(found)

    def _family(self, run: Run, scope: Scope) -> Iterator[tuple[int, e.Event, list[Reading]]]:
        """`paying chips` is paying any of the counters that are declared as `chips` for each of an enumeration."""
        for reading in self._matcher.readings(run, scope):
            if family_of(reading.value):
                for phrase in self.vocabulary.payments.phrases:
                    if [slot.type for slot in phrase.slots] == [t.COUNTER]:
                        yield 0, e.Event(phrase, (reading.value,), span=span_of(run, self.rule_text)), [reading]

    def _is_vague(self, arg: e.Binder | e.Value, slot: Slot) -> bool:
        """Whether a binder says nothing about which slot it is for."""
        if not isinstance(arg, e.Binder) or ":" in arg.written or self.vocabulary.find_type(arg.written):
            return False
        return arg.name.name != slot.name and f"{arg.name.name} design" != str(slot.type)

    def _event_argument(self, run: Run, slot: Slot, scope: Scope) -> e.Binder | Reading | None:
        if any(item.kind == "binder" for item in run):
            return self._binder(run, slot.type) if len(run) == 1 else None
        found = self._matcher.readings(run, scope)
        loose = t.design_of(slot.type) if slot.type.kind is Kind.PIECE else slot.type
        lists = [reading for reading in found if reading.value.type.kind is Kind.LIST]
        return fit(found, slot.type) or fit(found, loose) or fit(lists, t.list_of(loose))

    def _binder(self, run: Run, actual: Type) -> e.Binder | None:
        written = " ".join(run[0].word[1:-1].split())
        name, colon, type_name = written.partition(":")
        if colon:
            start = run[0].start + run[0].word.index(":") + 1
            self.vocabulary.read_type(self.rule_text.text.part(start, run[0].end - 1))
        asked = self.vocabulary.find_type(type_name if colon else name)
        if asked and asked.kind is Kind.PIECE and actual.kind is Kind.DESIGN:
            asked = t.design_of(asked)
        if asked and not (overlap(asked, actual) and (asked.kind is actual.kind or asked.kind is Kind.SLOT)):
            return None
        narrower = asked and (asked.kind is not actual.kind or (asked.members and asked.members != actual.members))
        bound = new_name(plain(name), asked if asked and narrower else actual)
        return e.Binder(bound, written, span=span_of(run, self.rule_text))

    def _mismatched_binder(self, run: Run, lexicon: Lexicon) -> None:
        alike = [phrase for phrase in lexicon.candidates(words(run)) if any(alignments(phrase, run))]
        for phrase in alike:
            for way in alignments(phrase, run):
                pairs = zip(way.slots, phrase.slots, strict=True)
                if all(part[0].kind == "binder" or self._event_argument(part, slot, Scope()) for part, slot in pairs):
                    message = f"no event has the types of `{text_of(run, self.rule_text)}`"
                    help = f"did you mean {quoted(map(str, alike))}?"
                    raise Mistake("wrong-type", message, span_of(run, self.rule_text), help)


def family_of(value: e.Value) -> Primitive | None:
    """The meaning of a value that is the total of a family of counters."""
    meaning = value.phrase.meaning if isinstance(value, e.Read) else None
    return meaning if isinstance(meaning, Primitive) and meaning.name == "total" else None


def _sure(reading: Reading) -> e.Value:
    if reading.tie:
        raise ambiguity(*reading.tie)
    _check_ranges(reading.value)
    return reading.value


def _check_ranges(value: e.Value) -> None:
    """`1 to n + 1` would join a number to the list, which is never what is meant."""
    for node in e.walk(value):
        if isinstance(node, e.Operation) and node.operator in ("+", "-") and node.type.kind is Kind.LIST:
            parts = [_as_written(operand) for operand in node.operands]
            ranges = [part for part in parts if isinstance(part, e.Read) and part.phrase.meaning == Primitive("range")]
            if ranges and not all(is_collection(part.type) for part in parts):
                help = "put that end in brackets, as in `1 to (limit + 1)`"
                raise Mistake("ambiguous", "an end of a range is a sum only in brackets", node.span, help)


def _only_best(found: list[tuple[int, _Node, list[Reading]]]) -> _Node:
    ranked = sorted(((cost + sum(part.cost for part in parts), index) for index, (cost, _, parts) in enumerate(found)))
    _, best, parts = found[ranked[0][1]]
    for cost, index in ranked[1:]:
        if cost == ranked[0][0] and found[index][1] != best:
            raise ambiguity(best, found[index][1])
    for part in parts:
        _sure(part)
    return best


def _check_destination(do: e.Do) -> None:
    """The standard verbs that end in a zone put the first thing that they name there."""
    phrase: Phrase = do.phrase
    if not phrase.standard or len(do.args) < 2 or phrase.slots[-1].type != t.ZONE:
        return
    moved, *_, destination = (_as_written(arg) for arg in do.args if arg.type.kind is not Kind.NUMBER)
    pieces = member(moved.type) if is_collection(moved.type) else moved.type
    if destination.type.kind in (Kind.ZONE, Kind.SLOT) and pieces.kind in (Kind.PIECE, Kind.DESIGN):
        held = destination.type.inner
        if not conversion(evolve(pieces, kind=Kind.PIECE), held):
            message = f"`{destination}` cannot hold `{moved}`"
            raise Mistake("wrong-type", message, destination.span, f"it holds {with_article(held)}; see its `holds`")


def _as_written(value: e.Value) -> e.Value:
    return _as_written(value.value) if isinstance(value, e.Convert | e.Spread) else value
