"""Checks how a game says that its things look. What passes is safe to put in HTML, CSS and SVG as it is."""

import re
from collections.abc import Mapping

from attrs import evolve

from boardrules.checking.icons import COLOURS, ICONS
from boardrules.checking.reader import Reader
from boardrules.core.model import Look, Model, slot_label
from boardrules.errors import suggest
from boardrules.language.syntax import Mistake, reporting
from boardrules.sources import schema
from boardrules.sources.nodes import Node, Text, plain

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_PATH = re.compile(r"[Mm] ?-?[0-9.][-0-9., MmLlHhVvCcSsQqTtAaZz]{3,4000}")
_OFFSET = re.compile(r"[0-9]{1,2}(\.[0-9]{1,3})?")
_LONGEST_GLYPH = 2
_MOST = {"line": 100, "columns": 100, "track": 10_000}
_QUOTE_IT = 'put a colour such as `"#2f6fb7"` in quotes, since `#` starts a comment'


def check_appearance(reader: Reader, declared: Mapping[Text, schema.Look]) -> None:
    names = _names(reader.model) if declared else {}
    for name, look in declared.items():
        key = _known(name, names)
        if key is None and not reader.report.failed:
            # Only a warning: an expansion may well remove a thing without knowing that it had a look.
            message = f"nothing named `{name.value}` is in the game, so this has no effect"
            reader.report.warn("unknown-name", message, name.span, suggest(name.value, names))
        with reporting(reader.report):
            if look == schema.Look():
                raise Mistake("missing-value", f"`{name.value}` is given no look", name.span, _QUOTE_IT)
            path, glyph = _icon(look.icon)
            drawn = Look(_colour(look.colour), path, glyph, _emblem(reader, name, look.emblem), look.shape, look.hidden)
            checked = _laid_out(drawn, name, look)
            if key:
                _check_fit(reader, name, key, look)
            reader.model.looks.update(dict.fromkeys(names[key] if key else (), checked))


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


def _laid_out(drawn: Look, name: Text, look: schema.Look) -> Look:
    for key, most in _MOST.items():
        if (number := getattr(look, key)) is not None and not 1 <= number <= most:
            message = f"the `{key}` of `{name.value}` cannot be {number}"
            raise Mistake("bad-value", message, name.span, f"write a number from 1 to {most:,}")
    if look.offset and not _OFFSET.fullmatch(look.offset.value.strip()):
        help = "write how many slots the row is moved to the right, such as `0.5`"
        raise Mistake("bad-value", f"`offset` cannot be `{look.offset.value}`", look.offset.span, help)
    offset = float(look.offset.value) if look.offset else 0
    return evolve(drawn, line=look.line, columns=look.columns, offset=offset, track=look.track)


def _check_fit(reader: Reader, name: Text, key: str, look: schema.Look) -> None:
    """Some keys mean something only for one kind of thing."""
    model = reader.model
    zones = [zone for zone in model.zones if plain(zone.name) == key]
    is_row = any(zone.kind == "row" for zone in zones)
    is_counter = any(store.counts and key in (plain(store.name), plain(store.singular)) for store in model.stores)
    fits = {"line": ("zone", zones), "columns": ("row", is_row), "offset": ("row", is_row)}
    for one, (kind, is_one) in (fits | {"track": ("counter", is_counter)}).items():
        if getattr(look, one) is not None and not is_one and not reader.report.failed:
            message = f"`{name.value}` is not a {kind}, so its `{one}` has no effect"
            reader.report.warn("misplaced", message, name.span, f"only a {kind} has `{one}`")


def _emblem(reader: Reader, name: Text, emblem: Text | None) -> str | None:
    if emblem is None or reader.report.failed:
        return None
    model = reader.model
    type = next((type for type in model.piece_types if plain(type.name) == name.key), None)
    if type is None:
        message = f"`{name.value}` is not a piece type, so this has no effect"
        reader.report.warn("misplaced", message, emblem.span, "only a piece type has an `emblem`")
    elif emblem.key not in (fields := [model.fields[index].name for index in type.fields]):
        message = f"a {type.name} has no field `{emblem.value}` to show, so this has no effect"
        reader.report.warn("unknown-name", message, emblem.span, suggest(emblem.value, fields))
    return emblem.key
