"""Declares directions and tiles, and gives a game the standard phrases that its maps call for.

None of these words is a game's own, so each gives way to a name that the game declares.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from boardrules.effects.conversions import joined
from boardrules.effects.phrases import Constant, Defined, Phrase, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.grids import DIRECTIONS, Lattice, Pair
from boardrules.engine.core.model import Holder, Holding, Store, TileType
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import suggest
from boardrules.limits import MOST_SLOTS
from boardrules.rules.checker.maps import GRIDS, PARTS, SLOTTED, lattice_of
from boardrules.rules.checker.standard_phrases import standard_for
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import AlreadyReported, Mistake, reporting
from boardrules.rules.parser.vocabulary import fixed

_CELL_KINDS = (Kind.NUMBER, Kind.FLAG, Kind.SYMBOL)


def _printed_order(lattice: Lattice, facing: str) -> Pair:
    """What a column and a row count for, in a sum that sorts the cells of a tile that faces so as they are printed."""
    way, _, flipped = facing.partition(" ")
    turns = list(lattice.sides).index(way) if way in lattice.sides else 0

    def weight(step: Pair) -> int:
        for _ in range(-turns % len(lattice.sides)):
            step = lattice.turned(step)
        column, row = lattice.flipped(step) if flipped else step
        return row * MOST_SLOTS + column

    return weight((1, 0)), weight((0, 1))


class Tiles:
    """Making one declares the directions, which fields may use. `declare` waits for zones and variables."""

    def __init__(self, reader: Reader, game: schema.GameFile) -> None:
        self._reader, self._standard = reader, standard_for(game)
        self._zones = {name.key: zone for name, zone in game.zones.items()}
        self._declared = game.piece_types
        self._symbols: dict[str, int] = {}
        self._types: dict[str, Type] = {}
        """What the types in the standard phrases stand for in this game."""
        self._tiles: dict[int, tuple[schema.PieceType, TileType]] = {}
        self._cell_fields: dict[str, tuple[Text, Lattice]] = {}
        self._declare_directions()
        for index, (name, declared) in enumerate(game.piece_types.items()):
            with reporting(reader.report), self._losing_words():
                self._read_tile(index, name, self._inherited(declared))
        self._facings = tuple(dict.fromkeys(facing for _, tile in self._tiles.values() for facing, *_ in tile.facings))
        if self._tiles:
            self._types["facing"] = self._add_type("facing", self._facings)

    @contextmanager
    def _losing_words(self) -> Iterator[None]:
        """After a mistake in a tile's type, uses of the words for tiles are not further mistakes."""
        try:
            yield
        except (Mistake, AlreadyReported):
            cell_fields = (name.value for one in self._declared.values() for name in one.cell_fields)
            for word in ("facing", "facings", "fits", "side", "sides", "slots under", "joined by", *cell_fields):
                self._reader.vocabulary.lose(word)
            raise

    @property
    def grids(self) -> list[Text]:
        """The names of those that tiles are laid on."""
        return [name for declared in self._declared.values() for name in declared.laid_on]

    @property
    def piece_types(self) -> dict[Text, schema.PieceType]:
        """The game's, with the fields that tiles have."""
        return {name: self._with_fields(name, declared) for name, declared in self._declared.items()}

    def _with_fields(self, name: Text, declared: schema.PieceType) -> schema.PieceType:
        added = {}
        if declared.sides and "sides" not in self._reader.vocabulary.lost:
            listed = Text(f"list of {declared.sides.value}", declared.sides.span)
            added[Text("sides", declared.sides.span)] = schema.Field(listed)
        for field, type in declared.cell_fields.items():
            if field.key in self._cell_fields:
                added[field] = schema.Field(Text(f"list of {type.value}", type.span))
        if declared.laid_on and not self._has_own(declared, "shape"):
            added[Text("shape", name.span)] = schema.Field(Text("text", name.span))
        return evolve(declared, fields={**declared.fields, **added}) if added else declared

    def _lineage(self, declared: schema.PieceType) -> Iterator[schema.PieceType]:
        left, current = {name.key: one for name, one in self._declared.items()}, [declared]
        while current:
            yield (one := current.pop())
            if one.kind_of and one.kind_of.key in left:
                current.append(left.pop(one.kind_of.key))

    def _has_own(self, declared: schema.PieceType, key: str) -> bool:
        """Whether a type, one that it is a kind of, or one of its kinds, has its own field or ability of some name."""
        kinds = (one for one in self._declared.values() if any(up is declared for up in self._lineage(one)))
        related = (*self._lineage(declared), *kinds)
        return any(name.key == key for one in related for name in (*one.fields, *one.abilities))

    def _inherited(self, declared: schema.PieceType) -> schema.PieceType:
        lineage = list(self._lineage(declared))
        return evolve(
            declared,
            laid_on=next((one.laid_on for one in lineage if one.laid_on), ()),
            sides=next((one.sides for one in lineage if one.sides), None),
            cell_fields={name: type for one in lineage for name, type in one.cell_fields.items()},
            rotates=all(one.rotates for one in lineage),
            flips=any(one.flips for one in lineage),
        )

    def _symbol(self, name: str) -> int:
        """A game's own enumeration may have the value already, and then it is the same one."""
        symbols = self._reader.model.symbols
        if name not in self._symbols:
            known = [plain(symbol) for symbol in symbols]
            index = self._symbols[name] = known.index(name) if name in known else len(known)
            if name not in known:
                symbols.append(name)
                own = Type(Kind.SYMBOL, frozenset({index}), name="direction" if name in DIRECTIONS else "facing")
                self._reader.vocabulary.values.add(Phrase(fixed(name), Constant(index), own, standard=True))
        return self._symbols[name]

    def _add_type(self, name: str, members: tuple[int, ...]) -> Type:
        vocabulary, type = self._reader.vocabulary, Type(Kind.SYMBOL, frozenset(members), name=name)
        vocabulary.standard_types[name] = type
        vocabulary.values.add(Phrase(fixed(f"every {name}"), Constant(members), t.list_of(type), standard=True))
        return type

    def _declare_directions(self) -> None:
        grids = [zone for zone in self._zones.values() if zone.kind in GRIDS]
        if not grids:
            return
        self._reader.model.directions = {self._symbol(name): name for name in DIRECTIONS}
        used = {way for grid in grids for way in (lattice_of(grid).steps if grid.diagonals else lattice_of(grid).sides)}
        self._add_type("direction", tuple(self._symbol(name) for name in DIRECTIONS if name in used))
        self._types["direction"] = Type(Kind.SYMBOL, frozenset(self._reader.model.directions), name="direction")

    def _read_tile(self, index: int, name: Text, declared: schema.PieceType) -> None:
        if not declared.laid_on:
            if declared.cell_fields:
                message, help = "only a tile has `cell fields`", "add `laid on` and the name of a grid"
                raise Mistake("missing-value", message, name.span, help)
            if declared.sides or declared.flips or not declared.rotates:
                message = "only a tile has `sides`, `rotates` or `flips`"
                raise Mistake("missing-value", message, name.span, "add `laid on` and the name of a grid")
            return
        lattice, *others = dict.fromkeys(map(self._lattice, declared.laid_on))
        if others:
            help = "declare one piece type for the squares, and another for the hexes"
            raise Mistake("bad-value", "a tile cannot lie on both squares and hexes", declared.laid_on[0].span, help)
        for field, written in declared.cell_fields.items():
            self._check_cell_field(field, written, self._declared[name], lattice)
        if declared.sides:
            if self._has_own(self._declared[name], "sides"):
                message, help = f"`{name.value}` has `sides` both as a key and as a field", "rename the field"
                raise Mistake("duplicate-name", message, declared.sides.span, help)
            type = self._reader.vocabulary.read_type(declared.sides)
            if type.kind is not Kind.SYMBOL:
                help = "name the enumeration of what a side can show"
                raise Mistake("wrong-type", f"`{type}` is not an enumeration", declared.sides.span, help)
            self._types["side"] = joined(self._types.get("side", type), type) or type
        ways = list(enumerate(lattice.sides))[: None if declared.rotates else 1]
        facings = tuple(
            (self._symbol(way + " flipped" * flipped), turns, flipped)
            for flipped in (False, True)[: 1 + declared.flips]
            for turns, way in ways
        )
        self._tiles[index] = (
            declared,
            TileType(lattice, facings, shaped=not self._has_own(self._declared[name], "shape")),
        )

    def _check_cell_field(self, name: Text, written: Text, declared: schema.PieceType, lattice: Lattice) -> None:
        if self._has_own(declared, name.key) or name.key in ("sides", "shape"):
            message = f"`{name.value}` is already a key of this tile"
            raise Mistake("duplicate-name", message, name.span, "give the cell field another name")
        if written.key == "text" or self._reader.vocabulary.read_type(written).kind not in _CELL_KINDS:
            message = f"a cell field cannot be of the type `{written.value}`"
            raise Mistake("wrong-type", message, written.span, "write `number`, `flag` or the name of an enumeration")
        if self._cell_fields.setdefault(name.key, (name, lattice))[1] is not lattice:
            message = f"`{name.value}` is a cell field of both squares and hexes"
            raise Mistake("duplicate-name", message, name.span, "rename one of them")

    def _lattice(self, name: Text) -> Lattice:
        grids = {key: zone for key, zone in self._zones.items() if zone.kind in GRIDS}
        if name.key in self._reader.vocabulary.lost:
            raise AlreadyReported
        if name.key not in grids:
            help = suggest(name.value, grids, "" if grids else "declare a `grid` or a `hex grid`")
            raise Mistake("unknown-name", f"no grid named `{name.value}`", name.span, help)
        if grids[name.key].seen_by not in (None, "everyone"):
            help = "the slots that a hidden tile covers would tell its shape, so take out the grid's `seen by`"
            raise Mistake("bad-value", "tiles lie only on a grid that everyone sees", name.span, help)
        return lattice_of(grids[name.key])

    def declare(self) -> None:
        self._add_phrases()
        self._add_parts()
        if not self._tiles:
            return
        model, zones = self._reader.model, self._reader.vocabulary.zones
        for index, (declared, tile) in self._tiles.items():
            grids = frozenset(zones[name.key] for name in declared.laid_on if name.key in zones)
            sides = self._list_field("sides", declared.sides) if declared.sides else None
            per_cell = (self._list_field(name.key, type) for name, type in declared.cell_fields.items())
            cell_fields = tuple(field for field in per_cell if field is not None)
            model.tile_types[index] = evolve(tile, grids=grids, sides=sides, cell_fields=cell_fields)
        for field, lattice in () if self._reader.report.failed else self._cell_fields.values():
            self._add_cell_field(field, lattice)
        name = "tile facing" if any(plain(store.name) == "facing" for store in model.stores) else "facing"
        holders, span = (Holder(Holding.PIECE, frozenset(self._tiles)),), self.grids[0].span
        kept_in = frozenset(grid for tile in model.tile_types.values() for grid in tile.grids)
        model.facing_store = len(model.stores)
        model.stores.append(Store(name, self._types["facing"], holders, span, singular=name, kept_in=kept_in))

    def _list_field(self, name: str, member: Text) -> int | None:
        wanted = name, t.list_of(self._reader.vocabulary.read_type(member))
        return next((at for at, one in enumerate(self._reader.model.fields) if (one.name, one.type) == wanted), None)

    def _add_cell_field(self, name: Text, lattice: Lattice) -> None:
        """Says `crowns on slot`, by sorting the slots under the tile there into the order of its picture."""
        symbols = self._reader.model.symbols
        facings = [plain(symbols[facing]) for facing in self._facings]
        across, down = zip(*(_printed_order(lattice, facing) for facing in facings), strict=True)
        tile = f"(last of (pieces in slot where any of {name.value} of it))"
        way = f"(position of (facing of {tile}) in every facing)"
        key = f"column of it * (entry {way} of {list(across)}) + row of it * (entry {way} of {list(down)})"
        text = f"entry (position of slot in ((slots under {tile}) sorted by ({key}))) of {name.value} of {tile}"
        phrase = Phrase((*fixed(f"{name.value} on"), Slot("slot", t.SLOT)), Defined(0), standard=True)
        self._reader.vocabulary.values.add(self._reader.define_value(phrase, Text(text, name.span)))

    def _add_phrases(self) -> None:
        kinds, known, vocabulary = {zone.kind for zone in self._zones.values()}, self._standard, self._reader.vocabulary
        has = {
            "slots": not kinds.isdisjoint(SLOTTED),
            "a grid": "direction" in self._types,
            "corners or edges": "direction" in self._types and not kinds.isdisjoint(PARTS),
            "tiles": bool(self._tiles),
            "sides": "side" in self._types and bool(self._tiles),
        }
        for phrase in (*known.verbs, *known.values):
            if has.get(known.needs.get(phrase, "")):
                parts = (evolve(p, type=self._own(p.type)) if isinstance(p, Slot) else p for p in phrase.parts)
                own = evolve(phrase, parts=tuple(parts), type=phrase.type and self._own(phrase.type))
                (vocabulary.add_verb if phrase in known.verbs else vocabulary.values.add)(own)

    def _add_parts(self) -> None:
        """Says `corners of hex` for `sites touching hex`, where a game has one zone of corners. Likewise edges."""
        reader, zones = self._reader, self._reader.vocabulary.zones
        for kind in PARTS:
            named = [key for key, zone in self._zones.items() if zone.kind == kind]
            if len(named) != 1 or reader.report.failed:
                continue
            zone = reader.model.zones[zones[named[0]]]
            text = f"{zone.name} touching slots"
            if zone.holder.kind is not Holding.SHARED:
                slot_type = self._zones[named[0]].slot_type
                text = f"every {slot_type.value if slot_type else f'{zone.name} slot'} where any of (it touching slots)"
            phrase = Phrase((*fixed(f"{kind} of"), Slot("slots", t.list_of(t.SLOT))), Defined(0), standard=True)
            reader.vocabulary.values.add(reader.define_value(phrase, Text(text, zone.span)))

    def _own(self, type: Type) -> Type:
        if type.kind is Kind.LIST:
            return evolve(type, item=self._own(type.inner))
        return self._types[type.name] if type.kind is Kind.SYMBOL else type
