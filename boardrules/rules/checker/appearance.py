"""Checks how a game says that its things look. What passes is safe to put in HTML, CSS and SVG as it is."""

import re
from collections.abc import Mapping

from attrs import evolve

from boardrules.engine.core.model import Holding, Look, Model, slot_label
from boardrules.engine.core.types import NUMBER, SLOT, Type, list_of
from boardrules.errors import Report, suggest
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.discovery import Sources
from boardrules.rules.loader.nodes import Node, Text, plain
from boardrules.rules.parser.syntax import Mistake, reporting

COLOURS = {
    "red": "#c8372d",
    "orange": "#dd7a1f",
    "yellow": "#eec23a",
    "green": "#3f8f45",
    "teal": "#1d8a8a",
    "blue": "#2f6fb7",
    "navy": "#25365e",
    "purple": "#7650a6",
    "pink": "#e58bb0",
    "maroon": "#7a2233",
    "brown": "#80573a",
    "cream": "#efe2c0",
    "white": "#ffffff",
    "grey": "#6f7680",
    "gray": "#6f7680",
    "black": "#22252a",
}

ICONS = {
    "arrow": "M4 12h16M14 6l6 6-6 6",
    "bolt": "M13.5 2.5 5 13.5h6l-.5 8 8.5-11h-6z",
    "book": "M12 6C10 4.5 6.5 4 3 4.5v14c3.5-.5 7 0 9 1.5 2-1.5 5.5-2 9-1.5v-14c-3.5-.5-7 0-9 1.5v14",
    "cards": "M9 3h11v15H9zM5 7v14h11",
    "check": "M4 13l5 5L20 6",
    "circle": "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
    "cloud": "M7 18a4 4 0 0 1-.6-8 5.8 5.8 0 0 1 11.2 0A4 4 0 0 1 17 18z",
    "coin": "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 8l3 4-3 4-3-4z",
    "crate": "M12 3l8 4v10l-8 4-8-4V7zM4 7l8 4 8-4M12 11v10",
    "cross": "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
    "crown": "M5 19 3 7l5.5 4L12 4l3.5 7L21 7l-2 12z",
    "cycle": "M4 11a8 8 0 0 1 15-3M20 3v5h-5M20 13a8 8 0 0 1-15 3M4 21v-5h5",
    "diamond": "M12 2.5 20 12l-8 9.5L4 12z",
    "drop": "M12 3c3 4 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7 12 3z",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
    "fish": "M22 12C18 4.5 10 5.5 6.5 11L2.5 7v10l4-4c3.5 5.5 11.5 6.5 15.5-1zM17 11v.1",
    "flag": "M5 21V4h14l-3 4.5 3 4.5H5",
    "flame": "M12 2.5c1 5 7 7 7 12a7 7 0 0 1-14 0c0-2.5 1-4 2.5-5.5C8 11 9 12 10 12c0-3-.5-6.5 2-9.5z",
    "hammer": "M12 3l9 9-3.5 3.5-9-9zM12 10l-9 9 2 2 9-9",
    "heart": "M12 20.5C6 16 3 12.5 3 9a4.7 4.7 0 0 1 9-2 4.7 4.7 0 0 1 9 2c0 3.5-3 7-9 11.5z",
    "hexagon": "M12 3l8 4.5v9L12 21l-8-4.5v-9z",
    "hourglass": "M5 3h14M5 21h14M7 3c0 5 2 6 5 9s5 4 5 9M17 3c0 5-2 6-5 9s-5 4-5 9",
    "leaf": "M6.5 17.5C2 9 10 4 20 4c0 10-5 18-13.5 13.5zM3.5 20.5 14 10",
    "moon": "M20 14.5A8.7 8.7 0 1 1 9.5 4 7.5 7.5 0 0 0 20 14.5z",
    "mountain": "M2 19 9.5 5l4.5 8.5 2.5-3.5L22 19z",
    "mushroom": "M3 13a9 9 0 0 1 18 0zM10 13l-1 8h6l-1-8M9 9v.1M14.5 8.5v.1",
    "paw": "M12 13c3 0 6 4.5 5 6.5s-4 .5-5 .5-4 1.5-5-.5 2-6.5 5-6.5z"
    "M2.5 11.5a1.5 2 0 1 0 3 0 1.5 2 0 1 0-3 0M7.3 6a1.6 2.3 0 1 0 3.2 0 1.6 2.3 0 1 0-3.2 0"
    "M13.5 6a1.6 2.3 0 1 0 3.2 0 1.6 2.3 0 1 0-3.2 0M18.5 11.5a1.5 2 0 1 0 3 0 1.5 2 0 1 0-3 0",
    "person": "M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 21a7.5 6.5 0 0 1 15 0z",
    "shell": "M9 18 2.5 11C5 1.5 19 1.5 21.5 11L15 18v2.5H9zM12 4v13M7 5.5l3 10M17 5.5l-3 10",
    "shield": "M12 3l8 2.5V12c0 4-3.5 7.5-8 9-4.5-1.5-8-5-8-9V5.5z",
    "skull": "M8 21v-4a8 8 0 1 1 8 0v4zM9 10.5v1.5M15 10.5v1.5M12 18v3",
    "snowflake": "M12 2v20M3.3 7l17.4 10M3.3 17 20.7 7M9 4l3 3 3-3M9 20l3-3 3 3",
    "square": "M5 5h14v14H5z",
    "star": "M12 2.8l2.8 6 6.5.8-4.8 4.5 1.3 6.5-5.8-3.2-5.8 3.2 1.3-6.5-4.8-4.5 6.5-.8z",
    "sun": "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
    "sword": "M20 4h-4l-8 9 3 3 9-8zM6 11l7 7M9.5 14.5 4 20",
    "tent": "M2.5 20 12 4l9.5 16zM8.5 20l3.5-7 3.5 7",
    "tree": "M12 2.5 6.5 10h3L5 17h14l-4.5-7h3zM12 17v4.5",
    "triangle": "M12 4l9 15H3z",
    "waves": "M3 7q3-4 6 0t6 0 6 0M3 12q3-4 6 0t6 0 6 0M3 17q3-4 6 0t6 0 6 0",
}


MOST = {"line": 100, "columns": 100, "track": 10_000}
OFFSET = re.compile(r"[0-9]{1,2}(\.[0-9]+)?|\.[0-9]+")

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_PATH = re.compile(r"[Mm] ?-?[0-9.][-0-9., MmLlHhVvCcSsQqTtAaZz]{3,4000}")
_LONGEST_GLYPH = 2
_SLOTS = list_of(SLOT)
_ONLY_FOR = {
    "emblem": ("piece type",),
    "shape": ("piece type", "piece"),
    "hidden": ("counter", "variable", "field", "zone"),
    "line": ("zone",),
    "columns": ("row",),
    "offset": ("row",),
    "border": ("grid",),
    "track": ("counter",),
    "picture": ("piece type", "piece"),
    "back": ("piece type", "value on a back"),
    "size": ("piece type", "piece"),
}
_QUOTE_IT = 'put a colour such as `"#2f6fb7"` in quotes, since `#` starts a comment'


def check_appearance(reader: Reader, declared: Mapping[Text, schema.Look], sources: Sources) -> None:
    names, report = _names(reader.model) if declared else {}, reader.report
    # After another mistake, a name or a key may only seem to be missing.
    is_whole, kinds = not report.failed, _kinds(reader.model) if declared else {}
    for name, look in declared.items():
        if look.value:
            _show_value(reader, name, look.value, sources)
            names.setdefault(name.key, {name.key})
            kinds["counter"].add(name.key)
        if look.border and _still_reads(reader, look.border, _SLOTS, sources):
            reader.model.borders[name.key] = reader.formula(look.border, _SLOTS)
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


def _still_reads(reader: Reader, value: Text, type: Type, sources: Sources) -> bool:
    """An expansion may take away what an earlier file shows, without knowing that it was shown."""
    if sources.is_last(sources.layer_of(value.span)):
        return True
    with reporting(trial := Report()):
        Reader(reader.rules, trial, fresh=False).value(value, type)
    return not trial.failed


def _show_value(reader: Reader, name: Text, value: Text, sources: Sources) -> None:
    model = reader.model
    counters = {
        plain(f"{member} {store.name}".strip())
        for store in model.stores
        if store.counts and any(holder.kind is Holding.PLAYER for holder in store.holders)
        for member in ["", *(model.symbols[symbol] for symbol in store.symbols)]
    }
    is_inherited = not sources.is_last(sources.layer_of(value.span))
    if (name.key in counters and is_inherited) or not _still_reads(reader, value, NUMBER, sources):
        return
    if name.key in counters:
        message = f"players have a counter named `{name.value}`, which is shown already"
        reader.report.error("bad-value", message, name.span, "give this value another name")
    model.shown_values[name.value] = reader.formula(value, NUMBER)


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
        "value on a back": model.symbols,
        "zone": [zone.name for zone in model.zones],
        "row": [zone.name for zone in model.zones if zone.kind == "row"],
        "grid": [zone.name for zone in model.zones if zone.kind == "grid"],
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
