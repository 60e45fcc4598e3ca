"""Holds docs/diagnostics.md to the codes in the source, and sees each of its examples give its code."""

import ast
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest

import boardrules
from boardrules.testing import scenarios
from boardrules.testing.scenarios import running
from boardrules.tools.cli import exits, main
from tests.rule_sets import ROOT

PAGE = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
SECTIONS = re.findall(r"(?ms)^### ([^\n]+)\n(.*?)(?=^#{2,3} |\Z)", PAGE)
ENTRIES = dict(SECTIONS)
CODE = re.compile(r"[a-z]+(-[a-z0-9]+)*")


def fences(text):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", text)


def spelt(node):
    """The texts that an expression may be."""
    if isinstance(node, ast.IfExp):
        return spelt(node.body) | spelt(node.orelse)
    if isinstance(node, ast.Call) and isinstance(table := getattr(node.func, "value", None), ast.Dict):
        return set().union(*map(spelt, [*table.values, *node.args[1:]]))
    if isinstance(node, ast.BoolOp | ast.Tuple):
        return set().union(*map(spelt, node.values if isinstance(node, ast.BoolOp) else node.elts[:1]))
    return {node.value} if isinstance(node, ast.Constant) and CODE.fullmatch(str(node.value)) else set()


def name_of(node):
    """What something is called, or the first of several things."""
    if isinstance(node, ast.Tuple):
        return name_of(node.elts[0])
    return getattr(node, "attr", None) or getattr(node, "id", None)


def codes_in_the_source():
    """Whatever is assigned to `code`, or is the first argument of something that takes a code first."""
    trees = [ast.parse(file.read_text("utf-8")) for file in ROOT.glob("boardrules/**/*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    takers = {"Mistake", "Unmet", "LintWarning", "_Refusal"}
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            first = [arg.arg for arg in node.args.args if arg.arg != "self"][:1]
            takers |= {node.name} if first == ["code"] and node.name != "__init__" else set()
        elif isinstance(node, ast.ClassDef) and "Mistake" in map(name_of, node.bases):
            takers.add(node.name)
    found = set()
    for node in nodes:
        if isinstance(node, ast.Call) and node.args and name_of(node.func) in takers:
            found |= spelt(node.args[0])
        elif isinstance(node, ast.Assign) and name_of(node.targets[0]) == "code":
            found |= spelt(node.value)
    return found


@pytest.fixture(autouse=True)
def beside_the_small_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small/scenarios").mkdir(parents=True)
    write("small/game.yaml", fences(PAGE)[0][1])
    write("small/more.yaml", "values: {}")


def write(file, text):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(text, encoding="utf-8")


def arrange(language, text):
    if language == "making":
        exec(text, {"Path": Path})
    elif language == "csv":
        write("small/cards.csv", text)
        write("small/more.yaml", "pieces: {card: cards.csv}")
    elif language != "sh":
        named = re.match(r"# (\S+)\n", text)
        file = named[1] if named else "more.yaml"
        write(file if file.endswith("expansion.yaml") else f"small/{file}", text)


def codes_on_loading():
    try:
        game = boardrules.load("small", expansions=sorted(file.parent for file in Path().glob("*/expansion.yaml")))
        failures = filter(None, map(scenarios.run, scenarios.load_folder("small")))
        return {found.code for found in (*game.warnings, *(one for each in failures for one in each.diagnostics))}
    except boardrules.LoadError as error:
        return {found.code for found in error.diagnostics}


def test_every_code_in_the_source_has_one_entry():
    assert len(SECTIONS) == len(ENTRIES)
    assert set(ENTRIES) == codes_in_the_source()


def test_the_small_game_is_sound_and_stays_so_with_a_warning_allowed():
    assert codes_on_loading() == set()
    language, text = fences(PAGE)[1]
    arrange(language, text)
    assert codes_on_loading() == set()
    arrange(language, text.partition("#")[0])
    assert codes_on_loading() == {"unused-phrase"}


@pytest.mark.parametrize("code", sorted(ENTRIES.keys() - {"save-differs", "fault"}))
def test_an_example_gives_its_code_and_no_other(code, monkeypatch, capsys):
    example = fences(ENTRIES[code])
    for language, text in example:
        arrange(language, text)
    if example[-1][0] != "sh":
        assert codes_on_loading() == {code}
        return
    monkeypatch.setattr("sys.argv", shlex.split(example[-1][1]))
    with suppress(SystemExit):
        main()
    assert set(re.findall(r'(?:error\[|warning\[|"code": ")([a-z-]+)', "".join(capsys.readouterr()))) == {code}


def test_save_differs_takes_a_faulty_restore(monkeypatch):
    write("small/scenarios/cases.yaml", "- {name: a case, players: 2, moves: [flip]}")
    monkeypatch.setattr(running, "_restored", lambda state: boardrules.load("small").start(2, seed=0))
    assert codes_on_loading() == {"save-differs"}


def test_fault_is_the_code_of_any_other_failure(capsys):
    exits.report(boardrules.RuleError("the rules loop"), as_json=True)
    assert '"code": "fault"' in capsys.readouterr().out
