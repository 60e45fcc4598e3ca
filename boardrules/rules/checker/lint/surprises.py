"""Finds text that does something else than it seems to: at a stop, a tie, a move, or the end of a shuffled deck."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.engine.core.code import Stage
from boardrules.engine.core.model import BOX, Holding, Store
from boardrules.engine.core.program import TURN
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.usage import LintWarning, Usage, bare
from boardrules.rules.checker.reach import WIN, does, reached
from boardrules.rules.parser.statements import is_drawn

_MOVES = ("*move <piece> to <zone>", "*put <piece> under <zone>", "*shuffle <piece> into <zone>")
_ENDS = (Primitive("top"), Primitive("top several"), Primitive("bottom"))


def surprises(usage: Usage) -> Iterator[LintWarning]:
    rules, found = usage.rules, list[LintWarning]()
    for text in usage.texts:
        found += _deck_ends(rules, text)
        for node in e.walk(text):
            match node:
                case e.As() if not _is_you(node.players):
                    found += _stops_as_another(rules, node.body, f"`as {node.players}`", node)
                    found += _first_wins(rules, node)
                case e.Hook():
                    found += _in_hook(rules, node)
                case e.Sequence():
                    found += _read_after_moving(rules, node)
                case e.Read(phrase=phrase) if phrase.meaning == Primitive("counter cost"):
                    found += _secret_cost(rules, node)
    yield from {(warning.code, warning.span): warning for warning in found}.values()


def _is_you(value: e.Value) -> bool:
    written = bare(value)
    return isinstance(written, e.Pronoun) and written.word == "you"


def _stops_as_another(rules: Rules, effect: e.Effect, how: str, where: e.Node) -> Iterator[LintWarning]:
    for node in reached(rules, effect):
        if isinstance(node, e.Stop) and node.event.event == TURN and not node.own:
            message = f"this ends the turn of whoever is playing, even when {how} at {where.span} runs it as another"
            yield LintWarning("stops-another", message, node.span, "to stop only that player, write `stop your turn`")


def _first_wins(rules: Rules, block: e.As) -> Iterator[LintWarning]:
    players = bare(block.players)
    several = isinstance(players, e.Typed) and players.type.kind is Kind.LIST
    if several and any(does(node, WIN) for node in reached(rules, block.body, as_others=False)):
        message = "the first of these players to `win` ends the game, and the others never get to"
        help = "to share a tie, write `whenever ...: win`, or `declare (players where ...) the winners` under an `if`"
        yield LintWarning("first-wins", message, block.players.span, help)


def _in_hook(rules: Rules, hook: e.Hook) -> Iterator[LintWarning]:
    if hook.whose == "opponents" or (hook.whose == "anyone" and not hook.at):
        # A hook that says `stop turn` itself is there to stop an opponent.
        for verb in (node for node in e.walk(hook.body) if isinstance(node, e.Do)):
            yield from _stops_as_another(rules, verb, "the hook", hook) if _has_controller(rules, hook) else ()
    if hook.stage is Stage.AFTER:
        for at, arg in enumerate(hook.event.args):
            zones = _destinations(rules, hook.event, at)
            piece = arg.name if isinstance(arg, e.Binder) else bare(arg)
            for part in filter(None, (hook.test, hook.body)) if zones else ():
                yield from _lost_reads(rules, part, piece, zones)


def _has_controller(rules: Rules, hook: e.Hook) -> bool:
    """A rule's hook runs as the player whose event it is."""
    return all(held.hook is not hook or held.this for held in rules.hooks)


def _read_after_moving(rules: Rules, sequence: e.Sequence) -> Iterator[LintWarning]:
    for index, step in enumerate(sequence.steps[:-1]):
        if not isinstance(step, e.Do):
            continue
        for at, arg in enumerate(step.args):
            zones, piece = _destinations(rules, step, at), bare(arg)
            for later in sequence.steps[index + 1 :] if zones else ():
                if isinstance(later, e.Do) and piece in map(bare, later.args):
                    break
                yield from _lost_reads(rules, later, piece, zones)


def _destinations(rules: Rules, verb: e.Do | e.Event, at: int, depth: int = 4) -> frozenset[int]:
    """The zones to which a verb always moves one of its arguments, if that can be told."""
    phrase = verb.phrase
    if phrase.slots[at].type.kind is not Kind.PIECE or not isinstance(phrase.meaning, Defined) or not depth:
        return frozenset()
    if phrase.standard:
        if phrase.event in _MOVES and isinstance(target := bare(verb.args[-1]), e.Typed):
            return target.type.members
        return frozenset({BOX} if phrase.event == "*remove <piece>" else ())
    procedure = rules.procedures[phrase.meaning.index] if phrase.meaning.index < len(rules.procedures) else None
    if procedure is None or procedure.phrase is None or procedure.phrase.event != phrase.event:
        return frozenset()
    found = [
        _destinations(rules, step, index, depth - 1)
        for step in e.steps(procedure.body)
        if isinstance(step, e.Do)
        for index, arg in enumerate(step.args)
        if bare(arg) == procedure.parameters[at]
    ]
    return next(filter(None, reversed(found)), frozenset())


def _lost_reads(rules: Rules, text: e.Node, piece: e.Node, zones: frozenset[int]) -> Iterator[LintWarning]:
    """Each place where a text reads a piece's counter or variable that does not last in these zones."""
    for node in (node for node in e.walk(text) if isinstance(node, e.Convert)):
        store = _store_of(rules, node.value)
        read = node.value
        if store and isinstance(read, e.Read) and read.args and bare(read.args[-1]) == piece:
            kept = (_keeps(rules, store, zone) for zone in zones)
            if node.type.kind not in (Kind.COUNTER, Kind.VARIABLE) and not any(kept):
                message = f"`{read}` has been reset by the time that this reads it, since the piece has moved"
                yield LintWarning("already-reset", message, read.span, f"write `{read} as it was`")


def _keeps(rules: Rules, store: Store, zone: int) -> bool:
    if not any(holder.kind is Holding.PIECE for holder in store.holders):
        return True
    about = rules.model.zones[zone]
    return zone in (store.kept_in or (zone,)) and (about.seen_by != "nobody" or about.kind in ("row", "grid"))


def _store_of(rules: Rules, value: e.Node) -> Store | None:
    meaning = value.phrase.meaning if isinstance(value, e.Read) else None
    is_cell = isinstance(meaning, Primitive) and meaning.name == "cell"
    return rules.model.stores[meaning.constants[0]] if isinstance(meaning, Primitive) and is_cell else None


def _secret_cost(rules: Rules, cost: e.Read) -> Iterator[LintWarning]:
    store = _store_of(rules, bare(cost.args[1]))
    if store and store.seen_by != "everyone" and rules.vocabulary.format_at(cost.span) == 1:
        message = f"in format 1, the payer is asked to confirm `{cost}` even when there is no other way to pay"
        yield LintWarning("needless-decision", message, cost.span, "with `format: 2` it is paid without asking")


def _deck_ends(rules: Rules, text: e.Node) -> Iterator[LintWarning]:
    """The top and bottom of a shuffled zone are nothing until an effect has drawn them, or put something there."""
    settled: set[int] = set()
    waiting = [(text, False)]
    while waiting:
        node, drawing = waiting.pop()
        draws = drawing or not isinstance(node, e.Typed)
        waiting += ((child, draws and is_drawn(child, node)) for child in reversed(e.children(node)))
        if isinstance(node, e.Do) and does(node, *_MOVES[:2]):
            settled |= _zones_named(node.args[-1])
        if not (isinstance(node, e.Read) and node.phrase.standard and node.phrase.meaning in _ENDS):
            continue
        zones = _zones_named(node.args[-1])
        shuffled = zones and all(rules.model.zones[zone].kind in ("deck", "bag") for zone in zones)
        undrawn = node.phrase.meaning == _ENDS[-1] and rules.vocabulary.format_at(node.span) == 1
        if shuffled and not zones <= settled and (undrawn or not drawing):
            yield _nothing_drawn(node, drawing)
        settled |= zones


def _zones_named(value: e.Value) -> frozenset[int]:
    written = bare(value)
    return written.type.members if isinstance(written, e.Typed) and written.type.kind is Kind.ZONE else frozenset()


def _nothing_drawn(end: e.Read, in_effect: bool) -> LintWarning:
    if in_effect:
        message = f"in format 1, `{end}` is nothing while the zone is shuffled"
        return LintWarning("never-drawn", message, end.span, "with `format: 2` it draws a piece, as `top of` does")
    message = f"a condition or a value does not draw, so `{end}` is nothing here while the zone is shuffled"
    return LintWarning("never-drawn", message, end.span, f"draw it first in an effect: `let drawn be {end}`")
