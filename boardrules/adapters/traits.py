"""What kind of game it is, judged from its text. In doubt, it has secrets and chance."""

from boardrules.adapters.action_ids import reachable
from boardrules.engine.core import code as c
from boardrules.engine.core.model import BOX
from boardrules.engine.core.program import Program


def _steps(program: Program) -> list[c.Instruction]:
    return [step for index in reachable(program) for step in program.routines[index].code]


def has_secrets(program: Program) -> bool:
    model, asks = program.model, [step for step in _steps(program) if isinstance(step, c.Ask)]
    return (
        any(zone.seen_by != "everyone" for zone in model.zones[BOX + 1 :])
        or any(store.seen_by != "everyone" for store in model.stores)
        or any(ask.mode is c.Asking.SEAL or any(offer.secret for offer in ask.offers) for ask in asks)
    )


def _operation(expr: c.Expr) -> str:
    return expr.name if isinstance(expr, c.Op) else ""


def _keeps_order(program: Program) -> bool:
    """Every game has the standard text that shuffles in a zone's source, so that counts only if a zone has one."""
    zones = program.model.zones[BOX + 1 :]
    return all(zone.refill_from is None and (zone.slotted or zone.kind == "pile") for zone in zones) and not any(
        isinstance(step, c.Apply)
        and step.name in ("shuffle", "pour", "rotate")
        and _operation(step.args[0]) != "source"
        for step in _steps(program)
    )


def has_chance(program: Program) -> bool:
    """Picking a piece draws only if it is hidden, and taking the top one only if its zone has no order."""
    idle = {"lookalikes": not has_secrets(program), "loose": _keeps_order(program)}
    return any(isinstance(step, c.Draw) and not idle.get(_operation(step.among)) for step in _steps(program))
