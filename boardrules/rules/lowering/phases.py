"""Lowers phases to routines.

A phase keeps its place in stores, not in locals. So play can enter the tree at any phase, for an arranged
position or a save: while it is `entering`, phases off the way are skipped and those on it go on from there.
"""

from attrs import evolve

from boardrules.engine.core import code as c
from boardrules.engine.core.model import EXTRA_TURNS, NEXT_TURNS, Holding
from boardrules.engine.core.program import GAME, SETTLING, TURN, Rotation
from boardrules.engine.core.types import FLAG, NOTHING, Kind
from boardrules.rules.checker.checked_game import Action, Phase, Turns
from boardrules.rules.lowering.builder import YOU, ProgramTables, RoutineBuilder, both, has_left, op
from boardrules.rules.lowering.effects import draw_if_hidden, lower_effect
from boardrules.rules.lowering.values import lower, phrase_label
from boardrules.spans import Span

_ENTERING = op("entering")
_ZERO, _ONE = c.Const(0), c.Const(1)
_NOBODY = c.Const(NOTHING)
_PLAYING = op("not", op("eliminated", YOU))


def lower_phase(tables: ProgramTables, phase: Phase, in_turn: bool = False) -> int:
    """The routine that runs a phase as often as it repeats."""
    builder, span = RoutineBuilder(tables, phase.phrase.span), phase.phrase.span
    start, again, end = builder.label(), builder.label(), builder.label()
    builder.jump(end, op("on the way", c.Const(phase.index)))
    with builder.when(_ENTERING):
        with builder.when(op("arranging")):
            _resume(builder, phase)
        builder.jump(start)
    if in_turn:
        builder.jump(end, _PLAYING)
    if phase.test:
        builder.jump(end, lower(builder, phase.test))
    if phase.count is not None:
        _store(builder, phase.count, _ZERO)
        if phase.members:
            _store(builder, phase.members.store, lower(builder, phase.members.source))
        builder.place(again)
        if in_turn:
            builder.jump(end, _PLAYING)
        builder.jump(end, _goes_on(builder, phase, _read(phase.count)))
        _store(builder, phase.count, op("+", _read(phase.count), _ONE))
    builder.place(start)
    args: tuple[c.Expr, ...] = ()
    if phase.members and phase.count is not None:
        member = op("entry", _read(phase.count), _read(phase.members.store), c.Const(phase.phrase.slots[0].type.blank))
        _store(builder, phase.members.variable, member)
        args = (_read(phase.members.variable),)
    builder.apply("phase starts", c.Const(phase.index))
    builder.emit(c.Call(_event(tables, phase, in_turn), args, None, span))
    _count_turns(builder, phase, start=_ZERO)
    builder.apply("phase ends", c.Const(phase.index))
    if phase.count is not None:
        builder.jump(again)
    builder.place(end)
    if phase.members:
        with builder.when(op("not", _ENTERING)):
            _store(builder, phase.members.variable, c.Const(phase.phrase.slots[0].type.blank))
    if phase.turns and (turn := tables.rules.model.phases[phase.index].turns_taken) is not None:
        tables.rotations.append(Rotation(phase.turns.order, phase.turns.position, turn))
    return tables.add_routine(evolve(builder.finish(phase.phrase.name, c.Role.INNER, span), phase=phase.index))


def _resume(builder: RoutineBuilder, phase: Phase) -> None:
    """Fills in what an arranged position leaves unsaid. A save says it all, even a count that a rule has set to 0."""
    if phase.count is None:
        return
    earliest: c.Expr = _ONE
    if members := phase.members:
        with builder.when(op("empty", _read(members.store))):
            _store(builder, members.store, lower(builder, members.source))
        earliest = op("highest", op("list", _ONE, op("position", _read(members.variable), _read(members.store))))
    with builder.when(op("<", _read(phase.count), _ONE)):
        _store(builder, phase.count, earliest)


def _goes_on(builder: RoutineBuilder, phase: Phase, count: c.Expr) -> c.Expr:
    repeats = op("<", count, lower(builder, phase.repeat)) if phase.repeat else None
    members = op("<", count, op("count", _read(phase.members.store))) if phase.members else None
    return both(repeats, members, op("not", lower(builder, phase.until)) if phase.until else None) or _ZERO


def _event(tables: ProgramTables, phase: Phase, in_turn: bool) -> int:
    builder, phrase = RoutineBuilder(tables, phase.phrase.span), phase.phrase
    label = phrase_label(phrase, [builder.fresh() for _ in phrase.slots])
    with builder.event():
        if phase.turns:
            (_sealed_turns if phase.turns.sealed else _turns)(builder, phase, phase.turns)
        else:
            _body(builder, phase, in_turn)
    routine = builder.finish(phrase.name, c.Role.PHASE, phrase.span)
    return tables.add_routine(evolve(routine, label=label, event=phrase.event, phase=phase.index))


def _turn(builder: RoutineBuilder, phase: Phase) -> c.Call:
    turn = RoutineBuilder(builder.tables, phase.phrase.span)
    with turn.event():
        _body(turn, phase, in_turn=True)
    routine = evolve(turn.finish(TURN, c.Role.TURN, phase.phrase.span), label=(TURN,), event=TURN)
    return c.Call(builder.tables.add_routine(routine), (), None, builder.span)


def _turns(builder: RoutineBuilder, phase: Phase, turns: Turns) -> None:
    order, position, seat = _read(turns.order), _read(turns.position), _read(turns.seat)
    outer, had_turn, give = builder.keep(YOU), builder.keep(_ZERO), builder.label()
    builder.jump(give, op("not", c.Cond(_ENTERING, op(">", seat, c.Const(NOTHING)), _ZERO)))
    _store(builder, turns.order, lower(builder, turns.players))
    _store(builder, turns.position, _ZERO)
    _store(builder, turns.seat, _NOBODY)
    _store(builder, turns.interrupted, _ZERO)
    _count_turns(builder, phase, start=_ONE)
    with builder.loop() as end:
        if phase.until:
            builder.jump(end, op("not", lower(builder, phase.until)))
        _next_seat(builder, turns, outer, had_turn)
        builder.assign(had_turn.index, _ZERO)
        with builder.when(op(">", position, op("count", order))):
            goes_round = phase.until and phase.count is None
            builder.jump(end, op("anyone left", order) if goes_round else _ZERO)
            _store(builder, turns.position, _ONE)
            _store(builder, turns.seat, op("first", order))
            builder.apply("pass over", _NOBODY, seat, order)
        with builder.when(op("not", op("eliminated", seat))):
            builder.place(give)
            builder.apply("turn starts", c.Const(phase.index))
            builder.assign(c.SEAT, seat)
            builder.emit(_turn(builder, phase))
            builder.assign(c.SEAT, outer)
            _settle(builder)
            builder.assign(had_turn.index, _ONE)
            _count_turns(builder, phase)


def _count_turns(builder: RoutineBuilder, phase: Phase, start: c.Expr | None = None) -> None:
    if (turn := builder.tables.rules.model.phases[phase.index].turns_taken) is not None:
        _store(builder, turn, start or op("+", _read(turn), _ONE))


def _next_seat(builder: RoutineBuilder, turns: Turns, outer: c.Expr, had_turn: c.Local) -> None:
    order, position, seat = _read(turns.order), _read(turns.position), _read(turns.seat)
    owed, done = op("cell", c.Const(EXTRA_TURNS), c.Const(int(Holding.PLAYER)), seat), builder.label()
    onward = builder.label()
    _turn_out_of_order(builder, turns, had_turn, done)
    with builder.when(op(">", seat, c.Const(NOTHING))):
        with builder.when(c.Cond(op(">", op("read", owed), _ZERO), op("among", seat, order), _ZERO)):
            builder.apply("add", owed, c.Const(-1))
            builder.apply("pass over", seat, seat, order)
            builder.jump(done)
        if turns.next:
            # Passing over an eliminated player goes on from their seat, without asking them.
            builder.jump(onward, had_turn)
            builder.assign(c.SEAT, seat)
            chosen = builder.keep(op("position", lower(builder, turns.next), order))
            builder.assign(c.SEAT, outer)
            with builder.when(op(">", chosen, _ZERO)):
                _store(builder, turns.position, op("-", chosen, _ONE))
                builder.apply("pass over", seat, op("entry", chosen, order), c.Const(()))
    builder.place(onward)
    _store(builder, turns.position, op("+", position, _ONE))
    builder.apply("pass over", seat, op("entry", position, order), order)
    _store(builder, turns.seat, op("entry", position, order))
    builder.place(done)


def _turn_out_of_order(builder: RoutineBuilder, turns: Turns, had_turn: c.Local, done: int) -> None:
    """Goes to `done` with the first player who was given the next turn, or else puts back the seat that was due."""
    seat, interrupted, queue, two = _read(turns.seat), _read(turns.interrupted), _read(NEXT_TURNS), c.Const(2)
    with builder.when(op("any", queue)):
        with builder.when(op("=", interrupted, _ZERO)):
            _store(builder, turns.interrupted, op("+", seat, two))
        _store(builder, turns.seat, op("first", queue))
        _store(builder, NEXT_TURNS, op("without one", queue, seat))
        builder.jump(done)
    with builder.when(op(">", interrupted, _ZERO)):
        _store(builder, turns.seat, op("-", interrupted, two))
        _store(builder, turns.interrupted, _ZERO)
        builder.assign(had_turn.index, _ONE)


def _sealed_turns(builder: RoutineBuilder, phase: Phase, turns: Turns) -> None:
    _count_turns(builder, phase, start=_ONE)
    builder.apply("forget sealed")
    builder.apply("pass over", _NOBODY, _NOBODY, c.Const(()))
    builder.apply("turn starts", c.Const(phase.index))
    _store(builder, turns.order, op("different", lower(builder, turns.players)))
    outer, order = builder.keep(YOU), builder.keep(_read(turns.order))
    with builder.each(order, c.SEAT), builder.when(op("not", op("eliminated", YOU))):
        after = builder.label()
        offers = tuple(evolve(_offer(builder, action), target=after) for action in phase.actions)
        with builder.secretly(phase.secret):
            builder.emit(c.Ask(c.Asking.SEAL, ("choose in secret",), offers, builder.span))
        builder.place(after)
    builder.apply("unseal")
    with builder.each(order, c.SEAT), builder.when(op("not", op("eliminated", YOU))):
        builder.emit(_turn(builder, phase))
        _count_turns(builder, phase)
    builder.apply("forget sealed")
    builder.assign(c.SEAT, outer)


def _body(builder: RoutineBuilder, phase: Phase, in_turn: bool) -> None:
    with builder.when(op("not", _ENTERING)):
        if phase.turns:
            _settle(builder)
        if phase.do:
            with builder.when(_PLAYING if in_turn else _ONE):
                lower_effect(builder, phase.do)
            _settle(builder)
        if phase.actions:
            with builder.secretly(phase.secret):
                _actions(builder, phase)
    for inner in phase.phases:
        builder.emit(c.Call(lower_phase(builder.tables, inner, in_turn), (), None, inner.phrase.span))


def _actions(builder: RoutineBuilder, phase: Phase) -> None:
    sealed = phase.turns and phase.turns.sealed
    taken = builder.keep(_ZERO)
    most = lower(builder, phase.take_count) if phase.take_count else _ONE
    with builder.loop(None if phase.take == "any number" else op("<", taken, most)) as end:
        builder.jump(end, op("not", has_left(YOU)))
        builder.assign(taken.index, op("+", taken, _ONE))
        offers, onward = [_offer(builder, action) for action in phase.actions], builder.label()
        closing = [] if phase.take == "exactly" else [c.Offer("done", ("done",), end)]
        builder.emit(
            c.Ask(
                c.Asking.OPEN if sealed else c.Asking.TURN,
                ("take an action",),
                (*offers, *closing),
                builder.span,
            )
        )
        builder.jump(end)
        for action, offer in zip(phase.actions, offers, strict=True):
            builder.place(offer.target)
            for parameter in offer.parameters if sealed else ():
                # An earlier choice may have taken the piece away by the time that this one is opened.
                if parameter.type.kind is Kind.PIECE:
                    builder.jump(onward, op("among", c.Local(parameter.local), parameter.among))
            _take(builder, action, offer, onward)
            builder.jump(onward)
        builder.place(onward)
        _settle(builder)


def _settle(builder: RoutineBuilder) -> None:
    """Runs `whenever` hooks, as each player, until none applies."""
    tables = builder.tables
    if tables.settling is None:
        tables.settling = _settling(tables, builder.span)
    with builder.when(op("unsettled")):
        builder.emit(c.Call(tables.settling, (), None, builder.span))


def _settling(tables: ProgramTables, span: Span) -> int:
    """A win ends only one player's hearing. The game ends when the others who met such a hook have had theirs."""
    event, loop = RoutineBuilder(tables, span), RoutineBuilder(tables, span)
    label = (c.Mention(event.fresh(), FLAG, "contends"),)
    with event.event():
        pass
    heard = evolve(event.finish(SETTLING, c.Role.INNER, span), event=SETTLING, label=label, standard=True)
    seats = loop.keep(op("players from", YOU))
    with loop.loop(op("unsettled")):
        contenders = loop.keep(op("contenders"))
        contends = op("among", YOU, contenders)
        in_time = c.Cond(op("decided"), both(contends, op("among", YOU, op("contenders"))) or _ZERO, _ONE)
        with loop.each(seats, c.SEAT), loop.when(_PLAYING), loop.when(in_time):
            loop.emit(c.Call(tables.add_routine(heard), (contends,), None, span))
        with loop.when(op("decided")):
            loop.apply("win", c.Const(()))
            loop.emit(c.Stop(frozenset({GAME}), span))
    return tables.add_routine(evolve(loop.finish(SETTLING, c.Role.INNER, span), standard=True))


def _offer(builder: RoutineBuilder, action: Action) -> c.Offer:
    parameters = tuple(
        c.Parameter(builder.local(name), lower(builder, among), name.type) for name, among in action.parameters
    )
    by_name = {name.name: builder.local(name) for name, _ in action.parameters}
    label = phrase_label(action.phrase, (by_name[slot.name] for slot in action.phrase.slots))
    payable = op("payable", lower(builder, action.cost), YOU) if action.cost else None
    test = both(lower(builder, action.test) if action.test else None, payable)
    return c.Offer(action.phrase.name, label, builder.label(), parameters, test, action.secret)


def _take(builder: RoutineBuilder, action: Action, offer: c.Offer, onward: int) -> None:
    span = action.phrase.span
    for parameter in offer.parameters:
        draw_if_hidden(builder, parameter)
    if action.shown:
        pieces = (c.Local(parameter.local) for parameter in offer.parameters if parameter.type.kind is Kind.PIECE)
        builder.apply("reveal", op("list", *pieces))
    if action.cost:
        cost = builder.keep(lower(builder, action.cost))
        # A sealed choice may have become too dear by the time that it is opened.
        builder.jump(onward, op("payable", cost, YOU))
        builder.emit(c.Pay(cost, onward, span, confirms=builder.format_at(span) == 1))
    args = tuple(c.Local(part.local) for part in offer.label if isinstance(part, c.Mention))
    builder.emit(c.Call(action.procedure, args, None, span))


def _cell(store: int) -> c.Expr:
    return op("cell", c.Const(store), c.Const(int(Holding.SHARED)))


def _read(store: int) -> c.Expr:
    return op("read", _cell(store))


def _store(builder: RoutineBuilder, store: int, value: c.Expr) -> None:
    builder.apply("keep", value, _cell(store))
