"""Writes a saved object for Tabletop Simulator: a deck for each back, bags of tokens, and boards as tiles.

The format is at https://kb.tabletopsimulator.com/custom-content/save-file-format/.
"""

import io
import json
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any, TypeAlias

from PIL import Image

from boardrules.tools.render.paper.boards import Board
from boardrules.tools.render.paper.browser import Renderer
from boardrules.tools.render.paper.cutouts import Cutout
from boardrules.tools.render.paper.pictures import FileNames, Shot, back_shots, png, take
from boardrules.tools.render.paper.sheets import PrintSet
from boardrules.tools.render.words import title

TableObject: TypeAlias = dict[str, Any]

_LONGEST = 4_096
"""The side of the largest picture that its makers advise."""
_COLUMNS, _ROWS = 7, 5
"""Fewer than the 10 by 7 of its template, so that text stays sharp."""
_UNIT = 29
"""About how many millimetres a unit of the table is, if a card at scale 1 is as tall as a poker card."""
_CARD_HEIGHT = 88.9
_RECTANGLE, _CIRCLE = 0, 2


def tabletop_files(printed: PrintSet, renderer: Renderer, folder: Path) -> dict[str, str | bytes]:
    """By path within `folder`, where the object expects its pictures to stay."""
    backs = back_shots(printed.cutouts)
    shots = [*map(Shot, printed.cutouts), *backs.values(), *(Shot(one, longest=_LONGEST) for one in printed.boards)]
    table = _Table(folder, take(printed, shots, renderer), backs)
    thumbnail = table.names.new("", title(printed.game))
    piles: dict[tuple[object, ...], list[Cutout]] = {}
    for one in printed.cutouts:
        piles.setdefault((one.back.name, one.size, one.seat, one.is_token), []).append(one)
    objects = [table.bag(pile) if pile[0].is_token else table.deck(pile) for pile in piles.values()]
    for at, placed in enumerate(objects):
        placed["Transform"] |= {"posX": at % 10 * 4 - 18.0, "posZ": -4.0 - at // 10 * 5}
    left = -18.0
    for board in printed.boards:
        objects.append(table.board(board))
        width, height = (side / _UNIT for side in board.size)
        objects[-1]["Transform"] |= {"posX": round(left + width / 2, 2), "posZ": round(height / 2, 2)}
        left += width + 1
    save = {"SaveName": title(printed.game), **dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules"), "")}
    with table.image(shots[0]) as first:
        first.thumbnail((256, 256))
        table.files[thumbnail] = png(first)
    return {
        thumbnail.removesuffix("png") + "json": json.dumps(save | {"ObjectStates": objects}, indent=1),
        **table.files,
    }


def _object(kind: str, name: str, scale: float = 1, is_face_down: bool = False, **more: object) -> TableObject:
    place = {"posX": 0.0, "posY": 1.0, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0, "rotZ": 180.0 * is_face_down}
    transform = place | {"scaleX": round(scale, 3), "scaleY": 1.0, "scaleZ": round(scale, 3)}
    white = dict.fromkeys("rgb", 1.0)
    return {"Name": kind, "Transform": transform, "Nickname": _as_text(name), "ColorDiffuse": white, **more}


def _as_text(name: str) -> str:
    """The simulator reads what is in square brackets as markup."""
    return name.replace("[", "(").replace("]", ")")


class _Table:
    """Makes the objects, and keeps the pictures that they use."""

    def __init__(self, folder: Path, taken: dict[Shot, bytes], backs: dict[Cutout, Shot]) -> None:
        self._folder, self._taken, self._backs = folder.resolve(), taken, backs
        self._urls: dict[Shot, str] = {}
        self._sheets = 0
        self.names, self.files = FileNames(), dict[str, bytes]()

    def image(self, shot: Shot) -> Image.Image:
        return Image.open(io.BytesIO(self._taken[shot]))

    def _kept(self, label: str, data: bytes) -> str:
        """Its address. Only plain letters, since the simulator takes a local path as it is written."""
        name = self.names.new("pictures/", "".join(one if one.isascii() and one.isalnum() else "-" for one in label))
        self.files[name := name.replace(" ", "_")] = data
        return "file:///" + (self._folder / name).as_posix().lstrip("/")

    def _url(self, shot: Shot, label: str) -> str:
        if shot not in self._urls:
            self._urls[shot] = self._kept(label, self._taken[shot])
        return self._urls[shot]

    def deck(self, pile: Sequence[Cutout]) -> TableObject:
        """A card's id is 100 times the key of its sheet, plus its place there."""
        cards, sheets, scale = list[TableObject](), dict[str, TableObject](), pile[0].size[1] / _CARD_HEIGHT
        room = _COLUMNS * _ROWS - 1
        for start in range(0, len(pile), room):
            self._sheets += 1
            sheet = {str(self._sheets): self._sheet(pile[start : start + room])}
            sheets |= sheet
            for at, one in enumerate(pile[start : start + room]):
                card_id = 100 * self._sheets + at
                cards += (
                    _object("Card", one.label, scale, True, CardID=card_id, CustomDeck=sheet) for _ in range(one.copies)
                )
        if len(cards) == 1:
            return cards[0]
        ids, name = [card["CardID"] for card in cards], _pile_name(pile[0])
        return _object("DeckCustom", name, scale, True, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=cards)

    def _sheet(self, cutouts: Sequence[Cutout]) -> TableObject:
        """Its last place is what others see of a card in a hand, and so has the back."""
        back, places = self._backs[cutouts[0]], len(cutouts) + 1
        columns = min(_COLUMNS, max(2, ceil(places**0.5) + (places > 25)))
        rows = max(2, ceil(places / columns))
        shrunk = min(1, _LONGEST / columns / back.pixels[0], _LONGEST / rows / back.pixels[1])
        width, height = (int(side * shrunk) for side in back.pixels)
        sheet = Image.new("RGB", (columns * width, rows * height))
        for at, shot in (*enumerate(map(Shot, cutouts)), (columns * rows - 1, back)):
            with self.image(shot) as image:
                sheet.paste(image.resize((width, height)), (at % columns * width, at // columns * height))
        name = cutouts[0].back.name
        return {
            "FaceURL": self._kept(f"{name} faces", png(sheet)),
            "BackURL": self._url(back, f"{name} back"),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }

    def bag(self, pile: Sequence[Cutout]) -> TableObject:
        tokens = [
            _tile(
                one.label,
                self._url(Shot(one), one.label),
                self._url(self._backs[one], f"{one.back.name} back"),
                _RECTANGLE if one.tile else _CIRCLE,
                min(one.size),
            )
            for one in pile
            for _ in range(one.copies)
        ]
        return tokens[0] if len(tokens) == 1 else _object("Bag", _pile_name(pile[0]), 0.7, ContainedObjects=tokens)

    def board(self, board: Board) -> TableObject:
        url = self._url(Shot(board, longest=_LONGEST), board.badge.name)
        return _tile(board.badge.name, url, url, _RECTANGLE, min(board.size))


def _pile_name(first: Cutout) -> str:
    return first.back.name + (f" (seat {first.seat.name})" if first.seat else "")


def _tile(name: str, face: str, back: str, shape: int, side: float) -> TableObject:
    """At scale 1, a tile is two units across."""
    tile = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    image = {"ImageURL": face, "ImageSecondaryURL": back, "WidthScale": 0.0, "CustomTile": tile}
    return _object("Custom_Tile", name, side / _UNIT / 2, CustomImage=image)
