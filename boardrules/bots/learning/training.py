"""Trains a policy: two learners practise side by side, and pool what they have learnt after each round.

How long they practise is counted in work done by the rules and the network, never by the clock. So a slow game gets
fewer games than a quick one, and the result is the same on any machine.
"""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from boardrules.bots import kernel_world
from boardrules.bots.learning import self_play
from boardrules.bots.learning.endings import Endings
from boardrules.bots.learning.learnt import Learnt, empty_network
from boardrules.bots.learning.naming import glossary_for, names_in
from boardrules.bots.learning.policy import WIDTH, Glossary
from boardrules.bots.learning.policy_file import DECIMALS, rules_digest
from boardrules.bots.learning.rewards import Scales
from boardrules.bots.learning.self_play import Learner, Lesson, Rows, pool, rows_of
from boardrules.bots.python_world import PythonWorld
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.kernel import Kernel
from boardrules.engine.kernel.random_bits import nth_bits
from boardrules.engine.kernel.subset import wrapped
from boardrules.play.checkpoints import Settings, opening
from boardrules.play.executors import new_executor
from boardrules.play.kernels import KernelWarning, kernel_or_failure
from boardrules.play.rulebook import Rulebook

Progress: TypeAlias = Callable[[float], object]

_LEARNERS = 2
_MOST_ROWS = 16_000
_TRIAL_WORK, _ROUND_WORK = 1_000_000, 40_000_000
_WORK_BY_SIZE = 250_000
"""A small game needs less: this much for each feature, times the decisions in a game."""
_FEWEST_ROUNDS = 10
_PYTHON_SLOWER = 300
_IN_PYTHON = f"`expert` learns in Python, from a {_PYTHON_SLOWER}th of the games, and plays much worse"
_MOST_FAILURES = 100
"""The games that the kernel may give up on in one round."""
_RATE = 0.008


class _Course(NamedTuple):
    most_work: int
    """For each learner, at an effort of 1."""
    first_entropy: float
    last_entropy: float
    trace: float


_USUAL = _Course(800_000_000, 0.05, 0.01, 0.85)
_LATE_REWARD = _Course(1_600_000_000, 0.2, 0.02, 0.93)
"""Where the ranking is level for most of a game, a move must be tried for longer before it shows its worth."""


def practise(learner: Learner, lesson: Lesson) -> None:
    world: Any = kernel_world.world
    self_play.practise(world, learner, lesson)


_JOB = kernel_world.job_for((), practise, rows_of, pool)


class _Host(Protocol):
    """Holds a learner, and runs its code."""

    def practise(self, lesson: Lesson) -> Rows: ...

    def pool(self, other: Rows) -> None: ...


class _InKernel:
    def __init__(self, kernel: Kernel, learner: Learner) -> None:
        self._kernel = kernel.another()
        self._learner = self._kernel.keep(learner, Learner)

    def practise(self, lesson: Lesson) -> Rows:
        """A game that the kernel gives up on is left out, since the learner goes on with the next."""
        for failures in range(_MOST_FAILURES + 1):
            try:
                self._kernel.call(practise, self._learner, lesson)
                break
            except KernelFailure:
                if failures == _MOST_FAILURES:
                    raise
        return self._kernel.call(rows_of, self._learner)

    def pool(self, other: Rows) -> None:
        self._kernel.call(pool, self._learner, other)


class _InPython:
    def __init__(self, rulebook: Rulebook, players: int, learner: Learner) -> None:
        root = opening(rulebook, Settings.checked(rulebook, players, 0, False, False, None), None, None)
        self._world, self._learner = PythonWorld(new_executor(root)), learner

    def practise(self, lesson: Lesson) -> Rows:
        self_play.practise(self._world, self._learner, lesson)
        return rows_of(self._learner)

    def pool(self, other: Rows) -> None:
        pool(self._learner, other)


def _new_learner(glossary: Glossary, measures: int, players: int, seed: int) -> Learner:
    return Learner(
        glossary,
        empty_network(_MOST_ROWS),
        Scales([0.0] * measures, [1.0] * measures),
        Endings([0.0] * players),
        seed,
        gradient=[0.0] * (_MOST_ROWS * WIDTH),
        squares=[0.0] * _MOST_ROWS,
        steps=[0] * _MOST_ROWS,
        totals=[0.0] * _MOST_ROWS,
        is_touched=[0] * _MOST_ROWS,
        touched=[0] * _MOST_ROWS,
    )


def train(
    rulebook: Rulebook, players: int, effort: float, seed: int, progress: Progress, threads: int = _LEARNERS
) -> tuple[Learnt, bool]:
    """What was learnt, and whether that was in the kernel. Python is given much less to do, with a warning."""
    program, layout = rulebook.program(()), rulebook.layouts[players]
    names = names_in(program, layout)
    learner = partial(_new_learner, glossary_for(program, layout, names), len(program.model.ranking) + 1, players)
    seeds = [nth_bits(wrapped(seed), number) for number in range(1, _LEARNERS + 1)]
    progress(0.0)
    try:
        if isinstance(kernel := kernel_or_failure(rulebook, players, _JOB), KernelFailure):
            raise KernelFailure(str(kernel))
        rows, in_kernel = _rounds([_InKernel(kernel, learner(one)) for one in seeds], effort, progress, threads), True
    except KernelFailure as failure:
        warnings.warn(f"{_IN_PYTHON}: {failure}", KernelWarning, stacklevel=1)
        hosts = [_InPython(rulebook, players, learner(one)) for one in seeds]
        rows, in_kernel = _rounds(hosts, effort / _PYTHON_SLOWER, progress, threads=1), False
    weights = [round(weight, DECIMALS) for weight in rows.weights]
    model = program.model
    return Learnt(
        model.name, rules_digest(rulebook), players, seed, rows.games, names, rows.features, weights
    ), in_kernel


def _rounds(hosts: Sequence[_Host], effort: float, progress: Progress, threads: int) -> Rows:
    """Both the rate of learning and the reward for variety fall as training goes on."""
    trial = max(1, int(_TRIAL_WORK * min(1.0, effort)))
    met, _ = (host.practise(Lesson(trial)) for host in hosts)
    course = _LATE_REWARD if 2 * met.level > met.decisions else _USUAL
    work = effort * min(course.most_work, _WORK_BY_SIZE * len(met.features) * met.decisions / met.games)
    rounds = max(_FEWEST_ROUNDS, int(work / _ROUND_WORK))
    with ThreadPoolExecutor(threads) as executor:
        for number in range(rounds):
            left = 1 - number / rounds
            entropy = course.last_entropy + left * (course.first_entropy - course.last_entropy)
            until, rate = trial + int(work * (number + 1) / rounds), _RATE * min(1.0, 2 * left)
            running = [executor.submit(host.practise, Lesson(until, rate, entropy, course.trace)) for host in hosts]
            first, second = (one.result() for one in running)
            hosts[0].pool(second)
            hosts[1].pool(first)
            progress((number + 1) / rounds)
    pooled = hosts[0].practise(Lesson(0))
    return Rows(pooled.features, pooled.weights, first.games + second.games, first.decisions + second.decisions)
