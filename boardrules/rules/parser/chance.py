"""Checks that chance is used only where a value is evaluated exactly once, and so never in a condition."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Primitive
from boardrules.errors import Report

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
