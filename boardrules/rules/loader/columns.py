"""Judges the columns of a sheet that a piece type does not know, and cells that a spreadsheet has spoiled."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from boardrules.errors import Report, nearest, quoted
from boardrules.rules.loader.nodes import Entries, Items, Text
from boardrules.rules.loader.sheets import UNCALCULATED, Escaped

HOOK_STARTS = ("before ", "after ", "instead of ", "modify ")

# A CSV file has them in its author's language, as `#BEZUG!` or `#N/D`.
_FAILED = re.compile(
    r"#[\xa1\xbf]?[^\Wa-z][^\sa-z!?]{1,15}[!?]|#(?:\w/\w|NV)|(?:Err|Fehler|Erreur|Errore?|Erro) ?:5[0-9][0-9]"
)
_OTHER_WORDS = {
    **dict.fromkeys(("qty", "quantity", "count", "amount", "number", "copy"), "copies"),
    **dict.fromkeys(("rules", "rule", "effect", "effects", "ability", "abilities", "rules text", "card text"), "text"),
}


@lru_cache(maxsize=256)
def near_miss(key: str, known: tuple[str, ...]) -> str | None:
    """The key that a heading was surely meant to be. Short words need the second test: `rset` is unlike `rest`."""
    bare = re.sub(r"\(.*\)|[\W\d]", "", key[:200])
    close = nearest(key, known, 1, 0.8) or [name for name in known if _is_slip(bare, re.sub(r"\W", "", name))]
    return next(iter(close), None)


def _is_slip(written: str, meant: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    if written == meant or min(len(written), len(meant)) < 3:
        return written == meant
    at = next((at for at, pair in enumerate(zip(written, meant, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(written) - len(meant)) == 1
    one, other = written[at:], meant[at:]
    changed = one[1:] == other[1:] and len(meant) > 3
    return changed or one[1:] == other or one == other[1:] or one[1::-1] + one[2:] == other


def hyphenated(pieces: Items, names: Collection[str]) -> Items:
    """A sheet in which a heading such as `Cycle Out` has the hyphens of the declared name that it spells."""
    spellings = {name.replace("-", " "): name for name in names}
    first = pieces.items[0] if pieces.items else None
    headings = {key.key: key for key, _ in first.entries} if isinstance(first, Entries) else {}
    meant: dict[str, Text] = {}
    for key, heading in list(headings.items()):
        if key not in names and (name := spellings.get(key.replace("-", " "))) and name not in headings:
            meant[key] = headings[name] = Text(name, heading.span)
    if not meant:
        return pieces
    rows = (row for row in pieces.items if isinstance(row, Entries))
    renamed = (Entries(tuple((meant.get(key.key, key), cell) for key, cell in row.entries), row.span) for row in rows)
    return Items(tuple(renamed), pieces.span)


def warn_of_column(heading: Text, known: Sequence[str], report: Report) -> None:
    meant = _OTHER_WORDS.get(heading.key) or next(iter(nearest(heading.key, known, 1, 0.7)), None)
    help = f"did you mean `{meant}`? If not," if meant else f"the columns are {quoted(known)};"
    message = f"the column `{heading.value}` is not read"
    report.warn("unknown-column", message, heading.span, f"{help} put `#` before its heading to mark it as notes")


def without_failures(entry: Entries, known: Sequence[str], report: Report) -> tuple[Entries, list[str]]:
    """A row without the cells whose formulas gave no value, and their keys. As rule text, `#REF!` is a comment."""
    failed = []
    for key, cell in entry.entries:
        if not isinstance(cell, Text) or not cell.value.startswith(("#", "Err", "Fehler")):
            continue
        if isinstance(cell, Escaped) or not cell.span.cell or key.key not in known:
            continue
        if cell.value == UNCALCULATED:
            help = "open the workbook in a spreadsheet program, and save it again"
            report.error("failed-formula", "this cell's formula has never been calculated", cell.span, help)
        elif _FAILED.fullmatch(cell.value):
            help = "mend the formula; to keep text that starts with `=`, `+` or `-`, type `'` before it"
            report.error("failed-formula", f"this cell's formula gives `{cell.value}`", cell.span, help)
        else:
            continue
        failed.append(key.key)
    kept = Entries(tuple(pair for pair in entry.entries if pair[0].key not in failed), entry.span) if failed else entry
    return kept, failed
