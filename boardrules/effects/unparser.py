"""Turns effect objects back into rule text. Brackets are nodes, so the text groups as it did when it was read."""

import re
from collections.abc import Callable, Iterable
from typing import assert_never, cast

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Slot
from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import BETWEEN_TURNS, SETTLING

_LINE_WIDTH = 80
_WHOSE = {None: "", "own": "your ", "opponents": "an opponent's ", "anyone": "anyone's "}


def unparse(node: e.Node) -> str:
    printer = Unparser()
    match node:
        case e.Typed():
            return printer.value(cast(e.Value, node))
        case e.Event():
            return printer.event(node)
        case e.Binder():
            return f"<{node.written}>"
        case _:
            return "\n".join(printer.lines(cast(e.Effect, node)))


def flattened(text: str) -> str:
    """Text with its lines joined. Saves and scenarios may quote a move or a sentence in this form."""
    return re.sub(r"\n *", ", ", re.sub(r":\n *", ": ", text))


class Unparser:
    def __init__(self, spell: Callable[[e.Name], str] = lambda name: name.name) -> None:
        self._spell = spell

    def value(self, value: e.Value, singular: bool = False) -> str:
        match value:
            case e.Number():
                return str(value.value)
            case e.Name():
                return self._spell(value)
            case e.Pronoun():
                return value.written or value.word
            case e.Read(args=(e.Number(value=1), counter)) if len(value.phrase.parts) == len(value.phrase.slots):
                return f"1 {self.value(counter, singular=True)}"
            case e.Read():
                return _fill(value.phrase, map(self.value, value.args), value.negated, singular)
            case e.Operation(operator="per", operands=(amount, unit)):
                return f"{self.value(amount)} per {self.value(unit, singular=True)}"
            case e.Operation(operands=(only,)):
                return ("not " if value.operator == "not" else "-") + self.value(only)
            case e.Operation():
                return f" {value.operator} ".join(map(self.value, value.operands))
            case e.Conditional():
                return "if {} then {} else {}".format(*map(self.value, (value.test, value.then, value.otherwise)))
            case e.Filter():
                named = "" if value.member.name == "it" else f"{value.member.name} in "
                test = "" if isinstance(value.test, e.Number) else f" where {self.value(value.test)}"
                return f"{named}{self.value(value.source)}{test}"
            case e.Listing():
                return f"[{', '.join(map(self.value, value.items))}]"
            case e.Group():
                return f"({self.value(value.value)})"
            case e.Key() | e.Convert() | e.Spread():
                return self.value(value.value, singular)
            case _:
                assert_never(value)

    def event(self, event: e.Event) -> str:
        if not event.args:
            return event.phrase.name
        args = (f"<{arg.written}>" if isinstance(arg, e.Binder) else self.value(arg) for arg in event.args)
        return _fill(event.phrase, args)

    def brief(self, effect: e.Effect) -> str:
        """The effect for a move or a log: on one line, unless it would then mean something else."""
        text = "\n".join(self.lines(effect))
        return flattened(text) if _fits_one_line(effect) else text

    def lines(self, effect: e.Effect) -> list[str]:
        match effect:
            case e.Do():
                per = f" per {self.value(effect.per, singular=True)}" if effect.per else ""
                return [_fill(effect.phrase, map(self.value, effect.args)) + per + " at once" * effect.at_once]
            case e.Sequence():
                lines = [line for step in effect.steps for line in self.lines(step)]
                joined = ", then ".join(lines)
                return [joined] if all(map(_is_step, effect.steps)) and len(joined) <= _LINE_WIDTH else lines
            case e.If():
                return self._block(f"if {self.value(effect.test)}", effect.body, effect.otherwise)
            case e.Repeat():
                value = self.value(effect.value)
                header = f"{value} times" if effect.mode == "times" else f"{effect.mode} {value}"
                return self._block(f"repeat {header}", effect.body)
            case e.ForEach():
                return self._block(f"for each {effect.member.name} in {self.value(effect.source)}", effect.body)
            case e.As():
                return self._block(f"as {self.value(effect.players)}", effect.body)
            case e.Secretly():
                return self._block("in secret", effect.body)
            case e.Let():
                return [f"let {effect.name.name} be {self.value(effect.value)}"]
            case e.Result():
                return [f"result is {self.value(effect.value)}"]
            case e.Choose():
                return self._block(self._choice(effect), effect.body, effect.otherwise)
            case e.Labelled():
                return self._block(f'"{effect.label}"', effect.body)
            case e.Either():
                return self._either(effect)
            case e.May():
                return self._may(effect)
            case e.Pay():
                return self._block(f"pay {self.value(effect.cost)}", effect.body, effect.otherwise)
            case e.Stop():
                return [f"stop {'your ' * effect.own}{effect.event}"]
            case e.Adjust():
                return [f"{effect.adjustment} {self.value(effect.value)}"]
            case e.Hook():
                return self._block(self.hook_header(effect), effect.body)
            case e.Until():
                words = "end of " * effect.at_end + "your " * effect.own + "next " * effect.next
                return self._block(f"until {words}{effect.event}", effect.body)
            case e.Ability():
                return self._block(effect.name, effect.body)
            case _:
                assert_never(effect)

    def _block(self, header: str, body: e.Effect | None, otherwise: e.Effect | None = None) -> list[str]:
        lines = [header]
        if body:
            inner = self.lines(body)
            lines = [f"{header}: {inner[0]}"] if len(inner) == 1 else [f"{header}:", *_indented(inner)]
        if isinstance(otherwise, e.If):
            first, *rest = self.lines(otherwise)
            return [*lines, f"else {first}", *rest]
        return lines + (self._block("else", otherwise) if otherwise else [])

    def _choice(self, choice: e.Choose) -> str:
        quantity = "" if choice.quantity in ("one", "exactly") else choice.quantity
        count = self.value(choice.count) if choice.count else ""
        words = ("may" * choice.optional, "choose", quantity, count, (choice.picks or choice.member).name)
        return f"{' '.join(filter(None, words))} from {self.value(choice.source)}"

    def _either(self, either: e.Either) -> list[str]:
        if _is_step(either):
            return [" or ".join(self.lines(option)[0] for option in either.options)]
        return ["choose one:", *_indented(line for option in either.options for line in self._joined(option))]

    def _joined(self, effect: e.Effect) -> list[str]:
        """An option was written as one line, and a line break would make two options of it."""
        *before, last = e.steps(effect)
        first, *rest = self.lines(last)
        return [", then ".join([*map(self._step, before), first]), *rest]

    def _step(self, effect: e.Effect) -> str:
        """One step of a sequence, written so that no colon in it takes in the steps after it."""
        if isinstance(effect, e.Repeat):
            return f"{self._step(effect.body)} {self.value(effect.value)} times"
        if isinstance(effect, e.Either):
            return " or ".join(map(self._step, effect.options))
        if isinstance(effect, e.If):
            return f"{self._step(effect.body)} if {self.value(effect.test)}"
        return self.lines(effect)[0]

    def _may(self, may: e.May) -> list[str]:
        inner = self.lines(may.body)
        if len(inner) == 1 and not isinstance(may.body, e.Choose):
            return self._block(f"may {inner[0]}", None, may.otherwise)
        return self._block("may", may.body, may.otherwise)

    def hook_header(self, hook: e.Hook) -> str:
        stage = hook.stage.value
        if hook.single_use:
            stage = "next time" if hook.stage is Stage.AFTER else f"next time {stage}"
        if hook.event.phrase.event == SETTLING and hook.test:
            return f"whenever {self.value(hook.test)}"
        words = [f"{hook.at or stage} {'' if hook.at else _WHOSE[hook.whose]}{self.event(hook.event)}"]
        if hook.within:
            words.append(f"within {self.event(hook.within)}")
        if hook.zones:
            words.append(f"while in {' or '.join(map(self.value, hook.zones))}")
        if hook.once:
            words.append(f"once {hook.once}" if hook.once.event == BETWEEN_TURNS else f"once a {hook.once}")
        if hook.test:
            words.append(f"if {self.value(hook.test)}")
        return " ".join(words)


def _fill(phrase: Phrase, args: Iterable[str], negated: bool = False, singular: bool = False) -> str:
    remaining = iter(args)
    words: list[str] = []
    for part in phrase.parts:
        if isinstance(part, Slot):
            words.append(next(remaining))
            singular = singular or bool(re.search(r"(^|\D)1$", words[-1]))
        else:
            words.append(part.singular if singular else str(part))
            verb = words[-1]
            if words[-2:-1] == ["you"]:
                words[-1] = {"is": "are", "has": "have"}.get(verb, verb)
            if negated and verb in ("is", "are", "has", "have"):
                words.append("not")
                negated = False
    return " ".join(words)


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _fits_one_line(effect: e.Effect) -> bool:
    """A colon governs the rest of its line, and each `else` and each option of `choose one:` needs a line."""
    if isinstance(effect, e.Sequence):
        return all(map(_is_step, effect.steps[:-1])) and all(map(_fits_one_line, effect.steps[-1:]))
    if isinstance(effect, e.Either):
        return _is_step(effect)
    body = getattr(effect, "body", None)
    return not getattr(effect, "otherwise", None) and (body is None or _fits_one_line(body))


def _is_step(effect: e.Effect) -> bool:
    """Whether more can follow it on its line."""
    match effect:
        case e.Either():
            return all(isinstance(option, e.Do) for option in effect.options) and len(effect.options) > 1
        case e.Choose():
            return not (effect.body or effect.optional or effect.otherwise)
        case e.Pay():
            return not (effect.body or effect.otherwise)
        case _:
            return isinstance(effect, e.Do | e.Let | e.Result | e.Stop)
