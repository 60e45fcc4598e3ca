"""For each limit: the name of a file of pieces, a function for contents that pass it, and words of the refusal."""

import re
from functools import partial
from textwrap import indent

from tests.rules.loader.spreadsheets import GAME, delimited, repacked, workbook

COLUMNS = ["name", "copies", "rank", "colours", "played", "rest"]
MIB = 2**20
HEAD = [["name", "rank", "flavour"], ["Frog", 1, "x" * 30_000]]


def with_rows(xml):
    return repacked(workbook(HEAD), lambda sheet: sheet.replace("</sheetData>", f"{xml}</sheetData>"))


def merged(cells):
    return repacked(workbook(HEAD), lambda sheet: re.sub("</sheetData>", rf'\g<0><mergeCell ref="{cells}"/>', sheet))


def aliases():
    return "- &k0 x\n" + "".join(f"- &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9))


def game_with(zone="", copies=1, players=3):
    cards = f"[{{name: Frog, rank: 1, copies: {copies}}}]"
    return GAME.replace("FILE", cards).replace("2-3", f"2-{players}").replace("hand: hand", f"hand: hand, {zone}")


def listed_slots():
    return game_with(f"b: {{kind: row, slots: [{', '.join(f's{number}' for number in range(10_001))}]}}")


def counters():
    more = "".join(f"  c{number}: {{of: card}}\n" for number in range(6))
    return game_with(copies=200_000).replace("counters:\n", f"counters:\n{more}")


OVERSIZED = {
    "file size": ("cards.csv", lambda: "x" * (16 * MIB + 1), "16 MiB"),
    "rows": ("cards.csv", lambda: "name,rank\n" + "Frog,1\n" * 2_000_000, "100,000 filled rows"),
    "cells": ("cards.csv", lambda: "name,rank\n" + "a," * 8_000_000, "1,000,000 filled cells"),
    "lines of YAML": ("cards.yaml", lambda: "[" + "a," * 8_000_000 + "]", "1,000,000 lines"),
    "nesting": ("cards.yaml", lambda: "[" * 100_000, "64 deep"),
    "aliases": ("cards.yaml", aliases, "500,000 values"),
    "unpacked size": ("cards.xlsx", lambda: with_rows(" " * 33 * MIB), "32 MiB"),
    "tags": ("cards.xlsx", lambda: with_rows("<c/>" * 3_000_001), "3,000,000 XML tags"),
    "workbook rows": ("cards.xlsx", lambda: with_rows("<row><c><v>1</v></c></row>" * 100_000), "100,000 filled rows"),
    "workbook cells": ("cards.xlsx", lambda: with_rows(f"<row>{'<c><v>1</v></c>' * 1000}</row>" * 1001), "at most"),
    "repeated text": ("cards.xlsx", lambda: merged("C2:C99999"), "8 MiB of text"),
    "copies": ("cards.csv", lambda: "name,rank,copies\nFrog,1,999999999999", "200,000"),
    "pieces": ("cards.csv", lambda: "name,rank,copies\nFrog,1,200000\nNewt,1,1", "too many pieces"),
    "line of rule text": (
        "cards.csv",
        lambda: "name,rank,played\nFrog,1,gain 1" + " + 1" * 2_000_000,
        "2000 characters",
    ),
    "slots": ("game.yaml", lambda: game_with("b: {kind: grid, columns: 101, rows: 100}"), "from 0 to 99"),
    "listed slots": ("game.yaml", listed_slots, "10,000"),
    "slots in all": ("game.yaml", lambda: game_with("b: {kind: row, of: player, size: 9000}", players=30), "200,000"),
    "counters": ("game.yaml", counters, "1,000,000"),
    "players": ("game.yaml", lambda: game_with(players=31), "from 1 to 30"),
    "pieces at the most players": ("game.yaml", lambda: game_with(copies="player count * 6700", players=30), "200,000"),
}


def late(count):
    """The same, for limits that are passed only at the end of so many ordinary cards."""

    def rows(last, copies=1):
        cards = (
            [f"Card {n}", copies, n % 90, "red, blue", f"gain {n % 80}", "gain 2, then gain 3"] for n in range(count)
        )
        return [COLUMNS, *cards, last]

    def listed(last, copies=1):
        return "".join("- " + "  ".join(map("{}: {}\n".format, COLUMNS, row)) for row in rows(last, copies)[1:])

    def inline(zone):
        return game_with(zone).partition("card: [")[0] + "card:\n" + indent(listed(["Last", 1, 1]), "    ")

    lasts = {
        "pieces": (["Last", 1, 1], 200_000 // count + 1, "too many pieces"),
        "copies": (["Last", "player count * 100000", 1], 1, "200,000"),
        "line of rule text": (["Last", 1, 1, "red", "gain 1" + " + 1" * 500], 1, "2000 characters"),
    }
    writers = {"csv": lambda *args: delimited(rows(*args)), "xlsx": lambda *args: workbook(rows(*args)), "yaml": listed}
    return {
        f"{limit}, after {count:,} cards in {ending.upper()}": (f"cards.{ending}", partial(write, last, copies), words)
        for limit, (last, copies, words) in lasts.items()
        for ending, write in writers.items()
    } | {
        f"nesting, after {count:,} cards": ("cards.yaml", lambda: listed(["Last", 1, "[" * 70 + "]" * 70]), "64 deep"),
        f"aliases, after {count:,} cards": ("cards.yaml", lambda: listed(["Last", 1, 1]) + aliases(), "500,000"),
        f"slots, beside {count:,} cards": ("game.yaml", lambda: inline("b: {kind: row, size: 10001}"), "10,000"),
    }
