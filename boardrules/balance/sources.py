"""Where points come from: as numbers, which both observers note, and by the names that a game's author gave."""

from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from boardrules.engine.core.code import Mention, Role, Routine
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.layout import Layout
from boardrules.errors import Report
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import Text

CARD, SLOT, RULE, START, END = range(5)
RULES = (Role.ACTION, Role.PHASE, Role.HOOK, Role.REPLACEMENT)
"""The routines that are sources. A phrase is only a part of one."""
_SPELT_OUT = (Kind.SYMBOL, Kind.SLOT, Kind.DESIGN)

Source = tuple[str, str]
"""`card` or `rule`, and its name."""


class Cause(NamedTuple):
    kind: int
    which: int = NOTHING
    """A design, a place or a routine."""
    subject: int = NOTHING
    """What a phase was being run for, if that has a name of its own."""


def subject_of(routine: Routine) -> Mention | None:
    """The slot that tells the runs of a phase apart."""
    slots = [part for part in routine.label if isinstance(part, Mention)] if routine.role is Role.PHASE else []
    return slots[0] if slots and slots[0].type.kind in _SPELT_OUT else None


class SourceNames(dict[Cause, Source]):
    def __init__(self, rulebook: Rulebook, program: Program, layout: Layout) -> None:
        self._files, self._program, self._layout = rulebook.sources, program, layout

    def __missing__(self, cause: Cause) -> Source:
        if cause.kind == CARD:
            return self.setdefault(cause, ("card", self._program.model.designs[cause.which].name))
        if cause.kind == SLOT:
            return self.setdefault(cause, ("rule", self._layout.places[cause.which].label))
        if cause.kind == RULE:
            return self.setdefault(cause, ("rule", self._title(cause)))
        return "rule", "the start" if cause.kind == START else "the end"

    def _title(self, cause: Cause) -> str:
        routine = self._program.routines[cause.which]
        if routine.role in (Role.HOOK, Role.REPLACEMENT):
            return self._rule_name(cause.which) or routine.name.replace("<", "").replace(">", "")
        subject, words = subject_of(routine), []
        for part in routine.label:
            if part is subject and subject and cause.subject != NOTHING:
                machine = Interpreter(self._program, self._layout, self._layout.start.copy())
                words.append(Namer(machine, None).text(cause.subject, subject.type))
            elif isinstance(part, Mention):
                words.append(_with_article(part))
            else:
                words.append(part if isinstance(part, str) else part.several)
        return "".join(words) or routine.name

    def _rule_name(self, routine: int) -> str | None:
        """The name under `rules` that stands before a hook, if it has one."""
        hooks = (self._program.hooks[index] for index in self._program.model.rules)
        if (span := next((hook.span for hook in hooks if hook.routine == routine), None)) is None:
            return None
        for name, text in self._declared:
            first, last = text.span, text.locate(len(text.value.rstrip()) - 1, len(text.value))
            if first.file == span.file and (first.line, first.column) <= (span.line, span.column) <= (
                last.line,
                last.column,
            ):
                return name.value
        return None

    @cached_property
    def _declared(self) -> list[tuple[Text, Text]]:
        declared = declare(self._files, Report())
        return [(name, text) for name, text in declared.rules.items() if text.value.strip()] if declared else []


def _with_article(slot: Mention) -> str:
    if slot.type.kind is Kind.LIST or len(slot.name) == 1:
        return slot.name
    return f"{'an' if slot.name[0].casefold() in 'aeio' else 'a'} {slot.name}"


_names: WeakKeyDictionary[Rulebook, dict[object, SourceNames]] = WeakKeyDictionary()


def source_names(rulebook: Rulebook, players: int, texts: tuple[str, ...] = ()) -> SourceNames:
    """`texts` are the rule texts that a state has run."""
    names = SourceNames(rulebook, rulebook.program(texts), rulebook.layouts[players])
    return names if texts else _names.setdefault(rulebook, {}).setdefault(players, names)
