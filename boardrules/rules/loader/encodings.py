"""Turns the bytes of users' files into text."""

import math
import re
from typing import TYPE_CHECKING

from boardrules.errors import Report
from boardrules.rules.loader.yaml_documents import normalised, span_after

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
}
_SAVE_IT = "save it again as UTF-8; in a spreadsheet, choose `CSV UTF-8`"
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ACCENTED = re.compile(r"[^\W\d\x00-\x7f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_GARBLED = re.compile("\ufffd|\xc3[\xa1-\xbf]|\xe2\u20ac")


def decode(data: bytes) -> "CharsetMatch | None":
    """The text of a file, as `str` of the result, and its encoding. None if no encoding that we read fits."""
    from charset_normalizer import from_bytes  # It is slow to import, and most files are ASCII.

    # The library scores text as prose. Any threshold would lose a short list of names such as `★★★` or `ÅÄÖ`.
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    return min((one for match in matches for one in (match, *match.submatch)), key=_rank, default=None)


def _rank(match: "CharsetMatch") -> tuple[bool, bool, int, int]:
    """Our files are lines with ASCII keys. The library's own order takes `name\\nµ` for three Chinese characters."""
    text = str(match)
    has_wrong_width = text.count("\0", 0, 200) > min(len(text), 200) / 8
    return (
        has_wrong_width,
        "\n" not in text,
        -len(text.encode("ascii", "ignore")),
        list(_ENCODINGS).index(match.encoding),
    )


def decoded(data: bytes, file: str, report: Report) -> tuple[str, bool]:
    """A file's text `normalised`, and whether it could be read. An encoding that was a guess gets a warning."""
    if data.startswith(_ARCHIVES):
        help = "give it back its own ending, such as `.xlsx`, or save it as `CSV UTF-8`"
        report.error("unknown-file-type", "this is a workbook or an archive, not text", span_after("", file), help)
        return "", False
    if data.isascii() and b"\0" not in data:
        return normalised(data.decode()), True
    if (match := decode(data)) is None:
        message = "this file is not UTF-8, UTF-16, UTF-32 or Windows-1252 text"
        report.error("unknown-encoding", message, span_after("", file), _SAVE_IT)
        return "", False
    text = normalised(str(match))
    if match.encoding != "utf_8" and not match.bom:
        found = _ACCENTED.search(text) or _NOT_ASCII.search(text)
        message = f"this file is not UTF-8, and was read as {_ENCODINGS[match.encoding]}"
        message += f", which gives `{_word_at(text, found.start())}`" if found else ""
        span = span_after(text[: found.start() if found else 0], file)
        report.warn("doubtful-encoding", message, span, f"to be sure, {_SAVE_IT}")
    elif found := _GARBLED.search(text):
        message = f"`{_word_at(text, found.start())}` looks garbled by an earlier save in the wrong encoding"
        report.warn("doubtful-encoding", message, span_after(text[: found.start()], file), "type it again")
    return text, True


def _word_at(text: str, offset: int) -> str:
    before, after = text[max(0, offset - 20) : offset], text[offset : offset + 20]
    return re.split(r'[\s,;"]', before)[-1] + re.split(r'[\s,;"]', after)[0]
