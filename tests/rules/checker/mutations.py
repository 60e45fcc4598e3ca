"""Damages the files of a game at random, as careless editing would."""

import csv
import io
import random
import re
import shutil

import boardrules
from boardrules.rules.loader.bundled import data_root
from tests.rule_sets import ROOT
from tests.rules.loader.spreadsheets import repacked, workbook

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ABOUT_BYTES = ("unknown-encoding", "doubtful-encoding", "bad-character")
SHEET = ROOT / "examples/night-tide/creatures.csv"
FOLDERS = {"oasis": "oasis", "survivalist": "survivalist", "grizzly-end": "survivalist"}


def mutated(text, chance):
    lines = text.split("\n")
    written = [at for at, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    at, other = chance.choice(written), chance.choice(written)
    line = lines[at]
    first, second = (chance.choice(list(_TOKEN.finditer(line.split(" # ")[0]))) for _ in range(2))
    word, cut = first[0], chance.randrange(len(first[0]))

    def instead(new):
        return line[: first.start()] + new + line[first.end() :]

    if chance.random() < 0.08:
        lines[at], lines[other] = lines[other], line
        return "\n".join(lines)
    early, late = sorted((first, second), key=lambda token: token.start())
    between = line[early.end() : late.start()]
    lines[at] = chance.choice(
        [
            "",
            chance.choice([f"{line}\n{line}", f" {line}", line.removeprefix("  ")]),
            instead(""),
            instead(word[:cut] + word[cut + 1 :]),
            instead(word[:cut] + word[cut + 1 : cut + 2] + word[cut] + word[cut + 2 :]),
            instead(chance.choice(_TOKEN.findall(lines[other]))),
            instead(chance.choice(re.findall(r"\w+", text))),
            instead(f"{word} {chance.choice(_TOKEN.findall(text))}"),
            line[: early.start()] + late[0] + between + early[0] + line[late.end() :],
        ]
    )
    return "\n".join(lines)


def outcome(name, seed, root):
    """Loads and starts a damaged copy of a bundled game. Any exception but those promised escapes."""
    chance, copy = random.Random(seed), root / FOLDERS[name]
    shutil.copytree(data_root() / "games" / FOLDERS[name], copy, dirs_exist_ok=True)
    folder = copy / name if name != FOLDERS[name] else copy
    files = sorted([*folder.glob("*.yaml"), *folder.glob("stand-ins/*.yaml")])
    for file in chance.choices(files, [1 + 5 * (file.parent == folder) for file in files], k=chance.choice([1, 1, 3])):
        file.write_text(mutated(file.read_text(encoding="utf-8"), chance), encoding="utf-8")
    try:
        game = boardrules.load(copy, expansions=[folder] if folder != copy else [])
    except boardrules.LoadError as error:
        for found in error.diagnostics:
            (path,) = (base / found.file for base in (root, copy) if (base / found.file).is_file())
            lines = path.read_text(encoding="utf-8").split("\n")
            assert 1 <= found.line <= len(lines), found
            assert 1 <= found.column <= len(lines[found.line - 1]) + 1, found
            assert found.help, found
        return error
    try:
        game.start(chance.choice(game.player_counts), seed=seed).legal_moves()
    except boardrules.RuleError as error:
        return error
    return game


def sheet_outcome(ending, seed, root):
    """Loads a damaged copy of an example's sheet: its text, or for a workbook its cells, its XML or its bytes."""
    chance, text = random.Random(seed), SHEET.read_text(encoding="utf-8")
    for _ in range(chance.choice([1, 1, 3])):
        text = mutated(text, chance)
    data = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    if ending == "xlsx":
        data = workbook(list(csv.reader(io.StringIO(text))))
        if chance.random() < 0.3:
            data = repacked(data, lambda xml: mutated(xml.replace("><", ">\n<"), chance))
    if chance.random() < 0.15:
        at = chance.randrange(len(data))
        data = data[:at] + chance.randbytes(chance.randrange(3)) + data[at + 1 :]
    folder = root / "tide"
    folder.mkdir(exist_ok=True)
    (folder / f"creatures.{ending}").write_bytes(data)
    header = SHEET.with_name("expansion.yaml").read_text(encoding="utf-8")
    (folder / "expansion.yaml").write_text(header.replace(".csv", f".{ending}"), encoding="utf-8")
    try:
        return boardrules.load(folder)
    except boardrules.LoadError as error:
        for found in error.diagnostics:
            assert found.help, found
            assert min(found.line, found.column) >= 1, found
            if found.file.endswith(".csv"):
                assert found.line <= text.count("\n") + 3, found
                assert found.cell or found.code in _ABOUT_BYTES, found
            elif found.file.endswith(".xlsx"):
                assert found.cell.startswith("sheet `Sheet1`"), found
        return error
