"""The games that the adapters are tried on, and ways to play them."""

import random

import pytest

from tests.rule_sets import ROOT, load, slow

FOLDERS = {
    file.parent.name: file.parent
    for top in ("games", "examples")
    for name in ("game.yaml", "expansion.yaml")
    for file in sorted((ROOT / top).rglob(name))
}


def loaded(name):
    return load(FOLDERS[name])


def fewest(name):
    """The smallest table at which there is an opponent."""
    counts = loaded(name).player_counts
    return next((count for count in counts if count > 1), counts[0])


every_game = pytest.mark.parametrize("name", FOLDERS)
_LONG = ("survivalist", "hot-spring", "night-tide", "gin-rummy")
most_games = pytest.mark.parametrize("name", [slow(name) if name in _LONG else name for name in FOLDERS])
"""Every game, but a quick run has only two of the long ones: Oasis and Grizzly End."""


def step(state, dice):
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(dice.choices(outcomes, odds)[0])
    else:
        state.apply_action(dice.choice(state.legal_actions()))


def decisions(game, seed):
    """One random game, as its state at each decision."""
    state, dice = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        if not state.is_chance_node():
            yield state
        step(state, dice)


def ids(state):
    return {move.text: id for id, move in state.moves().items()}


def after(state, *texts):
    state = state.clone()
    for text in texts:
        state.apply_action(ids(state)[text])
    return state


def names(state):
    """Each legal move, with what its id stands for."""
    game, player = state.get_game(), state.current_player()
    return {text: game.action_to_string(player, id) for text, id in ids(state).items()}


def features(state, seat):
    values = zip(state.get_game().feature_names, state.observation_tensor(seat), strict=True)
    return {name: value for name, value in values if value}
