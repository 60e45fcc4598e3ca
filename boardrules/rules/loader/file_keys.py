"""The keys that describe a file, and name other files, rather than declare part of a game."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath

from attrs import evolve

from boardrules.errors import Report
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.schema import FORMAT
from boardrules.rules.loader.sheet_mappings import SheetMapping, read_mapping

HEADER_KEYS = ("name", "description", "format", "extends", "include", "optional")
EDIT_KEYS = ("remove", "change")
YAML = (".yaml", ".yml")
DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
PIECE_FILES = (*DELIMITED, *WORKBOOKS, *YAML)

_SHEET = re.compile(r"(?is)(.*?\.xls[xm])\s*#(.*)")


def is_empty(node: Node) -> bool:
    return isinstance(node, Text) and not node.value.strip()


def listed(tree: Entries, key: str, report: Report) -> list[Text]:
    """The one name, or the list of names, under a key."""
    node = tree.get(key)
    if node is None or is_empty(node):
        return []
    names = []
    for item in node.items if isinstance(node, Items) else (node,):
        if isinstance(item, Text) and not is_empty(item):
            names.append(item)
        else:
            message = f"`{key}` takes a name or a list of names"
            report.error("wrong-shape", message, item.span, f"write `{key}: [one, another]`")
    return names


def file_mapping(tree: Node, report: Report) -> Entries | None:
    """The keys of a main or included file, if this release can read it."""
    if is_empty(tree):
        return Entries((), tree.span)
    if not isinstance(tree, Entries):
        help = "write `key: value` lines; a file that lists pieces is named under `pieces:`"
        report.error("wrong-shape", "this file must be a mapping", tree.span, help)
        return None
    return tree if _check_format(tree, report) else None


def written_format(tree: Entries, otherwise: int = 1) -> int:
    """The format that a file says it has, which is 0 if that is no number."""
    if (node := tree.get("format")) is None:
        return otherwise
    written = node.value.strip() if isinstance(node, Text) else ""
    return int(written) if written.isdecimal() and len(written) < 10 else 0


def _check_format(tree: Entries, report: Report) -> bool:
    node, number = tree.get("format"), written_format(tree)
    if node is None:
        return True
    if number > FORMAT:
        message = f"this file has format {number}, and this release of boardrules reads up to {FORMAT}"
        report.error("unknown-format", message, node.span, "upgrade boardrules")
    elif number < 1:
        message = "`format` must be a whole number from 1"
        report.error("unknown-format", message, node.span, f"write `format: {FORMAT}`, or leave it out")
    return 1 <= number <= FORMAT


def piece_files(tree: Entries, report: Report) -> Iterator[SheetMapping]:
    """The lists of pieces that are in files."""
    for section in (tree, tree.get("change")):
        if isinstance(section, Entries) and isinstance(pieces := section.get("pieces"), Entries):
            mappings = (read_mapping(kind, node, report) for kind, node in pieces.entries)
            yield from (evolve(mapping, changes=section is not tree) for mapping in mappings if mapping)


def sheet_named(name: Text) -> str:
    """What follows `#` in the name of a workbook."""
    found = _SHEET.fullmatch(name.value.strip())
    return found[2].strip() if found else ""


def has_ending(file: str, endings: tuple[str, ...]) -> bool:
    return file.lower().endswith(endings)


def inner_path(name: Text, report: Report, endings: tuple[str, ...] = PIECE_FILES) -> PurePosixPath | None:
    """The path of a file from the top of a folder, in one spelling for every system."""
    written = found[1] if (found := _SHEET.fullmatch(name.value.strip())) else name.value.strip()
    path = PurePosixPath(written.replace("\\", "/"))
    if ".." in path.parts or PureWindowsPath(written).anchor:
        help = "move the file into the folder, and give its path from there without `..`"
        report.error("outside-folder", f"`{written}` is not a path inside this folder", name.span, help)
        return None
    if not has_ending(path.name, endings):
        if endings == YAML:
            kinds, help = "a YAML file", "name a file that ends in `.yaml`; a sheet is named under `pieces:`"
        else:
            kinds, help = "a file of pieces", "save it as `.csv`, `.tsv`, `.xlsx` or `.yaml`, and name that file"
        report.error("unknown-file-type", f"`{written}` is not {kinds}", name.span, help)
        return None
    return path
