"""Compiles `Ask`: the code that lists the keys of its moves, and the code that takes the chosen one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardrules.engine.compiler import runtime
from boardrules.engine.compiler.expressions import ExpressionWriter, Locals
from boardrules.engine.compiler.flow import Arm, FlowWriter
from boardrules.engine.compiler.operations.pieces import place_of
from boardrules.engine.compiler.resume_points import Waiting
from boardrules.engine.compiler.source import TOO_DEEP, Source, Term, Unit, packed
from boardrules.engine.core import code as c
from boardrules.engine.core.types import Kind
from boardrules.engine.describe.decisions import PASS, check_known
from boardrules.engine.interpreter import choices

_COPIES = 32
"""How far the loops that list a turn's moves are unrolled."""


def ask(flow: FlowWriter, instruction: c.Ask) -> None:
    source, seat = flow.source, flow.frame.values[c.SEAT]
    if instruction.mode in (c.Asking.SEAL, c.Asking.OPEN) or any(offer.secret for offer in instruction.offers):
        flow.fall_back()
        return
    plain = not any(offer.parameters or offer.test for offer in instruction.offers)
    turn, asked = instruction.mode is c.Asking.TURN, ""
    if turn and not plain:
        keys = _list_by_seat(flow, instruction)
    else:
        flow.fall_back(f"not 0 <= {seat.code} < {flow.unit.layout.players}")
        seat = flow.frame.values[c.SEAT] = seat._replace(present=True)
        if plain and (turn or len(instruction.offers) > 1):
            count = len(instruction.offers)
            keys = flow.unit.keep(("keys", count), lambda: [(index, ()) for index in range(count)] or [PASS])
        else:
            listing = _MoveListWriter(ExpressionWriter(source, "everyone", seat), instruction)
            keys = listing.write(dict(enumerate(flow.frame.values)))
            asked = f"len({keys}) > 1" + " or M.hidden_from" * listing.reads_secrets
    flow.leave(Waiting.ANSWER, "P.paused = {}")
    pause = f"M.keys = {keys}; M.player = {seat.code}"
    if asked:
        source.line(f"if {asked}: {pause}")
    source.line(f"else: M.key = {keys}[0]" if asked else pause)
    source.line("return")


def _list_by_seat(flow: FlowWriter, instruction: c.Ask) -> str:
    """A turn's moves are listed by a function for each seat, to which that seat's places are constants."""
    unit, frame = flow.unit, flow.frame
    by_seat, given = turn_listers(unit, frame.index, frame.pc)
    listers = unit.refer(by_seat)
    args = "".join(f", {frame.values[local].code}" for local in given)
    keys = flow.source.call(f"{listers}[{frame.values[c.SEAT].code}](M, P{args})")
    flow.fall_back(f"{keys} is None")
    frame.values[c.SEAT] = frame.values[c.SEAT]._replace(present=True)
    return keys


def turn_listers(unit: Unit, index: int, pc: int) -> tuple[list[Callable[..., Any]], list[int]]:
    """The functions that list the moves of a turn's `Ask`, by seat, and the locals that they are given."""

    def make() -> tuple[list[Callable[..., Any]], list[int]]:
        routine = unit.program.routines[index]
        instruction = routine.code[pc]
        assert isinstance(instruction, c.Ask)
        bound = {parameter.local for offer in instruction.offers for parameter in offer.parameters}
        parts = (part for expr in c.expressions(instruction) for part in c.subexpressions(expr))
        bound |= {c.SEAT, *(part.local for part in parts if isinstance(part, c.Each))}
        read = [local for local in range(routine.size) if routine.reads[pc] >> local & 1]
        given = sorted({*read, *instruction.apart} - bound)
        return _listers(unit, instruction, given), given

    return unit.cached(("listers", index, pc), make)


def _listers(unit: Unit, instruction: c.Ask, given: list[int]) -> list[Callable[..., Any]]:
    """By seat. Each is compiled when it is first called, and one that gives `None` asks for the interpreter."""

    def first_call(seat: int, *args: object) -> object:
        source, you = Source(unit), unit.constant(seat)
        locals = {local: Term(f"v{local}") for local in given}
        try:
            keys = _MoveListWriter(ExpressionWriter(source, "seat", you, _COPIES), instruction).write(
                {**locals, c.SEAT: you}
            )
            source.line(f"return {keys}")
            listers[seat] = source.finish(*(term.code for term in locals.values()))
        except TOO_DEEP:
            listers[seat] = _unlisted
        return listers[seat](*args)

    listers: list[Callable[..., Any]] = [partial(first_call, seat) for seat in range(unit.layout.players)]
    listers += [_unlisted] * (unit.layout.seats - unit.layout.players + 1)
    return listers


def _unlisted(*_: object) -> None:
    return None


class _MoveListWriter:
    def __init__(self, expressions: ExpressionWriter, instruction: c.Ask) -> None:
        self._expressions = expressions
        self._source = expressions.source
        self._ask = instruction
        self._keys = ""

    @property
    def reads_secrets(self) -> bool:
        return self._expressions.reads_secrets

    def write(self, locals: Locals) -> str:
        """Returns the name of the list of keys. If it reads secrets, `M.hidden_from` says from whom they are hidden."""
        source, unit, seat = self._source, self._source.unit, self._expressions.seat.code
        start, self._keys = source.placeholder(), source.let("[]")
        for index, offer in enumerate(self._ask.offers):
            self._fill(index, offer, locals, [], [locals[local] for local in self._ask.apart])
        if self.reads_secrets:
            start.line("M.hidden_from = 0")
            source.line(f"if M.hidden_from >> {seat} & 1: {unit.refer(check_known)}(M, {seat})")
        if all(offer.parameters or offer.test for offer in self._ask.offers):
            source.line(f"if not {self._keys}: {self._keys} = [{PASS}]")
        return self._keys

    def _fill(self, index: int, offer: c.Offer, locals: Locals, args: list[Term], apart: list[Term]) -> None:
        expressions, source, unit = self._expressions, self._source, self._source.unit
        if len(args) == len(offer.parameters):
            offered = partial(source.line, f"{self._keys}.append(({index}, {packed(args)}))")
            expressions.when_true(offer.test or c.Const(1), locals, offered)
            return
        parameter = offer.parameters[len(args)]
        pieces, seen, counted = parameter.type.kind is Kind.PIECE, list[Term](), False

        def visit(value: Term) -> None:
            if not counted:
                expressions.count_evaluation()
            inner = {**locals, parameter.local: value._replace(unique=False)}
            self._fill(index, offer, inner, [*args, value], apart + [value] * pieces)

        if not pieces and parameter.type.kind is not Kind.ABILITY:
            written, tally = len(source.lines), expressions.tally
            expressions.each_member(parameter.among, locals, seen.append)
            del source.lines[written:]
            expressions.tally = tally
            if all(member.present and member.unique for member in seen):
                expressions.each_member(parameter.among, locals, visit)
                return
        among, seat = source.atom(expressions.term(parameter.among, locals)), expressions.seat.code
        expressions.reads_secrets |= pieces and expressions.secrecy == "everyone"
        # `representatives` counts for itself, and the quicker ways to the same list do not.
        counted = not pieces and parameter.type.kind is not Kind.ABILITY
        if pieces:
            code = f"{unit.refer(runtime.distinct_pieces(unit))}(M, P, {among.code}, {seat}, {packed(apart)})"
            if expressions.secrecy == "seat" and among.present and expressions.is_in_sight(among):
                code = f"({among.code} if {unit.refer(runtime.all_differ)}(design, {among.code}) else {code})"
        else:
            pick = runtime.distinct_abilities if parameter.type.kind is Kind.ABILITY else choices.representatives
            code = f"{unit.refer(pick)}(M, {among.code}, {unit.refer(parameter.type)}, {seat}, {packed(apart)})"
        expressions.loop(among.named(code)._replace(present=parameter.type.may_be_nothing), visit)


def _conceal(flow: FlowWriter, instruction: c.Ask, offer: c.Offer) -> None:
    unit, values, everyone = flow.unit, flow.frame.values, flow.unit.layout.everyone
    pieces = [values[parameter.local] for parameter in offer.parameters if parameter.type.kind is Kind.PIECE]
    if pieces:
        by_place = partial(flow.expressions().by_place, "mixed", lambda one: one.watchers != everyone and not one.slot)
        mixed = " or ".join(by_place(place_of(piece)).code for piece in pieces)
        conceal = f"{unit.refer(choices.conceal)}(M, {unit.refer(instruction)}, r)"
        flow.source.line(f"if P.seen and ({mixed}): M.acting = {values[c.SEAT].code}; {conceal}")


def answered(flow: FlowWriter, instruction: c.Ask) -> int | None:
    """Takes the move whose key is `r`, and says where its branches meet."""
    onward = flow.frame.pc + 1
    join = flow.join([offer.target for offer in instruction.offers], None)

    def take(offer: c.Offer) -> bool:
        for at, parameter in enumerate(offer.parameters):
            type, value = parameter.type, Term(f"r[1][{at}]", present=parameter.type.may_be_nothing)
            flow.assign(
                parameter.local, value._replace(zones=type.members, slot=True) if type.kind is Kind.SLOT else value
            )
        _conceal(flow, instruction, offer)
        return flow.walk(offer.target, join)

    arms: list[tuple[str, Callable[[], bool]]] = []
    if all(offer.parameters or offer.test for offer in instruction.offers):
        arms.append(("r is None", lambda: flow.walk(onward, join)))
    arms += [(f"r[0] == {index}", partial(take, offer)) for index, offer in enumerate(instruction.offers)]
    headed: list[Arm] = [(f"{'elif' if at else 'if'} {test}", write) for at, (test, write) in enumerate(arms[:-1])]
    reached = flow.branch(*headed, ("else", arms[-1][1])) if headed else arms[-1][1]()
    return join if reached else None
