from random import Random

import pytest

from boardrules.balance.cards import Cards
from boardrules.balance.observation import Activity
from tests.balance.contest import CONTEST, contest
from tests.tiny import tiny


def rows(games):
    cards = Cards(contest().pieces, 2)
    for bots, winner, played in games:
        cards.add(bots, [winner == 0, winner == 1], [Activity(set(range(10)), set(some)) for some in played])
    return {row["name"]: row for row in cards.rows()}


def test_equal_cards_are_seldom_flagged():
    chance = Random(1)

    def game():
        order = chance.sample(range(10), 10)
        return "aa", chance.randrange(2), [order[:4], order[4:8]]

    alarms = sum(any(row["flag"] for row in rows(game() for _ in range(60)).values()) for _ in range(60))
    assert alarms <= 4


def test_a_card_is_not_credited_with_the_skill_of_the_bot_that_likes_it():
    chance = Random(1)
    games = [
        (["good", "bad"], int(chance.random() < 0.1), [[0] * (chance.random() < liking) for liking in (0.8, 0.2)])
        for _ in range(600)
    ]
    ant = rows(games)["Ant"]
    assert ant["win_rate"]["value"] > 0.7
    assert ant["effect"]["value"] == pytest.approx(0, abs=0.05)
    assert ant["flag"] is None


def test_cards_are_not_dominant_because_winners_play_more_of_them_all():
    chance = Random(1)
    found = rows(
        ("aa", at % 2, [chance.sample(range(10), 6 if seat == at % 2 else 3) for seat in (0, 1)]) for at in range(400)
    )
    assert all(row["effect"]["interval"][0] > 0.1 and not row["flag"] for row in found.values())


def test_a_few_lucky_plays_are_not_judged():
    ant = rows(("aa", at % 2, [[0] * (at in (0, 2, 4)), []]) for at in range(40))["Ant"]
    assert (ant["times_played"], ant["win_rate"]["value"], ant["effect"], ant["flag"]) == (3, 1, None, None)


def test_markers_that_nobody_picks_are_left_out():
    game = tiny(CONTEST.replace(", played: add 1 to score", ""))
    for picked, count in ((set(), 0), ({0}, 10)):
        cards = Cards(game.pieces, 2)
        for at in range(40):
            cards.add("aa", [True, False], [Activity(set(range(10)), {at % 10}, picked=picked), Activity()])
        assert len(cards.rows()) == count
