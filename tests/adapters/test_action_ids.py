"""What ids stand for, on tiny games."""

import os
import subprocess
import sys

import pytest

import boardrules
from boardrules.adapters import openspiel
from tests.adapters.tables import FOLDERS, after, ids, names
from tests.tiny import tiny

GAME = """
name: Stall
players: 2
enumerations: {colour: [red, blue]}
dice: {lopsided: [0, 0, 0, 5]}
piece types:
  card: {abilities: [power], starts in: hand, active in: [hand]}
pieces:
  card:
    - {name: Ace, copies: 2, text: "power: add 1 to coins"}
    - {name: Two, text: "before anyone's cheer: may add 1 to gems"}
zones:
  hand: hand
  table: area
  shelf: {kind: row, size: 2, of: player}
counters:
  coins: {of: player, start: 3}
  gems: {of: player, start: 2, max: 4}
  dents: {of: card}
costs:
  card(s): {from: hand, paid by: move it to table}
phrases:
  cheer: add 1 to coins
  shout: add 1 to coins
rules: |
  instead of paying cards: may pay 2 gems
  after shout once a game: may add 2 to gems
phases:
  play:
    turns: players
    do: |
      TEXT
"""


def start(*lines, **arguments):
    return openspiel.make(tiny(GAME.replace("TEXT", "\n      ".join(lines))), 2, **arguments).new_initial_state()


def meanings(state):
    return list(names(state).values())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("choose x from every colour", ["choose red", "choose blue"]),
        ("choose x from players", ["choose you", "choose next player"]),
        ("choose x from [yes, no]", ["choose no", "choose yes"]),
        ("choose x from [hand, table]", ["choose hand of you", "choose table"]),
        ("may choose x from hand", ["choose Ace", "choose Two", "decline"]),
        ("choose x from hand + hand of opponents", ["choose Ace", "choose Two", "choose hidden card"]),
        ("may choose x from power abilities of hand", ["choose Ace (add 1 to coins)", "decline"]),
        ("add 1 to coins or add 1 to coins", ["add 1 to coins", "add 1 to coins #2"]),
        ("pay 1 card", ["pay Ace", "pay Two", "pay gems instead"]),
        ("cheer", ["decline", "Two: add 1 to gems"]),
        ("shout", ["add 2 to gems", "decline"]),
    ],
)
def test_what_ids_stand_for(text, expected):
    assert sorted(meanings(start(text))) == sorted(expected)


def test_seats_are_counted_from_the_one_who_decides():
    first = start("choose x from slots of shelf")
    second = after(first, "choose shelf 1")
    assert (first.current_player(), second.current_player()) == (0, 1)
    assert first.legal_actions() == second.legal_actions()
    assert meanings(second) == ["choose shelf 1 of you", "choose shelf 2 of you"]


def test_an_id_keeps_its_meaning_when_other_moves_go():
    state = start("choose up to 3 xs from hand")
    first, last = ids(state), ids(after(state, "choose Ace", "choose Ace"))
    assert last == {"choose Two": first["choose Two"], "done": first["done"]}


def test_copies_that_differ_are_ranked_and_a_piece_in_a_slot_goes_by_the_slot():
    state = start("add 1 to dents of first of hand", "move last of hand to shelf", "choose x from hand + shelf")
    assert meanings(state) == ["choose Ace", "choose Ace #2", "choose piece in shelf 1 of you"]


def test_chance_has_ids_of_its_own():
    state = start("roll lopsided")
    assert [odds for _, odds in state.chance_outcomes()] == [0.75, 0.25]
    assert max(state.legal_actions()) < state.get_game().max_chance_outcomes()
    assert meanings(state) == ["draw 0", "draw 5"]


def room_for_numbers(state):
    game = state.get_game()
    every = (game.action_to_string(0, id) for id in range(game.num_distinct_actions()))
    return [int(name.removeprefix("choose ")) for name in every if name.startswith("choose ")]


@pytest.mark.parametrize(
    ("among", "expected"),
    [
        ("[10, 1000]", [10, 1000]),
        ("(1 to 3) where it < coins", [1, 2, 3]),
        ("1 to (player count + 1)", [1, 2, 3]),
        ("1 to gems", [1, 2, 3, 4]),
        ("2 to coins", range(2, 101)),
    ],
)
def test_a_number_has_the_ids_that_its_text_allows(among, expected):
    assert room_for_numbers(start(f"choose x from {among}")) == list(expected)


def test_a_number_out_of_range_says_what_to_raise():
    lines = ("add 100 to coins", "choose x from 1 to coins")
    with pytest.raises(boardrules.UsageError, match=r"`choose 101` at .*game.yaml:\d+.* wider range as `numbers`"):
        start(*lines).legal_actions()
    assert len(start(*lines, numbers=range(104)).legal_actions()) == 103


def test_a_choice_too_wide_to_number_is_refused():
    with pytest.raises(boardrules.UsageError, match="a number from 1 to 99,000,000"):
        start("may: choose x from 1 to 99000000")


def test_ids_and_features_are_the_same_in_every_process():
    script = """
import boardrules, hashlib, sys
from boardrules.adapters import pettingzoo
env = pettingzoo.make(boardrules.load(sys.argv[1]), 2)
names = [*map(env.action_name, range(env.action_space("player_0").n)), *env.feature_names]
print(hashlib.sha256(repr(names).encode()).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, FOLDERS["kiln"]], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


def test_a_group_has_an_id_for_each_member():
    state = start("choose pair from groups of 2 from hand")
    assert sorted(map(state.action_to_string, state.legal_actions())) == ["choose Ace", "choose Two"]


def test_each_hook_that_can_go_first_has_an_id():
    text = "next time cheer: add 1 to coins\n      next time cheer: add 2 to coins\n      cheer"
    game = tiny("hook order: chosen" + GAME.replace("TEXT", text).replace("before anyone's cheer", "before shout"))
    state = openspiel.make(game, 2).new_initial_state()
    assert len(set(state.legal_actions())) == 2
    assert all(state.action_to_string(action).startswith("first") for action in state.legal_actions())
