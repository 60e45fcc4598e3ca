"""Takes one text out of a game, so that a failure can be played again without it."""

from attrs import evolve, fields

from boardrules.engine.core import code as c
from boardrules.engine.core.program import Program
from boardrules.internals import executor_of
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.testing.blame.texts import RuleText


def without(rulebook: Rulebook, text: RuleText, widening: bool = False) -> Rulebook | None:
    """The rules with a hook never applying, a text doing nothing, or a condition always met.

    It is `None` for what play cannot do without, such as a value. All else keeps its number, so moves carry over.
    A `choose` offers nothing, or with `widening` all that its `where` would have looked at.
    """
    program = rulebook.program(())
    if text.hook is not None:
        hooks = list(program.hooks)
        hooks[text.hook] = evolve(hooks[text.hook], test=c.Const(0))
        return rulebook.interpreted(evolve(program, hooks=tuple(hooks)))
    if text.routine is not None:
        return rulebook.interpreted(_emptied(program, text.routine))
    if text.expression is not None:
        routines = tuple(_unconditional(routine, text.expression, widening) for routine in program.routines)
        if text.key == "cost":
            routines = tuple(_unpaid(routine, text.action) for routine in routines)
        return rulebook.interpreted(evolve(program, routines=routines))
    return None


def resumed_under(rules: Rulebook, state: State) -> Checkpoint:
    """A position to go on from under other rules, with no invariants."""
    executor = executor_of(state)
    settings = evolve(executor.root.settings, check_invariants=False)
    return Checkpoint(rules, settings, executor.position.copy(), executor.texts, None)


def _with_code(routine: c.Routine, code: list[c.Instruction]) -> c.Routine:
    """`evolve` alone would not do, since a card's routine is of a class that is built in another way."""
    parts = {field.name: getattr(routine, field.name) for field in fields(c.Routine)}
    return evolve(c.Routine(**parts), code=tuple(code))


def _emptied(program: Program, index: int) -> Program:
    routines = list(program.routines)
    code = list(routines[index].code)
    code[c.BODY if routines[index].event else 0] = c.Jump(len(code) - 1, None, routines[index].span)
    routines[index] = _with_code(routines[index], code)
    return evolve(program, routines=tuple(routines))


def _unpaid(routine: c.Routine, action: str | None) -> c.Routine:
    """Skips the payment for an action, and the test just before it."""
    if routine.role not in (c.Role.TURN, c.Role.PHASE):
        return routine
    code = list(routine.code)
    for offer in (offer for one in routine.code if isinstance(one, c.Ask) for offer in one.offers):
        paying = (at for at in range(offer.target, len(code)) if isinstance(routine.code[at], c.Pay))
        if offer.action == action and (at := next(paying, None)):
            code[at - 1] = c.Jump(at + 1, None, code[at].span)
    return _with_code(routine, code)


def _unconditional(routine: c.Routine, expression: int, widening: bool) -> c.Routine:
    def test(expr: c.Expr) -> c.Expr:
        if id(expr) == expression:
            return c.Const(1)
        return c.Cond(test(expr.test), test(expr.then), expr.otherwise) if isinstance(expr, c.Cond) else expr

    def among(expr: c.Expr) -> c.Expr:
        if id(expr) != expression:
            return expr
        if not widening:
            return c.Const(())
        return expr.source if isinstance(expr, c.Each) and expr.mode == "filter" else expr

    def offer(one: c.Offer) -> c.Offer:
        ranges = (evolve(each, among=among(each.among)) for each in one.parameters)
        return evolve(one, test=one.test and test(one.test), parameters=tuple(ranges))

    if routine.role not in (c.Role.TURN, c.Role.PHASE):
        return routine
    code = [
        evolve(one, offers=tuple(map(offer, one.offers))) if isinstance(one, c.Ask) else one for one in routine.code
    ]
    return _with_code(routine, code)
