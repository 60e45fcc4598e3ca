"""The README's table is the one list of the manual's pages."""

import runpy

from tests.rule_sets import ROOT


def test_the_readme_lists_every_page_once():
    parts = runpy.run_path(str(ROOT / "docs/hooks.py"))["pages_by_part"]()
    listed = [page for pages in parts.values() for page in pages]
    assert sorted(["index.md", *listed]) == sorted(page.name for page in ROOT.glob("docs/*.md"))
