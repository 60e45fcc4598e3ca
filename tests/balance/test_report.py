import json
import re
from functools import cache

import pytest

from boardrules import UsageError
from boardrules.balance import compare, measure, observe, to_html
from boardrules.simulation import Plan
from tests.balance.contest import CONTEST, contest
from tests.tiny import tiny


@cache
def planted():
    return compare(contest(), contest(planted=True), 2, 200, seed=1, workers=1)


def test_a_planted_card_is_flagged_first_and_an_unplayable_one_is_dead():
    cards = planted()["after"]["balance"]["cards"]
    assert [(card["name"], card["flag"]) for card in cards[:2]] == [("Titan", "dominant"), ("Dodo", "dead")]
    assert not any(card["flag"] for card in cards[2:] + planted()["before"]["balance"]["cards"])
    titan = cards[0]
    assert titan["win_rate"]["value"] == 1
    assert titan["available"]["interval"][0] < 3 / 13 < titan["available"]["interval"][1]
    assert titan["played"]["interval"][0] < 2 / 3 < titan["played"]["interval"][1]


def test_the_sources_of_points_add_up_to_the_mean_score():
    balance = planted()["after"]["balance"]
    assert sum(one["value"] for one in balance["points"]) == pytest.approx(balance["scores"]["mean"]["value"])
    assert {one["source"] for one in balance["points"][:2]} == {"luck", "Titan"}
    assert balance["length"]["counts"] == [(4, 200)]
    assert {one["key"] for one in balance["decided_by"]} == {"points", "nothing: all tied"}


def test_a_comparison_names_what_changed_and_judges_the_new_cards():
    changes = {(one["measure"], one["of"]) for one in planted()["changes"]}
    assert {("score", "mean"), ("points from", "Titan")} <= changes
    assert not changes & {("win rate", "seat 0"), ("points from", "luck"), ("length", "moves")}
    flags = {card["name"]: card["flag"] for card in planted()["cards"]}
    assert flags == {"Titan": "dominant", "Dodo": "dead", "Plain": None}


def test_a_game_compared_with_itself_flags_nothing():
    found = compare(contest(planted=True), contest(planted=True), 2, 60, seed=1, workers=1)
    assert (found["games"], found["changes"], found["cards"], found["removed"]) == (60, [], [], [])
    assert found["within_noise"]


def test_an_interrupted_comparison_keeps_its_pairs():
    def interrupt():
        raise KeyboardInterrupt

    found = compare(contest(), contest(), 2, 50, workers=1, each=interrupt)
    assert (found["games"], found["interrupted"]) == (1, True)


def test_workers_give_the_same_report():
    plan = Plan(contest(), 2, seed=4, observer=observe)
    assert measure(plan, 12, workers=1) == measure(plan, 12, workers=2)


def test_a_plan_needs_the_observer():
    with pytest.raises(UsageError, match="observer="):
        measure(Plan(contest(), 2), 1)


def test_the_page_has_charts_and_cautions_and_needs_nothing_else():
    page = to_html(json.loads(json.dumps(planted(), allow_nan=False)))
    assert page.count("<svg") == 7
    assert "these bots: random" in page and "not cause and effect" in page
    assert not re.search(r"<script|\bsrc=|href=|@import|url\(", page)


@pytest.mark.parametrize("bots", [["random"], ["random", "greedy"]])
def test_the_page_sets_bots_against_each_other_only_if_there_are_two(bots):
    page = to_html(measure(Plan(contest(), 2, bots, observer=observe), 4, workers=1))
    assert ("By bot" in page) == (len(bots) == 2)


def test_the_report_says_how_small_a_gap_its_games_could_find():
    few, many = (
        measure(Plan(contest(), 2, seed=1, observer=observe), games, workers=1, experiment=False) for games in (2, 200)
    )
    assert few["balance"]["smallest_gap"] is None and "too few to judge" in to_html(few)
    assert 0.1 < many["balance"]["smallest_gap"] < 0.5 and "A typical card is flagged at about" in to_html(many)


def test_names_stay_text_on_the_page():
    game = tiny(CONTEST.replace("  points:", '  "<img src=x>":').replace("name: Contest", 'name: "<img src=y>"'))
    page = to_html(measure(Plan(game, 2, observer=observe), 5, workers=1))
    assert "<img" not in page
    assert re.search("<text[^>]*>&lt;img src=x&gt;</text>", page)


@pytest.mark.parametrize("games", [0, 1])
def test_a_page_can_be_made_of_next_to_nothing(games):
    page = to_html(measure(Plan(contest(), 2, observer=observe), games, workers=1))
    assert ("No game was finished" in page) == (games == 0)
