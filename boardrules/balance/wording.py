"""Figures in words, alike in the terminal and on the page."""

from boardrules.balance.cards import GAP
from boardrules.balance.estimates import Figures

NOTHING = "-"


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
    if (smallest := balance["smallest_gap"]) is None:
        return "These games are too few to judge any card's effect on winning."
    told = f"A typical card is flagged at about {100 * smallest:.0f} percentage points from its deck."
    return f"{told}\nFour times as many games halve that, down to {100 * GAP:.0f}." if smallest > GAP else told


def change(figure: Figures) -> tuple[str, str, str, str]:
    """What was measured, its value before and after, and the difference."""
    form, told = (".0%", gap(figure["change"])) if figure["is_rate"] else (".2f", amount(figure["change"], "+"))
    return f"{figure['measure']}: {figure['of']}", f"{figure['before']:{form}}", f"{figure['after']:{form}}", told
