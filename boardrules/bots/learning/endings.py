"""Tells when rewards are rare: when most games end in the very same way, as in a draw or a loss with no score."""

from math import sqrt

from attrs import define

_MEMORY = 100
"""Over about how many games the usual ending is found."""
_FEWEST_GAMES = 16
_MOST_VOTES = 16
"""A limit lets another ending become the usual one soon, as play improves."""
_SURPRISES_REMEMBERED = 16
_RARE_ABOVE, _COMMON_BELOW = 0.8, 0.5
"""Rewards count as rare once the usual ending has more than the first share of games, until it falls to the second."""


@define(eq=False)
class Endings:
    """An ending is given as a hash."""

    usual_rewards: list[float]
    """For each player."""
    usual: int = 0
    votes: int = 0
    share: float = 0.0
    """Of recent games, those that had the usual ending."""
    games: int = 0
    is_reward_rare: bool = False
    surprise_square: float = 0.0
    surprises: int = 0


def count_ending(endings: Endings, ending: int, rewards: list[float]) -> None:
    """The usual ending is found by Boyer and Moore's majority vote."""
    endings.games += 1
    is_usual = ending == endings.usual
    endings.share += (float(is_usual) - endings.share) / min(endings.games, _MEMORY)
    if is_usual or endings.votes == 0:
        endings.usual, endings.votes = ending, min(endings.votes + 1, _MOST_VOTES)
        for seat, reward in enumerate(rewards):
            endings.usual_rewards[seat] = reward
    else:
        endings.votes -= 1
    if endings.games >= _FEWEST_GAMES:
        endings.is_reward_rare = endings.share > (_COMMON_BELOW if endings.is_reward_rare else _RARE_ABOVE)


def surprises_in(endings: Endings, rewards: list[float]) -> list[float]:
    """How much better than usual an unusual ending is for each player, brought to a standard size."""
    gains = [reward - usual for reward, usual in zip(rewards, endings.usual_rewards, strict=True)]
    endings.surprises += 1
    change = max([gain * gain for gain in gains]) - endings.surprise_square
    endings.surprise_square += change / min(endings.surprises, _SURPRISES_REMEMBERED)
    return [gain / sqrt(endings.surprise_square + 1e-4) for gain in gains]
