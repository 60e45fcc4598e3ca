"""Walks a game's whole tree through the public API, in exact fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from boardrules import CHANCE


class Node(NamedTuple):
    player: int | None
    line: tuple[str, ...]
    """The moves and draws that lead here."""
    information: tuple[str, ...] = ()
    """All that the deciding seat has seen."""
    branches: tuple["Branch", ...] = ()
    payoffs: tuple[int, ...] = ()


class Branch(NamedTuple):
    move: str
    odds: Fraction
    """Under uniform play."""
    node: Node


def after(state, move):
    child = state.copy()
    child.play(move)
    return child


def uniform_odds(state):
    if state.player == CHANCE:
        odds = [(move, Fraction(chance).limit_denominator(1000)) for move, chance in state.chance_outcomes()]
        assert sum(chance for _, chance in odds) == 1
        return odds
    moves = state.legal_moves()
    return [(move, Fraction(1, len(moves))) for move in moves]


def grow(state, line=()):
    if state.is_over:
        return Node(None, line, payoffs=state.result.scores)
    information = () if state.player == CHANCE else tuple(map(str, state.log(state.player)))
    branches = tuple(
        Branch(str(move), odds, grow(after(state, move), (*line, str(move)))) for move, odds in uniform_odds(state)
    )
    return Node(state.player, line, information, branches)


def nodes(root):
    yield root
    for branch in root.branches:
        yield from nodes(branch.node)


def information_states(root, seat):
    return {node.information for node in nodes(root) if node.player == seat}


def uniform(node):
    return [branch.odds for branch in node.branches]


def mean_payoff(node, seat, policy=uniform):
    if node.player is None:
        return node.payoffs[seat]
    odds = uniform(node) if node.player == CHANCE else policy(node)
    return sum(
        chance * mean_payoff(branch.node, seat, policy) for chance, branch in zip(odds, node.branches, strict=True)
    )


def best_response(root, seat, policy=uniform):
    """The most that a seat can expect while the other follows a policy, knowing only what its log tells it."""

    def value(reached):
        total, alike = 0, defaultdict(list)
        while reached:
            node, reach = reached.pop()
            if node.player is None:
                total += reach * node.payoffs[seat]
            elif node.player == seat:
                alike[node.information].append((node, reach))
            else:
                odds = uniform(node) if node.player == CHANCE else policy(node)
                reached += [(branch.node, reach * chance) for chance, branch in zip(odds, node.branches, strict=True)]
        for group in alike.values():
            (moves,) = {tuple(branch.move for branch in node.branches) for node, _ in group}
            total += max(value([(node.branches[at].node, reach) for node, reach in group]) for at in range(len(moves)))
        return total

    return value([(root, Fraction(1))])


def nash_conv(root, policy=uniform):
    """What the seats would gain, in all, by each leaving the policy alone."""
    return sum(best_response(root, seat, policy) - mean_payoff(root, seat, policy) for seat in (0, 1))


def endings(state):
    """How many games end with each pair of payoffs, and seat 0's mean under uniform play. It keeps no tree."""
    if state.is_over:
        scores = state.result.scores
        return Counter([scores]), scores[0]
    counts, mean = Counter(), 0
    for move, odds in uniform_odds(state):
        below, payoff = endings(after(state, move))
        counts.update(below)
        mean += odds * payoff
    return counts, mean


def sequences(state, depth):
    """How many move sequences there are of each length, and how many of each length end the game."""
    played, ended = [0] * depth, [0] * depth

    def walk(state, length):
        for move in state.legal_moves():
            child = after(state, move)
            played[length] += 1
            if child.is_over:
                ended[length] += 1
            elif length + 1 < depth:
                walk(child, length + 1)

    walk(state, 0)
    return played, ended
