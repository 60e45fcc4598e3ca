"""Rules out pairs that the text of a game shows can never come together, so that coverage does not ask for them."""

from collections.abc import Iterator
from functools import lru_cache

from boardrules.engine.core import code as c
from boardrules.engine.core.primitives import VALUE_PRIMITIVES, Reads
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.play.executors import RETRY_ERRORS
from boardrules.play.rulebook import Rulebook

_PASSED_THROUGH = (c.Role.PHRASE, c.Role.INNER)
_PRINTED = ("piece field", "design", "is of type")


def may_meet(program: Program, hook: int, source: int) -> bool:
    """Whether a routine can set a hook off, given the values and the enclosing event that the hook names."""
    heard = program.hooks[hook]
    if heard.within and source not in _inside(program, heard.within):
        return False
    wanted = {
        test.args[0].index - c.PARAMETERS - 1: test.args[1].args
        for test in _conjuncts(heard.test)
        if isinstance(test, c.Op) and test.name == "among" and isinstance(test.args[0], c.Local)
        if isinstance(test.args[1], c.Op) and test.args[1].name == "list"
        if all(isinstance(one, c.Const) for one in test.args[1].args)
    }
    calls = [one for one in _calls(program, source) if program.routines[one.routine].event == heard.event]
    return not calls or any(
        all(not isinstance(arg, c.Const) or at not in wanted or arg in wanted[at] for at, arg in enumerate(call.args))
        for call in calls
    )


def _calls(program: Program, source: int) -> Iterator[c.Call]:
    reached = [source]
    for index in reached:
        for call in (one for one in program.routines[index].code if isinstance(one, c.Call)):
            yield call
            if call.routine not in reached and program.routines[call.routine].role in _PASSED_THROUGH:
                reached.append(call.routine)


@lru_cache(maxsize=64)
def _inside(program: Program, event: str) -> set[int]:
    """The routines that can run during an event, or that call it. Any ability or hook may be among them."""
    routines = program.routines
    reached = [at for at, one in enumerate(routines) if one.event == event]
    callers = {at for at in range(len(routines)) if any(call.routine in reached for call in _calls(program, at))}
    reached += [at for at, one in enumerate(routines) if one.role in (c.Role.ABILITY, c.Role.HOOK, c.Role.REPLACEMENT)]
    for index in reached:
        reached += {one.routine for one in routines[index].code if isinstance(one, c.Call)} - {*reached}
    return {*reached, *callers}


def may_take(rulebook: Rulebook, action: str, design: int) -> bool:
    """Whether a design passes those conditions of an action that read only what is printed on it."""
    program, layout = rulebook.program(()), rulebook.layouts[rulebook.model.player_counts[-1]]
    if design not in layout.start.design:
        return any(design in other.start.design for other in rulebook.layouts.values())
    machine, piece = Evaluator(program, layout, layout.start), layout.start.design.index(design)

    def passes(local: int, test: c.Expr | None) -> bool:
        printed = (one for one in _conjuncts(test) if c.locals_read(one) == 1 << local and _is_printed(one))
        try:
            return all(machine.evaluate(one, [NOTHING] * local + [piece]) for one in printed)
        except RETRY_ERRORS:
            return True

    def is_among(among: c.Expr) -> bool:
        is_filtered = isinstance(among, c.Each) and among.mode == "filter"
        return not (isinstance(among, c.Each) and is_filtered) or passes(among.local, among.body)

    pieces = [
        (offer, one) for offer in _offers(program, action) for one in offer.parameters if one.type.kind is Kind.PIECE
    ]
    return not pieces or any(passes(one.local, offer.test) and is_among(one.among) for offer, one in pieces)


@lru_cache(maxsize=64)
def _offers(program: Program, action: str) -> list[c.Offer]:
    turns = (routine for routine in program.routines if routine.role in (c.Role.TURN, c.Role.PHASE))
    asks = (one for routine in turns for one in routine.code if isinstance(one, c.Ask))
    return [offer for ask in asks for offer in ask.offers if offer.action == action]


def _conjuncts(test: c.Expr | None) -> Iterator[c.Expr]:
    if isinstance(test, c.Cond) and test.otherwise == c.Const(0):
        yield from (*_conjuncts(test.test), *_conjuncts(test.then))
    elif test:
        yield test


def _is_printed(expr: c.Expr) -> bool:
    return all(
        part.name in _PRINTED or (VALUE_PRIMITIVES[part.name].reads is Reads.LAYOUT and part.name != "player count")
        if isinstance(part, c.Op)
        else isinstance(part, c.Const | c.Local | c.Cond)
        for part in c.subexpressions(expr)
    )
