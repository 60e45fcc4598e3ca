"""Declares piece types and the designs of pieces."""

import re
from collections.abc import Mapping
from functools import cached_property, partial

from attrs import evolve, frozen

from boardrules.engine.core import types as t
from boardrules.engine.core.model import Design, PieceType
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import Report, suggest
from boardrules.rules.checker.fields import CheckedEntry, EntryChecker, EntryTemplate, entry_name, given
from boardrules.rules.checker.names import add_type, read_zone
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.literals import as_number
from boardrules.rules.loader.nodes import Entries, Text, plain
from boardrules.rules.loader.sheet_mappings import OWN_KEYS
from boardrules.rules.loader.sheets import warn_of_struck, without_failures
from boardrules.rules.parser.syntax import Mistake, reporting


class TypeHierarchy:
    """Which piece types are kinds of which. Types are keyed by the `plain` form of their names."""

    def __init__(self, declared: Mapping[Text, schema.PieceType], report: Report) -> None:
        self._declared = {name.key: piece_type for name, piece_type in declared.items()}
        self._report = report
        self._lineages = {key: [key] for key in self._declared}
        """Each type, then the one that it is a kind of, and so on."""
        for key, piece_type in self._declared.items():
            if piece_type.kind_of:
                self._link(key, piece_type.kind_of)

    def _link(self, key: str, parent: Text) -> None:
        if parent.key not in self._declared:
            help = suggest(parent.value, (other for other in self._declared if other != key))
            message = f"no piece type named `{parent.value}`"
            self._report.error("unknown-type", message, parent.span, help, cause=message)
        elif key in self._lineages[parent.key]:
            help = "take out one `kind of`"
            self._report.error("circular-type", f"`{key}` would be a kind of itself", parent.span, help)
        else:
            for lineage in self._lineages.values():
                if lineage[-1] == key:
                    lineage += self._lineages[parent.key]

    def root(self, key: str) -> str:
        return self._lineages[key][-1]

    def members(self, key: str) -> frozenset[int]:
        """The positions of a type and of all its kinds."""
        return frozenset(index for index, lineage in enumerate(self._lineages.values()) if key in lineage)

    def whole(self, key: str) -> schema.PieceType:
        """A type with all that it inherits."""
        whole, *kinds = (self._declared[name] for name in reversed(self._lineages[key]))
        for kind in kinds:
            whole = self._inherit(whole, kind)
        return whole

    def _inherit(self, parent: schema.PieceType, kind: schema.PieceType) -> schema.PieceType:
        if kind.back:
            help = "give `back` to the type that is not a kind of any other"
            self._report.error("misplaced-key", "all the kinds of a type share its backs", kind.back.span, help)
        fields = {name.key: (name, field) for name, field in parent.fields.items()}
        for name, field in kind.fields.items():
            _, inherited = fields.get(name.key, (name, field))
            if inherited.type.key != field.type.key:
                message = f"`{name.value}` is inherited, with the type `{inherited.type.value}`"
                self._report.error("wrong-type", message, field.type.span, "a kind may change only its `default`")
            fields[name.key] = (name, evolve(field, type=inherited.type))
        return schema.PieceType(
            fields=dict(fields.values()),
            abilities=tuple({name.key: name for name in (*parent.abilities, *kind.abilities)}.values()),
            checks=parent.checks | kind.checks,
            starts_in=kind.starts_in or parent.starts_in,
            active_in=kind.active_in or parent.active_in,
            back=parent.back,
            owned=parent.owned or kind.owned,
        )


@frozen
class _NamedType:
    index: int
    type: Type
    declared: schema.PieceType
    root: str
    """The type whose name its backs bear."""


class Pieces:
    """Declares piece types and designs. Types are named first, since zones and fields refer to them."""

    def __init__(self, reader: Reader, declared: Mapping[Text, schema.PieceType]) -> None:
        self._reader = reader
        self._types: dict[str, _NamedType] = {}
        self._names: dict[str, Text] = {}
        kinds = TypeHierarchy(declared, reader.report)
        for index, name in enumerate(declared):
            reader.model.piece_types.append(PieceType(name.key))
            with reader.declaring(name):
                type = add_type(reader, name, Kind.PIECE, kinds.members(name.key))
                self._types[name.key] = _NamedType(index, type, kinds.whole(name.key), kinds.root(name.key))

    @property
    def owned(self) -> frozenset[int]:
        return frozenset(named.index for named in self._types.values() if named.declared.owned)

    def declare(self, checker: EntryChecker, designs: Mapping[Text, tuple[Entries, ...]]) -> None:
        reader = self._reader
        for name, entries in designs.items():
            if name.key not in self._types:
                for entry in entries:
                    reader.vocabulary.lose(_name_of(entry))
                if name.key not in reader.vocabulary.lost:
                    message = f"no piece type named `{name.value}`"
                    reader.report.error("unknown-type", message, name.span, suggest(name.value, self._types), message)
        by_type = {name.key: entries for name, entries in designs.items()}
        backed = []
        for key, named in self._types.items():
            template = checker.template(
                named.type, OWN_KEYS, named.declared.fields, named.declared.abilities, by_type.get(key, ())
            )
            reader.later(partial(self._define_type, named.index, named.declared, template))
            warn_of_struck(by_type.get(key, ()), template.keys, template.printed_only, reader.report)
            backed += [
                (self._back(named.root, named.declared, entry), entry, named, template)
                for entry in by_type.get(key, ())
            ]
        # Numbering designs by their backs keeps the order of hidden pieces from telling anything.
        for back, entry, named, template in sorted(backed, key=lambda design: design[0]):
            with reporting(reader.report):
                claimed = self._claim(entry_name(entry))
                reader.vocabulary.add_name(claimed, t.design_of(named.type), len(self._names) - 1)
                reader.later(partial(self._define, checker, entry, back, named, template))

    def _claim(self, name: Text) -> str:
        if other := self._names.get(name.key):
            help = f"rename this or the one at {other.span}, or use `copies`"
            raise Mistake("duplicate-name", f"two pieces are named `{name.value}`", name.span, help)
        self._names[name.key] = name
        return " ".join(name.value.split())

    def _back(self, type: str, declared: schema.PieceType, entry: Entries) -> int:
        back, backs = type, self._reader.model.backs
        if declared.back:
            defaults = {name.key: field.default for name, field in declared.fields.items()}
            value = given(entry, declared.back.key) or defaults.get(declared.back.key)
            if isinstance(value, Text) and not value.value.startswith("{"):
                back = f"{_spelt_out(value)} {type}"
            elif value:
                help = "write one value, the same at every player count"
                self._reader.report.error("wrong-shape", "this decides the piece's back", value.span, help)
        if back not in backs:
            backs.append(back)
        return backs.index(back)

    def _define_type(self, index: int, declared: schema.PieceType, template: EntryTemplate) -> None:
        reader, design = self._reader, t.design_of(template.this)
        template.active = frozenset(read_zone(reader, name) for name in declared.active_in)
        checks = tuple((text.value, reader.formula(test, t.FLAG, design)) for text, test in declared.checks.items())
        back = template.fields.get(declared.back.key) if declared.back else None
        if declared.back and not (back and back.type.kind in (Kind.SYMBOL, Kind.NUMBER)):
            message = f"no field named `{declared.back.value}` holds a number or an enumeration's value"
            help = suggest(declared.back.value, template.fields)
            reader.report.error("unknown-name", message, declared.back.span, help, cause=message)
        reader.setting(declared.starts_in, t.ZONE, design)
        fields = tuple(field.index for field in template.fields.values() if field.index is not None)
        reader.model.piece_types[index] = PieceType(str(template.this), checks, back.index if back else None, fields)

    def _define(
        self, checker: EntryChecker, entry: Entries, back: int, named: _NamedType, template: EntryTemplate
    ) -> None:
        reader, name, this = self._reader, entry_name(entry), t.design_of(template.this)
        entry, failed = without_failures(entry, template.keys, template.printed_only, reader.report)
        checked = checker.read(entry, template, failed)
        self._check_back(entry, checked, named.declared, template)
        home = given(entry, "starts in")
        design = Design(
            name=" ".join(name.value.split()),
            type=named.index,
            back=back,
            copies=checker.setting(given(entry, "copies") or Text("1", name.span), t.NUMBER),
            home=checker.setting(home, t.ZONE, this)
            if home
            else reader.setting(named.declared.starts_in, t.ZONE, this),
            fields=checked.fields,
            notes=checked.notes,
            clauses=tuple(checked.clauses),
            hooks=tuple(checked.hooks),
            text="\n".join(checked.lines),
            paragraphs=tuple(checked.paragraphs),
            span=name.span,
        )
        reader.model.designs.append(design)

    def _check_back(
        self, entry: Entries, checked: CheckedEntry, declared: schema.PieceType, template: EntryTemplate
    ) -> None:
        """Checks that a back is written literally, since backs are compared before any value is evaluated."""
        if (
            not declared.back
            or not (field := template.fields.get(declared.back.key))
            or field.index not in checked.fields
        ):
            return
        reader, value = self._reader, given(entry, declared.back.key) or field.default
        if isinstance(value, Text) and not value.value.startswith("{") and reader.is_read(checked.fields[field.index]):
            written = _spelt_out(value)
            if not (written.removeprefix("-").isdecimal() or written in self._symbols):
                message, help = "this decides the piece's back, so it cannot be worked out", "write the value itself"
                reader.report.error("bad-value", message, value.span, help)

    @cached_property
    def _symbols(self) -> frozenset[str]:
        return frozenset(map(plain, self._reader.model.symbols))


def _spelt_out(value: Text) -> str:
    """A value without the full stop, quotes, brackets or zeros that it may be written with."""
    number = as_number(value, Report()) or value
    written = number.key.partition("#")[0].rstrip(". ").strip('"\u201c\u201d() ')
    return re.sub(r"^0+(?=[0-9]+$)", "", written)


def _name_of(entry: Entries) -> str:
    name = entry.get("name")
    return name.key if isinstance(name, Text) else ""
