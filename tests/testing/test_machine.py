import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

import boardrules
from boardrules.testing import GameMachine, LawBroken, unhurried
from tests.engine.sandbox import sandbox


def run(machine, *more):
    quick = settings(unhurried, database=None, derandomize=True, max_examples=15, stateful_step_count=8)
    run_state_machine_as_test(machine, settings=settings(quick, phases=[Phase.generate, *more]))


def test_it_plays_to_the_end_and_tells_of_every_move():
    seen = []

    class Counting(GameMachine):
        game = sandbox()

        def after_move(self, before, move):
            assert move in before.legal_moves()
            seen.append((move.action, self.state.is_over))

    run(Counting)
    assert {action for action, _ in seen} == {"wait", "dig", "play"}
    assert any(over for _, over in seen)


def test_a_subclasss_invariant_fails_with_the_moves_that_break_it():
    class EmptyHanded(GameMachine):
        game, players = sandbox(), 3

        @invariant()
        def nobody_has_a_card(self):
            assert self.state.evaluate("count of hand of players", seat=0) == 0

    with pytest.raises(AssertionError) as raised:
        run(EmptyHanded, Phase.shrink)
    story = next(note for note in raised.value.__notes__ if note.startswith("state = game.start(3,"))
    assert story.split("\n")[1:] == ["state.play('dig')"]


def test_it_checks_the_laws():
    class Unlawful(GameMachine):
        game = sandbox("invariants: {bare tables: table is empty}")

    with pytest.raises(LawBroken, match="the invariant `bare tables`"):
        run(Unlawful)


def test_it_needs_a_game():
    with pytest.raises(boardrules.UsageError, match="give `GameMachine` a class attribute `game`"):
        GameMachine()
