"""Charts as inline SVG, drawn by pygal."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import pygal
from markupsafe import Markup
from pygal.style import Style

from boardrules.balance.estimates import Json
from boardrules.errors import printable

_BLUE, _ORANGE, _GREY = "#6f9fd0", "#e8853d", "#c3cad3"
_MOST_BINS = 16
_LONGEST_LABEL = 30


def _settings(*colours: str) -> dict[str, Any]:
    style = Style(
        background="transparent",
        plot_background="transparent",
        foreground="#39424e",
        foreground_strong="#1c232b",
        foreground_subtle="#c3cad3",
        opacity="1",
        colors=colours,
        font_family="system-ui, sans-serif",
        label_font_size=13,
        major_label_font_size=13,
        legend_font_size=13,
        title_font_size=13,
    )
    return {"style": style, "width": 520, "js": [], "margin": 12, "disable_xml_declaration": True, "max_scale": 6}


def _drawn(chart: Any) -> Markup:
    def without_scripts(root: Any) -> Any:
        for parent in list(root.iter()):
            parent[:] = [child for child in parent if child.tag not in ("script", "desc", "title")]
        return root

    # Pygal writes through ElementTree, which escapes all text.
    return Markup(chart.add_xml_filter(without_scripts).render(is_unicode=True))


def bars(rows: Sequence[tuple[str, Json]], axis: str, scale: int = 1, flagged: Sequence[str] = ()) -> Markup:
    """A bar for each figure, with its interval."""
    values = []
    for name, figure in reversed(rows):
        low, high = (scale * end for end in figure["interval"] or [figure["value"]] * 2)
        colour = _ORANGE if name in flagged else _BLUE
        values.append({"value": scale * figure["value"], "ci": {"low": low, "high": high}, "color": colour})
    ends = [0, *(scale * end for _, figure in rows for end in figure["interval"] or [figure["value"]])]
    chart = pygal.HorizontalBar(
        height=72 + 24 * len(rows),
        show_legend=False,
        x_title=axis,
        range=(1.03 * min(ends), 1.03 * max(ends) or 1),
        truncate_label=-1,
        **_settings(_BLUE),
    )
    chart.x_labels = [_short(name) for name, _ in reversed(rows)]
    chart.add("", values)
    return _drawn(chart)


def _short(name: str) -> str:
    return printable(name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…")


def histogram(counts: Sequence[Sequence[int]], axis: str, winners: Sequence[Sequence[int]] | None = None) -> Markup:
    """How often each value came up, with the winners' part of it if that is given."""
    low, high = counts[0][0], counts[-1][0]
    width = ceil((high - low + 1) / _MOST_BINS)
    starts = range(low, high + 1, width)

    def binned(some: Sequence[Sequence[int]]) -> list[int]:
        return [sum(count for value, count in some if start <= value < start + width) for start in starts]

    chart = pygal.StackedBar(
        height=260,
        show_legend=winners is not None,
        legend_at_bottom=True,
        truncate_label=-1,
        order_min=0,
        x_label_rotation=45 if len(starts) > 10 and high > 99 else 0,
        x_title=axis if width == 1 else f"{axis}, from each number up to the next",
        y_title="games" if winners is None else "players",
        **_settings(_BLUE, _GREY),
    )
    chart.x_labels = [str(start) for start in starts]
    won = binned(counts if winners is None else winners)
    chart.add("won", won)
    if winners is not None:
        chart.add("lost", [count - part for count, part in zip(binned(counts), won, strict=True)])
    return _drawn(chart)
