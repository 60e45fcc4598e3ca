"""Checks how a game says that its things look. What passes is safe to put in HTML, CSS and SVG as it is."""

import re
from collections.abc import Mapping

from attrs import evolve

from boardrules.engine.core.model import Look, Model, slot_label
from boardrules.errors import Report, suggest
from boardrules.rules.checker.icons import COLOURS, ICONS
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Node, Text, plain
from boardrules.rules.parser.syntax import Mistake, reporting

MOST = {"line": 100, "columns": 100, "track": 10_000}
OFFSET = re.compile(r"[0-9]{1,2}(\.[0-9]+)?|\.[0-9]+")

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_PATH = re.compile(r"[Mm] ?-?[0-9.][-0-9., MmLlHhVvCcSsQqTtAaZz]{3,4000}")
_LONGEST_GLYPH = 2
_ONLY_FOR = {
    "emblem": ("piece type",),
    "shape": ("piece type", "piece"),
    "hidden": ("counter", "variable", "field", "zone"),
    "line": ("zone",),
    "columns": ("row",),
    "offset": ("row",),
    "track": ("counter",),
}
_QUOTE_IT = 'put a colour such as `"#2f6fb7"` in quotes, since `#` starts a comment'


def check_appearance(reader: Reader, declared: Mapping[Text, schema.Look]) -> None:
    names, report = _names(reader.model) if declared else {}, reader.report
    # After another mistake, a name or a key may only seem to be missing.
    is_whole, kinds = not report.failed, _kinds(reader.model) if declared else {}
    for name, look in declared.items():
        key = _known(name, names)
        if is_whole and look == schema.Look():
            report.error("missing-value", f"`{name.value}` is given no look", name.span, _QUOTE_IT)
        elif is_whole and key:
            _check_fit(report, name, look, {kind for kind, some in kinds.items() if some & names[key]})
            _check_emblem(reader, key, look.emblem)
        elif is_whole:
            # Only a warning: an expansion may well remove a thing without knowing that it had a look.
            message = f"nothing named `{name.value}` is in the game, so this has no effect"
            report.warn("unknown-name", message, name.span, suggest(name.value, names))
        reader.model.looks.update(dict.fromkeys(names[key] if key else (), _checked(name, look, report)))


def _checked(name: Text, look: schema.Look, report: Report) -> Look:
    found = Look(emblem=look.emblem.key if look.emblem else None, shape=look.shape, hidden=bool(look.hidden))
    with reporting(report):
        found = evolve(found, colour=_colour(look.colour))
    with reporting(report):
        path, glyph = _icon(look.icon)
        found = evolve(found, path=path, glyph=glyph)
    with reporting(report):
        found = evolve(found, offset=_offset(look.offset))
    for key, most in MOST.items():
        if (number := getattr(look, key)) is not None and not 1 <= number <= most:
            message = f"the `{key}` of `{name.value}` cannot be {number}"
            report.error("bad-value", message, name.span, f"write a number from 1 to {most:,}")
    return evolve(found, line=look.line, columns=look.columns, track=look.track)


def _names(model: Model) -> dict[str, set[str]]:
    """Every name that can have a look, with all its spellings."""
    things = (model.piece_types, model.designs, model.fields, model.zones, model.dice)
    names = [*model.symbols, *model.abilities, *(thing.name for some in things for thing in some)]
    names += [slot_label(zone.name, slot.name) for zone in model.zones for slot in zone.slots]
    names += [note for design in model.designs for note in design.notes]
    found = {plain(name): {plain(name)} for name in names}
    for store in model.stores:
        spellings = {plain(store.name), plain(store.singular or store.name)}
        found.update(dict.fromkeys(() if store.internal else sorted(spellings), spellings))
    return found


def _known(name: Text, names: Mapping[str, object]) -> str | None:
    plural = re.sub(r"[()]|[^\s/]*/", "", name.key)
    return next((key for key in (name.key, plural) if key in names), None)


def _colour(colour: Node | None) -> str | None:
    if colour is None:
        return None
    if not isinstance(colour, Text) or not colour.key:
        raise Mistake("bad-value", "one colour is needed here", colour.span, _QUOTE_IT)
    if found := _HEX.fullmatch(colour.key):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
    if colour.key not in COLOURS:
        help = suggest(colour.key, COLOURS, 'write a name such as `teal`, or a code such as `"#2f6fb7"`')
        raise Mistake("bad-value", f"`{colour.value}` is not a colour", colour.span, help)
    return COLOURS[colour.key]


def _icon(icon: Text | None) -> tuple[str | None, str | None]:
    """A path or a glyph."""
    if icon is None:
        return None, None
    written = " ".join(icon.value.split())
    if icon.key in ICONS or _PATH.fullmatch(written):
        return ICONS.get(icon.key, written), None
    # A variation selector only says how the character before it is drawn.
    if len(written.replace("\ufe0f", "")) <= _LONGEST_GLYPH and written.isprintable():
        return None, written
    help = suggest(icon.key, ICONS, "name an icon such as `star`, or write one or two characters, or an SVG path")
    raise Mistake("bad-value", "there is no such icon", icon.span, help)


def _offset(offset: Text | None) -> float:
    if offset and not OFFSET.fullmatch(offset.key):
        help = "write how many slots the row is moved to the right, such as `0.5`"
        raise Mistake("bad-value", f"`offset` cannot be `{offset.value}`", offset.span, help)
    return float(offset.key) if offset else 0


def _kinds(model: Model) -> dict[str, set[str]]:
    """The names of each kind of thing in `_ONLY_FOR`."""
    stores = [store for store in model.stores if not store.internal]
    names = {
        "piece type": [type.name for type in model.piece_types],
        "piece": [design.name for design in model.designs],
        "field": [*(field.name for field in model.fields), *(note for one in model.designs for note in one.notes)],
        "zone": [zone.name for zone in model.zones],
        "row": [zone.name for zone in model.zones if zone.kind == "row"],
        "counter": [store.name for store in stores if store.counts],
        "variable": [store.name for store in stores if not store.counts],
    }
    return {kind: set(map(plain, some)) for kind, some in names.items()}


def _check_fit(report: Report, name: Text, look: schema.Look, kinds: set[str]) -> None:
    for key, wanted in _ONLY_FOR.items():
        if getattr(look, key) is not None and kinds.isdisjoint(wanted):
            things = " or a ".join(filter(None, (", a ".join(wanted[:-1]), wanted[-1])))
            message = f"`{key}` has no effect on `{name.value}`"
            report.warn("misplaced", message, name.span, f"only a {things} has `{key}`")


def _check_emblem(reader: Reader, key: str, emblem: Text | None) -> None:
    for type in reader.model.piece_types:
        fields = [reader.model.fields[index].name for index in type.fields]
        if emblem and plain(type.name) == key and emblem.key not in fields:
            message = f"a {type.name} has no field `{emblem.value}` to show, so this has no effect"
            reader.report.warn("unknown-name", message, emblem.span, suggest(emblem.value, fields))
