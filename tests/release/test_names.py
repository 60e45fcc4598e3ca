"""Every released name still imports, and takes the calls that it took."""

import inspect

import pytest

import boardrules
from tests.release.recordings import load_copy, read
from tests.release.surface import OBJECT, REQUIRED, members, parameters, resolve

NAMES = read("names.json")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def assert_takes_the_same_calls(recorded, function):
    today = parameters(function)
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(today)}
    for place, (name, kind, default) in enumerate(recorded):
        assert name in by_name, f"{function} lost `{name}`"
        new_place, new_kind, new_default = by_name.pop(name)
        assert new_kind in (kind, "POSITIONAL_OR_KEYWORD"), f"`{name}` of {function} is passed differently"
        assert kind not in POSITIONAL or new_place == place, f"`{name}` of {function} has moved"
        is_kept = default in (REQUIRED, new_default) or (default == OBJECT and new_default != REQUIRED)
        assert is_kept, f"the default of `{name}` of {function} was {default}, and is {new_default}"
    needed = [name for name, (_, kind, default) in by_name.items() if default == REQUIRED and "VAR" not in kind]
    assert needed == [], f"{function} has new parameters with no default"


@pytest.mark.parametrize("path", NAMES)
def test_a_released_name_keeps_its_members_and_parameters(path):
    recorded, today = NAMES[path], resolve(path)
    if "parameters" in recorded:
        assert_takes_the_same_calls(recorded["parameters"], today)
    for base in recorded.get("bases", ()):
        assert issubclass(today, resolve(base))
    for name in recorded.get("attributes", ()):
        assert name in members(today)
        assert not inspect.isfunction(getattr(today, name, None)), f"`{name}` has become a method"
    for name, listed in recorded.get("methods", {}).items():
        assert_takes_the_same_calls(listed, getattr(today, name))
    if "same as" in recorded:
        assert today is resolve(recorded["same as"])
    if "value" in recorded:
        assert today == recorded["value"]


@pytest.mark.parametrize("module", [boardrules, boardrules.effects], ids=lambda module: module.__name__)
def test_a_star_import_gives_every_released_name(module):
    released = {path.rpartition(".")[2] for path in NAMES if path.rpartition(".")[0] == module.__name__}
    assert released
    assert released - set(module.__all__) == set()


def test_an_openspiel_game_keeps_its_calls():
    game = resolve("boardrules.adapters.openspiel.make")(load_copy("kuhn-poker"), players=2)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert {id: str(move) for id, move in state.moves().items()} == {
        id: game.action_to_string(0, id) for id in state.legal_actions()
    }
    assert state.to_boardrules().player == 0
    assert len(state.observation_tensor(0)) == len(game.feature_names)
    guess = state.resample_from_infostate(0, lambda: 0.5)
    assert guess.information_state_string(0) == state.information_state_string(0)
    assert guess.observation_string(0) == state.observation_string(0)


def test_a_pettingzoo_environment_keeps_its_calls():
    game = load_copy("kuhn-poker")
    env = resolve("boardrules.adapters.pettingzoo.make")(game, players=2, render_mode="ansi")
    env.reset(seed=7)
    seen = env.last()[0]
    assert env.to_boardrules().view(0) == game.start(2, seed=7).view(0)
    assert {env.action_name(id) for id in env.moves() if seen["action_mask"][id]} == {"pass", "bet"}
    assert len(seen["observation"]) == len(env.feature_names)
    assert str(env.to_boardrules().log(0)[-1]) in env.render()
