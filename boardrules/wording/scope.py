"""Works out values in a paused routine, to put them into words. It tells nothing that the listener cannot know."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Primitive, Slot
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, PIECE, Datum, Kind, Type
from boardrules.engine.describe.naming import Shown, Words
from boardrules.engine.state.machine import Fault, Frame
from boardrules.engine.state.position import TRACKED, Secrets, hidden_from, marked
from boardrules.rules.checker.wording import Branch, Entry, Template
from boardrules.rules.lowering.builder import ProgramTables, RoutineBuilder
from boardrules.rules.lowering.source_map import source_map
from boardrules.rules.lowering.values import lower
from boardrules.wording.english import a
from boardrules.wording.speaker import Speaker

_BY_CHANCE = (Primitive("random"), Primitive("throw"))
_T = TypeVar("_T")


@frozen
class Scope:
    """A routine's locals, for one speaker."""

    speaker: Speaker
    index: int
    values: tuple[Datum, ...]
    secrets: Secrets = ()

    @classmethod
    def of(cls, speaker: Speaker, frame: Frame) -> "Scope":
        return cls(speaker, frame.index, tuple(frame.values), frame.secrets)

    @property
    def routine(self) -> c.Routine:
        return self.speaker.machine.program.routines[self.index]

    @property
    def seat(self) -> int:
        return int(self.values[c.SEAT])

    def entering(self, routine: int, this: int = NOTHING, args: Sequence[Datum] = ()) -> "Scope":
        """The scope in which another routine would start."""
        return Scope(self.speaker, routine, (self.seat, this, 1, *args))

    def given(self, locals: Sequence[int], args: Sequence[Datum]) -> "Scope":
        values, secrets = list(self.values), self.secrets
        for local, value in zip(locals, args, strict=True):
            values[local], secrets = value, marked(secrets, local, 0)
        return evolve(self, values=tuple(values), secrets=secrets)

    def known(self, value: e.Value) -> Shown | None:
        """A value, unless it cannot be worked out now, or the listener could not work it out."""
        if isinstance(value, e.Name) and (local := source_map(self.routine).locals.get(value.serial)) is not None:
            return self.local(c.Mention(local, value.type, value.name))
        found = self._lowered(value)
        result = self.evaluated(*found) if found else None
        return None if result is None else Shown(result, value.type)

    def local(self, mention: c.Mention) -> Shown | None:
        """The player who is asked about a piece is told which, as in the move's text: its back hides it well enough."""
        if mention.local >= len(self.values):
            return None
        secret, speaker = hidden_from(self.secrets, 1 << mention.local), self.speaker
        is_piece = mention.type.kind is Kind.PIECE
        if not (is_piece and speaker.addressed and speaker.own == self.seat) and not speaker.sees(~(secret & ~TRACKED)):
            return None
        return Shown(self.values[mention.local], mention.type, tracked=is_piece and secret >= TRACKED)

    def evaluated(self, expr: c.Expr, size: int = 0) -> Datum:
        machine = self.speaker.machine
        frame = Frame(machine.program, self.index, [*self.values, *[NOTHING] * (size - len(self.values))], NOTHING)
        frame.secrets = self.secrets

        def derive() -> Datum:
            result, machine.hidden_from = machine.derive(expr, frame)
            return result

        return self.tried(derive)

    def tried(self, work_out: Callable[[], _T]) -> _T | None:
        """`None` for a secret, and for a fault, which play itself may never meet."""
        machine = self.speaker.machine
        before = machine.hidden_from, machine.evaluations, machine.watch, machine.unseen_hook
        machine.hidden_from, machine.evaluations, machine.watch = 0, 0, None
        try:
            result, hidden = work_out(), machine.hidden_from
        except (Fault, RecursionError):
            return None
        finally:
            machine.hidden_from, machine.evaluations, machine.watch, machine.unseen_hook = before
        return result if self.speaker.sees(~(hidden & ~TRACKED)) else None

    def _lowered(self, value: e.Value) -> tuple[c.Expr, int] | None:
        routine, source = self.routine, source_map(self.routine)
        if id(value) not in source.lowered:
            if any(map(_is_unsettled, e.walk(value))):
                return None
            builder = RoutineBuilder(ProgramTables(self.speaker.rulebook.rules, [], []), value.span, this=routine.this)
            builder.names, builder.size = dict(source.locals), routine.size
            source.lowered[id(value)] = (value, lower(builder, value), builder.size)
        return source.lowered[id(value)][1:]

    def heading(self) -> Words:
        """The routine's own phrase, with its arguments. A secret one is only `a card` or `a number`."""
        words, one = list[str | Shown](), False
        for part in self._label():
            if isinstance(part, c.Mention):
                shown = self.local(part) if part.type.kind is not Kind.ANY else None
                one = one or bool(shown and part.type.kind is Kind.NUMBER and shown.value == 1)
                words.append(shown or a(noun(part.type)))
            else:
                words.append(part if isinstance(part, str) else part.one if one else part.several)
        return tuple(words)

    def _label(self) -> c.Label:
        label, reading = self.routine.label, self.speaker.rulebook.wording.readings.get(self.routine.event or "")
        if reading is None:
            return label
        mentions = (part for part in label if isinstance(part, c.Mention))
        parts = (next(mentions) if isinstance(one, Slot) else c.Plural(one.singular, str(one)) for one in reading.parts)
        return tuple(word for part in parts for word in (" ", part))[1:]

    def filled(self, template: Template | None) -> Words:
        """An author's words, or none if they would tell a secret."""
        words = list(self._filling(template or ()))
        return () if None in words else tuple(word for word in words if word is not None)

    def _filling(self, template: Template) -> Iterator[str | Shown | None]:
        for part in template:
            if not isinstance(part, Branch):
                yield part if isinstance(part, str) else self.known(part)
            elif test := self.known(part.test):
                yield from self._filling(part.then if test.value else part.otherwise)
            else:
                yield None

    def holder(self) -> Words:
        this = self.routine.this
        return (Shown(self.values[c.THIS], this),) if this and self.values[c.THIS] != NOTHING else ()

    def entry(self) -> Entry | None:
        """What the game's `wording` has for the routine."""
        routine, machine, wording = self.routine, self.speaker.machine, self.speaker.rulebook.wording
        if not wording.entries:
            return None
        if routine.event:
            return wording.entries.get(("event", routine.event))
        if not self.holder():
            return wording.entries.get(("rule", wording.rule_names.get(routine.span, "")))
        this = self.values[c.THIS]
        if (routine.this or PIECE).kind is Kind.PIECE:
            seen = self.speaker.sees(machine.knowers(this))
            return wording.entries.get(("holder", machine.design(this).name)) if seen else None
        slot = machine.layout.places[this].slot
        return wording.entries.get(("holder", slot.name)) if slot else None


def _is_unsettled(node: e.Node) -> bool:
    is_count = isinstance(node, e.Pronoun) and node.word == "that many"
    return is_count or (isinstance(node, e.Read) and node.phrase.meaning in _BY_CHANCE)


def noun(type: Type) -> str:
    """What a player would call one value of a type."""
    if type.kind is Kind.LIST:
        return noun(type.inner)
    plain = {Kind.ANY: "value", Kind.FLAG: "answer", Kind.SLOT: "space", Kind.ZONE: "place", Kind.DESIGN: "kind"}
    named = type.name and type.kind is not Kind.FLAG and type.name != type.kind.value
    return type.name.removesuffix(" design") if named else plain.get(type.kind, type.kind.value)
