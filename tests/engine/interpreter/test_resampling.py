import pickle
from collections import Counter

import pytest

from boardrules import IllegalMove, SaveError
from tests.api.voyage import voyage_states
from tests.engine.sandbox import begin, future, known_to, outlook, run, sandbox, told, value
from tests.tiny import play, texts

HIDDEN = """
    zones: {vault: {kind: row, size: 2, seen by: nobody}, sack: bag}
    piece types: {tile: {fields: {age: suit}, back: age, starts in: sack}}
    pieces:
      tile: [{name: Hut, age: red}, {name: Barn, age: red}, {name: Dome, age: blue}]
      card: [{name: Spy, text: "after anyone's dig while in hand: gain 1"}]
    counters: {stash: {of: player, seen by: owner, max: 9}}
    variables:
      plan: {type: suit, of: player, seen by: owner}
    dice: {d6: 1 to 6}
    actions:
      "vow <x: number>": {choose: {x: 1 to 9}, secret: yes, do: "as seat 0: may mark 1\\nset stash to x"}
    phases:
      round: {repeat: 2, turns: players, actions: [wait, dig, play, vow]}
"""


def dealt(*cards, text="do nothing"):
    """Seat 1 has drawn these unseen, and then run some text."""
    state = begin(sandbox(HIDDEN))
    state.force("deck", cards)
    return run(state, f"draw {len(cards)}", text, seat=1)


def worlds(state, question, count=40):
    return [value(state.resample(0, seed), question, seat=1) for seed in range(count)]


def assert_same_worlds(one, other):
    assert known_to(one, 0) == known_to(other, 0)
    for seed in range(8):
        assert future(one.resample(0, seed)) == future(other.resample(0, seed))


@pytest.mark.parametrize(("seed", "manual_chance"), [(1, False), (3, True)])
def test_a_seat_cannot_tell_a_resampled_state_from_the_real_one(seed, manual_chance):
    for step, state in enumerate(voyage_states(seed, players=3, manual_chance=manual_chance)):
        seat = state.player if step % 2 and state.player in range(3) else step % 3
        before, other = known_to(state, seat), state.resample(seat, step)
        assert known_to(other, seat) == before == known_to(state, seat)
        assert sorted(value(other, "every card")) == sorted(value(state, "every card"))
        if step % 20 == 0:
            assert future(other)[-1] is not None


def test_hidden_pieces_are_redrawn_by_their_numbers_of_copies():
    counts = Counter(worlds(dealt("King"), "first of hand", 350))
    assert counts == pytest.approx({"Ace": 150, "Two": 100, "King": 50, "Spy": 50}, abs=24)


def test_backs_are_respected():
    state = dealt(text="move sack where its age is red to vault")
    assert {tuple(tiles) for tiles in worlds(state, "pieces in vault")} == {("Hut", "Barn"), ("Barn", "Hut")}


def test_what_the_seat_knows_is_kept():
    state = run(dealt("Two", text="fetch King to table, move table to hand"), "look at top of deck")
    assert all("King" in hand for hand in worlds(state, "hand"))
    assert len({tuple(hand) for hand in worlds(state, "hand")}) > 1
    assert set(worlds(state, "top of deck")) == {value(state, "top of deck")}


def test_future_chance_and_forced_draws_are_redrawn():
    state = dealt()
    state.force("d6", 6)
    assert {value(run(state.resample(0, seed), "roll d6, gain that many"), "score") for seed in range(40)} == {
        *range(1, 7)
    }


def test_secret_stores_are_redrawn_within_their_bounds():
    state = run(dealt(text="set stash to 4, set plan to red"), "set stash to 7")
    assert set(worlds(state, "stash", 80)) == set(range(10))
    assert set(worlds(state, "plan")) == {"red", "blue"}
    assert set(worlds(state, "stash of seat 0")) == {7}


def test_hooks_follow_the_new_designs():
    for seed in range(20):
        state = dealt("Ace", "Two").resample(0, seed)
        holds = value(state, "hand has Spy", seat=1)
        assert value(play(state, "dig"), "score", seat=1) == holds


def test_the_result_does_not_depend_on_what_was_really_hidden():
    assert_same_worlds(
        dealt("King", "Spy", text="set stash to 2, look at top of deck, deal 1 from deck to vault"),
        dealt("Ace", "Ace", text="set stash to 8, look at top of deck, deal 1 from deck to vault"),
    )


def test_the_result_does_not_depend_on_the_real_seed():
    assert_same_worlds(*(begin(sandbox(HIDDEN), "as seat 1: draw 3", seed=seed) for seed in (1, 2)))


def test_mid_effect_the_result_does_not_depend_on_which_hidden_piece_was_picked():
    picking = dealt("Ace", "Two", "King", text="choose card from hand\nas seat 0: may gain 1\ndiscard card")
    assert_same_worlds(play(picking.copy(), "choose Ace"), play(picking, "choose King"))


def test_mid_effect_a_value_worked_out_from_a_secret_is_not_carried_over():
    text = "let worth be rank of first of hand\nas seat 0: may mark 1\ngain worth"
    assert_same_worlds(dealt("King", text=text), dealt("Ace", text=text))


def test_mid_effect_the_arguments_of_a_secret_action_are_not_carried_over():
    assert_same_worlds(play(dealt(), "wait", "vow 1"), play(dealt(), "wait", "vow 9"))


def test_in_the_middle_of_anothers_choice_they_choose_from_their_new_hand():
    state = dealt("King", "Spy", text="choose card from hand, discard card")
    for seed in range(10):
        other = state.resample(0, seed)
        assert (other.player, set(texts(other))) == (1, {f"choose {name}" for name in value(other, "hand", seat=1)})


def test_sealed_choices_of_others_are_redrawn_and_ones_own_is_kept():
    game = sandbox("""
        actions: {bid <n>: {choose: {n: 1 to 3}, do: gain n}}
        phases: {setup: "as each player: draw 2", auction: {turns: players, sealed: yes, actions: [bid, play]}}
    """)
    start = play(begin(game, players=3), "bid 2")
    assert_same_worlds(play(start.copy(), "bid 1"), play(start.copy(), "bid 3"))
    play(start, "bid 1")
    results = {play(start.resample(0, seed), "bid 3").result.scores for seed in range(40)}
    assert results == {(2, bid, 3) for bid in (0, 1, 2, 3)}


def test_a_resampled_state_is_a_new_root():
    state = play(dealt("King"), "dig")
    other = state.resample(0, 1)
    assert told(other, 1) == []
    with pytest.raises(IllegalMove, match="no decision to take back"):
        other.undo()
    with pytest.raises(SaveError, match="resampled"):
        other.save()
    before = outlook(other)
    assert told(play(other, "wait"), 0) == told(play(state, "wait"), 0)
    other.undo()
    assert outlook(other) == before


def test_a_resampled_state_pickles_and_resamples_again():
    state = play(dealt("King"), "dig")
    other = pickle.loads(pickle.dumps(state.resample(0, 1)))
    assert future(other) == future(state.resample(0, 1))
    assert known_to(other.resample(0, 2), 0) == known_to(state, 0)
