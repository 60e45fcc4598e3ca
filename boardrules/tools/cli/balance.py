"""Balance reports in the terminal and in files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from boardrules.balance import to_html, wording
from boardrules.balance.estimates import Figures
from boardrules.tools.cli.terminal import Terminal, counted
from boardrules.tools.output_files import write_files

_MOST_SHOWN = 8

ReportFile = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE", help="Writes a balance report: an HTML page, or JSON if it ends so."),
]


def write_report(path: Path, report: Figures) -> None:
    write_files({path: json.dumps(report, indent=2) if path.suffix.casefold() == ".json" else to_html(report)})


def show_balance(balance: Figures) -> None:
    terminal, points, cards = Terminal(), balance["points"], balance["cards"]
    terminal.say(f"Mean score: {wording.amount(balance['scores']['mean'])}\n")
    terminal.tabulate(("decided by", "games"), ((one["key"], wording.percent(one)) for one in balance["decided_by"]))
    if points:
        terminal.say()
        rows = ((one["source"], wording.amount(one)) for one in points[:_MOST_SHOWN])
        terminal.tabulate(("most points from", "for a player"), rows)
    if cards:
        flagged = sum(bool(card["flag"]) for card in cards)
        terminal.say(f"\nOf {counted(len(cards), 'card')}, flagged: {flagged or 'none'}. The least typical:", "bold")
        show_cards(terminal, cards[: max(flagged, _MOST_SHOWN)])
        terminal.say(wording.reach(balance), "dim")
    show_notes(terminal, balance["notes"])


def show_cards(terminal: Terminal, cards: Sequence[Figures]) -> None:
    rows = (
        (
            f"{card['name']} ({card['flag']})" if card["flag"] else card["name"],
            wording.percent(card["available"]),
            wording.percent(card["played"]),
            wording.effect(card),
        )
        for card in cards
    )
    terminal.tabulate(("card", "available", "then played", "effect on winning"), rows)


def show_notes(terminal: Terminal, notes: Sequence[str]) -> None:
    terminal.say("\n" + "\n".join(notes), "dim")
