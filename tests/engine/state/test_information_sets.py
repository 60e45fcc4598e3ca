"""The knowledge tracker against the truth: every history of some tiny games, grouped by what a seat's log says."""

from collections import Counter, defaultdict
from functools import cache

import pytest

from boardrules import CHANCE
from boardrules.engine.interpreter import resampling
from boardrules.engine.state import knowledge
from boardrules.internals import executor_of
from tests.rule_sets import slow
from tests.tiny import EXECUTORS, tiny

GAME = """
name: Tiny
players: 2
piece types: {card: {starts in: deck}}
pieces: {card: [{name: Ace, copies: 2}, {name: King}, {name: Queen}]}
zones: {deck: deck, hand: hand, discards: pile, vault: bag, row: {kind: row, size: 2, seen by: nobody}}
counters: {bid: {of: player, seen by: owner, max: 2}}
actions: {wait: do nothing}
phases:
  setup: "%s"
%s"""
DEAL = "as each player: deal 1 from deck to hand"
UNEVEN = "deal 2 from deck to hand of seat 0, then deal 1 from deck to hand of seat 1"

SCRIPTS = {
    "a deal": (DEAL, "deal 1 from deck to hand", "move hand to discards"),
    "a shown card is discarded or kept": (
        UNEVEN,
        "choose card from hand: reveal card",
        "do nothing",
        "choose card from hand: move card to discards",
    ),
    "a shown card may have gone unseen": (
        UNEVEN,
        "choose card from hand: reveal card",
        "do nothing",
        "choose card from hand: move card to vault",
    ),
    "a card is taken blind": (
        UNEVEN,
        "look at a random one of hand of seat 1",
        "choose card from hand of seat 0: move card to hand",
    ),
    "a card is passed and one comes back": (
        DEAL,
        "move hand to hand of seat 1",
        "choose card from hand: move card to hand of seat 0",
    ),
    "a peek and a draw": (DEAL, "look at top of deck", "deal 1 from deck to hand", "shuffle hand into deck"),
    "a peek and a shuffle": ("do nothing", "look at top 2 of deck", "shuffle deck", "deal 1 from deck to hand"),
    "a card goes under the deck": (DEAL, "put hand under deck", "deal 2 from deck to hand"),
    "hands are swapped": (DEAL, "reveal hand", "swap hand with hand of seat 0", "deal 1 from deck to hand"),
    "face-down slots": ("fill row from deck", "look at row 1", "may swap row 1 with row 2", "move row 2 to hand"),
    "a secret counter": (DEAL, "set bid to (if hand has Ace then 2 else 0)", "reveal hand"),
}
"""The set-up, and then what the two seats do in turn."""


def on_every_executor(names):
    """A quick run has every script on the first executor, and the first script on every executor."""
    cases = [
        slow(name, executor) if name_at and executor_at else (name, executor)
        for name_at, name in enumerate(names)
        for executor_at, executor in enumerate(EXECUTORS)
    ]
    return pytest.mark.parametrize(("name", "executor"), cases, indirect=["executor"])


def scripted(name):
    setup, *steps = SCRIPTS[name]
    phases = (
        f'  step{number}: {{turns: "[seat {number % 2}]", do: "{text}", actions: wait}}\n'
        for number, text in enumerate(steps)
    )
    return tiny(GAME % (setup, "".join(phases)))


def histories(state):
    """The state at every decision of every possible game, and at every end."""
    if state.player != CHANCE:
        yield state
    for move in state.legal_moves():
        child = state.copy()
        child.play(move)
        yield from histories(child)


def information_sets(name):
    sets = defaultdict(list)
    for state in histories(scripted(name).start(2, manual_chance=True)):
        for seat in range(2):
            sets[seat, tuple((event.text, repr(event.args)) for event in state.log(seat))].append(state)
    return [(seat, states) for (seat, _), states in sets.items()]


@cache
def remembered_sets(name, executor):
    """The executor is only a key, so that each has sets of its own."""
    return information_sets(name)


def world(state):
    """The whole truth: the designs in each place, in order where there is one, and the counters."""
    position = executor_of(state).position
    return tuple(tuple(position.design[piece] for piece in pile) for pile in position.piles), tuple(position.cells)


def claims(view):
    """For each zone, in rule text, the designs that a view says it has at least."""
    holders = [("", view), *((f" of seat {one['seat']}", one) for one in view["seats"])]
    for whose, holder in holders:
        for name, zone in holder["zones"].items():
            pieces = zone.get("pieces") or [piece for slot in zone.get("slots", ()) for piece in slot["pieces"]]
            yield name + whose, Counter(piece["name"] for piece in pieces if "name" in piece)
            yield name + whose, Counter(zone.get("known", {}))


def check_views(sets):
    for seat, states in sets:
        view = states[0].view(seat)
        for state in states:
            for zone, claimed in claims(view.to_dict()):
                assert not claimed or claimed <= Counter(state.evaluate(zone, seat=0)), "a claim is false"
            assert state.view(seat) == view, "a view says more than the log"
            assert state.player != seat or state.legal_moves() == states[0].legal_moves()


def check_resamples(sets):
    for seat, states in sets:
        missing = set(map(world, states))
        for seed in range(400):
            missing.discard(world(states[-1].resample(seat, seed)))
            if not missing:
                break
        assert not missing, "a possible world is never drawn"


@on_every_executor(SCRIPTS)
def test_what_a_view_claims_holds_in_every_history_with_the_same_log(name, executor):
    sets = remembered_sets(name, executor)
    assert max(len(set(map(world, states))) for _, states in sets) > 1
    check_views(sets)


@on_every_executor(SCRIPTS)
def test_resamples_cover_every_history_with_the_same_log(name, executor):
    check_resamples(remembered_sets(name, executor))


@on_every_executor(["a peek and a draw", "a shown card is discarded or kept", "hands are swapped"])
def test_where_nothing_must_be_inferred_resamples_stay_inside_the_set(name, executor):
    for seat, states in remembered_sets(name, executor):
        possible = {world(state)[0] for state in states}
        assert {world(states[0].resample(seat, seed))[0] for seed in range(4)} <= possible


def test_a_tracker_that_never_forgets_would_be_caught(monkeypatch):
    monkeypatch.setattr(knowledge, "_less", lambda known, *_: known)
    with pytest.raises(AssertionError, match="a claim is false"):
        check_views(information_sets("a shown card may have gone unseen"))


def test_resamples_that_leave_pieces_where_they_are_would_be_caught(monkeypatch, executor):
    monkeypatch.setattr(resampling, "_redeal", lambda table, seat, dice: None)
    with pytest.raises(AssertionError, match="never drawn"):
        check_resamples(remembered_sets("a deal", executor))
