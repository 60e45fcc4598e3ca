"""Turns a file's bytes into text. What could be one of several things is refused or told, never garbled in silence."""

import codecs
import re

from boardrules.errors import Report
from boardrules.rules.loader.yaml_documents import normalised, span_after

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAVE_IT = "save it again as UTF-8; in a spreadsheet, choose `CSV UTF-8`"
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF8_LETTER = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|[\xc4\xc5\xce-\xd1][\x80-\x90\x95-\x9f\xa1-\xbf]|\xe2\x80[\x80-\xbf]"
)
# What other scripts and old Mac and DOS files look like when read as Windows-1252.
_NOT_WESTERN = re.compile(
    "[\xc0-\xff]{4}|[\ufffd\u0192\u02c6\u02dc]|[a-z][\u0160\u0152\u017d\u0178]"
    "|[\xa2-\xa9\xac\xaf\xb3\xb9][\xe0-\xff]|[A-Za-z\xe0-\xff][\u201a\u201e\u2020\u2021\u2030\xa1-\xa9\xac\xaf\xb1-\xb3\xb6\xb8\xb9\xbc-\xbf][a-z]"
)
_GUESSED = re.compile("[\xc0-\xd6\xd8-\xf6\xf8-\xff\u0152\u0153\u0160\u0161\u0178\u017d\u017e]")
_GARBLED = re.compile("\ufffd|\xc3[\xa1-\xbf]|\xe2\u20ac")


def decoded(data: bytes, file: str, report: Report) -> tuple[str, bool]:
    """The text as far as it can be made out, and whether that is all of it."""
    if data.startswith(_PACKED):
        help = "give it back its own ending, such as `.xlsx`, or save it as `CSV UTF-8`"
        report.error("unknown-file-type", "this is a workbook or an archive, not text", span_after("", file), help)
        return "", False
    encoding = _declared(data)
    try:
        text = normalised(data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        if not encoding and not _UTF8_LETTER.search(data):
            return _western(data, file, report)
        span = span_after(normalised(data[: error.start].decode(encoding or "utf-8", "replace")), file)
        message = f"this file is {(encoding or 'utf-8').upper()} elsewhere, but not here"
        report.error("unknown-encoding", message, span, f"type this letter again, and {_SAVE_IT}")
        return normalised(data.decode(encoding or "utf-8", "replace")), False
    if found := _GARBLED.search(text):
        message = f"`{_word_at(text, found.start())}` looks garbled by an earlier save in the wrong encoding"
        report.warn("doubtful-encoding", message, span_after(text[: found.start()], file), "type it again")
    return text, True


def _declared(data: bytes) -> str | None:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else None


def _western(data: bytes, file: str, report: Report) -> tuple[str, bool]:
    text = normalised(data.decode("cp1252", "replace"))
    if found := _NOT_WESTERN.search(text):
        message = "this file is not UTF-8, UTF-16 or Windows-1252, so its letters cannot be told"
        report.error("unknown-encoding", message, span_after(text[: found.start()], file), _SAVE_IT)
        return text, False
    if found := _GUESSED.search(text):
        message = f"this file is not UTF-8, and was read as Windows-1252, which gives `{_word_at(text, found.start())}`"
        report.warn("doubtful-encoding", message, span_after(text[: found.start()], file), f"to be sure, {_SAVE_IT}")
    return text, True


def _word_at(text: str, offset: int) -> str:
    before, after = text[max(0, offset - 20) : offset], text[offset : offset + 20]
    return re.split(r'[\s,;"]', before)[-1] + re.split(r'[\s,;"]', after)[0]
