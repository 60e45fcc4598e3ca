"""Kinds of fault that other game engines have shipped."""

import json
import os
import subprocess
import sys

import pytest

import boardrules
from boardrules import IllegalMove, LoadError, RuleError
from tests.engine.sandbox import (
    BASE,
    begin,
    future,
    known_to,
    outlook,
    run,
    sandbox,
    told,
    turn_order,
    value,
)
from tests.tiny import on_executor, play, texts, tiny


def test_drawing_three_with_one_card_left_draws_one_and_play_goes_on():
    state = begin(None, "fetch King to discards, then remove deck", "draw 3, then gain that many")
    assert (value(state, "hand"), value(state, "score")) == (["King"], 1)
    assert turn_order(state, "dig") == [0, 1] * 3


@pytest.mark.parametrize(("when", "deck", "discards"), [("needed", 0, 4), ("at once", 4, 0)])
def test_a_deck_that_runs_out_on_the_last_card_refills_when_its_zone_says(when, deck, discards):
    game = sandbox(f"zones: {{deck: {{kind: deck, refill: {{from: discards, when: {when}}}}}}}")
    state = begin(game, "deal 4 from deck to discards", "draw 2")
    assert value(state, "[count of deck, count of discards]") == [deck, discards]
    run(state, "draw 1")
    assert value(state, "[count of hand, count of deck, count of discards]") == [3, 3, 0]


def test_cards_that_trigger_each_other_for_ever_are_both_named_and_nothing_changes():
    game = sandbox(
        "{phrases: {ping: gain 1, pong: gain 1}, actions: {wait: ping}, limits: {steps per move: 3000}}",
        Bat="after ping: pong",
        Wall="after pong: ping",
    )
    state = begin(game, "fetch Bat to table, then fetch Wall to table")
    before = outlook(state), state.trace(), state.save()
    with pytest.raises(RuleError, match=r"(?s)(?=.*Bat at \S+game.yaml:\d+)(?=.*Wall at \S+game.yaml:\d+)"):
        state.play("wait")
    assert (outlook(state), state.trace(), state.save()) == before
    assert play(state, "dig").player == 1


def test_a_finite_chain_of_five_thousand_triggers_finishes():
    state = begin(sandbox(Echo="after gain <n> if score < 5000: gain 1"), "fetch Echo to table", "gain 1")
    assert value(state, "score") == 5000


@pytest.mark.parametrize(("actor", "order"), [(0, 9123), (1, 9231), (2, 9312)])
def test_triggers_of_several_players_fire_after_the_rules_and_from_the_acting_seat(actor, order):
    cards = {name: f"after anyone's gain: mark {digit}" for digit, name in enumerate(["One", "Duo", "Trio"], 1)}
    state = begin(sandbox("rules: 'after gain: mark 9'", **cards), players=3)
    run(state, "fetch Trio to table of seat 2, fetch One to table of seat 0, fetch Duo to table of seat 1")
    assert value(run(state, "gain 1", seat=actor), "trail") == order


@pytest.mark.parametrize(
    ("meanwhile", "trail"),
    [("do nothing", 7), ("discard table", 0), ("for each card in table: discard card, move card to table", 0)],
    ids=["stays", "leaves", "leaves and returns"],
)
def test_a_waiting_trigger_is_dropped_if_its_card_has_left_play(meanwhile, trail):
    game = sandbox(f"rules: 'after gain: {meanwhile}'", Slow="after gain: mark 7")
    assert value(begin(game, "fetch Slow to table", "gain 1"), "trail") == trail


@pytest.mark.parametrize("verb", ["discard", "remove"])
def test_a_card_hears_the_after_of_its_own_removal(verb):
    state = begin(sandbox(Martyr=f"after {verb} this card: gain 2"), "fetch Martyr to table")
    run(state, f"{verb} table of seat 0", seat=1)
    assert value(state, "score of players") == [2, 0]


def test_two_copies_of_a_replacement_each_apply_once():
    state = begin(sandbox(Greed="instead of draw <n>: draw n + 1"), "repeat 2 times: fetch Greed to table", "draw 1")
    assert value(state, "count of hand") == 3


def test_a_modifier_ends_with_its_card_and_never_doubles():
    state = begin(sandbox("values: {reach: 5}", Pole="modify reach: add 2"))
    steps = ["fetch Pole to table", "move table to table", "move table to hand", "move hand to table", "discard table"]
    assert [value(run(state, step), "reach") for step in steps] == [7, 7, 5, 7, 5]


def test_nothing_names_a_hidden_card_or_lets_it_be_followed():
    game = sandbox("zones: {vault: {kind: row, size: 2, seen by: nobody}}")

    def watch(card):
        state = begin(game)
        state.force("deck", [card])
        play(state, "dig")
        steps = [known_to(state, 1)]
        for text in ("move hand of seat 0 to vault 1", "move vault 1 to vault 2", "choose card from vault, gain 1"):
            steps.append(known_to(run(state, text, seat=1), 1))
        with pytest.raises(IllegalMove) as illegal:
            state.play("play Nine")
        with pytest.raises(RuleError) as fault:
            state.run("for each card in vault: gain 1 / 0", seat=1)
        return steps, str(illegal.value), str(fault.value)

    assert watch("King") == watch("Ace")
    assert "King" not in repr(watch("King"))


def test_a_view_and_a_log_hold_no_seed_random_state_or_earlier_hidden_state():
    states = [play(begin(seed=seed), "dig", "wait", "dig") for seed in range(987650, 987658)]
    assert len({tuple(value(state, "hand")) for state in states}) > 1
    assert all(known_to(state, 1) == known_to(states[0], 1) for state in states)
    assert "98765" not in json.dumps(states[0].view(0).to_dict()) + repr(states[0].log(0))


@pytest.mark.parametrize(("card", "moves"), [("King", ["choose King"]), ("Ace", ["pass"])])
def test_a_choice_from_a_hidden_hand_is_asked_whether_it_has_one_answer_or_none(card, moves):
    state = begin()
    state.force("deck", [card])
    run(state, "draw 1", "choose card from hand where its suit is blue, discard card", seat=1)
    assert (state.player, texts(state)) == (1, moves)


def test_undoing_a_draw_at_a_shared_table_is_refused():
    state = play(begin(), "dig")
    before = outlook(state)
    with pytest.raises(IllegalMove, match="free look"):
        state.undo(fair=True)
    assert outlook(state) == before
    play(state, "wait").undo(fair=True)
    assert outlook(state) == before


def test_playing_a_copy_to_its_end_leaves_the_original_unchanged():
    state = begin(None, "draw 2", "next time draw: gain 1", "choose card from hand: discard card")
    before = outlook(state), state.trace(), state.save()
    ending = future(state)
    assert (outlook(state), state.trace(), state.save()) == before
    assert future(state) == ending


@pytest.mark.parametrize("executor", ["compiled"], indirect=True)  # The subprocesses load their own games.
def test_one_seed_gives_one_game_whatever_the_hash_seed():
    script = (
        "from tests.api.voyage import voyage_states\n"
        "*_, state = voyage_states(5)\n"
        "print(*state.trace(), state.result, state.resample(0, 1).view(1), sep='\\n')"
    )
    root = os.pathsep.join(sys.path)
    processes = [
        subprocess.Popen(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": root},
            stdout=subprocess.PIPE,
            text=True,
        )
        for seed in ("1", "2")
    ]
    first, second = (process.communicate()[0] for process in processes)
    assert "chance picks" in first
    assert first == second


def test_swapping_one_bot_for_another_leaves_the_deal_the_same():
    game = sandbox("{dice: {d6: 1 to 6}, actions: {wait: roll d6}}")
    for seed in range(5):
        idle = play(begin(game, seed=seed), *["dig", "wait"] * 3)
        busy = play(begin(game, seed=seed), "dig")
        play(run(busy, "repeat 5 times: roll d6, gain a random one of 1 to 9", seat=1), *["wait", "dig"] * 2)
        assert value(idle, "hand") == value(busy, "hand")


def test_a_required_choice_with_no_answer_is_skipped_or_passed():
    state = begin(None, "choose card from table: gain 5\nelse: mark 1\nmark 2")
    assert (value(state, "[score, trail]"), texts(state)) == ([0, 12], ["wait", "dig"])
    stuck = begin(sandbox("phases: {round: {turns: players, actions: play}}"))
    assert texts(stuck) == ["pass"]
    assert turn_order(stuck, "pass") == [0, 1]


def test_a_misspelt_move_or_one_from_another_state_is_refused_with_the_nearest():
    state, other = begin(None, "fetch King to hand"), begin(None, "fetch Ace to hand")
    before = outlook(state), state.save()
    for move in ("play Kign", other.legal_moves()[-1]):
        with pytest.raises(IllegalMove, match="nearest are `play King`"):
            state.play(move)
    assert (outlook(state), state.save()) == before


def test_discarding_any_of_twenty_cards_offers_at_most_twenty_one_moves():
    cards = ", ".join(f"{{name: Card {letter}, starts in: hand}}" for letter in "BCDEFGHIJKLMNOPQRSTU")
    state = begin(sandbox(f"pieces: {{card: [{cards}]}}"), "choose any number of cards from hand: discard card")
    counts = []
    while "done" in texts(state) and value(state, "any of hand"):
        counts.append(len(state.legal_moves()))
        state.play(state.legal_moves()[0])
    assert counts == list(range(21, 1, -1))


def test_the_next_living_seat_starts_when_the_starting_player_is_eliminated():
    game = sandbox("""
        variables: {leader: player}
        phases:
          setup: set leader to seat 1, then eliminate leader
          round: {turns: players from leader, actions: wait}
    """)
    assert turn_order(begin(game, players=3)) == [2, 0]


def test_players_who_tie_on_every_key_share_the_place():
    game = sandbox("ranking: {points: {most: score}, cards: {least: count of hand}}")
    state = begin(game, "as [seat 0, seat 2]: gain 4, draw 1", players=3)
    turn_order(state)
    assert (state.result.places, state.result.winners) == ((1, 3, 1), (0, 2))


def test_a_save_in_the_middle_of_an_effect_resumes_at_the_same_choice():
    game = sandbox(Sift="played: draw 6, then choose 2 cards from hand, then discard cards, then gain count of cards")
    state = play(begin(game, "fetch Sift to hand"), "play Sift", "choose King")
    opened = boardrules.restore(state.save())
    assert texts(opened) == ["choose Ace", "choose Two"]
    assert future(opened) == future(state)
    assert value(play(opened, "choose Two"), "score") == 2


def test_a_save_opens_under_its_own_rules_after_the_cards_were_edited(tmp_path):
    file = tmp_path / "game.yaml"
    file.write_text(BASE.replace("suit: blue}", "suit: blue, played: gain 7}"))
    state = begin(on_executor(boardrules.load(tmp_path)), "fetch King to hand")
    saved = state.save()
    file.write_text(BASE.replace("King", "Queen"))
    assert "King" not in [design.name for design in boardrules.load(tmp_path).pieces]
    opened = boardrules.restore(saved)
    assert told(opened, 0) == told(state, 0)
    assert value(play(opened, "play King"), "score") == 7


@pytest.mark.parametrize(
    ("mistake", "meant"), [("rnak: 3", "rank"), ("played: darw 1", "draw"), ("played: gain count of hnad", "hand")]
)
def test_a_misspelling_on_a_card_that_is_never_drawn_is_an_error_at_load(mistake, meant):
    card = f"    - {{name: Spare, starts in: box, {mistake}}}\nzones:"
    with pytest.raises(LoadError) as raised:
        tiny(BASE.replace("zones:", card))
    (found,) = raised.value.diagnostics
    assert mistake in found.excerpt
    assert meant in found.help
