"""Figures in words, alike in the terminal and on the page."""

from collections.abc import Sequence

from boardrules.balance.cards import GAP
from boardrules.balance.estimates import Figures

NOTHING = "-"
_MOST_NAMED = 3


def title(report: Figures, other: Figures | None = None) -> str:
    """With the options in which it differs from another report."""
    others = (other or report)["options"]
    differing = (f"{name}={value}" for name, value in report["options"].items() if others.get(name, value) != value)
    return ", ".join((" + ".join((report["game"], *report["expansions"])), *differing))


def _formatted(figure: Figures | None, scale: int, form: str, unit: str = "") -> str:
    if figure is None:
        return NOTHING
    value = f"{scale * figure['value']:{form}}{unit}"
    if figure["interval"] is None:
        return value
    low, high = (f"{scale * end:{form}}" for end in figure["interval"])
    return f"{value} ({low} to {high})"


def percent(figure: Figures | None) -> str:
    return _formatted(figure, 100, ".0f", "%")


def gap(figure: Figures | None) -> str:
    """A difference of rates, in percentage points."""
    return _formatted(figure, 100, "+z.0f")


def amount(figure: Figures | None, sign: str = "") -> str:
    return _formatted(figure, 1, f"{sign}z.2f")


def records(report: Figures, by: str) -> list[Figures]:
    """Win rates by `seat` or by `bot`, as figures with a `name`."""
    seats = {f"seat {one['seat']}": one for one in report["seats"]}
    seats |= {f"seat {one['seat']} (automatic)": one for one in report["automatic"]}
    named = (seats if by == "seat" else report["bots"]).items()
    return [one | {"name": name, "value": one["win_rate"]} for name, one in named if one["played"]]


def effect(card: Figures) -> str:
    """A card's effect on winning, or why it has none."""
    if card["effect"]:
        return gap(card["effect"])
    return "not judged" if card["played"] else "never available"


def reach(balance: Figures) -> str:
    """How large an effect these games could have found, so that no flags is not read as proof of balance."""
    if has_causes(balance):
        return _reach_of_experiment(balance)
    if (smallest := balance["smallest_gap"]) is None:
        return "These games are too few to judge any card's effect on winning."
    told = f"A typical card is flagged at about {100 * smallest:.0f} percentage points from its deck."
    return f"{told}\nFour times as many games halve that, down to {100 * GAP:.0f}." if smallest > GAP else told


def _reach_of_experiment(balance: Figures) -> str:
    if balance["experiment"]["judged_by"] == "margin":
        return "Nearly every game ended the same way, so cards are judged by the margin."
    if (smallest := balance["smallest_gap"]) is None:
        return "No deck has three cards that could be measured, so none is held against the others."
    return f"A typical card is flagged at about {100 * smallest:.0f} percentage points from its deck."


def has_causes(balance: Figures) -> bool:
    """Whether any card was measured by experiment. A stored report may be from before there were any."""
    return any(card.get("caused") for card in balance["cards"])


def flagged(card: Figures) -> str:
    return f"{card['name']} ({card['flag']})" if card["flag"] else str(card["name"])


def margin(figure: Figures | None) -> str:
    """A difference of scores, with two places only if one would hide its interval."""
    low, high = figure["interval"] or (0, 1) if figure else (0, 1)
    return _formatted(figure, 1, "+z.2f" if high - low < 0.5 else "+z.1f")


def caused(effect: Figures | None) -> tuple[str, str]:
    """What a card or a pair does to the win rate, and to the margin."""
    return (gap(effect["win"]), margin(effect["margin"])) if effect else ("not measured", NOTHING)


def above_deck(card: Figures, measure: str) -> str:
    """How far a card's effect is from its deck's, in the measure by which cards were judged."""
    if not (found := card["caused"] and card["caused"]["gap"]):
        return NOTHING
    return f"{100 * found['value']:+z.0f}" if measure == "win" else f"{found['value']:+z.1f}"


def _some(names: Sequence[str], most: int) -> str:
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    *others, last = *names[:most], *more
    return f"{', '.join(others)} and {last}" if others else last


def leaning(experiment: Figures) -> str:
    if not experiment["leans_on"]:
        return f"{experiment['bot']} leans on no card more than on the rest of its deck."
    return f"{experiment['bot']} leans on {_some(experiment['leans_on'], _MOST_NAMED)}."


def omissions(experiment: Figures) -> list[str]:
    """What the experiment did not measure, and why."""
    by_reason: dict[str, list[str]] = {}
    for card in experiment["not_measured"]:
        by_reason.setdefault(card["reason"], []).append(card["name"])
    told = [f"Not measured ({reason}): {_some(names, 2 * _MOST_NAMED)}." for reason, names in by_reason.items()]
    if experiment["left_out"]:
        told.append(f"What each card causes was not measured: {experiment['left_out']}.")
    if experiment["faulted"]:
        told.append(f"Pairs of the experiment's games that faulted, and do not count: {experiment['faulted']:,}.")
    return told + list(experiment["notes"])


def skill(experiment: Figures) -> tuple[str, list[tuple[str, str, str]]]:
    """A heading for the names of rivals, and a row for each."""
    bot, together = experiment["bot"], experiment["together"]
    rows = [(one["rival"], percent(one["win"]), margin(one["margin"])) for one in experiment["skill"]]
    return "played by" if together else f"{bot} against", rows


def change(figure: Figures) -> tuple[str, str, str, str]:
    """What was measured, its value before and after, and the difference."""
    form, told = (".0%", gap(figure["change"])) if figure["is_rate"] else (".2f", amount(figure["change"], "+"))
    return f"{figure['measure']}: {figure['of']}", f"{figure['before']:{form}}", f"{figure['after']:{form}}", told
