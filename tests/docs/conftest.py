import pytest

from tests.docs.cookbook import Sitting, game_of
from tests.engine.kernel.agreement import shadow_interpreter
from tests.tiny import EXECUTORS


@pytest.fixture(autouse=True)
def with_shared_games(shared_games):
    """Most examples load one of a few games."""


@pytest.fixture(params=["compiled", pytest.param("kernel", marks=pytest.mark.slow)])
def start(request, monkeypatch):
    """Starts the test's recipe, after rule text and with cards in place: `hand` is seat 0's, and `hand1` seat 1's."""
    game = game_of(request.node.originalname.removeprefix("test_"))
    if request.param == "kernel":
        game = EXECUTORS["interpreted"](game)
        shadow_interpreter(monkeypatch)

    def arranged(given=None, *, players=3, seed=1, manual_chance=False, **places):
        lines = [given] if given else []
        for place, names in places.items():
            zone = place.rstrip("0123")
            lines += [f"as seat {place[len(zone) :] or 0}: fetch {name} to {zone}" for name in names.split(", ")]
        return Sitting(game.start(players, seed=seed, manual_chance=manual_chance, given="\n".join(lines) or None))

    return arranged
