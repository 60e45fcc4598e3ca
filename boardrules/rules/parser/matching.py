"""Finds every reading of a value. Nothing here reports mistakes: words with no reading give none."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import joined, overlap, settled
from boardrules.effects.phrases import Keyed, Phrase, Primitive, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.parser.patterns import Fragment, Run, RunItem, alignments, has_operators, read_run, span_of, words
from boardrules.rules.parser.readings import (
    STANDARD_COST,
    Reading,
    combine,
    common,
    convert,
    counted_types,
    distinct,
    fit,
    is_collection,
    is_generic,
    member_types,
    substitute,
    unify,
)
from boardrules.rules.parser.syntax import Branch, Mistake, RuleText, branches, extent, tokens
from boardrules.rules.parser.vocabulary import Scope, Vocabulary, new_name, singular

_MOST_WORK = 5000
"""Nested `where` and `with most` can be read in exponentially many ways."""

_OUTER_PLACE_COST = 50
_SQUARE = re.compile("([a-z])([0-9]{1,4})")
_IN_GRID = Primitive("slot in grid")
_OF_THEIR_FIRST = (Primitive("touching"), Primitive("part towards"), Primitive("joined by"))
"""Those that give slots of the zone of their first argument, and not of their last."""

LARGEST = 2**63 - 1
POSSESSIVES = {"its": "it", "your": "you"}
THIS = (("this",), ("this", "card"), ("this", "piece"), ("this", "slot"))


class Matcher:
    """Finds readings. `tail` is the condition of a `where` whose list has not been found yet."""

    def __init__(self, rule_text: RuleText, vocabulary: Vocabulary) -> None:
        self.rule_text = rule_text
        self.vocabulary = vocabulary
        self._shapes: dict[Run | int, tuple[Fragment, Fragment]] = {}
        self._known: dict[tuple[Run | int, Scope, int], list[Reading]] = {}
        self._sums: dict[int, Run] = {}
        self._work = 0

    def shape(self, fragment: Fragment) -> Fragment:
        """A plain run of words, or else the branch of the grammar that the words make."""
        key = fragment if isinstance(fragment, tuple) else id(fragment)
        if key not in self._shapes:
            shaped = fragment
            if isinstance(shaped, tuple) and has_operators(shaped):
                shaped = self.rule_text.expression(shaped[0].start, shaped[-1].end)
            if not isinstance(shaped, tuple) and shaped.data == "run":
                shaped = read_run(shaped, self.rule_text)
            if isinstance(shaped, tuple) and len(shaped) == 1 and shaped[0].branch:
                shaped = shaped[0].branch
            # Holding the fragment keeps its id from being reused.
            self._shapes[key] = (fragment, shaped)
        return self._shapes[key][1]

    def readings(self, fragment: Fragment, scope: Scope, tail: Branch | None = None) -> list[Reading]:
        try:
            shaped = self.shape(fragment)
        except Mistake:
            return []
        key = (shaped if isinstance(shaped, tuple) else id(shaped), scope, id(tail))
        if key not in self._known:
            self._spend(shaped)
            found = list(self._filters(shaped, scope, tail)) if tail else []
            if not found or self._is_one_place(shaped, scope):
                inner = list(self._read_through(shaped, scope, tail))
                found = [*inner, *(evolve(outer, cost=outer.cost + _OUTER_PLACE_COST * bool(inner)) for outer in found)]
            if not found and not tail and isinstance(shaped, tuple):
                found = [*self._of_a_type(shaped, scope), *self._square(shaped, scope), *self._part(shaped, scope)]
            self._known[key] = distinct(found)
        return self._known[key]

    def _read_through(self, shaped: Fragment, scope: Scope, tail: Branch | None) -> Iterator[Reading]:
        return self._run(shaped, scope, tail) if isinstance(shaped, tuple) else self._branch(shaped, scope, tail)

    def _is_one_place(self, fragment: Fragment, scope: Scope) -> bool:
        """In `slot of first of LIST where ...` the slot could be read as a list too, but that is not meant."""
        several_words = isinstance(fragment, tuple) and len(fragment) > 1
        return several_words and all(
            reading.value.type.kind is not Kind.LIST for reading in self.readings(fragment, scope)
        )

    def start(self) -> None:
        """Begins a new value, verb or event, which has its own allowance of work."""
        self._work = 0

    def _spend(self, fragment: Fragment) -> None:
        self._work += 1
        if self._work > _MOST_WORK:
            help = "add brackets, or give a part of it a name, as a value"
            raise Mistake("too-complex", "this can be read in too many ways", span_of(fragment, self.rule_text), help)

    def best(self, fragment: Fragment, wanted: Type, scope: Scope, tail: Branch | None = None) -> Reading | None:
        return fit(self.readings(fragment, scope, tail), wanted)

    def collections(
        self, fragment: Fragment, scope: Scope, name: str = "", tail: Branch | None = None
    ) -> list[Reading]:
        """Readings as a list. A name for its members that is also a type's name says which list is meant."""
        found = [
            listed
            for reading in self.readings(fragment, scope, tail)
            for item in member_types(reading.value.type, self.vocabulary.slotted)
            if (listed := convert(reading, t.list_of(item)))
        ]
        named = self.vocabulary.types.get(name)
        meant = [reading for reading in found if named and reading.value.type.inner.kind is named.kind]
        if named and named.members:
            meant = [narrowed for reading in meant if (narrowed := convert(reading, t.list_of(named)))]
        return meant or found

    def sources(self, fragment: Fragment, scope: Scope) -> Iterator[tuple[e.Name, Reading]]:
        """What a `where` after these words might filter, and the name of its members."""
        if named := self._named_list(fragment):
            name, listed = named
            for source in self.collections(listed, scope, name):
                yield new_name(name, source.value.type.inner), source
        for source in self.collections(fragment, scope, scope.subject or ""):
            yield new_name("it", source.value.type.inner), source

    def _named_list(self, fragment: Fragment) -> tuple[str, Fragment] | None:
        """The name and the list in `card in hand`. In a sum, the grammar leaves the name with the first term."""
        first = fragment
        while not isinstance(first, tuple) and first.data == "arithmetic":
            first = self.shape(branches(first)[0])
        if not (isinstance(first, tuple) and len(first) > 2 and first[0].kind == "word" and first[1].word == "in"):
            return None
        if isinstance(fragment, tuple):
            return first[0].word, first[2:]
        if id(fragment) not in self._sums:
            self._sums[id(fragment)] = (RunItem("operator", "+", first[2].start, extent(fragment)[1]),)
        return first[0].word, self._sums[id(fragment)]

    def _of_a_type(self, run: Run, scope: Scope) -> Iterator[Reading]:
        """`card in hand`, or `spells in hand`, is the members that are of that type."""
        if len(run) < 3 or run[1].word != "in" or run[0].word in scope.names:
            return
        types, name = self.vocabulary.types, run[0].word
        type_name = name if name in types else singular(name)
        for source in self.collections(run[2:], scope, type_name) if type_name in types else ():
            type, span = source.value.type, span_of(run, self.rule_text)
            if type.inner.kind is types[type_name].kind and overlap(type.inner, types[type_name]):
                always = e.Number(1, type=t.FLAG)
                value = e.Filter(new_name(name, type.inner), source.value, always, type=type, span=span)
                yield combine(value, [source], STANDARD_COST)

    def _square(self, run: Run, scope: Scope) -> Iterator[Reading]:
        """`board b2` is `slot 2 by 2 of board`."""
        for at, item in enumerate(run[1:], 1):
            if not (square := _SQUARE.fullmatch(item.word)):
                continue
            zone = self.best((*run[:at], *run[at + 1 :]), t.ZONE, scope)
            if zone and zone.value.type.members & self.vocabulary.grids:
                (phrase,) = (known for known in self.vocabulary.values.phrases if known.meaning == _IN_GRID)
                column, row = (e.Number(n, type=t.NUMBER) for n in (ord(square[1]) - ord("a") + 1, int(square[2])))
                type, span = _with_narrowed_type(t.SLOT, phrase, [zone]), span_of(run, self.rule_text)
                yield combine(e.Read(phrase, (column, row, zone.value), type=type, span=span), [zone], STANDARD_COST)

    def _part(self, run: Run, scope: Scope) -> Iterator[Reading]:
        """`lanes b2 east` is `lanes to the east of island b2`."""
        for at in range(1, len(run) - 1) if self.vocabulary.parts else ():
            grid, (cell, direction, *whose) = self.vocabulary.parts.get(" ".join(words(run[:at]))), run[at:]
            if grid and _SQUARE.fullmatch(cell.word):
                to, the, *of_grid = (evolve(cell, word=word) for word in f"to the of {grid}".split())
                yield from self._run((*run[:at], *whose, to, the, direction, *of_grid, cell, *whose), scope, None)

    def _filters(self, fragment: Fragment, scope: Scope, tail: Branch) -> Iterator[Reading]:
        for name, source in self.sources(fragment, scope):
            if test := self.best(tail, t.FLAG, scope.testing(name)):
                value = e.Filter(name, source.value, test.value, type=source.value.type, span=source.value.span)
                yield combine(value, [source, test])

    def _branch(self, branch: Branch, scope: Scope, tail: Branch | None) -> Iterator[Reading]:
        parts, span = branches(branch), self.rule_text.span(branch)
        if branch.data == "where":
            yield from self.readings(parts[0], scope, parts[1])
        elif branch.data not in ("group", "list", "conditional"):
            yield from self._operation(branch, scope, tail)
        elif tail:
            return
        elif branch.data == "group":
            for inner in self.readings(parts[0], scope):
                yield combine(e.Group(inner.value, type=inner.value.type, span=span), [inner])
        elif branch.data == "list" and not parts:
            yield Reading(e.Listing((), type=t.list_of(t.NO_TYPE), span=span))
        elif branch.data == "list":
            for type, items in self._alike(parts, scope):
                yield combine(e.Listing(values(items), type=t.list_of(type), span=span), items)
        elif test := self.best(parts[0], t.FLAG, scope):
            for type, (then, otherwise) in self._alike(parts[1:], scope):
                value = e.Conditional(test.value, then.value, otherwise.value, type=type, span=span)
                yield combine(value, [test, then, otherwise])

    def _alike(self, parts: Sequence[Branch], scope: Scope) -> Iterator[tuple[Type, list[Reading]]]:
        readings = [self.readings(part, scope) for part in parts]
        for type in common(readings):
            if fitted := _fit_all(readings, [type] * len(parts)):
                yield type, fitted

    def _operation(self, branch: Branch, scope: Scope, tail: Branch | None) -> Iterator[Reading]:
        *first, last = branches(branch)
        operands = [*(self.readings(part, scope) for part in first), self.readings(last, scope, tail)]
        name = operator(branch)
        for wanted, result in self._signatures(name, operands):
            if fitted := _fit_all(operands, wanted):
                yield combine(e.Operation(name, values(fitted), type=result, span=self.rule_text.span(branch)), fitted)

    def _signatures(self, name: str, operands: list[list[Reading]]) -> Iterator[tuple[Sequence[Type], Type]]:
        plain = operand_type(name)
        yield [plain] * len(operands), t.FLAG if name in ("<", ">", "<=", ">=", "=") else plain
        if len(operands) < 2:
            return
        types = [[reading.value.type for reading in readings] for readings in operands]
        if name in ("+", "and"):
            yield (t.COST, t.COST), t.COST
        if name == "per":
            for reading in operands[1]:
                for unit in islice(counted_types(reading.value, self.vocabulary.slotted), 1):
                    yield (t.NUMBER, t.list_of(unit)), t.NUMBER
        for left, right in product(*types):
            if name == "=" and (both := joined(settled(left), settled(right))):
                if overlap(settled(left), settled(right)):
                    yield (both, both), t.FLAG
            elif name in ("+", "-") and (is_collection(left) or is_collection(right)):
                for pair in product(self._members(left), self._members(right)):
                    if item := joined(*pair):
                        yield [t.list_of(item)] * 2, t.list_of(item)

    def _members(self, type: Type) -> list[Type]:
        found = list(member_types(type, self.vocabulary.slotted))
        return [*found, type] if type.kind is Kind.SLOT else found or [settled(type)]

    def _run(self, run: Run, scope: Scope, tail: Branch | None) -> Iterator[Reading]:
        if not tail:
            yield from self._names(run, scope)
        spoken = words(run)
        if len(run) == 1 and run[0].kind == "quoted":
            for phrase in self.vocabulary.values.named(spoken[0][1:-1].split()):
                yield from self._read(phrase, (), False, run, scope, tail)
        for phrase in self.vocabulary.values.possible(spoken):
            for alignment in alignments(phrase, run):
                yield from self._read(phrase, alignment.slots, alignment.negated, run, scope, tail)
        if not tail:
            for phrase, slots in self.possessed(run):
                yield from self._read(phrase, slots, False, run, scope, None)

    def possessed(self, run: Run) -> Iterator[tuple[Phrase, tuple[Run, ...]]]:
        """`its cost` as `cost of it`, and `your hand` as `hand of you`."""
        if len(run) > 1 and run[0].word in POSSESSIVES:
            owner = RunItem("word", POSSESSIVES[run[0].word], run[0].start, run[0].end)
            turned = (*run[1:], evolve(owner, word="of"), owner)
            for phrase in self.vocabulary.values.possible(words(turned)):
                if phrase.parts[-2:-1] == (Word(("of",)),):
                    found = (way for way in alignments(phrase, turned) if way.slots[-1:] == ((owner,),))
                    yield from ((phrase, way.slots) for way in found if not way.negated)

    def _names(self, run: Run, scope: Scope) -> Iterator[Reading]:
        spoken, span = words(run), partial(span_of, run, self.rule_text)
        if len(run) == 1 and run[0].kind == "number":
            if len(spoken[0]) < 20 and int(spoken[0]) <= LARGEST:
                yield Reading(e.Number(int(spoken[0]), type=t.NUMBER, span=span()))
        elif name := scope.names.get(" ".join(spoken)):
            yield Reading(evolve(name, span=span()))
        elif spoken == ("you",):
            yield Reading(e.Pronoun("you", type=t.PLAYER, span=span()))
        elif spoken in THIS and scope.this:
            yield Reading(e.Pronoun("this", " ".join(spoken), type=scope.this, span=span()))
        elif spoken == ("that", "player") and scope.in_hook:
            yield Reading(e.Pronoun("that player", type=t.PLAYER, span=span()))
        elif spoken == ("that", "many") and (scope.previous is True or (scope.previous and scope.previous.type)):
            yield Reading(e.Pronoun("that many", type=t.NUMBER, span=span()))

    def _read(
        self,
        phrase: Phrase,
        slots: tuple[Run, ...],
        negated: bool,
        run: Run,
        scope: Scope,
        tail: Branch | None,
    ) -> Iterator[Reading]:
        if tail and isinstance(phrase.parts[-1], Word):
            return
        holder, this = phrase.printed_on, scope.this
        if holder and not (this and this.kind is holder.kind and overlap(this, holder)):
            return
        for actual, args in self.arguments(phrase, slots, scope, tail):
            type = self.vocabulary.type_of(phrase)
            if type is None or (negated and type.kind is not Kind.FLAG):
                return
            type = _with_narrowed_type(substitute(type, actual), phrase, args)
            if args and isinstance(args[-1].value, e.Spread) and type.kind is not Kind.LIST:
                type = t.list_of(type)
            value = e.Read(phrase, values(args), negated, type=type, span=span_of(run, self.rule_text))
            yield combine(value, args, cost_of(phrase))

    def arguments(
        self,
        phrase: Phrase,
        slots: tuple[Run, ...],
        scope: Scope,
        tail: Branch | None = None,
        verb: bool = False,
    ) -> Iterator[tuple[Type, list[Reading]]]:
        """Each way to fill a phrase's slots, with the type that `any` then stands for."""
        if isinstance(phrase.meaning, Keyed):
            yield from self._keyed(phrase, slots, scope, tail)
            return
        readings = []
        for index, slot in enumerate(slots, 1):
            readings.append(self.readings(slot, scope, tail if index == len(slots) else None))
            if not readings[-1]:
                return
        wanted = [slot.type for slot in phrase.slots]
        generic = [pair for pair in zip(wanted, readings, strict=True) if is_generic(pair[0])]
        for actual in dict.fromkeys(unify(generic, self.vocabulary.slotted)) if generic else (t.ANY,):
            fitted = [
                fit(found, substitute(type, actual), verb or (phrase.spreads and index == len(slots)))
                for index, (found, type) in enumerate(zip(readings, wanted, strict=True), 1)
            ]
            if all(fitted):
                yield actual, [found for found in fitted if found]

    def _keyed(
        self, phrase: Phrase, slots: tuple[Run, ...], scope: Scope, tail: Branch | None
    ) -> Iterator[tuple[Type, list[Reading]]]:
        assert phrase.keyed
        (key_at, list_at), tails = phrase.keyed, [*[None] * (len(slots) - 1), tail]
        of_groups = phrase.slots[list_at].type.inner.is_group
        for source in self.collections(slots[list_at], scope, tail=tails[list_at]):
            it = new_name("it", source.value.type.inner)
            key = self.best(slots[key_at], phrase.slots[key_at].type, scope.bind(it), tails[key_at])
            if not key or (of_groups and it.type.kind is not Kind.LIST) or key.value.type.kind is Kind.LIST:
                continue
            actual, type = it.type.inner if of_groups else it.type, key.value.type
            type = type if is_generic(phrase.slots[key_at].type) else phrase.slots[key_at].type
            found = {key_at: combine(e.Key(it, key.value, type=type, span=key.value.span), [key]), list_at: source}
            args = [
                found.get(at) or self.best(run, substitute(slot.type, actual), scope)
                for at, (run, slot) in enumerate(zip(slots, phrase.slots, strict=True))
            ]
            if all(args):
                yield actual, [arg for arg in args if arg]


def _with_narrowed_type(type: Type, phrase: Phrase, args: list[Reading]) -> Type:
    """Narrows a standard value's type by its argument: the top of a deck of cards is a card, not any piece."""
    about = 0 if phrase.meaning in _OF_THEIR_FIRST else -1
    given = args[about].value.type if args and phrase.standard and isinstance(phrase.meaning, Primitive) else None
    if given and type.kind is Kind.LIST:
        return evolve(type, item=_with_narrowed_type(type.inner, phrase, args), name="")
    if given and given.kind in (Kind.ZONE, Kind.SLOT):
        if type == t.PIECE:
            return given.inner
        if type == t.SLOT:
            return given if given.kind is Kind.SLOT else evolve(given, kind=Kind.SLOT, name="")
    return t.design_of(given) if given and given.kind is Kind.PIECE and type == t.DESIGN else type


def cost_of(phrase: Phrase) -> int:
    return STANDARD_COST if phrase.standard else 1


def operator(branch: Branch) -> str:
    return next((token.casefold() for token in tokens(branch)), str(branch.data))


def operand_type(name: str) -> Type:
    return t.FLAG if name in ("and", "or", "not") else t.NUMBER


def values(readings: Sequence[Reading]) -> tuple[e.Value, ...]:
    return tuple(reading.value for reading in readings)


def _fit_all(readings: Sequence[list[Reading]], wanted: Sequence[Type]) -> list[Reading]:
    fitted = [found for pair in zip(readings, wanted, strict=True) if (found := fit(*pair))]
    return fitted if len(fitted) == len(wanted) else []
