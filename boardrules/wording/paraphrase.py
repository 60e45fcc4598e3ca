"""Says an effect in one plain sentence: with things in place of names, amounts worked out, and no nested text."""

import re
from collections.abc import Iterable, Sequence
from typing import assert_never

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase, Slot
from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import ANY_PHASE, GAME, SETTLING, TURN
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.naming import Shown, Words
from boardrules.engine.state.equivalence import ability_parts
from boardrules.rules.checker.wording import Template, phases_in
from boardrules.rules.lowering.source_map import source_map
from boardrules.wording.english import a, third_person, with_s
from boardrules.wording.prices import real_price, shortfall
from boardrules.wording.readings import as_read
from boardrules.wording.scope import Scope, noun

_OPERATORS = {
    ">=": "is at least",
    "<=": "is at most",
    ">": "is more than",
    "<": "is less than",
    "=": "is",
    "+": "plus",
    "-": "less",
    "*": "times",
    "/": "divided by",
}
_STANDARD = {
    "count of": "the number of ",
    "sum of": "the total ",
    "highest of": "the highest ",
    "lowest of": "the lowest ",
    "first of": "the first in ",
    "last of": "the last in ",
    "top of": "the top of ",
    "owner of": "the owner of ",
    "controller of": "the controller of ",
}
_AROUND = {Stage.AFTER: "after ", Stage.BEFORE: "before "}
_ADJUSTMENTS = {
    "add": ("add ", " to "),
    "subtract": ("take ", " off "),
    "multiply by": ("take ", " times "),
    "set to": ("use ", " for "),
    "at least": ("use at least ", " for "),
    "at most": ("use at most ", " for "),
}
_WHOSE = {None: "", "own": "your ", "opponents": "an opponent's ", "anyone": "anyone's "}
_DEEPEST = 3
"""Abilities that use abilities are followed no further."""


def joined(parts: Iterable[Words], joint: str) -> Words:
    return tuple(word for part in parts if part for word in (joint, *part))[1:]


def bare(value: e.Value) -> e.Value:
    return bare(value.value) if isinstance(value, e.Group | e.Convert | e.Spread | e.Key) else value


def verb_of(body: e.Effect | None, name: e.Name) -> e.Do | None:
    """The verb that a block starts with, if it is given a name itself."""
    first = next(iter(e.steps(body)), None) if body else None
    return first if isinstance(first, e.Do) and name in map(bare, first.args) else None


class Paraphraser:
    """Words the effects of one scope. Values are worked out only until the first step that could change them."""

    def __init__(self, scope: Scope, depth: int = 0, current: bool = True) -> None:
        self._scope, self._depth, self._current = scope, depth, current
        self._unbound: dict[int, tuple[Words, Words]] = {}
        """For each name that has no value yet, its words at the next mention and at those after it."""

    def introduce(self, name: e.Name, first: Words, later: Words = ()) -> None:
        self._unbound[name.serial] = (first, later or (f"that {noun(name.type)}",))

    def effect(self, effect: e.Effect | None) -> Words:
        match effect:
            case None | e.Result():
                return ()
            case e.Do():
                words, self._current = self._do(effect), False
                return words
            case e.Sequence():
                return joined(map(self.effect, effect.steps), ", then ")
            case e.Let():
                words = self.value(effect.value)
                self.introduce(effect.name, words, words)
                return ()
            case e.If():
                test = self.value(effect.test, work_out=False)
                return self._or_else((*(self.effect(effect.body) or ("do nothing",)), " if ", *test), effect.otherwise)
            case e.Repeat():
                count = self.value(effect.value, work_out=effect.mode == "times")
                self._current = False
                times = (" ", *count, " times") if effect.mode == "times" else (f" {effect.mode} ", *count)
                return (*self.effect(effect.body), *times)
            case e.ForEach():
                return self._for_each(effect)
            case e.As():
                who, self._current = self.value(effect.players), False
                return ("have ", *who, " ", *self._as_another(effect.body))
            case e.Secretly():
                return (*self.effect(effect.body), " in secret")
            case e.Choose():
                return self._or_else(self._choose(effect), effect.otherwise)
            case e.Labelled():
                return (effect.label,)
            case e.Either():
                return joined(map(self._branch, effect.options), " or ")
            case e.May():
                return self._or_else((*self._branch(effect.body), " if you wish"), effect.otherwise)
            case e.Pay():
                return self._or_else(self._pay(effect), effect.otherwise)
            case e.Stop():
                return (f"end {'your' if effect.own else 'the'} {effect.event.name}",)
            case e.Adjust():
                return (f"{effect.adjustment} ", *self.value(effect.value))
            case e.Hook():
                return self._hook(effect)
            case e.Until():
                when = "the end of " * effect.at_end + ("your " if effect.own else "the ") + "next " * effect.next
                return (f"until {when}{effect.event.name}, ", *self.effect(effect.body))
            case e.Ability():
                return self.effect(effect.body)
            case _:
                assert_never(effect)

    def _pay(self, pay: e.Pay) -> Words:
        paid = self._known(pay.cost) if self._current else None
        cost = real_price(self._scope, paid) if paid else self.value(pay.cost)
        less = self.shortfall(pay.body, paid) if paid and isinstance(pay.body, e.Do) else ()
        self._current = False
        return joined((("pay ", *cost), (*self.effect(pay.body), *less)), " to ")

    def shortfall(self, do: e.Do, paid: Shown | None = None) -> Words:
        is_known = self._current and self._scope.speaker.addressed and all(map(self._known, do.args))
        return shortfall(self._scope, do, paid) if is_known else ()

    def _branch(self, effect: e.Effect) -> Words:
        current, words = self._current, self.effect(effect)
        self._current = current
        return words

    def _or_else(self, words: Words, otherwise: e.Effect | None) -> Words:
        self._current = False
        return joined((words, self.effect(otherwise)), ", or else ")

    def _as_another(self, body: e.Effect) -> Words:
        return tuple(re.sub(r"\byour\b", "their", one) if isinstance(one, str) else one for one in self.effect(body))

    def _for_each(self, loop: e.ForEach) -> Words:
        each = (f"each {noun(loop.member.type)}", *self._among(loop.source, " in "))
        self._current = False
        if verb_of(loop.body, loop.member):
            self.introduce(loop.member, each)
            return self.effect(loop.body)
        self.introduce(loop.member, (f"that {noun(loop.member.type)}",))
        return (*self.effect(loop.body), " for ", *each)

    def _choose(self, choice: e.Choose) -> Words:
        thing = noun(choice.member.type)
        count = self.value(choice.count) if choice.count else ()
        amount = {"one": (a(thing),), "exactly": (*count, " "), "up to": ("up to ", *count, " ")}
        picks: Words = amount.get(choice.quantity, ("any number of ",))
        if choice.picks:
            picks = (*picks, thing if _is_one(count) else with_s(thing))
            self.introduce(choice.picks, (f"those {with_s(thing)}",), ("them",))
        picks, wish = (*picks, *self._among(choice.source, " from ")), (" if you wish",) * choice.optional
        if verb_of(choice.body, choice.member):
            self.introduce(choice.member, picks)
            return (*self.effect(choice.body), *wish)
        self.introduce(choice.member, (f"that {thing}",))
        return joined((("choose ", *picks, *wish), self.effect(choice.body)), " and ")

    def _among(self, source: e.Value, joint: str) -> Words:
        """Where things are picked from, if that is a zone or two."""
        source = bare(source)
        if isinstance(source, e.Filter):
            return self._among(source.source, joint)
        if isinstance(source, e.Operation) and source.operator == "+":
            parts = [self._among(one, "")[1:] for one in source.operands]
            return (joint, *joined(parts, " or ")) if all(parts) else ()
        return (joint, *self.value(source)) if source.type.kind is Kind.ZONE else ()

    def _hook(self, hook: e.Hook) -> Words:
        self._current = False
        for event in filter(None, (hook.event, hook.within)):
            for arg in event.args:
                if isinstance(arg, e.Binder):
                    self.introduce(arg.name, ("any" if arg.name.type.kind is Kind.NUMBER else a(noun(arg.name.type)),))
        named = self._event(hook.event)
        within = (" during ", *self._event(hook.within)) if hook.within else ()
        test = self.value(hook.test) if hook.test else ()
        if hook.event.phrase.event == SETTLING:
            return ("whenever ", *test, ", ", *self.effect(hook.body))
        about_itself = any(isinstance(arg, e.Pronoun) and arg.word == "this" for arg in hook.event.args)
        whose = _WHOSE[hook.whose or ("anyone" if about_itself else None)]
        limits = (
            *within,
            *((" if ", *test) if test else ()),
            *((f", once per {hook.once.name}",) if hook.once else ()),
        )
        if isinstance(change := hook.body, e.Adjust):
            before, after = _ADJUSTMENTS[change.adjustment]
            return (before, *self.value(change.value), after, whose or "your ", *named, *limits)
        does = (*(self.effect(hook.body) or ("do nothing",)), " instead" * (hook.stage is Stage.INSTEAD))
        return (*self._moment(hook, named, whose), *limits, ", ", *does)

    def _event(self, event: e.Event) -> Words:
        args = [self.value(arg.name if isinstance(arg, e.Binder) else arg) for arg in event.args]
        return (
            self._phrase(self._scope.speaker.rulebook.wording.reading(event.phrase), args)
            if args
            else (event.phrase.name,)
        )

    def _moment(self, hook: e.Hook, named: Words, whose: str) -> Words:
        """As in `after an opponent draws a card`, or `at the end of your turn`."""
        speaker, (verb, *rest) = self._scope.speaker, named
        if hook.at:
            return (re.sub(r"^at (start|end)", r"at the \1", hook.at), " ", *named)
        if hook.stage is Stage.PAYING:
            return ("in place of paying ", *named)
        phases = {TURN, ANY_PHASE, GAME, *(one.phrase.event for one in phases_in(speaker.rulebook.rules.root))}
        if hook.event.phrase.event in phases or not isinstance(verb, str):
            return (_AROUND.get(hook.stage, "in place of "), whose or "your " * (verb == TURN), *named)
        who = whose.removesuffix("'s ") if whose.endswith("'s ") else speaker.player(self._scope.seat)
        who = "anyone" if who == "nobody" else who
        when = "the next time " if hook.single_use else _AROUND.get(hook.stage, "whenever ")
        if hook.stage is Stage.INSTEAD:
            return (f"{when}{who} would {verb}", *rest)
        return (f"{when}{who} {verb if who == 'you' else third_person(verb)}", *rest)

    def _do(self, do: e.Do) -> Words:
        only = self._known(do.args[0]) if len(do.args) == 1 and do.args[0].type.kind is Kind.ABILITY else None
        if do.phrase.standard and only and (used := self.ability(only)):
            return used
        if do.phrase.standard and do.phrase.name == "trigger":
            return ("use the ", *self.value(do.args[0]), " ability of ", *self.value(do.args[1]))
        read = as_read(self._scope.speaker.rulebook.wording, do, self._known)
        words = self._phrase(read.phrase, [self.value(arg) for arg in read.args])
        if read.per:
            count = self._known(read.per)
            now = (f" (you have {_size(count)})",) if count and self._scope.speaker.addressed else ()
            return (*words, " per ", *self._said(bare(read.per), singular=True), *now)
        return (*words, *self._foreseen(do), *self.shortfall(do))

    def ability(self, shown: Shown) -> Words:
        """What an ability does, if the listener can read it."""
        if shown.value == NOTHING or self._depth >= _DEEPEST:
            return ()
        speaker, (index, holder) = self._scope.speaker, ability_parts(shown.value)
        clause = speaker.machine.model.clauses[index]
        if not (clause.of_slot or speaker.sees(speaker.machine.knowers(holder))):
            return ()
        inner = self._scope.entering(clause.routine, holder)
        return Paraphraser(inner, self._depth + 1, self._current).effect(source_map(inner.routine).body)

    def _foreseen(self, do: e.Do) -> Words:
        """What a phrase will start by paying, or by picking without a question."""
        args = [self._scope.known(arg) for arg in do.args if not isinstance(arg, e.Spread) and self._known(arg)]
        values = [arg.value for arg in args if arg and arg.value != NOTHING]
        if self._current and len(values) == len(do.args) and isinstance(do.phrase.meaning, Defined):
            inner = self._scope.entering(do.phrase.meaning.index, args=values)
            return price(inner) or _only_pick(inner)
        return ()

    def _phrase(self, phrase: Phrase, args: Sequence[Words], singular: bool = False, negated: bool = False) -> Words:
        remaining, parts = iter(args), list[Words]()
        for part in phrase.parts:
            if isinstance(part, Slot):
                parts.append(next(remaining))
                singular = singular or _is_one(parts[-1])
                continue
            word = verb = part.singular if singular else str(part)
            if parts[-1:] == [("you",)]:
                word = {"is": "are", "has": "have"}.get(verb, verb)
            if negated and verb in ("is", "are", "has", "have"):
                word, negated = f"{word} not", False
            parts.append((word,))
        return joined(parts, " ")

    def _known(self, value: e.Value) -> Shown | None:
        if any(isinstance(node, e.Name) and node.serial in self._unbound for node in e.walk(value)):
            return None
        inner = bare(value)
        if isinstance(inner, e.Name | e.Number) or (isinstance(inner, e.Pronoun) and inner.word == "this"):
            return self._scope.known(inner)
        return self._scope.known(value) if self._current else None

    def value(self, value: e.Value, work_out: bool = True) -> Words:
        """One thing by its name, if it is known. Several keep the words that the rules have for them."""
        inner = bare(value)
        if isinstance(inner, e.Pronoun) and inner.word == "you":
            return ("you",)
        is_name = isinstance(inner, e.Name)
        is_one = inner.type.kind not in (Kind.LIST, Kind.FLAG, Kind.ANY)
        wanted = value if inner.type.kind is Kind.COUNTER and value.type.kind is Kind.NUMBER else inner
        shown = self._known(wanted) if is_name or (is_one and work_out) else None
        if shown and not (shown.type.may_be_nothing and shown.value == NOTHING):
            return (shown,)
        return self._said(inner, work_out=work_out)

    def _said(self, value: e.Value, singular: bool = False, work_out: bool = True) -> Words:
        def each(values: Iterable[e.Value]) -> list[Words]:
            return [self.value(one, work_out) for one in values]

        match value:
            case e.Number():
                return (str(value.value),)
            case e.Name() if value.serial in self._unbound:
                first, later = self._unbound[value.serial]
                self._unbound[value.serial] = (later, later)
                return first
            case e.Name():
                shown = self._scope.known(value)
                return (shown,) if shown else (a(noun(value.type)),)
            case e.Pronoun():
                return (value.written or value.word,)
            case e.Read(args=(e.Number() as amount, unit)) if len(value.phrase.parts) == len(value.phrase.slots):
                return (f"{amount.value} ", *self._said(bare(unit), amount.value == 1))
            case e.Read():
                keys = [arg for arg in value.args if isinstance(arg, e.Key)]
                for key in keys:
                    self.introduce(key.member, ("it",), ("it",))
                if value.phrase.standard and (words := _STANDARD.get(value.phrase.name)) and len(value.args) == 1:
                    return (words, *each(value.args)[0])
                phrase = self._scope.speaker.rulebook.wording.value_reading(value.phrase)
                return self._phrase(phrase, each(value.args), singular, value.negated)
            case e.Operation(operands=(only,)):
                return ("not " if value.operator == "not" else "-", *self.value(only, work_out))
            case e.Operation(operator="per", operands=(amount, unit)):
                return (*self.value(amount, work_out), " per ", *self._said(bare(unit), singular=True))
            case e.Operation():
                is_sum = value.operator == "+" and value.type.kind is not Kind.NUMBER
                word = "and" if is_sum else _OPERATORS.get(value.operator, value.operator)
                return joined(each(value.operands), f" {word} ")
            case e.Conditional():
                test, then, otherwise = each((value.test, value.then, value.otherwise))
                return (*then, " if ", *test, ", or else ", *otherwise)
            case e.Filter() if isinstance(value.test, e.Number):
                thing = noun(value.member.type)
                return (thing if singular else with_s(thing), " in ", *self.value(value.source, work_out))
            case e.Filter():
                self.introduce(value.member, ("it",), ("it",))
                return (*self.value(value.source, work_out), " where ", *self.value(value.test, work_out=False))
            case e.Listing():
                return joined(each(value.items), " and ") or ("nothing",)
            case e.Group() | e.Key() | e.Convert() | e.Spread():
                return self._said(value.value, singular, work_out)
            case _:
                assert_never(value)


def authored(scope: Scope, template: Template | None) -> Words:
    """An author's words, in which an ability, or a list of them, is told by what it does."""

    def said(word: str | Shown) -> Words:
        if (
            isinstance(word, str)
            or (word.type.inner if word.type.kind is Kind.LIST else word.type).kind != Kind.ABILITY
        ):
            return (word,)
        each = [Shown(one, word.type.inner) for one in word.value] if word.type.kind is Kind.LIST else [word]
        paraphrases = (Paraphraser(scope, current=not at).ability(one) or (one,) for at, one in enumerate(each))
        return joined(paraphrases, ", then ") or ("nothing",)

    return tuple(part for word in scope.filled(template) for part in said(word))


def _first_step(scope: Scope) -> e.Effect | None:
    body = None if scope.routine.standard else source_map(scope.routine).body
    return next(iter(e.steps(body)), None) if body else None


def _only_pick(scope: Scope) -> Words:
    first = _first_step(scope) if scope.speaker.addressed else None
    if not isinstance(first, e.Choose) or first.quantity != "one" or first.optional:
        return ()
    among = scope.known(first.source) if first.member.type.kind is Kind.PIECE else None
    if not among or among.type.kind is not Kind.LIST or len(among.value) > 1:
        return ()
    if among.value:
        return (" (it can only be ", Shown(among.value[0], first.member.type), ")")
    return () if first.otherwise else (f" (there is no {noun(first.member.type)} that you can choose)",)


def price(scope: Scope) -> Words:
    """As in ` for 3 coins`, if a routine that is about to start begins by paying."""
    first = _first_step(scope)
    return for_cost(scope, scope.known(first.cost)) if isinstance(first, e.Pay) else ()


def for_cost(scope: Scope, cost: Shown | None) -> Words:
    if cost is None:
        return ()
    return (" for ", *real_price(scope, cost)) if any(part[2] > 0 for part in cost.value) else (" for free",)


def _is_one(words: Words) -> bool:
    only = words[0] if len(words) == 1 else None
    return only == "1" or (isinstance(only, Shown) and only.type.kind is Kind.NUMBER and only.value == 1)


def _size(shown: Shown) -> int:
    return len(shown.value) if isinstance(shown.value, tuple) else int(shown.value)
