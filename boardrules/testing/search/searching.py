"""Plays game after game until a law breaks or the budget is spent."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from attrs import Factory, define, evolve

from boardrules import report_html
from boardrules.errors import Report, UsageError
from boardrules.game import Game
from boardrules.internals import position_of, rulebook_of
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import plain
from boardrules.testing.coverage import Coverage
from boardrules.testing.laws import TwinComparison, Violation
from boardrules.testing.search.findings import Finding, confirmed
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Choice, Deal, Effort, Rollout, choices
from boardrules.testing.search.shrinking import Shrinker, whole
from boardrules.testing.search.steering import Policy, Steering
from boardrules.testing.search.suspects import Group
from boardrules.testing.search.targets import TargetSet

BUDGET = 20_000
"""In moves tried."""
_SHRINKING = 15_000
_STEPS = 500
_COPY_CHECK_WORK = 400
"""The work of checking the copy laws once. They get a tenth of the budget."""
_TWIN_STEP_WORK, _TWIN_HEAD_START = 25, 3000
"""Twins have a budget of their own, as large as the search's and a little more. A step of theirs is charged so much,
and one more for every two pieces, so that they take a small part of the time."""
_MOST_VARIANTS = 4
_RESTARTS, _RESTART_MOVES = 3, 25
"""How often play goes on again from where suspects met, and for about how many moves."""


@define
class Outcome:
    """What a search did, and the first failure that it met.

    >>> outcome = search(boardrules.load("examples/kuhn-poker"), budget=100)
    >>> outcome.finding, outcome.work >= 100
    (None, True)
    """

    finding: Finding | None = None
    warnings: list[Violation] = Factory(list)
    games: int = 0
    work: int = 0
    """Moves tried, up to the failure if there was one."""
    pairs: int = 0
    """How many pairs of designs one seat had in play at once."""
    secrets: TwinComparison = Factory(TwinComparison)
    """What the `leak` law compared."""

    def _repr_html_(self) -> str:
        verdict = "A law was broken" if self.finding else "No law was broken"
        facts = f"games: {self.games:,} · moves tried: {self.work:,} · pairs of designs that met: {self.pairs:,}"
        details = [*[str(self.finding)] * bool(self.finding), *(f"warning: {one}" for one in self.warnings)]
        return report_html.paragraph(f"{verdict} · {facts}") + "".join(map(report_html.preformatted, details))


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

    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> game = boardrules.load("examples/kuhn-poker", expansions=[rule])
    >>> search(game, budget=200).finding.moves
    ['bet']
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
        self._copy_checks = self._twin_work = 0
        self._outcome = Outcome()

    def run(self, shrinking: int, progress: Callable[[int], object] | None) -> Outcome:
        outcome, deals = self._outcome, self._deals()
        while not (outcome.finding or self._effort.exhausted):
            rollout = self._play(next(deals))
            self._compare_twins(rollout)
            outcome.games, outcome.work = outcome.games + 1, self._effort.spent
            for warning in rollout.referee.warnings if rollout.referee else ():
                outcome.warnings += [warning] * all(warning.span != known.span for known in outcome.warnings)
            outcome.finding = self._finding(rollout, shrinking) if rollout.violation else None
            if progress:
                progress(outcome.work)
        outcome.pairs = self._novelty.pairs
        return outcome

    def _deals(self) -> Iterator[Deal]:
        """Endless deals. Low player counts get most work, since cards meet sooner. One in three varies an option."""
        usual, *others = self._games
        work, dealt = dict.fromkeys(usual.player_counts, 0), dict.fromkeys(usual.player_counts, 0)
        while True:
            players, spent = min(work, key=work.__getitem__), self._effort.spent
            game = others[dealt[players] // 3 % len(others)] if others and dealt[players] % 3 == 1 else usual
            yield Deal(game, players, self._chooser.randrange(1_000_000))
            work[players] += (self._effort.spent - spent) * (players if self._steered else 1)
            dealt[players] += 1

    def _with_targets(self, deal: Deal, suspects: Group) -> Deal:
        """Adds target designs to a deal. Suspects get few others, and a lone hook may need copies of itself."""
        chooser = self._chooser
        size = len(suspects) + chooser.choice((0, 0, 1, 2)) if suspects else chooser.choice((2, 3, 4, 6, 8, 12))
        lone = len(suspects) == 1 and rulebook_of(deal.game).model.designs[suspects[0]].hooks
        together = chooser.random() < (0.4 if lone else 0.85)
        return evolve(deal, targets=self._novelty.targets(chooser, size, suspects), together=together)

    def _play(self, deal: Deal) -> Rollout:
        novelty, chooser, watch = self._novelty, self._chooser, self._coverage.watch(deal.game)
        if not self._steered:
            self._go_on(rollout := Rollout(deal, self._effort, watch), None)
            return rollout
        suspects = novelty.suspects(chooser, deal.players)
        rollout = Rollout(self._with_targets(deal, suspects), self._effort, watch)
        policy = Policy.drawn(rollout, chooser, bool(suspects))
        self._go_on(rollout, policy)
        if suspects and not rollout.violation:
            self._restart_at_meeting(rollout, suspects, policy)
        return rollout

    def _restart_at_meeting(self, rollout: Rollout, suspects: Group, policy: Policy) -> None:
        """Plays on several times from where the suspects came together, since getting there is the costly part."""
        targets = TargetSet(rollout.targets.proximity, suspects, rollout.deal.together)
        met = (
            at for at, step in enumerate(rollout.steps) if targets.score(position_of(step.before)) == targets.complete
        )
        if (at := next(met, None)) is None:
            return
        self._novelty.note_met(suspects, rollout.deal.players)
        snapshot = rollout.steps[at].before, tuple(rollout.steps[:at])
        for _ in range(_RESTARTS):
            if not rollout.violation:
                rollout.go_to(snapshot)
                self._go_on(rollout, policy.exploring(self._chooser), at + _RESTART_MOVES + 5 * rollout.deal.players)

    def _go_on(self, rollout: Rollout, policy: Policy | None, longest: float = math.inf) -> None:
        chooser = self._chooser
        steering = Steering(rollout, chooser, self._novelty, policy) if policy else None
        while rollout.goes_on and len(rollout.steps) < longest:
            offered = choices(rollout.state)
            self._note(rollout, offered)
            if (self._copy_checks + 0.5) * _COPY_CHECK_WORK * 10 < self._effort.spent and chooser.random() < 0.01:
                self._check_copy_laws(rollout)
            elif steering:
                steering.move(offered)
            else:
                index = chooser.randrange(len(offered))
                rollout.take(rollout.attempt(index), offered[index])

    def _note(self, rollout: Rollout, offered: list[Choice]) -> None:
        if rollout.steps:
            self._novelty.note(rollout.targets.proximity.in_play(position_of(rollout.state), rollout.steps[-1].seat))
        if fresh := {(choice.kind, choice.designs) for choice in offered} - self._offered:
            self._offered |= fresh
            self._coverage.visit(rollout.state)

    def _check_copy_laws(self, rollout: Rollout) -> None:
        self._copy_checks, self._effort.spent = self._copy_checks + 1, self._effort.spent + _COPY_CHECK_WORK
        rollout.check_copy_laws()

    def _compare_twins(self, rollout: Rollout) -> None:
        if not rollout.violation and self._twin_work <= self._effort.spent + _TWIN_HEAD_START:
            compared = rollout.compare_twins()
            self._outcome.secrets += compared
            # Replaying the game costs something even if it has no twins.
            steps = compared.steps + 1 + len(rollout.steps) // 20
            self._twin_work += steps * (_TWIN_STEP_WORK + len(position_of(rollout.state).design) // 2)

    def _finding(self, rollout: Rollout, shrinking: int) -> Finding | None:
        """Shrinks and confirms a failure. If a move only passed the search's own low limit, it raises the limit."""
        effort, game = self._effort, rollout.deal.game
        assert rollout.violation
        options = {name: value for name, value in game.options.items() if value != self._games[0].options[name]}
        shrinker = Shrinker(rollout, Effort(shrinking, effort.steps), self._chooser, self._novelty)
        error = rollout.violation.error
        if error and error.kind == "endless-move" and not _persists(rollout, self._raised()):
            effort.steps = self._raised()
            return None
        found = confirmed(shrinker.shrink(), shrinker.culprits, options) or confirmed(whole(rollout), (), options)
        effort.steps = self._raised()
        return found

    def _raised(self) -> int:
        return min(4 * self._effort.steps, rulebook_of(self._games[0]).model.steps_per_move)


def _persists(rollout: Rollout, steps: int) -> bool:
    again = Rollout(rollout.deal, Effort(0, steps))
    for step in rollout.steps:
        if again.goes_on:
            again.take(again.attempt(step.option), step.choice)
    return again.violation is not None
