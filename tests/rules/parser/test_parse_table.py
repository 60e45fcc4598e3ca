import lark

from boardrules.rules.parser import parse_table, syntax

TEXT = "if a: b 1, then c\nelse:\n  may d (1 + 2) or e\n"


def test_the_stored_table_is_that_of_the_grammar():
    assert parse_table.stored()["stamp"]["grammar"] == parse_table.stamp()["grammar"], "run `make grammar`"
    assert syntax.lark_parser().parse(TEXT, start="text") == parse_table.build(syntax.BlockIndenter()).parse(
        TEXT, start="text"
    )


def test_a_table_from_another_version_of_lark_is_not_used(monkeypatch):
    monkeypatch.setattr(lark, "__version__", "0")
    monkeypatch.setattr(lark.Lark, "load", None)
    assert parse_table.parser(syntax.BlockIndenter()).parse(TEXT, start="text") == syntax.lark_parser().parse(
        TEXT, start="text"
    )
