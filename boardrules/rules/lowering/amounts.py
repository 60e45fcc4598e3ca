"""Finds the amounts in a replacement that are its event's amount, made more or less. Those stop at zero."""

from boardrules.effects import nodes as e
from boardrules.engine.core.code import Stage


def replaced_amount(hook: e.Hook) -> e.Name | None:
    """The `n` of `instead of earn <n>`."""
    at = hook.event.phrase.amount
    binder = hook.event.args[at] if hook.stage is Stage.INSTEAD and at is not None and hook.event.args else None
    return binder.name if isinstance(binder, e.Binder) else None


def follows(value: e.Node, amounts: set[int]) -> bool:
    """Whether a number rises and falls with one of some names, as `n - 3` does. `-n` and `3 - n` do not."""
    match value:
        case e.Name():
            return value.serial in amounts
        case e.Operation(operator="-", operands=(_,)):
            return False
        case e.Operation(operator="-" | "/", operands=(left, right)):
            return follows(left, amounts) and not (value.operator == "/" and _is_negated(right))
        case e.Operation(operator="*" | "per") if any(map(_is_negated, value.operands)):
            return False
        case e.Conditional():
            return (follows(value.then, amounts) or follows(value.otherwise, amounts)) and not (
                _is_negated(value.then) or _is_negated(value.otherwise)
            )
        case _:
            return any(follows(part, amounts) for part in e.children(value))


def _is_negated(value: e.Value) -> bool:
    while isinstance(value, e.Group):
        value = value.value
    return isinstance(value, e.Operation) and value.operator == "-" and len(value.operands) == 1
