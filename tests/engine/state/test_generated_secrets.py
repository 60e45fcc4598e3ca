"""The engine against every history of generated games, grouped by what a seat's log says."""

from collections import defaultdict

import pytest

from boardrules import CHANCE
from boardrules.engine.interpreter import resampling
from boardrules.internals import layout_of, position_of
from boardrules.testing import TwinComparison, compare_twins
from tests.engine.state.secret_games import GAME, secret_game, secret_game_text
from tests.engine.state.test_information_sets import check_views
from tests.rule_sets import slow
from tests.tiny import EXECUTORS, tiny

QUICK = {0: "compiled", 9: "interpreted"}
SHOWN_WHILE_HELD = 143
"""A game in which a card is shown from a hand, of which a lasting hook holds one."""
CASES = [
    (seed, executor) if QUICK.get(seed) == executor else slow(seed, executor)
    for seed in (*range(21), SHOWN_WHILE_HELD)
    for executor in EXECUTORS
]
TRIES = 3000
"""How many resamples a possible world gets in which to come up."""


def world(state):
    """The designs in each place, the counters, and the design and the place of each piece that a variable names."""
    position, cells = position_of(state), list(position_of(state).cells)
    for cell in layout_of(state).piece_variables:
        if (piece := cells[cell]) >= 0:
            cells[cell] = position.design[piece], position.where[piece]
    return tuple(tuple(position.design[piece] for piece in pile) for pile in position.piles), tuple(cells)


def histories(state, marks=((), ())):
    """Every decision and end, with what each seat has read in `marked` so far, which a log does not always say."""
    if state.player != CHANCE:
        marks = tuple((*marks[seat], state.view(seat).variables["marked"]) for seat in range(2))
        yield state, marks
    # A copy takes over the logs that have been read, and would otherwise replay the whole game for its own.
    for seat in range(2):
        state.log(seat)
    for move in state.legal_moves():
        child = state.copy()
        child.play(move)
        yield from histories(child, marks)


def information_sets(states):
    sets = defaultdict(list)
    for state, marks in states:
        for seat in range(2):
            log = tuple((event.text, repr(event.args)) for event in state.log(seat))
            sets[seat, (log, marks[seat])].append(state)
    return [(seat, members) for (seat, _), members in sets.items()]


def check_resamples_agree(sets):
    for seed, (seat, states) in enumerate(sets):
        worlds = {world(state.resample(seat, seed)) for state in states}
        assert len(worlds) == 1, f"a resample depends on what seat {seat} cannot know: {states[0].moves}"


def check_resamples_cover(sets):
    for seat, states in sets:
        missing, seeds = set(map(world, states)), iter(range(TRIES))
        while missing and (seed := next(seeds, None)) is not None:
            missing.discard(world(states[-1].resample(seat, seed)))
        assert not missing, f"a world that seat {seat} thinks possible is never drawn: {states[-1].moves}"


def check_game(seed):
    states = list(histories(secret_game(seed).start(2, manual_chance=True)))
    sets = information_sets(states)
    check_views(sets)
    check_resamples_agree(sets)
    # Drawing until every world has come up is slow, so it is done for the largest sets and a spread of the rest.
    by_size = sorted(sets, key=lambda one: -len(set(map(world, one[1]))))
    check_resamples_cover(by_size[:3] + by_size[3 :: len(sets) // 8 + 1])
    ends = [state for state, _ in states if state.is_over]
    twins = sum((compare_twins(end, steps=30) for end in ends[:: len(ends) // 4 + 1]), TwinComparison())
    assert twins.violation is None, str(twins)
    return max(len(set(map(world, members))) for _, members in sets)


@pytest.mark.parametrize(("seed", "executor"), CASES, indirect=["executor"])
def test_views_moves_and_resamples_follow_from_the_log(seed):
    print(secret_game_text(seed))
    largest = check_game(seed)
    assert largest > 1 or seed not in QUICK, "nothing is hidden in this game"


def test_secret_counters_that_are_not_redrawn_would_be_caught(monkeypatch):
    steps = "  rolling: {turns: '[seat 0]', do: 'in secret: set hoard to a roll of coin', actions: wait}"
    parts = {"hook": "", "setup": "do nothing", "steps": steps}
    monkeypatch.setattr(resampling, "_redraw_secrets", lambda *arguments: None)
    with pytest.raises(AssertionError, match="a resample depends on what seat"):
        check_resamples_agree(information_sets(histories(tiny(GAME % parts).start(2, manual_chance=True))))
