"""A loaded game: its checked rules, its program and its layouts. It also reads rule text that is given in play."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from textwrap import dedent
from typing import TypeVar
from weakref import WeakValueDictionary

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member
from boardrules.engine.compiler.source import Unit
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Function
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import Kind, Type
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.interpreter.layout_builder import lay_out
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.position import Position
from boardrules.errors import Report, UsageError
from boardrules.limits import LIMIT_CODES
from boardrules.rules.checker.artwork import check_artwork
from boardrules.rules.checker.lint import warn
from boardrules.rules.checker.nesting import check_nesting
from boardrules.rules.checker.optional_files import check_sources
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.checker.wording import check_wording
from boardrules.rules.loader.discovery import Sources
from boardrules.rules.loader.garbage_collection import uncollected
from boardrules.rules.loader.nodes import Text, loose_text
from boardrules.rules.loader.scenario_texts import scenario_texts
from boardrules.rules.lowering.program import extend, lower_game, lower_value
from boardrules.rules.parser.syntax import reporting
from boardrules.rules.parser.vocabulary import Scope

_Read = TypeVar("_Read")
_REMEMBERED = 256


class Rulebook:
    @uncollected()
    def __init__(self, sources: Sources, options: Mapping[str, object], compiled: bool = True) -> None:
        self.compiled = compiled
        self.sources, checked = sources, check_sources(sources, options)
        self.rules, self.options, declared, report = checked.rules, checked.options, checked.declared, checked.report
        report.raise_if_failed(sources.files)
        check_nesting(self.rules, report)
        report.raise_if_failed(sources.files)
        self.model = self.rules.model
        self._base = lower_game(self.rules)
        self.layouts = _layouts(self._base, report)
        self.wording = check_wording(declared, self.rules, sources, report)
        self.artwork = check_artwork(declared, sources, report)
        report.raise_if_failed(sources.files)
        warn(self.rules, sources.files, report, scenario_texts(sources.folders.values()))
        self.warnings = report.diagnostics(sources.files)
        self._programs: dict[tuple[str, ...], Program] = {}
        self._beginnings: dict[int, Position] = {}
        self._values = lru_cache(_REMEMBERED)(self._value)
        self._units = lru_cache(_REMEMBERED)(self._new_unit)

    def __reduce__(self) -> tuple[Callable[[str, bool], "Rulebook"], tuple[str, bool]]:
        return remembered, (self.written, self.compiled)

    def interpreted(self, program: Program | None = None) -> "Rulebook":
        """The same rules, or a changed program of them, played by the interpreter. Nothing is loaded again."""
        twin = object.__new__(Rulebook)
        vars(twin).update(vars(self), compiled=False)
        if program:
            vars(twin).update(_base=program, _programs={}, _beginnings={})
        return twin

    def with_names(self, names: Sequence[str]) -> "Rulebook":
        """The same rules, with other names for the players. An empty one is left as it was. No save keeps them."""
        twin, declared = object.__new__(Rulebook), self.wording.names.get("players", ())
        players = tuple(new or old for new, old in zip_longest(names, declared, fillvalue=""))
        vars(twin).update(vars(self), wording=evolve(self.wording, names={**self.wording.names, "players": players}))
        return twin

    @cached_property
    def written(self) -> str:
        """Its files and the value of every option, for `remembered`."""
        return json.dumps([self.sources.to_data(), self.options])

    def read(self, text: str, file: str, read: Callable[[Reader, Text], _Read]) -> _Read:
        """Parses and checks rule text that is not in the game's files. Its mistakes are reported as in `file`."""
        text, report = dedent(rule_text(text).replace("\r\n", "\n")), Report()
        with reporting(report):
            found = read(Reader(self.rules, report, fresh=False), loose_text(text, file))
        report.raise_if_failed({file: text})
        return found

    def parse(self, text: str) -> e.Effect:
        return self.read(text, "<text>", lambda reader, text: reader.effect(text, Scope(this=t.PIECE), "any"))

    def parse_value(self, text: str) -> e.Value:
        return self.read(text, "<text>", lambda reader, text: reader.value(text, t.ANY, Scope(this=t.PIECE)))

    def value(self, text: str, wanted: Type = t.ANY) -> tuple[Function, Type]:
        return self._values(rule_text(text), wanted)

    def _value(self, text: str, wanted: Type) -> tuple[Function, Type]:
        """A zone that is asked for as a value of any type gives its pieces."""
        value = self.read(text, "<text>", lambda reader, text: reader.value(text, wanted))
        if wanted is t.ANY and value.type.kind in (Kind.ZONE, Kind.LIST):
            value = e.Convert(value, type=t.list_of(member(value.type)))
        return lower_value(self.rules, value), value.type

    def unit(self, program: Program, players: int, manual_chance: bool, watched: bool) -> Unit:
        """The compiled code for a program. Text that was run needs code of its own only if it has brought hooks."""
        program = self._base if len(program.hooks) == len(self._base.hooks) else program
        return self._units(program, players, manual_chance, watched)

    def _new_unit(self, program: Program, players: int, manual_chance: bool, watched: bool) -> Unit:
        return Unit(program, self.layouts[players], manual_chance, watched)

    def beginning(self, players: int) -> Position:
        """The position before a game's first step, to be copied."""
        if players not in self._beginnings:
            machine = Interpreter(self._base, self.layouts[players], self.layouts[players].start.copy())
            machine.start(self._base.root)
            machine.pause()
            self._beginnings[players] = machine.position
        return self._beginnings[players]

    def program(self, texts: tuple[str, ...]) -> Program:
        """The program that also has a routine for each text that was run, that of the last text last."""
        if not texts:
            return self._base
        known = next((count for count in range(len(texts), 0, -1) if texts[:count] in self._programs), 0)
        program = self._programs.get(texts[:known], self._base)
        for count in range(known + 1, len(texts) + 1):
            effect = self.read(texts[count - 1], f"<run {count}>", _runnable)
            program = extend(program, self.rules, effect, effect.span)
            if len(self._programs) >= _REMEMBERED:
                self._programs.clear()
            self._programs[texts[:count]] = program
        return program


def _layouts(program: Program, report: Report) -> dict[int, Layout]:
    """The most players come first, since they are the likeliest to pass a limit."""
    found = {}
    for count in reversed(program.model.player_counts):
        found[count] = lay_out(program, count, report)
        if report.has(LIMIT_CODES):
            break
    return dict(reversed(found.items()))


def rule_text(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"rule text is one string, with line breaks if need be, not {text!r}")
    return text


def _runnable(reader: Reader, text: Text) -> e.Effect:
    """Effects, and hooks that then last for the rest of the game."""
    effect = reader.effect(text, allowed="any")
    for line in e.steps(effect):
        if isinstance(line, e.Ability):
            help = "leave out its name, or `trigger` it on a piece"
            reader.report.error("misplaced", "an ability line cannot be run by itself", line.span, help)
    return effect


_alive = WeakValueDictionary[tuple[str, bool], Rulebook]()


@lru_cache(maxsize=16)
def remembered(written: str, compiled: bool = True) -> Rulebook:
    """Saves and pickles carry their rules, and many carry the same, whether or not they spell out each option."""
    if rulebook := _alive.get((written, compiled)):
        return rulebook
    sources, options = json.loads(written)
    rulebook = Rulebook(Sources.from_data(sources), options, compiled)
    return _alive.setdefault((rulebook.written, compiled), rulebook)
