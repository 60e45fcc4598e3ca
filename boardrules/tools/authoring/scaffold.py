"""Starts the folder of a game or an expansion."""

import csv
import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, PackageLoader, StrictUndefined

from boardrules import Error, Game, LoadError, UsageError, load
from boardrules.internals import rulebook_of
from boardrules.rules.loader.csv_export import csv_text
from boardrules.rules.loader.discovery import bundled_main_file, gather, loose, main_file_at, search_path_of
from boardrules.rules.loader.nodes import plain
from boardrules.rules.loader.pictures import Unusable, find_picture, is_picture_name
from boardrules.rules.loader.sheet_mappings import yaml_names
from boardrules.rules.parser.vocabulary import name_words
from boardrules.tools.authoring import json_schema
from boardrules.tools.authoring.sheet_survey import Survey, survey
from boardrules.tools.output_files import BYTE_ORDER_MARK, write_files

MODELINE = f"# yaml-language-server: $schema={json_schema.FILE}"

Files = dict[str, str]


def start_game(folder: Path, name: str | None = None) -> list[str]:
    """Writes a small card game, and gives the names of its files."""
    _check_unused(folder)
    files = _rendered("game", name=_title(folder, name))
    return _write(folder, files | {json_schema.FILE: json_schema.schema_text(_loaded(files))})


def start_from_sheet(folder: Path, sheet: str, name: str | None = None) -> tuple[list[str], list[Survey]]:
    """Writes a game around a sheet, which is copied unchanged unless it is in the folder already."""
    file, _, tab = (sheet, "", "") if os.path.isfile(sheet) else sheet.partition("#")
    path = Path(file)
    surveys, is_there = survey(path, tab), os.path.realpath(path.parent) == os.path.realpath(folder)
    if not is_there:
        _check_unused(folder)
    elif main := main_file_at(folder):
        raise UsageError(f"`{folder}` has a `{main.name}` already: name a folder that is new or empty")
    looks = {field: "{hidden: yes}" for one in surveys for field in one.hidden}
    copied = {path.name: path}
    for one in surveys:
        field, pictures = _pictures(one, path.parent)
        looks |= {one.type: f"{{picture: {field}}}"} if field else {}
        copied |= pictures
    files = _rendered("sheet", name=_title(folder, name), surveys=surveys, looks=looks, names=yaml_names)
    copies = {} if is_there else {inner: source.read_bytes() for inner, source in copied.items()}
    write_files({folder / inner: data for inner, data in (files | copies).items()}, make_folders=True)
    return [*files, *copies, write_schema(folder).name], surveys


def _pictures(sheet: Survey, top: Path) -> tuple[str | None, dict[str, Path]]:
    """The pictures that a sheet names beside itself, and their field unless one of them cannot be used."""
    field = next((field for field, cells in sheet.cells.items() if any(map(is_picture_name, cells))), None)
    written, found = {cell.replace("\\", "/") for cell in sheet.cells.get(field or "", ())}, dict[str, Path]()
    for name in sorted(written):
        with suppress(Unusable):
            found |= {} if ".." in name.split("/") else {name: find_picture(name, top).path}
    return field if len(found) == len(written) else None, found


def start_expansion(folder: Path, extends: Sequence[str], name: str | None = None) -> list[str]:
    """Its first card is one of the game's under a new name. A game that has no room for one gets a rule."""
    _check_unused(folder)
    base, title = load(extends[0], expansions=extends[1:]), _title(folder, name)
    if loose(title) in map(loose, (base.name, *base.expansions)):
        raise UsageError(f"`{title}` is the name of what it would extend: give it another with `--name`")
    search_path = search_path_of(extends)
    names = [
        main.parent.name if main == bundled_main_file(main.parent.name) else search_path.title(main)
        for main in search_path.given
    ]
    players = next((count for count in base.player_counts if count > 1), 1)
    known = {"name": title, "players": players, "extends": names}
    samples = (_rendered("expansion", **known, **sample) for sample in _samples(base))
    files = next((files for files in samples if _plays(files, extends, players)), None)
    files = files or _rendered("variant", counter=_unused_word(base), **known)
    return _write(folder, files | {json_schema.FILE: json_schema.schema_text(base)})


def loads_alone(folder: Path, extends: Sequence[str]) -> bool:
    """Whether an expansion finds what it extends, when only its own folder is named."""
    try:
        return gather(folder) == gather(extends[0], [*extends[1:], folder])
    except LoadError:
        return False


def write_schema(folder: Path, extends: Sequence[str] = ()) -> Path:
    """A game that has mistakes gets the schema that all games share."""
    if not (main := main_file_at(folder)):
        raise UsageError(f"`{folder}` is not the folder of a game or an expansion")
    try:
        game = _together([*extends, folder])
    except LoadError:
        game = None
    file = (folder if folder.is_dir() else main.parent) / json_schema.FILE
    if file.is_symlink():
        raise UsageError(f"`{file}` is a link: delete it first")
    _write(file.parent, {file.name: json_schema.schema_text(game)})
    return file


def _check_unused(folder: Path) -> None:
    try:
        is_used = folder.exists() and not (folder.is_dir() and all(one.name[0] == "." for one in folder.iterdir()))
    except OSError as error:
        raise UsageError(f"`{folder}` cannot be read: {error.strerror}") from None
    if is_used:
        raise UsageError(f"`{folder}` is already in use: name a folder that is new or empty")


def _title(folder: Path, name: str | None) -> str:
    if name is None:
        words = re.split(r"[-_\s]+", Path(os.path.abspath(folder)).name)
        name = " ".join(word[:1].upper() + word[1:] for word in words)
    if not (name.strip() and name.isprintable()):
        raise UsageError("a name is one line of text: give one with `--name`")
    return name.strip()


def _samples(base: Game) -> Iterator[dict[str, str]]:
    """For each piece type, from the most like a card, a sheet with one row."""
    taken = {plain(design.name) for design in base.pieces}
    weights: Counter[str] = Counter()
    for design in base.pieces:
        weights[design.type] += len(taken) if design.text else 1
    for type, _ in weights.most_common():
        names = (f"New {type.title()}{f' {number}' * (number > 1)}" for number in count(1))
        piece = next(name for name in names if plain(name) not in taken)
        rows = list(csv.DictReader(io.StringIO(csv_text(rulebook_of(base).sources, type))))
        row = next((row for row in rows if not row.get("starts in")), rows[0]) | {"name": piece, "copies": "1"}
        sheet = io.StringIO()
        columns = [column for column, cell in row.items() if cell or column != "starts in"]
        csv.writer(sheet, lineterminator="\n").writerows([columns, [row[column] for column in columns]])
        yield {"type": type, "piece": " ".join(map(str, name_words(piece))), "sheet": sheet.getvalue()}


def _unused_word(base: Game) -> str:
    words = (f"{'extra-' * number}renown" for number in count())
    return next(word for word in words if word not in rulebook_of(base).rules.vocabulary.values.words)


def _plays(files: Files, extends: Sequence[str], players: int) -> bool:
    """Whether the game starts with these files added, since one piece more can break its invariants."""
    try:
        _loaded(files, extends).start(players, seed=0, check_invariants=True)
    except Error:
        return False
    return True


def _loaded(files: Files, extends: Sequence[str] = ()) -> Game:
    with TemporaryDirectory() as folder:
        _write(Path(folder), files)
        return _together([*extends, folder])


def _together(folders: Sequence[str | Path]) -> Game:
    return load(folders[0], expansions=folders[1:])


def _rendered(starter: str, **values: object) -> Files:
    loader = PackageLoader("boardrules.tools.authoring", f"starters/{starter}")
    environment = Environment(loader=loader, undefined=StrictUndefined, keep_trailing_newline=True)
    environment.filters["scalar"] = _scalar
    return {
        template.removesuffix(".jinja"): environment.get_template(template).render(modeline=MODELINE, **values)
        for template in loader.list_templates()
        if template.endswith(".jinja")
    }


def _scalar(text: str | list[str]) -> str:
    if isinstance(text, list):
        return _scalar(text[0]) if len(text) == 1 else f"[{', '.join(map(_scalar, text))}]"
    is_plain = re.fullmatch(r"[\w.][\w ./-]*", text) and text.casefold() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _write(folder: Path, files: Files) -> list[str]:
    marked = {
        name: BYTE_ORDER_MARK + text for name, text in files.items() if name.endswith(".csv") and not text.isascii()
    }
    write_files({folder / name: text for name, text in (files | marked).items()}, make_folders=True)
    return list(files)
