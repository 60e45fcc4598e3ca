"""Lowers the header of a hook: the test of whether it applies to an event."""

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Primitive
from boardrules.effects.unparser import Unparser
from boardrules.engine.core import code as c
from boardrules.engine.core.program import ELIMINATE, SETTLING, TURN, Hook, Reference, Whose
from boardrules.engine.core.types import DESIGN, NOTHING, Kind, Type
from boardrules.rules.checker.acting_player import needs_player
from boardrules.rules.checker.reach import DECLARE, WIN, asks_or_wins, does, reached
from boardrules.rules.lowering.builder import YOU, RoutineBuilder, both, has_left, op
from boardrules.rules.lowering.printed import has_text
from boardrules.rules.lowering.values import ACTOR, effect_label, guard, lower, narrow
from boardrules.rules.parser.phrases import family_of
from boardrules.rules.parser.printed import printed_part
from boardrules.rules.parser.vocabulary import new_name

_PREFIXES = {c.Stage.MODIFY: "value ", c.Stage.PAYING: "paying "}


def event_key(phrase: Phrase, stage: c.Stage) -> str:
    return _PREFIXES.get(stage, "") + phrase.event


def kept_references(
    builder: RoutineBuilder, hook: e.Hook, captured: list[e.Name]
) -> tuple[tuple[Reference, ...], list[e.Name]]:
    """The pieces that a lasting hook refers to, and names for their designs, to be captured after the others."""
    references, designs = [], list[e.Name]()
    kept: list[tuple[int | None, str, Type, bool]] = [
        (index, name.name, name.type, builder.names[name.serial] not in builder.unmoved)
        for index, name in enumerate(captured)
    ]
    if builder.this and any(map(_means_this, e.walk(hook))):
        kept.append((None, "this", builder.this, True))
    for index, name, type, handled in kept:
        if type.kind is Kind.PIECE:
            references.append(Reference(index, len(captured) + len(designs), handled))
            designs.append(new_name(f"{name} (design)", DESIGN))
        elif type.kind is Kind.LIST and type.inner.kind is Kind.PIECE:
            references.append(Reference(index, None, handled))
    return tuple(references), designs


def _means_this(node: e.Node) -> bool:
    meaning = node.phrase.meaning if isinstance(node, e.Read) else None
    implied = isinstance(meaning, Primitive) and meaning.implied == "this"
    return implied or (isinstance(node, e.Pronoun) and node.word == "this")


def lower_hook_header(
    builder: RoutineBuilder, hook: e.Hook, captured: tuple[e.Name, ...], lasting: bool
) -> tuple[Hook, e.Effect | None]:
    """The hook, and the effect that is still to be made its routine."""
    builder.fresh()
    winning = _winning_test(builder, hook) if hook.event.phrase.event == SETTLING else None
    arguments = [pair for event in (hook.event, hook.within) if event for pair in _arguments(builder, event)]
    locals = [builder.local(name) for name in captured]
    for one in builder.references:
        if one.design is not None:
            builder.designs[c.THIS if one.capture is None else locals[one.capture]] = locals[one.design]
    tests = [_playing_test(builder, hook, lasting), winning, *(_matches(builder, *one) for one in arguments)]
    if hook.stage is c.Stage.MODIFY and printed_part(hook.event.phrase) is not None:
        tests.insert(0, op("not", op("=", c.Local(ACTOR + 1), c.Const(NOTHING))))
    on_piece = not lasting and builder.this is not None and builder.this.kind is Kind.PIECE
    if on_piece:
        tests.append(has_text(builder.tables.rules, c.Local(c.THIS)))
    lowered = Hook(
        stage=hook.stage,
        event=event_key(hook.event.phrase, hook.stage),
        whose=hook.whose or _default_whose(hook),
        test=both(*tests, lower(builder, hook.test) if hook.test else None),
        size=0,
        header=Unparser().hook_header(hook),
        text=Unparser().brief(hook),
        span=hook.span,
        within=hook.within.phrase.event if hook.within else None,
        within_size=len(hook.within.phrase.slots) if hook.within else 0,
        once=hook.once.event if hook.once else None,
        captures=tuple((name.name, name.type) for name in captured),
        this=builder.this,
        references=builder.references,
        this_design=builder.designs.get(c.THIS),
        wins=winning is not None,
    )
    match body := hook.body:
        case e.Adjust():
            return evolve(lowered, adjustment=body.adjustment, value=lower(builder, body.value)), None
        case e.May(body=e.Pay(cost=cost)) if hook.stage is c.Stage.PAYING:
            return evolve(lowered, value=lower(builder, cost)), None
        case _ if lowered.event == SETTLING:
            return lowered, body
        case e.Choose(optional=True, otherwise=None) if builder.this or _matters_if_taken(hook):
            return evolve(lowered, offer=(f"choose {body.member.name}",)), evolve(body, optional=False)
        case e.May(otherwise=None):
            # Its question comes before it counts as having run, or as having replaced anything.
            label = effect_label(builder, body.body)
            return evolve(lowered, offer=label, test=both(lowered.test, guard(builder, body.body))), body.body
        case _:
            return lowered, body


def _winning_test(builder: RoutineBuilder, hook: e.Hook) -> c.Expr | None:
    """What a `whenever` that may name winners also needs: that the player met it when all were last tested.

    After one player's win it runs for the others too, unless it would only do the same again.
    """
    rules, contends = builder.tables.rules, c.Local(builder.fresh())
    if not any(does(node, WIN, DECLARE) for node in reached(rules, hook.body)):
        return None
    own = any(does(node, WIN) for node in reached(rules, hook.body, as_others=False))
    return (
        contends if own or (hook.test and needs_player(rules, hook.test)) else both(contends, op("not", op("decided")))
    )


def _playing_test(builder: RoutineBuilder, hook: e.Hook, lasting: bool) -> c.Expr | None:
    """That the player is still in, for a hook that would otherwise bring an eliminated one back into the game."""
    event = hook.event.phrase.event
    outlives = event == TURN or (lasting and event != ELIMINATE)
    if event == SETTLING or (outlives and asks_or_wins(builder.tables.rules, hook.body)):
        return op("not", has_left(YOU))
    return None


def _matters_if_taken(hook: e.Hook) -> bool:
    return bool(hook.once) or hook.single_use or hook.stage is c.Stage.INSTEAD


def _arguments(builder: RoutineBuilder, event: e.Event) -> list[tuple[int, Type, e.Binder | e.Value]]:
    locals = [builder.fresh() for _ in event.phrase.slots]
    for local, arg in zip(locals, event.args, strict=False):
        if isinstance(arg, e.Binder):
            builder.names[arg.name.serial] = local
    return list(zip(locals, (slot.type for slot in event.phrase.slots), event.args, strict=False))


def _matches(builder: RoutineBuilder, local: int, type: Type, arg: e.Binder | e.Value) -> c.Expr | None:
    actual: c.Expr = c.Local(local)
    if isinstance(arg, e.Binder):
        if arg.name.type == type or not (arg.name.type.members or arg.name.type.kind is Kind.SLOT):
            return None
        return op("not", op("=", narrow(actual, arg.name.type), c.Const(NOTHING)))
    if type.kind is Kind.COUNTER and family_of(arg):
        return op("among", actual, _family(builder, arg))
    listed = arg.type.kind is Kind.LIST and type.kind is not Kind.LIST
    if type.kind is Kind.PIECE and (arg.type.inner if listed else arg.type).kind is Kind.DESIGN:
        actual = op("design", actual)
    wanted = lower(builder, arg) if listed else op("list", lower(builder, arg))
    return op("within" if type.kind is Kind.ZONE else "among", actual, wanted)


def _family(builder: RoutineBuilder, total: e.Value) -> c.Expr:
    """The counters that a total adds up."""
    read = lower(builder, total)
    assert isinstance(read, c.Op)
    store, holding, *holder = read.args
    assert isinstance(store, c.Const)
    symbols = builder.tables.rules.model.stores[store.value].symbols
    return op("list", *(op("cell", store, holding, c.Const(symbol), *holder) for symbol in symbols))


def _default_whose(hook: e.Hook) -> Whose:
    """Whose events fire a hook that does not say. One about its own piece, or a named one's field, hears anyone's."""
    about_itself = any(isinstance(arg, e.Pronoun) and arg.word == "this" for arg in hook.event.args)
    printed = hook.stage is c.Stage.MODIFY and printed_part(hook.event.phrase) is not None
    names_pieces = printed and any(not isinstance(arg, e.Binder) for arg in hook.event.args)
    return "anyone" if about_itself or names_pieces else "own"
