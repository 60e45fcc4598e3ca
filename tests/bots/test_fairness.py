"""A bot's choice never depends on what its seat has not seen."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

import boardrules
from boardrules.bots import Situation, ask, bot_named, random_bot
from tests.tiny import texts, tiny

EXAMPLES = Path(__file__).parents[2] / "examples"
DARE = """
name: Dare
players: 2
dice: {die: 1 to 6}
piece types:
  card: {fields: {pips: number}, starts in: deck}
zones: {deck: deck}
counters:
  score: {of: player}
actions:
  stay: add 7 to score
  dare: DARING
phases:
  round: {repeat: 6, turns: players, actions: [stay, dare]}
ranking:
  points: {most: score}
pieces:
  card: [{name: Low, pips: 0, copies: 6}, {name: High, pips: 14, copies: 6}]
"""
PEEKS = {
    "hidden card": DARE.replace("DARING", "add sum of pips of top of deck to score, then remove top of deck"),
    "next roll": DARE.replace("DARING", "roll die, then add 2 * that many to score"),
}
"""Games in which a peek would settle every choice. In the others it seldom changes one."""
GAMES = {"oasis": 3, "grizzly-end": 3, EXAMPLES / "leduc-poker": 2, EXAMPLES / "goofspiel": 2} | dict.fromkeys(PEEKS, 2)


@cache
def positions(name):
    """Some points of a random game at which there is a choice."""
    game = tiny(PEEKS[name]) if name in PEEKS else boardrules.load(name)
    state, found, moves = game.start(GAMES[name], seed=4), [], 0
    while not state.is_over:
        if len(state.legal_moves()) > 1:
            found.append(state.copy())
        state.play(ask(random_bot, state, 4, moves))
        moves += 1
    return found if name in PEEKS else found[:: len(found) // 6 + 1]


def changes(bot, name):
    """At how many points the choice is another when all that is hidden, and all future chance, is another."""
    return sum(
        str(ask(bot, state, 1, at)) != str(ask(bot, state.resample(state.player, at), 1, at))
        for at, state in enumerate(positions(name))
    )


@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).name)
@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:12"])
def test_the_choice_does_not_change_with_what_is_hidden(bot, name):
    assert changes(bot_named(bot), name) == 0


@pytest.mark.parametrize("name", PEEKS)
@pytest.mark.parametrize("bot", ["greedy", "mcts:12"])
def test_the_same_bots_are_caught_if_they_are_shown_the_truth(bot, name, monkeypatch):
    monkeypatch.setattr("boardrules.bots.bundled.kernel_for", lambda *_: None)
    monkeypatch.setattr("boardrules.bots.python_world.PythonWorld.resample", lambda *_: None)
    assert changes(bot_named(bot), name) > 0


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
