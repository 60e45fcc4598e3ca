"""Finds text that loads, but very likely means something else than its author thinks.

Each warning says what the text will do, and shows how to write each meaning in words that raise no warning.
"""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.rules.checker.checked_game import LazyEffect, Rules
from boardrules.rules.checker.lint.doubtful import amounts, choices, control_flow
from boardrules.rules.checker.lint.usage import LintWarning, Usage, and_more

_Check = Callable[[Rules, Any], LintWarning | None]
_COUNTING = (amounts.counted_numbers, amounts.counted_blanks, amounts.counts_every)
_CHECKS: dict[type[e.Node], tuple[_Check, ...]] = {
    e.Do: (amounts.noun_as_amount, *_COUNTING),
    e.Operation: _COUNTING,
    e.Read: _COUNTING,
    e.Choose: (control_flow.sentence_reach, choices.whole_zone, choices.anyones_slot),
    e.ForEach: (control_flow.sentence_reach, choices.whole_zone, choices.anyones_slot),
    e.Hook: (control_flow.sentence_reach, control_flow.hook_after_stop),
    e.Sequence: (control_flow.unreachable,),
    **dict.fromkeys((e.As, e.If, e.May, e.Pay, e.Repeat), (control_flow.sentence_reach,)),
}


def doubtful_texts(usage: Usage) -> Iterator[LintWarning]:
    """Texts that say the same get one warning, and cards that are worded alike are looked at once."""
    found: dict[tuple[str, str], tuple[LintWarning, int]] = {}
    for text, alike in _texts(usage):
        for warning in _doubts(usage.rules, text):
            first, count = found.get((warning.code, warning.message), (warning, 0))
            found[warning.code, warning.message] = first, count + alike
    for warning, count in found.values():
        yield evolve(warning, message=warning.message + and_more(count - 1, "place"))


def _texts(usage: Usage) -> Iterator[tuple[e.Node, int]]:
    """Each text, with the number of places that it stands for."""
    wordings: dict[int, list[LazyEffect]] = {}
    for procedure in usage.rules.procedures:
        if isinstance(procedure.text, LazyEffect):
            wordings.setdefault(id(procedure.text.prototype), []).append(procedure.text)
    for text in usage.texts:
        if (cards := wordings.get(id(text))) is None:
            yield text, 1
        elif any(_doubts(usage.rules, text)):
            yield cards[0].effect, len(cards)


def _doubts(rules: Rules, text: e.Node) -> Iterator[LintWarning]:
    waiting: list[tuple[e.Node, tuple[e.Value, ...]]] = [(text, ())]
    while waiting:
        node, conditions = waiting.pop()
        for check in _CHECKS.get(type(node), ()):
            if warning := check(rules, node):
                yield warning
        if isinstance(node, e.May) and (warning := choices.free_cost(rules, node, conditions)):
            yield warning
        if isinstance(node, e.If | e.Hook) and node.test:
            conditions += (node.test,)
        waiting += [(child, conditions) for child in e.children(node)]
