"""Lark's parse table, kept as JSON: building it takes as long as all the rest of loading a game.

Run this module after changing the grammar. A table from another grammar or another version of Lark is not used.
"""

import json
from hashlib import sha256
from typing import Any

import lark
from lark.grammar import Rule
from lark.lark import PostLex
from lark.lexer import TerminalDef

from boardrules.rules.loader.bundled import data_root

_GRAMMAR = data_root() / "grammar" / "rules.lark"
_TABLE = _GRAMMAR.with_name("rules.table.json")


def build(postlex: PostLex | None) -> lark.Lark:
    grammar, starts = _GRAMMAR.read_text(encoding="utf-8"), ["text", "expression"]
    return lark.Lark(grammar, parser="lalr", start=starts, postlex=postlex, propagate_positions=True)


def stamp() -> dict[str, str]:
    return {"lark": lark.__version__, "grammar": sha256(_GRAMMAR.read_text(encoding="utf-8").encode()).hexdigest()}


def stored() -> dict[str, Any]:
    def numbered(entries: dict[str, Any]) -> dict[Any, Any]:
        return {int(key) if key.isdigit() else key: value for key, value in entries.items()}

    return dict(json.loads(_TABLE.read_text(encoding="utf-8"), object_hook=numbered))


def parser(postlex: PostLex) -> lark.Lark:
    table = stored()
    if table["stamp"] != stamp():
        return build(postlex)
    table["data"]["options"]["postlex"] = postlex
    return lark.Lark.load(table)


if __name__ == "__main__":
    data, memo = build(None).memo_serialize([TerminalDef, Rule])
    _TABLE.write_text(json.dumps({"stamp": stamp(), "data": data, "memo": memo}, separators=(",", ":")) + "\n")
