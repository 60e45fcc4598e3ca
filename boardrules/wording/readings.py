"""Phrases as a game's `wording` says that they read, in prompts and on the faces of cards."""

import re
from collections.abc import Callable, Iterable

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Slot, Word
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.wording import GameWording


def as_read(wording: GameWording, do: e.Do, is_known: Callable[[e.Value], object] = lambda _: False) -> e.Do:
    """A `per` is moved behind the last word, so that `gain 1 per gem` can read `gain 1 point per gem`."""
    match do.args:
        case (*before, e.Operation(operator="per", operands=(amount, unit))) if not do.per:
            if isinstance(do.phrase.parts[-1], Slot):
                do = evolve(do, args=(*before, amount), per=unit)
    amounts = [arg for arg in do.args if arg.type.kind is Kind.NUMBER and not is_known(arg)]
    if any(isinstance(node, e.Read) for amount in amounts for node in e.walk(amount)):
        # An amount in words takes no unit after it: `gain your bonus`.
        return do
    reading = wording.reading(do.phrase)
    if any(isinstance(amount, e.Operation) for amount in amounts):
        plurals = (Word(part.forms[-1:], part.spelling) if isinstance(part, Word) else part for part in reading.parts)
        reading = evolve(reading, parts=tuple(plurals))
    match do.args:
        case (e.Operation(operator="+" | "-" as sign, operands=(amount, e.Number() as more)) as whole,):
            if whole in amounts and not do.per and not isinstance(reading.parts[-1], Slot):
                # The unit stays beside its amount: `that many cards plus 1`.
                last = Word((f"{'plus' if sign == '+' else 'minus'} {more.value}",))
                return evolve(do, phrase=evolve(reading, parts=(*reading.parts, last)), args=(amount,))
    return evolve(do, phrase=reading)


def _replaced(text: str, read: dict[str, str]) -> str:
    written = "|".join(map(re.escape, sorted(read, key=len, reverse=True))) or "(?!)"
    return re.sub(rf"(?<![\w-])({written})(?![\w-])", lambda found: read[found[0]], text)


def for_players(rulebook: Rulebook, text: str, effects: Iterable[e.Effect]) -> str:
    """The exact text of some effects, with each verb and value as it reads."""
    wording, nodes = rulebook.wording, [node for effect in effects for node in e.walk(effect)]
    verbs = (node for node in nodes if isinstance(node, e.Do))
    values = (node for node in nodes if isinstance(node, e.Read) and str(node.phrase) in wording.value_readings)
    read = {str(do): str(as_read(wording, do) if do.phrase.event in wording.readings else do) for do in verbs}
    text = _replaced(text, read)
    text = _replaced(text, {str(one): str(evolve(one, phrase=wording.value_reading(one.phrase))) for one in values})
    zones = (
        "|".join(re.escape(zone.name) for zone in rulebook.model.zones if zone.holder.kind is Holding.SHARED) or "(?!)"
    )
    return re.sub(rf"(?<!the )\b(top (?:\d+ )?of) ({zones})\b(?! of)", r"the \1 the \2", text)
