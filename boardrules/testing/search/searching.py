"""Plays game after game until a law breaks or the budget is spent."""

import json
import math
import random
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, cycle, islice

from attrs import Factory, define, evolve

from boardrules import report_html
from boardrules.errors import Report, UsageError
from boardrules.game import Game
from boardrules.internals import position_of, rulebook_of
from boardrules.play.rulebook import Rulebook, remembered
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import plain
from boardrules.testing.choices import Choice, choices
from boardrules.testing.coverage import Coverage
from boardrules.testing.coverage.measuring import Steps
from boardrules.testing.laws import TwinComparison, Violation
from boardrules.testing.laws.leak_checks import SAMPLE
from boardrules.testing.search.blaming import blamed
from boardrules.testing.search.findings import Finding, confirmed
from boardrules.testing.search.loop_shrinking import LoopShrinker
from boardrules.testing.search.loops import LoopFinder
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.order import OrderChecker
from boardrules.testing.search.random_games import play_random_games, replayed
from boardrules.testing.search.rations import Ration
from boardrules.testing.search.rollouts import Deal, Effort, Rollout
from boardrules.testing.search.shrinking import Shrinker, is_alike, needed_designs, whole
from boardrules.testing.search.steering import Policy, Steering
from boardrules.testing.search.suspects import Group
from boardrules.testing.search.targets import TargetSet

BUDGET = 20_000
"""In moves tried."""
_SHRINKING = 15_000
_COMPARING, _MOST_COMPARED = 4, 5
"""The work of shrinking is divided by the first, for finding so many more plays that fail alike."""
_AFTER_LOOP = 5
"""After a loop with a profit, one in so many of the budget's moves go on finding others, or a simpler lap."""
_STEPS = 500
_COPY_CHECK_WORK = 400
"""The work of checking the copy laws once. They get a tenth of the budget."""
_SAVE_EVERY = 5
"""A save is the dearest of them, so it is in the second check, and then in one of so many."""
_TWIN_STEP_WORK, _TWIN_HEAD_START = 25, 1000
"""Twins have a budget of their own, as large as the search's and a little more. A step of theirs is charged so much,
and one more for every piece, so that they take a small part of the time."""
_TWIN_THINNING = 200
"""Twins grow rarer after each so many steps, as a game that has kept its secrets so far is likely to go on so."""
_MOVES_A_TWIN_STEP = 100
"""A small budget has shorter comparisons: a step for so many of its moves."""
_MOST_VARIANTS = 4
_RESTARTS, _RESTART_MOVES = 3, 25
"""How often play goes on again from where suspects met, and for about how many moves."""
_REVISITING, _REVISITS = 0.15, 4
"""The share of the work for coming to seldom run text again, and how often that is done after one game."""
_KEEPING, _KEEPING_RARE = 0.3, 0.75
"""How likely a play is to keep its targets to the end; and if one of them has text that has seldom run."""
_LEAST_FOR_KERNEL = 10_000
"""With a smaller budget, compiling the kernel would take longer than the search."""
_MOVES_A_RANDOM_GAME, _RANDOM_MOVES = 10, 20
"""At each setting, the kernel plays a game for so many moves of the budget, and at most so many moves for each one."""
_PASSED = 3
"""How many plays that broke no law are kept, to compare a failure with."""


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
    others: list[Finding] = Factory(list)
    """Further loops. A loop does not stop the search at once, and `finding` is the worst of them."""
    cases: dict[str, int] = Factory(dict)
    """For each invariant that compares with the position before, how often its number changed in a move."""
    random_games: int = 0
    """How many games the kernel then played at random. They are not among `games`, and are no part of `work`."""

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
    variants = list(islice(_variants(game, fixed), _MOST_VARIANTS if steered else 0))
    return _Search(game, variants, random.Random(seed), budget, steered, coverage or Coverage(game)).run(
        shrinking, progress
    )


def _variants(game: Game, fixed: Collection[str]) -> Iterator[Callable[[], Game]]:
    """What loads the game with one option changed. A number with no listed values stays, as others may be nonsense.

    An expansion's options come first.
    """
    rulebook = rulebook_of(game)
    declared = declare(rulebook.sources, Report()) if rulebook.options else None
    for name, option in reversed(declared.options.items()) if declared else ():
        now = rulebook.options[name.key]
        others = [not now] if isinstance(now, bool) else [one.key for one in option.values if one.key != str(now)]
        for value in others if name.key not in map(plain, fixed) else ():
            yield cache(partial(_loaded, rulebook, {**rulebook.options, name.key: value}))


def _loaded(rulebook: Rulebook, options: Mapping[str, object]) -> Game:
    return Game(remembered(json.dumps([rulebook.sources.to_data(), options]), rulebook.compiled))


class _Search:
    def __init__(
        self,
        game: Game,
        variants: list[Callable[[], Game]],
        chooser: random.Random,
        budget: int,
        steered: bool,
        coverage: Coverage,
    ):
        self._game, self._variants = game, variants
        self._chooser, self._steered, self._coverage = chooser, steered, coverage
        self._effort = Effort(budget, min(_STEPS, rulebook_of(game).model.steps_per_move))
        self._novelty = Novelty(game, coverage.watch(game))
        self._offered: set[tuple[tuple[int, int, int], tuple[int, ...]]] = set()
        self._copy_checks = self._twin_work = self._twin_steps = 0
        self._dealer, self._is_comparing = self._deals(), False
        self._loops, self._order = LoopFinder(self._effort, self._novelty), OrderChecker(self._effort)
        self._revisits, self._passed = Ration(self._effort, _REVISITING), deque[Rollout](maxlen=_PASSED)
        self._outcome = Outcome(cases={one.name: 0 for one in rulebook_of(game).model.invariants if one.never})

    def run(self, shrinking: int, progress: Callable[[int], object] | None) -> Outcome:
        outcome, deals, after_loop = self._outcome, self._dealer, self._effort.budget // _AFTER_LOOP
        while not (outcome.finding or self._effort.exhausted):
            rollout = self._play(next(deals))
            self._compare_twins(rollout)
            outcome.games, outcome.work = outcome.games + 1, self._effort.spent
            for warning in rollout.referee.warnings if rollout.referee else ():
                outcome.warnings += [warning] * all(warning.span != known.span for known in outcome.warnings)
            outcome.pairs = self._novelty.pairs
            if self._loops.has_profit:
                self._effort.budget = min(self._effort.budget, self._effort.spent + after_loop)
            outcome.finding = self._finding(rollout, shrinking) if rollout.violation else None
            if progress:
                progress(outcome.work)
        if not outcome.finding:
            self._report_loops(shrinking)
        if not outcome.finding and self._steered and self._effort.budget >= _LEAST_FOR_KERNEL:
            self._play_in_kernel(shrinking)
        warnings, base = (
            [*(self._loops.warnings or outcome.warnings), *self._order.warnings],
            rulebook_of(self._game).sources.layers[0],
        )
        outcome.warnings = sorted(warnings, key=lambda one: not one.span or one.span.file.startswith(f"{base.folder}/"))
        return outcome

    def _play_in_kernel(self, shrinking: int) -> None:
        """Every player count gets random games, and so does each other value of an option, with the fewest players."""
        outcome, budget, counts = self._outcome, self._effort.budget, self._game.player_counts
        settings = chain(((self._game, count) for count in counts), ((one(), counts[0]) for one in self._variants))
        for game, players in settings:
            seed = self._chooser.randrange(1_000_000)
            games = play_random_games(game, players, seed, budget // _MOVES_A_RANDOM_GAME, budget * _RANDOM_MOVES)
            outcome.random_games, steps = outcome.random_games + games.played, 0
            # A long move passes the search's own low limit first, which is then raised.
            while games.deal and not outcome.finding and steps != self._effort.steps:
                rollout = replayed(games.deal, games.moves, steps := self._effort.steps)
                outcome.finding = self._finding(rollout, shrinking) if rollout.violation else None
            if outcome.finding:
                return

    def _report_loops(self, shrinking: int) -> None:
        found: list[Finding] = []
        for number, loop in enumerate(self._loops.failures):
            effort, options = Effort(shrinking // (2 + 3 * number), self._effort.steps), self._options(loop.rollout)
            found += filter(None, [LoopShrinker(loop, effort, self._chooser, self._novelty).finding(options)])
        self._outcome.finding, self._outcome.others = next(iter(found), None), found[1:]

    def _options(self, rollout: Rollout) -> dict[str, str | int | bool]:
        options = rollout.deal.game.options
        return {name: value for name, value in options.items() if value != self._game.options[name]}

    def _deals(self) -> Iterator[Deal]:
        """Endless deals. Low player counts get most work, since cards meet sooner. One in three varies an option."""
        usual, others = self._game, cycle(self._variants)
        work, dealt = dict.fromkeys(usual.player_counts, 0), dict.fromkeys(usual.player_counts, 0)
        while True:
            players, spent = min(work, key=work.__getitem__), self._effort.spent
            game = next(others)() if self._variants and dealt[players] % 3 == 1 else usual
            yield Deal(game, players, self._chooser.randrange(1_000_000))
            work[players] += (self._effort.spent - spent) * (players if self._steered else 1)
            dealt[players] += 1

    def _with_targets(self, deal: Deal, suspects: Group) -> Deal:
        """Adds target designs to a deal. Suspects get few others, and a lone hook may need copies of itself."""
        chooser = self._chooser
        size = len(suspects) + chooser.choice((0, 0, 1, 2)) if suspects else chooser.choice((2, 3, 4, 6, 8, 12))
        lone = len(suspects) == 1 and rulebook_of(deal.game).model.designs[suspects[0]].hooks
        answers = lone and any(rulebook_of(deal.game).program(()).hooks[hook].whose != "own" for hook in lone)
        if answers and deal.players > 1 and chooser.random() < 0.8:
            return evolve(deal, targets=suspects, together=False, apart=True)
        together = chooser.random() < (0.4 if lone else 0.85)
        # Few games are played, so each brings out more of an expansion than its suspects.
        size += chooser.choice((0, 1, 2)) if suspects and together and deal.game.expansions else 0
        return evolve(deal, targets=self._novelty.targets(chooser, size, suspects), together=together)

    def _play(self, deal: Deal) -> Rollout:
        novelty, chooser, watch = self._novelty, self._chooser, self._coverage.watch(deal.game)
        if not self._steered:
            self._go_on(rollout := Rollout(deal, self._effort, watch), None)
            return rollout
        if isinstance(watch.steps, Steps):
            watch.steps.mark(novelty.counted)
        suspects = novelty.suspects(chooser, deal.players)
        rollout = Rollout(self._with_targets(deal, suspects), self._effort, watch)
        keeping = _KEEPING_RARE if novelty.is_seldom_run(suspects or rollout.deal.targets[:2]) else _KEEPING
        self._go_on(rollout, policy := Policy.drawn(rollout, chooser, bool(suspects), keeping))
        if rollout.violation:
            return rollout
        self._passed.append(whole_game := rollout.branch(len(rollout.steps), self._effort))
        if suspects:
            self._restart_at_meeting(rollout, suspects, policy)
        if not self._is_comparing:
            self._revisit(rollout, whole_game, policy)
        return rollout

    def _revisit(self, rollout: Rollout, whole_game: Rollout, policy: Policy) -> None:
        """Goes back to a while before text that seldom runs, since a whole game is much to pay for one run of it."""
        steps, end = whole_game.steps, rollout.snapshot()
        for _ in range(_REVISITS):
            rarest = self._novelty.rarest(step.ran for step in steps)
            if rollout.violation or not rarest or not self._revisits.has_room():
                break
            at, spent, players = rarest[0], self._effort.spent, rollout.deal.players
            start = max(0, at - players * self._chooser.choice((1, 3, 8, 20)))
            rollout.go_to((steps[start].before, tuple(steps[:start])))
            self._go_on(rollout, policy.varied(self._chooser), at + 5 * players + (at - start) // 4)
            self._revisits.charge(self._effort.spent - spent)
            # It counts as a run even if play went another way, so that one text cannot take every try.
            self._novelty.note_runs(rarest[1:])
        if not rollout.violation:
            rollout.go_to(end)

    def _restart_at_meeting(self, rollout: Rollout, suspects: Group, policy: Policy) -> None:
        """Plays on several times from where the suspects came together, since getting there is the costly part."""
        targets = TargetSet(rollout.targets.proximity, suspects, rollout.deal.together, rollout.deal.apart)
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
        chooser, start = self._chooser, len(rollout.steps)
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
        if steering and not (rollout.violation or self._is_comparing):
            self._novelty.note_runs(routine for step in rollout.steps[start:] for routine in step.ran)
            self._order.look(rollout)
            self._loops.look(rollout)

    def _note(self, rollout: Rollout, offered: list[Choice]) -> None:
        if rollout.steps and self._outcome.cases and not self._is_comparing:
            self._count_cases(rollout)
        if rollout.steps:
            self._novelty.note(rollout.targets.proximity.in_play(position_of(rollout.state), rollout.steps[-1].seat))
        if fresh := {(choice.kind, choice.designs) for choice in offered} - self._offered:
            self._offered |= fresh
            self._coverage.visit(rollout.state)

    def _count_cases(self, rollout: Rollout) -> None:
        before, after = (position_of(state).measures for state in (rollout.steps[-1].before, rollout.state))
        seats = len(after) // len(self._outcome.cases)
        for at, name in enumerate(self._outcome.cases):
            pairs = zip(before[at * seats :], after[at * seats : (at + 1) * seats], strict=False)
            self._outcome.cases[name] += any(None not in pair and pair[0] != pair[1] for pair in pairs)

    def _check_copy_laws(self, rollout: Rollout) -> None:
        self._copy_checks, self._effort.spent = self._copy_checks + 1, self._effort.spent + _COPY_CHECK_WORK
        rollout.check_copy_laws(saves=self._copy_checks % _SAVE_EVERY == 2)

    def _compare_twins(self, rollout: Rollout) -> None:
        if not rollout.violation and self._twin_work <= self._effort.spent + _TWIN_HEAD_START:
            compared = rollout.compare_twins(min(SAMPLE, 1 + self._effort.budget // _MOVES_A_TWIN_STEP))
            self._outcome.secrets += compared
            # Replaying the game costs something even if it has no twins.
            steps = compared.steps + 1 + len(rollout.steps) // 10
            self._twin_steps += steps
            work = steps * (_TWIN_STEP_WORK + len(position_of(rollout.state).design))
            self._twin_work += work * (1 + self._twin_steps // _TWIN_THINNING)

    def _finding(self, rollout: Rollout, shrinking: int) -> Finding | None:
        """Shrinks and confirms a failure. If a move only passed the search's own low limit, it raises the limit."""
        effort, options = self._effort, self._options(rollout)
        assert rollout.violation
        shrinker = Shrinker(rollout, Effort(shrinking, effort.steps), self._chooser, self._novelty)
        error = rollout.violation.error
        if error and error.kind == "endless-move" and not _persists(rollout, self._raised()):
            effort.steps = self._raised()
            return None
        shrunk = shrinker.shrink()
        pieces = _named_pieces(shrunk.rollout, shrinker.culprits)
        if not (found := confirmed(shrunk, pieces, options)):
            found = confirmed(shrunk := whole(rollout), (), options)
        if found and shrinking:
            others = [rollout, *self._failing_alike(rollout, shrinking // _COMPARING)]
            causes, chain = blamed(shrunk.rollout, others, self._passed, effort.steps)
            found = evolve(found, causes=causes, chain=chain)
        effort.steps = self._raised()
        return found

    def _failing_alike(self, rollout: Rollout, work: int) -> list[Rollout]:
        """Other plays with the same failure. What takes part in only some of them is not its cause."""
        assert rollout.violation
        if rollout.violation.law != "invariant" and rollout.violation.error and not rollout.violation.error.is_cycle:
            return []
        found, until, self._is_comparing = list[Rollout](), self._effort.spent + work, True
        while self._effort.spent < until and len(found) < _MOST_COMPARED and not rollout.violation.is_overlong:
            if is_alike((other := self._play(next(self._dealer))).violation, rollout.violation):
                found.append(other)
        return found

    def _raised(self) -> int:
        return min(4 * self._effort.steps, rulebook_of(self._game).model.steps_per_move)


def _named_pieces(rollout: Rollout, culprits: Sequence[int]) -> list[int]:
    """The culprits whose own text was running, or that no other piece could replace."""
    error, designs = rollout.violation and rollout.violation.error, rulebook_of(rollout.deal.game).model.designs
    running, needed = {frame.piece for frame in error.frames} if error else set(), needed_designs(rollout)
    return [design for design in culprits if designs[design].name in running or design in needed]


def _persists(rollout: Rollout, steps: int) -> bool:
    again = Rollout(rollout.deal, Effort(0, steps))
    for step in rollout.steps:
        if again.goes_on:
            again.take(again.attempt(step.option), step.choice)
    return again.violation is not None
