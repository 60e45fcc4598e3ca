"""Refuses a chain of values that is too long to work out, since both executors do that by recursion."""

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Rules

DEEPEST = 800
"""In calls of the interpreter. Python allows 1,000, and the rest are left for the engine and its caller."""
_CALLS_FOR_A_VALUE = 3
_CALLS_FOR_AN_OPERATION = 2


def check_nesting(rules: Rules, report: Report) -> None:
    """Reports each value that is the first of its chain to pass the limit."""
    depths: dict[int, int] = {}
    for start, formula in enumerate(rules.formulas):
        waiting = [start] if formula.phrase else []
        while waiting:
            if (index := waiting[-1]) in depths:
                waiting.pop()
                continue
            own, used = _levels(rules.formulas[index].body)
            if unknown := [other for other in used if other not in depths]:
                waiting += unknown
                continue
            depths[index] = max([own, *(level + depths[other] for other, level in used.items())])
            if depths[index] > DEEPEST >= max((depths[other] for other in used), default=0):
                last = rules.formulas[index]
                message = f"`{last.phrase}` is worked out through too long a chain of other values"
                report.error("too-complex", message, last.span, "shorten the chain, or keep a part of it in a variable")


def _levels(body: e.Node) -> tuple[int, dict[int, int]]:
    """How deep a value's own text goes, and the deepest level at which it uses each other value."""
    deepest, used, waiting = 0, dict[int, int](), [(body, 0)]
    while waiting:
        node, level = waiting.pop()
        if isinstance(node, e.Read) and isinstance(node.phrase.meaning, Defined):
            level += _CALLS_FOR_A_VALUE
            used[node.phrase.meaning.index] = max(level, used.get(node.phrase.meaning.index, 0))
        elif isinstance(node, e.Conditional):
            level += 1
        elif not isinstance(node, e.Group | e.Number | e.Name | e.Key):
            level += _CALLS_FOR_AN_OPERATION
        deepest = max(deepest, level)
        waiting += [(child, level) for child in e.children(node)]
    return deepest, used
