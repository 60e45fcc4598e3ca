"""The colour and icon of anything in a game, declared or not."""

from collections import Counter
from zlib import crc32

from attrs import frozen

from boardrules import Design, Game
from boardrules.engine.core.model import Look
from boardrules.internals import rulebook_of
from boardrules.rules.checker.appearance import COLOURS
from boardrules.rules.checker.artwork import Size
from boardrules.rules.loader.nodes import plain
from boardrules.rules.loader.pictures import Picture

_SPARE_COLOURS = ("blue", "green", "maroon", "teal", "purple", "brown", "navy", "red")
_SEAT_COLOURS = ("#e0523f", "#3d8fe0", "#f0c23b", "#55b463", "#b07be0", "#f08fbc", "#3fc4c4", "#e8e2d2")
_DARK_INK = COLOURS["black"]
_NO_LOOK = Look()


@frozen
class Badge:
    """A name with a colour, and an icon as an SVG path or as users' text, or neither."""

    name: str
    colour: str
    path: str | None = None
    glyph: str | None = None
    image: Picture | None = None
    """The picture on a face or a back."""

    @property
    def has_icon(self) -> bool:
        return bool(self.path or self.glyph)

    @property
    def ink(self) -> str:
        """A colour that can be read on this one."""
        red, green, blue = self._channels
        return _DARK_INK if 0.299 * red + 0.587 * green + 0.114 * blue > 155 else COLOURS["white"]

    @property
    def tint(self) -> str:
        """A pale form of the colour."""
        return "#" + "".join(f"{255 - (255 - channel) * 16 // 100:02x}" for channel in self._channels)

    @property
    def _channels(self) -> bytes:
        return bytes.fromhex(self.colour[1:])


def seat_badge(seat: int) -> Badge:
    return Badge(str(seat), _SEAT_COLOURS[seat % len(_SEAT_COLOURS)])


class Looks:
    """A game's `appearance`, with defaults for what it leaves out."""

    def __init__(self, game: Game) -> None:
        self._model = model = rulebook_of(game).model
        self.artwork = rulebook_of(game).artwork
        self._designs_of = Counter(model.piece_types[design.type].name for design in model.designs)
        self._back_fields = {
            type.name: model.fields[type.back_field].name for type in model.piece_types if type.back_field is not None
        }

    def declared(self, name: str) -> Look:
        return self._model.looks.get(plain(name), _NO_LOOK)

    def badge(self, name: str, otherwise: str | None = None) -> Badge:
        """With no declared colour and none given, one is picked that depends only on the name."""
        look = self.declared(name)
        spare = COLOURS[_SPARE_COLOURS[crc32(plain(name).encode(errors="replace")) % len(_SPARE_COLOURS)]]
        return Badge(name, look.colour or otherwise or spare, look.path, look.glyph)

    def back_field(self, design: Design) -> str | None:
        return self._back_fields.get(design.type)

    def back(self, design: Design) -> Badge:
        """The same for all designs with one back, so that it gives nothing away."""
        return self._back_as(design, self.declared(self._root(design)))

    def _back_as(self, design: Design, type: Look) -> Badge:
        field = self.back_field(design)
        value = self.declared(str(design.fields.get(field))) if field else _NO_LOOK
        icon = value if value.path or value.glyph else type
        backs, colour = self.artwork.backs, value.colour or type.colour or self.badge(design.back).colour
        image = backs.get(plain(str(design.fields.get(field)))) if field else None
        return Badge(design.back, colour, icon.path, icon.glyph, image or backs.get(self._root(design)))

    def _root(self, design: Design) -> str:
        """The type that is not a kind of any other, after which the back is named."""
        types = (type.name for type in self._model.piece_types)
        return max((name for name in types if f" {design.back}".endswith(f" {name}")), key=len, default=design.type)

    def size(self, design: Design) -> Size | None:
        names = (plain(design.name), design.type, self._root(design))
        return next(filter(None, map(self.artwork.sizes.get, names)), None)

    def frame(self, design: Design) -> Badge:
        """The design's own colour and icon, or else those of its back's value, or else those of its type."""
        own, type = self.declared(design.name), self.declared(design.type)
        back = self._back_as(design, type) if type.colour or type.path or type.glyph else self.back(design)
        icon = own if own.path or own.glyph else back
        return Badge(
            design.name, own.colour or back.colour, icon.path, icon.glyph, self.artwork.faces.get(plain(design.name))
        )

    def emblems(self, design: Design) -> list[Badge]:
        """The values of the field that its type shows as a picture."""
        value = design.fields.get(self.declared(design.type).emblem or "")
        values = value if isinstance(value, list) else [] if value is None else [value]
        return [self.badge(str(one), self.frame(design).colour) for one in values]

    def shape(self, design: Design) -> str:
        """With none declared, the only design of its type is a token if nothing is printed on it."""
        is_bare = not (design.text or design.fields) and self._designs_of[design.type] == 1
        return self.declared(design.name).shape or self.declared(design.type).shape or ("token" if is_bare else "card")

    def named_in_text(self) -> list[str]:
        """The names with icons that stand for things. Abilities and piece types are too often plain words."""
        model = self._model
        common = {*model.abilities, *(type.name for type in model.piece_types)}
        return [name for name, look in model.looks.items() if (look.path or look.glyph) and name not in common]
