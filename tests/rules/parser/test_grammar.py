import pytest
from lark import GrammarError
from lark.common import ParserConf
from lark.load_grammar import load_grammar
from lark.parsers.lalr_analysis import LALR_Analyzer

from boardrules.rules.loader.bundled import data_root

GRAMMAR = (data_root() / "grammar" / "rules.lark").read_text(encoding="utf-8")


def build_table(grammar):
    """Lark's own strict mode also compares the terminals, for which it needs another package."""
    starts = ["text", "expression"]
    _, rules, _ = load_grammar(grammar, "rules.lark", [], False)[0].compile(starts, {"_NL", "_INDENT", "_DEDENT"})
    LALR_Analyzer(ParserConf(rules, {}, starts), strict=True).compute_lalr()


def test_the_grammar_has_no_conflict():
    build_table(GRAMMAR)


def test_a_conflict_would_be_noticed():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        build_table(GRAMMAR + "\n%extend sum: sum PLUS sum STAR STAR\n")
