"""Finds hooks that can never fire, and hooks that trigger each other without end."""

from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Constant, Defined
from boardrules.engine.core.code import Role, Stage
from boardrules.rules.checker.checked_game import StandingHook
from boardrules.rules.checker.lint.usage import LintWarning, Usage, and_more, bare


def dead_hooks(usage: Usage) -> Iterator[LintWarning]:
    alike: dict[tuple[str, str], list[e.Hook]] = {}
    for held in usage.hooks:
        if reason := _never_fired(usage, held.hook) or _out_of_place(usage, held):
            alike.setdefault(reason, []).append(held.hook)
    for (why, help), (first, *others) in alike.items():
        message = f"this hook can never fire{and_more(len(others), 'hook')}: {why}"
        yield LintWarning("dead-hook", message, first.event.span, help)


def _never_fired(usage: Usage, hook: e.Hook) -> tuple[str, str] | None:
    phrase, events = hook.event.phrase, [hook.within.phrase] if hook.within else []
    if hook.stage is Stage.MODIFY:
        if isinstance(phrase.meaning, Defined) and phrase.meaning.index not in usage.values and not _any_idle(usage):
            return f"nothing reads `{phrase}`", "use that value in the rule that it should change"
    elif hook.stage is not Stage.PAYING:
        events.append(phrase)
    for event in events:
        index = usage.procedure(event)
        # An action that no phase offers has a warning of its own.
        if index is not None and not usage.happens(event) and usage.rules.procedures[index].role is not Role.ACTION:
            return f"nothing does `{event}`", "a hook hears only the phrase that it names, not others that do the same"
    return None


def _any_idle(usage: Usage) -> bool:
    return not all(usage.happens(phrase) for _, phrase in usage.declared(Role.ACTION))


def _out_of_place(usage: Usage, held: StandingHook) -> tuple[str, str] | None:
    zones = [usage.rules.model.zones[index] for index in sorted(held.zones)]
    types = held.this.members if held.this else frozenset()
    if zones and types and all(zone.holds and not zone.holds & types for zone in zones):
        names = " or ".join(f"`{zone.name}`" for zone in zones)
        return f"no {held.this} can be in {names}", "name another zone, or add this type to the zone's `holds`"
    return None


Pattern: TypeAlias = tuple[int, tuple[Constant | None, ...]]
"""A verb's procedure, and those of its arguments that are fixed."""

_HOOKS_SHOWN = 4


def hook_loops(usage: Usage) -> Iterator[LintWarning]:
    graph, reported = _trigger_graph(usage), set[Pattern]()
    for start in graph:
        if start not in reported and (loop := _shortest_cycle(graph, start)):
            reported.update(loop)
            first, *others = loop.values()
            names = [f"`{hook.stage.value} {hook.event}` at {hook.span}" for hook in others[:_HOOKS_SHOWN]]
            through = f", through {' and '.join(names)}" if others else ""
            help = "add `once a turn` or an `if`" + (
                "" if others else ", or use `instead of`, which does not hear itself"
            )
            yield LintWarning("hook-loop", f"this hook sets itself off again{through}", first.event.span, help)


def _trigger_graph(usage: Usage) -> dict[Pattern, dict[Pattern, e.Hook]]:
    """Has an edge from one event to another if a hook on the first always causes the second, labelled by that hook."""
    eager = [(pattern, held.hook) for held in usage.hooks if (pattern := _pattern_of(usage, held.hook))]
    by_verb: dict[int, dict[Pattern, None]] = {}
    for pattern, _ in eager:
        by_verb.setdefault(pattern[0], {})[pattern] = None
    graph: dict[Pattern, dict[Pattern, e.Hook]] = {}
    for pattern, hook in eager:
        for verb, args in _certain_calls(usage, hook.body):
            for other in by_verb.get(verb, ()):
                if all(wanted in (None, arg) for wanted, arg in zip(other[1], args, strict=False)):
                    graph.setdefault(pattern, {}).setdefault(other, hook)
    return graph


def _pattern_of(usage: Usage, hook: e.Hook) -> Pattern | None:
    """The event that a hook is on, or None if the hook does not fire every time."""
    verb = usage.procedure(hook.event.phrase)
    limited = hook.test or hook.once or hook.within or hook.single_use or hook.whose == "opponents"
    if verb is None or limited or hook.stage not in (Stage.BEFORE, Stage.AFTER) or _may_end_itself(hook):
        return None
    for arg, slot in zip(hook.event.args, hook.event.phrase.slots, strict=False):
        if not (arg.name.type == slot.type if isinstance(arg, e.Binder) else _constant(arg)):
            return None
    return verb, tuple(map(_constant, hook.event.args))


def _may_end_itself(hook: e.Hook) -> bool:
    """A hook that mentions its own piece may move it to where the hook is not active."""
    return any(
        isinstance(node, e.Stop) or (isinstance(node, e.Pronoun) and node.word == "this") for node in e.walk(hook.body)
    )


def _constant(value: e.Node) -> Constant | None:
    value = bare(value)
    if isinstance(value, e.Number):
        return Constant(value.value)
    return value.phrase.meaning if isinstance(value, e.Read) and isinstance(value.phrase.meaning, Constant) else None


def _certain_calls(usage: Usage, effect: e.Effect) -> Iterator[Pattern]:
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
    """An amount that is worked out may fall to zero, which fires no hook."""
    value = bare(amount)
    return value.value > 0 if isinstance(value, e.Number) else isinstance(value, e.Name) and value.name == "n"


def _shortest_cycle(graph: dict[Pattern, dict[Pattern, e.Hook]], start: Pattern) -> dict[Pattern, e.Hook]:
    """The shortest loop from a pattern to itself, with the hook on each of its events."""
    waiting, seen = deque[tuple[Pattern, dict[Pattern, e.Hook]]]([(start, {})]), {start}
    while waiting:
        pattern, way = waiting.popleft()
        for triggered, hook in graph.get(pattern, {}).items():
            if triggered == start:
                return {**way, pattern: hook}
            if triggered not in seen:
                seen.add(triggered)
                waiting.append((triggered, {**way, pattern: hook}))
    return {}
