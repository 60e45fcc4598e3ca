"""What the `Executor` protocol promises."""

from boardrules.internals import executor_of
from boardrules.play.executors import CompiledExecutor, InterpretedExecutor, new_executor
from boardrules.play.inputs import Played
from tests.engine.sandbox import begin


def test_the_engine_tests_get_the_executor_that_they_are_named_for(executor):
    assert type(executor_of(begin())) is (CompiledExecutor if executor == "compiled" else InterpretedExecutor)
    assert (InterpretedExecutor.take.__name__ == "shadowed") == (executor == "kernel")


def test_advancing_and_taking_an_input_reach_the_same_decision():
    root = executor_of(begin()).root
    quick, stepwise = new_executor(root), new_executor(root)
    quick.advance(None)
    stepwise.begin(stepwise.machine())
    while quick.player is not None:
        assert (quick.decision, len(quick.keys)) == (stepwise.decision, len(stepwise.keys))
        last = Played(len(quick.keys) - 1, quick.player)
        quick.advance(last)
        stepwise.take(last, stepwise.prepare(last))
    assert (stepwise.player, stepwise.position.piles) == (None, quick.position.piles)
    assert stepwise.result() == quick.result()


def test_a_copy_goes_on_without_changing_the_original():
    original = executor_of(begin())
    before, copy = original.position.copy().parts(), original.copy()
    copy.advance(Played(1, copy.player))
    assert original.position.parts() == before != copy.position.parts()
