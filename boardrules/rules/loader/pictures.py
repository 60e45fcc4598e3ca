"""Finds the pictures, fonts and stylesheets that a game names. They stay on the disk, and out of its saves."""

import base64
import hashlib
import os
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath

from attrs import frozen

from boardrules.errors import UsageError, nearest

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 40_000_000

_PICTURE_NAME = re.compile(r"(?i)[^\n]+\.(?:png|jpe?g|gif|webp|svg)")
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_SVG = re.compile(rb"<svg\b[^>]*http://www\.w3\.org/2000/svg")


class Unusable(Exception):
    """A file cannot be used. Its arguments are a diagnostic's code, message and help."""


@frozen
class Picture:
    """A page only ever has one as a CSS background, in which a browser runs no script and follows no link."""

    path: Path
    media_type: str
    key: str
    """Safe in a class and in a URL. It changes when the file does."""

    def read(self) -> bytes:
        return contents(self.path)

    @property
    def data_url(self) -> str:
        return data_url(self.media_type, self.read())


def is_picture_name(text: str) -> bool:
    return bool(_PICTURE_NAME.fullmatch(text.strip()))


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES)
    except OSError as error:
        raise UsageError(f"`{path}` cannot be read: {error.strerror}") from None


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def find_file(written: str, top: Path, starts: Sequence[str] = ("",)) -> Path:
    """The file at a path from the first of `starts` that has it, all within the folder `top`."""
    written = written.strip()
    inner, copy_it = PurePosixPath(written.replace("\\", "/")), "copy it into the folder, and give its path from there"
    if PureWindowsPath(written).anchor or re.match(r"[A-Za-z][\w+.-]*:", written):
        raise Unusable("outside-folder", f"`{written[:200]}` is not a path inside this folder", copy_it)
    try:
        paths = [Path(os.path.realpath(top / start / inner)) for start in starts]
        inside = [path for path in paths if path.is_relative_to(os.path.realpath(top))]
        if not inside:
            raise Unusable("outside-folder", f"`{written}` leads out of this folder", copy_it)
        if (path := next(filter(Path.is_file, inside), None)) is None:
            raise Unusable("missing-file", f"there is no file `{written}`", _missing_help(inner, top))
        if path.stat().st_size > MAX_BYTES:
            raise Unusable("file-too-large", f"`{written}` is larger than {MAX_BYTES // 2**20} MiB", "scale it down")
    except (OSError, ValueError) as error:
        message = f"`{written[:200]}` cannot be read: {getattr(error, 'strerror', None) or error}"
        raise Unusable("unreadable-file", message, "check its name and its permissions") from None
    return path


def _missing_help(inner: PurePosixPath, top: Path) -> str:
    files = (path for pattern in ("*", "*/*") for path in islice(top.glob(pattern), 500))
    others = {
        path.name: path.relative_to(top).as_posix() for path in files if path.suffix.lower() == inner.suffix.lower()
    }
    close = nearest(inner.name, others, 1, 0.85)
    return f"did you mean `{others[close[0]]}`?" if close else "put it in the folder, and give its path from the top"


def find_picture(written: str, top: Path, starts: Sequence[str] = ("",)) -> Picture:
    path = find_file(written, top, starts)
    status = path.stat()
    key = hashlib.sha256(os.fsencode(f"{path} {status.st_mtime_ns} {status.st_size}")).hexdigest()[:16]
    return Picture(path, _media_type(path, written.strip()), key)


def _media_type(path: Path, written: str) -> str:
    """By what the file holds, whatever it is called."""
    from PIL import Image  # Most games have no picture.

    help = f"scale it down: a poker card needs 750 by 1,050 pixels, and the limit is {MAX_PIXELS:,} in all"
    too_large = Unusable("file-too-large", f"`{written}` has too many pixels", help)
    try:
        if path.suffix.lower() == ".svg" and _SVG.search(path.read_bytes()):
            return "image/svg+xml"
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.verify()
            return "image/jpeg" if image.format == "MPO" else Image.MIME[image.format or ""]
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, LookupError):
        message, help = f"`{written}` is damaged, or is not a picture", "save it again as PNG, JPEG, GIF, WebP or SVG"
        raise Unusable("unknown-file-type", message, help) from None
