"""A learner, which plays itself and improves its network by an actor-critic method.

Each seat's decisions are credited by generalised advantage estimation. The critic is the seat's lead as it stands, plus
the network's guess of what is still to come. Steps are those of RMSProp, with one scale for each row.

While rewards are rare it uses REINFORCE instead, with the usual ending as the baseline. A critic would then have little
but its own errors to report, which normalising makes as large as a real signal, and it would meet the positions just
before a reward too seldom to correct a lead that misleads there.
"""

from math import sqrt
from typing import NamedTuple

from attrs import define

from boardrules.bots.learning.endings import Endings, count_ending, surprises_in
from boardrules.bots.learning.network import LEAK, Judgement, drawn, is_of_position, judged, row_of, value_row
from boardrules.bots.learning.policy import WIDTH, Glossary, Network
from boardrules.bots.learning.rewards import Scales, ending_of, final_reward, is_level, note_ending, standing
from boardrules.bots.learning.sight import ALWAYS, feature
from boardrules.bots.world import World
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits, nth_bits
from boardrules.engine.kernel.subset import add_row, dot_rows, inline, mark, release
from boardrules.engine.state.machine import Fault

_LONGEST_GAME = 10_000
_BATCH = 128
"""The fewest decisions for a step."""
_CRITIC_SHARE = 4.0
"""How much the critic shapes the hidden units, beside the policy."""
_POSITION_RATE = 2.0
"""How much faster the features of the position learn than those of moves."""
_LEAST_SQUARE = 1e-3
_MEMORY = 100
"""Over about how many steps a row's gradients are averaged."""
_ADVANTAGES_REMEMBERED = 5000
_NEGLIGIBLE = 0.001
_DECISION_WORK, _FEATURE_WORK, _STEP_WORK = 100, 4, 2
"""In units of about the time of one value in the rules."""


@define(eq=False)
class Learner:
    glossary: Glossary
    network: Network
    scales: Scales
    endings: Endings
    seed: int
    gradient: list[float]
    squares: list[float]
    """For each row, the mean square of its gradients."""
    steps: list[int]
    """How many each row has taken."""
    totals: list[float]
    """How much there has been of each feature of positions."""
    is_touched: list[int]
    touched: list[int]
    """The rows that have a gradient, as far as `touches`."""
    touches: int = 0
    waiting: int = 0
    """The decisions in the gradient."""
    advantage_square: float = 0.0
    games: int = 0
    decisions: int = 0
    level: int = 0
    """The decisions, before learning began, at which the ranking had nothing to say."""
    moves: int = 0
    work: int = 0


@define(eq=False)
class Rows:
    """What learners pool."""

    features: list[int]
    weights: list[float]
    games: int
    decisions: int
    level: int = 0


class Lesson(NamedTuple):
    until: int
    """The work that the learner is to have done in all."""
    rate: float = 0.0
    """At 0, it only meets features and scales."""
    entropy: float = 0.0
    """The reward for variety."""
    trace: float = 0.0
    """How much of a decision's surprise is passed back to the seat's decision before."""


@define(eq=False)
class _Decision:
    seat: int
    judgement: Judgement
    chosen: int
    standing: float


def practise(world: World, learner: Learner, lesson: Lesson) -> None:
    rate, entropy = lesson.rate, lesson.entropy
    value_row(learner.network)
    while learner.work < lesson.until:
        used = mark()
        learner.games, learner.work = learner.games + 1, learner.work + _DECISION_WORK
        try:
            decisions = _play(world, learner, RandomBits(nth_bits(learner.seed, learner.games)), rate == 0)
            rewards, ending = _rewards(world, learner), ending_of(world)
            count_ending(learner.endings, ending, rewards)
            if rate and not learner.endings.is_reward_rare:
                _credit(learner, decisions, rewards, lesson)
            elif rate:
                # A game with the usual ending is part of the batch, with a gradient of 0.
                learner.waiting += len(decisions)
                if ending != learner.endings.usual:
                    _credit_surprise(learner, decisions, surprises_in(learner.endings, rewards), entropy)
        except Fault:
            # To count a fault as a loss would teach the bot to hide it from the designer.
            pass
        if learner.waiting >= _BATCH:
            _step(learner, rate)
        release(used)


def _play(world: World, learner: Learner, random: RandomBits, is_trial: bool) -> list[_Decision]:
    decisions: list[_Decision] = []
    standings = [0.0] * world.game.seats
    opening = _opening(learner, random)
    world.start(random.bits())
    while world.player != NOTHING and world.moves_made < min(world.game.moves_per_game, _LONGEST_GAME):
        seat, chosen = world.player, 0
        learner.work += _STEP_WORK * (1 + world.work)
        if world.moves_made < opening:
            chosen = random.below(world.move_count)
        elif world.move_count > 1:
            judgement = judged(world, learner.glossary, learner.network, 1.0, random)
            chosen = drawn(judgement.chances, random)
            standings[seat] = _standing_so_far(world, learner.scales, seat, standings[seat])
            decisions.append(_Decision(seat, judgement, chosen, standings[seat]))
            learner.level += is_trial and is_level(world, seat)
            features = len(judgement.position) + len(judgement.moves)
            learner.work += _DECISION_WORK + _FEATURE_WORK * features + _STEP_WORK * judgement.work
        world.play(chosen)
    learner.decisions += len(decisions)
    learner.moves += world.moves_made
    learner.work += _STEP_WORK * world.work
    return decisions


def _opening(learner: Learner, random: RandomBits) -> int:
    """How many moves to make at random. Without chance, self-play would meet few of the positions that others reach."""
    if learner.glossary.has_chance or random.below(3) == 0:
        return 0
    return random.below(1 + learner.moves // learner.games)


def _standing_so_far(world: World, scales: Scales, seat: int, last: float) -> float:
    try:
        return standing(world, scales, seat)
    except Fault:
        # A ranking need only make sense at the end.
        return last


def _rewards(world: World, learner: Learner) -> list[float]:
    """A game that drags on is lost by all."""
    if world.player != NOTHING:
        return [-1.0] * world.game.players
    note_ending(world, learner.scales)
    return [final_reward(world, learner.scales, seat) for seat in range(world.game.players)]


def _credit(learner: Learner, decisions: list[_Decision], targets: list[float], lesson: Lesson) -> None:
    """`targets` starts as each seat's reward, and is the return of its next decision on the way back."""
    critic = value_row(learner.network)
    for decision in reversed(decisions):
        hidden = decision.judgement.hidden
        value = decision.standing + dot_rows(hidden, 0, learner.network.weights, critic, WIDTH)
        advantage = targets[decision.seat] - value
        targets[decision.seat] = value + lesson.trace * advantage
        learner.waiting += 1
        change = advantage * advantage - learner.advantage_square
        learner.advantage_square += change / (_ADVANTAGES_REMEMBERED if learner.steps[critic] else learner.waiting)
        advantage /= sqrt(learner.advantage_square + 1e-4)
        slopes = [0.0] * WIDTH
        _back_through(learner, critic, hidden, slopes, _CRITIC_SHARE * advantage)
        _back_through_moves(learner, decision, slopes, advantage, lesson.entropy)
        _back_through_position(learner, decision.judgement, slopes)


def _credit_surprise(learner: Learner, decisions: list[_Decision], surprises: list[float], entropy: float) -> None:
    """Each of a seat's decisions gets the whole credit for an unusual ending."""
    for decision in decisions:
        slopes = [0.0] * WIDTH
        _back_through_moves(learner, decision, slopes, surprises[decision.seat], entropy)
        _back_through_position(learner, decision.judgement, slopes)


@inline
def _add_gradient(learner: Learner, row: int, direction: list[float], amount: float) -> None:
    add_row(learner.gradient, row, direction, 0, amount, WIDTH)
    if not learner.is_touched[row]:
        learner.is_touched[row], learner.touched[learner.touches] = 1, row
        learner.touches += 1


@inline
def _back_through(learner: Learner, row: int, hidden: list[float], slopes: list[float], slope: float) -> None:
    _add_gradient(learner, row, hidden, slope)
    add_row(slopes, 0, learner.network.weights, row, slope, WIDTH)


def _back_through_moves(
    learner: Learner, decision: _Decision, slopes: list[float], advantage: float, entropy: float
) -> None:
    judgement, mean, start = decision.judgement, 0.0, 0
    for chance, logit in zip(judgement.chances, judgement.logits, strict=True):
        mean += chance * logit
    for index, end in enumerate(judgement.ends):
        chance, taken = judgement.chances[index], index == decision.chosen
        if taken or chance > _NEGLIGIBLE:
            slope = advantage * (float(taken) - chance) - entropy * chance * (judgement.logits[index] - mean)
            for at in range(start, end):
                if (row := judgement.moves[at]) != NOTHING:
                    _back_through(learner, row, judgement.hidden, slopes, slope)
        start = end


def _back_through_position(learner: Learner, judgement: Judgement, slopes: list[float]) -> None:
    hidden, slopes[0] = judgement.hidden, 0.0
    along = dot_rows(slopes, 0, hidden, 0, WIDTH) / WIDTH
    for unit in range(1, WIDTH):
        slope = 1.0 if hidden[unit] > 0 else LEAK
        slopes[unit] = (slopes[unit] * slope - along * hidden[unit] / slope) * judgement.scale
    for row, amount in zip(judgement.position, judgement.amounts, strict=True):
        if row != NOTHING:
            _add_gradient(learner, row, slopes, amount)
            learner.totals[row] += amount


def _step(learner: Learner, rate: float) -> None:
    """A feature of positions learns as if it were centred on its mean, or the usual ones would all push one way."""
    network, gradient = learner.network, learner.gradient
    bias = row_of(network, feature(ALWAYS, 0, 0, 0))
    common = gradient[bias * WIDTH : (bias + 1) * WIDTH]
    for at in range(learner.touches):
        row = learner.touched[at]
        mean = 0.0 if row == bias else learner.totals[row] / learner.totals[bias]
        if mean:
            add_row(gradient, row, common, 0, -mean, WIDTH)
        square = dot_rows(gradient, row, gradient, row, WIDTH) / WIDTH
        learner.steps[row] += 1
        learner.squares[row] += (square - learner.squares[row]) / min(learner.steps[row], _MEMORY)
        own_rate = rate * (_POSITION_RATE if is_of_position(network.features[row]) else 1.0)
        size = own_rate / sqrt(learner.squares[row] + _LEAST_SQUARE)
        add_row(network.weights, row, gradient, row, size, WIDTH)
        if mean:
            add_row(network.weights, bias, gradient, row, -mean * size, WIDTH)
        add_row(gradient, row, gradient, row, -1.0, WIDTH)
        learner.is_touched[row] = 0
    learner.work += _FEATURE_WORK * learner.touches
    learner.touches = learner.waiting = 0


def rows_of(learner: Learner) -> Rows:
    network = learner.network
    features, weights = network.features[: network.count], network.weights[: network.count * WIDTH]
    return Rows(features, weights, learner.games, learner.decisions, learner.level)


def pool(learner: Learner, other: Rows) -> None:
    """Averages its weights with another learner's, and takes those of the features that it has not met."""
    network = learner.network
    met = network.count
    for theirs, found in enumerate(other.features):
        if (row := row_of(network, found)) != NOTHING:
            share = 0.5 if row < met else 1.0
            add_row(network.weights, row, network.weights, row, -share, WIDTH)
            add_row(network.weights, row, other.weights, theirs, share, WIDTH)
