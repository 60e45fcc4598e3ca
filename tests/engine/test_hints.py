"""Hands that only the others see, hints about hidden pieces, and random units of counters."""

import json
import random
import warnings
from collections import Counter

import pytest

import boardrules
from boardrules.testing.laws.copy_checks import check_copy_laws
from boardrules.testing.laws.leak_checks import compare_twins
from tests.rule_sets import load
from tests.tiny import on_executor, play, texts, tiny

RACKS = """
    name: Racks
    players: 2-3
    enumerations: {colour: [red, blue]}
    piece types: {card: {fields: {colour: colour, rank: number}, starts in: deck}}
    pieces:
      card:
        - {name: Red One, colour: red, rank: 1, copies: 3}
        - {name: Red Two, colour: red, rank: 2}
        - {name: Blue One, colour: blue, rank: 1, copies: 3}
        - {name: Blue Two, colour: blue, rank: 2}
    zones:
      deck: deck
      limbo: deck
      rack: {kind: row, of: player, size: 2, seen by: others}
      brow: {kind: hand, seen by: others}
    counters:
      gem(s): {of: player, for each: colour, max: 9, seen by: owner}
      mark: {of: player, max: 3, seen by: others}
    values:
      reds: every card design where its colour is red
      twos: every card design where its rank = 2
    actions:
      wait: do nothing
      whisper: tell player after you which of top of deck matches reds
      rob: |
        in secret:
          let kind be a random one of (every colour weighted by (it gems of player after you))
          transfer 1 from kind gems of player after you to kind gems
    phases:
      play: {turns: players, until: no, actions: [wait, whisper, rob]}
"""
DEALT = "fetch Red Two to rack 1, fetch Blue One to rack 2"


def start(text=DEALT, players=2):
    return tiny(RACKS).start(players, seed=1, at="play", given=text)


def rack(state, viewer, seat=0):
    return [piece for slot in state.view(viewer).seats[seat].zones["rack"].slots for piece in slot.pieces]


def guesses(state, count=40):
    return [tuple(piece.name for piece in rack(state.resample(0, seed), 1)) for seed in range(count)]


def test_only_the_others_see_a_zone_or_a_counter():
    state = start(f"{DEALT}, deal 1 from deck to brow")
    assert [[piece.name for piece in rack(state, seat)] for seat in (0, 1)] == [[None, None], ["Red Two", "Blue One"]]
    views = [state.view(seat).seats[0] for seat in (0, 1)]
    assert [(bool(one.zones["brow"].pieces[0].name), "mark" in one.counters) for one in views] == [(0, 0), (1, 1)]


def test_a_player_is_not_offered_the_hook_of_a_piece_that_only_the_others_see():
    text = RACKS.replace("red, rank: 2}", "red, rank: 2, text: 'after wait: may add 1 to mark'}")
    game = tiny(text.replace("starts in: deck", "starts in: deck, active in: rack"))
    with pytest.raises(boardrules.RuleError, match="which only the others see"):
        game.start(2, at="play", given=DEALT).play("wait")


def test_hints_add_up_and_say_what_a_piece_is_not():
    state = start()
    state.run("announce which of rack match reds", seat=0)
    assert [piece.could_be for piece in rack(state, 0)] == [("Red One", "Red Two"), ("Blue One", "Blue Two")]
    assert state.log(0)[-1].text == "everyone is told whether a card in rack 2 of seat 0 is one of Red One, Red Two: no"
    state.run("announce which of rack match twos", seat=0)
    assert [piece.could_be for piece in rack(state, 1)] == [("Red Two",), ("Blue One",)]
    assert set(guesses(state)) == {("Red Two", "Blue One")}


def test_a_resample_weighs_designs_by_their_copies():
    state = start()
    state.run("announce which of rack 1 match reds", seat=0)
    found = Counter(first for first, _ in guesses(state, 400))
    assert found.keys() == {"Red One", "Red Two"}
    assert 75 < found["Red Two"] < 125


def test_a_resample_leaves_a_scarce_design_for_the_piece_that_needs_it():
    state = start("fetch Blue Two to rack 1, fetch Red Two to rack 2")
    state.run("announce which of rack match twos, announce which of rack 2 match reds", seat=0)
    assert set(guesses(state)) == {("Blue Two", "Red Two")}


def test_a_resample_keeps_both_a_hint_and_what_a_deck_is_known_to_hold():
    state = start("fetch Blue Two to rack 1, fetch Red Two to limbo, fetch Red One to limbo")
    state.run("reveal limbo, shuffle limbo, announce which of rack match twos", seat=0)
    assert set(guesses(state)) == {("Blue Two",)}
    state.run("move limbo to deck, announce which of top of deck matches twos", seat=0)
    top = state.evaluate("top 2 of deck", seat=0)
    assert all(state.resample(0, seed).evaluate("top 2 of deck", seat=0) == top for seed in range(40))


def test_a_private_hint_is_kept_from_the_others():
    state = play(start(players=3), "whisper")
    assert [len(state.view(seat).zones["deck"].pieces[0].could_be) for seat in range(3)] == [0, 2, 0]
    told = next(event for event in state.log(2) if event.name == "told")
    assert told.text == "seat 1 is told whether a card in deck is one of some designs: the answer is secret"
    colours = [
        {state.resample(seat, seed).evaluate("colour of top of deck", seat=0) for seed in range(20)} for seat in (1, 2)
    ]
    assert list(map(len, colours)) == [1, 2]
    assert compare_twins(play(state, "wait", "wait"))


def test_a_hint_follows_its_piece_until_that_is_mixed_with_others():
    state = start()
    state.run("announce which of rack match reds, move rack 1 to brow", seat=0)
    assert state.view(0).seats[0].zones["brow"].pieces[0].could_be == ("Red One", "Red Two")
    state.run("deal 1 from deck to brow, move rack 2 to deck", seat=0)
    assert not any(piece.could_be for piece in state.view(0).seats[0].zones["brow"].pieces)
    assert state.view(0).zones["deck"].pieces[0].could_be == ("Blue One", "Blue Two")
    state.run("shuffle deck", seat=0)
    assert not any(piece.could_be for piece in state.view(0).zones["deck"].pieces)


def test_a_hint_cannot_point_into_a_hand_with_no_order():
    with pytest.raises(boardrules.RuleError, match="lie in no order, so a hint cannot point to one"):
        start("deal 2 from deck to brow").run("announce which of brow match reds", seat=0)


def test_a_save_keeps_hints_and_refuses_a_false_one():
    state = play(start(), "whisper", "wait")
    data = json.loads(state.save()) | {"history": None}
    with warnings.catch_warnings(action="ignore", category=boardrules.SaveWarning):
        assert boardrules.restore(json.dumps(data)).view(1) == state.view(1)
        told = json.dumps(list(state.view(1).zones["deck"].pieces[0].could_be))
        with pytest.raises(boardrules.SaveError, match="is not true"):
            boardrules.restore(json.dumps(data).replace(f'"designs": {told}', '"designs": []'))


def test_a_games_own_tell_is_the_one_that_its_hooks_hear():
    game = tiny(RACKS + '    phrases: {tell <player>: do nothing}\n    rules: "after tell: add 1 to mark"\n')
    state = game.start(2, seed=1)
    state.run("tell you, tell you which of top of deck matches reds", seat=0)
    assert state.evaluate("mark", seat=0) == 1


def test_a_random_unit_is_as_likely_as_its_share():
    given = "add 3 to red gems of seat 1, add 1 to blue gems of seat 1"
    state = play(tiny(RACKS).start(3, at="play", given=given, manual_chance=True), "rob")
    assert {str(move): share for move, share in state.chance_outcomes()} == {"draw red": 0.75, "draw blue": 0.25}
    play(state, "draw blue")
    assert state.evaluate("[blue gems, blue gems of seat 1]", seat=0) == [1, 0]
    assert not any("blue" in event.text for event in state.log(2))


def test_there_is_no_random_unit_of_empty_counters():
    assert play(start(), "rob").evaluate("gems", seat=0) == 0


def bells(state, viewer, seat):
    return [slot.pieces[0].name if slot.pieces else None for slot in state.view(viewer).seats[seat].zones["beam"].slots]


def heard(state, move, tests):
    """Notes what a move of Bell Tower tells, by seat and slot, without the engine's record of it."""
    verb, what, *rest = move.split()
    if verb in ("call", "hum"):
        seat = int(rest[-1])

        def question(name):
            return name.lower().startswith(what) if verb == "call" else int(name[-1]) <= int(what)

        for slot, name in enumerate(bells(state, state.player, seat)):
            if name:
                tests.setdefault((seat, slot), []).append((question, question(name)))
    else:
        tests.pop((state.player, int(rest[-1]) - 1), None)


@pytest.mark.parametrize("players", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_resamples_of_bell_tower_never_contradict_a_hint(players):
    state = on_executor(load("examples/bell-tower")).start(players, seed=players)
    chooser, tests, checked, changed = random.Random(players), {}, 0, 0
    while not state.is_over:
        moves = [move for move in texts(state) if not move.startswith("ring")]
        if (move := chooser.choice(moves)) != "pass":
            heard(state, move, tests)
        play(state, move)
        for seat in () if state.is_over else {seat for seat, _ in tests}:
            other = (seat + 1) % players
            guess = bells(state.resample(seat, checked), other, seat)
            changed += guess != bells(state, other, seat)
            for slot, name in enumerate(guess):
                for question, answer in tests.get((seat, slot), ()):
                    assert question(name) == answer
                    checked += 1
        if checked % 25 == 1:
            assert check_copy_laws(state) is None
    assert checked > 100
    assert changed > 20
    assert compare_twins(state, steps=40)
