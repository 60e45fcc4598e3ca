"""Things that happen at once, wins included, and games that nobody wins."""

import pytest

import boardrules
from tests.engine.sandbox import begin, run, sandbox, told, value
from tests.tiny import play

FEAST = "actions: {wait: 'as players where it is not seat 1: gain 5'}"


def ended(rules, more=FEAST, players=3):
    return play(begin(sandbox(f"{{rules: {rules}, {more}}}"), players=players), "wait")


@pytest.mark.parametrize("effect", ["win", "triumph", "set score to 0, then win", "declare you the winner"])
def test_those_who_meet_a_whenever_together_share_the_win(effect):
    state = ended(f"'whenever score >= 5: {effect}'", FEAST + ", phrases: {triumph: win}")
    assert state.result.winners == (0, 2)
    assert len([line for line in told(state, 1) if "won" in line]) == 1


def test_a_piece_shares_the_win_too():
    game = sandbox(FEAST, Crown="whenever score >= 5: win")
    state = begin(game, "create Crown in table, create Crown in table of seat 2", players=3)
    assert play(state, "wait").result.winners == (0, 2)


def test_a_win_asks_nothing_more_of_the_others():
    state = ended(
        "{a: 'whenever score >= 5: win', b: 'whenever score = 0 and trail > 0: draw 1 or gain 1'}",
        "actions: {wait: 'gain 5, then mark 1'}",
    )
    assert state.result.winners == (0,)


def test_what_follows_from_a_win_is_too_late_to_share_it():
    assert ended('"whenever score >= 5:\\n  as opponents: gain 5\\n  win"').result.winners == (0, 2)


def test_an_ending_that_is_the_same_for_all_runs_once():
    state = ended("'whenever sum of score of players > 0: mark 1, then declare seat 1 the winner'")
    assert (state.result.winners, value(state, "trail")) == ((1,), 1)


@pytest.mark.parametrize("win", ["win", "declare players the winners"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_last_to_be_taken_out_of_those_who_fall_together_is_not_the_last_standing(win, step):
    rules = [f"a: 'whenever count of players = 1: {win}'", "b: 'whenever score >= 5: eliminate you'"][::step]
    state = ended(f"{{{', '.join(rules)}}}", "actions: {wait: 'as players: gain 5'}", players=2)
    assert state.result.winners == (0, 1)


@pytest.mark.parametrize("who", ["nobody", "[]", "(players where its score > 9)"])
def test_nobody_wins(who):
    result = begin(None, f"gain 1, declare {who} the winner", players=3).result
    assert (result.winners, result.places, result.scores) == ((), (2, 3, 3), (1, 0, 0))


def test_without_a_ranking_a_lost_game_scores_minus_one():
    state = play(begin(sandbox("{ranking: {}, actions: {wait: declare nobody the winner}}")), "wait")
    assert (state.result.scores, state.result.decided_by) == ((-1, -1), "an outright loss")
    assert boardrules.restore(state.save()).result == state.result


def in_either_order(mourner):
    """With the mourner's design first, and last."""
    games = (
        sandbox("actions: {wait: 'discard table at once'}", **dict(cards))
        for cards in ([("Mourner", mourner), ("Pebble", "")][::step] for step in (1, -1))
    )
    return [play(begin(game, "create Mourner in table, create Pebble in table twice"), "wait") for game in games]


@pytest.mark.parametrize(
    ("mourner", "score"),
    [
        ("after discard <card> if card is not this card: gain 1", 2),
        ("after discard <card>: gain 1 + count of table", 3),
        ("before discard <card>: gain 1", 3),
        ("after move <card> to discards: gain 1", 3),
        ("instead of discard <card> if card is not this card: gain 5", 10),
    ],
)
def test_pieces_that_leave_at_once_hear_each_other(mourner, score):
    assert [value(state, "score") for state in in_either_order(mourner)] == [score, score]


def test_a_hook_that_waited_may_ask_and_the_game_can_be_saved_there():
    state = play(in_either_order("after discard <card>: may gain 1")[0], "Mourner: gain 1")
    state = play(boardrules.restore(state.save()), "decline", "Mourner: gain 1")
    assert (value(run(state, "draw 1, discard hand"), "[score, count of table]"), state.player) == ([2, 0], 1)


def test_pieces_that_arrive_at_once_hear_each_other():
    game = sandbox(Host="after move <card> to table if card is not this card: gain 1")
    assert (
        value(begin(game, "create Host in hand twice", "move hand to table at once, gain 10 * that many"), "score")
        == 22
    )


def test_nothing_waits_once_the_verb_is_over_or_stopped():
    game = sandbox("rules: 'before discard King: stop turn'", Mourner="after anyone's discard <card>: gain 1")
    state = begin(game, "create Mourner in table, fetch King to hand", "discard table + hand at once")
    assert value(run(state, "fetch Ace to table, discard table"), "score") == 0


def test_a_games_own_phrase_keeps_the_words():
    state = begin(sandbox("phrases: {gain <n> at once: mark n}"), "gain 4 at once")
    assert value(state, "[score, trail]") == [0, 4]
