"""Amounts that count something else than they seem to."""

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import settled
from boardrules.effects.phrases import Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.doubtful.quoting import operand, primitive
from boardrules.rules.checker.lint.usage import LintWarning, bare

_GETTING = frozenset({"gain", "take", "get", "earn", "receive", "collect"})
_LOSING = frozenset({"lose", "spend", "discard", "return", "remove", "subtract"})
_ON_NUMBERS = {"count": "sum of {}", "any": "sum of {} > 0", "empty": "sum of {} = 0"}
"""What is probably meant by each question about a list, when that is a list of numbers."""


def noun_as_amount(rules: Rules, do: e.Do) -> LintWarning | None:
    """`gain red token` reads the counter as the amount."""
    if do.phrase.amount is None or do.per:
        return None
    noun, verb = _unconverted(do.args[do.phrase.amount]), do.phrase.name.casefold()
    if not isinstance(noun, e.Read) or noun.phrase.standard:
        return None
    one, is_counter = Unparser().value(noun, singular=True), noun.type.kind is Kind.COUNTER
    is_singular = one != str(noun) and noun.span.length == len(one)
    # `gain charges of this card` can only be an amount.
    names_holder = any(isinstance(part, Word) and "of" in part.forms for part in noun.phrase.parts)
    is_object = is_counter and not names_holder and len(do.args) == 1 and verb in _GETTING | _LOSING
    if not (is_singular or is_object):
        return None
    amount, number = e.Name(f"1 per {one}", 0, type=noun.type), e.Number(1, type=noun.type)
    each, once = (_with_amount(do, value) for value in (amount, number))
    if not is_counter:
        other = f"for just one, `{once}`"
    elif verb in _LOSING:
        other = f"to give one up, `subtract 1 from {noun}`"
    else:
        other = f"to get one, `{_verb_that_adds(rules, noun) or f'add 1 to {noun}'}`"
    message = f"this does `{do.phrase}` with the number of `{noun}` as its amount"
    return LintWarning("noun-as-amount", message, noun.span, f"for that, write `{each}`; {other}")


def _unconverted(value: e.Value) -> e.Value:
    return _unconverted(value.value) if isinstance(value, e.Convert) else value


def _with_amount(do: e.Do, amount: e.Value) -> e.Do:
    return evolve(do, args=tuple(amount if at == do.phrase.amount else arg for at, arg in enumerate(do.args)))


def _verb_that_adds(rules: Rules, counter: e.Read) -> e.Do | None:
    """The game's own way to add one to a counter, which its hooks hear."""
    for procedure in rules.procedures:
        if not procedure.phrase or procedure.phrase.standard or len(procedure.parameters) != len(counter.args):
            continue
        match [step for step in e.steps(procedure.body) if not isinstance(step, e.Result)]:
            case [e.Do(phrase=verb, args=(e.Number(value=1), e.Read() as target), per=None)]:
                is_alike = target.phrase == counter.phrase and tuple(map(bare, target.args)) == procedure.parameters
                if is_alike and verb.standard and verb.name == "add":
                    return e.Do(procedure.phrase, counter.args)
    return None


def _counted(node: e.Do | e.Operation | e.Read) -> tuple[str, e.Node] | None:
    """The question that is asked of a list, and the list."""
    if isinstance(node, e.Do):
        return ("per", bare(node.per)) if node.per else None
    if isinstance(node, e.Operation):
        return ("per", bare(node.operands[-1])) if node.operator == "per" else None
    return (primitive(node), bare(node.args[0])) if primitive(node) in _ON_NUMBERS else None


def counted_numbers(_: Rules, node: e.Do | e.Operation | e.Read) -> LintWarning | None:
    """`1 per score of opponents` counts the opponents."""
    question, numbers = _counted(node) or ("", None)
    if not isinstance(numbers, e.Read) or numbers.type.kind is not Kind.LIST:
        return None
    if settled(numbers.type.inner).kind is not Kind.NUMBER:
        return None
    if primitive(numbers) == "range" or not (holders := _one_each(numbers)):
        return None
    listed = operand(holders)
    message = f"`{numbers}` has a number for each of `{listed}`, and this counts those numbers, even the zeros"
    if question == "per":
        help = f"to add them up, write `per sum of {numbers}`; to count them, `per count of {listed}`"
    else:
        assert isinstance(node, e.Read)
        negated = node.negated and question == "empty"
        total = _ON_NUMBERS["any" if negated else question].format(numbers)
        same = evolve(node, args=(e.Name(listed, 0, type=numbers.type),))
        help = f"to add them up, write `{total}`; to count them, `{same}`"
    return LintWarning("counted-numbers", message, numbers.span, help)


def counted_blanks(_: Rules, node: e.Do | e.Operation | e.Read) -> LintWarning | None:
    """`none of builder of slots` asks whether there are no slots."""
    question, entries = _counted(node) or ("", None)
    if not isinstance(entries, e.Read) or not (entries.args and isinstance(holders := entries.args[-1], e.Spread)):
        return None
    held, listed = settled(entries.type.inner), operand(holders)
    if held.kind is not Kind.FLAG and not (entries.type.inner.kind is Kind.VARIABLE and held.may_be_nothing):
        return None
    blank = "no" if held.kind is Kind.FLAG else "nobody" if held.kind is Kind.PLAYER else "nothing"
    one = evolve(entries, args=(*entries.args[:-1], e.Name("it", 0, type=holders.type)))
    filtered = f"({listed} where {one}{'' if held.kind is Kind.FLAG else f' is not {blank}'})"
    if isinstance(node, e.Read):
        meant, same = (evolve(node, args=(e.Name(text, 0, type=entries.type),)) for text in (filtered, listed))
        help = f"to leave those out, write `{meant}`; to count them all, `{same}`"
    else:
        help = f"to leave those out, write `{question} {filtered}`; to count them all, `{question} count of {listed}`"
    message = f"`{entries}` has an entry for each of `{listed}`, and this counts even those that are `{blank}`"
    return LintWarning("counted-blanks", message, entries.span, help)


def _one_each(numbers: e.Read) -> e.Value | None:
    """The list that has one member for each number. A value that is itself a list of numbers has none."""
    if numbers.phrase.type and numbers.phrase.type.kind is Kind.LIST and not numbers.phrase.standard:
        return None
    if any(isinstance(arg, e.Key) for arg in numbers.args[:1]):
        return numbers.args[1]
    return next((arg for arg in numbers.args[-1:] if isinstance(arg, e.Spread)), None)


def counts_every(rules: Rules, node: e.Do | e.Operation | e.Read) -> LintWarning | None:
    """`1 per every row slot` counts the slots of all players, and `1 per every card` the cards in the box too."""
    question, listed = _counted(node) or ("", None)
    if listed is None:
        return None
    if question == "per" and isinstance(listed, e.Read) and primitive(listed) == "every piece":
        name = str(listed).partition(" ")[2]
        message = f"`{listed}` counts each one in the game, wherever it is, even in the box"
        zone = _zone_for(rules, listed)
        help = f"for that, write `per count of {listed}`; for those in one zone, `per ({name} in {zone})`"
        return LintWarning("counts-every", message, listed.span, help)
    return everyones_slots(rules, listed)


def _zone_for(rules: Rules, pieces: e.Read) -> str:
    """A zone to give as an example, a player's if there is one."""
    types = pieces.type.inner.members
    zones = [zone for zone in rules.model.zones[1:] if not (zone.holds and types) or zone.holds & types]
    named = [zone for zone in zones if zone.holder.kind in (Holding.PLAYER, Holding.SHARED)]
    return min(named, key=lambda zone: zone.holder.kind is not Holding.PLAYER).name if named else "box"


def everyones_slots(rules: Rules, listed: e.Node) -> LintWarning | None:
    """A list that is `every ZONE slot`, where each player has that zone."""
    is_filtered = isinstance(listed, e.Filter)
    listed = bare(listed.source) if isinstance(listed, e.Filter) else listed
    if not isinstance(listed, e.Read) or listed.type.kind is not Kind.LIST or listed.type.inner.kind is not Kind.SLOT:
        return None
    first, members = listed.phrase.parts[0], listed.type.inner.members
    if not (primitive(listed) and isinstance(first, Word) and first.forms == ("every",) and len(members) == 1):
        return None
    zone = rules.model.zones[min(members)]
    if zone.holder.kind is not Holding.PLAYER:
        return None
    own = f"slots of {zone.name}"
    help = f"for everyone's, write `{own} of all players`; for your own, `{own}`"
    help += "" if is_filtered else f"; for your empty ones, `({own} where it is empty)`"
    return LintWarning("counts-every", f"`{listed}` has the slots of all players, not only yours", listed.span, help)
