"""Finds hooks that set each other off with no condition, choice or limit between them."""

from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Constant, Defined
from boardrules.engine.core.code import Stage
from boardrules.rules.checker.lint.doubts import Doubt
from boardrules.rules.checker.lint.usage import Usage, bare

Pattern: TypeAlias = tuple[int, tuple[Constant | None, ...]]
"""A verb's procedure, and those of its arguments that are fixed."""

_HOOKS_SHOWN = 4


def hook_loops(usage: Usage) -> Iterator[Doubt]:
    feeds, told = _feeding(usage), set[Pattern]()
    for start in feeds:
        if start not in told and (loop := _way_back(feeds, start)):
            told.update(loop)
            first, *others = loop.values()
            names = [f"`{hook.stage.value} {hook.event}` at {hook.span}" for hook in others[:_HOOKS_SHOWN]]
            through = f", through {' and '.join(names)}" if others else ""
            help = "add `once a turn` or an `if`" + (
                "" if others else ", or use `instead of`, which does not hear itself"
            )
            yield Doubt("hook-loop", f"this hook sets itself off again{through}", first.event.span, help)


def _feeding(usage: Usage) -> dict[Pattern, dict[Pattern, e.Hook]]:
    """For what hooks hear, what they are then sure to do that a hook hears, and the first hook to do so."""
    eager = [(heard, held.hook) for held in usage.hooks if (heard := _heard(usage, held.hook))]
    by_verb: dict[int, dict[Pattern, None]] = {}
    for heard, _ in eager:
        by_verb.setdefault(heard[0], {})[heard] = None
    feeds: dict[Pattern, dict[Pattern, e.Hook]] = {}
    for heard, hook in eager:
        for verb, args in _sure_deeds(usage, hook.body):
            for other in by_verb.get(verb, ()):
                if all(wanted in (None, arg) for wanted, arg in zip(other[1], args, strict=False)):
                    feeds.setdefault(heard, {}).setdefault(other, hook)
    return feeds


def _heard(usage: Usage, hook: e.Hook) -> Pattern | None:
    """What a hook hears, if it fires every time that its own player does that."""
    verb = usage.procedure(hook.event.phrase)
    limited = hook.test or hook.once or hook.within or hook.single_use or hook.whose == "opponents"
    if verb is None or limited or hook.stage not in (Stage.BEFORE, Stage.AFTER) or _may_end_itself(hook):
        return None
    for arg, slot in zip(hook.event.args, hook.event.phrase.slots, strict=False):
        if not (arg.name.type == slot.type if isinstance(arg, e.Binder) else _constant(arg)):
            return None
    return verb, tuple(map(_constant, hook.event.args))


def _may_end_itself(hook: e.Hook) -> bool:
    """A piece that is moved may stop listening."""
    return any(
        isinstance(node, e.Stop) or (isinstance(node, e.Pronoun) and node.word == "this") for node in e.walk(hook.body)
    )


def _constant(value: e.Node) -> Constant | None:
    value = bare(value)
    if isinstance(value, e.Number):
        return Constant(value.value)
    return value.phrase.meaning if isinstance(value, e.Read) and isinstance(value.phrase.meaning, Constant) else None


def _sure_deeds(usage: Usage, effect: e.Effect) -> Iterator[Pattern]:
    """The verbs that an effect always does, in its own words or through the game's phrases."""
    waiting, seen = [effect], set[int]()
    while waiting:
        match waiting.pop():
            case e.Sequence(steps=steps) if not any(isinstance(step, e.Pay) and not step.body for step in steps):
                waiting += steps
            case e.Repeat(mode="times", value=count, body=body) if _is_some(count):
                waiting.append(body)
            case e.Do(phrase=phrase, args=args, per=None) if isinstance(phrase.meaning, Defined):
                verb = phrase.meaning.index
                if any(isinstance(arg, e.Spread) for arg in args):
                    continue
                if phrase.amount is None or _is_some(args[phrase.amount]):
                    yield verb, tuple(map(_constant, args))
                    if verb not in seen and not phrase.standard:
                        seen.add(verb)
                        waiting.append(usage.rules.procedures[verb].body)


def _is_some(amount: e.Value) -> bool:
    """An amount that is worked out may dwindle to zero, which no hook hears."""
    value = bare(amount)
    return value.value > 0 if isinstance(value, e.Number) else isinstance(value, e.Name) and value.name == "n"


def _way_back(feeds: dict[Pattern, dict[Pattern, e.Hook]], start: Pattern) -> dict[Pattern, e.Hook]:
    """The shortest loop from a pattern to itself, with the hook that hears each."""
    waiting, seen = deque[tuple[Pattern, dict[Pattern, e.Hook]]]([(start, {})]), {start}
    while waiting:
        heard, way = waiting.popleft()
        for fed, hook in feeds.get(heard, {}).items():
            if fed == start:
                return {**way, heard: hook}
            if fed not in seen:
                seen.add(fed)
                waiting.append((fed, {**way, heard: hook}))
    return {}
