"""The policy and its value: one hidden layer over the position, against which each move's features are weighed."""

from math import sqrt

from attrs import define

from boardrules.bots.arithmetic import exp
from boardrules.bots.learning.features import seen
from boardrules.bots.learning.policy import TERM_BITS, WIDTH, Glossary, Network
from boardrules.bots.learning.sight import OFFER, VALUE, feature
from boardrules.bots.world import BotSettings, World
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.subset import add_row, dot_rows, inline, shifted_right, wrapped

LEAK = 0.1
"""The slope of a hidden unit below 0."""
_FIRST_WEIGHT = 0.2
_SPREAD = 0x2545F4914F6CDD1D


@define(eq=False)
class Judgement:
    """What the network makes of a decision, with all that is needed to learn from it."""

    position: list[int]
    """The rows of its features, with `NOTHING` for one that has none. So too for `moves`."""
    amounts: list[float]
    moves: list[int]
    ends: list[int]
    hidden: list[float]
    """The first is always 1."""
    scale: float
    """What the hidden units' sums were multiplied by, to bring them to a standard size."""
    logits: list[float]
    chances: list[float]
    work: int


def is_of_position(found: int) -> bool:
    return VALUE < found >> 3 * TERM_BITS < OFFER


@inline
def row_of(network: Network, found: int) -> int:
    table = network.table
    at = shifted_right(wrapped((found ^ found >> 31) * _SPREAD), 40) & len(table) - 1
    while (row := table[at]) != NOTHING:
        if network.features[row] == found:
            return row
        at = at + 1 & len(table) - 1
    return _new_row(network, found, at) if network.count < len(network.features) else NOTHING


def _new_row(network: Network, found: int, at: int) -> int:
    """Its weights depend on the feature alone, so that learners who meet it apart start alike."""
    row, random = network.count, RandomBits(found)
    network.table[at], network.features[row], network.count = row, found, row + 1
    if is_of_position(found):
        for unit in range(WIDTH):
            network.weights[row * WIDTH + unit] = (2 * random.fraction() - 1) * _FIRST_WEIGHT
    return row


def value_row(network: Network) -> int:
    return row_of(network, feature(VALUE, 0, 0, 0))


def judged(world: World, glossary: Glossary, network: Network, sharpness: float, random: RandomBits) -> Judgement:
    """`sharpness` multiplies the logits."""
    sight, weights, hidden = seen(world, glossary, random), network.weights, [0.0] * WIDTH
    position, moves, amounts = sight.position, sight.moves, sight.amounts
    for at in range(len(position)):
        position[at] = row = row_of(network, position[at])
        if row != NOTHING:
            add_row(hidden, 0, weights, row, amounts[at], WIDTH)
    scale = _activate(hidden)
    logits, start = [0.0] * len(sight.ends), 0
    for index, end in enumerate(sight.ends):
        total = 0.0
        for at in range(start, end):
            moves[at] = row = row_of(network, moves[at])
            if row != NOTHING:
                total += dot_rows(hidden, 0, weights, row, WIDTH)
        logits[index], start = total * sharpness, end
    return Judgement(position, amounts, moves, sight.ends, hidden, scale, logits, _softmax(logits), sight.work)


def _activate(hidden: list[float]) -> float:
    """Normalising the sums lets one rate of learning suit games with few features and with many."""
    hidden[0] = 0.0
    scale = 1 / sqrt(1 + dot_rows(hidden, 0, hidden, 0, WIDTH) / WIDTH)
    for unit in range(WIDTH):
        hidden[unit] = max(hidden[unit], hidden[unit] * LEAK) * scale
    hidden[0] = 1.0
    return scale


def _softmax(logits: list[float]) -> list[float]:
    best, total = max(logits), 0.0
    chances = [0.0] * len(logits)
    for index, logit in enumerate(logits):
        chances[index] = exp(logit - best)
        total += chances[index]
    for index in range(len(chances)):
        chances[index] /= total
    return chances


def drawn(chances: list[float], random: RandomBits) -> int:
    left = random.fraction()
    for index, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return index
    return len(chances) - 1


def choose_by_policy(world: World, settings: BotSettings, random: RandomBits) -> int:
    policy = settings.policy
    assert policy is not None
    return drawn(judged(world, policy.glossary, policy.network, float(settings.size), random).chances, random)
