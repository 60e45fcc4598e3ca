"""What a game's texts mention, gathered in one pass."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase
from boardrules.engine.core.code import Role
from boardrules.rules.checker.checked_game import Action, LazyEffect, Phase, Rules, StandingHook
from boardrules.spans import Span


@frozen
class LintWarning:
    code: str
    message: str
    span: Span
    help: str


def and_more(count: int, noun: str) -> str:
    """The end of a message that stands for several of a kind."""
    return f" (and {count} more {noun}{'s' * (count > 1)})" if count else ""


class Usage:
    """What the texts mention. A mention counts even in unused text, so that one cause gives one warning."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.phases = list(_phases(rules.root)) if rules.root else []
        self.offered = {action.procedure for phase in self.phases for action in phase.actions}
        self.done: set[int] = set()
        """The procedures that some text calls, other than their own."""
        self.read: set[Phrase] = set()
        self.certain: list[e.Do] = []
        """Each use of a standard verb."""
        self.hooks = list(rules.hooks)
        """The standing hooks, and then those that effects put into play."""
        self._standing = {id(held.hook) for held in rules.hooks}
        self.texts: list[e.Node] = []
        """Every text of the game's own. Cards that are worded alike have one between them, their prototype."""
        for own, text in self._texts():
            self.texts.append(text)
            self._note(text, own)
        self._follow_standard_verbs()
        self.values = {phrase.meaning.index for phrase in self.read if isinstance(phrase.meaning, Defined)}
        """The formulas of the values that are read."""

    def happens(self, phrase: Phrase) -> bool:
        """Whether anything causes an event. Phases and turns are assumed to happen."""
        index = self.procedure(phrase)
        return index is None or index in self.done or index in self.offered

    def procedure(self, phrase: Phrase) -> int | None:
        index = phrase.meaning.index if isinstance(phrase.meaning, Defined) else -1
        return index if 0 <= index < len(self.rules.procedures) and self._is_verb(index, phrase) else None

    def _is_verb(self, index: int, phrase: Phrase) -> bool:
        declared = self.rules.procedures[index].phrase
        return declared is not None and declared.event == phrase.event

    def _texts(self) -> Iterator[tuple[int | None, e.Node]]:
        rules = self.rules
        proofs: dict[int, e.Effect] = {}
        for index, procedure in enumerate(rules.procedures):
            if isinstance(procedure.text, LazyEffect):
                proofs[id(procedure.text.prototype)] = procedure.text.prototype
            elif not (procedure.phrase and procedure.phrase.standard):
                yield index, procedure.body
        yield from ((None, prototype) for prototype in proofs.values())
        for formula in rules.formulas:
            # An ability's text is also the formula of whether it is usable, and `starts in: box` is no use of the box.
            standard = formula.phrase and formula.phrase.standard
            if isinstance(formula.text, e.Typed) and not standard and (formula.phrase or not is_box(formula.text)):
                yield None, formula.text
        yield from ((None, held.hook) for held in rules.hooks)
        actions = {action.procedure: action for phase in self.phases for action in phase.actions}
        for text in (*_of_phases(self.phases), *_of_actions(actions.values())):
            if text is not None:
                yield None, text

    def _note(self, text: e.Node, own: int | None) -> None:
        waiting = [text]
        while waiting:
            node = waiting.pop()
            if isinstance(node, e.Read):
                self.read.add(node.phrase)
            elif isinstance(node, e.Do) and isinstance(meaning := node.phrase.meaning, Defined):
                if meaning.index != own:
                    self.done.add(meaning.index)
                if node.phrase.standard:
                    self.certain.append(node)
            elif isinstance(node, e.Hook) and id(node) not in self._standing:
                self.hooks.append(StandingHook(node))
            waiting += e.children(node)

    def _follow_standard_verbs(self) -> None:
        """Counts as used the verbs that the engine calls itself, to draw from decks and subtract what is paid."""
        rules = self.rules
        self.done |= {rules.uncover, rules.subtract}
        waiting = list(self.done)
        while waiting:
            procedure = rules.procedures[waiting.pop()]
            if procedure.phrase and procedure.phrase.standard:
                found = set(calls(procedure.body)) - self.done
                self.done |= found
                waiting += found

    def declared(self, role: Role) -> Iterator[tuple[int, Phrase]]:
        """The game's own phrases or actions."""
        for index, procedure in enumerate(self.rules.procedures):
            if procedure.role is role and procedure.phrase and not procedure.phrase.standard:
                yield index, procedure.phrase


def calls(text: e.Node) -> Iterator[int]:
    for node in e.walk(text):
        if isinstance(node, e.Do) and isinstance(node.phrase.meaning, Defined):
            yield node.phrase.meaning.index


def bare(value: e.Node) -> e.Node:
    """A value without its brackets and conversions."""
    while isinstance(value, e.Convert | e.Group | e.Spread):
        value = value.value
    return value


def is_box(value: e.Node) -> bool:
    value = bare(value)
    return isinstance(value, e.Read) and value.phrase.event == "*box"


def _phases(phase: Phase) -> Iterator[Phase]:
    yield phase
    for inner in phase.phases:
        yield from _phases(inner)


def _of_phases(phases: Iterable[Phase]) -> Iterator[e.Node | None]:
    for phase in phases:
        yield from (phase.test, phase.repeat, phase.until, phase.do, phase.take_count)
        yield phase.members.source if phase.members else None
        yield from (phase.turns.players, phase.turns.next) if phase.turns else ()


def _of_actions(actions: Iterable[Action]) -> Iterator[e.Node | None]:
    for action in actions:
        yield from (action.test, action.cost, *(among for _, among in action.parameters))
