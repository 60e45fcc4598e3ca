"""Groups as values and as choices, and payments with a family of counters."""

import random
from collections import Counter
from itertools import combinations

import pytest

import boardrules
from tests.engine.sandbox import begin, future, run, sandbox, told, value

GEMS = """
    enumerations: {gem: [ruby, jade, opal, onyx]}
    counters:
      chip(s): {of: player, for each: gem}
      gold: {of: player}
"""


def moves(state):
    return sorted(map(str, state.legal_moves()))


def play(state, *texts):
    for text in texts:
        state.play(text)
    return state


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("groups of 2 from [1, 2, 3]", [[1, 2], [1, 3], [2, 3]]),
        ("groups of 0 to 9 from [1, -1]", [[], [1], [-1], [1, -1]]),
        ("groups of 2 from [1, 2, 1]", [[1, 1], [1, 2]]),
        ("groups of (-1) from [1]", []),
        ("groups from [1, 1, 2]", [[1], [2], [1, 1], [1, 2], [1, 1, 2]]),
        ("groups from hand", []),
        ("groups of 2 from [1, 2] with repeats", [[1, 1], [1, 2], [2, 2]]),
        ("groups of 2 from hand with repeats", []),
        ("groups of 2 from [1, 2, 3] where sum of it > 3", [[1, 3], [2, 3]]),
        ("groups of 2 from [1, 2, 3] where it > 1", [[2, 3]]),
        ("sets of 2 from 1 to 5 by remainder of it by 2", [[2, 4], [1, 3], [1, 5], [3, 5]]),
        ("sets of 2 from every card design by its suit", [["Ace", "Two"]]),
        ("runs of 2 to 3 from [5, 2, 3, 2, 1] by it", [[1, 2], [1, 2, 3], [2, 3]]),
        ("best split of 1 to 4 into [[1, 2, 3], [1, 2], [3, 4]] by count of it", [[1, 2], [3, 4]]),
        ("best split of 1 to 3 into [[2, 3], [1, 2], [3, 4]] by 1", [[2, 3]]),
        ("best split of [6, 6, 6, 6, 6] into groups of 2 from [6, 6] by 1", [[6, 6], [6, 6]]),
        ("best split of 1 to 3 into groups from 1 to 3 by 0", []),
        ("members of groups of 2 from [1, 2, 3]", [1, 2, 1, 3, 2, 3]),
    ],
)
def test_groups_are_listed(text, groups):
    assert value(begin(), text) == groups


def best_by_trial(stock, groups):
    fitting = [group for group in groups if Counter(group) <= stock]
    return max((sum(one) ** 2 % 7 + best_by_trial(stock - Counter(one), fitting) for one in fitting), default=0)


def test_the_best_split_agrees_with_trying_every_way():
    state, chance = (
        begin(sandbox('values: {"worth of <numbers>": remainder of (sum of numbers * sum of numbers) by 7}')),
        random.Random(1),
    )
    for _ in range(30):
        things = chance.choices(range(1, 7), k=8)
        groups = [chance.choices(range(1, 7), k=chance.randint(2, 3)) for _ in range(7)]
        split = value(state, f"best split of {things} into {groups} by worth of it")
        assert Counter(one for group in split for one in group) <= Counter(things)
        assert sum(sum(group) ** 2 % 7 for group in split) == best_by_trial(Counter(things), groups)


@pytest.mark.parametrize(
    "groups",
    [
        "groups from 1 to 60",
        "groups of 1000000000000 from [1, 2] with repeats",
        "runs of 12 from 1 to 240 by (it / 20)",
    ],
)
def test_too_many_groups_are_an_error(groups):
    with pytest.raises(boardrules.RuleError) as raised:
        begin(None, f"gain count of ({groups})")
    assert raised.value.kind == "endless-move"


def test_a_split_writes_nothing_to_the_log():
    text = "let most be count of best split of hand into groups from hand by 1"
    assert len(told(begin(None, "draw 6", text), 0)) == len(told(begin(None, "draw 6", "let most be 0"), 0))


def endings(state):
    """Every table that a choice of a group can lead to."""
    if "wait" in moves(state):
        return {tuple(sorted(value(state, "table")))}
    assert "pass" not in moves(state)
    return {end for move in moves(state) for end in endings(play(state.copy(), move))}


@pytest.mark.parametrize("zone", ["hand", "discards"])
@pytest.mark.parametrize("total", [2, 11])
def test_every_group_can_be_reached_and_nothing_else(zone, total):
    text = f"choose meld from groups from {zone} where sum of rank of meld = {total}: move meld to table"
    ranks = {"Ace": 1, "Two": 2, "King": 9}
    groups = (group for size in range(7) for group in combinations(["Ace"] * 3 + ["King"] + ["Two"] * 2, size))
    wanted = {group for group in groups if sum(map(ranks.get, group)) == total}
    assert endings(begin(None, f"deal 6 from deck to {zone}", text)) == wanted


def test_a_copy_leads_to_the_groups_of_every_copy():
    split = "best split of hand into (groups of 2 from hand where count of different rank of it = 2) by 1"
    state = begin(None, "draw 6", f"choose pair from {split}: move pair to table")
    assert endings(state) == {("Ace", "King"), ("Ace", "Two")}
    assert moves(play(state, "choose Ace")) == ["choose King", "choose Two"]


def test_done_is_offered_only_for_a_whole_group_and_decline_only_at_first():
    state = begin(None, "may choose some from groups of [1, 3] from 1 to 4: mark sum of some\nelse: mark 9")
    assert moves(state) == ["choose 1", "choose 2", "choose 3", "choose 4", "decline"]
    assert value(play(state.copy(), "decline"), "trail") == 9
    assert moves(play(state, "choose 2")) == ["choose 1", "choose 3", "choose 4", "done"]
    assert moves(play(state, "choose 4")) == ["choose 1", "choose 3"]
    assert value(play(state, "choose 1"), "trail") == 7


def test_with_no_group_the_choice_is_empty():
    assert value(begin(None, "choose some from groups of 3 from [1]\nmark 1 + count of some"), "trail") == 1


def test_several_groups_are_picked_one_after_another():
    state = begin(None, "choose 2 pairs from groups of 2 from 1 to 3: mark sum of pair")
    assert value(play(state, "choose 2", "choose 1", "choose 1"), "trail") == 34


def test_a_list_of_plain_lists_is_still_one_choice():
    state = begin(None, "choose some from [[1, 2], [3, 4]]: mark sum of some")
    assert value(play(state, state.legal_moves()[1]), "trail") == 7


def test_a_phrase_takes_groups():
    game = sandbox('phrases: {"bank <some: groups of numbers>": "choose one from some: mark sum of one"}')
    assert value(play(begin(game, "bank groups of 2 from 1 to 3"), "choose 3", "choose 2"), "trail") == 5


def test_a_group_from_a_hidden_hand_is_picked_by_its_backs():
    state = begin(None, "as seat 1: draw 4", "choose loot from groups of 2 from hand of seat 1: move loot to table")
    while "wait" not in moves(state):
        (only,) = state.legal_moves()
        state.play(only)
    assert value(state, "[count of table, count of hand of seat 1]") == [2, 2]


def test_a_half_picked_group_is_saved_and_resampled():
    meld = 'actions: {dig: "draw 5, then choose pair from sets of 2 from hand by its rank: move pair to table"}'
    state = play(begin(sandbox(meld)), "dig", "choose Ace")
    assert future(boardrules.restore(state.save())) == future(state)
    for seed in range(8):
        assert moves(state.resample(seat=0, seed=seed)) == moves(state) == ["choose Ace"]
        guess = state.resample(seat=1, seed=seed)
        assert guess.view(1) == state.view(1)
        while "wait" not in moves(guess):
            guess.play(guess.legal_moves()[0])
        assert value(guess, "table") in ([], ["Ace", "Ace"], ["Two", "Two"])


def test_a_cost_is_added_up_over_a_list():
    state = begin(sandbox(GEMS), "add 2 to ruby chips, add 1 to jade chips")
    assert not value(state, "(each 1 it chips over [ruby, jade, jade]) is affordable")
    run(state, "pay each 1 it chips over [ruby, jade, ruby]: mark 1")
    assert value(state, "[chips, trail]") == [0, 1]


def test_one_line_makes_a_wild_for_a_family():
    game = sandbox(GEMS + '    rules: "instead of paying chips: may pay 1 gold"')
    state = begin(game, "add 2 to gold, add 1 to ruby chips, add 5 to gold of seat 1")
    costs = ("3 ruby chips", "4 ruby chips", "1 jade chip + 1 onyx chip", "3 opal chips", "1 score")
    assert [value(state, f"({cost}) is affordable") for cost in costs] == [True, False, True, False, False]
    run(state, "pay 1 ruby chip and 2 opal chips: mark 1")
    assert value(state, "[chips, gold, trail]") == [0, 0, 1]


def test_a_games_own_words_come_first():
    game = sandbox('values: {"groups from <cards>": 7, "members of <cards>": 8}')
    assert value(begin(game), "[groups from hand, members of hand]") == [7, 8]
