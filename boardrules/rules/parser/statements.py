"""Turns the lines of a text into effect objects, reporting each mistake and going on to the next."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Literal

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase, Primitive
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import REPEATING, TURN
from boardrules.errors import Report, nearest, suggest
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.hook_headers import read_adjustment, read_ending, read_header
from boardrules.rules.parser.patterns import Run, read_run, span_of, starts_with, text_of, words
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.syntax import AlreadyReported, Branch, Mistake, RuleText, branches, extent, reporting
from boardrules.rules.parser.vocabulary import OPENERS, PRONOUNS, RESERVED, Scope, Vocabulary, fixed, new_name, singular

NO_EFFECT = e.Sequence(())

_DEEPEST = 80
"""Every later stage goes through an effect by recursion, and each `else if` is one level more."""
_ONE = ((), ("a",), ("an",), ("one",))
_GOVERNING = ("for_each", "choosing", "labelled", "hook", "next_time", "at", "until")
_BOUND = re.compile(r"(?<=<)[^<>:]+|\S+(?= in | from )")

TopLevel = Literal["effects", "standing", "any"]
"""What a text may have at its top level. Standing lines are hooks and abilities."""

Passages = Mapping[int, Callable[[Scope, TopLevel], e.Effect]]
"""What reads each stretch that is not in the exact language, by the offset of the one word that stands in for it."""


class StatementParser:
    """Builds the effect objects of one text from its parse tree."""

    def __init__(self, text: Text, vocabulary: Vocabulary, report: Report, passages: Passages | None = None) -> None:
        self._rule_text = RuleText(text)
        self._passages = passages or {}
        self._vocabulary = vocabulary
        self._phrase_parser = PhraseParser(self._rule_text, vocabulary)
        self._report = report
        self._visited: set[int] = set()

    def read(self, scope: Scope, allowed: TopLevel = "effects") -> e.Effect:
        lines, mistakes, lost = self._rule_text.statements()
        for mistake in mistakes:
            self._report.error(*mistake.details)
        before = self._vocabulary.lost
        self._vocabulary.lost = before | lost
        try:
            with suppress(RecursionError):
                effect = self._block(lines, scope, allowed)
                if _is_shallow(effect):
                    return effect
        finally:
            self._vocabulary.lost = before
        help = "give a part of it a name, as a phrase or a value"
        self._report.error("too-complex", "this text is nested too deeply", self._rule_text.text.span, help)
        return NO_EFFECT

    def _body(self, branch: Branch, scope: Scope, allowed: TopLevel = "effects") -> e.Effect:
        body = branches(branch)[-1]
        self._visited.add(id(branch))
        effect = self._block(_lines(body), scope, allowed)
        if body.data == "line" and isinstance(effect, e.Sequence):
            gaps = (self._rule_text.flat[extent(one)[1] : extent(other)[0]] for one, other in pairwise(branches(body)))
            full_stop = next((at for at, gap in enumerate(gaps, 1) if "." in gap), 0)
            return evolve(effect, full_stop=full_stop if full_stop < len(effect.steps) else 0)
        return effect

    def _block(self, lines: list[Branch], scope: Scope, allowed: TopLevel) -> e.Effect:
        steps: list[e.Effect] = []
        before, failed = scope, False
        for branch in (branch for line in lines for branch in branches(line)):
            if branch.data == "else":
                with reporting(self._report):
                    otherwise = self._otherwise(branch, before)
                    if not failed:
                        steps.append(self._attach(steps.pop() if steps else None, otherwise, branch))
                continue
            before, failed = scope, True
            with reporting(self._report), self._rule_text.rewording(branch):
                if self._rule_text.is_stand_in(branch):
                    raise AlreadyReported
                if read := self._passages.get(extent(branch)[0]):
                    steps += e.steps(read(scope, allowed))
                else:
                    self._check_place(branch, allowed)
                    effect, scope = self._statement(branch, scope, allowed)
                    steps.append(effect)
                failed = False
            if failed:
                self._recover(branch, scope)
            scope = _after(scope, None if failed else steps[-1])
        return (
            steps[0] if len(steps) == 1 else e.Sequence(tuple(steps), span=steps[0].span if steps else NO_EFFECT.span)
        )

    def _recover(self, branch: Branch, scope: Scope) -> None:
        """Finds the mistakes in a block whose header failed, leaving aside the names that it might have given."""
        parts = branches(branch)
        if branch.data not in _GOVERNING or id(branch) in self._visited:
            return
        header = plain(self._rule_text.flat[extent(branch)[0] : extent(parts[-1])[0]])
        if header.startswith("modify"):
            return
        before = self._vocabulary.lost
        named = _BOUND.findall(header)
        self._vocabulary.lost = before | {form for name in named for form in (name.strip(), singular(name.strip()))}
        try:
            self._body(branch, evolve(scope, in_hook=True, looping=True), "any")
        finally:
            self._vocabulary.lost = before

    def _otherwise(self, branch: Branch, scope: Scope) -> e.Effect:
        inner = branches(branch)[0]
        return self._statement(inner, scope)[0] if inner.data == "if" else self._body(branch, scope)

    def _attach(self, effect: e.Effect | None, otherwise: e.Effect, branch: Branch) -> e.Effect:
        if isinstance(effect, e.If | e.May | e.Pay | e.Choose) and isinstance(effect.otherwise, e.If):
            return evolve(effect, otherwise=self._attach(effect.otherwise, otherwise, branch))
        if not isinstance(effect, e.If | e.May | e.Pay | e.Choose) or effect.otherwise:
            help = "start a line with it, under an `if`, `may`, `pay` or `choose` and at the same indent"
            raise Mistake("misplaced", "this `else` follows nothing", self._rule_text.span(branch), help)
        return evolve(effect, otherwise=otherwise)

    def _check_place(self, branch: Branch, allowed: TopLevel) -> None:
        span = self._rule_text.span(branches(branch)[0] if branch.data == "labelled" else branch)
        if allowed == "effects" and branch.data == "hook":
            help = "say how long it lasts, as in `until end of turn:`, or write it as a line of `rules` or `text`"
            raise Mistake("misplaced", "a hook cannot stand among effects", span, help)
        if allowed != "standing" and self._is_secret_block(branch, allowed):
            return
        if allowed == "effects" and branch.data == "labelled":
            if (name := " ".join(words(self._run(branches(branch)[0])))) in self._vocabulary.abilities:
                help = f"leave out `{name}:`; a line that names its ability goes under `text`"
                raise Mistake("misplaced", "an ability cannot start among effects", span, help)
            help = self._opener_meant(branch) or (
                'separate effects with `, then`, and quote the name of an option: `"Rest":`; '
                "in YAML, text of several lines needs `|` after its key"
            )
            raise Mistake("misplaced", "an effect cannot have a colon here", span, help)
        if allowed == "standing" and branch.data not in ("hook", "labelled", "at"):
            help = "start it with an ability's name and a colon, or with `before`, `after` or `instead of`"
            raise Mistake("misplaced", "this line does not say when it happens", span, help)

    def _is_secret_block(self, branch: Branch, allowed: TopLevel) -> bool:
        """`in secret` is no keyword, so an ability of that name keeps it wherever an ability can stand."""
        if branch.data != "labelled" or (allowed != "effects" and "in secret" in self._vocabulary.abilities):
            return False
        run = self._run(branches(branch)[0])
        return words(run) == ("in", "secret") and run[0].kind == "word"

    def _opener_meant(self, labelled: Branch) -> str:
        spoken = words(self._run(branches(labelled)[0]))
        close = nearest(spoken[0], sorted(OPENERS), 1, 0.65) or nearest(" ".join(spoken[:2]), sorted(OPENERS), 1, 0.8)
        return f"did you mean `{close[0]}`?" if close else ""

    def _statement(self, branch: Branch, scope: Scope, allowed: TopLevel = "effects") -> tuple[e.Effect, Scope]:
        match branch.data:
            case "let":
                return self._let(branch, scope)
            case "choose":
                return self._choose(branch, None, scope)
            case "choosing":
                return self._choose(branches(branch)[0], branch, scope)
            case "may":
                return self._may(branch, scope)
            case "labelled" if allowed != "standing" and self._is_secret_block(branch, allowed):
                return e.Secretly(self._body(branch, scope), span=self._rule_text.span(branch)), scope
            case "hook" | "next_time" | "at":
                return evolve(self._hook(branch, scope, allowed == "effects"), span=self._rule_text.span(branch)), scope
            case _:
                return evolve(self._effect(branch, scope), span=self._rule_text.span(branch)), scope

    def _effect(self, branch: Branch, scope: Scope) -> e.Effect:
        parts, loop = branches(branch), evolve(scope, looping=True)
        match branch.data:
            case "verb":
                return self._phrase_parser.repeated_verb(self._run(branch), scope)
            case "either":
                return e.Either(tuple(self._effect(part, scope) for part in parts))
            case "choose_one":
                return self._choose_one(branch, scope)
            case "guarded":
                return e.If(self._value(parts[1], t.FLAG, scope), self._statement(parts[0], scope)[0])
            case "if":
                return e.If(self._value(parts[0], t.FLAG, scope), self._body(branch, scope))
            case "repeat":
                return e.Repeat("times", self._value(parts[0], t.NUMBER, scope), self._body(branch, loop))
            case "repeat_while" | "repeat_until":
                mode: Literal["while", "until"] = "while" if branch.data == "repeat_while" else "until"
                return e.Repeat(mode, self._value(parts[0], t.FLAG, scope), self._body(branch, loop))
            case "for_each":
                name, source = self._phrase_parser.collection(parts[1], self._label(self._run(parts[0])), scope)
                return e.ForEach(name, source, self._body(branch, loop.bind(name)))
            case "as":
                return e.As(self._value(parts[0], t.list_of(t.PLAYER), scope), self._body(branch, scope))
            case "pay":
                return e.Pay(self._value(parts[0], t.COST, scope))
            case "paying":
                return e.Pay(self._value(branches(parts[0])[0], t.COST, scope), self._body(branch, scope))
            case "result":
                return e.Result(self._value(parts[0], t.NUMBER, scope))
            case "stop":
                return self._stop(self._run(parts[0]), scope)
            case "labelled":
                return self._ability(branch, scope)
            case _:
                return self._until(branch, scope)

    def _stop(self, run: Run, scope: Scope) -> e.Stop:
        if words(run) == ("your", TURN):
            with suppress(Mistake):
                return e.Stop(self._phrase_parser.event(run, scope, self._vocabulary.events).phrase)
            return e.Stop(self._phrase_parser.event(run[1:], scope, self._vocabulary.events).phrase, own=True)
        if words(run) != (REPEATING,):
            return e.Stop(self._phrase_parser.event(run, scope, self._vocabulary.events).phrase)
        if not scope.looping:
            help = "it leaves a `repeat` or a `for each` of the same text"
            raise Mistake("misplaced", "nothing is repeating here", span_of(run, self._rule_text), help)
        return e.Stop(Phrase(fixed(REPEATING), Defined(-1)))

    def _run(self, branch: Branch) -> Run:
        return read_run(branch, self._rule_text)

    def _value(self, branch: Branch, wanted: t.Type, scope: Scope) -> e.Value:
        """A header's value, or a stand-in after reporting its mistake, so that the block is still checked."""
        with reporting(self._report), self._rule_text.rewording(branch):
            return self._phrase_parser.value(branch, wanted, scope)
        return e.Number(0, type=wanted)

    @contextmanager
    def _naming(self, *names: str) -> Iterator[None]:
        try:
            yield
        except (Mistake, AlreadyReported):
            self._vocabulary.lost.update(filter(None, names))
            raise

    def _label(self, run: Run) -> str:
        label = " ".join(words(run))
        if (label in PRONOUNS and label != "it") or label.isdigit() or RESERVED.intersection(words(run)):
            message = f"`{label}` means something in the language, so it cannot be a name"
            raise Mistake("bad-name", message, span_of(run, self._rule_text), "use another word")
        return label

    def _let(self, branch: Branch, scope: Scope) -> tuple[e.Effect, Scope]:
        written, expression = branches(branch)
        label, span = self._label(self._run(written)), self._rule_text.span(branch)
        if label in scope.changeable:
            name = scope.names[label]
            return e.Let(name, self._phrase_parser.value(expression, name.type, scope), span=span), scope
        with self._naming(label):
            value = self._phrase_parser.value(expression, t.ANY, scope)
        name = new_name(label, self._vocabulary.widened(value.type))
        return e.Let(name, value, span=span), evolve(scope.bind(name), changeable=scope.changeable | {label})

    def _choose(self, header: Branch, whole: Branch | None, scope: Scope) -> tuple[e.Effect, Scope]:
        written, expression = branches(header)
        run = self._run(written)
        if run[-1].kind != "word":
            help = "write it as `choose card from hand` or `choose 2 cards from hand`"
            raise Mistake("syntax", "the thing chosen needs a name", span_of(run, self._rule_text), help)
        at = self._name_start(run, scope)
        label, amount = self._label(run[at:]), run[:at]
        single = words(amount) in _ONE
        with self._naming(label, singular(label)):
            name, source = self._phrase_parser.collection(
                expression, label if single else singular(label) or label, scope
            )
            choice = e.Choose(name, source, span=self._rule_text.span(header))
            if not single:
                choice = evolve(self._quantity(choice, amount, scope), picks=new_name(label, source.type))
        if whole:
            choice = evolve(choice, body=self._body(whole, scope.bind(name)))
        return choice, scope.bind(choice.picks or name)

    def _name_start(self, run: Run, scope: Scope) -> int:
        """Where the name starts in `up to 2 spare cards`. A plural has an amount, however badly that is spelt."""
        for at in range(len(run) - 1, -1, -1):
            amount = run[2:at] if starts_with(run[:at], "up to") else run[:at]
            if run[at].kind != "word" or (not at and run[-1].word.endswith("s")):
                break
            if words(amount) in (*_ONE, ("any", "number", "of")) or self._phrase_parser.fitting(
                amount, t.NUMBER, scope
            ):
                return at
        return len(run) - 1

    def _quantity(self, choice: e.Choose, amount: Run, scope: Scope) -> e.Choose:
        if words(amount) == ("any", "number", "of"):
            return evolve(choice, quantity="any number of")
        if starts_with(amount, "up to"):
            return evolve(choice, quantity="up to", count=self._phrase_parser.value(amount[2:], t.NUMBER, scope))
        return evolve(choice, quantity="exactly", count=self._phrase_parser.value(amount, t.NUMBER, scope))

    def _may(self, branch: Branch, scope: Scope) -> tuple[e.Effect, Scope]:
        body, span = self._body(branch, scope), self._rule_text.span(branch)
        if isinstance(body, e.Choose) and body.quantity == "one" and not (body.optional or body.otherwise):
            return evolve(body, optional=True, span=span), scope.bind(body.member)
        return e.May(body, span=span), scope

    def _choose_one(self, branch: Branch, scope: Scope) -> e.Effect:
        written, body = branches(branch)
        if words(self._run(written)) != ("one",):
            help = "write `choose one:` before a list of effects, or `choose card from hand`"
            raise Mistake("syntax", "this does not say what to choose from", self._rule_text.span(written), help)
        options: list[e.Effect] = []
        for lines in _options(_lines(body)):
            first = branches(lines[0])[0]
            name = self._run(branches(first)[0]) if first.data == "labelled" else ()
            if len(lines) == len(name) == 1 and name[0].kind == "quoted":
                label = self._rule_text.flat[name[0].start + 1 : name[0].end - 1]
                options.append(e.Labelled(label, self._body(first, scope), span=self._rule_text.span(first)))
            else:
                options.append(self._block(lines, scope, "effects"))
        if len(options) == 1 and isinstance(options[0], e.Either):
            return options[0]
        if len(options) == 1 and not self._report.failed:
            help = "put each option on a line of its own, or write `A or B`"
            raise Mistake("syntax", "this choice has only one option", self._rule_text.span(written), help)
        return e.Either(tuple(options))

    def _ability(self, branch: Branch, scope: Scope) -> e.Effect:
        run = self._run(branches(branch)[0])
        name, abilities = " ".join(words(run)), self._vocabulary.abilities
        if name not in abilities:
            if name in self._vocabulary.lost:
                raise AlreadyReported
            message = f"no ability named `{text_of(run, self._rule_text)}`"
            help = suggest(name, abilities, self._opener_meant(branch))
            raise Mistake("unknown-name", message, span_of(run, self._rule_text), help, cause=message)
        this = scope.this if scope.this and scope.this != t.PIECE else abilities.get(name, scope.this)
        return e.Ability(name, self._body(branch, Scope(this=this)))

    def _hook(self, branch: Branch, scope: Scope, in_effect: bool) -> e.Effect:
        hook, inner = read_header(branch, self._phrase_parser, scope, self._report, in_effect)
        if hook.stage is Stage.MODIFY:
            return evolve(hook, body=read_adjustment(branches(branch)[-1], hook, self._phrase_parser, inner))
        body = self._body(branch, inner)
        if hook.stage is Stage.PAYING and body != NO_EFFECT:
            payment = body.body if isinstance(body, e.May) else body
            if not isinstance(payment, e.Pay) or payment.body:
                span = self._rule_text.span(branches(branch)[-1])
                raise Mistake("misplaced", "only another cost can stand in for a cost", span, "write `may pay ...`")
            body = e.May(payment, span=body.span)
        return evolve(hook, body=body)

    def _until(self, branch: Branch, scope: Scope) -> e.Effect:
        until = read_ending(self._run(branches(branch)[0]), self._phrase_parser, scope)
        body = self._body(branch, scope, "any")
        for step in e.steps(body):
            if not isinstance(step, e.Hook):
                help = "write a hook such as `after draw <n>: ...`; for a loop, write `repeat until ...:`"
                raise Mistake("misplaced", "only hooks last `until` something", step.span, help)
        return evolve(until, body=body)


def _lines(body: Branch) -> list[Branch]:
    return branches(body) if body.data == "block" else [body]


def _options(lines: list[Branch]) -> list[list[Branch]]:
    """Each line is an option, together with any `else` that follows it."""
    options: list[list[Branch]] = []
    for line in lines:
        if options and branches(line)[0].data == "else":
            options[-1].append(line)
        else:
            options.append([line])
    return options


def _is_shallow(effect: e.Effect) -> bool:
    level: list[e.Node] = [effect]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in e.children(node)]
    return not level


def _after(scope: Scope, effect: e.Effect | None) -> Scope:
    """The scope in which `that many` counts this effect, if it is one that achieves something."""
    if effect and not e.has_result(effect):
        return scope
    return evolve(scope, previous=effect.phrase if isinstance(effect, e.Do) else True)


_BY_CHANCE = (Primitive("random"), Primitive("throw"))


def check_chance(node: e.Node, report: Report) -> None:
    for value in _misplaced(node, False):
        help = "pick it first in an effect, as in `let lucky be a random one of players`"
        report.error("misplaced", "a condition or a value cannot depend on chance", value.span, help)


def _misplaced(node: e.Node, drawing: bool) -> Iterator[e.Node]:
    if not drawing and isinstance(node, e.Read) and node.phrase.meaning in _BY_CHANCE:
        yield node
    for child in e.children(node):
        yield from _misplaced(child, (drawing or not isinstance(node, e.Typed)) and is_drawn(child, node))


def is_drawn(child: e.Node, parent: e.Node) -> bool:
    """Whether a part is worked out exactly once, before its statement acts."""
    match parent:
        case e.Filter():
            return child is parent.source
        case e.Operation():
            return parent.operator not in ("and", "or") or child is parent.operands[0]
        case e.Repeat():
            return parent.mode == "times"
        case e.Conditional() | e.Key() | e.If() | e.Pay() | e.Hook() | e.Event() | e.Adjust():
            return False
        case _:
            return True
