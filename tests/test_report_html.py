"""Reports draw themselves in a notebook."""

import json
import pickle
from functools import cache
from html.parser import HTMLParser

import pytest
import yaml

import boardrules
from boardrules.balance import compare, measure, observe
from boardrules.bots import random_bot
from boardrules.simulation import Plan, simulate
from boardrules.testing.coverage import Coverage
from boardrules.testing.search import search

MARKUP = '"><script>x</script>&amp;'


@cache
def game(limit=99):
    rules = {
        "name": MARKUP,
        "players": 2,
        "counters": {"score": {"of": "player"}},
        "actions": {"walk": "add 1 to score", "leap": "add 2 to score"},
        "phases": {"round": {"repeat": 2, "turns": "all players", "actions": ["walk", "leap"]}},
        "ranking": {"points": {"most": "score"}},
        "invariants": {MARKUP: f"score < {limit}"},
    }
    return boardrules.load(rules)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


REPORTS = {
    "balance": lambda: measure(Plan(game(), 2, observer=observe), 4, workers=1),
    "comparison": lambda: compare(game(), game(), 2, 4, workers=1),
    "coverage": lambda: Coverage(game()).report(),
    "totals": lambda: simulate(Plan(game(4), 2, {MARKUP: random_bot}), 8, workers=1),
    "no games": lambda: simulate(Plan(game(), 2), 0),
    "search": lambda: search(game(4), budget=200, shrinking=100),
    "finding": lambda: search(game(4), budget=200, shrinking=100).finding,
}


@pytest.mark.parametrize("name", REPORTS)
def test_text_stays_text_and_no_style_reaches_the_notebook(name):
    page = Page(REPORTS[name]()._repr_html_())
    assert {"style", "link", "script"}.isdisjoint(tag for tag, _ in page.tags)
    if framed := page.tags[0][1].get("srcdoc"):
        page = Page(framed)
    assert "script" not in dict(page.tags)
    assert MARKUP in page.text


def test_totals_show_rates_and_faults():
    totals = REPORTS["totals"]()
    text = Page(totals._repr_html_()).text
    assert f"seat 0{totals.seats[0].win_rate:.1%}" in text
    assert f"faulted, and not counted: {totals.faulted}" in text
    assert f"seed {totals.faults[0].seed}: the invariant" in text


def test_a_search_that_finds_nothing_says_so():
    assert "No law was broken" in search(game(), budget=50)._repr_html_()


@pytest.mark.parametrize("name", ["balance", "comparison"])
def test_a_balance_report_is_still_a_dictionary(name):
    report = REPORTS[name]()
    plain = dict(report)
    assert isinstance(report, dict)
    assert pickle.loads(pickle.dumps(report)) == plain
    for dump in (json.dumps, yaml.safe_dump, yaml.dump, repr):
        assert dump(report) == dump(plain)
