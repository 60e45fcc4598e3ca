"""Merges the files of a game and its expansions, and reads them as one set of declarations."""

from collections.abc import Collection, Iterator, Mapping

from attrs import evolve

from boardrules.errors import Report, nearest
from boardrules.rules.loader import schema
from boardrules.rules.loader.delimited import delimited_rows
from boardrules.rules.loader.file_keys import (
    DELIMITED,
    EDIT_KEYS,
    HEADER_KEYS,
    WORKBOOKS,
    file_mapping,
    has_ending,
    inner_path,
    is_empty,
    listed,
    piece_files,
    written_format,
)
from boardrules.rules.loader.merge import Merge, MergeNode, add, change, place, remove
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.parts import Part, comma_separated, fits
from boardrules.rules.loader.shapes import GAME, MappingShape, ScalarShape
from boardrules.rules.loader.sheet_mappings import OWN_KEYS, SheetMapping, names_a_sheet, read_mapping
from boardrules.rules.loader.sheets import hyphenated, pieces_in
from boardrules.rules.loader.sources import Layer, Sources
from boardrules.rules.loader.structuring import structure
from boardrules.rules.loader.workbooks import extract_rows
from boardrules.spans import Span

_SHEETS = (*DELIMITED, *WORKBOOKS)
_YES, _NO = ("yes", "true"), ("no", "false")
_NAMING = ("options", "enumerations", "dice", "zones", "counters", "variables", "values", "phrases", "actions")


def declare(sources: Sources, report: Report, left_out: Collection[str] = ()) -> schema.GameFile | None:
    """All that the sources declare. Mistakes go to `report`, and what they spoil is left out.

    Gives None if a file cannot be read at all, since every use of what it declares would seem a mistake.
    """
    for warning in sources.warnings:
        report.warn(warning.code, warning.message, Span(warning.file, warning.line, warning.column), warning.help)
    declaring = {file for layer in sources.layers for file in layer.files}
    documents = [file for file in sources.files if file in declaring or not has_ending(file, _SHEETS)]
    trees = {file: tree for file in documents if (tree := sources.tree(file, report))}
    mappings = {
        file: file_mapping(trees[file], report) if file in trees else None
        for layer in sources.layers
        for file in layer.files
    }
    keys = dict.fromkeys(key for tree in mappings.values() if tree for key in _keys_of_pieces(tree))
    sheets = dict(_sheets(sources, mappings, (*OWN_KEYS, *keys), report))
    if len(trees) < len(documents) or not all(mappings.values()) or not all(sheets.values()):
        return None
    trees |= {name: hyphenated(pieces, keys) for name, pieces in sheets.items() if pieces}
    game = sources.layers[0]
    merge = Merge(MergeNode(Text(game.name, Span(game.files[0])), GAME), report)
    for layer, unrelated in zip(sources.layers, _unrelated_files(sources), strict=True):
        merge.unrelated = unrelated
        files = [tree for file in layer.files if (tree := mappings[file]) and file not in left_out]
        _apply(merge, layer, files, trees, is_game=layer is game)
    declared = structure(merge.root, report)
    declared = declared and evolve(declared, formats=_formats(sources, mappings))
    return _with_spoiled(declared, merge, trees) if declared and report.failed else declared


def optional_files(sources: Sources) -> Iterator[tuple[str, list[str]]]:
    """Each file that says `optional: yes` and has an expansion after it, with the names that it gives to rule text."""
    for file in (file for layer in sources.layers[:-1] for file in layer.files[1:]):
        tree = sources.tree(file, Report()) if "optional" in sources.files[file].casefold() else None
        if isinstance(tree, Entries) and isinstance(said := tree.get("optional"), Text) and said.key in _YES:
            sections = (section for key, section in tree.entries if key.key in _NAMING)
            yield file, [name.value for section in sections for name in _names_in(section)]


def _formats(sources: Sources, mappings: Mapping[str, Entries | None]) -> dict[str, int]:
    """The format of each file. One that says nothing has that of the first file to name it."""
    formats: dict[str, int] = {}
    reported_elsewhere = Report()
    for layer in sources.layers:
        for file, tree in ((file, tree) for file in layer.files if (tree := mappings[file])):
            formats[file] = written_format(tree, formats.get(file, 1))
            lists = (mapping.file for mapping in piece_files(tree, reported_elsewhere))
            for name in (*listed(tree, "include", reported_elsewhere), *lists):
                formats.setdefault(f"{layer.folder}/{inner_path(name, reported_elsewhere)}", formats[file])
    return formats


def _sheets(
    sources: Sources, mappings: Mapping[str, Entries | None], keys: tuple[str, ...], report: Report
) -> Iterator[tuple[str, Items | None]]:
    """The pieces of each sheet that is named, or None for one that cannot be read."""
    for layer in sources.layers:
        for named in (one for file in layer.files if (tree := mappings[file]) for one in piece_files(tree, report)):
            file, mapping = f"{layer.folder}/{inner_path(named.file, report)}", evolve(named, keys=keys)
            if file in sources.files and has_ending(file, WORKBOOKS):
                found = extract_rows(sources.files[file], file, mapping, report)
                yield _list_name(file, mapping), pieces_in(found[0], mapping, found[1], report) if found else None
            elif file in sources.files and has_ending(file, DELIMITED):
                rows = delimited_rows(sources.files[file], file, mapping, report)
                yield _list_name(file, mapping), None if rows is None else pieces_in(rows, mapping, Span(file), report)
            elif file in sources.files and (mapping.columns or mapping.ignored):
                help = "leave them out, or name a `.csv`, `.tsv` or `.xlsx` file"
                report.error("misplaced-key", "only a sheet has `columns` and `ignore`", mapping.file.span, help)


def _keys_of_pieces(tree: Entries) -> Iterator[str]:
    """The fields and abilities that a file declares."""
    for key, node in _entries_in(tree.get("piece types") or Items((), tree.span)):
        if key.key == "fields":
            yield from (name.key for name in _names_in(node))
        elif key.key == "abilities":
            names = comma_separated(node) if isinstance(node, Text) else getattr(node, "items", ())
            yield from (name.key for name in names if isinstance(name, Text))


def _list_name(file: str, mapping: SheetMapping) -> str:
    """One sheet can be read in several ways, and one workbook can hold several."""
    return f"{file}#{mapping.kind.span}" if has_ending(file, _SHEETS) else file


def _with_spoiled(declared: schema.GameFile, merge: Merge, trees: Mapping[str, Node]) -> schema.GameFile | None:
    """Notes the names of broken declarations, and of those under a key that is not known."""
    unknown = {
        (found.file, found.line, found.column) for found in merge.report.diagnostics({}) if found.code == "unknown-key"
    }
    unknown -= {_start(merged.key) for merged in merge.root.walk()}
    ignored = [entry for tree in trees.values() for entry in _entries_in(tree) if _start(entry[0]) in unknown]
    if any(nearest(key.key, ["include"], 1, 0.8) for key, _ in ignored):
        return None
    spoiled = [
        merged.key
        for merged in merge.root.walk()
        if merged.broken and merged.parent and isinstance(merged.parent.shape, MappingShape)
    ]
    spoiled += (name for key, node in ignored if not isinstance(node, Text) for name in (key, *_names_in(node)))
    return evolve(declared, spoiled=tuple(spoiled))


def _start(key: Text) -> tuple[str, int, int]:
    return key.span.file, key.span.line, key.span.column


def _entries_in(node: Node) -> Iterator[tuple[Text, Node]]:
    for key, inner in node.entries if isinstance(node, Entries) else ():
        yield key, inner
        yield from _entries_in(inner)


def _names_in(section: Node) -> Iterator[Text]:
    if isinstance(section, Entries):
        yield from (name for name, _ in section.entries)
    elif isinstance(section, Items):
        yield from (name for item in section.items for name in _names_in(item))


def _unrelated_files(sources: Sources) -> Iterator[dict[str, str]]:
    """For each layer, the files of the earlier ones that it does not depend on, with their names."""
    known: list[set[int]] = []
    for number, layer in enumerate(sources.layers):
        known.append({0, number}.union(*(known[earlier] for earlier in layer.extends)))
        others = {other.folder: other.name for at, other in enumerate(sources.layers[:number]) if at not in known[-1]}
        yield {file: others[folder] for file in sources.files if (folder := file.partition("/")[0]) in others}


def _apply(merge: Merge, layer: Layer, files: list[Entries], trees: Mapping[str, Node], is_game: bool) -> None:
    report, root = merge.report, merge.root
    for tree in files:
        _check_header(tree, report, is_game, is_main=tree is files[0])
    for tree in () if is_game else files:
        if removals := tree.get("remove"):
            remove(merge, root, removals)
    for tree in () if is_game else files:
        if (changes := tree.get("change")) and fits(Part(Text("change", changes.span), GAME, changes), report):
            change(merge, root, Part(root.key, GAME, _changes(changes, layer, trees, report)))
    for tree in files:
        kept = ("name",) if is_game and tree is files[0] else ()
        entries = tuple(
            (key, _written_out(key, node, layer, trees, report))
            for key, node in tree.entries
            if key.key in kept or key.key not in (*HEADER_KEYS, *EDIT_KEYS)
        )
        add(merge, root, Part(root.key, GAME, Entries(entries, tree.span)))
    place(merge)


def _check_header(tree: Entries, report: Report, is_game: bool, is_main: bool) -> None:
    for key, node in tree.entries:
        if key.key in ("name", "description"):
            fits(Part(key, ScalarShape(Text), node), report)
        elif is_game and key.key in ("extends", *EDIT_KEYS):
            help = "edit the game itself, or move this to a folder with an `expansion.yaml`"
            report.error("misplaced-key", f"only an expansion has `{key.key}`", key.span, help)
        elif key.key == "optional" and is_main:
            help = "move what is optional to a file of its own, and `include` that"
            report.error("misplaced-key", "only an included file can be `optional`", key.span, help)
        elif key.key == "optional" and not (isinstance(node, Text) and node.key in (*_YES, *_NO)):
            report.error("bad-value", "`optional` is `yes` or `no`", node.span, "write `optional: yes`")
        elif key.key == "extends" and not is_main:
            help = "move it to `expansion.yaml`"
            report.error("misplaced-key", "an included file cannot have `extends`", key.span, help)


def _changes(changes: Node, layer: Layer, trees: Mapping[str, Node], report: Report) -> Entries:
    entries = []
    for key, node in changes.entries if isinstance(changes, Entries) else ():
        if key.key in HEADER_KEYS:
            message = f"`{key.key}` belongs to its file, and cannot be changed"
            report.error("misplaced-key", message, key.span, "delete it")
        elif key.key == "rules" and isinstance(node, Text) and not is_empty(node):
            help = "write `NAME: TEXT` below it; new rules go outside `change:`"
            report.error("wrong-shape", "rules are changed by name", key.span, help)
        else:
            entries.append((key, _written_out(key, node, layer, trees, report)))
    return Entries(tuple(entries), changes.span)


def _written_out(key: Text, node: Node, layer: Layer, trees: Mapping[str, Node], report: Report) -> Node:
    """A section with its nameless rules named, and its files of pieces put in place."""
    if key.key == "rules" and isinstance(node, Text) and not is_empty(node):
        return Entries(((Text(f"{key.span.file}:{key.span.line}", key.span), node),), node.span)
    if key.key == "pieces" and isinstance(node, Entries):
        lists = tuple((kind, _pieces(kind, pieces, layer, trees, report)) for kind, pieces in node.entries)
        return Entries(lists, node.span)
    return node


def _pieces(kind: Text, node: Node, layer: Layer, trees: Mapping[str, Node], report: Report) -> Node:
    if (mapping := read_mapping(kind, node, report)) is None:
        return Items((), node.span) if names_a_sheet(node) else node
    if inner := inner_path(mapping.file, report):
        tree = trees.get(_list_name(f"{layer.folder}/{inner}", mapping))
        if isinstance(tree, Items):
            return tree
        if tree is None:
            help = "list the pieces here, or check the spelling of `pieces`"
            report.error("missing-file", f"`{inner}` is not among the game's files", node.span, help)
        elif not is_empty(tree):
            message = "a file of pieces must be a list"
            report.error("wrong-shape", message, tree.span, "start each piece with `- name:`")
    return Items((), node.span)
