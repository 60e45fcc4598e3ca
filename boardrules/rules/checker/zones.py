"""Declares zones and their slots."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve, frozen

from boardrules.effects.conversions import joined
from boardrules.effects.phrases import Phrase, Primitive, Slot
from boardrules.engine.core import model
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Audience, Holder, Holding, slot_label
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import suggest
from boardrules.limits import MOST_SLOTS
from boardrules.rules.checker.fields import EntryChecker, EntryTemplate, entry_name
from boardrules.rules.checker.maps import GRIDS, PARTS, SLOTTED, Maps, core_kind
from boardrules.rules.checker.names import add_held, add_type, read_holder, read_name, spelling
from boardrules.rules.checker.text_reader import Reader, between_commas
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Entries, Node, Text
from boardrules.rules.parser.syntax import Mistake, reporting
from boardrules.rules.parser.vocabulary import name_words
from boardrules.spans import NOWHERE

_SLOT_KEYS = ("name", "if", "capacity", "neighbours", "text")
_SEEN_BY: dict[str, Audience] = {"deck": "nobody", "bag": "nobody", "hand": "owner"}
_ONLY_FOR = {
    "size": ("row",),
    **dict.fromkeys(("columns", "rows", "outline", "radius", "grows"), GRIDS),
    "diagonals": ("grid",),
    **dict.fromkeys(("slots", "slot_type", "fields", "abilities"), SLOTTED),
}


@frozen
class _NamedZone:
    name: Text
    declared: schema.Zone
    index: int
    type: Type
    slot_type: Type | None


class Zones:
    """Declares zones. Slot types are named first, since fields and other zones refer to them."""

    def __init__(self, reader: Reader, declared: Mapping[Text, schema.Zone], maps: Maps) -> None:
        self._reader = reader
        self._maps = maps
        self._named: list[_NamedZone] = []
        reader.model.zones.append(model.Zone("box", "area", Holder(Holding.SHARED), frozenset(), "nobody", NOWHERE))
        for name, zone in declared.items():
            with reader.declaring(name):
                self._named.append(self._name(name, zone))

    def _name(self, name: Text, zone: schema.Zone) -> _NamedZone:
        reader, index = self._reader, len(self._reader.model.zones)
        label, held = spelling(read_name(reader, name)), self._held(zone.holds)
        if name.key == "box":
            raise Mistake("duplicate-name", "every game has a `box` already", name.span, "use that, or rename this")
        for key, kinds in _ONLY_FOR.items():
            if getattr(zone, key) and zone.kind not in kinds:
                what = f"a zone of {zone.kind}" if zone.kind in PARTS else f"a {zone.kind}"
                message = f"{what} has no `{key.replace('_', ' ')}`"
                reader.report.error("unknown-key", message, name.span, f"did you mean `kind: {kinds[0]}`?")
        slot_type = None
        if zone.kind in SLOTTED:
            slot_name = zone.slot_type or Text(f"{label} slot", name.span)
            slot_type = add_type(reader, slot_name, Kind.SLOT, frozenset({index}), held)
            reader.vocabulary.slotted.add(index)
        if zone.kind in PARTS and zone.of:
            reader.vocabulary.parts[name.key] = zone.of.key
        if zone.kind in GRIDS and not zone.grows:
            reader.vocabulary.grids.add(index)
        seen_by = zone.seen_by or _SEEN_BY.get(zone.kind, "everyone")
        reader.vocabulary.zones[name.key] = index
        reader.model.zones.append(
            model.Zone(label, core_kind(zone), Holder(Holding.SHARED), held.members, seen_by, name.span)
        )
        return _NamedZone(name, zone, index, Type(Kind.ZONE, frozenset({index}), held, "zone"), slot_type)

    def _held(self, names: tuple[Text, ...]) -> Type:
        held: Type | None = None
        for name in names:
            with reporting(self._reader.report):
                type = self._reader.vocabulary.read_type(name)
                type = type.inner if type.kind is Kind.LIST else type
                if type.kind is not Kind.PIECE:
                    raise Mistake("wrong-type", f"a zone cannot hold a {type}", name.span, "name a piece type")
                held = joined(held or type, type)
        return held or t.PIECE

    def declare(self, checker: EntryChecker) -> None:
        for named in self._named:
            with self._reader.declaring(named.name):
                self._declare(named, checker)

    def _declare(self, named: _NamedZone, checker: EntryChecker) -> None:
        reader, declared, name = self._reader, named.declared, named.name
        zone = reader.model.zones[named.index]
        of = self._maps.holder(name, declared)
        holder, by = read_holder(reader, of or (Text("player", name.span) if zone.kind == "hand" else None))
        reader.model.zones[named.index] = evolve(zone, holder=holder)
        parts = read_name(reader, name)
        add_held(reader, Phrase(parts, Primitive("place", (named.index,)), named.type, span=name.span), by)
        self._check_holder(named, holder)
        if len(declared.slots) > MOST_SLOTS:
            raise Mistake("too-many", "this zone lists too many slots", name.span, f"the most is {MOST_SLOTS:,}")
        template = None
        if named.slot_type:
            template = checker.template(named.slot_type, _SLOT_KEYS, declared.fields, declared.abilities)
            numbered = (*parts, Slot("number", t.NUMBER))
            add_held(
                reader,
                Phrase(numbered, Primitive("numbered slot", (named.index,)), named.slot_type, span=name.span),
                by,
            )
            for index, entry in enumerate(declared.slots):
                with reporting(reader.report):
                    slot = entry_name(entry)
                    if not slot.key.isdigit():
                        words = name_words(slot_label(zone.name, slot.value))
                        meaning = Primitive("named slot", (named.index, index))
                        add_held(reader, Phrase(words, meaning, named.slot_type, span=slot.span), by)
        reader.later(partial(self._define, named, checker, template))

    def _check_holder(self, named: _NamedZone, holder: Holder) -> None:
        declared, report, span = named.declared, self._reader.report, named.name.span
        if self._reader.model.zones[named.index].seen_by in ("owner", "others") and holder.kind in (
            Holding.SHARED,
            Holding.PIECE,
        ):
            help = "add `of: player`, or let it be `seen by` `everyone` or `nobody`"
            report.error("bad-value", "this zone has no owner to see it", span, help)
        if named.slot_type and holder.kind is Holding.SLOT:
            report.error("bad-value", "a slot cannot carry more slots", span, "make it a `pile` or an `area`")
        if declared.kind == "row" and not (declared.size or declared.slots):
            report.error("missing-value", "this row has no slots", span, "give it a `size`, or list its `slots`")
        if declared.kind in GRIDS:
            self._maps.check_size(named.name, declared)

    def _define(self, named: _NamedZone, checker: EntryChecker, template: EntryTemplate | None) -> None:
        reader, declared = self._reader, named.declared
        counted = declared.size or declared.columns
        slots, plain_slot = list[model.Slot](), None
        if template:
            names = [name.key if isinstance(name := entry.get("name"), Text) else "" for entry in declared.slots]
            slots = [self._slot(entry, names, checker, template) for entry in declared.slots]
            if counted or self._maps.is_map(named.name, declared):
                plain_slot = self._slot(Entries((), named.name.span), names, checker, template)
        reader.model.zones[named.index] = evolve(
            reader.model.zones[named.index],
            capacity=reader.setting(declared.capacity),
            refill_from=reader.setting(declared.refill.from_ if declared.refill else None, t.ZONE),
            refill_at_once=bool(declared.refill and declared.refill.when == "at once"),
            columns=reader.setting(counted),
            rows=reader.setting(declared.rows),
            slots=tuple(slots),
            plain_slot=plain_slot,
            diagonals=declared.diagonals,
            map=self._maps.read(named.name, declared),
        )

    def _slot(self, entry: Entries, names: list[str], checker: EntryChecker, template: EntryTemplate) -> model.Slot:
        reader, checked = self._reader, checker.read(entry, template)
        name, neighbours = entry.get("name"), entry.get("neighbours")
        return model.Slot(
            name=name.value.strip() if isinstance(name, Text) else "",
            present=reader.setting(entry.get("if"), t.FLAG),
            capacity=reader.setting(entry.get("capacity")),
            neighbours=self._neighbours(neighbours, names) if neighbours else None,
            fields=checked.fields,
            notes=checked.notes,
            clauses=tuple(checked.clauses),
            text="\n".join(checked.lines),
            paragraphs=tuple(checked.paragraphs),
            span=entry.span,
        )

    def _neighbours(self, listed: Node, names: list[str]) -> tuple[int, ...]:
        found = []
        for name in between_commas(listed):
            if isinstance(name, Text) and name.key in names:
                found.append(names.index(name.key))
            else:
                written = name.value.strip() if isinstance(name, Text) else "..."
                message = f"this zone lists no slot named `{written}`"
                self._reader.report.error("unknown-name", message, name.span, suggest(written, names))
        return tuple(found)
