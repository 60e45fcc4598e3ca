"""The balance report as one HTML page that needs nothing else, and in a notebook."""

from collections import defaultdict
from math import inf
from typing import Any

from yaml.representer import Representer, SafeRepresenter

from boardrules import report_html
from boardrules.balance import wording
from boardrules.balance.cards import CAUSED_GAP, GAP, RARELY
from boardrules.balance.estimates import Figures


class BalanceReport(dict[str, Any]):
    """A balance report or a comparison: a JSON-ready dictionary, which a notebook shows as its page."""

    def _repr_html_(self) -> str:
        return report_html.frame(to_html(self), "Balance report")


# PyYAML goes by exact type, and would refuse what programs could dump when it was a plain dictionary.
SafeRepresenter.add_representer(BalanceReport, SafeRepresenter.represent_dict)
Representer.add_representer(BalanceReport, Representer.represent_dict)


def to_html(report: Figures) -> str:
    """The page for what `measure` or `compare` returned.

    >>> from boardrules.balance import compare
    >>> game = boardrules.load("examples/kuhn-poker")
    >>> "Nothing changed beyond noise" in to_html(compare(game, game, 2, games=2, workers=1))
    True
    """
    from boardrules.balance import charts
    from boardrules.templates import template

    comparison, report = (report, report["after"]) if "after" in report else (None, report)
    experiment, by_experiment = report["balance"].get("experiment"), wording.has_causes(report["balance"])
    measure = experiment["judged_by"] if by_experiment else "win"
    cards = [
        card | {"bar": card["caused"] and card["caused"][measure] if by_experiment else card["effect"]}
        for card in report["balance"]["cards"]
    ]
    decks: defaultdict[str, list[Figures]] = defaultdict(list)
    for card in sorted(cards, key=lambda card: -card["bar"]["value"] if card["bar"] else inf):
        decks[card["deck"]].append(card)
    effects = charts.extent(card["bar"] for card in cards)

    def bars(rows: list[Figures], name: str, axis: str, scale: int = 1, figure: str | None = None) -> str:
        flagged = [row[name] for row in rows if row.get("flag")]
        over = effects if figure == "bar" else (0, 1) if scale == 100 else None
        return charts.bars([(row[name], row[figure] if figure else row) for row in rows], axis, scale, flagged, over)

    shown = {"report": report, "balance": report["balance"], "comparison": comparison, "decks": sorted(decks.items())}
    shown |= {"experiment": experiment, "by_experiment": by_experiment, "measure": measure}
    page = template("balance/page.html")
    return page.render(
        shown,
        say=wording,
        bars=bars,
        histogram=charts.histogram,
        gap=CAUSED_GAP if by_experiment else GAP,
        rarely=RARELY,
    )
