"""Checks what is particular to maps: hex grids, outlines, growing maps, and the corners and edges of a grid."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from boardrules.engine.core import model
from boardrules.engine.core.grids import HEX, SQUARE, Lattice, Pair, read_picture
from boardrules.errors import suggest
from boardrules.limits import MOST_SLOTS
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.syntax import AlreadyReported, Mistake

GRIDS = ("grid", "hex grid")
PARTS = ("corners", "edges")
SLOTTED = ("row", *GRIDS, *PARTS)


def core_kind(zone: schema.Zone) -> model.ZoneKind:
    """To the rest of the engine, a hex grid is a grid, and corners and edges are rows."""
    match zone.kind:
        case "hex grid":
            return "grid"
        case "corners" | "edges":
            return "row"
        case kind:
            return kind


def lattice_of(zone: schema.Zone) -> Lattice:
    return HEX if zone.kind == "hex grid" else SQUARE


class Maps:
    """A grid with only `columns` and `rows` is no map unless it has tiles, corners or edges."""

    def __init__(self, reader: Reader, zones: Mapping[Text, schema.Zone], tiled: Iterable[Text]) -> None:
        self._reader = reader
        self._zones = {name.key: zone for name, zone in zones.items()}
        bases = (zone.of for zone in zones.values() if zone.kind in PARTS and zone.of)
        self._used = {name.key for name in (*tiled, *bases)}

    def is_map(self, name: Text, zone: schema.Zone) -> bool:
        if zone.kind == "grid":
            return bool(name.key in self._used or zone.outline or zone.radius or zone.grows)
        return zone.kind in ("hex grid", *PARTS)

    def holder(self, name: Text, zone: schema.Zone) -> Text | None:
        """Corners and edges are `of` a grid, and there is a set of them for each copy of that."""
        return self._base(name, zone).of if zone.kind in PARTS else zone.of

    def _base(self, name: Text, zone: schema.Zone) -> schema.Zone:
        kinds = (*GRIDS, "row") if zone.kind == "edges" else GRIDS
        grids = [key for key, other in self._zones.items() if other.kind in kinds]
        if zone.of and zone.of.key in grids:
            return self._zones[zone.of.key]
        if zone.of and zone.of.key in self._reader.vocabulary.lost:
            raise AlreadyReported
        if not zone.of:
            help = f"add `of: {grids[0]}`" if grids else "declare a grid, and name it under `of`"
            raise Mistake("missing-value", f"nothing says what these are the {zone.kind} of", name.span, help)
        help = suggest(zone.of.value, grids, "" if grids else "declare a `grid` or a `hex grid`")
        raise Mistake("unknown-name", f"no grid named `{zone.of.value}`", zone.of.span, help)

    def check_size(self, name: Text, zone: schema.Zone) -> None:
        """A grid's slots are given in exactly one way."""
        ways = {"columns": zone.columns or zone.rows, "outline": zone.outline, "radius": zone.radius or zone.grows}
        given, report = [key for key, value in ways.items() if value], self._reader.report
        if len(given) > 1:
            second = "grows" if given[1] == "radius" and not zone.radius else given[1]
            message = f"a grid cannot have both `{given[0]}` and `{second}`"
            report.error("bad-value", message, name.span, "keep one; a map that `grows` may have a `radius`")
        elif not (zone.outline or ways["radius"] or (zone.columns and zone.rows)):
            help = "give it `columns` and `rows`" + ", a `radius` or an `outline`" * (not given)
            report.error("missing-value", "this grid has no slots", name.span, help)

    def read(self, name: Text, zone: schema.Zone) -> model.Map | None:
        if not self.is_map(name, zone):
            return None
        for slot in zone.slots:
            if listed := slot.get("neighbours"):
                message, help = "the neighbours on a map follow from its shape", "take this out, or use `kind: row`"
                self._reader.report.error("misplaced-key", message, listed.span, help)
        if zone.kind == "corners" or zone.kind == "edges":
            base = self._reader.vocabulary.zones.get(zone.of.key) if zone.of else None
            if base is None:
                raise AlreadyReported
            return model.Map(lattice_of(self._base(name, zone)), zone.kind, base)
        found = model.Map(lattice_of(zone), radius=self._reader.setting(zone.radius), grows=zone.grows)
        return evolve(found, outline=_outline(zone.outline, found.lattice)) if zone.outline else found


def _outline(picture: Text, lattice: Lattice) -> tuple[Pair, ...]:
    try:
        cells = read_picture(picture.value, lattice)
    except ValueError as error:
        raise Mistake("bad-value", "this outline cannot be read", picture.span, str(error)) from None
    if len(cells) > MOST_SLOTS:
        raise Mistake("too-many", "this outline has too many slots", picture.span, f"the most is {MOST_SLOTS:,}")
    return tuple(cells)
