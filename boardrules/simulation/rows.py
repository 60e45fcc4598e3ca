"""One line of CSV for each game."""

import csv
from typing import TextIO

from boardrules.internals import rulebook_of
from boardrules.simulation.plans import Outcome, Plan

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Rows:
    """Writes outcomes to a file that was opened with `newline=""`. Give it to `simulate` as `each`.

    >>> from io import StringIO
    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2)
    >>> rows = Rows(file := StringIO(), plan)
    >>> rows(plan.play(0))
    >>> [row[:2] for row in csv.reader(file.getvalue().splitlines())]
    [['game', 'seed'], ['0', '0']]
    """

    def __init__(self, file: TextIO, plan: Plan) -> None:
        self._file, self._writer = file, csv.writer(file)
        self._seats = rulebook_of(plan.game).layouts[plan.players].seats
        by_seat = (f"{column}_{seat}" for seat in range(self._seats) for column in ("bot", "score", "place"))
        self._writer.writerow(["game", "seed", "moves", *by_seat, "decided_by", "fault"])

    def __call__(self, outcome: Outcome) -> None:
        result, blanks = outcome.result, ("",) * self._seats
        scores = result.scores + result.automatic_scores if result else blanks
        places = result.places + result.automatic_places if result else blanks
        bots = (*outcome.seats, *["automatic"] * (self._seats - len(outcome.seats)))
        by_seat = (cell for seat in zip(bots, scores, places, strict=True) for cell in seat)
        ending = (result and result.decided_by, outcome.fault and outcome.fault.message.partition("\n")[0])
        self._writer.writerow(map(_as_text, (outcome.number, outcome.seed, outcome.moves, *by_seat, *ending)))
        self._file.flush()


def _as_text(cell: object) -> object:
    """A spreadsheet would take some of an author's words for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
