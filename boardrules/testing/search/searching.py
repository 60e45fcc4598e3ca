"""Plays game after game until a law breaks or the budget is spent."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from attrs import Factory, define, evolve

from boardrules.errors import Report, UsageError
from boardrules.game import Game
from boardrules.internals import position_of, rulebook_of
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import plain
from boardrules.testing.coverage import Coverage
from boardrules.testing.laws import Violation
from boardrules.testing.search.findings import Finding, confirmed
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Choice, Deal, Effort, Line, choices
from boardrules.testing.search.shrinking import Shrinker, whole
from boardrules.testing.search.steering import Steering, Temper
from boardrules.testing.search.suspects import Group
from boardrules.testing.search.targets import Cast

BUDGET = 20_000
"""In moves tried."""
_SHRINKING = 15_000
_STEPS = 500
_FORKING = 400
"""The work of checking the dear laws once. They get a tenth of the budget."""
_MOST_VARIANTS = 4
_ENCORES, _ENCORE = 3, 25
"""How often play goes on again from where suspects met, and for about how many moves."""


@define
class Outcome:
    """What a search did, and the first failure that it met."""

    finding: Finding | None = None
    warnings: list[Violation] = Factory(list)
    games: int = 0
    work: int = 0
    """Moves tried, up to the failure if there was one."""
    pairs: int = 0
    """How many pairs of designs one seat had in play at once."""


def search(
    game: Game,
    *,
    seed: int = 0,
    budget: int = BUDGET,
    shrinking: int = _SHRINKING,
    steered: bool = True,
    fixed: Collection[str] = (),
    coverage: Coverage | None = None,
    progress: Callable[[int], object] | None = None,
) -> Outcome:
    """Looks for legal play that breaks a law, at every player count, and shrinks the first that it finds.

    Args:
        game: What to search.
        seed: Decides the whole run.
        budget: How many moves to try.
        shrinking: How many more to spend on making a failure small.
        steered: Without it, deals are fair, moves are uniform and the options stay as they are.
        fixed: The options that keep their value. The others' values are tried too, one at a time.
        coverage: Notes what the plays exercise. What it already holds counts as exercised.
        progress: Is told the work done so far, after each game.
    """
    if budget < 1:
        raise UsageError(f"`budget` is a number of moves, not {budget}")
    games = [game, *islice(_variants(game, fixed), _MOST_VARIANTS if steered else 0)]
    return _Search(games, random.Random(seed), budget, steered, coverage or Coverage(game)).run(shrinking, progress)


def _variants(game: Game, fixed: Collection[str]) -> Iterator[Game]:
    """The game with one option changed. A number that lists no values stays, since any other may be nonsense."""
    rulebook = rulebook_of(game)
    declared = declare(rulebook.sources, Report()) if rulebook.options else None
    for name, option in declared.options.items() if declared else ():
        now = rulebook.options[name.key]
        others = [not now] if isinstance(now, bool) else [one.key for one in option.values if one.key != str(now)]
        for value in others if name.key not in map(plain, fixed) else ():
            yield Game(Rulebook(rulebook.sources, {**rulebook.options, name.key: value}, rulebook.compiled))


class _Search:
    def __init__(self, games: list[Game], chooser: random.Random, budget: int, steered: bool, coverage: Coverage):
        self._games, self._chooser, self._steered, self._coverage = games, chooser, steered, coverage
        self._effort = Effort(budget, min(_STEPS, rulebook_of(games[0]).model.steps_per_move))
        self._novelty = Novelty(games[0], coverage.watch(games[0]))
        self._offered: set[tuple[tuple[int, int, int], tuple[int, ...]]] = set()
        self._forks = 0
        self._outcome = Outcome()

    def run(self, shrinking: int, progress: Callable[[int], object] | None) -> Outcome:
        outcome, deals = self._outcome, self._deals()
        while not (outcome.finding or self._effort.exhausted):
            line = self._play(next(deals))
            outcome.games, outcome.work = outcome.games + 1, self._effort.spent
            for warning in line.referee.warnings if line.referee else ():
                outcome.warnings += [warning] * all(warning.span != known.span for known in outcome.warnings)
            outcome.finding = self._finding(line, shrinking) if line.violation else None
            if progress:
                progress(outcome.work)
        outcome.pairs = self._novelty.pairs
        return outcome

    def _deals(self) -> Iterator[Deal]:
        """Small tables get most work, since cards meet sooner there. One deal in three changes an option."""
        usual, *others = self._games
        work, dealt = dict.fromkeys(usual.player_counts, 0), dict.fromkeys(usual.player_counts, 0)
        while True:
            players, spent = min(work, key=work.__getitem__), self._effort.spent
            game = others[dealt[players] // 3 % len(others)] if others and dealt[players] % 3 == 1 else usual
            yield Deal(game, players, self._chooser.randrange(1_000_000))
            work[players] += (self._effort.spent - spent) * (players if self._steered else 1)
            dealt[players] += 1

    def _cast(self, deal: Deal, suspects: Group) -> Deal:
        """Suspects come with few others, which would get in their way. A lone hook may need copies of itself."""
        chooser = self._chooser
        size = len(suspects) + chooser.choice((0, 0, 1, 2)) if suspects else chooser.choice((2, 3, 4, 6, 8, 12))
        lone = len(suspects) == 1 and rulebook_of(deal.game).model.designs[suspects[0]].hooks
        together = chooser.random() < (0.4 if lone else 0.85)
        return evolve(deal, cast=self._novelty.cast(chooser, size, suspects), together=together)

    def _play(self, deal: Deal) -> Line:
        novelty, chooser, watch = self._novelty, self._chooser, self._coverage.watch(deal.game)
        if not self._steered:
            self._go_on(line := Line(deal, self._effort, watch), None)
            return line
        suspects = novelty.suspects(chooser, deal.players)
        line = Line(self._cast(deal, suspects), self._effort, watch)
        temper = Temper.drawn(line, chooser, bool(suspects))
        self._go_on(line, temper)
        if suspects and not line.violation:
            self._stir(line, suspects, temper)
        return line

    def _stir(self, line: Line, suspects: Group, temper: Temper) -> None:
        """Bringing suspects together is the dear part, so play goes on from there several times."""
        cast = Cast(line.cast.terrain, suspects, line.deal.together)
        met = (at for at, step in enumerate(line.steps) if cast.standing(position_of(step.before)) == cast.complete)
        if (at := next(met, None)) is None:
            return
        self._novelty.note_met(suspects, line.deal.players)
        mark = line.steps[at].before, tuple(line.steps[:at])
        for _ in range(_ENCORES):
            if not line.violation:
                line.go_to(mark)
                self._go_on(line, temper.stirring(self._chooser), at + _ENCORE + 5 * line.deal.players)

    def _go_on(self, line: Line, temper: Temper | None, longest: float = math.inf) -> None:
        chooser = self._chooser
        steering = Steering(line, chooser, self._novelty, temper) if temper else None
        while line.goes_on and len(line.steps) < longest:
            offered = choices(line.state)
            self._note(line, offered)
            if (self._forks + 0.5) * _FORKING * 10 < self._effort.spent and chooser.random() < 0.01:
                self._fork(line)
            elif steering:
                steering.move(offered)
            else:
                index = chooser.randrange(len(offered))
                line.take(line.attempt(index), offered[index])

    def _note(self, line: Line, offered: list[Choice]) -> None:
        if line.steps:
            self._novelty.note(line.cast.terrain.company(position_of(line.state), line.steps[-1].seat))
        if fresh := {(choice.kind, choice.designs) for choice in offered} - self._offered:
            self._offered |= fresh
            self._coverage.visit(line.state)

    def _fork(self, line: Line) -> None:
        self._forks, self._effort.spent = self._forks + 1, self._effort.spent + _FORKING
        line.check_forks()

    def _finding(self, line: Line, shrinking: int) -> Finding | None:
        """A move that only passed the search's own low limit is no failure, and the limit rises."""
        effort, game = self._effort, line.deal.game
        assert line.violation
        options = {name: value for name, value in game.options.items() if value != self._games[0].options[name]}
        shrinker = Shrinker(line, Effort(shrinking, effort.steps), self._chooser, self._novelty)
        if line.violation.law == "endless" and not line.violation.is_overlong and not _persists(line, self._raised()):
            effort.steps = self._raised()
            return None
        found = confirmed(shrinker.shrink(), shrinker.culprits, options) or confirmed(whole(line), (), options)
        effort.steps = self._raised()
        return found

    def _raised(self) -> int:
        return min(4 * self._effort.steps, rulebook_of(self._games[0]).model.steps_per_move)


def _persists(line: Line, steps: int) -> bool:
    again = Line(line.deal, Effort(0, steps))
    for step in line.steps:
        if again.goes_on:
            again.take(again.attempt(step.option), step.choice)
    return again.violation is not None
