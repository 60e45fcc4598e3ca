"""Declares the tree of phases."""

import re
from collections.abc import Callable
from typing import Literal

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Primitive, Slot, Word
from boardrules.engine.core import model
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Type
from boardrules.rules.checker import checked_game
from boardrules.rules.checker.names import add_value
from boardrules.rules.checker.phrases import Actions, read_event
from boardrules.rules.checker.stores import add_progress
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.syntax import Mistake, reporting
from boardrules.rules.parser.vocabulary import RESERVED, fixed, forms

_PLAYERS = t.list_of(t.PLAYER)
_CONTROLLER = Phrase(
    (*fixed("controller of"), Slot("piece", t.PIECE)), Primitive("controller"), t.PLAYER, standard=True
)
_NEEDS = {"next": "turns", "sealed": "actions", "secret": "actions", "take": "actions"}


class Phases:
    def __init__(self, reader: Reader, actions: Actions) -> None:
        self._reader = reader
        self._actions = actions
        self._variables: dict[tuple[str, Type], int] = {}

    def declare(
        self, name: Text, declared: schema.Phase, path: tuple[int, ...] = (), acting: bool = False
    ) -> Callable[[], checked_game.Phase]:
        """Names a phase and those in it, and returns what reads their texts."""
        reader, phrase = self._reader, read_event(self._reader, name)
        reader.vocabulary.events.add(phrase)
        index, acting = len(reader.model.phases), acting or bool(declared.turns or declared.sealed)
        self._check(phrase, declared, acting)
        repeats = declared.repeat or declared.for_each or (declared.until and (declared.sealed or not declared.turns))
        count = self._count(phrase) if repeats else None
        variable = self._variable(phrase.slots[0], name) if phrase.slots else None
        gives_turns = declared.turns or declared.sealed
        taken = add_progress(reader, f"turns taken in {phrase.name}", t.NUMBER, phrase.span) if gives_turns else None
        reader.model.phases.append(model.Phase(phrase.name, (*path, index), count, turns_taken=taken))
        inside = []
        for inner_name, inner in declared.phases.items():
            with reader.declaring(inner_name):
                inside.append(self.declare(inner_name, inner, (*path, index), acting))
        return lambda: self._define(index, phrase, declared, variable, tuple(define() for define in inside))

    def _check(self, phrase: Phrase, declared: schema.Phase, acting: bool) -> None:
        def error(message: str, help: str) -> None:
            self._reader.report.error("bad-phase", message, phrase.span, help)

        if len(phrase.slots) != bool(declared.for_each):
            error(
                "a phase has one slot if it has `for each`, and else none",
                "write it as `visit <player>:` with `for each: players`",
            )
        if declared.for_each and declared.repeat:
            error("a phase cannot have both `repeat` and `for each`", "put one phase inside another")
        if declared.actions and not acting:
            error("nobody takes these actions", "add `turns: players`, here or to a phase around this one")
        if declared.sealed and (declared.take or declared.next or declared.phases):
            error("a sealed phase gives each player one choice", "take out its `take`, `next` and `phases`")
        if declared.next and not declared.until:
            error("turns that go by `next` need an end", "add `until:`")
        for key, needed in _NEEDS.items():
            if getattr(declared, key) and not getattr(declared, needed):
                error(f"`{key}` means nothing without `{needed}`", f"add `{needed}:`")

    def _count(self, phrase: Phrase) -> int:
        count = add_progress(self._reader, f"count of {phrase.name}", t.NUMBER, phrase.span)
        if not phrase.slots and not RESERVED.intersection(forms(phrase.parts)):
            with reporting(self._reader.report):
                add_value(self._reader, Phrase(phrase.parts, _cell(count), t.COUNTER, span=phrase.span))
        return count

    def _variable(self, slot: Slot, name: Text) -> int:
        key = (slot.name, slot.type)
        if slot.type.kind in (t.Kind.LIST, t.Kind.COST, t.Kind.COUNTER, t.Kind.ABILITY):
            raise Mistake("wrong-type", f"a phase cannot repeat for each {slot.type}", name.span, "use another type")
        if key not in self._variables:
            store = self._variables[key] = add_progress(self._reader, slot.name, slot.type, name.span, internal=False)
            parts = tuple(Word((word,)) for word in slot.name.split())
            add_value(self._reader, Phrase(parts, _cell(store), t.variable_of(slot.type), span=name.span))
        return self._variables[key]

    def _define(
        self,
        index: int,
        phrase: Phrase,
        declared: schema.Phase,
        variable: int | None,
        inside: tuple[checked_game.Phase, ...],
    ) -> checked_game.Phase:
        reader, members = self._reader, None
        if declared.for_each and variable is not None:
            listed = t.list_of(phrase.slots[0].type)
            store = add_progress(reader, f"members of {phrase.name}", listed, phrase.span)
            members = checked_game.Members(reader.optional(declared.for_each, listed) or _NOBODY, store, variable)
        take, take_count = self._take(declared.take)
        return checked_game.Phase(
            index=index,
            phrase=phrase,
            count=reader.model.phases[index].count,
            test=reader.optional(declared.if_, t.FLAG),
            repeat=reader.optional(declared.repeat, t.NUMBER),
            members=members,
            until=reader.optional(declared.until, t.FLAG),
            turns=self._turns(phrase, declared),
            do=reader.effect(declared.do) if declared.do else None,
            actions=tuple(dict.fromkeys(action for name in declared.actions for action in self._actions.named(name))),
            take=take,
            take_count=take_count,
            phases=inside,
            secret=declared.secret,
        )

    def _turns(self, phrase: Phrase, declared: schema.Phase) -> checked_game.Turns | None:
        reader = self._reader
        if not (declared.turns or declared.sealed):
            return None
        players: e.Value = _NOBODY
        with reporting(reader.report):
            players = self._order(declared.turns or Text("players", phrase.span))
        kept = (("order", _PLAYERS), ("position", t.NUMBER), ("player", t.PLAYER), ("interrupted", t.NUMBER))
        stores = (add_progress(reader, f"turn {what} in {phrase.name}", type, phrase.span) for what, type in kept)
        return checked_game.Turns(players, reader.optional(declared.next, t.PLAYER), declared.sealed, *stores)

    def _order(self, text: Text) -> e.Value:
        """Players, or pieces whose controllers take turns in their order."""
        try:
            return self._reader.value(text, _PLAYERS)
        except Mistake as mistake:
            try:
                pieces = self._reader.value(text, t.list_of(t.PIECE))
            except Mistake:
                raise mistake from None
        return e.Read(_CONTROLLER, (e.Spread(pieces, type=t.PIECE),), type=_PLAYERS, span=text.span)

    def _take(self, text: Text | None) -> tuple[Literal["exactly", "up to", "any number"], e.Value | None]:
        if text and text.key == "any number":
            return "any number", None
        if text and (opening := re.match(r"(?i)\s*up +to ", text.value)):
            return "up to", self._reader.optional(text.part(opening.end(), len(text.value)), t.NUMBER)
        if text and text.key in ("any", "any amount", "unlimited"):
            self._reader.report.error("bad-value", f"`take` cannot be `{text.value}`", text.span, "write `any number`")
            return "any number", None
        return "exactly", self._reader.optional(text, t.NUMBER)


_NOBODY = e.Listing((), type=_PLAYERS)


def _cell(store: int) -> Primitive:
    return Primitive("cell", (store, int(Holding.SHARED)))
