"""What training gives: weights for features that go by name, and what they were learnt from."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from attrs import field, frozen

from boardrules.bots.learning.naming import glossary_for
from boardrules.bots.learning.network import row_of
from boardrules.bots.learning.policy import WIDTH, Network, Policy
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING
from boardrules.engine.state.layout import Layout


def empty_network(rows: int) -> Network:
    """One with room for so many rows."""
    return Network([0] * rows, [0.0] * (rows * WIDTH), [NOTHING] * (2 << rows.bit_length()), 0)


@frozen(eq=False, slots=False)
class Learnt:
    game: str
    rules: str
    """A digest of the rules."""
    players: int
    seed: int
    games: int
    names: Sequence[str] = field(repr=False)
    """What the terms of the features stand for, from `FIRST_NAME` on."""
    features: Sequence[int] = field(repr=False)
    weights: list[float] = field(repr=False)

    @cached_property
    def network(self) -> Network:
        network = empty_network(len(self.features))
        for feature in self.features:
            row_of(network, feature)
        network.weights = self.weights
        return network


@lru_cache(maxsize=8)
def policy_for(learnt: Learnt, program: Program, layout: Layout) -> Policy:
    """What has been learnt, as it applies to any version of the game."""
    return Policy(glossary_for(program, layout, learnt.names), learnt.network)
