"""The example games whose trees are known. The totals are those of OpenSpiel 2.0.2's own implementations."""

from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import boardrules
from tests.examples.trees import endings, grow, information_states, mean_payoff, nash_conv, nodes, sequences
from tests.tiny import play, texts

EXAMPLES = Path(__file__).parents[2] / "examples"
WIN, LOSS, DRAW = (1, -1), (-1, 1), (0, 0)


@cache
def game(name):
    return boardrules.load(EXAMPLES / name)


def start(name, *moves):
    return play(game(name).start(2, manual_chance=True), *moves)


@cache
def tree(name):
    return grow(start(name))


@pytest.mark.parametrize("name", ["tic-tac-toe", "connect-four", "kuhn-poker", "leduc-poker", "goofspiel"])
def test_it_is_one_data_file_with_no_warnings(name):
    assert [file.name for file in (EXAMPLES / name).iterdir()] == ["game.yaml"]
    assert game(name).warnings == ()


@pytest.mark.parametrize(
    ("name", "finished", "states", "mean", "gain"),
    [
        ("kuhn-poker", 30, 6, Fraction(1, 8), "0.916667"),
        ("goofspiel", 576, 81, 0, "1.416667"),
        pytest.param("leduc-poker", 5520, 468, Fraction(-5, 64), "4.747222", marks=pytest.mark.slow),
    ],
)
def test_the_whole_tree_of_a_game_with_secrets(name, finished, states, mean, gain):
    root = tree(name)
    payoffs = [node.payoffs for node in nodes(root) if node.player is None]
    assert len(payoffs) == finished
    assert {sum(pair) for pair in payoffs} == {0}
    assert [len(information_states(root, seat)) for seat in (0, 1)] == [states, states]
    assert mean_payoff(root, 0) == mean
    assert round(nash_conv(root), 6) == Fraction(gain)


# Tic-tac-toe

LINES = [set(line.split()) for line in ("a1 b2 c3", "a3 b2 c1")]
LINES += [{column + row for column in "abc"} for row in "123"] + [{column + row for row in "123"} for column in "abc"]


def endings_by_hand(marks):
    """What `endings` should find after these marks, worked out with no engine."""
    if any(line <= set(marks[::-2]) for line in LINES):
        payoffs = WIN if len(marks) % 2 else LOSS
        return Counter([payoffs]), payoffs[0]
    if len(marks) == 9:
        return Counter([DRAW]), 0
    below = [endings_by_hand([*marks, square]) for square in set().union(*LINES) - set(marks)]
    return sum((counts for counts, _ in below), Counter()), Fraction(sum(mean for _, mean in below), len(below))


@pytest.mark.parametrize("opening", ["b2 a1 c3", "a1 b2 b1 c2", "b1 a3 a2 c3"])
def test_tic_tac_toe_from_an_opening(opening):
    state = start("tic-tac-toe", *(f"mark board {square}" for square in opening.split()))
    assert endings(state) == endings_by_hand(opening.split())


@pytest.mark.slow
def test_every_game_of_tic_tac_toe():
    counts, mean = endings(start("tic-tac-toe"))
    assert (counts.total(), counts[WIN], counts[LOSS]) == (255_168, 131_184, 77_904)
    assert set(counts) == {WIN, LOSS, DRAW}
    assert mean == Fraction(187, 630)


# Connect four


def drops(columns):
    return [f"drop in board {'abcdefg'[int(column) - 1]}1" for column in columns]


def dropping(columns):
    return start("connect-four", *drops(columns))


@pytest.mark.parametrize("depth", [4, pytest.param(7, marks=pytest.mark.slow)])
def test_the_openings_of_connect_four(depth):
    played, ended = sequences(start("connect-four"), depth)
    assert played == [7, 49, 343, 2401, 16_807, 117_649, 823_536][:depth]
    assert ended == [0, 0, 0, 0, 0, 0, 13_032][:depth]


@pytest.mark.parametrize(
    ("columns", "payoffs"),
    [
        pytest.param("1212121", WIN, id="upright"),
        pytest.param("11223357", None, id="three and a gap"),
        pytest.param("74746524", None, id="a line of both colours"),
        pytest.param("14152617", LOSS, id="level"),
        pytest.param("112244553", WIN, id="five, by the middle"),
        pytest.param("12233434474", WIN, id="rising"),
        pytest.param("76655454414", WIN, id="falling"),
        pytest.param("121212212121343434434343565656656565777777", DRAW, id="full"),
    ],
)
def test_how_connect_four_ends(columns, payoffs):
    result = dropping(columns).result
    assert (result and result.scores) == payoffs


def test_a_full_column_takes_no_disc():
    assert texts(dropping("333333")) == drops("124567")


# Poker


def kuhn_equilibrium(node):
    """The one of Kuhn's solutions in which the first player never opens with a bet."""
    card, betting = node.line[node.player].split()[-1], node.line[2:]
    third = Fraction(1, 3)
    bet = {
        (): {},
        ("pass",): {"Jack": third, "King": 1},
        ("bet",): {"Queen": third, "King": 1},
        ("pass", "bet"): {"Queen": third, "King": 1},
    }[betting].get(card, 0)
    return [bet if branch.move == "bet" else 1 - bet for branch in node.branches]


def test_best_play_of_kuhn_poker_costs_the_first_player_an_eighteenth():
    assert nash_conv(tree("kuhn-poker"), kuhn_equilibrium) == 0
    assert mean_payoff(tree("kuhn-poker"), 0, kuhn_equilibrium) == Fraction(-1, 18)


def leduc(line):
    cards = {
        rank[0] + suit[0].lower(): f"draw {rank} of {suit}"
        for rank in ("Jack", "Queen", "King")
        for suit in ("Hearts", "Spades")
    }
    return start("leduc-poker", *(cards.get(word, word) for word in line.split()))


def test_one_deal_of_leduc_poker_is_a_thirtieth_of_its_tree():
    root = grow(leduc("Kh Js"))
    assert sum(node.player is None for node in nodes(root)) == 5520 // 30
    # Three points in the first round, and three more for each of five ways through it and four public cards.
    assert [len(information_states(root, seat)) for seat in (0, 1)] == [3 + 3 * 5 * 4] * 2


@pytest.mark.parametrize(
    ("line", "chips"),
    [
        ("Kh Js call call Qh call call", 1),
        ("Kh Js call call Jh raise call", -5),
        ("Kh Ks raise call Jh raise call", 0),
        ("Jh Ks raise fold", 1),
        ("Kh Js raise raise fold", -3),
        ("Qh Ks raise raise call Qs raise raise call", 13),
    ],
)
def test_what_leduc_poker_pays(line, chips):
    assert leduc(line).result.scores == (chips, -chips)


def test_a_private_card_in_leduc_poker_stays_private_until_the_showdown():
    def seen(line):
        return [str(event) for event in leduc(line).log(0)]

    assert seen("Kh Js raise call Qh raise fold") == seen("Kh Qs raise call Qh raise fold")
    assert seen("Kh Js raise call Qh raise call") != seen("Kh Jh raise call Qh raise call")
