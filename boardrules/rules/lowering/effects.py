"""Lowers effects to instructions. `into` is the local that takes an effect's result, if that is wanted."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import assert_never

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.engine.core import code as c
from boardrules.engine.core.program import ANY_PHASE, GAME, REPEATING, SETTLING, Hook
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.checker.checked_game import Phase
from boardrules.rules.lowering.amounts import follows, replaced_amount
from boardrules.rules.lowering.blind_picks import blind_zones, may_mix_in
from boardrules.rules.lowering.builder import NOWHERE, YOU, ProgramTables, RoutineBuilder, op
from boardrules.rules.lowering.hooks import kept_references, lower_hook_header
from boardrules.rules.lowering.values import effect_label, guard, lower, per
from boardrules.rules.parser.vocabulary import new_name

_DECLINE = ("decline",)


def lower_effect(builder: RoutineBuilder, effect: e.Effect | None, into: int | None = None) -> None:
    if effect is None:
        builder.assign(into, c.Const(0))
        return
    outer, builder.span = builder.span, effect.span
    builder.statements += (effect,)
    match effect:
        case e.Do():
            with _batch(builder) if effect.at_once else nullcontext():
                _do(builder, effect, into)
        case e.Sequence():
            _sequence(builder, effect.steps, into)
        case e.If():
            _branch(builder, lower(builder, effect.test), effect, into)
        case e.Pay():
            cost = builder.keep(lower(builder, effect.cost))
            _branch(builder, op("payable", cost, YOU), effect, into, cost)
        case e.Repeat() | e.ForEach() | e.As():
            builder.assign(into, c.Const(0))
            with nullcontext() if isinstance(effect, e.As) else _breakable(builder, effect), _looping(builder, effect):
                _add_result(builder, effect.body, into)
        case e.Let():
            if follows(effect.value, builder.amounts):
                builder.amounts.add(effect.name.serial)
            builder.assign(builder.local(effect.name), lower(builder, effect.value, True))
            _note_named(builder, effect.value, effect.name)
        case e.Result():
            builder.assign(c.RESULT, lower(builder, effect.value, True))
        case e.Choose():
            (_choose_several if effect.picks else _choose)(builder, effect, into)
        case e.Either():
            _offer(builder, "choose one", [("choose", None, option) for option in effect.options], into)
        case e.May():
            options = [("accept", None, effect.body), ("decline", _DECLINE, effect.otherwise)]
            _offer(builder, "you may", options, into)
        case e.Secretly():
            with builder.secretly():
                lower_effect(builder, effect.body, into)
        case e.Labelled():
            lower_effect(builder, effect.body, into)
        case e.Stop() if effect.event.event == REPEATING:
            builder.jump(builder.exits[-1])
        case e.Stop():
            builder.emit(c.Stop(_events(builder.tables, effect.event.event), effect.span, effect.own))
        case e.Hook():
            _install(builder, effect, None)
        case e.Until():
            for hook in e.steps(effect.body):
                assert isinstance(hook, e.Hook)
                _install(builder, hook, c.Ending(effect.event.event, effect.at_end, effect.own, effect.next))
        case e.Ability() | e.Adjust():
            raise AssertionError("the checker keeps these out of effects")
        case _:
            assert_never(effect)
    builder.span, builder.statements = outer, builder.statements[:-1]


def lower_text(builder: RoutineBuilder, body: e.Effect, inherit: bool) -> None:
    """A routine's body. Its result is the one that it declares, or with `inherit`, its last statement's."""
    declares = any(isinstance(node, e.Result) for node in e.walk(body))
    if declares:
        builder.assign(c.RESULT, c.Const(0))
    lower_effect(builder, body, c.RESULT if inherit and not declares else None)


def _note_named(builder: RoutineBuilder, source: e.Value, *names: e.Name | None) -> None:
    zones = blind_zones(builder.tables.rules.model, source)
    builder.unmoved.update((builder.local(name), zones) for name in names if name)


def _do(builder: RoutineBuilder, do: e.Do, into: int | None) -> None:
    args, meaning = [lower(builder, arg, True) for arg in do.args], do.phrase.meaning
    if builder.replaced is not None and (at := do.phrase.amount) is not None and follows(do.args[at], builder.amounts):
        args[at] = _not_below_zero(args[at], c.Local(builder.replaced))
    given = {arg.index for arg in args if isinstance(arg, c.Local)}
    builder.unmoved = {at: zones for at, zones in builder.unmoved.items() if not (at in given or may_mix_in(do, zones))}
    if do.per and do.phrase.amount is not None:
        args[do.phrase.amount] = per(args[do.phrase.amount], lower(builder, do.per, True), do.per.type)
    if isinstance(meaning, Primitive):
        if meaning.name == "run":
            builder.emit(c.Run(args[0], do.span))
            builder.assign(into, c.Const(1))
        elif meaning.name == "finish":
            builder.emit(c.Stop(frozenset({GAME, SETTLING}), do.span))
        else:
            builder.emit(c.Apply(meaning.name, tuple(args), into, do.span))
        return
    assert isinstance(meaning, Defined)
    spread = [index for index, arg in enumerate(do.args) if isinstance(arg, e.Spread)]
    if not spread:
        builder.emit(c.Call(meaning.index, tuple(args), into, do.span))
        return
    args, one = [builder.keep(arg) for arg in args], builder.fresh()
    builder.assign(into, c.Const(0))
    with ExitStack() as loops:
        for index in spread:
            member = builder.fresh()
            places = do.phrase.standard and do.args[-1].type.kind in (Kind.ZONE, Kind.SLOT) and len(spread) == 1
            loops.enter_context(
                _each(builder, do.args[index].type, args[index], member, args[-1] if places else NOWHERE)
            )
            args[index] = c.Local(member)
        builder.emit(c.Call(meaning.index, tuple(args), one, do.span))
        if into is not None:
            builder.assign(into, op("+", c.Local(into), c.Local(one)))


def _not_below_zero(amount: c.Expr, replaced: c.Expr) -> c.Expr:
    """An amount that was below zero to begin with was written so, and is left alone."""
    return c.Cond(op("<", replaced, c.Const(0)), amount, op("highest", op("list", amount, c.Const(0))))


@contextmanager
def _batch(builder: RoutineBuilder) -> Iterator[None]:
    builder.apply("begin batch")
    yield
    released = builder.fresh()
    with builder.loop() as end:
        builder.emit(c.Apply("release batch", (), released, builder.span))
        builder.jump(end, c.Local(released))


def _each(
    builder: RoutineBuilder, type: Type, source: c.Expr, local: int, destination: c.Expr = NOWHERE
) -> AbstractContextManager[None]:
    return builder.each_piece(source, local, destination) if type.kind is Kind.PIECE else builder.each(source, local)


def _sequence(builder: RoutineBuilder, steps: Sequence[e.Effect], into: int | None) -> None:
    steps = _gated(steps)
    outer, counted = builder.previous, [index for index, step in enumerate(steps) if e.has_result(step)]
    following = dict(zip(counted, [*counted[1:], len(steps)], strict=False))
    for index, step in enumerate(steps):
        last = following.get(index) == len(steps)
        if index in following and any(map(_counts_back, steps[index + 1 : following[index] + 1])):
            result = builder.fresh()
            lower_effect(builder, step, result)
            builder.previous = result
            builder.assign(into if last else None, c.Local(result))
        else:
            lower_effect(builder, step, into if last else None)
    if not counted:
        builder.assign(into, c.Const(0))
    builder.previous = outer


def _gated(steps: Sequence[e.Effect]) -> Sequence[e.Effect]:
    """Moves the steps after a bare `pay` into its body, since they happen only if it was paid."""
    for index, step in enumerate(steps[:-1]):
        if isinstance(step, e.Pay) and step.body is None:
            return [*steps[:index], evolve(step, body=e.Sequence(tuple(steps[index + 1 :])))]
    return steps


def _counts_back(effect: e.Effect) -> bool:
    return any(isinstance(node, e.Pronoun) and node.word == "that many" for node in e.walk(effect))


def _branch(
    builder: RoutineBuilder, test: c.Expr, effect: e.If | e.Pay, into: int | None, cost: c.Expr | None = None
) -> None:
    otherwise, end = builder.label(), builder.label()
    builder.jump(otherwise, test)
    if cost:
        builder.emit(c.Pay(cost, otherwise, effect.span, confirms=builder.format_at(effect.span) == 1))
    lower_effect(builder, effect.body, into)
    if effect.body is None:
        builder.assign(into, c.Const(1))
    if effect.otherwise or into is not None:
        builder.jump(end)
    builder.place(otherwise)
    lower_effect(builder, effect.otherwise, into)
    builder.place(end)


@contextmanager
def _breakable(builder: RoutineBuilder, loop: e.Effect) -> Iterator[None]:
    if not any(isinstance(node, e.Stop) for node in e.walk(loop)):
        yield
        return
    seat = builder.keep(YOU)
    builder.exits.append(builder.label())
    yield
    builder.place(builder.exits.pop())
    builder.assign(c.SEAT, seat)


@contextmanager
def _looping(builder: RoutineBuilder, effect: e.Repeat | e.ForEach | e.As) -> Iterator[None]:
    match effect:
        case e.ForEach():
            _note_named(builder, effect.source, effect.member)
            with _each(builder, effect.member.type, lower(builder, effect.source, True), builder.local(effect.member)):
                yield
        case e.As():
            seat = builder.keep(YOU)
            with builder.each(lower(builder, effect.players, True), c.SEAT), builder.as_block():
                yield
            builder.assign(c.SEAT, seat)
        case e.Repeat(mode="times"):
            left = builder.keep(lower(builder, effect.value, True))
            with builder.loop(op(">", left, c.Const(0))):
                builder.assign(left.index, op("-", left, c.Const(1)))
                yield
        case e.Repeat():
            test = lower(builder, effect.value)
            with builder.loop(test if effect.mode == "while" else op("not", test)):
                yield


def _add_result(builder: RoutineBuilder, body: e.Effect, total: int | None) -> None:
    one = None if total is None else builder.fresh()
    lower_effect(builder, body, one)
    if total is not None and one is not None:
        builder.assign(total, op("+", c.Local(total), c.Local(one)))


def _offer(
    builder: RoutineBuilder,
    prompt: str,
    options: Sequence[tuple[str, c.Label | None, e.Effect | None]],
    into: int | None,
) -> None:
    offers = tuple(
        c.Offer(action, label or (), builder.label())
        if label or not effect
        else c.Offer(action, effect_label(builder, effect), builder.label(), test=guard(builder, effect))
        for action, label, effect in options
    )
    end = builder.label()
    builder.emit(c.Ask(c.Asking.EFFECT, (prompt,), offers, builder.span))
    builder.assign(into, c.Const(0))
    for offer, (_, _, effect) in zip(offers, options, strict=True):
        builder.jump(end)
        builder.place(offer.target)
        lower_effect(builder, effect, into)
    builder.place(end)


def _pick(builder: RoutineBuilder, choice: e.Choose, among: c.Expr, closing: str | None, none: int) -> None:
    """Asks for one member, going to `none` if there is none or the player wants none."""
    name = choice.member
    if name.type.is_group:
        _pick_group(builder, choice, among, closing, none)
        return
    parameter = c.Parameter(builder.local(name), among, name.type)
    _note_named(builder, choice.source, name, choice.picks)
    label: c.Label = ("choose ", c.Mention(parameter.local, name.type, name.name))
    if (
        _acts_on(choice.body, name)
        and choice.body
        and (body_label := effect_label(builder, choice.body)).count(label[1]) == 1
    ):
        label = body_label
    offers = [c.Offer("choose", label, builder.label(), (parameter,))]
    if closing:
        offers.append(c.Offer(closing, (closing,), none))
    apart = tuple(local for local in builder.pieces if local != parameter.local)
    builder.emit(c.Ask(c.Asking.EFFECT, (f"choose {name.name}",), tuple(offers), choice.span, apart))
    builder.jump(none)
    builder.place(offers[0].target)
    draw_if_hidden(builder, parameter)


def _pick_group(builder: RoutineBuilder, choice: e.Choose, among: c.Expr, closing: str | None, none: int) -> None:
    """Asks for the members of a group one by one, offering only those with which some group can be finished."""
    name, type = choice.member, choice.member.type.inner
    picks, one = c.Local(builder.local(name)), builder.local(new_name(f"part of {name.name}", type))
    _note_named(builder, choice.source, name, choice.picks)
    so_far = (among, picks, c.Const(list(Kind).index(type.kind)), YOU)
    parameter, made = c.Parameter(one, op("next picks", *so_far), type), op("picked group", *so_far)
    more = c.Offer("choose", ("choose ", c.Mention(one, type, name.name)), builder.label(), (parameter,))
    done = c.Offer("done", ("done",), builder.label(), test=op("any", made))
    offers = [more, done]
    if closing:
        offers.append(c.Offer("decline", _DECLINE, none, test=op("empty", picks)))
    builder.assign(picks.index, c.Const(()))
    with builder.loop():
        apart = tuple(local for local in builder.pieces if local != one)
        builder.emit(c.Ask(c.Asking.EFFECT, (f"choose {name.name}",), tuple(offers), choice.span, apart))
        builder.jump(none)
        builder.place(more.target)
        draw_if_hidden(builder, parameter)
        builder.assign(picks.index, op("join", picks, op("list", c.Local(one))))
    builder.place(done.target)
    builder.assign(picks.index, op("members", made))


def _acts_on(body: e.Effect | None, name: e.Name) -> bool:
    """Whether a block is one verb, of a game's own or a plain standard one, that is given the pick itself."""
    if not isinstance(body, e.Do) or (body.phrase.standard and body.phrase.name == "trigger"):
        return False
    return any((arg.value if isinstance(arg, e.Convert) else arg) == name for arg in body.args)


def draw_if_hidden(builder: RoutineBuilder, parameter: c.Parameter) -> None:
    """Lets chance decide which piece is meant, when the player can see only the back that several share."""
    if parameter.type.kind is Kind.PIECE:
        picked = c.Local(parameter.local)
        with builder.when(op("blind", picked, YOU)):
            alike = op("lookalikes", picked, parameter.among, YOU)
            builder.emit(c.Draw(parameter.local, alike, parameter.type, None, builder.span))


def _choose(builder: RoutineBuilder, choice: e.Choose, into: int | None) -> None:
    none, end = builder.label(), builder.label()
    _pick(builder, choice, lower(builder, choice.source, True), "decline" if choice.optional else None, none)
    lower_effect(builder, choice.body, into)
    builder.jump(end)
    builder.place(none)
    builder.assign(builder.local(choice.member), c.Const(choice.member.type.blank))
    lower_effect(builder, choice.otherwise, into)
    builder.place(end)


def _choose_several(builder: RoutineBuilder, choice: e.Choose, into: int | None) -> None:
    assert choice.picks
    source = lower(builder, choice.source, True)
    most = builder.keep(lower(builder, choice.count, True)) if choice.count else None
    picks, picked = c.Local(builder.local(choice.picks)), c.Local(builder.local(choice.member))
    builder.unread.add(picks.index)
    builder.assign(picks.index, c.Const(()))
    builder.assign(into, c.Const(0))
    with builder.loop(op("<", op("count", picks), most) if most else None) as end:
        _pick(
            builder,
            choice,
            op("without", source, picks),
            None if choice.quantity == "exactly" else "done",
            end,
        )
        builder.assign(picks.index, op("join", picks, op("list", picked)))
        if choice.body:
            _add_result(builder, choice.body, into)
        else:
            builder.assign(into, op("count", picks))
    if choice.otherwise:
        with builder.when(op("empty", picks)):
            lower_effect(builder, choice.otherwise, into)


def _events(tables: ProgramTables, event: str) -> frozenset[str]:
    def names(phase: Phase) -> Iterator[str]:
        yield phase.phrase.event
        for inner in phase.phases:
            yield from names(inner)

    return frozenset(names(tables.rules.root) if event == ANY_PHASE and tables.rules.root else (event,))


def _install(builder: RoutineBuilder, hook: e.Hook, until: c.Ending | None) -> None:
    free = {node.serial: node for node in e.walk(hook) if isinstance(node, e.Name) and node.serial in builder.names}
    inner, names = RoutineBuilder(builder.tables, hook.span, this=builder.this), list(free.values())
    inner.references, designs = kept_references(builder, hook, names)
    lowered = lower_hook(inner, hook, (*names, *designs), True)
    builder.tables.hooks.append(lowered)
    builder.unread -= {builder.names[serial] for serial in free}
    captured: tuple[c.Expr, ...] = tuple(c.Local(builder.names[serial]) for serial in free)
    captured += (NOWHERE,) * len(designs)
    install = c.Install(len(builder.tables.hooks) - 1, captured, until, hook.single_use, hook.span)
    builder.tables.installs.append(install)
    builder.emit(install)


def lower_hook(builder: RoutineBuilder, hook: e.Hook, captured: tuple[e.Name, ...] = (), lasting: bool = False) -> Hook:
    lowered, body = lower_hook_header(builder, hook, captured, lasting)
    if amount := replaced_amount(hook):
        builder.replaced, builder.amounts = builder.local(amount), {amount.serial}
    if body:
        replaces = hook.stage is c.Stage.INSTEAD
        lower_text(builder, body, inherit=replaces)
        routine = builder.finish(lowered.header, c.Role.REPLACEMENT if replaces else c.Role.HOOK, hook.span)
        lowered = evolve(lowered, routine=builder.tables.add_routine(routine))
    return evolve(lowered, size=builder.size)
