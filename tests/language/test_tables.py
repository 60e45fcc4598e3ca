import lark

from boardrules.language import syntax, tables

TEXT = "if a: b 1, then c\nelse:\n  may d (1 + 2) or e\n"


def test_the_stored_table_is_that_of_the_grammar():
    assert tables.stored()["stamp"]["grammar"] == tables.stamp()["grammar"], "run `make grammar`"
    assert syntax._parser().parse(TEXT, start="text") == tables.build(syntax._Blocks()).parse(TEXT, start="text")


def test_a_table_from_another_version_of_lark_is_not_used(monkeypatch):
    monkeypatch.setattr(lark, "__version__", "0")
    monkeypatch.setattr(lark.Lark, "load", None)
    assert tables.parser(syntax._Blocks()).parse(TEXT, start="text") == syntax._parser().parse(TEXT, start="text")
