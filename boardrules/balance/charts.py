"""Charts as inline SVG, drawn by pygal."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import Any

import pygal
from markupsafe import Markup
from pygal.style import Style

from boardrules.balance.estimates import Figures
from boardrules.errors import printable

_BLUE, _ORANGE, _GREY = "#6f9fd0", "#e8853d", "#c3cad3"
_MOST_BINS = 12
_MOST_TICKS = 8
_LONGEST_LABEL = 30
_ROOM_FOR_LABELS = 54
"""How many characters fit side by side under a chart."""

Extent = tuple[float, float]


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


def extent(figures: Iterable[Figures | None]) -> Extent:
    """From the lowest end of an interval to the highest, and through 0."""
    ends = [0, *(end for figure in figures if figure for end in _ends(figure))]
    return min(ends), max(ends)


def _ends(figure: Figures) -> Sequence[float]:
    return figure["interval"] or [figure["value"]] * 2


def bars(
    rows: Sequence[tuple[str, Figures | None]],
    axis: str,
    scale: int = 1,
    flagged: Sequence[str] = (),
    over: Extent | None = None,
) -> Markup:
    """A bar for each figure, with its interval. Charts with the same names, `over` the same extent, line up."""
    values: list[Figures | None] = []
    for name, figure in reversed(rows):
        low, high = (scale * end for end in _ends(figure)) if figure else (0, 0)
        colour = _ORANGE if name in flagged else _BLUE
        values.append(figure and {"value": scale * figure["value"], "ci": {"low": low, "high": high}, "color": colour})
    low, high = (scale * end for end in over or extent(figure for _, figure in rows))
    step = _round_step(((high - low) or 1) / _MOST_TICKS)
    ticks = range(floor(low / step), max(1, ceil(high / step)) + 1)
    chart = pygal.HorizontalBar(
        height=72 + 24 * len(rows), show_legend=False, x_title=axis, truncate_label=-1, **_settings(_BLUE)
    )
    chart.y_labels = [round(tick * step, 9) for tick in ticks]
    chart.x_labels = [_short(name) for name, _ in reversed(rows)]
    chart.add("", values)
    return _drawn(chart)


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is large enough."""
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _short(name: str) -> str:
    return printable(name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…")


def histogram(counts: Sequence[Sequence[int]], axis: str, winners: Sequence[Sequence[int]] | None = None) -> Markup:
    """How often each value came up, with the winners' part of it if that is given."""
    low, high = counts[0][0], counts[-1][0]
    width = round(_round_step(max(1, (high - low + 1) / _MOST_BINS)))
    starts = range(low - low % width, high + 1, width)
    labels = [str(start) if width == 1 else f"{start}\N{EN DASH}{start + width - 1}" for start in starts]

    def binned(some: Sequence[Sequence[int]]) -> list[int]:
        return [sum(count for value, count in some if start <= value < start + width) for start in starts]

    chart = pygal.StackedBar(
        height=280,
        show_legend=winners is not None,
        legend_at_bottom=True,
        truncate_label=-1,
        order_min=0,
        x_label_rotation=-40 if len(labels) * max(map(len, labels)) > _ROOM_FOR_LABELS else 0,
        x_title=axis,
        y_title="games" if winners is None else "players",
        **_settings(_BLUE, _GREY),
    )
    chart.x_labels = labels
    won = binned(counts if winners is None else winners)
    chart.add("won", won)
    if winners is not None:
        chart.add("lost", [count - part for count, part in zip(binned(counts), won, strict=True)])
    return _drawn(chart)
