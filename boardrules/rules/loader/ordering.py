"""Puts expansions in the one order in which they apply, however they were listed."""

from boardrules.errors import Report
from boardrules.rules.loader.files import Folder
from boardrules.rules.loader.finding import loose


def in_order(game: Folder, expansions: list[Folder], report: Report) -> list[Folder]:
    """The game, then its expansions: each after all that it extends, and otherwise by name."""
    waiting = sorted(expansions, key=lambda folder: loose(folder.name))
    _check_names(waiting, report)
    order = [game]
    while waiting:
        blocked = set(waiting)
        free = (each for each in waiting if not any(other in blocked for _, other in each.extends))
        ready = next(free, None)
        if ready is None:
            _report_cycle(waiting, report)
            break
        waiting.remove(ready)
        order.append(ready)
    return order


def _check_names(expansions: list[Folder], report: Report) -> None:
    named: dict[str, Folder] = {}
    for folder in expansions:
        if (first := named.setdefault(loose(folder.name), folder)) is not folder:
            message = f"another expansion is named `{first.name}`, at {first.title.span}"
            report.error("duplicate-expansion", message, folder.title.span, "rename one, or load only one")


def _report_cycle(waiting: list[Folder], report: Report) -> None:
    trail: list[Folder] = []
    folder = waiting[0]
    while True:
        trail.append(folder)
        name, folder = next(link for link in folder.extends if link[1] in waiting)
        if folder in trail:
            break
    chain = " extends ".join(f"`{each.name}`" for each in [*trail[trail.index(folder) :], folder])
    help = "an expansion cannot depend on itself: take one of these out of `extends`"
    report.error("dependency-cycle", chain, name.span, help)
