"""Finds secrets that reach everyone by accident: through the log, or by who is asked to choose."""

from collections.abc import Iterable, Iterator

from attrs import Factory, define, evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.engine.core.code import Role, Stage
from boardrules.engine.core.model import Store
from boardrules.engine.core.program import SETTLING
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.checker.checked_game import Action, LazyEffect, Phase, Rules
from boardrules.rules.checker.lint.usage import LintWarning, Usage, and_more, bare
from boardrules.spans import Span

_DEEPEST = 8
"""How many phrases deep a secret is followed."""
_KEEPS_HIDDEN = ("move", "put", "look at", "show", "shuffle")
_CHANCE = (Primitive("throw"), Primitive("random"))
_IN_SECRET = "write `in secret:` before it, as in `in secret: {}`"
_ASK_ANYWAY = "ask in any case, with the test inside the choice: `may: if ...: ...`, or `choose ... from ... where ...`"


def told_secrets(usage: Usage) -> Iterator[LintWarning]:
    rules = usage.rules
    flow, seen = _Flow(rules), set[int]()
    for phase in usage.phases:
        flow.effect(phase.do, _Names())
        for action in phase.actions:
            flow.action(action, phase)
    for procedure in rules.procedures:
        if procedure.role is Role.ABILITY:
            text = procedure.text.prototype if isinstance(procedure.text, LazyEffect) else procedure.text
            if id(text) not in seen:
                seen.add(id(text))
                flow.effect(text, _Names())
    for held in rules.hooks:
        flow.effect(held.hook, _Names())
    yield from flow.warnings.values()


def idle_secret_actions(usage: Usage) -> Iterator[LintWarning]:
    actions = {action.procedure: action for phase in usage.phases if not phase.secret for action in phase.actions}
    for action in actions.values():
        if action.secret and not action.parameters:
            message = f"`secret` hides an action's choices, and `{action.phrase}` has none: everyone reads its name"
            help = "to hide which action is taken, give the phase `secret: yes` instead"
            yield LintWarning("secret-hides-nothing", message, action.phrase.span, help)


def hidden_modifiers(usage: Usage) -> Iterator[LintWarning]:
    zones, alike = usage.rules.model.zones, dict[tuple[str, str], list[e.Hook]]()
    deciding: set[int] | None = None
    for held in usage.rules.hooks:
        hook, meaning = held.hook, held.hook.event.phrase.meaning
        unseen = ("nobody", "others", *["owner"] * (hook.whose in ("anyone", "opponents")))
        hidden = [zones[index].name for index in sorted(held.zones) if zones[index].seen_by in unseen]
        if hidden and hook.stage in (Stage.MODIFY, Stage.PAYING):
            deciding = _deciding_values(usage) if deciding is None else deciding
            if hook.stage is Stage.PAYING or (isinstance(meaning, Defined) and meaning.index in deciding):
                alike.setdefault((str(hook.event.phrase), hidden[0]), []).append(hook)
    for (value, zone), (first, *others) in alike.items():
        message = (
            f"this hook{and_more(len(others), 'hook')} changes `{value}` from `{zone}`, where the player who chooses "
            "cannot see it: play stops with an error if it would change their choices"
        )
        help = "let it apply only in a zone that everyone sees, or to its owner alone in their own hand"
        yield LintWarning("hidden-modifier", message, first.event.span, help)


def hidden_offers(usage: Usage) -> Iterator[LintWarning]:
    zones, alike = usage.rules.model.zones, dict[tuple[str, str], list[e.Hook]]()
    for held in usage.rules.hooks:
        hook, body = held.hook, held.hook.body
        optional = isinstance(body, e.May | e.Choose) and body.otherwise is None and getattr(body, "optional", True)
        unseen = [zones[index] for index in sorted(held.zones) if zones[index].seen_by in ("nobody", "others")]
        if optional and unseen and hook.stage is not Stage.PAYING and hook.event.phrase.name != SETTLING:
            alike.setdefault((unseen[0].name, unseen[0].seen_by), []).append(hook)
    for (zone, seen_by), (first, *others) in alike.items():
        outcome = "the question tells them what the piece is" if seen_by == "nobody" else "play stops with an error"
        message = (
            f"this optional hook{and_more(len(others), 'hook')} is offered from `{zone}`, "
            f"which its player cannot see: unless they have looked, {outcome}"
        )
        help = "let it apply only in a zone that its player sees, or write `reveal this card` before the choice"
        yield LintWarning("hidden-offer", message, first.event.span, help)


def _deciding_values(usage: Usage) -> set[int]:
    """The formulas that go into what some player may choose."""
    rules, waiting = usage.rules, list[e.Node | None]()
    for phase in usage.phases:
        for action in phase.actions:
            waiting += (action.test, action.cost, *(among for _, among in action.parameters))
    texts = [one.text.prototype if isinstance(one.text, LazyEffect) else one.text for one in rules.procedures]
    texts += [*(held.hook for held in rules.hooks), *(phase.do for phase in usage.phases if phase.do)]
    for node in (node for text in {id(text): text for text in texts}.values() for node in e.walk(text)):
        if isinstance(node, e.Choose):
            waiting.append(node.source)
        for option in _options(node):
            first = next(iter(e.steps(option)), None)
            waiting.append(first.cost if isinstance(first, e.Pay) else first.test if isinstance(first, e.If) else None)
    found: set[int] = set()
    while waiting:
        for node in e.walk(text) if (text := waiting.pop()) else ():
            meaning = node.phrase.meaning if isinstance(node, e.Read) else None
            if isinstance(meaning, Defined) and meaning.index not in found:
                found.add(meaning.index)
                waiting.append(rules.formulas[meaning.index].body)
    return found


def _options(node: e.Node) -> list[e.Effect]:
    options = node.options if isinstance(node, e.Either) else (node.body,) if isinstance(node, e.May) else ()
    return [option.body if isinstance(option, e.Labelled) else option for option in options]


@define(frozen=True)
class _Telling:
    """A choice or a roll that everyone is told of."""

    what: str
    span: Span
    help: str


@define
class _Names:
    """What is certain of the names in a text, by their serials, at one point in it."""

    in_secret: bool = False
    depth: int = 0
    told: dict[int, _Telling] = Factory(dict)
    hidden: set[int] = Factory(set)
    """Pieces whose faces not everyone has seen, and other values that were worked out from a secret."""
    previous: _Telling | None = None
    """What `that many` comes from."""
    revealed: bool = False
    """Whether the text has revealed pieces, after which no zone is certain to be hidden."""


class _Flow:
    """Goes through texts in the order in which they run, and into the game's phrases that they call."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._model = rules.model
        self._has_secret_stores = any(store.seen_by != "everyone" for store in rules.model.stores)
        self._visited: set[object] = set()
        self._secret_values: dict[tuple[int, frozenset[int], bool], bool] = {}
        self.warnings: dict[Span, LintWarning] = {}

    def action(self, action: Action, phase: Phase) -> None:
        procedure, names = self._rules.procedures[action.procedure], _Names(in_secret=phase.secret)
        ranges = {name.name: among for name, among in action.parameters}
        choice = _Telling("choice", action.phrase.span, "give the action `secret: yes`")
        for name in procedure.parameters:
            if name.name in ranges and self._is_hidden(ranges[name.name], names) and not action.shown:
                names.hidden.add(name.serial)
            elif not (action.secret or phase.secret):
                names.told[name.serial] = choice
        if len(phase.actions) > 1 and not (phase.secret or action.secret or action.parameters):
            self._warn_told(evolve(choice, help="give its phase `secret: yes`"), self._only_write(procedure.body))
        self.effect(procedure.body, names)

    def effect(self, effect: e.Effect | None, names: _Names) -> None:
        match effect:
            case e.Do():
                self._do(effect, names)
            case e.Let():
                self._bind(effect.name, effect.value, names, self._telling([effect.value], names))
            case e.Secretly():
                outer, names.in_secret = names.in_secret, True
                self.effect(effect.body, names)
                names.in_secret = outer
            case e.Hook():
                self._check_kept(effect, names)
                self.effect(effect.body, _Names(depth=names.depth, told=dict(names.told)))
            case e.Choose():
                self._choose(effect, names)
            case e.May() | e.Either():
                self._offer(effect, names)
            case e.If() | e.ForEach() | e.Repeat():
                self._check_asking(effect, names)
                if isinstance(effect, e.ForEach):
                    self._bind(effect.member, effect.source, names, self._telling([effect.source], names))
                self._inside(effect, names)
            case e.Node():
                self._inside(effect, names)

    def _inside(self, effect: e.Node, names: _Names) -> None:
        for child in e.children(effect):
            if isinstance(child, e.Effect):
                self.effect(child, names)

    def _bind(self, name: e.Name, value: e.Value, names: _Names, telling: _Telling | None) -> None:
        secret = self._is_hidden(value, names) if _is_pieces(name.type) else self._reads_secret(value, names)
        (names.hidden.add if secret else names.hidden.discard)(name.serial)
        names.told.pop(name.serial, None)
        if telling:
            names.told[name.serial] = telling

    def _choose(self, choice: e.Choose, names: _Names) -> None:
        told = not (names.in_secret or (_is_pieces(choice.member.type) and self._is_hidden(choice.source, names)))
        telling = _Telling("choice", choice.span, _IN_SECRET.format("choose ...")) if told else None
        for name in filter(None, (choice.member, choice.picks)):
            self._bind(name, choice.source, names, telling)
            if told:
                names.hidden.discard(name.serial)
            elif not _is_pieces(name.type):
                names.hidden.add(name.serial)
        self._inside(choice, names)

    def _offer(self, offer: e.May | e.Either, names: _Names) -> None:
        options = _options(offer)
        if not names.in_secret:
            several = sum(self._only_write(option, True) is not None for option in options) > 1
            telling = _Telling("choice", offer.span, _IN_SECRET.format("may ..." if len(options) == 1 else "A or B"))
            for option in options:
                self._warn_told(telling, self._only_write(option, several))
        for option in options:
            # The player is asked whether or not such a test holds.
            guarded = isinstance(option, e.If) and not option.otherwise
            (self._inside if guarded else self.effect)(option, names)
        self.effect(offer.otherwise if isinstance(offer, e.May) else None, names)

    def _do(self, do: e.Do, names: _Names) -> None:
        telling = self._telling([*do.args, *filter(None, [do.per])], names)
        if telling:
            self._warn_told(telling, self._written(do))
        if not do.phrase.standard and isinstance(do.phrase.meaning, Defined):
            self._call(do, do.phrase.meaning.index, names)
        rolls = do.phrase.standard and do.phrase.name == "roll" and not names.in_secret
        names.previous = _Telling("roll", do.span, _IN_SECRET.format("roll ...")) if rolls else None
        names.revealed |= do.phrase.name == "reveal" and not isinstance(bare(do.args[0]) if do.args else do, e.Name)
        places = [arg.type for arg in do.args if arg.type.kind in (Kind.ZONE, Kind.SLOT)]
        if not (do.phrase.standard and do.phrase.name in _KEEPS_HIDDEN and all(map(self._hides, places))):
            names.hidden -= {
                arg.serial for arg in map(bare, do.args) if isinstance(arg, e.Name) and _is_pieces(arg.type)
            }

    def _call(self, do: e.Do, index: int, names: _Names) -> None:
        procedure, inner = self._rules.procedures[index], _Names(names.in_secret, names.depth + 1)
        for name, arg in zip(procedure.parameters, do.args, strict=False):
            if self._is_hidden(arg, names) if _is_pieces(name.type) else self._reads_secret(arg, names):
                inner.hidden.add(name.serial)
            if telling := self._telling([arg], names):
                inner.told[name.serial] = telling
        key = (index, inner.in_secret, frozenset(inner.told.items()), frozenset(inner.hidden))
        if key not in self._visited and inner.depth <= _DEEPEST:
            self._visited.add(key)
            self.effect(procedure.body, inner)

    def _telling(self, values: Iterable[e.Value], names: _Names) -> _Telling | None:
        """A choice or a roll that everyone is told of, and that goes into one of some values."""
        for node in (node for value in values for node in e.walk(value)) if self._has_secret_stores else ():
            if isinstance(node, e.Name) and node.serial in names.told:
                return names.told[node.serial]
            if isinstance(node, e.Pronoun) and node.word == "that many" and names.previous:
                return names.previous
            if isinstance(node, e.Read) and node.phrase.meaning == Primitive("throw") and not names.in_secret:
                return _Telling("roll", node.span, _IN_SECRET.format("set ... to a roll of ..."))
        return None

    def _secret_store(self, value: e.Node) -> Store | None:
        meaning = value.phrase.meaning if isinstance(value, e.Read) else None
        if isinstance(meaning, Primitive) and meaning.name in ("cell", "total"):
            store: Store = self._model.stores[meaning.constants[0]]
            return store if store.seen_by != "everyone" else None
        return None

    def _written(self, do: e.Do) -> Store | None:
        """The secret counter or variable that a verb sets or adds to. What is spent from one is often open."""
        if do.phrase.standard and do.phrase.name in ("set", "add"):
            return self._secret_store(bare(do.args[do.phrase.name == "add"]))
        return None

    def _only_write(self, effect: e.Effect, adding: bool = False) -> Store | None:
        """The secret store that an effect does nothing but write. Income to a player's own may well be open."""
        if not isinstance(effect, e.Do) or not (store := self._written(effect)):
            return None
        if any(isinstance(node, e.Read) and node.phrase.meaning in _CHANCE for node in e.walk(effect)):
            return None
        return store if adding or effect.phrase.name == "set" or store.seen_by in ("nobody", "others") else None

    def _warn_told(self, telling: _Telling, store: Store | None) -> None:
        if store:
            message = f"everyone is told this {telling.what}, though it goes into the secret `{store.name}`"
            self.warnings.setdefault(telling.span, LintWarning("secret-told", message, telling.span, telling.help))

    def _check_kept(self, hook: e.Hook, names: _Names) -> None:
        for node in e.walk(hook) if names.hidden else ():
            if isinstance(node, e.Name) and self._reads_secret(node, names):
                message = f"a lasting hook does not keep `{node.name}` secret: bots can read it, and its moves name it"
                help = "put it in a secret counter or variable, and have the hook read that"
                self.warnings.setdefault(node.span, LintWarning("secret-told", message, node.span, help))
                return

    def _check_asking(self, effect: e.If | e.ForEach | e.Repeat, names: _Names) -> None:
        if isinstance(effect, e.If):
            test, asks = effect.test, self._asks_first(effect.body) != self._asks_first(effect.otherwise)
        else:
            test, asks = effect.source if isinstance(effect, e.ForEach) else effect.value, self._asks_first(effect.body)
        if asks and self._reads_secret(test, names):
            message = "this secret decides whether a player is asked, and everyone sees who is asked"
            self.warnings.setdefault(test.span, LintWarning("asking-tells", message, test.span, _ASK_ANYWAY))

    def _asks_first(self, effect: e.Effect | None, depth: int = 0) -> bool:
        """Whether a choice comes before anything else. An effect that first acts in the open is meant to tell."""
        first = next((step for step in e.steps(effect) if not isinstance(step, e.Let)), None) if effect else None
        if isinstance(first, e.As | e.Secretly | e.Repeat | e.ForEach):
            return self._asks_first(first.body, depth)
        if isinstance(first, e.Do) and not first.phrase.standard and isinstance(first.phrase.meaning, Defined):
            return depth < _DEEPEST and self._asks_first(
                self._rules.procedures[first.phrase.meaning.index].body, depth + 1
            )
        return isinstance(first, e.May | e.Either | e.Choose)

    def _hides(self, place: Type) -> bool:
        return bool(place.members) and all(self._model.zones[zone].seen_by != "everyone" for zone in place.members)

    def _is_hidden(self, value: e.Node, names: _Names) -> bool:
        """Whether a value is pieces whose faces not everyone has seen."""
        if isinstance(value, e.Name) and _is_pieces(value.type):
            return value.serial in names.hidden
        if not isinstance(value, e.Typed):
            return False
        type = value.type.inner if value.type.kind is Kind.LIST else value.type
        if type.kind in (Kind.ZONE, Kind.SLOT):
            # A slot's piece may have been turned face up.
            slotted = any(self._model.zones[zone].slotted for zone in type.members) if type.kind is Kind.ZONE else True
            return not (slotted or names.revealed) and self._hides(type)
        if isinstance(value, e.Read) and isinstance(value.phrase.meaning, Defined):
            return False
        parts = [value.source] if isinstance(value, e.Filter) else e.children(value)
        return type.kind is Kind.PIECE and any(self._is_hidden(part, names) for part in parts)

    def _reads_secret(self, value: e.Node, names: _Names) -> bool:
        if isinstance(value, e.Name):
            return value.serial in names.hidden and not _is_pieces(value.type)
        if isinstance(value, e.Filter) and self._is_hidden(value.source, names):
            names = evolve(names, hidden=names.hidden | {value.member.serial})
        if names.in_secret and isinstance(value, e.Read) and value.phrase.meaning in _CHANCE:
            return True
        parts = e.children(value)
        if self._secret_store(value) or (self._reads_face(value) and self._is_hidden(parts[-1], names)):
            return True
        if (
            isinstance(value, e.Read)
            and isinstance(meaning := value.phrase.meaning, Defined)
            and names.depth < _DEEPEST
        ):
            formula = self._rules.formulas[meaning.index]
            pairs = zip(formula.parameters, value.args, strict=False)
            hidden = frozenset(name.serial for name, arg in pairs if self._is_hidden(arg, names))
            inner = _Names(depth=names.depth + 1, hidden=set(hidden), revealed=names.revealed)
            if (key := (meaning.index, hidden, names.revealed)) not in self._secret_values:
                self._secret_values[key] = self._reads_secret(formula.body, inner)
            if self._secret_values[key]:
                return True
        return any(self._reads_secret(part, names) for part in parts)

    def _reads_face(self, value: e.Node) -> bool:
        if isinstance(value, e.Convert):
            type = value.type.inner if value.type.kind is Kind.LIST else value.type
            return type.kind is Kind.DESIGN
        meaning = value.phrase.meaning if isinstance(value, e.Read) and value.args else None
        if not isinstance(meaning, Primitive):
            return False
        on_back = meaning.constants[:1] in [(type.back_field,) for type in self._model.piece_types]
        return meaning.name == "design" or (meaning.name in ("piece field", "field") and not on_back)


def _is_pieces(type: Type) -> bool:
    return (type.inner if type.kind is Kind.LIST else type).kind is Kind.PIECE
