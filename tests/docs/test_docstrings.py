"""Runs the examples in the package's docstrings, and asks for one of each public function and class."""

import doctest
import importlib
import inspect
import pkgutil
import re

import pytest

import boardrules
from tests.rule_sets import ROOT

# The manual describes these in its own words, and gives the others a `:::` line.
DESCRIBED = {
    "testing.scenarios": "Failure Games game_for load_file load_folder parse run to_yaml",
    "testing.coverage": "Coverage Report summary to_html",
    "testing.search": "Finding Outcome search",
    "balance": "compare measure observe to_html",
    "adapters.openspiel": "make",
    "adapters.pettingzoo": "make",
}
WITH_METHODS = (boardrules.Game, boardrules.State, boardrules.Move, boardrules.View, boardrules.Design)


def modules_with_examples():
    files = sorted(file for file in (ROOT / "boardrules").rglob("*.py") if ">>> " in file.read_text("utf-8"))
    return [".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files]


def public_names():
    names = {f"boardrules.{name}" for name in boardrules.__all__}
    names |= {f"boardrules.testing.{name}" for name in importlib.import_module("boardrules.testing").__all__}
    names |= {f"boardrules.{package}.{name}" for package, some in DESCRIBED.items() for name in some.split()}
    for page in ROOT.glob("docs/*.md"):
        names |= set(re.findall(r"(?m)^::: (\S+)", page.read_text("utf-8")))
    for cls in WITH_METHODS:
        methods = (name for name, _ in inspect.getmembers(cls, inspect.isfunction) if not name.startswith("_"))
        names |= {f"boardrules.{cls.__name__}.{name}" for name in methods}
    return sorted(names)


@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_give_what_they_show(name, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    found = doctest.DocTestFinder().find(importlib.import_module(name), extraglobs={"boardrules": boardrules})
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
    for test in found:
        runner.run(test, out=report.append)
    assert runner.tries
    assert not report, "".join(report)


def test_every_public_function_and_class_has_an_example():
    things = {name: pkgutil.resolve_name(name) for name in public_names()}
    needy = {name: one for name, one in things.items() if inspect.isclass(one) or inspect.isfunction(one)}
    assert [name for name, one in needy.items() if ">>> " not in (one.__doc__ or "")] == []
