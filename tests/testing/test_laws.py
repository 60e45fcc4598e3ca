"""Each law fires on a game, or an engine, that breaks it."""

import subprocess
import sys

import pytest

import boardrules
from boardrules import State
from boardrules.engine.describe import snapshots
from boardrules.engine.describe.views import ViewBuilder
from boardrules.engine.state.position import Position
from boardrules.testing import LawBroken, LawWarning, Referee, check_laws
from boardrules.testing.laws import check_copy, check_copy_laws, check_position, check_save, check_secrecy, termination
from boardrules.testing.laws.violations import replay_code
from boardrules.views import PieceView
from tests.engine.sandbox import begin, sandbox
from tests.rule_sets import EXAMPLES, ROOT, load
from tests.tiny import play, tiny


def broken(game):
    with pytest.raises(LawBroken) as raised:
        check_laws(game)
    return raised.value


def line_of(game, violation):
    return game._rulebook.sources.files[violation.span.file].split("\n")[violation.span.line - 1].strip()


@pytest.mark.filterwarnings("error")
def first_violation(state, moves):
    """The first law that some moves break, played on a copy of a state, or else the first warning."""
    referee = Referee(state.copy())
    found = referee.check()
    for move in moves:
        found = found or referee.play(move)
    return found or next(iter(referee.warnings), None)


@pytest.mark.parametrize("name", ["oasis", *EXAMPLES])
def test_a_sound_game_breaks_no_law(name):
    check_laws(load(name), games=1, seed=3)


def test_the_laws_need_no_hypothesis():
    script = "import sys, boardrules.testing.laws, boardrules.testing.cardsmith; print('hypothesis' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "False\n"


def test_a_fault_has_its_line_and_the_story_plays_to_it_again():
    game = sandbox("actions: {dig: 'choose card from deck where its rank > 1: move card to hand'}")
    error = broken(game)
    assert error.violation.law == "fault"
    assert "choose card from deck" in line_of(game, error.violation)
    with pytest.raises(boardrules.RuleError) as again:
        exec(error.story, {"game": game})
    assert str(again.value) == error.violation.message


def test_a_fault_in_the_set_up_is_found_at_the_one_player_count_that_has_it():
    error = broken(sandbox("phases: {setup: 'repeat while player count = 3: mark 0'}\nlimits: {steps per move: 99}"))
    assert (error.violation.law, error.story[:13]) == ("endless", "game.start(3,")


def test_cards_that_set_each_other_off_are_endless():
    game = sandbox(Echo="after gain <n>: draw 1", Ring="after draw <n>: discard hand, then gain 1")
    state = begin(game, "create Echo in table, then create Ring in table", budget=500)
    found = first_violation(state, ["wait", "wait", "dig"])
    assert (found.law, found.is_warning) == ("endless", False)
    assert "of Echo" in found.message and "of Ring" in found.message
    assert first_violation(state, ["wait", "wait", "wait"]) is None


def test_a_game_that_goes_on_for_ever_is_endless():
    game = sandbox("phases: {round: {until: 'no', turns: players, actions: [wait]}}\nlimits: {moves per game: 300}")
    assert str(broken(game).violation).startswith("endless: the game has not ended after 300 moves")


STALLING = """
actions: {dig: {if: any of deck, do: draw 1}}
phases: {round: {until: trail > %d, turns: players, do: '%s', actions: [dig]}}
"""


def test_a_game_in_which_all_can_only_pass_is_a_dead_end():
    found = broken(sandbox(STALLING % (0, "do nothing"))).violation
    assert found.law == "dead end"
    assert found.message == "nobody can do anything but pass in `round`, and nothing ends the game"


def test_passing_while_the_end_draws_nearer_is_no_dead_end():
    check_laws(sandbox(STALLING % (300, "add 1 to trail")), games=1)


@pytest.mark.parametrize("checking", [True, False])
def test_an_invariant_is_checked_however_the_game_was_started(checking):
    game = sandbox("invariants: {small hands: count of hand < 2}")
    found = first_violation(game.start(2, seed=1, check_invariants=checking), ["dig", "wait", "dig"])
    assert (found.law, line_of(game, found)) == ("invariant", "small hands: count of hand < 2")


def test_an_invariant_for_the_end_of_a_phase():
    game = sandbox("invariants: {tidy: {holds: hand is empty, at end of: round}}")
    assert "the invariant `tidy`" in broken(game).violation.message


def test_a_rule_that_shows_too_much_breaks_an_invariant_on_knowledge():
    secret = "invariants: {secret hands: none of card in hand where player after you knows card}"
    check_laws(sandbox(secret), games=2)
    assert broken(sandbox(secret + "\nrules: 'after dig: reveal hand'")).violation.law == "invariant"


LIMITED = "counters: {gems: {of: player, for each: suit, max: 3, supply: 4}}\nzones: {shelf: {kind: area, capacity: 1}}"


def gems(state):
    layout = state._executor.machine().layout
    return layout.store_cells[[store.name for store in state._executor.program.model.stores].index("gems")]


def lose_a_piece(state, position):
    position.piles[position.where[0]] = position.piles[position.where[0]][1:]


def double_a_piece(state, position):
    position.piles[0] = (0,)


def change_a_design(state, position):
    position.design = (2, *position.design[1:])


def overdraw_the_supply(state, position):
    position.cells[gems(state)[1]] = position.cells[gems(state)[3]] = 3


def pass_the_most(state, position):
    position.cells[gems(state)[0]] = 4


def pass_the_least(state, position):
    position.cells[gems(state)[0]] = -1


def overfill_a_zone(state, position):
    deck, shelf = position.where[0], [place.label for place in state._executor.machine().layout.places].index("shelf")
    position.piles[shelf], position.piles[deck] = position.piles[deck][:2], position.piles[deck][2:]
    position.where[0] = position.where[1] = shelf


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lose_a_piece, "conservation: Ace should be in deck, and is in no zone"),
        (double_a_piece, "conservation: Ace should be in deck, and is in box and deck"),
        (change_a_design, "conservation: there were 3 of Ace, and now there are 2"),
        (overdraw_the_supply, "conservation: 6 gems are held, of a supply of 4"),
        (pass_the_most, "bounds: red gems of seat 0 is 4, above its most, 3"),
        (pass_the_least, "bounds: red gems of seat 0 is -1, below its least, 0"),
        (overfill_a_zone, "bounds: shelf holds 2, and has room for 1"),
    ],
)
def test_a_damaged_position_breaks_conservation_or_bounds(damage, expected):
    state = begin(sandbox(LIMITED), "add 3 to red gems, then add 3 to blue gems")
    assert check_position(state) is None
    damage(state, state._executor.position)
    found = check_position(state)
    assert str(found) == f"{expected} ({found.span})"


def test_a_copy_that_shares_its_piles_is_caught(monkeypatch):
    def sharing(position, copy=Position.copy):
        shallow = copy(position)
        shallow.piles = position.piles
        return shallow

    state = begin(sandbox("phases: {round: {repeat: 3, turns: players, actions: dig}}"))
    monkeypatch.setattr(Position, "copy", sharing)
    assert str(check_copy(state)).startswith("copy: playing a copy changed the original: piles")


def test_copies_with_different_futures_are_caught(monkeypatch):
    def reseeding(position, copy=Position.copy, seeds=iter(range(99))):  # noqa: B008
        other = copy(position)
        other.seed = next(seeds)
        return other

    state = begin(sandbox("phases: {round: {repeat: 3, turns: players, actions: dig}}"))
    monkeypatch.setattr(Position, "copy", reseeding)
    assert str(check_copy(state)).startswith("copy: two copies part ways: view of seat")


def test_a_save_that_forgets_something_is_caught(monkeypatch):
    def forgetful(table, data, read=snapshots.read):
        read(table, data)
        table.position.lasting = ()

    state = play(begin(None, "after draw <n>: gain 1"), "wait", "wait")
    assert check_save(state) is None
    monkeypatch.setattr(snapshots, "read", forgetful)
    assert str(check_save(state)).startswith("save: a save that is opened at its last turn differs: view of seat 0 > l")


def test_a_change_that_no_replay_makes_is_caught():
    state = begin(sandbox(LIMITED))
    state._executor.position.cells[gems(state)[0]] = 2
    assert check_copy_laws(state).message == (
        "a save that is opened by replay differs: view of seat 0 > supplies > red gems is 2 in one and 4 in the other"
    )


def test_a_view_that_names_a_hidden_piece_is_a_leak(monkeypatch):
    state = begin(None, "as each player: draw 2")
    assert check_secrecy(state) is None
    monkeypatch.setattr(
        ViewBuilder, "piece", lambda self, piece, path: PieceView(path, self._machine.design(piece).name)
    )
    assert str(check_secrecy(state)).startswith("leak: seat 0 can tell what is hidden from it: view > ")
    assert first_violation(state, ["wait"]) is None
    assert check_copy_laws(state).law == "leak"


def test_moves_that_depend_on_a_hidden_piece_are_a_leak(monkeypatch):
    def peeking(state, legal=State.legal_moves):
        return legal(state)[: 1 + ("King" in state.evaluate("hand", seat=1))]

    state = begin(None, "fetch King to hand of seat 1")
    monkeypatch.setattr(State, "legal_moves", peeking)
    assert check_secrecy(state, seats=[0]).message.endswith("moves is ['wait', 'dig'] in one and ['wait'] in the other")


MARKET = """
name: Market
players: 2
piece types: {good: {starts in: stall}}
pieces: {good: [{name: Vase}]}
zones: {stall: area, cart: {kind: area, of: player}}
counters: {coins: {of: player, start: 2%s}}
actions:
  buy: {if: any of stall, cost: 2 coins, do: move stall to cart}
  sell: {if: any of cart, do: "move cart to stall, then add %d to coins"}
phases: {trade: {repeat: 40, turns: players, actions: [buy, sell], take: %s}}
"""


def test_a_cycle_with_a_gain_is_a_warning():
    game = tiny(MARKET % ("", 3, "any number"))
    found = first_violation(game.start(2, seed=1), ["buy", "sell"])
    assert (found.law, found.is_warning, line_of(game, found)[:8]) == ("cycle", True, "counters")
    assert found.message == "seat 0 can repeat `buy`, `sell` without end, and each time coins of seat 0 rises by 1"
    with pytest.warns(LawWarning, match="without end"):
        check_laws(game, games=1)


def test_a_turn_that_keeps_going_round_is_not_confirmed_afresh_at_every_move(monkeypatch):
    laps, lap = [], termination._lap
    monkeypatch.setattr(termination, "_lap", lambda state, options: laps.append(options) or lap(state, options))
    referee = Referee(tiny(MARKET % ("", 3, "any number")).start(2, seed=1))
    assert not any(map(referee.play, ["buy", "sell"] * 200))
    assert len(referee.warnings) == 1
    assert 50 <= sum(map(len, laps)) < 2000


@pytest.mark.parametrize(
    ("bound", "price", "take"), [("", 2, "any number"), (", max: 9", 3, "any number"), ("", 3, "up to 8"), ("", 3, "2")]
)
def test_a_cycle_that_gains_nothing_or_must_end_is_none(bound, price, take):
    referee = Referee(tiny(MARKET % (bound, price, take)).start(2, seed=1))
    assert [referee.check(), *map(referee.play, ["buy", "sell"] * 3)] == [None] * 7
    assert referee.warnings == []


def test_checking_a_state_leaves_it_as_it_is():
    state = play(begin(), "dig")
    save = state.save()
    check_laws(state)
    assert state.save() == save


def test_a_story_has_what_was_given_run_and_forced():
    game, names = sandbox(), {}
    state = game.start(3, seed=7, at="round", given="gain 2")
    state.run("gain 1", seat=1)
    state.force("deck", "King")
    exec(replay_code(play(state, "dig")), {"game": game}, names)
    assert names["state"].save() == state.save()


def test_check_laws_refuses_a_name():
    with pytest.raises(boardrules.UsageError, match="takes a state, or a game"):
        check_laws("oasis")
