"""What is kept of a run's outcomes: running totals of a fixed size, and one line of CSV for each game."""

import csv
from collections import Counter
from collections.abc import Sequence
from math import lcm, sqrt
from typing import TYPE_CHECKING, Any, TextIO

from attrs import define

from boardrules import report_html
from boardrules.internals import rulebook_of
from boardrules.results import Result
from boardrules.simulation.plans import Outcome, Plan

if TYPE_CHECKING:
    from boardrules.simulation.kernel_games import Tally

_WHOLE_WIN = lcm(*range(1, 61))
"""It can be split among any number of seats, automatic ones included."""
_FAULTS_KEPT, _FAULTS_SHOWN = 100, 3
_Z = 1.959964


def wilson(wins: float, played: int) -> tuple[float, float]:
    """The 95% Wilson interval of a rate."""
    centre, spread = wins + _Z**2 / 2, _Z * sqrt(max(0.0, wins * (played - wins)) / played + _Z**2 / 4)
    return max(0.0, (centre - spread) / (played + _Z**2)), min(1.0, (centre + spread) / (played + _Z**2))


def win_shares(result: Result) -> list[float]:
    """By seat, automatic players last. A win is split among the teams that share it, and not among partners."""
    places = (*result.places, *result.automatic_places)
    first = sum(places[team[0]] == 1 for team in result.teams) if result.teams else places.count(1)
    return [(place == 1) / max(1, first) for place in places]


@define
class Record:
    """How a seat or a bot has done. A bot with two seats in a game has played twice, and a shared win is split.

    >>> Record(played=40, wins=10, games=40).win_rate
    0.25
    """

    played: int = 0
    wins: float = 0
    score: int = 0
    games: int = 0

    @property
    def win_rate(self) -> float | None:
        """From 0 to 1, or `None` if it has not played."""
        return self.wins / self.played if self.played else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The win rate's 95% Wilson interval. Seats at one table are not independent, so it counts games."""
        return wilson(self.wins / self.played * self.games, self.games) if self.played else None

    def add(self, result: Result, *seats: int) -> None:
        shares, scores = win_shares(result), (*result.scores, *result.automatic_scores)
        self.games += 1
        self.played += len(seats)
        self.wins += sum(shares[seat] for seat in seats)
        self.score += sum(scores[seat] for seat in seats)

    def to_dict(self) -> dict[str, Any]:
        return {
            "played": self.played,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": self.interval,
            "mean_score": self.score / self.played if self.played else None,
        }


class Totals:
    """What the games of a plan have come to so far.

    Attributes:
        finished: How many games count.
        faulted: How many do not.
        faults: The first hundred of those.
        seats: A record for each seat, automatic players last.
        bots: A record for each bot's name.
        interrupted: Whether Ctrl-C cut the run short.

    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2)
    >>> totals = Totals(plan)
    >>> totals.add(plan.play(0))
    >>> totals.finished, totals.bots["random"].win_rate
    (1, 0.5)
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.finished = self.faulted = 0
        self.faults: list[Outcome] = []
        self.seats = [Record() for _ in range(plan.players)]
        self.bots = {name: Record() for name in plan.names}
        self.interrupted = False
        self._wins: Counter[int | str] = Counter()
        self._moves = 0
        self._shortest: int | None = None
        self._longest: int | None = None

    def add(self, outcome: Outcome) -> None:
        """Counts one more game."""
        result, moves = outcome.result, outcome.moves
        if result is None:
            self.faulted += 1
            self.faults += [outcome][: _FAULTS_KEPT - len(self.faults)]
            return
        shares = win_shares(result)
        wins = [_WHOLE_WIN // round(1 / share) if share else 0 for share in shares]
        self._count(outcome.seats, 1, wins, (*result.scores, *result.automatic_scores))
        self._count_moves(moves, moves, moves)

    def _count(self, bots: Sequence[str], games: int, wins: Sequence[int], scores: Sequence[int]) -> None:
        """Counts some games with the same bots in each seat. Wins are added exactly, so that no order shows in them."""
        self.seats += [Record() for _ in range(len(self.seats), len(scores))]
        counted: list[tuple[int | str, Record, list[int]]] = [(at, one, [at]) for at, one in enumerate(self.seats)]
        counted += [(name, self.bots[name], [at for at, bot in enumerate(bots) if bot == name]) for name in set(bots)]
        for key, record, seats in counted:
            self._wins[key] += sum(wins[seat] for seat in seats)
            record.games += games
            record.played += games * len(seats)
            record.wins = self._wins[key] / _WHOLE_WIN
            record.score += sum(scores[seat] for seat in seats)
        self.finished += games

    def _count_moves(self, total: int, shortest: int, longest: int) -> None:
        self._moves += total
        self._shortest = shortest if self._shortest is None else min(shortest, self._shortest)
        self._longest = max(longest, self._longest or 0)

    def _add_tally(self, tally: "Tally") -> None:
        seats = len(tally.scores) // len(tally.games)
        for rotation, games in enumerate(tally.games):
            own = range(rotation * seats, (rotation + 1) * seats)
            counts = (enumerate(tally.wins[at * seats : (at + 1) * seats], 1) for at in own)
            wins = [sum(count * (_WHOLE_WIN // sharers) for sharers, count in some) for some in counts]
            if games:
                self._count(self.plan.seats(rotation), games, wins, [tally.scores[at] for at in own])
        if any(tally.games):
            self._count_moves(tally.moves, tally.shortest, tally.longest)

    def _repr_html_(self) -> str:
        plan = self.plan
        title = " + ".join((plan.game.name, *plan.game.expansions))
        facts = [f"games: {self.finished:,}", f"players: {plan.players}", f"first seed: {plan.seed}"]
        facts += [f"faulted, and not counted: {self.faulted:,}"] * bool(self.faulted)
        facts += ["interrupted"] * self.interrupted
        seats = [(f"seat {at}{' (automatic)' * (at >= plan.players)}", one) for at, one in enumerate(self.seats)]
        rows = [
            (name, f"{one.win_rate:.1%}", "{:.1%} to {:.1%}".format(*one.interval), f"{one.score / one.played:.2f}")
            for name, one in (*seats, *self.bots.items())
            if one.interval
        ]
        faults = [f"seed {one.seed}: {one.fault.message}" for one in self.faults[:_FAULTS_SHOWN] if one.fault]
        return (
            report_html.paragraph(" · ".join((title, *facts)))
            + report_html.table(("seat or bot", "win rate", "95% interval", "mean score"), rows)
            + "".join(map(report_html.preformatted, faults))
        )

    def to_dict(self) -> dict[str, Any]:
        """The totals as JSON-ready data."""
        plan, mean = self.plan, self._moves / self.finished if self.finished else None
        seats = [{"seat": seat} | record.to_dict() for seat, record in enumerate(self.seats)]
        return {
            "game": plan.game.name,
            "expansions": plan.game.expansions,
            "options": plan.game.options,
            "players": plan.players,
            "seed": plan.seed,
            "games": self.finished,
            "interrupted": self.interrupted,
            "seats": seats[: plan.players],
            "automatic": seats[plan.players :],
            "bots": {name: record.to_dict() for name, record in self.bots.items()},
            "moves": {"mean": mean, "min": self._shortest, "max": self._longest},
            "faulted": self.faulted,
            "faults": [
                {"seed": one.seed, "seats": one.seats, "message": one.fault.message, "move": one.fault.move}
                for one in self.faults
                if one.fault
            ],
        }


def add_tally(totals: Totals, tally: "Tally") -> None:
    """Counts games that the kernel has added up."""
    totals._add_tally(tally)  # noqa: SLF001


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
