"""A small game whose cards are in a sheet, and ways to write that sheet."""

import csv
import io
import zipfile

import openpyxl

import boardrules

GAME = """\
name: Pond
players: 2-3
enumerations:
  colour: [red, blue]
piece types:
  card:
    fields: {rank: number, colours: list of colour, rare: flag, flavour: text}
    abilities: [played, rest]
    starts in: deck
    active in: deck
zones: {deck: deck, hand: hand}
counters:
  score: {of: player}
phrases:
  gain <n>: add n to score
actions:
  wait: trigger played of deck
  nap: trigger rest of deck, then gain 1
phases:
  round: {turns: players, actions: [wait, nap]}
pieces:
  card: FILE
"""
ROWS = [
    ["name", "copies", "rank", "colours", "rare", "played", "text", "flavour"],
    ["Frog", 2, 1, "red, blue", True, "gain 1, then gain 2", "", 'Says "hi"; hops'],
    ["Crapaud d'été", "", -3, "blue", "", "", "rest: gain 2\nafter wait:\n  gain 1", ""],
]
PIECES = [
    (
        "Frog",
        2,
        {"rank": 1, "colours": ["red", "blue"], "rare": True, "flavour": 'Says "hi"; hops'},
        "played: gain 1, then gain 2",
    ),
    ("Crapaud d'été", 1, {"rank": -3, "colours": ["blue"], "rare": False}, "rest: gain 2\nafter wait: gain 1"),
]


def delimited(rows, **dialect):
    written = io.StringIO()
    csv.writer(written, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return written.getvalue()


def workbook(rows=None, edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, listed in ({"Sheet1": rows} if rows else sheets).items():
        sheet = book.create_sheet(name)
        for row in listed:
            sheet.append([None if cell == "" else cell for cell in row])
    edit(book)
    book.save(written := io.BytesIO())
    return written.getvalue()


def repacked(data, edit, part="xl/worksheets/sheet1.xml"):
    """A workbook with the XML of one part edited."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, edit(old.read(name).decode()) if name == part else old.read(name))
    return packed.getvalue()


def folder_with(root, contents, file="cards.csv"):
    folder = root / "pond"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.yaml").write_text(GAME.replace("FILE", file))
    (folder / file.partition("#")[0]).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return folder


def loaded(root, contents, file="cards.csv"):
    return boardrules.load(folder_with(root, contents, file))


def mistakes(root, contents, file="cards.csv"):
    try:
        game = loaded(root, contents, file)
    except boardrules.LoadError as error:
        return [found for found in error.diagnostics if found.severity == "error"]
    raise AssertionError(f"it loaded as {game.pieces}")


def faces(game):
    return [(design.name, design.copies, dict(design.fields), design.text) for design in game.pieces]
