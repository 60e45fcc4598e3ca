"""Training gives the same policy however it is run, and a good one."""

import pytest

import boardrules
from boardrules.bots import Expert, expert, random_bot
from boardrules.bots.expert import learnt_by
from boardrules.bots.learning import training
from boardrules.bots.learning.endings import Endings, count_ending, surprises_in
from boardrules.bots.learning.naming import glossary_for, names_in
from boardrules.bots.learning.policy_file import written
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.internals import rulebook_of
from boardrules.play.kernels import KernelWarning, kernel_for
from boardrules.simulation import Plan, outcomes, simulate
from tests.bots.learning.market import EFFORT, MARKET, first_moves, trained
from tests.rule_sets import load, slow
from tests.tiny import tiny


def win_rate(game, bot, rival, games):
    totals = simulate(Plan(game, 2, {"expert": bot, "rival": rival}, seed=1000), games).to_dict()
    assert totals["games"] == games
    return totals["bots"]["expert"]["win_rate"]


def test_it_learns_what_pays_only_at_the_end():
    assert first_moves(tiny(MARKET), trained()) == {"play Bee"}
    assert win_rate(tiny(MARKET), trained(), random_bot, 200) > 0.8


@pytest.mark.slow
def test_it_learns_to_play_alone():
    totals = simulate(Plan(tiny(MARKET), 1, [Expert(effort=EFFORT)]), 100, workers=1).to_dict()
    assert totals["seats"][0]["mean_score"] > 8


def test_the_policy_is_the_same_on_one_thread_as_on_two_and_depends_on_the_seed():
    def weights(seed, threads):
        return training.train(rulebook_of(tiny(MARKET)), 2, 0.02, seed, lambda _: None, threads)[0].weights

    assert weights(0, 1) == weights(0, 2) != weights(1, 2)


def test_the_cache_gives_the_same_policy_with_no_training(tmp_path, monkeypatch):
    game, told = tiny(MARKET), []
    trained()
    monkeypatch.setenv("BOARDRULES_CACHE", str(tmp_path))
    monkeypatch.setattr(expert, "_remembered", {})
    fresh = Expert(effort=0.01).trained(game, 2, told.append)
    assert (told[0], told[-1], told) == (0, 1, sorted(told))
    monkeypatch.setattr(expert, "_remembered", {})
    cached = Expert(effort=0.01).trained(game, 2, lambda _: pytest.fail("it trained again"))
    assert written(learnt_by(cached, game, 2)) == written(learnt_by(fresh, game, 2))
    games = [list(outcomes(Plan(game, 2, [bot]), 20, workers=1)) for bot in (fresh, cached)]
    assert games[0] == games[1]


def test_python_learns_the_same_weights_as_the_kernel_from_the_same_games():
    rulebook = rulebook_of(tiny(MARKET))
    program, layout = rulebook.program(()), rulebook.layouts[2]
    glossary = glossary_for(program, layout, names_in(program, layout))
    in_kernel = training._InKernel(kernel_for(rulebook, 2, training._JOB), training._new_learner(glossary, 2, 2, 5))
    learner = training._new_learner(glossary, 2, 2, 5)
    in_python = training._InPython(rulebook, 2, learner)
    ours = in_kernel.practise(training.Lesson(100_000, 0.01, 0.05, 0.85))
    while learner.games < ours.games:
        theirs = in_python.practise(training.Lesson(learner.work + 1, 0.01, 0.05, 0.85))
    assert any(learner.steps)
    assert (theirs.features, theirs.weights) == (ours.features, ours.weights)


def test_the_kernel_and_python_pick_the_same_moves():
    plan = Plan(tiny(MARKET), 2, [trained()])
    assert list(outcomes(plan, 30, workers=1)) == [plan.play(number) for number in range(30)]


def test_without_the_kernel_it_learns_less_says_so_and_keeps_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDRULES_CACHE", str(tmp_path))
    game = boardrules.Game(rulebook_of(tiny(MARKET)).interpreted())
    with pytest.warns(KernelWarning, match="learns in Python.*much worse"):
        learnt = learnt_by(Expert(effort=0.02, seed=3), game, 2)
    assert learnt.games > 2
    assert not list(tmp_path.iterdir())


def test_a_game_that_the_kernel_gives_up_on_does_not_end_training(monkeypatch):
    from boardrules.engine.kernel.kernel import Kernel

    call, failures = Kernel.call, [KernelFailure("it has run out of memory")] * 3

    def failing(kernel, entry, *args):
        if entry is training.practise and failures:
            raise failures.pop()
        return call(kernel, entry, *args)

    monkeypatch.setattr(Kernel, "call", failing)
    assert training.train(rulebook_of(tiny(MARKET)), 2, 0.01, 0, lambda _: None)[1]
    assert not failures


def test_it_keeps_its_policy_where_rule_text_was_run():
    assert first_moves(tiny(MARKET), trained(), "after turn: may add 1 to hives") == {"play Bee"}


def test_a_trained_bot_plays_another_version_by_names():
    ant = "    - {name: Ant,"
    other = MARKET.replace(ant, f"    - {{name: Ape, played: add 2 to score}}\n{ant}").replace("do nothing", "sell")
    assert first_moves(tiny(other), trained()) == {"play Bee"}


@pytest.mark.parametrize("effort", [0, -1, "2", float("nan"), 1e9])
def test_a_wrong_effort_is_refused(effort):
    with pytest.raises(boardrules.UsageError, match="`effort` is a number"):
        Expert(effort=effort)


@pytest.mark.parametrize(("name", "is_late"), [("examples/tic-tac-toe", True), slow("oasis", False)])
def test_a_trial_tells_whether_the_ranking_is_level_for_most_of_a_game(name, is_late):
    rulebook = rulebook_of(load(name))
    program, layout = rulebook.program(()), rulebook.layouts[2]
    learner = training._new_learner(glossary_for(program, layout, names_in(program, layout)), 4, 2, 5)
    met = training._InKernel(kernel_for(rulebook, 2, training._JOB), learner).practise(training.Lesson(300_000))
    assert (2 * met.level > met.decisions) == is_late


def test_rewards_are_rare_while_most_games_end_alike():
    endings = Endings([0.0, 0.0])
    for game in range(100):
        count_ending(endings, *((game, [1.0, -1.0]) if game % 20 == 19 else (-7, [0.0, 0.0])))
    assert (endings.is_reward_rare, endings.usual, endings.usual_rewards) == (True, -7, [0.0, 0.0])
    assert surprises_in(endings, [0.5, -0.5]) == pytest.approx([1, -1], abs=0.01)
    for game in range(100):
        count_ending(endings, game, [1.0, -1.0])
    assert not endings.is_reward_rare


@pytest.mark.slow
def test_it_learns_a_game_in_which_random_play_seldom_scores():
    assert win_rate(load("examples/gin-rummy"), Expert(), random_bot, 200) > 0.9


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("oasis", 0.9), ("grizzly-end", 0.7), ("examples/buskers", 0.7)])
def test_it_beats_greedy(name, least):
    assert win_rate(load(name), Expert(), boardrules.bots.Greedy(), 400) >= least
