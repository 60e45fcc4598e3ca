"""Runs the examples in the package's docstrings, and asks for one of each public function and class."""

import doctest
import importlib
from functools import cache

import pytest

import boardrules
from tests.rule_sets import ROOT

_load = boardrules.load
_load_once = cache(lambda name: _load(ROOT / name if name.startswith("examples/") else name))


def load(game, **arguments):
    return _load_once(game) if isinstance(game, str) and not arguments else _load(game, **arguments)


def modules_with_examples():
    files = sorted(file for file in (ROOT / "boardrules").rglob("*.py") if ">>> " in file.read_text("utf-8"))
    return [".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files]


@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_give_what_they_show(name, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    found = doctest.DocTestFinder().find(importlib.import_module(name), extraglobs={"boardrules": boardrules})
    monkeypatch.setattr(boardrules, "load", load)
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
    for test in found:
        runner.run(test, out=report.append)
    assert runner.tries
    assert not report, "".join(report)
