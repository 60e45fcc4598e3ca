import pytest

from boardrules import IllegalMove, UsageError
from boardrules.bots import Greedy, Mcts, Situation, ask, bot_named, random_bot
from tests.bots.test_play import BAIT
from tests.tiny import play, tiny


def start(**settings):
    return tiny(BAIT).start(2, seed=0, **settings)


def test_a_bot_may_answer_with_text_or_with_a_move_of_an_imagined_state():
    assert str(ask(lambda situation, chance: "sow", start(), 0, 0)) == "sow"
    assert str(ask(lambda situation, chance: situation.imagine(chance).legal_moves()[2], start(), 0, 0)) == "rummage"


@pytest.mark.parametrize("answer", ["fly", None, 1])
def test_a_wrong_answer_names_the_bot(answer):
    def dreamer(situation, chance):
        return answer

    with pytest.raises(UsageError, match=f"the bot `dreamer` answered {answer!r}"):
        ask(dreamer, start(), 0, 0)


def test_an_imagined_state_checks_no_invariants_and_leaves_the_game_alone():
    state = tiny(BAIT + "invariants: {fasting: score = 0}").start(2, seed=0, check_invariants=True)

    def taster(situation, chance):
        assert play(situation.imagine(chance), "snack").evaluate("score", seat=0) == 1
        return "sow"

    ask(taster, state, 0, 0)
    assert (state.player, state.evaluate("score", seat=0)) == (0, 0)


def test_there_is_no_situation_after_the_end():
    with pytest.raises(IllegalMove, match="over"):
        Situation(play(start(), *["sow"] * 4))


def test_each_decision_has_its_own_chance():
    moves = [str(ask(random_bot, start(), 3, made)) for made in range(20)]
    assert moves == [str(ask(random_bot, start(), 3, made)) for made in range(20)]
    assert set(moves) == {"snack", "sow", "rummage"}


def test_names():
    assert [bot_named(name) for name in ("greedy", "greedy:3", "mcts:500")] == [Greedy(), Greedy(3), Mcts(500)]
    assert (Mcts().name, Mcts(500).name) == ("mcts", "mcts:500")


@pytest.mark.parametrize(
    ("name", "told"),
    [("gredy", "did you mean `greedy`"), ("mcts:0", "from 1"), ("mcts:x", "from 1"), ("random:3", "from 1")],
)
def test_a_wrong_name(name, told):
    with pytest.raises(UsageError, match=told):
        bot_named(name)


def test_a_wrong_size():
    with pytest.raises(UsageError, match="`iterations` is a whole number from 1, not 0"):
        Mcts(0)
