"""Any game as a PettingZoo environment in which agents take turns."""

import random
from typing import Any, SupportsIndex

from boardrules.adapters.episodes import NUMBERS, Encoding, Episode, encode
from boardrules.adapters.extra import needing_extra
from boardrules.errors import IllegalMove, UsageError, printable, quoted
from boardrules.game import Game
from boardrules.moves import Move
from boardrules.play.checkpoints import whole_number
from boardrules.state import State

with needing_extra("PettingZoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

__all__ = ["Environment", "make"]


def make(game: Game, players: int, *, numbers: range = NUMBERS, render_mode: str | None = None) -> "Environment":
    """An AEC environment with the agents `player_0`, `player_1` and so on, and a reward at the end.

    Args:
        game: A loaded game.
        players: One of its `player_counts`. Automatic players are not counted.
        numbers: What a chosen number may be, where its rule sets no bound.
        render_mode: With `ansi`, `render` returns the log of the agent who is to act.

    >>> env = make(boardrules.load("examples/kuhn-poker"), 2)
    >>> env.reset(seed=1)
    >>> env.agent_selection, sorted(map(str, env.moves().values()))
    ('player_0', ['bet', 'pass'])
    """
    if render_mode not in (None, "ansi"):
        raise UsageError(f"`render_mode` is `ansi` or None, not {render_mode!r}")
    return Environment(encode(game, players, numbers), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """A game at one player count. Make one with `make`, and `reset` it before use."""

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        super().__init__()
        self._encoding = encoding
        self._seeds = random.Random()
        self._current: Episode | None = None
        self.metadata = {"name": encoding.game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        size, (low, high) = encoding.numbering.moves.size, np.array(encoding.features.bounds, np.float32).T
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(size) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(observation=spaces.Box(low, high), action_mask=spaces.Box(0, 1, (size,), np.int8))
            for agent in self.possible_agents
        }

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise UsageError("no game has started: call `reset` first")
        return self._current

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise UsageError(f"there is no agent {agent!r}: the agents are {quoted(self.possible_agents)}")
        return self.possible_agents.index(agent)

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each entry of an observation holds."""
        return self._encoding.features.names

    def action_name(self, action: SupportsIndex) -> str:
        """What an id stands for, whatever the state."""
        return self._encoding.numbering.moves.name(whole_number(action, "action"))

    def moves(self) -> dict[int, Move]:
        """The move for each legal id."""
        return self._episode.moves()

    def to_boardrules(self) -> State:
        """A copy of the state underneath, to view, trace or save."""
        return self._episode.state.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game that `Game.start` gives for this seed. The seed also decides those of later resets."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            self._seeds.seed(whole_number(seed, "seed"))
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(self._encoding.start(seed))

    def step(self, action: SupportsIndex | None) -> None:
        """Raises `IllegalMove`, and changes nothing, if the action is masked."""
        episode = self._episode
        if not self.agents:
            raise IllegalMove("the game is over: call `reset`")
        if episode.player is None:
            self._was_dead_step(action)
        elif action is None:
            raise IllegalMove(f"{self.agent_selection} has to act: `None` is only for after the end")
        else:
            self._arrive(episode.after(action))

    def _arrive(self, episode: Episode) -> None:
        self.rewards = dict(zip(self.agents, episode.payoffs, strict=True))
        self._current = episode
        self.terminations = dict.fromkeys(self.agents, episode.state.is_over)
        self.truncations = dict.fromkeys(self.agents, episode.is_cut_short)
        self.agent_selection: str = self.agents[episode.player or 0]
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The mask is all zeros for an agent who is not to act."""
        episode, seat = self._episode, self._seat(agent)
        features = episode.observation(seat)
        observation = np.zeros(len(self.feature_names), np.float32)
        observation[list(features)] = list(features.values())
        mask = np.zeros(self._encoding.numbering.moves.size, np.int8)
        if episode.player == seat:
            mask[episode.ids()] = 1
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        return "\n".join(printable(event.text) for event in self._episode.state.log(self._seat(self.agent_selection)))

    def close(self) -> None:
        """There is nothing to release."""
