"""What a game's own verbs do, as far as their text shows, so that English can go through them with nothing declared."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from attrs import frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member
from boardrules.effects.phrases import Phrase, Primitive, Slot
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import Report
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.statements import NO_EFFECT, StatementParser
from boardrules.rules.parser.vocabulary import Scope, Vocabulary, new_name

Role = Literal["amount", "symbol", "holder"]
_DEEPEST_CALL = 3


@frozen
class Definition:
    phrase: Phrase
    names: tuple[e.Name, ...]
    body: e.Effect
    action: schema.Action | None


@frozen
class CounterVerb:
    """A verb that only adds to a counter or subtracts from it, and what each of its slots is for."""

    phrase: Phrase
    roles: tuple[Role, ...]


@frozen
class Selector:
    """A verb such as `discard <n>`, which picks that many from a source and gives each to another verb."""

    phrase: Phrase
    source: e.Value
    verb: Phrase


def said(phrase: Phrase, args: Sequence[str]) -> str:
    remaining = iter(args)
    return " ".join(next(remaining) if isinstance(part, Slot) else str(part) for part in phrase.parts)


def bare(value: e.Value) -> e.Value:
    return bare(value.value) if isinstance(value, e.Convert | e.Spread | e.Group) else value


class Definitions:
    """Where two verbs do the same, the first that is declared is the game's own."""

    def __init__(self, game: schema.GameFile, vocabulary: Vocabulary) -> None:
        self.all = {definition.phrase: definition for definition in _read(game, vocabulary)}
        texts = (*game.phrases.values(), *game.rules.values(), *(action.do for action in game.actions.values()))
        self._texts = [text.value for text in texts if text]
        self.counter_verbs: dict[tuple[str, int, bool], CounterVerb] = {}
        """By `add` or `subtract`, the store, and whether a piece or slot holds it."""
        self.moves: list[tuple[str, Phrase]] = []
        """Verbs that only move a piece, each after the zone that it goes to."""
        self.selectors: list[Selector] = []
        self.sources: dict[Phrase, dict[str, e.Value]] = {}
        """Where the game's own text picks the piece that it gives to a verb."""
        for definition in self.all.values():
            self._note_choices(definition)
            steps = [step for step in e.steps(definition.body) if not isinstance(step, e.Result)]
            if not definition.action and len(steps) == 1 and isinstance(do := steps[0], e.Do) and do.phrase.standard:
                self._note_counter_verb(definition, do)
                is_move = do.phrase.name == "move" and (bare(do.args[0]),) == definition.names
                if is_move and _is_closed(do.args[1]):
                    self.moves.append((str(do.args[1]), definition.phrase))

    def _note_counter_verb(self, definition: Definition, do: e.Do) -> None:
        if do.phrase.name not in ("add", "subtract") or do.per or not isinstance(cell := bare(do.args[1]), e.Read):
            return
        amount, args = bare(do.args[0]), [bare(arg) for arg in cell.args]
        roles: dict[e.Value, Role] = {arg: "symbol" if arg.type.kind is Kind.SYMBOL else "holder" for arg in args}
        if not (isinstance(amount, e.Number) and amount.value == 1):
            roles[amount] = "amount"
        meaning = cell.phrase.meaning
        is_whole = roles.keys() == set(definition.names) and all(arg.type.kind is not Kind.PLAYER for arg in args)
        if isinstance(meaning, Primitive) and meaning.name == "cell" and is_whole:
            verb = CounterVerb(definition.phrase, tuple(roles[name] for name in definition.names))
            self.counter_verbs.setdefault((do.phrase.name, meaning.constants[0], "holder" in verb.roles), verb)

    def _note_choices(self, definition: Definition) -> None:
        nodes = list(e.walk(definition.body))
        for choice in nodes:
            if not isinstance(choice, e.Choose) or not isinstance(do := choice.body, e.Do):
                continue
            if [bare(arg) for arg in do.args] != [choice.member] or not _is_closed(source := bare(choice.source)):
                continue
            if choice.member.type.kind not in (Kind.PIECE, Kind.SLOT):
                continue
            self.sources.setdefault(do.phrase, {})[str(source)] = source
            is_counted = choice.quantity == "exactly" and choice.count and (bare(choice.count),) == definition.names
            if is_counted and all(node.phrase == do.phrase for node in nodes if isinstance(node, e.Do)):
                self.selectors.append(Selector(definition.phrase, source, do.phrase))

    def calls(self, phrase: Phrase, depth: int = _DEEPEST_CALL) -> Iterator[e.Do]:
        """The verbs in a phrase's text, and in theirs."""
        body = self.all[phrase].body if phrase in self.all and depth else NO_EFFECT
        for node in e.walk(body):
            if isinstance(node, e.Do):
                yield node
                yield from self.calls(node.phrase, depth - 1)

    def first_move(self, phrase: Phrase) -> tuple[Type, str] | None:
        """The type of piece that a verb moves first, and where to."""
        for do in self.calls(phrase):
            if do.phrase.standard and do.phrase.name in ("move", "deal"):
                moved, zone = bare(do.args[-2]), bare(do.args[-1])
                return member(zone.type) if member(zone.type).members else member(moved.type), str(zone)
        return None

    def cleared_by(self, zone: str) -> str | None:
        """The verb with which a rule empties a zone at the end of a turn, before any card there can hear that end."""
        clearing = re.compile(rf"(?im)^ *(?:after|at end of) (?:your )?turn: *(\w+) [^,:\n]*\b{re.escape(zone)}\b")
        verbs = {found[1] for text in self._texts if (found := clearing.search(text))}
        return next((phrase.name for phrase in self.all if phrase.name in verbs and self.first_move(phrase)), None)

    def is_never_emptied(self, zone: str) -> bool:
        """Whether the game's phrases and rules name a zone only as a place to move things to."""
        named = re.compile(rf"(?i)(?<!\bto )(?<!\bof )\b{re.escape(zone)}\b")
        return not any(named.search(text) for text in self._texts)

    def stops(self, phrase: Phrase) -> bool:
        """Whether a verb ends the event that it is part of, so that nothing comes after it."""
        return phrase in self.all and any(isinstance(step, e.Stop) for step in e.steps(self.all[phrase].body))


def _is_closed(value: e.Value) -> bool:
    own = {node.member.serial for node in e.walk(value) if isinstance(node, e.Filter | e.Key)}
    return all(node.serial in own for node in e.walk(value) if isinstance(node, e.Name))


def _read(game: schema.GameFile, vocabulary: Vocabulary) -> Iterator[Definition]:
    actions: Mapping[object, schema.Action] = {name.span: action for name, action in game.actions.items()}
    texts: dict[object, Text | None] = {name.span: text for name, text in game.phrases.items()}
    texts |= {span: action.do for span, action in actions.items()}
    for phrase in vocabulary.verbs.phrases:
        if not phrase.standard:
            names, text = tuple(new_name(slot.name, slot.type) for slot in phrase.slots), texts.get(phrase.span)
            report = Report()
            body = StatementParser(text, vocabulary, report).read(Scope().bind(*names)) if text else NO_EFFECT
            yield Definition(phrase, names, NO_EFFECT if report.failed else body, actions.get(phrase.span))
