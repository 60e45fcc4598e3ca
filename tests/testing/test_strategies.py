from itertools import count

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import FailedHealthCheck

import boardrules
from boardrules.testing import LawBroken, cards, playthroughs, scenarios, states, unhurried, with_cards
from tests.engine.sandbox import sandbox
from tests.rule_sets import load


def run(strategy, test, examples=25):
    seed(1)(settings(unhurried, database=None, max_examples=examples)(given(strategy)(test)))()


def drawn(strategy, examples=25):
    found = []
    run(strategy, lambda example: found.append(example), examples)
    return found


def test_playthroughs_are_whole_games_at_every_player_count():
    found = drawn(playthroughs(sandbox()))
    assert {(one.end.players, len(one.moves), one.end.is_over) for one in found} == {(2, 6, True), (3, 9, True)}
    assert len({one.moves for one in found}) > 10
    for before, move, after in found[-1].steps():
        again = before.copy()
        again.play(move)
        assert again.view(0) == after.view(0)


def test_a_fault_on_the_way_is_a_broken_law():
    with pytest.raises(LawBroken, match=r"(?s)invariant `poor`.*state.play\('dig'\)"):
        drawn(playthroughs(sandbox("invariants: {poor: hand is empty}"), players=2))


def test_states_meet_a_condition_for_the_seat_that_decides():
    found = drawn(states(sandbox(), "count of hand = 2"))
    assert {len(state.evaluate("hand", seat=state.player)) for state in found} == {2}
    assert {state.player for state in found} == {0, 1, 2}


def test_states_meet_a_function():
    found = drawn(states(sandbox(), lambda state: state.player == 2, players=3))
    assert {(state.player, state.evaluate("round", seat=0)) for state in found} == {(2, 1), (2, 2), (2, 3)}


def test_states_hold_named_cards_by_legal_play_and_leave_the_future_open():
    game = load("oasis")
    surface, subterrain = (
        next(one.name for one in game.pieces if one.fields.get("layer") == layer and one.copies == 1)
        for layer in ("surface", "subterrain")
    )
    for state in drawn(states(game, holding={"hand": [surface], "biome": subterrain}, players=2), examples=3):
        assert surface in state.evaluate("hand", seat=state.player)
        assert subterrain in state.evaluate("biome", seat=state.player)
        assert not any(event.name == "run" for event in state.trace())
        assert state._executor.position.forced == ()


def test_a_card_that_is_named_twice_is_held_twice():
    for state in drawn(states(sandbox(), holding={"hand": ["Two", "two"]}), examples=5):
        assert state.evaluate("hand", seat=state.player) == ["Two", "Two"]


def test_a_state_that_play_cannot_reach_is_never_made_up():
    with pytest.raises(FailedHealthCheck, match="no state in 200 plays met"):
        drawn(states(sandbox("phases: {round: {turns: players, actions: wait}}"), holding={"hand": "King"}), 1)


def test_settings_suppress_the_health_check_for_a_rare_state():
    game, decisions, found = sandbox("phases: {round: {turns: players, actions: wait}}"), count(), []

    @settings(max_examples=1, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(states(game, lambda state: next(decisions) > 250 * state.players, players=2))
    def collect(state):
        found.append(state)

    collect()
    assert found


@pytest.mark.slow
def test_a_failure_shrinks_to_an_early_state_and_prints_how_to_get_there():
    def nobody_has_played(state):
        assert state.evaluate("count of table of players", seat=0) == 0

    with pytest.raises(AssertionError) as raised:
        run(states(sandbox()), nobody_has_played, examples=100)
    text = "\n".join(raised.value.__notes__).partition("As a scenario:")[2].partition("\nF")[0]
    (scenario,) = scenarios.parse(text + "\n  expect: count of table of players = 1")
    assert scenarios.run(scenario, sandbox()) is None


def test_cards_shrink_to_the_simplest_that_fails():
    def never_gains(card):
        assert "gain" not in card["text"]

    with pytest.raises(AssertionError) as raised:
        run(cards(sandbox(), standard=False), never_gains)
    assert r"'played:\n  gain 1'" in "\n".join(raised.value.__notes__)


def test_the_game_can_be_drawn_too():
    boxed = cards(sandbox()).map(lambda card: with_cards(sandbox(), card | {"starts in": "box"}, type="card"))
    assert {one.end.game.pieces[-1].name for one in drawn(playthroughs(boxed), examples=3)} == {"Generated"}
    assert len(drawn(states(st.just(sandbox())), examples=3)) == 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: states("oasis"), "a game from `boardrules.load` is needed here, not 'oasis'"),
        (lambda: playthroughs(sandbox(), players=5), "Sandbox cannot be played by 5"),
        (lambda: states(sandbox(), holding=["King"]), "`holding` maps places to pieces"),
        (lambda: states(sandbox(), holding={"hand": "Knig"}), "no piece is named `Knig`: did you mean `King`?"),
        (lambda: states(sandbox(), holding={"hnad": "King"}), "did you mean `hand`"),
        (lambda: states(sandbox(), "scoer > 1"), "did you mean `score`"),
    ],
)
def test_mistakes_are_told_at_once(make, message):
    with pytest.raises(boardrules.Error, match=message):
        make()
