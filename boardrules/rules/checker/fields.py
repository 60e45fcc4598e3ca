"""What is printed on pieces and slots: typed fields, ability lines and hooks."""

import re
from collections.abc import Iterable, Mapping
from textwrap import dedent

from attrs import Factory, define, evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import joined
from boardrules.effects.phrases import Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Role
from boardrules.engine.core.model import Clause, Field
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import nearest, suggest
from boardrules.rules.checker.checked_game import Formula, Procedure, StandingHook
from boardrules.rules.checker.names import read_name
from boardrules.rules.checker.text_cache import CheckedLine, TextCache
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.literals import as_flag, as_list, as_number, unfolded
from boardrules.rules.loader.nodes import Entries, Items, Node, Text, plain
from boardrules.rules.loader.parts import lone_key_advice
from boardrules.rules.loader.sheet_columns import Heading, column_advice, near_miss
from boardrules.rules.loader.sheets import HOOK_STARTS, as_shown
from boardrules.rules.loader.sources import Sources
from boardrules.rules.parser.syntax import Mistake
from boardrules.rules.parser.vocabulary import fixed
from boardrules.spans import Span

READS = "reads"
"""The key of what players are shown in place of the text. A field or an ability of that name comes first."""

_UNPRINTABLE = (Kind.PIECE, Kind.PLAYER, Kind.COUNTER, Kind.VARIABLE, Kind.ABILITY)


@frozen
class DeclaredField:
    index: int | None
    """Its place among the game's fields, unless it is plain text."""
    type: Type
    default: Node | None


@define
class EntryTemplate:
    """What the pieces of one type, or the slots of one zone, may have printed on them."""

    this: Type
    own_keys: tuple[str, ...]
    fields: dict[str, DeclaredField] = Factory(dict)
    abilities: list[str] = Factory(list)
    active: frozenset[int] = frozenset()
    refused: set[str] = Factory(set)
    """The headings whose fields could not be declared."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.own_keys, *self.fields, *self.abilities)

    @property
    def printed_only(self) -> list[str]:
        """The keys whose words no rule reads."""
        return ["name", *(name for name, field in self.fields.items() if field.index is None)]


@define
class CheckedEntry:
    """The fields, abilities and hooks of one design or slot."""

    fields: dict[int, int] = Factory(dict)
    notes: dict[str, str] = Factory(dict)
    clauses: list[int] = Factory(list)
    hooks: list[int] = Factory(list)
    lines: list[str] = Factory(list)
    paragraphs: list[tuple[str, str]] = Factory(list)


class EntryChecker:
    """Declares the fields and abilities of types, and checks each design or slot against them."""

    def __init__(self, reader: Reader, sources: Sources) -> None:
        self._reader, self._sources = reader, sources
        self._text_cache = TextCache(reader)
        self._holders: dict[tuple[str, Type, Kind], tuple[int, Type, Text]] = {}
        self._settings: dict[tuple[str, bool, Type, Type | None], int] = {}
        self._reported: set[tuple[Span, tuple[str, ...]]] = set()
        """A heading is a key of every row below it, and is judged once."""

    def template(
        self,
        this: Type,
        keys: tuple[str, ...],
        fields: Mapping[Text, schema.Field],
        abilities: Iterable[Text],
        entries: Iterable[Entries] = (),
    ) -> EntryTemplate:
        template = EntryTemplate(this, keys)
        first = next((entry.entries for entry in entries if entry.span.cell), ())
        headings = {key.key: key for key, _ in first if isinstance(key, Heading)}
        for name in (*fields, *abilities):
            with self._reader.declaring(name):
                self._check_name(name, template, headings.get(name.key))
                if name in fields:
                    template.fields[name.key] = self._field(name, fields[name], this)
                else:
                    self._ability(name, this)
                    template.abilities.append(name.key)
        return template

    def _check_name(self, name: Text, template: EntryTemplate, heading: Heading | None) -> None:
        """A field that was named after a sheet's heading can have another name, and the sheet stay as it is."""
        word = "flavour" if name.key == "text" else (re.findall(r"[^\W\d]+", name.key) or ["value"])[0]
        help = f"name it `{word}`, and write {heading.line_to_read_as(word)}" if heading else ""
        if name.key in template.keys:
            message = f"`{name.value}` is already a key of a {template.this}"
            raise Mistake("duplicate-name", message, name.span, help or "give it another name")
        try:
            read_name(self._reader, name)
        except Mistake:
            if not heading or word == name.key:
                raise
            template.refused.add(name.key)
            raise Mistake("bad-name", f"`{name.value}` cannot be the name of a field", name.span, help) from None

    def _field(self, name: Text, field: schema.Field, this: Type) -> DeclaredField:
        if field.type.key == "text":
            return DeclaredField(None, t.TEXT, field.default)
        type = self._reader.vocabulary.read_type(field.type)
        held = type.inner if type.kind is Kind.LIST else type
        if held.kind in _UNPRINTABLE:
            help = f"did you mean `{held} design`?" if held.kind is Kind.PIECE else "use a variable for what changes"
            raise Mistake("wrong-type", f"a {held} cannot be printed on a {this}", field.type.span, help)
        key, fields = (name.key, type, this.kind), self._reader.model.fields
        if key not in self._holders:
            fields.append(Field(name.key, type))
            self._holders[key] = (len(fields) - 1, this, name)
        index, holder, first = self._holders[key]
        self._holders[key] = (index, joined(holder, this) or holder, first)
        return DeclaredField(index, type, field.default)

    def _ability(self, name: Text, this: Type) -> None:
        vocabulary, names = self._reader.vocabulary, self._reader.model.abilities
        if name.key not in names:
            vocabulary.add_name(name.key, t.ABILITY_NAME, len(names))
            names.append(name.key)
        vocabulary.abilities[name.key] = joined(vocabulary.abilities.get(name.key, this), this) or this

    def add_phrases(self) -> None:
        """Makes fields readable, once it is known which types share each."""
        for (key, type, kind), (index, holder, _) in self._holders.items():
            ways = (
                [("slot field", holder)]
                if kind is Kind.SLOT
                else [("piece field", holder), ("field", t.design_of(holder))]
            )
            for operation, about in ways:
                parts: tuple[Word | Slot, ...] = (*fixed(f"{key} of"), Slot(str(about), about))
                self._reader.vocabulary.values.add(Phrase(parts, Primitive(operation, (index,)), type, spreads=True))
                alone = Primitive(operation, (index,), "this")
                self._reader.vocabulary.values.add(Phrase(fixed(key), alone, type, printed_on=about))

    def read(self, entry: Entries, template: EntryTemplate, spoiled: Iterable[str] = ()) -> CheckedEntry:
        """Checks one piece or slot. `spoiled` are keys whose mistakes have been reported."""
        checked, known, excused = CheckedEntry(), template.keys, [*spoiled]
        for_players: list[str] = []
        for key, value in entry.entries:
            if (name := key.key) in template.abilities or name == "text":
                for text in self._texts(value):
                    self._read_text(text, None if name == "text" else name, template, checked)
            elif name == READS and name not in known:
                for_players = [text.value for text in self._texts(value) if self._is_current(text, entry, template)]
            elif name not in known and name not in template.refused:
                excused += self._read_unknown(key, value, template)
        for name, printed in template.fields.items():
            self._read_field(name, printed, entry, checked, name in excused)
        if for_players:
            checked.paragraphs = _as_written("\n".join(for_players), template.abilities)
        return checked

    def _is_current(self, reads: Text, entry: Entries, template: EntryTemplate) -> bool:
        """Whether no later expansion has changed the text that some words stand for."""
        values = (value for key, value in entry.entries if key.key in (*template.abilities, "text"))
        nodes = (node for value in values for node in (value.items if isinstance(value, Items) else (value,)))
        return all(self._sources.layer_of(node.span) <= self._sources.layer_of(reads.span) for node in nodes)

    def _read_text(self, text: Text, ability: str | None, template: EntryTemplate, checked: CheckedEntry) -> None:
        lines, before = self._text_cache.lines(text, template.this, ability), len(checked.paragraphs)
        words = ""
        if lines and lines[0].is_english:
            words = "\n".join(filter(str.strip, map(str.rstrip, re.sub("#.*", "", text.value).splitlines())))
        for line in lines:
            brief = " ".join(words.split()).removesuffix(".")
            self._add(evolve(line, brief=brief) if ability and words else line, template, checked)
        if words:
            checked.paragraphs[before:] = [(ability, words)] if ability else _as_written(words, template.abilities)

    def _read_unknown(self, key: Text, value: Node, template: EntryTemplate) -> tuple[str, ...]:
        """Reports a key that the type lacks, and gives the one whose absence that explains."""
        reader, known = self._reader, template.keys
        meant = near_miss(key.key, known)
        if key.span.cell and not meant and not key.key.startswith(HOOK_STARTS):
            if (key.span, known) not in self._reported and key.key not in reader.vocabulary.lost:
                message = f"the column `{key.value}` is not read"
                reader.report.warn("unknown-column", message, key.span, column_advice(key, known))
            self._reported.add((key.span, known))
            return ()
        if (key.span, known) not in self._reported and key.key not in reader.vocabulary.lost:
            message = f"a {template.this} has no `{key.value}`"
            reader.report.error("unknown-key", message, key.span, _advice(key, value, known, meant))
        self._reported.add((key.span, known))
        for text in self._texts(value) if meant in template.abilities else ():
            self._text_cache.lines(text, template.this, meant)
        return (meant,) if meant else tuple(nearest(key.key, known))

    def _read_field(
        self, name: str, printed: DeclaredField, entry: Entries, checked: CheckedEntry, excused: bool
    ) -> None:
        value = given(entry, name) or printed.default
        if printed.index is None:
            if texts := self._texts(value):
                checked.notes[name] = ", ".join(as_shown(text).value.strip() for text in texts)
        elif value is not None:
            checked.fields[printed.index] = self.setting(value, printed.type)
        elif printed.type.kind not in (Kind.LIST, Kind.FLAG, Kind.COST) and not excused:
            named = entry.get("name")
            subject, span = (f"`{named.value}`", named.span) if isinstance(named, Text) else ("this", entry.span)
            remedy = f"fill in a column headed `{name}`" if span.cell else f"add `{name}:`"
            help = f"{remedy}, or give the field a `default`"
            if not entry.entries:
                subject, help = "a slot that is not listed", "give the field a `default`, even if every slot is listed"
            if isinstance(heading := entry.entries[0][0] if entry.entries else None, Heading):
                help += f"; one with another heading is read by {heading.mapping.line({name: ['HEADING']})}"
            cause = span.cell and f"{span.file} has no {name}"
            self._reader.report.error("missing-value", f"{subject} has no `{name}`", span, help, cause)

    def setting(self, written: Node, wanted: Type, this: Type | None = None) -> int:
        """The index of a function for a value, which may be written as a spreadsheet would have it."""
        if not isinstance(written, Text):
            return self._reader.formula(written, wanted, this)
        key = (written.value, bool(written.span.cell), wanted, this)
        if key not in self._settings:
            index = self._read_setting(written, wanted, this)
            if not self._reader.is_read(index) or written.value.startswith("{"):
                return index
            self._settings[key] = index
        return self._settings[key]

    def _read_setting(self, written: Text, wanted: Type, this: Type | None) -> int:
        reader = self._reader
        value = unfolded(written, reader.report)
        if isinstance(value, Text):
            if wanted.kind is Kind.NUMBER:
                value = as_number(value, reader.report)
            elif wanted.kind is Kind.FLAG:
                value = as_flag(value)
            elif wanted.kind in (Kind.LIST, Kind.COST):
                value = as_list(value)
        return reader.add_formula() if value is None else reader.formula(value, wanted, this)

    def _texts(self, value: Node | None) -> list[Text]:
        parts = value.items if isinstance(value, Items) else [value] if value else []
        for part in parts:
            if not isinstance(part, Text):
                help = "put a line with a colon in quotes, or in a block after `|`"
                self._reader.report.error("wrong-shape", "text is needed here", part.span, help)
        return [part for part in parts if isinstance(part, Text) and part.value.strip()]

    def _add(self, line: CheckedLine, template: EntryTemplate, checked: CheckedEntry) -> None:
        reader, prototype, hook = self._reader, line.prototype, line.held
        checked.lines.append(line.printed)
        checked.paragraphs.append((prototype.name if isinstance(prototype, e.Ability) else "", line.printed_body))
        if isinstance(prototype, e.Ability) and prototype.name in template.abilities:
            routine = reader.add_procedure(
                Procedure(prototype.name, Role.ABILITY, line.held, line.span, this=template.this)
            )
            usable = reader.add_formula(Formula(line.held, line.span))
            ability, of_slot = reader.model.abilities.index(prototype.name), template.this.kind is Kind.SLOT
            checked.clauses.append(len(reader.model.clauses))
            reader.model.clauses.append(Clause(ability, routine, usable, line.brief, of_slot))
        elif isinstance(prototype, e.Ability):
            if prototype.name in reader.vocabulary.abilities:
                message = f"a {template.this} has no ability `{prototype.name}`"
                reader.report.error("unknown-name", message, line.span, suggest(prototype.name, template.abilities))
        elif isinstance(hook, e.Hook):
            zones = frozenset(zone for named in hook.zones for zone in named.type.members) or template.active
            if template.this.kind is Kind.SLOT:
                reader.report.error("misplaced", "a slot cannot have a hook", line.span, "write it under `rules`")
            elif not zones:
                help = f"give `{template.this}` an `active in`, or add `while in` and a zone"
                reader.report.error("misplaced", "this hook is active nowhere", line.span, help)
            checked.hooks.append(len(reader.rules.hooks))
            reader.rules.hooks.append(StandingHook(hook, template.this, zones))


def _as_written(text: str, abilities: list[str]) -> list[tuple[str, str]]:
    """An author's lines as paragraphs, each under the ability that it starts with, if any."""
    paragraphs = []
    for lines in filter(None, re.split(r"\n(?=\w)", text.strip())):
        name, _, rest = lines.partition(":")
        paragraphs.append((plain(name), dedent(rest).strip()) if plain(name) in abilities else ("", lines))
    return paragraphs


def _advice(key: Text, value: Node, known: tuple[str, ...], meant: str | None) -> str:
    if key.key.startswith(HOOK_STARTS):
        return "a hook goes on a line of its own " + ("in the column `text`" if key.span.cell else "under `text: |`")
    if key.span.cell:
        return column_advice(key, known, meant)
    return lone_key_advice(key, value, [*known]) or suggest(
        key.value, known, f"did you mean `{meant}`?" if meant else ""
    )


def given(entry: Entries, key: str) -> Node | None:
    """The value of a key, or None if the key is missing or empty."""
    value = entry.get(key)
    return None if value is None or is_empty(value) else value


def entry_name(entry: Entries) -> Text:
    name = entry.get("name")
    for key, _ in entry.entries if name is None else ():
        if not key.span.cell and nearest(key.key, ["name"], 1, 0.7):
            raise Mistake("unknown-key", f"there is no key `{key.value}` here", key.span, "did you mean `name`?")
    if not isinstance(name, Text) or not plain(name.value):
        help = "fill it in, or start the row with `# `" if entry.span.cell else "add `name:` and some words"
        raise Mistake("missing-value", "this needs a `name`", entry.span, help)
    if "\n" in name.value.strip():
        raise Mistake("bad-name", "a name cannot have a line break", name.span, "write it on one line")
    return name
