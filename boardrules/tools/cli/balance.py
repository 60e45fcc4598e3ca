"""Balance reports in the terminal and in files."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from boardrules.balance import to_html, wording
from boardrules.balance.estimates import Figures
from boardrules.bots import Bot, Expert
from boardrules.engine.kernel.instance import KernelFailure, engine
from boardrules.tools.cli.terminal import Terminal, counted
from boardrules.tools.output_files import write_files

_MOST_SHOWN = 8
_REPORTING_BOT = "expert"
GAMES_FOR_A_REPORT = 2000
"""By default, if `expert` plays them."""

ReportFile = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE", help="Writes a balance report: an HTML page, or JSON if it ends so."),
]


def write_report(path: Path, report: Figures) -> None:
    write_files({path: json.dumps(report, indent=2) if path.suffix.casefold() == ".json" else to_html(report)})


def chosen_bots(named: str | None, reporting: bool) -> str:
    return named if named is not None else _REPORTING_BOT if reporting else "random"


def default_games(named: Sequence[tuple[str, Bot]], usual: int) -> int:
    """For a report. `expert` is quick enough to play many more, unless Python has to play them."""
    try:
        engine()
    except KernelFailure:
        return usual
    return GAMES_FOR_A_REPORT if all(isinstance(bot, Expert) for _, bot in named) else usual


def note_default_bot(notes: list[str]) -> None:
    notes.insert(0, f"No bots were named, so {_REPORTING_BOT} played: a bot that taught itself this game.")


@contextmanager
def experiment_progress(quiet: bool = False) -> Iterator[Callable[[str, float], None]]:
    terminal = Terminal(stderr=True)
    with Progress(console=terminal, transient=True, disable=quiet or not terminal.is_terminal) as progress:
        task = progress.add_task("Preparing the experiment", total=1)
        yield lambda doing, done: progress.update(task, description=doing, completed=done)


def show_balance(balance: Figures) -> None:
    terminal, points, cards = Terminal(), balance["points"], balance["cards"]
    terminal.say(f"Mean score: {wording.amount(balance['scores']['mean'])}\n")
    terminal.tabulate(("decided by", "games"), ((one["key"], wording.percent(one)) for one in balance["decided_by"]))
    if points:
        terminal.say()
        rows = ((one["source"], wording.amount(one)) for one in points[:_MOST_SHOWN])
        terminal.tabulate(("most points from", "for a player"), rows)
    if wording.has_causes(balance):
        _show_causes(terminal, balance)
        _show_pairs(terminal, balance["experiment"])
    elif cards:
        flagged = sum(bool(card["flag"]) for card in cards)
        terminal.say(f"\nOf {counted(len(cards), 'card')}, flagged: {flagged or 'none'}. The least typical:", "bold")
        show_cards(terminal, cards[: max(flagged, _MOST_SHOWN)])
        terminal.say(wording.reach(balance), "dim")
    if balance["experiment"]["skill"]:
        heading, matches = wording.skill(balance["experiment"])
        terminal.say("\nHow much skill counts", "bold")
        terminal.tabulate((heading, "win rate", "margin"), matches)
    show_notes(terminal, [*wording.omissions(balance["experiment"]), *balance["notes"]])


def _show_causes(terminal: Terminal, balance: Figures) -> None:
    cards, experiment = balance["cards"], balance["experiment"]
    flags = Counter(card["flag"] for card in cards if card["flag"])
    told = ", ".join(f"{count:,} {flag}" for flag, count in flags.items()) or "none"
    terminal.say(f"\nOf {counted(len(cards), 'card')}, flagged: {told}", "bold")
    terminal.say(wording.leaning(experiment))
    shown = [card for flag in flags for card in [one for one in cards if one["flag"] == flag][:_MOST_SHOWN]]
    shown += [card for card in cards if not card["flag"]][: max(0, _MOST_SHOWN - len(shown))]
    measure = experiment["judged_by"]
    judged, other = ("win rate", "margin") if measure == "win" else ("margin", "wins")
    terminal.tabulate(
        ("card", "played", f"adds to {judged}", "above deck", other), (_row(card, measure) for card in shown)
    )
    terminal.say(f"That is against going without the card, in {counted(experiment['games'], 'more game')}.", "dim")
    terminal.say(wording.reach(balance), "dim")
    if len(shown) < len(cards):
        terminal.say("`--report FILE` has every card.", "dim")


def _row(card: Figures, measure: str) -> tuple[str, ...]:
    """There is room for the interval of only one measure."""
    played = f"{card['played']['value']:.0%}" if card["played"] else wording.NOTHING
    judged, other = wording.caused(card["caused"])[:: 1 if measure == "win" or not card["caused"] else -1]
    return wording.flagged(card), played, judged, wording.above_deck(card, measure), other.partition(" (")[0]


def _show_pairs(terminal: Terminal, experiment: Figures) -> None:
    if not experiment["pairs"]:
        return
    flagged = [pair for pair in experiment["pairs"] if pair["flag"]]
    terminal.say(
        f"\nOf {counted(experiment['pairs_screened'], 'pair')}, worth more together: {len(flagged) or 'none'}", "bold"
    )
    if flagged:
        rows = ((" + ".join(pair["cards"]), *wording.caused(pair)) for pair in flagged)
        terminal.tabulate(("pair", "more win rate", "more margin"), rows)


def show_cards(terminal: Terminal, cards: Sequence[Figures]) -> None:
    rows = (
        (
            wording.flagged(card),
            wording.percent(card["available"]),
            wording.percent(card["played"]),
            wording.effect(card),
        )
        for card in cards
    )
    terminal.tabulate(("card", "available", "then played", "effect on winning"), rows)


def show_changed_cards(terminal: Terminal, cards: Sequence[Figures], measure: str) -> None:
    """What each card adds before a change and after it."""

    def told(card: Figures | None) -> str:
        effect = card and wording.caused(card["caused"])[measure == "margin" and bool(card["caused"])]
        return f"{effect} {card['flag'] or ''}".strip() if card else wording.NOTHING

    rows = ((card["name"], told(card["before"]), told(card)) for card in cards)
    terminal.tabulate((f"adds to {'win rate' if measure == 'win' else measure}", "before", "after"), rows, left=3)


def show_notes(terminal: Terminal, notes: Sequence[str]) -> None:
    terminal.say("\n" + "\n".join(notes), "dim")
