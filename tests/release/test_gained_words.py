"""What the bundled games have gained since the first release takes no name from an expansion, and breaks none."""

import pytest

import boardrules


def oasis_with(**keys):
    return boardrules.load("oasis", expansions=[{"name": "Mine", **keys}])


def test_an_expansion_has_a_counter_with_a_name_that_the_game_has_gained():
    game = oasis_with(counters={"held trophy/trophies": {"of": "player"}})
    state = game.start(2, seed=1, at="taking turns")
    state.run("add 7 to held trophies, then win the flora trophy", seat=0)
    assert state.evaluate("[held trophies, score]", seat=0) == [7, 5]


def test_a_gained_name_does_not_take_the_words_of_a_phrase():
    game = oasis_with(values={"held <n>": "n + 1", "trophies won": 2, "prize": "held trophies won"})
    assert game.start(2, seed=1).evaluate("prize", seat=0) == 3


def test_an_expansion_changes_what_gained_words_and_wording_are_about():
    game = oasis_with(
        change={"phrases": {"token of your choice": "token flora", "cycle out a card": "draw 1"}},
        appearance={"flora imprints": {"value": "flora tokens"}},
    )
    state = game.start(2, seed=1, at="taking turns")
    state.run("token of your choice\nGain two points.", seat=0)
    assert state.evaluate("[flora tokens, score]", seat=0) == [1, 2]


def test_an_expansions_names_and_words_come_before_the_games_words():
    game = oasis_with(
        counters={"point(s)": {"of": "player"}, "VP": {"of": "player"}, "glory": {"of": "player"}},
        phrases={"cycle <card>": "remove card", "honour": "add 1 to points, add 1 to VP, add 1 to glory"},
        words={"nouns": {"victory point(s)": "glory"}},
    )
    readings = {
        "Gain two points.": "add 2 to points",
        "Gain two VP.": "add 2 to VP",
        "Gain two victory points.": "add 2 to glory",
        "Cycle a card from your hand.": "choose card from hand: cycle card",
    }
    assert {text: game.parse(text) for text in readings} == {text: game.parse(it) for text, it in readings.items()}


def test_an_expansion_that_needs_an_optional_file_keeps_it_and_is_told_only_its_own_mistakes():
    assert oasis_with(values={"laurels": "held trophies"}).start(2, seed=1).evaluate("laurels", seat=0) == 0
    with pytest.raises(boardrules.LoadError) as caught:
        oasis_with(counters={"held trophy": {"of": "player"}}, values={"laurels": "nonsense"})
    assert [found.message for found in caught.value.diagnostics if "nonsense" not in found.message] == []
