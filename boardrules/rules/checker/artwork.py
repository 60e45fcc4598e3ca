"""Checks the pictures, card sizes and stylesheets of a game. Play needs none of them, so a save opens without."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import TypeAlias, TypeVar

from attrs import Factory, define

from boardrules.errors import Report, quoted, suggest
from boardrules.rules.checker.fields import given
from boardrules.rules.checker.pieces import TypeHierarchy
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Entries, Text
from boardrules.rules.loader.pictures import Picture, Unusable, find_file, find_picture, is_picture_name
from boardrules.rules.loader.sources import Sources

Size: TypeAlias = tuple[float, float]
"""Width and height in millimetres."""

SIZES: dict[str, Size] = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
    "square": (63.5, 63.5),
}
SIZE_HELP = f"write one of {quoted(SIZES)}, or a width and a height from 15 to 190 mm, as in `70x100` or `2.5x3.5 in`"

_CUSTOM = re.compile(r"([0-9]{1,3}(?:\.[0-9]+)?) ?(?:mm|in)? ?(?:[x\xd7]|by) ?([0-9]{1,3}(?:\.[0-9]+)?) ?(mm|in)?")
_Found = TypeVar("_Found")


def read_size(written: str) -> Size | None:
    if found := _CUSTOM.fullmatch(key := " ".join(written.casefold().split())):
        width, height = (round(float(side) * (25.4 if "in" in key else 1), 2) for side in found.groups()[:2])
        return (width, height) if all(15 <= side <= 190 for side in (width, height)) else None
    return SIZES.get(key)


@define
class Artwork:
    """Names are in their plain form."""

    faces: dict[str, Picture] = Factory(dict)
    """By design."""
    backs: dict[str, Picture] = Factory(dict)
    """By piece type, or by the value on a back."""
    sizes: dict[str, Size] = Factory(dict)
    """By design or piece type."""
    picture_fields: set[tuple[str, str]] = Factory(set)
    """Each design and field that holds the name of its picture, which is not printed."""
    stylesheets: list[str] = Factory(list)

    @property
    def pictures(self) -> dict[str, Picture]:
        return {picture.key: picture for picture in (*self.faces.values(), *self.backs.values())}


def check_artwork(game: schema.GameFile, sources: Sources, report: Report) -> Artwork:
    """The game must have no other errors."""
    artwork, files = Artwork(), _Files(sources, report)
    looks, kinds = {name.key: look for name, look in game.appearance.items()}, TypeHierarchy(game.piece_types, report)
    for name, look in looks.items():
        if look.size and (size := read_size(look.size.value)):
            artwork.sizes[name] = size
        elif look.size:
            report.error("bad-value", f"`size` cannot be `{look.size.value}`", look.size.span, SIZE_HELP)
        if look.back and (picture := files.picture(look.back)):
            artwork.backs[name] = picture
    for type, entries in game.pieces.items():
        fields = {name.key: field for name, field in kinds.whole(type.key).fields.items() if field.type.key == "text"}
        usual = next(
            (looks[key].picture for key in (type.key, kinds.root(type.key)) if key in looks and looks[key].picture),
            None,
        )
        if usual and not is_picture_name(usual.value) and usual.key not in fields:
            message = f"`{usual.value}` is neither a picture's file nor a field of `text` that a {type.value} has"
            report.error("unknown-name", message, usual.span, suggest(usual.key, fields, "name a file such as `a.png`"))
            continue
        for entry in entries if fields or looks else ():
            _add_face(artwork, entry, fields, looks, usual, files)
    artwork.stylesheets += filter(None, map(files.stylesheet, game.stylesheets))
    return artwork


def _add_face(
    artwork: Artwork,
    entry: Entries,
    fields: dict[str, schema.Field],
    looks: dict[str, schema.Look],
    usual: Text | None,
    files: "_Files",
) -> None:
    """Its own picture, or else the one in a field, or else that of its type."""
    name = entry.get("name")
    assert isinstance(name, Text)
    cells = {key: cell for key, field in fields.items() if isinstance(cell := given(entry, key) or field.default, Text)}
    declared = usual.key if usual and usual.key in fields else None
    field = declared or next((key for key, cell in cells.items() if is_picture_name(cell.value)), None)
    picture = None
    if field in cells and field:
        artwork.picture_fields.add((name.key, field))
        picture = files.picture(cells[field], is_needed=bool(declared)) if cells[field].key else None
    if (own := looks.get(name.key)) and own.picture and own.picture is not usual:
        picture = files.picture(own.picture)
    elif usual and not declared:
        picture = picture or files.picture(usual)
    if picture:
        artwork.faces[name.key] = picture


class _Files:
    """Finds each file in the folder of the game or the expansion that names it."""

    def __init__(self, sources: Sources, report: Report) -> None:
        self._folders, self._report = sources.folders, report
        self._own = self._folders.get(sources.layers[0].folder)
        self._pictures: dict[tuple[str, str], Picture] = {}

    def picture(self, name: Text, is_needed: bool = True) -> Picture | None:
        key, beside = (name.span.file, name.value), str(PurePosixPath(name.span.file.partition("/")[2]).parent)
        if key not in self._pictures and (
            found := self._find(name, lambda top: find_picture(name.value, top, ("", beside)), is_needed)
        ):
            self._pictures[key] = found
        return self._pictures.get(key)

    def stylesheet(self, name: Text) -> str | None:
        from boardrules.rules.loader.stylesheets import read_stylesheet  # Few games have one.

        def read(top: Path) -> str:
            if not name.key.endswith(".css"):
                raise Unusable("unknown-file-type", f"`{name.value}` is not a stylesheet", "name a `.css` file")
            file = f"{name.span.file.partition('/')[0]}/{name.value.strip()}"
            return read_stylesheet(find_file(name.value, top), top, file, self._report)

        return self._find(name, read, is_needed=True)

    def _find(self, name: Text, find: Callable[[Path], _Found], is_needed: bool) -> _Found | None:
        """What is given as a mapping has no folder, and uses the game's. A save has none at all."""
        top = self._folders.get(name.span.file.partition("/")[0], self._own)
        try:
            return find(top) if top else None
        except Unusable as error:
            code, message, help = error.args
            if is_needed:
                self._report.error(code, message, name.span, help, cause=message)
            else:
                # Text that only looks like a file's name never keeps a game from loading.
                message = f"{message}, so this piece has no picture"
                self._report.warn("unusable-picture", message, name.span, help, cause=f"{code} {name.span.file}")
            return None
