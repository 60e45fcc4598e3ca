"""A save from before a correction says so if its last turn meets the corrected rule."""

import json
import warnings

import pytest

from boardrules import SaveWarning, restore
from tests.tiny import play, tiny

GAME = """
    name: Old
    players: 3
    piece types: {{card: {{starts in: box, active in: table}}}}
    pieces: {{card: [{{name: Ant, copies: 2}}, {{name: Bell, text: "after anyone's ring: add 1 to score"}}]}}
    zones: {{table: {{kind: area, of: player}}, heap: area, deck: deck}}
    counters: {{score: {{of: player}}}}
    phrases: {{gain <n>: add n to score, ring: do nothing}}
    rules:
      wall: "instead of gain <n>: gain n - 3"
      goal: "whenever score >= 9: win"
    actions: {{go: {text}, wait: do nothing}}
    phases:
      setup: "fetch [Ant, Ant] to heap, then fetch Bell to table of seat 2"
      round: {{repeat: 2, turns: players, actions: [go, wait], take: any number}}
"""


def warnings_of(text, old=True):
    state = play(tiny(GAME.format(text=json.dumps(text))).start(3, seed=1), "done", "go")
    save = json.loads(state.save())
    if old:
        del save["corrections"]
    with warnings.catch_warnings(record=True, action="always", category=SaveWarning) as caught:
        assert restore(json.dumps(save)).view(0) == state.view(0)
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("gain 1", "lowers past zero"),
        ("move heap to heap", "where the piece already lies"),
        ("eliminate seat 2, then ring", "an eliminated player"),
        ("let card be first of heap\nat end of game: remove card\nshuffle heap into deck", "loses track"),
        ("let card be first of heap\nshuffle heap into deck\nat end of game: remove card", "loses track"),
        ("as each player: add 9 to score", "several players meet at once"),
        ("declare nobody the winner", "nobody wins"),
    ],
)
def test_a_corrected_result_in_the_last_turn_is_warned_of(text, named):
    (warning,) = warnings_of(text)
    assert named in warning
    assert warnings_of(text, old=False) == []


@pytest.mark.parametrize(
    "text",
    [
        "gain 3",
        "move heap to table",
        "ring",
        "add 9 to score",
        "let card be first of heap\nat end of game: remove card",
    ],
)
def test_a_last_turn_that_meets_none_is_not(text):
    assert warnings_of(text) == []


def test_a_turn_that_now_ends_with_an_elimination_is_warned_of():
    save = json.loads(play(tiny(GAME.format(text="eliminate you")).start(3), "done").save())
    del save["corrections"]
    with pytest.warns(SaveWarning, match="an eliminated player"):
        assert restore(json.dumps(save | {"inputs": ["go"]})).player == 2
