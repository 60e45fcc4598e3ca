import json
from functools import cache

import pytest

import boardrules
from boardrules.balance import Balance, compare, measure, observe, to_html
from boardrules.simulation import Plan
from tests.balance.contest import CONTEST, NAMES, contest
from tests.rule_sets import slow
from tests.tiny import tiny

NUMBERS = """
name: Numbers
players: 1-4
dice: {die: 1 to 20}
piece types:
  card: {fields: {worth: {type: number, default: 1}}, starts in: deck}
zones:
  deck: deck
  hand: hand
  market: {kind: row, size: 3, refill: {from: deck, when: at once}}
  drawn: area
counters:
  luck: {of: player}
actions:
  take <card>: {choose: {card: market}, do: move card to hand}
phases:
  setup: "as each player: deal 2 from deck to hand"
  end: "as each player: roll die, then add that many to luck"
ranking:
  points: {most: luck + sum of worth of hand}
pieces:
  card:
    - {name: Titan, worth: 9}
""" + "".join(f"    - {{name: {name}, copies: {1 + at % 3}}}\n" for at, name in enumerate(NAMES))
DEAL = '  setup: "as each player: deal 2 from deck to hand"\n'
MARKET = NUMBERS.replace(DEAL, "  setup: fill market from deck\n  round: {repeat: 2, turns: players, actions: take}\n")
OWN_DECKS = (
    NUMBERS.replace("deal 2", "deal 9")
    .replace("deck: deck\n", "deck: {kind: deck, of: player}\n")
    .replace(", refill: {from: deck, when: at once}", "")
)
FLIPPED = NUMBERS.replace(
    DEAL, '  round: {repeat: 2, turns: players, do: "move top of deck to drawn, then move drawn to hand"}\n'
)
FROM_A_BAG = NUMBERS.replace("deck: deck\n", "deck: bag\n").replace(
    "deal 2 from deck to hand", "repeat 2 times: move a random one of deck to hand"
)
AGAINST_THE_GAME = NUMBERS.replace(DEAL, DEAL.replace("each player", "players where it is not automatic"))
AGAINST_THE_GAME += "automatic players: 1\nteam: everyone\n"
IN_TEAMS = NUMBERS + "team: remainder of (position of you in all players) by 2\n"
LOWEST_WINS = NUMBERS.replace("most: luck +", "least: luck -")
PAIRED = (
    NUMBERS.replace("Titan, worth: 9", "Lock, copies: 2}\n    - {name: Key, copies: 2")
    .replace(
        "luck + sum of worth of hand",
        "luck + (if (any of hand where it is Lock) and (any of hand where it is Key) then 9 else 0)",
    )
    .replace("deal 2", "deal 6")
)


@cache
def report(game, players=2, bots="random", games=100, seed=1, workers=1):
    return measure(Plan(game, players, bots, seed=seed, observer=observe), games, workers=workers)["balance"]


def flags(balance):
    cards = [(card["name"], card["flag"]) for card in balance["cards"] if card["flag"]]
    return cards + [(pair["cards"], pair["flag"]) for pair in balance["experiment"]["pairs"] if pair["flag"]]


def holds(figure, value):
    """Within twice its interval's reach, which a right figure misses once in ten thousand."""
    return abs(figure["value"] - value) <= figure["interval"][1] - figure["interval"][0] + 1e-6


def planted():
    return report(contest(planted=True), bots="greedy")


def test_a_card_with_strong_text_is_flagged_first_and_an_unplayable_one_is_dead():
    assert flags(planted()) == [("Titan", "dominant"), ("Dodo", "dead")]
    assert planted()["experiment"]["leans_on"] == ["Titan"]


@pytest.mark.parametrize(
    ("rules", "players", "bots", "way"),
    [
        (NUMBERS, 3, "random", "dealt"),
        (MARKET, 2, "greedy", "offered"),
        (OWN_DECKS, 2, "random", "started with"),
        slow(AGAINST_THE_GAME, 2, "random", "dealt"),
        slow(AGAINST_THE_GAME, 1, "random", "dealt"),
        slow(FLIPPED, 2, "random", "dealt"),
        slow(FROM_A_BAG, 2, "random", "dealt"),
        slow(IN_TEAMS, 4, "random", "dealt"),
        slow(LOWEST_WINS, 2, "random", "dealt"),
    ],
    ids=["numbers", "market", "own decks", "together", "alone", "flipped", "bag", "teams", "lowest wins"],
)
def test_a_card_with_a_high_number_is_flagged_however_it_reaches_a_player(rules, players, bots, way):
    balance = report(tiny(rules), players, bots, games=400)
    assert flags(balance) == [("Titan", "dominant")]
    caused = balance["cards"][0]["caused"]
    assert caused["way"] == way and caused["margin"]["interval"][0] > 0


def test_an_effect_is_the_true_one():
    """One card is dealt to someone alone, so a Titan scores 8 more than the card that would take its place."""
    balance = report(tiny(NUMBERS.replace("deal 2", "deal 1")), players=1)
    effects = {card["name"]: card["caused"]["margin"] for card in balance["cards"]}
    assert balance["experiment"]["judged_by"] == "margin" and flags(balance)[0] == ("Titan", "dominant")
    assert holds(effects["Titan"], 8) and not holds(effects["Titan"], 4)
    assert holds(effects["Cat"], -8 / 17)


def test_a_pair_that_is_strong_only_together_is_flagged_first():
    balance = report(tiny(PAIRED), games=400)
    assert [pair["cards"] for pair in balance["experiment"]["pairs"] if pair["flag"]] == [["Lock", "Key"]]
    assert {card["name"] for card in balance["cards"][:2]} == {"Lock", "Key"}
    assert "Lock + Key" in to_html(measure(Plan(tiny(PAIRED), 2, seed=1, observer=observe), 200, workers=1))


@pytest.mark.parametrize(
    ("rules", "bots", "games"),
    [(CONTEST, "random", 100), slow(MARKET.replace(", worth: 9", ""), "greedy", 100), slow(CONTEST, "expert", 200)],
    ids=["dealt", "market", "expert"],
)
def test_equal_cards_are_flagged_in_at_most_2_of_20_seeds(rules, bots, games):
    assert sum(bool(flags(report(tiny(rules), 2, bots, games, seed=1000 * seed))) for seed in range(20)) <= 2


def test_skill_counts_only_where_a_choice_matters():
    lapsing, random = report(tiny(MARKET), 2, "greedy", games=400)["experiment"]["skill"]
    assert (lapsing["rival"], random["rival"]) == ("greedy, 1 move in 10 at random", "random")
    assert random["win"]["interval"][0] > 0.5 and random["margin"]["value"] > lapsing["margin"]["value"]
    assert holds(report(contest(), bots="greedy")["experiment"]["skill"][1]["win"], 0.5)


def test_any_number_of_workers_gives_the_same_report(monkeypatch):
    monkeypatch.setattr("boardrules.balance.experiment._WORK_OF_A_BLOCK", 100_000)
    one, several = (report(contest(planted=True), 2, "greedy", 50, workers=workers) for workers in (1, 3))
    assert one == several


def test_starting_cards_are_left_alone_if_changing_them_breaks_the_rules():
    game = tiny(OWN_DECKS.replace("most: luck", "most: luck / (count of (deck + hand) where it is Titan)"))
    experiment = report(game)["experiment"]
    assert experiment["notes"] == ["Cards that players start with were not withheld: that made games fault."]


def test_cards_that_are_only_ever_held_are_not_dead():
    balance = report(boardrules.load("examples/kuhn-poker"), games=400)
    assert flags(balance) == [("King", "dominant"), ("Jack", "weak")]


def test_tokens_are_withheld_only_in_a_game_that_has_no_cards():
    rules = (
        NUMBERS.replace("piece types:\n", "piece types:\n  cube: {starts in: bag}\n")
        .replace("zones:\n", "zones:\n  bag: bag\n  stock: {kind: area, of: player}\n")
        .replace("deal 2 from deck to hand", "deal 2 from deck to hand, then deal 3 from bag to stock")
        .replace("luck + sum", "luck + 5 * (count of (stock where it is Gold)) + sum")
    ) + "  cube: [{name: Gold, copies: 8}, {name: Tin, copies: 8}, {name: Lead, copies: 8}]\n"
    assert flags(report(tiny(rules), games=400)) == [("Titan", "dominant")]
    cards = rules[rules.index("    - {name: Titan") : rules.rindex("  cube: [")]
    assert flags(report(tiny(rules.replace(cards, "    - {name: Cat, copies: 8}\n")), games=400))[0] == (
        "Gold",
        "dominant",
    )


def test_cards_that_reach_nobody_are_said_not_to_be_measured():
    game = tiny(CONTEST + "    - {name: Spare, played: add 9 to score, starts in: box}\n")
    (spare,) = report(game)["experiment"]["not_measured"]
    assert spare["name"] == "Spare" and "never dealt or offered" in spare["reason"]


@pytest.mark.parametrize(
    ("compiled", "bot", "games", "reason"),
    [
        (False, "random", 25, "needs the kernel, which cannot play this game: the game was loaded with"),
        (True, lambda situation, chance: situation.moves[0], 25, "only the bundled bots"),
        (True, "random", 24, "needs 25 games or more"),
    ],
)
def test_a_report_says_why_it_has_no_experiment(compiled, bot, games, reason):
    game = boardrules.load("examples/kuhn-poker", compiled=compiled)
    found = measure(Plan(game, 2, bot, observer=observe), games, workers=1)
    assert reason in found["balance"]["experiment"]["left_out"] and found["games"] == games
    assert "What each card causes was not measured" in to_html(found)


def test_ctrl_c_in_the_experiment_keeps_the_ordinary_games():
    def interrupt(doing, done):
        raise KeyboardInterrupt

    balance = Balance(plan := Plan(contest(), 2, observer=observe))
    for number in range(25):
        balance.add(plan.play(number))
    balance.experiment(workers=1, progress=interrupt)
    found = balance.to_dict()
    assert (found["games"], found["interrupted"]) == (25, True)
    assert found["balance"]["experiment"]["left_out"] == "the run was interrupted"


def test_a_comparison_shows_what_a_mended_card_caused_before_and_after():
    mended = tiny(NUMBERS.replace("worth: 9", "worth: 1"))
    found = json.loads(
        json.dumps(compare(tiny(NUMBERS), mended, 3, 100, seed=1, workers=1, experiment=True), allow_nan=False)
    )
    (titan,) = found["cards"]
    assert (titan["before"]["flag"], titan["flag"]) == ("dominant", None)
    assert "was dominant" in to_html(found)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_report(tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    quiet = {"silence_logs": 50, "local_directory": tmp_path, "scheduler_kwargs": {"dashboard": False}}
    plan = Plan(contest(planted=True), 2, "greedy", seed=1, observer=observe)
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **loopback, **quiet) as cluster:
        assert measure(plan, 100, cluster=cluster.scheduler_address)["balance"] == planted()
