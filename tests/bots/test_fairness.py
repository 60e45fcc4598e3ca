"""A bot's choice never depends on what its seat has not seen."""

from functools import cache
from random import Random

import pytest

from boardrules.bots import Expert, Situation, ask, bot_named
from tests.rule_sets import BUNDLED, EXAMPLES, load, random_moves, slow
from tests.tiny import texts, tiny

DARE = """
name: Dare
players: 2
dice: {{die: 1 to 6}}
piece types:
  card: {{fields: {{pips: number}}, starts in: deck}}
pieces:
  card: [{{name: Low, pips: 0, copies: 6}}, {{name: High, pips: 14, copies: 6}}]
zones: {{deck: deck}}
counters:
  score: {{of: player}}
  shown: {{of: player}}
  code: {{seen by: nobody, start: 6, min: 1, max: 6}}
actions:
  stay: add 7 to score
  dare: {daring}
  show <n>: {{choose: {{n: 1 to 4}}, do: set shown to n}}
phases:
  round: {{repeat: 6, phases: {{{phases}}}}}
ranking:
  points: {{most: score}}
"""
OPENLY = "daring: {turns: players, actions: [stay, dare]}"
SEALED = """showing: {turns: players, sealed: yes, actions: [show]},
    scoring: "as seat 1: if shown = shown of seat 0: add 9 to score\""""
DARINGS = {
    "hidden card": "add sum of pips of top of deck to score, then remove top of deck",
    "next roll": "roll die, then add 2 * that many to score",
    "secret counter": "add 2 * code to score, then set code to (a roll of die)",
}
PEEKS = {name: DARE.format(daring=daring, phases=OPENLY) for name, daring in DARINGS.items()}
"""Games in which a peek would settle every choice. In the others it seldom changes one."""
PEEKS["sealed choice"] = DARE.format(daring="do nothing", phases=SEALED)
EVERY_SECRET = DARE.format(daring=", then ".join(DARINGS.values()), phases=f"{SEALED}, {OPENLY}") + "evaluation: score"
TINY = PEEKS | {"every secret": EVERY_SECRET}
SEARCHING = ["greedy", "mcts:12"]


@cache
def positions(name):
    """Some points of a random game at which there is a choice."""
    game = tiny(TINY[name]) if name in TINY else load(name)
    state, found = game.start(min(3, game.player_counts[-1]), seed=4), []
    for _ in random_moves(state, 4):
        if len(state.legal_moves()) > 1:
            found.append(state.copy())
    return found if name in TINY else found[:: len(found) // 8 + 1]


def picks(bot, states):
    return [str(ask(bot, state, 1, at)) for at, state in enumerate(states)]


def twins(name):
    """The same points, where all that is hidden, and all future chance, is another."""
    return [state.resample(state.player, at) for at, state in enumerate(positions(name))]


@pytest.mark.parametrize("name", PEEKS)
@pytest.mark.parametrize("bot", ["random", *SEARCHING])
def test_the_choice_does_not_change_with_what_is_hidden(bot, name, in_python):
    assert picks(bot_named(bot), positions(name)) == picks(bot_named(bot), twins(name))


@pytest.mark.parametrize("name", PEEKS)
@pytest.mark.parametrize("bot", SEARCHING)
def test_the_same_bots_are_caught_if_they_are_shown_the_truth(bot, name, in_python, monkeypatch):
    monkeypatch.setattr("boardrules.bots.python_world.PythonWorld.resample", lambda *_: None)
    assert picks(bot_named(bot), positions(name)) != picks(bot_named(bot), twins(name))


@pytest.mark.filterwarnings("error::boardrules.play.kernels.KernelWarning")
@pytest.mark.parametrize(
    ("name", "bot"),
    [
        *(("every secret", bot) for bot in SEARCHING),
        *(slow(name, bot) for name in BUNDLED + EXAMPLES for bot in SEARCHING),
    ],
)
def test_the_kernel_picks_as_python_does_whatever_is_hidden(name, bot, request):
    picked = picks(bot_named(bot), positions(name))
    assert picks(bot_named(bot), twins(name)) == picked
    request.getfixturevalue("in_python")
    assert picks(bot_named(bot), positions(name)) == picked


def test_the_experts_choice_does_not_change_with_what_is_hidden():
    expert, name = Expert(effort=0.05), "every secret"
    picked = picks(expert, positions(name))
    assert picks(expert, twins(name)) == picked
    assert len(set(picked)) > 2


def test_an_imagined_state_looks_the_same_and_hides_other_things():
    state = positions("oasis")[0]
    situation, chance = Situation(state), Random(0)
    rival, hands = (state.player + 1) % 3, set()
    for _ in range(3):
        imagined = situation.imagine(chance)
        assert (imagined.view(situation.seat), texts(imagined)) == (situation.view(), texts(state))
        hands.add(str(imagined.evaluate("hand", seat=rival)))
    assert len(hands - {str(state.evaluate("hand", seat=rival))}) == 3
    assert situation.log() == state.log(state.player) != state.log(rival)
