"""The leak law on twins: it fails where a secret is told, and nowhere else."""

import pytest

from boardrules import Game, RuleError, State, UsageError
from boardrules.engine.describe import narration
from boardrules.engine.interpreter import resampling
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Machine
from boardrules.internals import executor_of, history_of, rulebook_of
from boardrules.play.inputs import Played
from boardrules.testing import LawBroken, LawWarning, TwinComparison, check_laws, compare_twins
from boardrules.testing.search import search
from tests.rule_sets import BUNDLED, EXAMPLES, load, played_out
from tests.tiny import play, tiny

GAME = """
name: Parlour
players: 2
piece types: {card: {starts in: deck, active in: hand}}
pieces:
  card: [{name: Owl, copies: 2}, {name: Fox, text: "%(fox)s"}, {name: Elk}, {name: Yak}]
zones: {deck: deck, hand: hand, table: area, sack: bag, row: {kind: row, size: 2, seen by: nobody}}
dice: {d4: 1 to 4}
counters: {points: {of: player}, hoard: {of: player, seen by: owner, max: 9}, omens: {seen by: nobody, max: 9}}
variables: {quarry: card}
actions:
  wait: do nothing
  %(actions)s
phases:
  setup: "%(setup)s"
  first: {turns: "[seat 1]", do: "%(then)s", actions: %(offered)s%(keys)s}
  last: {turns: players, actions: wait}
"""
DEAL = "as each player: deal 1 from deck to hand"
TWO_EACH = "as each player: deal 2 from deck to hand"


def parlour(then="do nothing", setup=DEAL, actions="", offered="wait", keys="", fox=""):
    """A game in which seat 1 does something, and then both seats wait."""
    return tiny(GAME % {"setup": setup, "then": then, "actions": actions, "offered": offered, "keys": keys, "fox": fox})


def compared(game, plays=4):
    total = TwinComparison()
    for seed in range(plays):
        total += compare_twins(played_out(game.start(2, seed=seed), seed), seed=seed)
        if total.violation:
            break
    return total


def leak(game):
    """The first line of the leak that the law finds."""
    violation = compared(game, plays=20).violation
    assert violation and violation.law == "leak"
    return violation.message.split("\n")[0]


PUBLIC = {
    "a score from a hidden card": {"then": "add (if hand has Fox then 2 else 1) to points"},
    "a branch with a public effect": {"then": "if hand has Owl: add 1 to points"},
    "a choice in such a branch": {
        "setup": TWO_EACH,
        "then": "if hand has Owl: choose card from hand: move card to table",
    },
    "a card that is then played": {"setup": TWO_EACH, "then": "choose card from hand: move card to table"},
    "a move that only some hands allow": {
        "actions": "boast: {if: hand has Owl, do: do nothing}",
        "offered": "[wait, boast]",
    },
    "an extra turn": {"then": "if hand has Owl: give seat 0 an extra turn"},
    "a look": {"then": "look at hand of seat 0, then look at top of deck"},
    "a card from a hand that was shown": {
        "setup": TWO_EACH,
        "then": "look at hand of seat 0, then choose card from hand of seat 0: move card to sack",
    },
    "a card that is followed face down": {
        "then": "fill row from deck, then look at row 1, then swap row 1 with row 2, then move row 2 to sack"
    },
    "hands that are swapped": {"then": "swap hand with hand of seat 0, then deal 1 from deck to hand"},
    "a roll with a public use": {"then": "let n be a roll of d4\\nadd n to hoard\\nadd n to points"},
    "a roll that only decides a branch": {"then": "let n be a roll of d4\\nif n > 2: add 1 to hoard"},
    "a gift to a secret counter": {"then": "choose player from players: add 1 to hoard of player"},
    "an open action with a secret effect": {"actions": "save: add 1 to hoard", "offered": "[wait, save]"},
    "a sealed choice that is announced": {
        "actions": "bid <n>: {choose: {n: 1 to 3}, do: do nothing}",
        "offered": "bid",
        "keys": ", sealed: yes",
    },
    "a hook that shows its card": {"fox": "after wait: add 1 to hoard"},
    "a reaction from a hand": {"fox": "after anyone's wait: may add 1 to points"},
}


@pytest.mark.parametrize("name", PUBLIC)
def test_what_a_rule_makes_public_is_no_leak(name):
    result = compared(parlour(**PUBLIC[name]))
    assert result, str(result)


def test_being_asked_only_for_some_cards_is_a_leak():
    told = leak(parlour("if hand has Owl: may add 1 to points"))
    assert told.endswith("seat 1 is asked something in one twin, and not in the other")
    assert compared(parlour("may:\\n  if hand has Owl: add 1 to points"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("choose n from 1 to 5: set hoard to n", "its log has `seat 1 decides: set hoard to "),
        ("choose n from 1 to 5: choose m from 1 to 2: add n + m to omens", "its log has `seat 1 decides: choose "),
        ("set hoard to a roll of d4", "its log has `d4 shows "),
        ("set omens to 2 * a roll of d4", "its log has `d4 shows "),
    ],
)
def test_an_open_choice_or_roll_into_a_secret_is_a_leak_without_in_secret(text, told):
    assert told in leak(parlour(text))
    result = compared(parlour(f"in secret: {text}"))
    assert result, str(result)


def test_a_secret_action_with_no_arguments_is_a_leak_unless_its_phase_is_secret():
    actions = "help: {secret: yes, do: do nothing}\n  harm: {secret: yes, do: add 1 to omens}"
    mission = {"setup": "do nothing", "actions": actions, "offered": "[help, harm]"}
    assert "its log has `seat 1 chose: h" in leak(parlour(**mission, keys=", sealed: yes"))
    assert "its log has `seat 1 decides: h" in leak(parlour(**mission))
    assert compared(parlour(**mission, keys=", sealed: yes, secret: yes"))
    assert compared(parlour(**mission, keys=", secret: yes"))


LOST = """deal 2 from deck to table, then set quarry to first of table
shuffle table into sack, then deal 1 from sack to hand of seat 0""".replace("\n", "\\n")


def test_a_resample_that_leaves_a_named_card_where_it_lies_is_a_leak(monkeypatch):
    game = parlour(setup=LOST)
    assert compared(game)
    monkeypatch.setattr(resampling, "_redraw_references", lambda *arguments: None)
    assert "with one seed, resample > quarry is " in leak(game)


def test_moves_that_tell_where_a_named_card_lies_are_a_leak(monkeypatch):
    game = parlour(setup=LOST, actions="call: {if: quarry is in sack, do: win}", offered="[wait, call]")
    game = Game(rulebook_of(game).interpreted())
    with pytest.raises(RuleError, match="cannot see"):
        game.start(2)
    monkeypatch.setattr(Machine, "lost_to", lambda machine, piece: 0)
    assert "you can only wait" in leak(game)


def test_in_secret_that_hides_nothing_is_a_leak(monkeypatch):
    monkeypatch.setattr(Machine, "is_secret", lambda machine, depth: False)
    assert "its log has `seat 1 decides: " in leak(parlour("in secret: may add 1 to hoard"))


def test_a_tracker_that_knows_too_much_is_not_trusted(monkeypatch):
    game = parlour()
    monkeypatch.setattr(Machine, "knowers", lambda machine, piece: machine.layout.everyone)
    assert "moves from deck to hand of seat" in leak(game)


def test_a_look_that_outlasts_its_owners_pick_is_a_leak(monkeypatch):
    game = parlour("reveal hand, then choose card from hand: move card to sack", setup=TWO_EACH)
    assert compared(game)
    monkeypatch.setattr(knowledge, "stop_showing", lambda *arguments, **keywords: None)
    assert "its log has `seat 1 decides: move " in leak(game)


def test_a_prompt_that_names_a_hidden_card_is_a_leak(monkeypatch):
    def prompt(rulebook, machine, decision):
        return " ".join(machine.design(piece).name for piece in machine.contents(1))

    monkeypatch.setattr("boardrules.state.prompt", prompt)
    assert "view > prompt is " in leak(parlour())


def test_a_sealed_choice_that_is_told_early_is_a_leak(monkeypatch):
    def note_choice(machine, decision, index, move, note=narration.note_choice):
        note(machine, decision._replace(sealed=False), index, move)

    monkeypatch.setattr(narration, "note_choice", note_choice)
    text = GAME.replace('"[seat 1]"', "players")
    parts = {"setup": DEAL, "then": "do nothing", "fox": "", **PUBLIC["a sealed choice that is announced"]}
    assert "its log has `seat 0 decides: bid " in leak(tiny(text % parts))


def test_a_leak_says_what_told_what_differed_and_how_much_was_compared():
    game = parlour("set hoard to a roll of d4", setup="do nothing")
    state = game.start(2, seed=1)
    violation = compare_twins(state).violation
    face = state.evaluate("hoard", seat=1)
    told, differing, count = violation.message.split("\n")
    assert told.startswith(f"seat 0 can tell what is hidden from it: its log has `d4 shows {face}` in one and `d4 sh")
    assert differing.startswith(f"The twins differ in set-up, at {violation.span}: chance gives {face} in one, and ")
    assert count == "That was not yet shown to seat 0, after 1 step compared."
    assert violation.span.line == GAME.lstrip().split("\n").index(GAME.split("\n")[-3]) + 1


def test_twins_are_compared_until_the_card_is_shown_and_no_longer():
    def steps(then):
        text = GAME.replace("last: {", "last: {do: '" + then + "', ")
        parts = {"setup": "deal 1 from deck to sack", "then": "do nothing", "offered": "wait"}
        game = tiny(text % {**parts, "actions": "", "keys": "", "fox": ""})
        return compare_twins(played_out(game.start(2), 0)).steps

    assert (steps("do nothing"), steps("reveal sack"), steps("look at sack")) == (8, 2, 3)


def test_comparing_nothing_is_not_a_pass():
    result = compare_twins(played_out(parlour(setup="deal 1 from deck to table").start(2), 0))
    assert (bool(result), result.violation) == (False, None)
    assert str(result) == "nothing was compared: no draw or choice stayed hidden from a seat"


def test_check_laws_warns_if_every_twin_faults(monkeypatch):
    monkeypatch.setattr("boardrules.testing.laws.referee.compare_twins", lambda *_, **__: TwinComparison(faulted=1))
    with pytest.warns(LawWarning, match="nothing was compared: the twins met a fault"):
        check_laws(parlour(), games=1)


def test_a_twin_that_faults_is_no_leak():
    game = parlour("if not hand has Fox: shuffle row", setup="deal 1 from deck to hand of seat 1")
    state = game.start(2, manual_chance=True)
    state.play("draw Fox")
    assert compare_twins(state) == TwinComparison(faulted=1)


def test_manual_chance_forced_draws_runs_and_resamples_have_twins():
    state = parlour().start(2, manual_chance=True)
    assert not compare_twins(state)
    state.force("deck", "Owl")
    play(state, "draw Fox", "wait")
    assert compare_twins(state)
    later = parlour().start(2, seed=1).resample(0, seed=1)
    later.run("deal 1 from deck to hand", seat=1)
    assert compare_twins(later)
    later.run("set omens to a roll of d4", seat=1)
    assert compare_twins(later).violation


def test_check_laws_and_the_search_report_a_leak():
    game = parlour("if hand has Owl: may add 1 to points")
    with pytest.raises(LawBroken, match="leak: seat 0 can tell"):
        check_laws(game)
    finding = search(game, budget=200, shrinking=200).finding
    assert (finding.violation.law, finding.scenario()["expect"]) == ("leak", [{"laws": "leak"}])
    assert search(parlour(), budget=50).secrets.steps > 0


def test_a_history_that_does_not_replay_is_a_violation_and_no_crash():
    state = played_out(parlour().start(2, seed=1), 0)
    longer = State(executor_of(state), (history_of(state), Played(0, 0)))
    violation = compare_twins(longer).violation
    assert violation.law == "copy"
    assert f"move {len(state.moves) + 1} cannot be made" in violation.message


def test_a_game_is_refused():
    with pytest.raises(UsageError, match="takes a state"):
        compare_twins(parlour())


NOTHING_STAYS_HIDDEN = ("connect-four", "dots-and-boxes", "hex", "saltmarsh", "tic-tac-toe", "waterways")
"""What these draw, if anything, goes face up at once."""


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BUNDLED, *EXAMPLES])
def test_no_bundled_or_example_game_leaks(name):
    game, total = load(name), TwinComparison()
    for seed, players in enumerate(game.player_counts * 2):
        total += compare_twins(played_out(game.start(players, seed=seed), seed), seed=seed, steps=100)
    assert total.violation is None, str(total)
    assert bool(total) == (name.removeprefix("examples/") not in NOTHING_STAYS_HIDDEN)
