"""For each limit: the name of a file of pieces, a function for contents that pass it, and words of the refusal."""

import re

from tests.sources.spreadsheets import repacked, workbook

MIB = 2**20
HEAD = [["name", "rank", "flavour"], ["Frog", 1, "x" * 30_000]]


def with_rows(xml):
    return repacked(workbook(HEAD), lambda sheet: sheet.replace("</sheetData>", f"{xml}</sheetData>"))


def merged(cells):
    return repacked(workbook(HEAD), lambda sheet: re.sub("</sheetData>", rf'\g<0><mergeCell ref="{cells}"/>', sheet))


def aliases():
    return "- &k0 x\n" + "".join(f"- &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9))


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
}
