"""Any game as a `pyspiel.Game`."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from boardrules.adapters.action_ids import reachable
from boardrules.adapters.episodes import NUMBERS, Encoding, Episode, encode
from boardrules.adapters.extra import needing_extra
from boardrules.engine.core import code as c
from boardrules.engine.core.model import BOX
from boardrules.engine.core.program import Program
from boardrules.engine.state.position import CHANCE
from boardrules.errors import UsageError, quoted
from boardrules.game import Game
from boardrules.moves import Move
from boardrules.state import State

with needing_extra("OpenSpiel"):
    import numpy as np
    import pyspiel

__all__ = ["SpielGame", "SpielState", "make"]

_LONGEST = (1 << 31) - 1
_GAMES: dict[str, "SpielGame"] = {}


def make(game: Game, players: int, *, numbers: range = NUMBERS) -> "SpielGame":
    """A game for OpenSpiel: sequential, with explicit chance and a payoff at the end.

    Args:
        game: A loaded game.
        players: One of its `player_counts`. Automatic players are not counted.
        numbers: What a chosen number may be, where its rule sets no bound.

    >>> state = make(boardrules.load("examples/kuhn-poker"), 2).new_initial_state()
    >>> state.is_chance_node(), len(state.chance_outcomes())
    (True, 3)
    """
    encoding = encode(game, players, numbers)
    rules = "_".join([*re.findall("[a-z0-9]+", game.name.lower()), "id", encoding.key])
    if rules not in _GAMES:
        _GAMES[rules] = SpielGame(encoding, rules)
    return _GAMES[rules]


def _steps(program: Program) -> list[c.Instruction]:
    return [step for index in reachable(program) for step in program.routines[index].code]


def _has_secrets(program: Program) -> bool:
    model, asks = program.model, [step for step in _steps(program) if isinstance(step, c.Ask)]
    return (
        any(zone.seen_by != "everyone" for zone in model.zones[BOX + 1 :])
        or any(store.seen_by != "everyone" for store in model.stores)
        or any(program.routines[index].secret for index in reachable(program))
        or any(ask.mode is c.Asking.SEAL or any(offer.secret for offer in ask.offers) for ask in asks)
    )


def _operation(expr: c.Expr) -> str:
    return expr.name if isinstance(expr, c.Op) else ""


def _keeps_order(program: Program) -> bool:
    """Whether no zone is ever shuffled. The standard refill phrase counts only if some zone has a source."""
    zones = program.model.zones[BOX + 1 :]
    return all(zone.refill_from is None and (zone.slotted or zone.kind == "pile") for zone in zones) and not any(
        isinstance(step, c.Apply)
        and step.name in ("shuffle", "pour", "rotate")
        and _operation(step.args[0]) != "source"
        for step in _steps(program)
    )


def _has_chance(program: Program) -> bool:
    """Whether play can reach a random draw.

    Picking a piece is one only if the piece is hidden, and taking the top one only if its zone has no order.
    """
    idle = {"lookalikes": not _has_secrets(program), "loose": _keeps_order(program)}
    return any(isinstance(step, c.Draw) and not idle.get(_operation(step.among)) for step in _steps(program))


def _game_type(name: str, players: int, chance: bool, secrets: bool, zero_sum: bool, identical: bool = False) -> Any:
    kind = pyspiel.GameType
    general = kind.Utility.IDENTICAL if identical else kind.Utility.GENERAL_SUM
    return kind(
        short_name="boardrules",
        long_name=name,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if chance else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.IMPERFECT_INFORMATION if secrets else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if zero_sum else general,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players,
        min_num_players=players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"rules": ""},
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A game at one player count. Make one with `make`."""

    def __init__(self, encoding: Encoding, rules: str) -> None:
        program, payoffs, chance = encoding.program, encoding.payoffs, _has_chance(encoding.program)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.numbering.moves.size,
            max_chance_outcomes=encoding.numbering.outcomes.size if chance else 0,
            num_players=encoding.players,
            min_utility=payoffs.least,
            max_utility=payoffs.most,
            utility_sum=0.0 if payoffs.zero_sum else None,
            max_game_length=min(program.model.moves_per_game, _LONGEST),
        )
        kind = _game_type(
            encoding.game.name, encoding.players, chance, _has_secrets(program), payoffs.zero_sum, payoffs.identical
        )
        super().__init__(kind, info, {"rules": rules})
        self._encoding = encoding
        self._start = encoding.start(manual_chance=True)

    def __reduce__(self) -> tuple[Callable[..., "SpielGame"], tuple[Encoding]]:
        return _remade, (self._encoding,)

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each entry of an observation tensor holds."""
        return self._encoding.features.names

    def action_to_string(self, player: int, action: int) -> str:
        """What an id stands for, whatever the state."""
        numbering = self._encoding.numbering
        return (numbering.outcomes if player == pyspiel.PlayerId.CHANCE else numbering.moves).name(action)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._start)

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, object] | None = None
    ) -> "_Observer | None":
        """An observer of what is public and one player's secrets. For any other type it is `None`."""
        # Given no type, OpenSpiel passes the parameters in its place.
        if isinstance(iig_obs_type, Mapping):
            iig_obs_type, params = None, iig_obs_type
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not wanted.public_info or wanted.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        if params:
            raise UsageError(f"an observer takes no parameters, and was given {quoted(params)}")
        return _Observer(len(self.feature_names), wanted.perfect_recall)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A state of a `SpielGame`."""

    def __init__(self, game: SpielGame, episode: Episode) -> None:
        super().__init__(game)
        # OpenSpiel clones a state by deep-copying each attribute, so there is one, which never changes in place.
        self._episode = episode

    def __reduce__(self) -> tuple[Callable[..., "SpielState"], tuple[SpielGame, str]]:
        return _deserialized, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        return f"{self._episode.state!r}{self._episode.path}"

    def to_boardrules(self) -> State:
        """A copy of the state underneath, to view, trace or save."""
        return self._episode.state.copy()

    def moves(self) -> dict[int, Move]:
        """The move for each legal id."""
        return self._episode.moves()

    def current_player(self) -> int:
        player = self._episode.player
        if player is None or player == CHANCE:
            return int(pyspiel.PlayerId.TERMINAL if player is None else pyspiel.PlayerId.CHANCE)
        return player

    def is_terminal(self) -> bool:
        return self._episode.player is None

    def returns(self) -> list[float]:
        return self._episode.payoffs[:]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._episode.chances()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one. Its `history()` is empty, as the real one has secrets."""
        return SpielState(self.get_game(), self._episode.resampled(player, int(sampler() * (1 << 53))))

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.ids()

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.encoding.cached_after(self._episode, action)

    def _action_to_string(self, player: int, action: int) -> str:
        move = self._episode.move(action) if player == self.current_player() else None
        return move.text if move else str(self.get_game().action_to_string(player, action))


def _episode(state: SpielState) -> Episode:
    return state._episode  # noqa: SLF001  OpenSpiel hands observers the state, which is public.


class _Observer:
    def __init__(self, size: int, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            features = _episode(state).observation(player)
            self.tensor.fill(0)
            self.tensor[list(features)] = list(features.values())

    def string_from(self, state: SpielState, player: int) -> str:
        return _episode(state).information_state(player) if self._perfect_recall else _episode(state).view(player)


def _remade(encoding: Encoding) -> SpielGame:
    return make(encoding.game, encoding.players, numbers=encoding.numbers)


def _deserialized(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Loader:
    """Finds a game by its string. It is a class because OpenSpiel crashes at exit if it is left to free a function."""

    def __new__(cls, params: Mapping[str, str]) -> Any:
        if params["rules"] not in _GAMES:
            raise UsageError(f"no game `{params['rules']}` has been made in this process: call `make` first")
        return _GAMES[params["rules"]]


pyspiel.register_game(_game_type("Any boardrules game", 1, chance=True, secrets=True, zero_sum=False), _Loader)
