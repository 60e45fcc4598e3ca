import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from boardrules.errors import Report
from boardrules.rules.loader import yaml_documents
from boardrules.rules.loader.yaml_documents import read_yaml
from boardrules.spans import Span


@pytest.fixture(params=["C", "Python"])
def either_parser(request, monkeypatch):
    if request.param == "Python":
        monkeypatch.setattr(yaml_documents, "_LOADER", yaml.BaseLoader)


def read(text):
    report = Report()
    return read_yaml(text, "f.yaml", report), report.diagnostics({"f.yaml": text})


def assert_located(source, text, words):
    for word in re.finditer(words, text.value):
        span = text.locate(*word.span())
        assert source.split("\n")[span.line - 1][span.column - 1 :][: span.length] == word.group()


def test_scalars_stay_text():
    tree, found = read("a: no\nb: 010\nc:\nd: null\ne: ~\nf: 'null'\nnull: on\n")
    assert not found
    values = {key.value: value.value for key, value in tree.entries}
    assert values == {"a": "no", "b": "010", "c": "", "d": "", "e": "", "f": "null", "null": "on"}
    assert tree.get("b").span == Span("f.yaml", 2, 4, 3)


@pytest.mark.parametrize(
    "written",
    [
        "w1 w2",
        "&mark w1 w2",
        "&mark # note\n  w1 w2",
        "w1  w2  \n   w3\n\n\n  w4",
        "'w1 ''w2'' w3\n   w4'",
        r'"w1\tw2 \"w3\" \u00e9 w4\n  w5 \\ w6"',
        '"w1 \\\n    w2\\\n\n  \\ w3 \n w4"',
        "|\n  w1\n    w2 w3\n\n  w4 # w5\n",
        "|- # w9\n\n\n  w1\n  w1\n",
        "|2\n     w1\n  w2\n",
        "|+\n  w1\n     \n  w2\n\n",
        ">\n  w1 w2\n  w3\n\n  w4\n    w5\n  w6\n",
        "é😀 w1\n  w2",
    ],
)
def test_every_word_is_located(written, either_parser):
    source = f"é😀: ü\nkey: {written}\nlast: x\n"
    tree, found = read(source)
    assert not found
    assert tree.get("key").value == yaml.safe_load(source)["key"]
    assert_located(source, tree.get("key"), r"w\d")


@given(
    st.lists(st.sampled_from(["Q", "ZZ", " ", "  ", "\n", "\t", "'", '"', "\\", "é", ": ", "#"])).map("".join),
    st.sampled_from([None, "'", '"', "|", ">"]),
    st.integers(8, 40),
)
def test_whatever_yaml_writes_is_located(value, style, width):
    source = yaml.dump({"a": {"b": value}}, default_style=style, width=width, allow_unicode=True)
    text = read(source)[0].get("a").get("b")
    assert text.value == value
    assert_located(source, text, "[QZ]")


def test_a_byte_order_mark_and_crlf_do_not_shift_positions():
    text = read("\ufeffa: |\r\n  one\r\n  two\r\n")[0].get("a")
    assert (text.value, text.locate(4, 7)) == ("one\ntwo\n", Span("f.yaml", 3, 3, 3))


def test_a_duplicate_key_names_both_places_and_the_first_is_kept():
    tree, (found,) = read("seen_by: a\nSeen By: b\n")
    assert (found.code, found.line, tree.get("seen by").value) == ("duplicate-key", 2, "a")
    assert "f.yaml:1:1" in found.message


def test_curled_quotes_may_hold_a_colon(either_parser):
    source = "a: “if w1: w2”  # note\n“give <b: c>”: d\ne:\n  - ”f: g”\nh: He said “no”\n"
    tree, found = read(source)
    assert not found
    assert tree == read('a: "if w1: w2"\n"give <b: c>": d\ne: ["f: g"]\nh: He said “no”')[0]
    assert_located(source, tree.get("a"), r"w\d")


def test_aliases_and_merge_keys():
    tree, found = read("a: &a {x: 1, y: 2}\nb: *a\nc: {y: 3, <<: *a}\n")
    assert not found
    assert tree.get("b") == tree.get("a")
    assert [(key.value, value.value) for key, value in tree.get("c").entries] == [("y", "3"), ("x", "1")]


@pytest.mark.parametrize(
    ("source", "line", "column", "words"),
    [
        ("a: b\ntext: when-played: gain 1\n", 2, 18, "in quotes"),
        ("a:\n\tb: c\n", 2, 1, "not tabs"),
        ("a: 'open\nb: c\n", 1, 4, "never closed"),
        ("a: [1, 2\nb: c\n", 1, 4, "`]`"),
        ("a: b\nc\nd: e\n", 2, 1, "key: value"),
        ("a:\n    b: 1\n  c: 2\n", 3, 3, "line up"),
        ("a: b\n  c: d\n", 2, 4, "indentation"),
        ("a: (b: c)\n", 1, 6, "`{` and `}`"),
        ("a: {b: c}d: e\n", 1, 10, "a new line"),
        ("{\\rtf1\\ansi\n{\\fonttbl}\na: b\\\nc: d}", 1, 1, "plain text"),
        ("a: @home\n", 1, 4, "`@`"),
        ("a: b\n---\nc: d\n", 2, 1, "one document"),
    ],
)
def test_syntax_errors(source, line, column, words, either_parser):
    tree, (found,) = read(source)
    assert (tree, found.code, found.line, found.column) == (None, "yaml-syntax", line, column)
    assert words in found.message + found.help


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("a: b\nc: \x00", "bad-character", 2),
        ("a: b\u2028c", "bad-character", 1),
        ("a: *nothing", "unknown-alias", 1),
        ("a: &a [*a]", "unknown-alias", 1),
        ("a: !thing b", "yaml-tag", 1),
        ("[a]: b", "wrong-shape", 1),
        pytest.param("a: " + "[" * 100_000, "too-deep", 1, id="brackets"),
        pytest.param(
            "k0: &k0 x\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}]\n" for n in range(99)),
            "too-deep",
            65,
            id="chain",
        ),
        pytest.param(
            "k0: &k0 x\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9)),
            "too-many-aliases",
            7,
            id="laughs",
        ),
        pytest.param("#" * (yaml_documents.MAX_FILE_SIZE + 1), "file-too-large", 1, id="large"),
    ],
)
def test_refusals(source, code, line):
    assert [(found.code, found.line) for found in read(source)[1]] == [(code, line)]
