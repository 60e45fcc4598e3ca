"""Choices that offer something else than they seem to."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from boardrules.effects import nodes as e
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.doubtful.amounts import everyones_slots
from boardrules.rules.checker.lint.doubtful.quoting import called, counts_previous, line, operand, primitive
from boardrules.rules.checker.lint.usage import LintWarning, bare

_GIVING_UP = frozenset({"discard", "remove", "sacrifice", "trash", "scrap", "destroy", "spend", "return", "exile"})
_ZONE_WORDS = frozenset({"zone", "pile", "deck", "hand", "area", "row", "grid", "stack", "place", "source"})
_CALLS_FOLLOWED = 4


class _Price(NamedTuple):
    """What a step gives up: how many the player has, and how many it asks for, as rule text."""

    held: str
    wanted: str


def free_cost(rules: Rules, may: e.May, conditions: tuple[e.Value, ...]) -> LintWarning | None:
    """`may discard 1, then gain 3` gains with an empty hand, unless a condition around it looks at the hand."""
    if not isinstance(may.body, e.Sequence) or len(may.body.steps) < 2 or may.body.full_stop:
        return None
    first, *rest = may.body.steps
    reward = rest
    if isinstance(first, e.Choose) and not first.body:
        is_given_up = isinstance(rest[0], e.Do) and rest[0].phrase.name.casefold() in _GIVING_UP
        reward = rest[1:] if is_given_up else []
    if not reward or counts_previous(reward[0]) or not (price := _price(rules, first, {}, _CALLS_FOLLOWED)):
        return None
    if any(price.held.removeprefix("count of ") in str(condition) for condition in conditions):
        return None
    message = f"`{line(*reward)}` happens even if `{line(first)}` cannot be done in full"
    if isinstance(first, e.Do):
        anyway = f"write `may {first} if {price.held} > 0, then {line(*rest)}`"
    else:
        anyway = "add the comment `# allow free-cost`"
    help = f"to make it a price, write `if {price.held} >= {price.wanted}: may {line(first, *rest)}`; if not, {anyway}"
    return LintWarning("free-cost", message, first.span, help)


def _price(rules: Rules, step: e.Effect, arguments: Mapping[str, str], calls: int) -> _Price | None:
    if isinstance(step, e.Choose):
        is_forced = step.quantity in ("one", "exactly") and not (step.optional or step.otherwise)
        if not is_forced or step.member.type.kind is not Kind.PIECE:
            return None
        source = operand(step.source, arguments)
        return _Price(f"count of {source}", operand(step.count, arguments) if step.count else "1")
    if not isinstance(step, e.Do) or step.per:
        return None
    given = [operand(arg, arguments) for arg in step.args]
    if step.phrase.standard and step.phrase.name in ("subtract", "transfer"):
        return _Price(given[1], given[0]) if _stops_at_zero(rules, step.args[1]) else None
    taken = bare(step.args[0]) if step.args else step
    if step.phrase.name.casefold() in _GIVING_UP and primitive(taken) in ("top", "bottom", "first", "last"):
        assert isinstance(taken, e.Read)
        return _Price(f"count of {operand(taken.args[0], arguments)}", "1")
    verb = called(rules, step)
    if not verb or step.phrase.standard or not calls or not (steps := e.steps(verb.body)):
        return None
    inner = {name.name: text for name, text in zip(verb.parameters, given, strict=True)}
    return _price(rules, steps[0], inner, calls - 1)


def _stops_at_zero(rules: Rules, counter: e.Value) -> bool:
    """A counter that may go below zero can always be subtracted from."""
    words = f" {counter} ".casefold()
    lows = [store.low for store in rules.model.stores if store.counts and f" {store.name} ".casefold() in words]
    return not isinstance(counter, e.Spread) and all(
        low is None or str(rules.formulas[low].body) == "0" for low in lows
    )


def whole_zone(rules: Rules, choice: e.Choose | e.ForEach) -> LintWarning | None:
    """`choose target from tableau of opponents` picks a tableau, where `choose card` would pick a piece."""
    name, source = choice.member, bare(choice.source)
    if name.type.kind is not Kind.ZONE or not isinstance(source, e.Read | e.Filter | e.Listing):
        return None
    zones = {rules.model.zones[index].name.casefold() for index in name.type.members}
    if (_ZONE_WORDS | {word for zone in zones for word in zone.split()}) & set(name.name.split()):
        return None
    uses = list(_uses(name, choice.body)) if choice.body else []
    is_of_each = isinstance(source, e.Read) and any(isinstance(arg, e.Spread) for arg in source.args)
    # A name that is put where only a zone fits is meant for one.
    if "zone" in uses or not ("piece" in uses or (is_of_each and not uses)):
        return None
    message = f"`{name}` is a whole zone here, with all its pieces, since it is not the name of a piece type"
    link = "from" if isinstance(choice, e.Choose) else "in"
    several = "s" * bool(isinstance(choice, e.Choose) and choice.picks)
    help = f"for a piece, write `{link} pieces in {operand(source)}`; for a zone, call it `{name} zone{several}`"
    return LintWarning("whole-zone", message, choice.source.span, help)


def _uses(name: e.Name, node: e.Node) -> Iterator[str]:
    """For each mention of a zone, what is wanted there: a `piece`, a `list` of pieces or a `zone`."""
    inner = bare(node)
    if isinstance(inner, e.Name):
        if inner.serial == name.serial:
            yield "piece" if isinstance(node, e.Spread) else "list" if isinstance(node, e.Convert) else "zone"
        return
    for child in e.children(node):
        yield from _uses(name, child)


def anyones_slot(rules: Rules, choice: e.Choose | e.ForEach) -> LintWarning | None:
    return everyones_slots(rules, bare(choice.source))
