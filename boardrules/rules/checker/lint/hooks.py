"""Finds hooks that can never fire."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.engine.core.code import Role, Stage
from boardrules.rules.checker.checked_game import StandingHook
from boardrules.rules.checker.lint.doubts import Doubt, and_more
from boardrules.rules.checker.lint.usage import Usage


def dead_hooks(usage: Usage) -> Iterator[Doubt]:
    alike: dict[tuple[str, str], list[e.Hook]] = {}
    for held in usage.hooks:
        if reason := _unheard(usage, held.hook) or _out_of_place(usage, held):
            alike.setdefault(reason, []).append(held.hook)
    for (why, help), (first, *others) in alike.items():
        message = f"this hook can never fire{and_more(len(others), 'hook')}: {why}"
        yield Doubt("dead-hook", message, first.event.span, help)


def _unheard(usage: Usage, hook: e.Hook) -> tuple[str, str] | None:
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
