"""Draws each card, token and board as a PNG file, from the layout that paper has."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import count

from attrs import Factory, define, frozen
from PIL import Image

from boardrules.rules.checker.artwork import Size
from boardrules.tools.render.paper.boards import Board
from boardrules.tools.render.paper.browser import Renderer
from boardrules.tools.render.paper.cutouts import Cutout
from boardrules.tools.render.paper.sheets import PrintSet

DPI = 300
_BATCH = 4_096
"""The side of one screenshot, which is slow to take and so holds many cards."""
_LONGEST = 8_192
_RESERVED_BY_WINDOWS = re.compile(r"(?i)(?:con|prn|aux|nul|com[0-9]|lpt[0-9])")


@frozen
class Shot:
    """One picture to take."""

    subject: Cutout | Board
    of_back: bool = False
    bleed: float = 0
    longest: int = _LONGEST
    """The most pixels along a side."""

    @property
    def is_board(self) -> bool:
        return isinstance(self.subject, Board)

    @property
    def size(self) -> Size:
        return self.subject.size[0] + 2 * self.bleed, self.subject.size[1] + 2 * self.bleed

    @property
    def dpi(self) -> float:
        return min(DPI, self.longest / max(self.size) * 25.4)

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.size[0] * self.dpi / 25.4), round(self.size[1] * self.dpi / 25.4)


@define
class _Batch:
    boxes: list[tuple[Shot, tuple[int, int, int, int]]] = Factory(list)

    @property
    def size(self) -> tuple[int, int]:
        return max(box[2] for _, box in self.boxes), max(box[3] for _, box in self.boxes)


def take(printed: PrintSet, shots: Iterable[Shot], renderer: Renderer) -> dict[Shot, bytes]:
    batches, taken = _batches(dict.fromkeys(shots)), dict[Shot, bytes]()
    screenshots = renderer.screenshots(printed.html("pictures.html", batches=batches), ".batch")
    for batch, screenshot in zip(batches, screenshots, strict=True):
        with Image.open(io.BytesIO(screenshot)) as whole:
            taken |= {shot: png(whole.crop(box), shot.dpi) for shot, box in batch.boxes}
    return taken


def png(image: Image.Image, dpi: float = DPI) -> bytes:
    image.convert("RGB").save(written := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return written.getvalue()


def _batches(shots: Iterable[Shot]) -> list[_Batch]:
    batches, x, y = list[_Batch](), 0, 0
    for shot in shots:
        width, height = shot.pixels
        if batches and x + width > _BATCH:
            x, y = 0, batches[-1].size[1]
        if not batches or y + height > _BATCH:
            batches.append(_Batch())
            x = y = 0
        batches[-1].boxes.append((shot, (x, y, x + width, y + height)))
        x += width
    return batches


def back_shots(cutouts: Sequence[Cutout], bleed: float = 0) -> dict[Cutout, Shot]:
    """Pieces whose backs look the same share one shot."""
    shots: dict[object, Shot] = {}
    return {
        one: shots.setdefault((one.back, one.size), Shot(one, True, 0 if one.is_token else bleed)) for one in cutouts
    }


class FileNames:
    """Gives each picture a name that every system allows, and that no other has in any letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, folder: str, label: str) -> str:
        stem = re.sub(r"[^\w ()+,'-]", "_", label).strip().encode()[:150].decode(errors="ignore") or "_"
        stem = folder + stem + "_" * bool(_RESERVED_BY_WINDOWS.fullmatch(stem))
        names = (f"{stem} {number}.png" if number > 1 else f"{stem}.png" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def picture_files(printed: PrintSet, renderer: Renderer, bleed: float = 0) -> dict[str, bytes]:
    """By path within a folder: the faces of cards at the top, and all else in folders."""
    names, files = FileNames(), dict[str, Shot]()
    for one in printed.cutouts:
        files[names.new("tokens/" * one.is_token, one.label)] = Shot(one, bleed=0 if one.is_token else bleed)
    backs = back_shots([one for one in printed.cutouts if not one.is_token or one.back.image], bleed)
    for shot, one in {shot: one for one, shot in backs.items()}.items():
        files[names.new("backs/", one.back.name)] = shot
    files |= {names.new("boards/", board.badge.name): Shot(board) for board in printed.boards}
    taken = take(printed, files.values(), renderer)
    return {name: taken[shot] for name, shot in files.items()}
